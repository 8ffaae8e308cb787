// Textured boxes, panels and cylinders: walls, roofs and pavements, with or without windows.

struct TexturedFragment {
    @builtin(position) clip: vec4f,
    // The position, relative to the instance's centre.
    @location(0) offset: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) center: vec3f,
    // Half the face's width and height, and a round tower's radius.
    @location(3) @interpolate(flat) half_size: vec3f,
    // In alpha, how much of its random brightness the instance gives up.
    @location(4) @interpolate(flat) tint: vec4f,
    // This face's material and style of window, the instance's variation and its flags. They are
    // packed because each further location slows software rasterisers.
    @location(5) @interpolate(flat) ids: vec4u,
    // The x and z of a flat face's normal, as integers that are safe to hash. Zero if it is round.
    @location(6) @interpolate(flat) compass: vec2i,
    // The tangent of a flat face.
    @location(7) @interpolate(flat) right: vec3f,
    // Low quality works out these fields of `Lighting` for each vertex and not each pixel.
    @location(8) sky_visibility: vec4f,
    @location(9) sky_diffuse: vec3f,
    @location(10) fog: vec4f,
}

// Marks a roof among the flags of a `TexturedFragment`. No instance has this flag.
const FLAG_ROOF = 0x80000000u;

// One face of an instance, with `face.uv` measured from the face's lower left corner.
struct PieceFace {
    face: Face,
    edges: Edges,
    // The face's width, which on a round tower is the circumference (m).
    width: f32,
    material: u32,
    windows: u32,
    variation: u32,
    // True on a top whose material differs from that of the sides.
    is_roof: bool,
    is_round: bool,
}

@vertex
fn vertex_textured(vertex: MeshVertex, instance: Instance) -> TexturedFragment {
    let normal = rotate(vertex.normal, instance.rotation);
    let is_cap = has_flag(instance.flags, FLAG_CAP);
    let is_top = select(vertex.normal.y, normal.y, is_cap) > MIN_TOP_NORMAL_Y;
    let material = select(instance.materials.x, instance.materials.y, is_top);
    let is_roof = material != instance.materials.x;
    let is_round = has_flag(instance.flags, FLAG_ROUND);
    let right = level_tangent(vertex.normal);
    let face_size = instance.size * mat2x3f(abs(right), abs(cross(vertex.normal, right)));

    var out: TexturedFragment;
    out.offset = world_offset(vertex, instance);
    out.clip = world_to_clip(instance.center + out.offset);
    out.normal = normal;
    out.right = select(rotate(right, instance.rotation), level_tangent(UP), is_cap);
    out.center = instance.center;
    out.half_size = vec3f(face_size, instance.size.x) / 2.0;
    let tint = select(srgb_to_linear(instance.tint.rgb), vec3f(1.0), is_roof);
    out.tint = vec4f(tint, instance.tint.a);
    let windows = select(instance.materials.z, NO_WINDOWS, is_top);
    let flags = instance.flags | select(0u, FLAG_ROOF, is_roof);
    out.ids = vec4u(material, windows, instance.variation, flags);
    out.compass = select(vec2i(round(normal.xz)), vec2i(0), is_round);
    if !HIGH_DETAIL {
        let lighting = lighting_at(instance.center + out.offset, normal);
        out.sky_visibility = lighting.sky_visibility;
        out.sky_diffuse = lighting.sky_diffuse;
        out.fog = vec4f(lighting.fog.color, lighting.fog.extinction);
    }
    return out;
}

// Shades a face that has no windows.
@fragment
fn fragment_textured(in: TexturedFragment) -> SceneOutput {
    let piece = piece_face(in);
    let surface = textured_surface(in, piece);
    return output_surface(surface, piece_lighting(piece.face, in));
}

fn textured_surface(in: TexturedFragment, piece: PieceFace) -> Surface {
    let face = piece.face;
    let scan = sample_scan(with_parallax(scan_face(face), piece.material), piece.material);
    var surface = scan_surface(face, scan);
    surface.albedo *= in.tint.rgb;
    if has_flag(in.ids.w, FLAG_ADVERT) {
        surface.albedo = add_wall_advert(surface.albedo, piece, in.half_size.xy);
    }
    surface = weather(surface, face, piece.edges, piece.variation, in.tint.a);
    if HIGH_DETAIL && WEATHERING && is_pitched(face.normal) {
        surface.albedo *= roof_tiles(face.uv, larger(pixel_footprint(face)));
    }
    if piece.is_roof {
        surface = darken_roof(surface, piece);
    }
    surface.occlusion *= overhead_light(surface.normal, face) * overcast_contrast(face);
    return surface;
}

