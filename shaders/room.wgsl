// A room that the line of sight is traced into.

const ROOM_DEPTH = 5.0;
const BAYS_A_ROOM = 2.0;

struct RoomLight {
    day: vec3f,
    lamps: vec3f,
    sun: vec3f,
    // As right, up and out.
    to_sun: vec3f,
}

// `start` is on the glass, from the room's lower left corner, and `ray` is right, up and out.
fn trace_room(start: vec2f, ray: vec3f, material: Material, own: vec4f, light: RoomLight) -> vec3f {
    let size = vec3f(material.cell * vec2f(BAYS_A_ROOM, 1.0), ROOM_DEPTH);
    let way = vec3f(ray.xy, max(-ray.z, 0.02));
    let from_glass = vec3f(start, 0.0);
    let exits = select(from_glass, size - from_glass, way > vec3f(0.0)) / max(abs(way), vec3f(1e-4));
    let reach = min(exits.x, min(exits.y, exits.z));
    let place = from_glass + way * reach;

    // One row of furniture stands across the room.
    let row = from_glass + way * (1.6 / way.z);
    let piece = hash(vec2f(floor(row.x / 0.9), 0.0), u32(own.y * 256.0));
    let top = 1.5 * piece.x * piece.x * piece.x + 0.5;
    if reach * way.z > 1.6 && row.y < top {
        let drawers = 0.6 + 0.4 * step(0.06, min(fract((top - row.y) / 0.38 + 0.9), fract(row.x / 0.9)));
        let wood = mix(vec3f(0.3, 0.2, 0.12), vec3f(0.4), piece.y) * (0.4 + piece.z);
        return select(wood * drawers, shelves(row.xy, wood, piece), material.is_shop > 0.0) * (light.day * 0.5 + light.lamps * 0.8);
    }

    var albedo = mix(vec3f(0.62, 0.55, 0.45), vec3f(0.45, 0.52, 0.56), own.y) * select(1.0, 0.72, reach == exits.x);
    var fitting = 0.0;
    let on_wall = vec2f(place.x + place.z, place.y);
    if reach == exits.y && way.y > 0.0 {
        albedo = vec3f(0.6);
        fitting = product(bands(place.xz, vec2f(0.15), vec2f(0.9, 1.0), vec2f(2.1, 1.4), vec2f(3.0, 2.4)));
    } else if reach == exits.y {
        albedo = mix(vec3f(0.3, 0.19, 0.11), vec3f(0.2, 0.21, 0.23), own.z);
    } else if material.is_shop > 0.0 {
        albedo = shelves(on_wall, albedo, own);
    } else {
        albedo = furnished(on_wall, albedo, own);
    }
    // The sun falls where the way back to it leads out through an opening.
    let entry = place.xy + light.to_sun.xy * (place.z / max(light.to_sun.z, 0.05));
    let is_in_wall = all(entry == clamp(entry, vec2f(0.0), size.xy));
    let sunlit = product(through_opening(material, entry, vec2f(0.06), vec2f(0.0))) * f32(is_in_wall);
    // Behind mirror glass, its patches would look like scratches.
    let sunshine = light.sun * (0.45 * sunlit * fade(0.2, 0.3, material.mirror));
    // Of its gaps to the three planes one is zero, and the other two darken the corners.
    let gaps = saturate(min(place, size - place) / 0.9);
    let corners = 0.45 + 0.55 * sqrt(gaps.x * gaps.y + gaps.y * gaps.z + gaps.z * gaps.x);
    let pool = 1.0 - 0.12 * distance(place, size * vec3f(0.5, 0.85, 0.5));
    let spread = (light.day / (1.0 + 0.35 * place.z) + light.lamps * pool * 1.3) * corners;
    return albedo * (spread + sunshine) + light.lamps * fitting * 3.0;
}

// A wall with its doors, pictures and bookcases.
fn furnished(place: vec2f, wall: vec3f, own: vec4f) -> vec3f {
    const WIDTH = 1.4;
    let thing = hash(vec2f(floor(place.x / WIDTH), 0.0), u32(own.w * 256.0));
    let here = vec2f((fract(place.x / WIDTH) - 0.5) * WIDTH, place.y);
    let is_picture = thing.w > 0.5;
    let inset = select(vec2f(0.48, 1.08) - abs(here - vec2f(0.0, 1.0)), 0.22 + 0.2 * thing.xy - abs(here - vec2f(0.0, 1.75)), is_picture);
    let within = min(inset.x, inset.y);
    if within < 0.0 || thing.w > 0.85 {
        return wall * select(1.0, 0.5, place.y < 0.12);
    }
    let wood = vec3f(0.26, 0.15, 0.08) * (0.5 + thing.z);
    if within < 0.045 {
        return wood * 0.5;
    }
    // A sky over a hill.
    let is_sky = here.y > 1.7 + 0.08 * sin(6.0 * here.x + 9.0 * thing.z);
    let picture = select(thing.xyz * 0.25, 0.4 + 0.3 * thing.zyx, is_sky);
    return select(select(wood, shelves(place * vec2f(3.0, 1.2), wood, thing), thing.w < 0.25), picture, is_picture);
}

// Rows of small goods, each shop's in colours of its own.
fn shelves(place: vec2f, wall: vec3f, own: vec4f) -> vec3f {
    let at = place / vec2f(0.16 + 0.2 * own.y, 0.45);
    let item = hash(floor(at), u32(own.w * 256.0));
    let within = fract(at);
    let is_there = within.x < 0.82 && within.y < 0.3 + 0.5 * item.w;
    let stocked = select(wall * (0.6 - 0.4 * within.y), mix(own.yzw, item.xyz, 0.5) * item.x * 0.8, is_there);
    return select(stocked, wall, within.y < 0.1 || place.y > 2.29);
}
