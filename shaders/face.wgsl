// Planar texture mapping: gives a face a tangent frame and coordinates in metres, and samples the
// surface textures with them.

// A face whose normal has a larger y than this is a top, and not a wall.
const MIN_TOP_NORMAL_Y = 0.7;

struct Face {
    position: vec3f,
    normal: vec3f,
    // The tangents, as seen from outside. Tangent space is (right, up, normal).
    right: vec3f,
    up: vec3f,
    // The position along `right` and `up` (m).
    uv: vec2f,
    // The change in `uv` from one pixel to the next, across and down the picture.
    uv_dx: vec2f,
    uv_dy: vec2f,
}

// `dx` and `dy` are the position's screen-space derivatives. Derivatives of `uv` itself would jump
// at the seam of a round tower.
fn face_at(position: vec3f, normal: vec3f, right: vec3f, dx: vec3f, dy: vec3f) -> Face {
    let axes = mat2x3f(right, cross(normal, right));
    return Face(position, normal, axes[0], axes[1], position * axes, dx * axes, dy * axes);
}

// The tangent that is level on a wall, and that lies along x on anything else.
fn level_tangent(normal: vec3f) -> vec3f {
    if is_wall(normal) {
        return normalize(cross(UP, normal));
    }
    return vec3f(1.0, 0.0, 0.0);
}

fn is_wall(normal: vec3f) -> bool {
    return abs(normal.y) < MIN_TOP_NORMAL_Y;
}

// The size of one pixel along each of the face's axes (m).
fn pixel_footprint(face: Face) -> vec2f {
    // Keeps the box filters from dividing by zero (m).
    const MIN_FOOTPRINT = 1e-3;
    return max(abs(face.uv_dx) + abs(face.uv_dy), vec2f(MIN_FOOTPRINT));
}

fn to_tangent_space(face: Face, vector: vec3f) -> vec3f {
    return vector * mat3x3f(face.right, face.up, face.normal);
}

// The unit world vector in a direction that is given in tangent space.
fn to_world_space(face: Face, direction: vec3f) -> vec3f {
    return normalize(mat3x3f(face.right, face.up, face.normal) * direction);
}

// The matrix from metres on a face to the coordinates of a texture that is `size` metres large.
fn texture_matrix(size: vec2f, rotation: vec2f) -> mat2x2f {
    let scale = vec2f(1.0, -1.0) / size;
    return mat2x2f(vec2f(rotation.x, -rotation.y) * scale, rotation.yx * scale);
}

// Samples one layer of `maps` at `uv` (m), with anisotropic filtering.
@diagnostic(off, derivative_uniformity)
fn sample_layer(
    maps: texture_2d_array<f32>,
    face: Face,
    layer: u32,
    uv: vec2f,
    to_texture: mat2x2f,
) -> vec4f {
    let center = to_texture * uv;
    if !HIGH_DETAIL {
        // Implicit derivatives are far cheaper in software, though they blur seams a little.
        return textureSample(maps, repeat_sampler, center, layer);
    }
    // The taps are spread along the longer axis of the pixel's footprint.
    let is_wide = dot(face.uv_dx, face.uv_dx) > dot(face.uv_dy, face.uv_dy);
    let major = to_texture * select(face.uv_dy, face.uv_dx, is_wide) / f32(ANISOTROPY_TAPS);
    let minor = to_texture * select(face.uv_dx, face.uv_dy, is_wide);
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < ANISOTROPY_TAPS; tap++) {
        let offset = major * (f32(tap) - f32(ANISOTROPY_TAPS - 1u) / 2.0);
        sum += textureSampleGrad(maps, repeat_sampler, center + offset, layer, major, minor);
    }
    return sum / f32(ANISOTROPY_TAPS);
}

// The mip of `maps` whose texels are `width` wide, as a fraction of the whole texture.
fn mip_for(maps: texture_2d_array<f32>, width: f32) -> f32 {
    return log2(max(width * f32(textureDimensions(maps).x), 1.0));
}

// Rebuilds a tangent-space normal from the two channels of a normal map.
fn unpack_normal(texel: vec2f) -> vec3f {
    // Keeps a damaged texel from giving a normal that lies in the surface.
    const MIN_Z_SQUARED = 0.05;
    let xy = texel * 2.0 - 1.0;
    return vec3f(xy, sqrt(max(1.0 - dot(xy, xy), MIN_Z_SQUARED)));
}

// Three independent fractal noises with a mean near zero, which repeat after `period` (m).
fn sample_noise(face: Face, period: vec2f) -> vec3f {
    if !HIGH_DETAIL {
        return vec3f(0.0);
    }
    let scale = 1.0 / period;
    let mip = mip_for(color_maps, 0.5 * length(pixel_footprint(face) * scale));
    let uv = face.uv * scale;
    let texel = textureSampleLevel(color_maps, repeat_sampler, uv, scene.noise_layer, mip);
    return texel.rgb * 2.0 - 1.0;
}