// Shades a face of a building that has windows.
@fragment
fn fragment_facade(in: TexturedFragment) -> SceneOutput {
    return shade_facade(in, false);
}

// Shades a face that has shop fronts. It is separate so that the compiler can leave signs and
// shelves out of `fragment_facade`: a software adapter pays even for a branch that no pixel takes.
@fragment
fn fragment_shop(in: TexturedFragment) -> SceneOutput {
    return shade_facade(in, true);
}

fn shade_facade(in: TexturedFragment, has_shops: bool) -> SceneOutput {
    let unstretched = piece_face(in);
    let piece = with_whole_bays(unstretched);
    let face = piece.face;
    var glazing = glazings[piece.windows];
    glazing.is_shop = select(0.0, glazing.is_shop, has_shops);
    let view = view_from(face.position);
    let ray = to_tangent_space(face, -view);
    let facade = facade_at(face, scan_face(unstretched.face), in.ids.xy, in.tint.rgb, ray);

    var wall = weather(facade.wall, face, piece.edges, piece.variation, in.tint.a);
    wall.albedo *= sill_stains(face, glazing, piece.variation);
    wall.albedo *= repairs(face, piece.variation);
    var scan_emission = facade.emission;
    if glazing.is_shop > 0.0 {
        let board = sign_at(face, piece.width, in.compass, piece.variation);
        wall.albedo = mix(wall.albedo, board.albedo, board.coverage);
        wall.normal = normalize(mix(wall.normal, face.normal, board.coverage));
        wall.emission = board.emission;
        scan_emission *= 1.0 - board.coverage;
    }
    wall.occlusion *= cornice_occlusion(piece.edges);
    wall.occlusion *= overhead_light(wall.normal, face) * overcast_contrast(face);
    wall.emission += wall.albedo * floodlight(piece);

    let lighting = piece_lighting(face, in);
    var color = shade_outdoors(wall, lighting, view).radiance;
    var mirror = vec4f(0.0);
    if facade.glass > 0.0 {
        let cell = facade.cell + first_window_cell(in, piece);
        let pane = Pane(
            face, glazing, in.tint.rgb, piece.variation, cell, facade.on_glass, facade.self_shadow,
        );
        let glass = shade_glass(pane, lighting, view);
        color = mix(color, glass.radiance, facade.glass);
        mirror = glass.mirror * facade.glass;
    }
    // A scan that has windows of its own may glow in its glass too.
    color += scan_emission * select(1.0 - facade.glass, 1.0, piece.windows == NO_WINDOWS);
    let pattern = far_tower_pattern(face, piece.variation);
    return output_shaded(Shaded(color * pattern, mirror * pattern), wall, lighting);
}

fn piece_face(in: TexturedFragment) -> PieceFace {
    // The distance to an edge that a round face or a cap does not have (m).
    const NO_EDGE = 1e3;

    let is_round = has_flag(in.ids.w, FLAG_ROUND);
    let normal = normalize(in.normal);
    let right = select(in.right, level_tangent(normal), is_round);
    var face = face_at(in.center + in.offset, normal, right, dpdx(in.offset), dpdy(in.offset));
    var edges = Edges(vec2f(NO_EDGE), vec2f(NO_EDGE));
    var width = 2.0 * in.half_size.x;
    if !has_flag(in.ids.w, FLAG_CAP) {
        face.uv = to_tangent_space(face, in.offset).xy + in.half_size.xy;
        edges = Edges(face.uv, 2.0 * in.half_size.xy - face.uv);
    }

    let radius = in.half_size.z;
    if is_round && is_wall(face.normal) {
        face.uv.x = (PI - atan2(in.offset.z, in.offset.x)) * radius;
        edges = Edges(vec2f(NO_EDGE, edges.to_min.y), vec2f(NO_EDGE, edges.to_max.y));
        width = TAU * radius;
    } else if is_round {
        edges = Edges(vec2f(radius - length(in.offset.xz)), vec2f(NO_EDGE));
    }
    let is_roof = has_flag(in.ids.w, FLAG_ROOF);
    return PieceFace(face, edges, width, in.ids.x, in.ids.y, in.ids.z, is_roof, is_round);
}

