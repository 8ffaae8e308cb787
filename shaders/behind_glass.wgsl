// What shows through a window: the room's lamps, its blinds or curtains, and the room itself.

// The colours of a warm lamp and of a cool office light.
const ROOM_LIGHT = vec3f(1.0, 0.52, 0.18);
const OFFICE_LIGHT = vec3f(0.62, 0.82, 0.95);

// `detail` falls from 1 to 0 as windows become too small to tell apart.
fn behind_glass(pane: Pane, lighting: Lighting, view: vec3f, detail: f32) -> vec3f {
    // The fractions of the daylight and the lamp light that an average room sends back out.
    const MEAN_DAYLIGHT = 0.13;
    const MEAN_LAMP_LIGHT = 0.5;
    // The range of a room's brightness about that mean, where the room is too small to trace.
    const BRIGHTNESS = vec2f(0.6, 1.4);

    let room = grid_cell(vec2f(pane.cell) / vec2f(BAYS_PER_ROOM, 1.0));
    let random = hash(room, pane.variation + SEED_ROOM);
    let building = hash_building(pane.variation, CHOICE_INTERIOR);
    let lamps = room_lamps(pane, random, building);
    let daylight = ambient_light(lighting, pane.face.normal);

    let mean = daylight * MEAN_DAYLIGHT + lamps * MEAN_LAMP_LIGHT;
    var inside = mean;
    if detail > 0.0 {
        let to_sun = to_tangent_space(pane.face, scene.sun_direction);
        let sun = sunlight() * (lighting.shadow * saturate(to_sun.z) / PI);
        let light = RoomLight(daylight, lamps, sun, to_sun);
        let bay = f32(pane.cell.x) - f32(room.x) * BAYS_PER_ROOM;
        inside = room_view(pane, bay, view, random, light, mean * lerp(BRIGHTNESS, random.y));
        let covering = window_covering(pane, 0.5 * (random.z + building.z), building.w);
        inside = mix(inside, covering.rgb * light_on_covering(pane, light), covering.a);
    }
    return add_spandrel(mix(mean, inside, detail), pane, daylight);
}

// The radiance of a room's lamps. Lights go on by whole floors and buildings as well as by rooms.
// `room` and `building` are the random numbers of each.
fn room_lamps(pane: Pane, room: vec4f, building: vec4f) -> vec3f {
    // The pixel sizes over which single rooms merge into their mean, in floors.
    const FADE_FOOTPRINT = vec2f(0.7, 1.4);
    // The range of a building's factor on the chance that a room is lit. The mean is 1.
    const BUILDING_OCCUPANCY = vec2f(0.5, 1.5);
    // The chance that a shop is lit, by day or night.
    const SHOP_OCCUPANCY = 0.85;
    // The range of a lit room's brightness.
    const BRIGHTNESS = vec2f(0.35, 1.65);
    // The lamps' radiance by day and by night. The difference stands in for a change of exposure.
    const EXPOSURE = vec2f(0.45, 1.6);
    // The light of screens and corridors in a room whose lamps are off.
    const STANDBY = vec3f(0.022, 0.032, 0.05);

    let pixel = pixel_footprint(pane.face);
    let footprint = max(pixel.x / BAYS_PER_ROOM, pixel.y) / pane.glazing.cell_size.y;
    let detail = select(1.0, fade_out(FADE_FOOTPRINT, footprint), VARIANCE);
    let storey = hash(vec2i(0, pane.cell.y), pane.variation + SEED_STOREY);
    let occupancy = scene.city_lights * scene.lit_windows
        * mix(1.0, 2.0 * storey.x, detail) * lerp(BUILDING_OCCUPANCY, building.x);
    let chance = mix(occupancy, SHOP_OCCUPANCY, pane.glazing.is_shop);
    let this_room = step(room.x, chance) * lerp(BRIGHTNESS, square(room.w));
    let brightness = mix(saturate(chance), this_room, detail) * f32(GLASS);
    let color = lamp_color(mix(0.5, room.z, detail), building.y);
    return color * brightness * lerp(EXPOSURE, scene.city_lights) + STANDBY * scene.city_lights;
}

