// A wall with recessed windows. The mesh is flat, and each recess is found by parallax: the view
// ray is followed from the wall's plane to the glass.
//
// The sides of a recess are its reveals. The upright reveals are jambs, and the level ones ledges.

struct Facade {
    // Everything in the pixel that is not glass: wall, reveals and window frame.
    wall: Surface,
    // The fraction of the pixel that is glass.
    glass: f32,
    // The bay and floor of the window.
    cell: vec2i,
    // Where the view ray meets the glass, from the cell's lower left corner (m).
    on_glass: vec2f,
    // The fraction of sunlight that the reveals let onto the glass.
    self_shadow: f32,
}

// What one pixel sees of a recess.
struct Recess {
    // How far the view ray moves along the wall before it reaches the glass (m).
    parallax: vec2f,
    // The fractions of the pixel that see the wall, the window with its frame, and each reveal.
    wall: f32,
    window: f32,
    jamb: f32,
    ledge: f32,
}

// `ray` is the view ray in tangent space.
fn facade_at(face: Face, layer: u32, tint: vec3f, ray: vec3f) -> Facade {
    // Keeps the divisions by the opening's coverage finite.
    const MIN_COVERAGE = 0.05;

    let material = materials[layer];
    let pixel = pixel_footprint(face);
    let cell = floor(face.uv / material.cell_size);
    let point = face.uv - cell * material.cell_size;
    let recess = trace_recess(material, point, pixel, ray);
    let on_glass = point + recess.parallax;

    // At low quality, one sample serves for both the wall and the window.
    let window_shift = select(recess.parallax * step(0.5, recess.window), vec2f(0.0), HIGH_DETAIL);
    let wall_uv = face.uv + reveal_uv_shift(material, point, recess) + window_shift;
    let wall_color = sample_color(face, layer, wall_uv);
    var window_color = wall_color;
    if HIGH_DETAIL {
        window_color = sample_color(face, layer, face.uv + recess.parallax);
    }

    // A far mip averages the glass mask over the whole cell, so the mask is rescaled to be a
    // fraction of the opening alone.
    let opening = product(opening_coverage(material, on_glass, pixel, vec2f(0.0)));
    let coverage = max(opening, MIN_COVERAGE);
    let glass = recess.window * saturate(window_color.a / coverage);
    let self_shadow = saturate(sunlit_coverage(face, material, on_glass) / coverage);

    let colors = FacadeColors(wall_color.rgb, window_color.rgb, tint);
    let wall = opaque_parts(face, layer, recess, glass, colors, ray, self_shadow);
    // In a ribbon window, parallax can carry the ray into a neighbouring cell.
    let carry = floor(on_glass / material.cell_size);
    let in_cell = on_glass - carry * material.cell_size;
    return Facade(wall, glass, grid_cell(cell + carry), in_cell, self_shadow);
}

fn trace_recess(material: Material, point: vec2f, pixel: vec2f, ray: vec3f) -> Recess {
    let parallax = recess_parallax(material, ray.xy, -ray.z);
    let enters = opening_coverage(material, point, pixel, vec2f(0.0));
    let arrives = opening_coverage(material, point, pixel, parallax);
    let jamb = (enters.x - arrives.x) * enters.y;
    let ledge = arrives.x * (enters.y - arrives.y);
    return Recess(parallax, 1.0 - product(enters), product(arrives), jamb, ledge);
}

// How far a ray moves along the wall while it crosses the depth of the recess.
fn recess_parallax(material: Material, along_wall: vec2f, into_wall: f32) -> vec2f {
    // Limits the parallax of a grazing ray.
    const MIN_COSINE = 0.02;
    return along_wall * material.recess_depth / max(into_wall, MIN_COSINE);
}

// Along each axis, the fraction of a pixel that is inside the opening both at `point` and after
// moving by `shift`. Glass that runs on into the next cell has no reveal along that axis.
fn opening_coverage(material: Material, point: vec2f, pixel: vec2f, shift: vec2f) -> vec2f {
    let low = material.opening_min + max(-shift, vec2f(0.0));
    let high = material.opening_max - max(shift, vec2f(0.0));
    let coverage = pulse_train(point, pixel, low, high, material.cell_size);
    return select(coverage, vec2f(1.0), material.opening_min <= vec2f(0.0));
}

