// The camera and the scene's constants, which the scene shaders and the screen-space passes both
// read. The structs mirror those in src/render/uniforms.rs.

struct CameraUniforms {
    // Takes a position relative to the eye, so that precision holds far from the origin.
    projection: mat4x4f,
    eye: vec3f,
    seconds: f32,
    // `forward` is a unit vector. `right` and `up` reach from its tip to the picture's edges.
    right: vec3f,
    // The angle that one pixel spans.
    pixel_angle: f32,
    up: vec3f,
    // `width` and `height` are the size of the target in pixels.
    width: f32,
    forward: vec3f,
    height: f32,
    ball_center: vec3f,
    ball_radius: f32,
    // The axis along which the ball is stretched, and in w the fraction by which it is longer.
    ball_stretch: vec4f,
}

struct SceneUniforms {
    shadow_projection: mat4x4f,
    // The radiance of a white matt surface, as spherical harmonics of its normal.
    diffuse_sh: array<vec4f, 9>,
    // The horizon's colour, as a Fourier series of the bearing.
    haze_series: array<vec4f, 9>,
    // The unit vector towards the sun.
    sun_direction: vec3f,
    // The sine of the elevation at which the horizon's haze ends.
    haze_top: f32,
    sun_irradiance: vec3f,
    // Rises from 0 by day to 1 when the city's lights are all on.
    city_lights: f32,
    shadow_texel_size: f32,
    water_level: f32,
    // The distance from the origin to the land beyond the water, along x and z.
    far_shore: f32,
    // The extent of the maps of the city.
    map_origin: f32,
    map_cell_size: f32,
    map_ceiling: f32,
    // A factor on all dirt, from the look.
    grime: f32,
    water_layer: u32,
    // The cosine and sine of the turn from the world's frame to the frame the sky was baked in.
    sky_rotation: vec2f,
    noise_layer: u32,
    // Factors on the fog's density and height, from the look.
    fog_density: f32,
    fog_height: f32,
    // The fraction of windows that are lit at night.
    lit_windows: f32,
    // 1 under a rainy sky, and otherwise 0.
    wetness: f32,
}

@group(0) @binding(0) var<uniform> scene: SceneUniforms;
@group(0) @binding(1) var<uniform> camera: CameraUniforms;
@group(0) @binding(2) var shadow_map: texture_depth_2d;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;

fn world_to_clip(position: vec3f) -> vec4f {
    return camera.projection * vec4f(position - camera.eye, 1.0);
}

// The unit vector from `position` to the eye. Every parameter named `view` is this vector.
fn view_from(position: vec3f) -> vec3f {
    return normalize(camera.eye - position);
}

// The place in the picture of a point in clip space, from (0, 0) at the top left to (1, 1).
fn clip_to_uv(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
}

// The vector from the eye through `uv`, which reaches one metre along the camera's axis.
fn ray_through(uv: vec2f) -> vec3f {
    return camera.forward + camera.right * (uv.x * 2.0 - 1.0) + camera.up * (1.0 - uv.y * 2.0);
}

fn target_size() -> vec2f {
    return vec2f(camera.width, camera.height);
}