// On an upright face a scan is measured from the ground, so that it runs on from piece to piece.
fn scan_face(piece: Face) -> Face {
    const MIN_UPRIGHT = 0.9999;
    var face = piece;
    face.uv.y = select(face.uv.y, face.position.y, face.up.y > MIN_UPRIGHT);
    return face;
}

// Stretches a wall's windows along it, so that the wall ends where a bay does.
fn with_whole_bays(unstretched: PieceFace) -> PieceFace {
    var piece = unstretched;
    piece.width = BAY_WIDTH * max(round(unstretched.width / BAY_WIDTH), 1.0);
    let stretch = vec2f(piece.width / unstretched.width, 1.0);
    piece.face.uv *= stretch;
    piece.face.uv_dx *= stretch;
    piece.face.uv_dy *= stretch;
    return piece;
}

// The compiler leaves out the work for each field that is replaced.
fn piece_lighting(face: Face, in: TexturedFragment) -> Lighting {
    var lighting = lighting_at(face.position, face.normal);
    if !HIGH_DETAIL {
        lighting.sky_visibility = saturate(in.sky_visibility);
        lighting.sky_diffuse = in.sky_diffuse;
        lighting.bounce = city_bounce(average(lighting.sky_visibility), face.position.y);
        lighting.fog = Fog(in.fog.rgb, in.fog.a);
    }
    return lighting;
}

// No flat wall has more bays than this.
const MAX_BAYS_PER_SIDE = 64;

// Numbers the face's lower left window, so that every side and every setback of a building has
// rooms of its own.
fn first_window_cell(in: TexturedFragment, piece: PieceFace) -> vec2i {
    // Pieces start half a floor off the floor grid, because of the taller shops. This bias, in
    // floors, keeps the rounding away from that tie.
    const ROUNDING_BIAS = 0.25;

    let side = select(in.compass.x + 2 * in.compass.y + 2, 0, piece.is_round);
    let floors_below = (in.center.y - in.half_size.y) / glazings[piece.windows].cell_size.y;
    return vec2i(side * MAX_BAYS_PER_SIDE, i32(round(floors_below + ROUNDING_BIAS)));
}

// Soot keeps a pale roof from glaring at noon, and the parapet occludes the roof's edges.
fn darken_roof(clean: Surface, piece: PieceFace) -> Surface {
    // The albedo is divided by 1 + SOOT × its mean luminance.
    const SOOT = 1.6;
    // The occlusion at the parapet and clear of it, and the distances between the two (m).
    const PARAPET_OCCLUSION = vec2f(0.55, 1.0);
    const PARAPET_REACH = vec2f(0.5, 2.6);

    let to_edge = smaller(min(piece.edges.to_min, piece.edges.to_max));
    var surface = clean;
    surface.albedo /= 1.0 + SOOT * luminance(materials[piece.material].mean_color);
    surface.occlusion *= lerp(PARAPET_OCCLUSION, fade_in(PARAPET_REACH, to_edge));
    return surface;
}

// The cornice at the top of a wall hides some of the sky from the wall below.
fn cornice_occlusion(edges: Edges) -> f32 {
    // The occlusion under the cornice and clear of it, and the distances between the two (m).
    const OCCLUSION = vec2f(0.7, 1.0);
    const REACH = vec2f(0.0, 1.4);
    return lerp(OCCLUSION, fade_in(REACH, edges.to_max.y));
}

// A factor on ambient light. In a street that light comes from above, so a wall shows its relief
// even in shade, and the underside of a ledge is dark.
fn overhead_light(shading_normal: vec3f, face: Face) -> f32 {
    // The gain for each unit by which the normal map tips a wall's normal upwards.
    const RELIEF_GAIN = 1.5;
    // The fraction of light that a face loses by looking straight down.
    const UNDERSIDE_LOSS = 0.45;
    const MIN_FACTOR = 0.45;

    let relief = RELIEF_GAIN * (shading_normal.y - face.normal.y) * (1.0 - abs(face.normal.y));
    return max(1.0 + relief + UNDERSIDE_LOSS * min(face.normal.y, 0.0), MIN_FACTOR);
}

