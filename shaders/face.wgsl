// A flat map laid on a face, in metres.

struct Face {
    position: vec3f,
    normal: vec3f,
    // The ways in which `place` grows: to the right and up, as seen from outside.
    right: vec3f,
    up: vec3f,
    place: vec2f,
    // How `place` changes from one pixel to the next, across and down the picture.
    across: vec2f,
    down: vec2f,
}

// `across` and `down` are the position's. Taken from that, they have no seam on a round tower.
fn face_at(position: vec3f, normal: vec3f, across: vec3f, down: vec3f) -> Face {
    var right = vec3f(1.0, 0.0, 0.0);
    if abs(normal.y) < LEVEL {
        right = normalize(cross(UP, normal));
    }
    let axes = mat2x3f(right, cross(normal, right));
    return Face(position, normal, axes[0], axes[1], position * axes, across * axes, down * axes);
}

// The size of a pixel along each axis (m). The floor keeps a filter from dividing by zero.
fn pixel_size(face: Face) -> vec2f {
    return max(abs(face.across) + abs(face.down), vec2f(1e-3));
}

// `direction` as right, up and out.
fn on_face(face: Face, direction: vec3f) -> vec3f {
    return direction * mat3x3f(face.right, face.up, face.normal);
}

fn in_world(face: Face, direction: vec3f) -> vec3f {
    return normalize(mat3x3f(face.right, face.up, face.normal) * direction);
}

// One repeat of the layer covers `size`.
@diagnostic(off, derivative_uniformity)
fn filtered(maps: texture_2d_array<f32>, face: Face, layer: u32, place: vec2f, size: vec2f) -> vec4f {
    let scale = vec2f(1.0, -1.0) / size;
    if !FINE {
        // One level for each quad of pixels is far cheaper in software. Seams blur a little.
        return textureSample(maps, tiled, place * scale, layer);
    }
    let is_wide = dot(face.across, face.across) > dot(face.down, face.down);
    let step = select(face.down, face.across, is_wide) * scale / f32(TAPS);
    let minor = select(face.across, face.down, is_wide) * scale;
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < TAPS; tap++) {
        sum += textureSampleGrad(maps, tiled, place * scale + step * (f32(tap) - f32(TAPS - 1u) / 2.0), layer, step, minor);
    }
    return sum / f32(TAPS);
}

// The wall's colour, and the share that is glass.
fn color_at(face: Face, layer: u32, place: vec2f, size: vec2f) -> vec4f {
    return filtered(colors, face, layer, place, size);
}

struct Detail {
    // As right, up and out.
    normal: vec3f,
    roughness: f32,
    occlusion: f32,
    metal: f32,
}

fn detail_at(face: Face, layer: u32, place: vec2f, size: vec2f) -> Detail {
    let texel = filtered(details, face, layer, place, size);

    var metal = 0.0;
    if FINE && materials[layer].has_metal > 0.0 {
        metal = filtered(metals, face, layer, place, size).r;
    }
    return Detail(unpacked_normal(texel.xy), texel.z, texel.w, metal);
}

fn unpacked_normal(texel: vec2f) -> vec3f {
    let tilt = texel * 2.0 - 1.0;
    return vec3f(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.05)));
}

fn plain_surface(face: Face, layer: u32) -> Surface {
    let size = materials[layer].size;
    let detail = detail_at(face, layer, face.place, size);
    let albedo = color_at(face, layer, face.place, size).rgb;
    return Surface(face.position, in_world(face, detail.normal), albedo, detail.roughness, detail.metal, detail.occlusion, 1.0);
}

// In a street the light comes from above, so even in shade a wall shows its relief, and a ledge is
// dark beneath.
fn top_light(normal: vec3f, face: Face) -> f32 {
    return max(1.0 + 1.5 * (normal.y - face.normal.y) * (1.0 - abs(face.normal.y)) + 0.45 * min(face.normal.y, 0.0), 0.45);
}

// Under an even sky two walls of a tower would be one flat colour. Where looks beat physics, those
// that face along the main avenue are given more of it. After dark the others can spare none.
fn side_light(face: Face) -> f32 {
    let sunless = fade(0.2, 1.5, luminance(setting.sun_irradiance)) * f32(VISIBILITY);
    return 1.0 + sunless * dot(face.normal.xz * face.normal.xz, vec2f(0.4, 0.22 * (setting.lights - 1.0)));
}

// Three unrelated noises about zero, which repeat after `size`.
fn stains(face: Face, size: vec2f) -> vec3f {
    if !FINE {
        return vec3f(0.0);
    }
    let scale = 1.0 / size;
    let level = log2(max(length(pixel_size(face) * scale) * f32(textureDimensions(colors).x) * 0.5, 1.0));
    return textureSampleLevel(colors, tiled, face.place * scale, setting.stains, level).rgb * 2.0 - 1.0;
}
