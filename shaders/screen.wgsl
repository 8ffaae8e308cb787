// What the screen-space passes read: the prepass, and the picture that they work on.

// OpenGL cannot load from a depth texture, so the depth is bound as a plain float.
@group(0) @binding(4) var depth_map: texture_2d<f32>;
// The encoded normal, and the motion. See prepass.wgsl.
@group(0) @binding(5) var geometry_map: texture_2d<f32>;
// The blur reads the screen-space light here, and the reflections the scene.
@group(0) @binding(6) var source: texture_2d<f32>;
// The scene's second target. See `Shaded`.
@group(0) @binding(7) var mirror_map: texture_2d<f32>;
@group(0) @binding(8) var linear_sampler: sampler;

// The depth that the sky is taken to have, which a half float can hold (m).
const SKY_DEPTH = 6e4;

fn pixel_at(uv: vec2f) -> vec2i {
    return grid_cell(clamp(uv * target_size(), vec2f(0.0), target_size() - 1.0));
}

fn is_in_picture(uv: vec2f) -> bool {
    return all(uv == saturate(uv));
}

// The distance along the camera's axis to what `pixel` shows (m).
fn depth_at(pixel: vec2i) -> f32 {
    return NEAR_PLANE / max(textureLoad(depth_map, pixel, 0).x, NEAR_PLANE / SKY_DEPTH);
}

// The vector from the eye to what `pixel` shows.
fn offset_at(pixel: vec2i) -> vec3f {
    return ray_through((vec2f(pixel) + 0.5) / target_size()) * depth_at(pixel);
}

fn normal_at(pixel: vec2i) -> vec3f {
    return decode_normal(textureLoad(geometry_map, pixel, 0).xy);
}

fn offset_to_clip(offset: vec3f) -> vec4f {
    return camera.projection * vec4f(offset, 1.0);
}
