// Shows one layer and mip of one of the scene's textures, for the frame debugger.

const TEXTURE_SHADOW = 0u;
const TEXTURE_COLOR = 1u;
const TEXTURE_NORMAL = 2u;
const TEXTURE_ROUGHNESS = 3u;
const TEXTURE_OCCLUSION = 4u;
const TEXTURE_METAL = 5u;
const TEXTURE_HEIGHT = 6u;
const TEXTURE_WINDOW = 7u;
const TEXTURE_SKY_CUBE = 8u;
const TEXTURE_VISIBILITY = 9u;

struct TextureFragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The kind of texture, the mip and the layer.
    @location(1) @interpolate(flat) id: vec3u,
}

// The index of the instance holds the three parts of the id, from its lowest byte up.
@vertex
fn vertex_texture_view(
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) id: u32,
) -> TextureFragment {
    let corner = fullscreen_corner(index);
    return TextureFragment(corner.clip, corner.uv, (vec3u(id) >> vec3u(0u, 8u, 16u)) & vec3u(255u));
}

@fragment
fn fragment_texture_view(in: TextureFragment) -> @location(0) vec4f {
    const GLASS = vec3f(0.05, 0.2, 0.6);
    const GAMMA = 2.2;

    let mip = f32(in.id.y);
    let layer = in.id.z;
    let color = textureSampleLevel(color_maps, clamp_sampler, in.uv, layer, mip);
    let detail = textureSampleLevel(detail_maps, clamp_sampler, in.uv, layer, mip);
    let extra = textureSampleLevel(extra_maps, clamp_sampler, in.uv, layer, mip);
    var shown: vec3f;
    switch in.id.x {
        case TEXTURE_SHADOW: { shown = vec3f(1.0 - shadow_depth(in.uv)); }
        case TEXTURE_COLOR: { shown = pow(mix(color.rgb, GLASS, color.a), vec3f(1.0 / GAMMA)); }
        case TEXTURE_NORMAL: { shown = vec3f(detail.xy, 1.0); }
        case TEXTURE_ROUGHNESS: { shown = detail.zzz; }
        case TEXTURE_OCCLUSION: { shown = detail.www; }
        case TEXTURE_METAL: { shown = extra.xxx; }
        case TEXTURE_HEIGHT: { shown = extra.yyy; }
        case TEXTURE_WINDOW: {
            let paint = textureSampleLevel(window_maps, clamp_sampler, in.uv, 2u * layer, mip);
            let wall = textureSampleLevel(window_maps, clamp_sampler, in.uv, 2u * layer + 1u, mip);
            shown = pow(mix(paint.rgb + square(0.5) * wall.w, GLASS, paint.a), vec3f(1.0 / GAMMA));
        }
        case TEXTURE_SKY_CUBE: {
            let light = textureSampleLevel(sky_cube, clamp_sampler, cube_direction(in.uv), mip).rgb;
            shown = pow(light / (light + 1.0), vec3f(1.0 / GAMMA));
        }
        case TEXTURE_VISIBILITY, default: {
            let level = (f32(layer) + 0.5) / f32(textureDimensions(visibility_map).z);
            let sky = textureSampleLevel(visibility_map, clamp_sampler, vec3f(in.uv, level), 0.0);
            shown = vec3f(average(sky));
        }
    }
    return vec4f(shown, 1.0);
}

// OpenGL can only compare with a depth texture, so the depth is found by bisection.
fn shadow_depth(uv: vec2f) -> f32 {
    const BITS = 9;
    var depth = 0.5;
    var stride = 0.5;
    for (var bit = 0; bit < BITS; bit++) {
        stride /= 2.0;
        let is_further = textureSampleCompareLevel(shadow_map, shadow_sampler, uv, depth) > 0.5;
        depth += select(-stride, stride, is_further);
    }
    return depth;
}

// The faces are laid out three by two: +x, +z and up above, and -x, -z and down below.
fn cube_direction(uv: vec2f) -> vec3f {
    let cells = uv * vec2f(3.0, 2.0);
    let on_face = fract(cells) * 2.0 - 1.0;
    let side = select(1.0, -1.0, cells.y >= 1.0);
    if cells.x < 1.0 {
        return vec3f(side, -on_face.y, side * on_face.x);
    }
    if cells.x < 2.0 {
        return vec3f(-side * on_face.x, -on_face.y, side);
    }
    return vec3f(on_face.x, side, side * on_face.y);
}
