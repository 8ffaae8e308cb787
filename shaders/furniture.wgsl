// The flat, procedural furnishings of an interior-mapped room: cabinets, doors, pictures, shelves.

// The radiance of a cabinet that is `top` metres high, or of a shop's display stand.
fn shade_furniture(
    point: vec2f,
    top: f32,
    random: vec4f,
    glazing: Glazing,
    light: RoomLight,
) -> vec3f {
    const WOOD = vec3f(0.3, 0.2, 0.12);
    const STEEL = vec3f(0.4);
    const BRIGHTNESS = vec2f(0.4, 1.4);
    // A drawer's height (m), and the phase that puts the first gap just under the cabinet's top.
    const DRAWER_HEIGHT = 0.38;
    const DRAWER_PHASE = 0.9;
    // The fraction of a drawer that is the gap round it, and the factors in the gap and outside.
    const GAP_FRACTION = 0.06;
    const GAP_SHADE = vec2f(0.6, 1.0);
    // Factors on the daylight and the lamp light that reach the furniture.
    const DAYLIGHT_GAIN = 0.5;
    const LAMP_GAIN = 0.8;

    let drawers = vec2f(point.x / FURNITURE_WIDTH, (top - point.y) / DRAWER_HEIGHT + DRAWER_PHASE);
    let gaps = lerp(GAP_SHADE, step(GAP_FRACTION, smaller(fract(drawers))));
    let body = mix(WOOD, STEEL, random.y) * lerp(BRIGHTNESS, random.z);
    let albedo = select(body * gaps, shelves(point, body, random), glazing.is_shop > 0.0);
    return albedo * (light.daylight * DAYLIGHT_GAIN + light.lamps * LAMP_GAIN);
}

// The albedo of a room's back wall or side wall at `point`, which is in room space.
fn room_wall(point: vec3f, is_side_wall: bool, glazing: Glazing, random: vec4f) -> vec3f {
    const WARM_PAINT = vec3f(0.62, 0.55, 0.45);
    const COOL_PAINT = vec3f(0.45, 0.52, 0.56);
    // Side walls do not face the window, so they are darker by this factor.
    const SIDE_WALL_SHADE = 0.72;

    let paint = mix(WARM_PAINT, COOL_PAINT, random.y) * select(1.0, SIDE_WALL_SHADE, is_side_wall);
    let on_wall = vec2f(point.x + point.z, point.y);
    if glazing.is_shop > 0.0 {
        return shelves(on_wall, paint, random);
    }
    return furnished_wall(on_wall, paint, random);
}

// A wall is cut into slots, and each slot holds a bookcase, a door, a picture or nothing.
fn furnished_wall(point: vec2f, paint: vec3f, room: vec4f) -> vec3f {
    const SLOT_WIDTH = 1.4;
    // A slot's random number picks the first of these that it is under.
    const BOOKCASE_UNDER = 0.25;
    const DOOR_UNDER = 0.5;
    const PICTURE_UNDER = 0.85;
    // A bookcase has the size of a door. These measures are in metres.
    const DOOR_CENTER = vec2f(0.0, 1.0);
    const DOOR_HALF_SIZE = vec2f(0.48, 1.08);
    const PICTURE_CENTER = vec2f(0.0, 1.75);
    const PICTURE_HALF_SIZES = vec2f(0.22, 0.42);
    const FRAME_WIDTH = 0.045;
    const SKIRTING_HEIGHT = 0.12;
    // A factor on the albedo of frames and skirting boards.
    const TRIM_SHADE = 0.5;
    const WOOD = vec3f(0.26, 0.15, 0.08);
    const WOOD_BRIGHTNESS = vec2f(0.5, 1.5);
    // Books are a shop's goods, made this many times narrower and shorter.
    const BOOK_SCALE = vec2f(3.0, 1.2);

    let random = hash_interval(point.x / SLOT_WIDTH, seed_from(room.w));
    let in_slot = vec2f((fract(point.x / SLOT_WIDTH) - 0.5) * SLOT_WIDTH, point.y);
    let is_picture = random.w > DOOR_UNDER;
    let picture_half_size = mix(PICTURE_HALF_SIZES.xx, PICTURE_HALF_SIZES.yy, random.xy);
    let inset = smaller(select(
        DOOR_HALF_SIZE - abs(in_slot - DOOR_CENTER),
        picture_half_size - abs(in_slot - PICTURE_CENTER),
        is_picture,
    ));
    if inset < 0.0 || random.w > PICTURE_UNDER {
        return paint * select(1.0, TRIM_SHADE, point.y < SKIRTING_HEIGHT);
    }
    let wood = WOOD * lerp(WOOD_BRIGHTNESS, random.z);
    if inset < FRAME_WIDTH {
        return wood * TRIM_SHADE;
    }
    let books = shelves(point * BOOK_SCALE, wood, random);
    let standing = select(wood, books, random.w < BOOKCASE_UNDER);
    return select(standing, landscape_painting(in_slot, random.xyz), is_picture);
}

// The albedo of a picture of a dark hill under a pale sky, in random colours.
fn landscape_painting(point: vec2f, random: vec3f) -> vec3f {
    // The hill is a sine wave: its height over the floor (m), amplitude (m), frequency (rad/m),
    // and largest phase.
    const HILL_HEIGHT = 1.7;
    const HILL_AMPLITUDE = 0.08;
    const HILL_FREQUENCY = 6.0;
    const MAX_PHASE = 9.0;
    const MAX_HILL_ALBEDO = 0.25;
    const SKY_ALBEDO = vec2f(0.4, 0.7);

    let hill = HILL_HEIGHT + HILL_AMPLITUDE * sin(HILL_FREQUENCY * point.x + MAX_PHASE * random.z);
    let sky = mix(SKY_ALBEDO.xxx, SKY_ALBEDO.yyy, random.zyx);
    return select(random * MAX_HILL_ALBEDO, sky, point.y > hill);
}

// The albedo of shelves of small goods. `shop` is random, and gives each shop its own colours.
fn shelves(point: vec2f, backing: vec3f, shop: vec4f) -> vec3f {
    // The range of an item's slot width, the shelves' spacing, and the top of the last one (m).
    const SLOT_WIDTHS = vec2f(0.16, 0.36);
    const SHELF_PITCH = 0.45;
    const TOP = 2.29;
    // The board's thickness, and an item's width and range of height, as fractions of the slot.
    const BOARD = 0.1;
    const ITEM_WIDTH = 0.82;
    const ITEM_HEIGHTS = vec2f(0.3, 0.8);
    const MAX_ITEM_ALBEDO = 0.8;
    // The shade on the backing at the bottom of a slot, and under the shelf above.
    const BACKING_SHADE = vec2f(0.6, 0.2);

    let slots = point / vec2f(lerp(SLOT_WIDTHS, shop.y), SHELF_PITCH);
    let random = hash(grid_cell(slots), seed_from(shop.w));
    let in_slot = fract(slots);
    let is_item = in_slot.x < ITEM_WIDTH && in_slot.y < lerp(ITEM_HEIGHTS, random.w);
    let item = mix(shop.yzw, random.xyz, 0.5) * random.x * MAX_ITEM_ALBEDO;
    let stocked = select(backing * lerp(BACKING_SHADE, in_slot.y), item, is_item);
    return select(stocked, backing, in_slot.y < BOARD || point.y > TOP);
}
