// Lookups in the static shadow map.

// The uv and depth of `position` in the shadow map, with a normal-offset bias against acne.
fn shadow_coordinates(position: vec3f, normal: vec3f) -> vec3f {
    // The biases are in texels. The filter reads up to 1.5 texels away, so a smaller offset along
    // the normal would let a surface shadow itself.
    const NORMAL_BIAS = 1.7;
    const SUNWARD_BIAS = 0.6;

    let bias = normal * NORMAL_BIAS + scene.sun_direction * SUNWARD_BIAS;
    let clip = scene.shadow_projection * vec4f(position + bias * scene.shadow_texel_size, 1.0);
    return clip.xyz * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0);
}

// One bilinear comparison. Everything outside the map is lit.
fn shadow_tap(coordinates: vec3f, offset: vec2f) -> f32 {
    let uv = coordinates.xy;
    let depth = saturate(coordinates.z);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, depth);
    return select(1.0, lit, all(uv == saturate(uv)));
}
