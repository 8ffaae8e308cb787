// What is behind a pane: lamps, blinds and curtains, and then a room.

const ROOM_LIGHT = vec3f(1.0, 0.52, 0.18);
const OFFICE_LIGHT = vec3f(0.8, 0.86, 0.84);

// `distinct` falls from 1 to 0 as windows become too small to tell apart.
fn behind_glass(facade: Facade, face: Face, material: Material, variation: u32, light: Light, view: vec3f, distinct: f32) -> vec3f {
    let room = vec2f(floor(facade.cell.x / BAYS_A_ROOM), facade.cell.y);
    let own = hash(room, variation + 1u);
    let storey = hash(vec2f(0.0, room.y), variation + 2u);
    let building = hash(vec2f(1.0), variation);
    let pixel = pixel_size(face);

    // Lights go on by whole floors and buildings as well as by rooms. Shops keep theirs on.
    let apart = select(1.0, fade(0.7, 1.4, max(pixel.x / BAYS_A_ROOM, pixel.y) / material.cell.y), VARIANCE);
    let busy = mix(setting.lights * setting.lit_windows * 4.0 * mix(0.5, storey.x, apart) * mix(0.25, 0.75, building.x), 0.85, material.is_shop);
    let switched_on = mix(saturate(busy), step(own.x, busy) * (0.35 + 1.3 * own.w * own.w), apart) * f32(GLASS);
    let bulb = mix(ROOM_LIGHT, OFFICE_LIGHT, saturate(mix(0.5, own.z, apart) * 0.7 + building.y * 1.6 - 1.35));
    let lamps = bulb * switched_on * mix(0.45, 1.6, setting.lights);
    let daylight = ambient(light, face.normal);

    let panel = band(facade.pane.y, pixel.y, -1.0, material.sill);
    let from_afar = daylight * 0.13 + lamps * 0.5;
    var inside = from_afar;
    if distinct > 0.0 {
        inside = from_afar * (0.6 + 0.8 * own.y);
        let to_sun = on_face(face, setting.sun_direction);
        let sun = sunlight() * (light.shadow * saturate(to_sun.z) / PI);
        if FINE {
            let start = vec2f(facade.pane.x + (facade.cell.x - room.x * BAYS_A_ROOM) * material.cell.x, facade.pane.y);
            let traced = trace_room(start, on_face(face, -view), material, own, RoomLight(daylight * 0.65 * (1.0 - material.mirror), lamps, sun, to_sun));
            inside = mix(inside, traced, fade(0.15, 0.5, max(pixel.x, pixel.y)));
        } else if material.is_shop > 0.0 {
            // With no room traced, the goods stand right in the window.
            let goods = shelves(facade.pane, vec3f(0.5), own) * (daylight * 0.4 + lamps * 1.3);
            inside = mix(inside, goods, fade(0.12, 0.4, max(0.5 * pixel.x, pixel.y)));
        }
        let cloth = hangings(facade, material, pixel, hash(facade.cell, variation + 3u), 0.5 * (own.z + building.z), building.w);
        inside = mix(inside, cloth.rgb * ((daylight + sun * facade.sunlit) * 0.85 + lamps * 0.9), cloth.a);
    }
    // Below the sill there is no room to see, only a ribbed panel.
    let ribs = mix(1.0, 0.5 + abs(fract(facade.pane.x / 0.12) - 0.5) * 2.0, fade(0.02, 0.06, pixel.x));
    return mix(mix(from_afar, inside, distinct), daylight * (0.06 * ribs), panel);
}

// The colour of a blind or of curtains, and the share of the pixel that they cover. `own` is the
// window's, and a building's `taste` picks between the two.
fn hangings(facade: Facade, material: Material, pixel: vec2f, own: vec4f, shyness: f32, taste: f32) -> vec4f {
    let drawn = saturate(own.x * 1.1 + shyness - 0.7 - material.mirror) * (1.0 - material.is_shop);
    let top = min(material.opening_max.y, material.cell.y);
    // The head of the opening shades them.
    let shade = mix(0.55, 1.0, saturate((top - facade.pane.y) / 0.7)) * (1.0 - material.mirror) * (0.8 + 0.2 * own.y);
    let close = fade(0.02, 0.07, max(pixel.x, pixel.y));
    if taste < 0.4 && material.opening_min.x > 0.0 {
        let half = 0.5 * (material.opening_max.x - material.opening_min.x);
        let from_side = half - abs(facade.pane.x - material.opening_min.x - half);
        let folds = 1.0 + 0.3 * close * sin(from_side * 42.0 + 2.0 * sin(from_side * 17.0 + facade.pane.y));
        let cloth = mix(vec3f(0.62, 0.57, 0.47), mix(vec3f(0.4, 0.12, 0.08), vec3f(0.14, 0.24, 0.3), own.z), step(0.72, own.w));
        return vec4f(cloth * shade * folds, band(from_side, pixel.x, -9.0, half * (0.25 + 0.7 * drawn)) * step(0.01, drawn));
    }
    let hem = mix(top, 1.0, drawn);
    let slat = fract((facade.pane.y - hem) / 0.075);
    let slats = mix(1.0, 1.3 - 0.6 * slat, fade(0.012, 0.04, pixel.y));
    let gaps = bands(facade.pane - hem, pixel, vec2f(0.0, 0.058), vec2f(0.0, 0.075), vec2f(0.075)).y;
    let cloth = mix(vec3f(0.6, 0.54, 0.43), vec3f(0.52, 0.55, 0.57), taste);
    return vec4f(cloth * shade * slats, band(facade.pane.y, pixel.y, hem, 99.0) * step(0.01, drawn) * (1.0 - 0.8 * gaps));
}