// The fraction of a pixel on the glass from which a ray to the sun clears the reveals.
fn sunlit_coverage(face: Face, material: Material, on_glass: vec2f) -> f32 {
    let to_sun = to_tangent_space(face, scene.sun_direction);
    let parallax = recess_parallax(material, to_sun.xy, to_sun.z);
    return product(opening_coverage(material, on_glass, pixel_footprint(face), parallax));
}

// How far `x` is inside the nearer side of the opening (m).
fn distance_from_jambs(material: Material, x: f32) -> f32 {
    let half_width = 0.5 * (material.opening_max.x - material.opening_min.x);
    return half_width - abs(x - material.opening_min.x - half_width);
}

// A reveal is textured with the wall beside it, folded round the corner. Returns the step from a
// pixel that mostly sees a reveal to the matching point on that wall, and zero for other pixels.
fn reveal_uv_shift(material: Material, point: vec2f, recess: Recess) -> vec2f {
    // Keeps the sample clear of the window's texels (m).
    const MARGIN = 0.02;
    // These keep the divisions finite (m).
    const MIN_PARALLAX = vec2f(1e-4);
    const MIN_DEPTH = 1e-3;

    let parallax = recess.parallax;
    let to_edge = select(material.opening_min, material.opening_max, parallax > vec2f(0.0)) - point;
    let depth = saturate(abs(to_edge) / max(abs(parallax), MIN_PARALLAX)) * material.recess_depth;
    let unfolded = to_edge + sign(parallax) * (depth + MARGIN);
    let on_jamb = vec2f(unfolded.x, parallax.y * depth.x / max(material.recess_depth, MIN_DEPTH));
    let on_ledge = vec2f(0.0, select(0.0, unfolded.y, recess.ledge > 0.5));
    return select(on_ledge, on_jamb, recess.jamb > 0.5);
}

struct FacadeColors {
    wall: vec3f,
    frame: vec3f,
    // The building's tint, which colours the wall and the reveals but not the frame.
    tint: vec3f,
}

// Blends the wall, the window frame and the reveals into one surface, by their coverage.
fn opaque_parts(
    face: Face,
    layer: u32,
    recess: Recess,
    glass: f32,
    colors: FacadeColors,
    ray: vec3f,
    frame_shadow: f32,
) -> Surface {
    const REVEAL_ROUGHNESS = 0.85;
    const REVEAL_OCCLUSION = 0.7;
    // The fraction of ambient light that the recess keeps from the frame.
    const FRAME_DARKENING = 0.2;
    // Gives a pixel of pure glass a wall, so that the weights never sum to zero.
    const MIN_WALL = 1e-4;

    let parts = vec4f(recess.wall + MIN_WALL, recess.window - glass, recess.jamb, recess.ledge);
    let weights = parts / dot(parts, vec4f(1.0));
    let wall = weights.x;
    let frame = weights.y;
    let reveals = weights.zw;
    let frontal = wall + frame;

    let material = materials[layer];
    let uv = face.uv + recess.parallax * step(0.5, recess.window);
    let detail = sample_detail(face, layer, uv, material.tile_size);
    let is_mostly_reveal = step(0.5, max(recess.jamb, recess.ledge));
    let reveal_color = mix(material.mean_color, colors.wall, is_mostly_reveal);
    return Surface(
        face.position,
        to_world_space(face, detail.normal * frontal - vec3f(sign(ray.xy) * reveals, 0.0)),
        (colors.wall * wall + reveal_color * (1.0 - frontal)) * colors.tint + colors.frame * frame,
        mix(REVEAL_ROUGHNESS, detail.roughness, frontal),
        detail.metallic * frontal,
        mix(REVEAL_OCCLUSION, detail.occlusion, frontal) * (1.0 - FRAME_DARKENING * frame),
        1.0 - frame * (1.0 - frame_shadow),
    );
}
