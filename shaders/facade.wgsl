// A wall with recessed windows. The mesh is flat, and each recess is found by parallax: the view
// ray is followed from the wall's plane to the glass.
//
// The window's maps repeat with each bay and floor. They are laid over the wall's scan, which
// repeats at its own size.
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
    emission: vec3f,
}

// What the maps of a window give for one pixel, apart from its glass.
struct Paint {
    // The albedo that is added to what shows of the wall.
    albedo: vec3f,
    normal: vec3f,
    roughness: f32,
    // The fraction of the wall that shows.
    wall: f32,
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

// `face` is measured in whole bays, and `wall_face` in true metres. `ids` are the wall's material
// and the style of window. `ray` is the view ray in tangent space.
fn facade_at(face: Face, wall_face: Face, ids: vec2u, tint: vec3f, ray: vec3f) -> Facade {
    // Keeps the divisions by the opening's coverage finite.
    const MIN_COVERAGE = 0.05;

    let glazing = glazings[ids.y];
    let pixel = pixel_footprint(face);
    let cell = floor(face.uv / glazing.cell_size);
    let point = face.uv - cell * glazing.cell_size;
    let recess = trace_recess(glazing, point, pixel, ray);
    let on_glass = point + recess.parallax;

    var on_wall = with_parallax(wall_face, ids.x);
    on_wall.uv += reveal_uv_shift(glazing, point, recess);
    var scan = sample_scan_color(on_wall, ids.x);
    if HIGH_DETAIL {
        scan = with_detail(scan, on_wall, ids.x);
    }
    scan.albedo *= tint;

    let to_texture = texture_matrix(glazing.cell_size, vec2f(1.0, 0.0));
    let paint_uv = face.uv + recess.parallax * step(0.5, recess.window);
    let color = sample_layer(window_maps, face, 2u * ids.y, paint_uv, to_texture);
    let detail = sample_layer(window_maps, face, 2u * ids.y + 1u, paint_uv, to_texture);
    let paint = Paint(color.rgb, unpack_normal(detail.xy), detail.z, detail.w);
    // A pixel on the edge of a near opening is mostly wall, but also sees glass behind that edge.
    var painted_glass = color.a;
    if HIGH_DETAIL && recess.window > 0.0 && recess.window < 0.5 {
        let mip = mip_for(window_maps, 0.5 * length(pixel / glazing.cell_size));
        let uv = to_texture * (face.uv + recess.parallax);
        painted_glass = textureSampleLevel(window_maps, repeat_sampler, uv, 2u * ids.y, mip).a;
    }

    // A far mip averages the glass mask over the whole cell, so the mask is rescaled to be a
    // fraction of the opening alone.
    let opening = product(opening_coverage(glazing, on_glass, pixel, vec2f(0.0)));
    let coverage = max(opening, MIN_COVERAGE);
    let mask = select(painted_glass, scan.glass, ids.y == NO_WINDOWS);
    let glass = recess.window * saturate(mask / coverage);
    let self_shadow = saturate(sunlit_coverage(face, glazing, on_glass) / coverage);

    let wall = opaque_parts(face, recess, glass, scan, paint, ray, self_shadow);
    // In a ribbon window, parallax can carry the ray into a neighbouring cell.
    let carry = floor(on_glass / glazing.cell_size);
    let in_cell = on_glass - carry * glazing.cell_size;
    let emission = scan.emission * paint.wall;
    return Facade(wall, glass, grid_cell(cell + carry), in_cell, self_shadow, emission);
}

fn trace_recess(glazing: Glazing, point: vec2f, pixel: vec2f, ray: vec3f) -> Recess {
    let parallax = recess_parallax(glazing, ray.xy, -ray.z);
    let enters = opening_coverage(glazing, point, pixel, vec2f(0.0));
    let arrives = opening_coverage(glazing, point, pixel, parallax);
    let jamb = (enters.x - arrives.x) * enters.y;
    let ledge = arrives.x * (enters.y - arrives.y);
    return Recess(parallax, 1.0 - product(enters), product(arrives), jamb, ledge);
}

// How far a ray moves along the wall while it crosses the depth of the recess.
fn recess_parallax(glazing: Glazing, along_wall: vec2f, into_wall: f32) -> vec2f {
    // Limits the parallax of a grazing ray.
    const MIN_COSINE = 0.02;
    return along_wall * glazing.recess_depth / max(into_wall, MIN_COSINE);
}

// Along each axis, the fraction of a pixel that is inside the opening both at `point` and after
// moving by `shift`. Glass that runs on into the next cell has no reveal along that axis.
fn opening_coverage(glazing: Glazing, point: vec2f, pixel: vec2f, shift: vec2f) -> vec2f {
    let low = glazing.opening_min + max(-shift, vec2f(0.0));
    let high = glazing.opening_max - max(shift, vec2f(0.0));
    let coverage = pulse_train(point, pixel, low, high, glazing.cell_size);
    return select(coverage, vec2f(1.0), glazing.opening_min <= vec2f(0.0));
}

// The fraction of a pixel on the glass from which a ray to the sun clears the reveals.
fn sunlit_coverage(face: Face, glazing: Glazing, on_glass: vec2f) -> f32 {
    let to_sun = to_tangent_space(face, scene.sun_direction);
    let parallax = recess_parallax(glazing, to_sun.xy, to_sun.z);
    return product(opening_coverage(glazing, on_glass, pixel_footprint(face), parallax));
}

// How far `x` is inside the nearer side of the opening (m).
fn distance_from_jambs(glazing: Glazing, x: f32) -> f32 {
    let half_width = 0.5 * (glazing.opening_max.x - glazing.opening_min.x);
    return half_width - abs(x - glazing.opening_min.x - half_width);
}

// A reveal is textured with the wall beside it, folded round the corner. Returns the step from a
// pixel that mostly sees a reveal to the matching point on that wall, and zero for other pixels.
fn reveal_uv_shift(glazing: Glazing, point: vec2f, recess: Recess) -> vec2f {
    // Keeps the sample clear of the window's texels (m).
    const MARGIN = 0.02;
    // These keep the divisions finite (m).
    const MIN_PARALLAX = vec2f(1e-4);
    const MIN_DEPTH = 1e-3;

    let parallax = recess.parallax;
    let to_edge = select(glazing.opening_min, glazing.opening_max, parallax > vec2f(0.0)) - point;
    let depth = saturate(abs(to_edge) / max(abs(parallax), MIN_PARALLAX)) * glazing.recess_depth;
    let unfolded = to_edge + sign(parallax) * (depth + MARGIN);
    let on_jamb = vec2f(unfolded.x, parallax.y * depth.x / max(glazing.recess_depth, MIN_DEPTH));
    let on_ledge = vec2f(0.0, select(0.0, unfolded.y, recess.ledge > 0.5));
    return select(on_ledge, on_jamb, recess.jamb > 0.5);
}

// Blends the wall, the paint on it and the reveals into one surface, by their coverage.
fn opaque_parts(
    face: Face,
    recess: Recess,
    glass: f32,
    scan: Scan,
    paint: Paint,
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
    let reveals = weights.zw;
    let frontal = weights.x + weights.y;
    let frame = min(weights.y, 1.0 - paint.wall);
    let bare = frontal * paint.wall;

    let normal = paint.normal + vec3f(scan.normal.xy / scan.normal.z * paint.wall, 0.0);
    return Surface(
        face.position,
        to_world_space(face, normal * frontal - vec3f(sign(ray.xy) * reveals, 0.0)),
        paint.albedo * frontal + scan.albedo * (bare + 1.0 - frontal),
        mix(REVEAL_ROUGHNESS, mix(paint.roughness, scan.roughness, paint.wall), frontal),
        scan.metallic * bare,
        mix(REVEAL_OCCLUSION, mix(1.0, scan.occlusion, paint.wall), frontal)
            * (1.0 - FRAME_DARKENING * frame),
        1.0 - frame * (1.0 - frame_shadow),
        vec3f(0.0),
    );
}
