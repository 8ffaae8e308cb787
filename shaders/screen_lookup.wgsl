// Reads the light that screen_light.wgsl has worked out from the prepass.

struct ScreenLight {
    // The fractions of the ambient light and of the sunlight that arrive.
    occlusion: f32,
    contact_shadow: f32,
}

// The prepass has one sample a pixel, and lacks small things. So the pixel's light is used only if
// its depth is that of `position`, and otherwise the light of the neighbour that is nearest to it.
fn screen_light_at(position: vec3f) -> ScreenLight {
    // The errors in depth over which a pixel stops counting, as fractions of the depth.
    const TOLERANCE = vec2f(0.015, 0.05);

    if !AMBIENT_OCCLUSION && !CONTACT_SHADOWS {
        return ScreenLight(1.0, 1.0);
    }
    let clip = world_to_clip(position);
    let place = clip_to_uv(clip) * target_size();
    var best = screen_texel(place);
    if abs(best.a - clip.w) > TOLERANCE.x * clip.w {
        for (var index = 0; index < 4; index++) {
            let other = screen_texel(place + vec2f(vec2i(index & 1, index >> 1u) * 2 - 1));
            best = select(best, other, abs(other.a - clip.w) < abs(best.a - clip.w));
        }
    }
    let is_in_front = clip.w > 0.0;
    let trust = select(0.0, fade_out(TOLERANCE, abs(best.a / clip.w - 1.0)), is_in_front);
    return ScreenLight(mix(1.0, best.x, trust), mix(1.0, best.y, trust));
}

fn screen_texel(place: vec2f) -> vec4f {
    let last = vec2f(textureDimensions(screen_light_map)) - 1.0;
    return textureLoad(screen_light_map, grid_cell(clamp(place, vec2f(0.0), last)), 0);
}

// The sunlight that the air scatters towards the eye from before `position`.
fn shaft_light(position: vec3f) -> vec3f {
    // The scattering coefficient at street level (1/m), and the Henyey-Greenstein anisotropy.
    const DENSITY = 0.0004;
    const ANISOTROPY = 0.55;

    if !SHAFTS {
        return vec3f(0.0);
    }
    let clip = world_to_clip(position);
    let texel = screen_texel(clip_to_uv(clip) * target_size());
    // A thing that the prepass lacks has only its share of the air in front of it.
    let lit_path = texel.z * SHAFT_RANGE * saturate(clip.w / min(texel.a, SHAFT_RANGE));
    let cosine = dot(-view_from(position), scene.sun_direction);
    let spread = 1.0 + square(ANISOTROPY) - 2.0 * ANISOTROPY * cosine;
    let phase = (1.0 - square(ANISOTROPY)) / (4.0 * PI * spread * sqrt(spread));
    return sunlight() * (phase * DENSITY * scene.fog_density * lit_path);
}
