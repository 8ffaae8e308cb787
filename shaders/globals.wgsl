// The uniforms and textures that every scene shader reads, and lookups in the city's maps.
// The structs mirror those in src/render/uniforms.rs.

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
}

// A scan, with whatever the look has changed about it.
struct Material {
    // The size that one repeat of the scan covers, and the cosine and sine of its turn.
    tile_size: vec2f,
    rotation: vec2f,
    mean_color: vec3f,
    // The scan's layer in the texture arrays.
    layer: u32,
    // Factors on the albedo, the roughness and the normal map's slopes.
    tint: vec3f,
    roughness: f32,
    normal_strength: f32,
    // The depth from the highest texel of the height map to the lowest. Zero if there is no map.
    relief_depth: f32,
    // 1 or 0.
    has_metal: f32,
    // The layer of `color_maps` that the scan glows with. Zero if it does not glow.
    emission_layer: u32,
}

// The measures of one style of window.
struct Glazing {
    // The size of one bay of one floor, which holds one window.
    cell_size: vec2f,
    // The corners of the window's opening within that cell.
    opening_min: vec2f,
    opening_max: vec2f,
    // How far the glass is set back from the wall.
    recess_depth: f32,
    // The glass's reflectance at normal incidence.
    glass_f0: f32,
    // Below this height the glass has an opaque panel behind it.
    spandrel_height: f32,
    // 1 or 0.
    is_shop: f32,
    padding: vec2f,
}

const MAX_MATERIALS = 256;
const WINDOW_STYLES = 8;
// The style that paints nothing on a wall.
const NO_WINDOWS = 0u;

// Every wall is whole bays wide, and whole floors high above its taller ground floor (m).
const BAY_WIDTH = 3.0;
const FLOOR_HEIGHT = 3.6;
const GROUND_FLOOR_HEIGHT = 5.4;

@group(0) @binding(0) var<uniform> scene: SceneUniforms;
@group(0) @binding(1) var<uniform> camera: CameraUniforms;
@group(0) @binding(2) var<uniform> materials: array<Material, MAX_MATERIALS>;
@group(0) @binding(3) var<uniform> glazings: array<Glazing, WINDOW_STYLES>;
@group(0) @binding(4) var sky_panorama: texture_2d<f32>;
// The sky without its sun, prefiltered with GGX for one roughness in each mip.
@group(0) @binding(5) var sky_cube: texture_cube<f32>;
// Albedo, and in alpha the fraction that is glass.
@group(0) @binding(6) var color_maps: texture_2d_array<f32>;
// The normal's x and y, roughness and ambient occlusion.
@group(0) @binding(7) var detail_maps: texture_2d_array<f32>;
@group(0) @binding(8) var shadow_map: texture_depth_2d;
// How much sky each place sees towards +x, +z, -x and -z.
@group(0) @binding(9) var visibility_map: texture_3d<f32>;
// The city from above. `frame::Skyline` and `frame::Scene` describe these four maps.
@group(0) @binding(10) var skyline_map: texture_2d<f32>;
@group(0) @binding(11) var facade_map: texture_2d<f32>;
@group(0) @binding(12) var plateau_map: texture_2d<f32>;
@group(0) @binding(13) var lamplight_map: texture_2d<f32>;
// Metalness and height.
@group(0) @binding(14) var extra_maps: texture_2d_array<f32>;
// Two layers for each style of window. `assets::WindowSlice` describes them.
@group(0) @binding(15) var window_maps: texture_2d_array<f32>;
// The coverage of the signs' words: written across in red, and downwards in green.
@group(0) @binding(16) var sign_atlas: texture_2d<f32>;
@group(0) @binding(17) var clamp_sampler: sampler;
@group(0) @binding(18) var panorama_sampler: sampler;
@group(0) @binding(19) var repeat_sampler: sampler;
@group(0) @binding(20) var shadow_sampler: sampler_comparison;

fn world_to_clip(position: vec3f) -> vec4f {
    return camera.projection * vec4f(position - camera.eye, 1.0);
}

// The unit vector from `position` to the eye. Every parameter named `view` is this vector.
fn view_from(position: vec3f) -> vec3f {
    return normalize(camera.eye - position);
}

// The texel of the skyline and facade maps that is nearest to `point`.
fn map_texel(point: vec2f) -> vec2i {
    let last = vec2f(textureDimensions(skyline_map)) - 1.0;
    return grid_cell(clamp((point - scene.map_origin) / scene.map_cell_size, vec2f(0.0), last));
}

// The material and the style of window of the building that stands on `texel`, or those of the
// road if there is no building.
fn facade_ids(texel: vec2i) -> vec2u {
    return vec2u(round(textureLoad(facade_map, texel, 0).ra * BYTE_MAX));
}

// The Chebyshev distance of `position` from the origin. The maps and the far shore are square, so
// this is the distance to compare with their edges.
fn chebyshev_radius(position: vec3f) -> f32 {
    return larger(abs(position.xz));
}
