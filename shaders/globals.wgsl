// The tables and textures that every scene shader reads, and lookups in the city's maps.
// The structs mirror those in src/render/uniforms.rs.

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

const MAP_SKYLINE = 0;
const MAP_FACADES = 1;
const MAP_PLATEAUS = 2;

const MAX_MATERIALS = 256;
const WINDOW_STYLES = 8;
// The style that paints nothing on a wall.
const NO_WINDOWS = 0u;

// Every wall is whole bays wide, and whole floors high above its taller ground floor (m).
const BAY_WIDTH = 3.0;
const FLOOR_HEIGHT = 3.6;
const GROUND_FLOOR_HEIGHT = 5.4;

@group(0) @binding(4) var<uniform> materials: array<Material, MAX_MATERIALS>;
@group(0) @binding(5) var<uniform> glazings: array<Glazing, WINDOW_STYLES>;
@group(0) @binding(6) var sky_panorama: texture_2d<f32>;
// The sky without its sun, prefiltered with GGX for one roughness in each mip.
@group(0) @binding(7) var sky_cube: texture_cube<f32>;
// Albedo, and in alpha the fraction that is glass.
@group(0) @binding(8) var color_maps: texture_2d_array<f32>;
// The normal's x and y, roughness and ambient occlusion.
@group(0) @binding(9) var detail_maps: texture_2d_array<f32>;
// How much sky each place sees towards +x, +z, -x and -z.
@group(0) @binding(10) var visibility_map: texture_3d<f32>;
// The city from above, in the `MAP_` layers. `frame::Skyline` describes them.
@group(0) @binding(11) var city_maps: texture_2d_array<f32>;
// The baked light of the lamps. `frame::Scene::lamplight` describes it.
@group(0) @binding(12) var lamplight_map: texture_2d<f32>;
// Metalness and height.
@group(0) @binding(13) var extra_maps: texture_2d_array<f32>;
// Two layers for each style of window. `assets::WindowSlice` describes them.
@group(0) @binding(14) var window_maps: texture_2d_array<f32>;
// The coverage of lettering: shop words across and downwards, brands, and slogans.
@group(0) @binding(15) var sign_atlas: texture_2d<f32>;
// The lights near the eye, and the list of them in each cluster. See lights.wgsl.
@group(0) @binding(16) var light_grid: texture_2d<f32>;
// Ambient occlusion, contact shadow, the sunlit air before the surface, and its depth.
@group(0) @binding(17) var screen_light_map: texture_2d<f32>;
@group(0) @binding(18) var clamp_sampler: sampler;
@group(0) @binding(19) var panorama_sampler: sampler;
@group(0) @binding(20) var repeat_sampler: sampler;

// The texel of the skyline and facade maps that is nearest to `point`.
fn map_texel(point: vec2f) -> vec2i {
    let last = vec2f(textureDimensions(city_maps)) - 1.0;
    return grid_cell(clamp((point - scene.map_origin) / scene.map_cell_size, vec2f(0.0), last));
}

// The material and the style of window of the building that stands on `texel`, or those of the
// road if there is no building.
fn facade_ids(texel: vec2i) -> vec2u {
    return vec2u(round(textureLoad(city_maps, texel, MAP_FACADES, 0).ra * BYTE_MAX));
}

// The Chebyshev distance of `position` from the origin. The maps and the far shore are square, so
// this is the distance to compare with their edges.
fn chebyshev_radius(position: vec3f) -> f32 {
    return larger(abs(position.xz));
}
