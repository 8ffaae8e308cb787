// What is behind a pane: a blind, or a room that the line of sight is traced into.

const ROOM_LIGHT = vec3f(1.0, 0.58, 0.24);
const OFFICE_LIGHT = vec3f(0.8, 0.86, 0.84);

const ROOM_DEPTH = 5.0;
const BAYS_A_ROOM = 2.0;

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
    let lamps = bulb * switched_on * mix(0.45, 1.25, setting.lights);
    let daylight = ambient(light, face.normal);

    let panel = band(facade.pane.y, pixel.y, -1.0, material.sill);
    let from_afar = daylight * 0.13 + lamps * 0.5;
    var inside = from_afar;
    if distinct > 0.0 {
        inside = from_afar * (0.6 + 0.8 * own.y);
        if FINE {
            let start = vec2f(facade.pane.x + (facade.cell.x - room.x * BAYS_A_ROOM) * material.cell.x, facade.pane.y);
            let traced = trace_room(start, on_face(face, -view), material, own, daylight * 0.45, lamps);
            inside = mix(inside, traced, fade(0.15, 0.5, max(pixel.x, pixel.y)));
        }

        let blind = hash(facade.cell, variation + 3u);
        let drawn = saturate(blind.x * 1.1 + 0.5 * own.z - 0.8 + 0.5 * building.z - material.mirror) * (1.0 - material.is_shop);
        let hem = mix(min(material.opening_max.y, material.cell.y), 1.0, drawn);
        let cloth = mix(vec3f(0.5, 0.45, 0.36), vec3f(0.42, 0.44, 0.46), building.w) * (0.8 + 0.2 * blind.y) * (1.0 - material.mirror);
        let sun = sunlight() * (light.shadow * facade.sunlit * saturate(dot(face.normal, setting.sun_direction)) / PI);
        let covered = band(facade.pane.y, pixel.y, hem, 99.0) * step(0.01, drawn);
        inside = mix(inside, cloth * ((daylight + sun) * 0.75 + lamps * 1.1), covered);
    }
    return mix(mix(from_afar, inside, distinct), daylight * 0.04, panel);
}

// `start` is on the glass, from the room's lower left corner, and `ray` is right, up and out.
fn trace_room(start: vec2f, ray: vec3f, material: Material, own: vec4f, daylight: vec3f, lamps: vec3f) -> vec3f {
    let size = vec3f(material.cell * vec2f(BAYS_A_ROOM, 1.0), ROOM_DEPTH);
    let way = vec3f(ray.xy, max(-ray.z, 0.02));
    let from_glass = vec3f(start, 0.0);
    let exits = select(from_glass, size - from_glass, way > vec3f(0.0)) / max(abs(way), vec3f(1e-4));
    let reach = min(exits.x, min(exits.y, exits.z));
    let place = from_glass + way * reach;

    var albedo = mix(vec3f(0.62, 0.55, 0.45), vec3f(0.45, 0.52, 0.56), own.y) * select(1.0, 0.72, reach == exits.x);
    var fitting = 0.0;
    if reach == exits.y && way.y > 0.0 {
        albedo = vec3f(0.6);
        fitting = product(bands(place.xz, vec2f(0.15), vec2f(0.9, 1.0), vec2f(2.1, 1.4), vec2f(3.0, 2.4)));
    } else if reach == exits.y {
        albedo = mix(vec3f(0.3, 0.19, 0.11), vec3f(0.2, 0.21, 0.23), own.z);
    } else if material.is_shop > 0.0 {
        albedo = shelves(vec2f(place.x + place.z, place.y), albedo, own);
    } else if reach == exits.z {
        // Doors, pictures and shelves.
        let thing = hash(floor(place.xy / vec2f(1.0, 1.15)), u32(own.w * 256.0));
        albedo *= select(vec3f(1.0), mix(vec3f(thing.x), thing.xyz, 0.5) * 0.7, thing.w < 0.35 && place.y < 2.3);
    }
    // One row of furniture stands across the room.
    let row = from_glass + way * (1.6 / way.z);
    let piece = hash(vec2f(floor(row.x / 0.9), 0.0), u32(own.y * 256.0));
    if reach * way.z > 1.6 && row.y < 1.5 * piece.x * piece.x * piece.x + 0.5 {
        let wood = mix(vec3f(0.3, 0.2, 0.12), vec3f(0.4), piece.y) * (0.4 + piece.z);
        return select(wood, shelves(row.xy, wood, piece), material.is_shop > 0.0) * (daylight * 0.5 + lamps * 0.8);
    }
    let pool = 1.0 - 0.12 * distance(place, size * vec3f(0.5, 0.85, 0.5));
    return albedo * (daylight / (1.0 + 0.35 * place.z) + lamps * pool * 1.3) + lamps * fitting * 3.0;
}

// Rows of small goods, each shop's in colours of its own.
fn shelves(place: vec2f, wall: vec3f, own: vec4f) -> vec3f {
    let at = place / vec2f(0.16 + 0.2 * own.y, 0.45);
    let item = hash(floor(at), u32(own.w * 256.0));
    let within = fract(at);
    let is_there = within.x < 0.82 && within.y < 0.3 + 0.5 * item.w;
    let stocked = select(wall * (0.6 - 0.4 * within.y), mix(own.yzw, item.xyz, 0.5) * item.x * 0.8, is_there);
    return select(stocked, wall, within.y < 0.1 || place.y > 2.3);
}
