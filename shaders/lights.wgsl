// Clustered lights: each lamp, shop front, sign and head lamp near the eye as a light of its own.
// src/render/light_grid.rs fills `light_grid`, and describes its layout.

// The clusters are squares of this side (m), this many each way round the eye, on three levels.
const CLUSTER_SIZE = 8.0;
const CLUSTERS_PER_SIDE = 64;
const CLUSTER_TOPS = vec2f(12.0, 40.0);
const LIGHT_GRID_WIDTH = 256;

// Falls from 1 to 0 towards the edge of the clusters, where the baked map takes over.
fn listed_share(position: vec3f) -> f32 {
    const FADE = vec2f(170.0, 245.0);
    return select(0.0, fade_out(FADE, distance(position.xz, camera.eye.xz)), LIGHTS);
}

fn light_texel(index: i32) -> vec4f {
    return textureLoad(light_grid, vec2i(index % LIGHT_GRID_WIDTH, index / LIGHT_GRID_WIDTH), 0);
}

// The radiance that the listed lights make `surface` send towards the eye.
fn shade_lights(surface: Surface, view: vec3f) -> vec3f {
    let share = listed_share(surface.position) * scene.city_lights;
    if !LIGHTS || share <= 0.0 {
        return vec3f(0.0);
    }
    let cell = grid_cell(surface.position.xz / CLUSTER_SIZE)
        - grid_cell(camera.eye.xz / CLUSTER_SIZE) + CLUSTERS_PER_SIDE / 2;
    let level = dot(vec2i(surface.position.yy >= CLUSTER_TOPS), vec2i(1));
    let cluster = (level * CLUSTERS_PER_SIDE + cell.y) * CLUSTERS_PER_SIDE + cell.x;
    let entries = vec2i(round(light_texel(cluster).xy));
    var sum = vec3f(0.0);
    for (var entry = entries.x; entry < entries.y; entry++) {
        sum += shade_light(i32(round(light_texel(entry / 4)[entry % 4])), surface, view);
    }
    return sum * share;
}

// `first` is the first of the light's three texels. `frame::Light` describes their fields.
fn shade_light(first: i32, surface: Surface, view: vec3f) -> vec3f {
    // A light has a size, so no highlight is sharper than this.
    const MIN_ALPHA = 0.035;
    const EPSILON = 1e-4;

    let position_range = light_texel(first);
    let offset = position_range.xyz - surface.position;
    let squared = dot(offset, offset) + EPSILON;
    let window = square(saturate(1.0 - square(squared / square(position_range.w))));
    let to_light = offset * inverseSqrt(squared);
    let cosine = dot(surface.normal, to_light);
    if window * cosine <= 0.0 {
        return vec3f(0.0);
    }
    let intensity_radius = light_texel(first + 1);
    let direction_cutoff = light_texel(first + 2);
    let cutoff = direction_cutoff.w;
    let cone = saturate((dot(-to_light, direction_cutoff.xyz) - cutoff) / (1.0 - cutoff));
    let attenuation = window * cone * cosine / (squared + square(intensity_radius.w));
    let alpha = max(square(surface.roughness), MIN_ALPHA);
    let highlight = specular_brdf(surface.normal, view, to_light, alpha, DIELECTRIC_F0);
    return intensity_radius.rgb * attenuation * (fd_lambert(surface.albedo) + highlight);
}