// Picks a colour temperature, from a room's random number and its building's.
fn lamp_color(room: f32, building: f32) -> vec3f {
    const SOFT_WHITE = vec3f(1.0, 0.74, 0.42);
    const ROOM_WEIGHT = 1.5;
    const BUILDING_WEIGHT = 1.7;
    // The weighted sums over which lamps turn from warm to soft white, and on to cool.
    const WHITENING = vec2f(0.6, 1.5);
    const COOLING = vec2f(1.7, 2.4);

    let sum = room * ROOM_WEIGHT + building * BUILDING_WEIGHT;
    let warm = mix(ROOM_LIGHT, SOFT_WHITE, fade_in(WHITENING, sum));
    return mix(warm, OFFICE_LIGHT, fade_in(COOLING, sum));
}

// The room through the window in its `bay`. The room fades to `flat_color` as pixels grow.
fn room_view(
    pane: Pane,
    bay: f32,
    view: vec3f,
    random: vec4f,
    light: RoomLight,
    flat_color: vec3f,
) -> vec3f {
    // The fraction of the daylight on the facade that enters a room through clear glass.
    const DAYLIGHT_FACTOR = 0.65;
    // The pixel sizes over which a traced room fades (m).
    const FADE_FOOTPRINT = vec2f(0.15, 0.5);

    var color = flat_color;
    if HIGH_DETAIL {
        var indoors = light;
        indoors.daylight = light.daylight * DAYLIGHT_FACTOR * (1.0 - pane.glazing.glass_f0);
        let start = pane.on_glass + vec2f(bay * pane.glazing.cell_size.x, 0.0);
        let ray = to_tangent_space(pane.face, -view);
        let traced = trace_room(start, ray, pane.glazing, random, indoors);
        color = mix(color, traced, fade_out(FADE_FOOTPRINT, larger(pixel_footprint(pane.face))));
    } else if pane.glazing.is_shop > 0.0 {
        color = flat_shop_display(pane, random, light, color);
    }
    return color;
}

// Low quality traces no rooms, so a shop's shelves are drawn directly on the glass.
fn flat_shop_display(pane: Pane, random: vec4f, light: RoomLight, flat_color: vec3f) -> vec3f {
    const SHELF_ALBEDO = vec3f(0.5);
    // Factors on the daylight and the lamp light that reach the goods.
    const DAYLIGHT_GAIN = 0.4;
    const LAMP_GAIN = 1.3;
    // The pixel heights over which the goods fade (m). A pixel may be twice as wide.
    const FADE_FOOTPRINT = vec2f(0.12, 0.4);

    let albedo = shelves(pane.on_glass, SHELF_ALBEDO, random);
    let goods = albedo * (light.daylight * DAYLIGHT_GAIN + light.lamps * LAMP_GAIN);
    let pixel = pixel_footprint(pane.face);
    return mix(flat_color, goods, fade_out(FADE_FOOTPRINT, max(0.5 * pixel.x, pixel.y)));
}

// Draws the ribbed panel that hides the floor slab behind a curtain wall's glass.
fn add_spandrel(room: vec3f, pane: Pane, daylight: vec3f) -> vec3f {
    const ALBEDO = 0.06;
    // The distance between ribs, and the pixel sizes over which the ribs fade (m).
    const RIB_PITCH = 0.12;
    const FADE_FOOTPRINT = vec2f(0.02, 0.06);

    let pixel = pixel_footprint(pane.face);
    let triangle_wave = 0.5 + abs(fract(pane.on_glass.x / RIB_PITCH) - 0.5) * 2.0;
    let ribs = mix(1.0, triangle_wave, fade_out(FADE_FOOTPRINT, pixel.x));
    let coverage = pulse(pane.on_glass.y, pixel.y, -1.0, pane.glazing.spandrel_height);
    return mix(room, daylight * (ALBEDO * ribs), coverage);
}