// A factor on ambient light that is not physical. With no sun, two walls of a tower would have one
// flat colour, so walls that face along x are brightened and walls that face along z are dimmed.
fn overcast_contrast(face: Face) -> f32 {
    // The sun's luminances over which the effect fades out.
    const FADE_SUNLIGHT = vec2f(0.2, 1.5);
    // The two changes, as fractions. The dimming stops at night, when there is no light to spare.
    const X_GAIN = 0.4;
    const Z_LOSS = 0.22;

    let strength = fade_out(FADE_SUNLIGHT, luminance(scene.sun_irradiance)) * f32(VISIBILITY);
    let changes = vec2f(X_GAIN, Z_LOSS * (scene.city_lights - 1.0));
    return 1.0 + strength * dot(face.normal.xz * face.normal.xz, changes);
}

// At night, some towers are lit upwards from each of their high setbacks. Returns the radiance of
// a white wall under that light.
fn floodlight(piece: PieceFace) -> vec3f {
    const LIT_FRACTION = 0.45;
    // A lit wall starts at least this high, and is at most this tall (m).
    const MIN_BASE_HEIGHT = 75.0;
    const MAX_WALL_HEIGHT = 40.0;
    const WARM = vec3f(1.0, 0.62, 0.28);
    const COOL = vec3f(0.7, 0.85, 1.0);
    const WARM_FRACTION = 0.7;
    // The radiance at the wall's foot, and the square of the height at which it has halved (m²).
    const RADIANCE = 2.6;
    const HALVING_HEIGHT_SQUARED = 50.0;

    let random = hash_building(piece.variation, CHOICE_FLOODLIGHT);
    let height = piece.edges.to_min.y;
    let is_lit = random.x < LIT_FRACTION
        && piece.face.position.y - height > MIN_BASE_HEIGHT
        && height + piece.edges.to_max.y < MAX_WALL_HEIGHT;
    let color = mix(WARM, COOL, step(WARM_FRACTION, random.y));
    let radiance = RADIANCE / (1.0 + square(height) / HALVING_HEIGHT_SQUARED);
    return color * (f32(is_lit) * scene.city_lights * radiance);
}

// A factor on colour, with a mean of 1. The windows of a tower across the river are too small to
// see and would leave it blank, so coarser piers or bands fade in to replace them.
fn far_tower_pattern(face: Face, variation: u32) -> f32 {
    // The piers are two or three bays apart, and the bands two floors (m).
    const PIER_PITCHES = vec2f(2.0, 3.0) * BAY_WIDTH;
    const BAND_PITCH = 2.0 * FLOOR_HEIGHT;
    // The dark stripe's start and end, as fractions of the pitch. It covers half.
    const STRIPE = vec2f(0.25, 0.75);
    // A tower's random number picks the first of these that it is under, or else a grid.
    const PIERS_UNDER = 0.3;
    const BANDS_UNDER = 0.6;
    const CONTRAST = vec2f(0.6, 0.9);
    // The pixel heights over which the pattern fades in (m).
    const FADE_FOOTPRINT = vec2f(0.7, 1.4);

    if chebyshev_radius(face.position) < scene.far_shore || !WEATHERING {
        return 1.0;
    }
    let random = hash_building(variation, CHOICE_FAR_PATTERN);
    let pixel = pixel_footprint(face);
    let pitch = vec2f(lerp(PIER_PITCHES, step(0.5, random.x)), BAND_PITCH);
    let dark = pulse_train(face.uv, pixel, STRIPE.x * pitch, STRIPE.y * pitch, pitch);
    let grid = product(dark) - square(0.5);
    let bands_or_grid = select(grid, dark.y - 0.5, random.y < BANDS_UNDER);
    let pattern = select(bands_or_grid, dark.x - 0.5, random.y < PIERS_UNDER);
    return 1.0 - lerp(CONTRAST, random.z) * pattern * fade_in(FADE_FOOTPRINT, pixel.y);
}
