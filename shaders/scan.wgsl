// Samples a scan at its real size, with its material's turn, tint, parallax and emission.

// What the maps of a scan give for one pixel.
struct Scan {
    albedo: vec3f,
    // The fraction that is glass, in a scan that has windows of its own.
    glass: f32,
    // The normal is in tangent space.
    normal: vec3f,
    roughness: f32,
    occlusion: f32,
    metallic: f32,
    emission: vec3f,
}

fn sample_scan(face: Face, index: u32) -> Scan {
    return with_detail(sample_scan_color(face, index), face, index);
}

// The albedo and the emission, on a flat, matt surface.
fn sample_scan_color(face: Face, index: u32) -> Scan {
    // The radiance of a white texel of an emission map.
    const GLOW = 4.0;

    let material = materials[index];
    let to_texture = texture_matrix(material.tile_size, material.rotation);
    let color = sample_layer(color_maps, face, material.layer, face.uv, to_texture);
    var emission = vec3f(0.0);
    if material.emission_layer > 0u {
        emission = GLOW * sample_blurred(color_maps, face, material.emission_layer, material).rgb;
    }
    return Scan(color.rgb * material.tint, color.a, vec3f(0.0, 0.0, 1.0), 1.0, 1.0, 0.0, emission);
}

// Adds the normal, roughness, occlusion and metalness.
fn with_detail(flat_scan: Scan, face: Face, index: u32) -> Scan {
    let material = materials[index];
    let to_texture = texture_matrix(material.tile_size, material.rotation);
    let texel = sample_layer(detail_maps, face, material.layer, face.uv, to_texture);
    let normal = unpack_normal(texel.xy);
    let slope = rotate_2d(normal.xy, material.rotation) * material.normal_strength;
    var scan = flat_scan;
    scan.normal = vec3f(slope, normal.z);
    scan.roughness = saturate(texel.z * material.roughness);
    scan.occlusion = texel.w;
    if HIGH_DETAIL && material.has_metal > 0.0 {
        scan.metallic = sample_blurred(extra_maps, face, material.layer, material).r;
    }
    return scan;
}

// One sample with no anisotropic filtering, for a map whose sharpness matters little.
fn sample_blurred(
    maps: texture_2d_array<f32>,
    face: Face,
    layer: u32,
    material: Material,
) -> vec4f {
    let mip = mip_for(maps, 0.5 * length(pixel_footprint(face) / material.tile_size));
    let uv = texture_matrix(material.tile_size, material.rotation) * face.uv;
    return textureSampleLevel(maps, repeat_sampler, uv, layer, mip);
}

// Parallax occlusion mapping: moves `face.uv` to where the view ray meets the height map.
fn with_parallax(flat_face: Face, index: u32) -> Face {
    // The distances from the eye over which the relief flattens (m).
    const FADE = vec2f(6.0, 12.0);
    const STEPS = 8.0;
    // Limits the parallax of a grazing ray.
    const MIN_COSINE = 0.25;

    let material = materials[index];
    let depth = material.relief_depth * fade_out(FADE, distance(flat_face.position, camera.eye));
    if !HIGH_DETAIL || !PARALLAX || depth <= 0.0 {
        return flat_face;
    }
    let ray = to_tangent_space(flat_face, -view_from(flat_face.position));
    let stride = ray.xy * (depth / (STEPS * max(-ray.z, MIN_COSINE)));
    var face = flat_face;
    // How far the ray was above the height map, one step ago.
    var clearance = 0.0;
    for (var taken = 0.0; taken <= STEPS; taken += 1.0) {
        let height = sample_blurred(extra_maps, face, material.layer, material).g;
        let gap = 1.0 - taken / STEPS - height;
        if gap <= 0.0 {
            face.uv -= stride * select(0.0, gap / (gap - clearance), clearance > 0.0);
            break;
        }
        clearance = gap;
        face.uv += stride;
    }
    return face;
}

fn scan_surface(face: Face, scan: Scan) -> Surface {
    let normal = to_world_space(face, scan.normal);
    return Surface(
        face.position, normal, scan.albedo, scan.roughness, scan.metallic, scan.occlusion, 1.0,
        scan.emission,
    );
}
