// What glass and water reflect. Walls stand on the lines of the street grid, so a ray need only
// try the next few lines against a map of heights. Without this a low pane would mirror open sky.

struct Sighting {
    distance: f32,
    normal: vec3f,
    layer: u32,
    tint: vec3f,
}

const NOTHING = 1e6;
// Shops are taller than the floors above them (m).
const GROUND_FLOOR = 5.4;

// `spread` is the angle that a curved or rippled mirror blurs over.
fn mirror_image(position: vec3f, ray: vec3f, spread: f32, light: Light) -> vec3f {
    if !FINE {
        return rough_image(ray, light);
    }
    // No part is zero, so that every plane is met somewhere.
    let direction = select(ray, vec3f(1e-4), abs(ray) < vec3f(1e-4));
    var seen = far_towers(position, direction);
    if direction.y < 0.0 {
        seen = nearer(seen, Sighting(-position.y / direction.y, UP, layer_at(vec2i(0)), vec3f(1.0)));
    }
    // From the water, the first line that counts is the city's edge.
    let entry = (sign(direction.xz) * (setting.first_street) - position.xz) / direction.xz;
    let start = position.xz + direction.xz * max(max(entry.x, entry.y), 0.0);
    let here = from_streets(start) * sign(direction.xz);
    let to_line = setting.half_street - here + select(vec2f(0.0), vec2f(setting.pitch), here > vec2f(setting.half_street));
    for (var line = 0.0; line < 2.0; line += 1.0) {
        let distances = (abs(start - position.xz) + to_line + line * setting.pitch) / abs(direction.xz);
        seen = nearer(seen, wall_on_line(position, direction, distances.x, vec3f(-sign(direction.x), 0.0, 0.0)));
        seen = nearer(seen, wall_on_line(position, direction, distances.y, vec3f(0.0, 0.0, -sign(direction.z))));
    }
    if seen.distance >= NOTHING {
        return sky_reflection(direction, 0.0);
    }
    let place = position + direction * max(seen.distance, 0.1);
    let pixel = camera.pixel_angle * (seen.distance + distance(position, camera.eye)) + spread * seen.distance;
    return fogged(sighted(seen, place, pixel, light), position, place);
}

// The sky where it is open, and else the city's mean colour.
fn rough_image(ray: vec3f, light: Light) -> vec3f {
    let open = dot(light.open, vec4f(0.25));
    let skyline = 1.0 - open * open;
    return mix(light.bounce * 0.5, mix(setting.haze[0].rgb, air(), saturate(3.0 * ray.y)), smoothstep(skyline - 0.4, skyline + 0.1, ray.y));
}

fn nearer(a: Sighting, b: Sighting) -> Sighting {
    if b.distance < a.distance {
        return b;
    }
    return a;
}

fn wall_on_line(position: vec3f, direction: vec3f, distance: f32, normal: vec3f) -> Sighting {
    let place = position + direction * distance;
    // Read a little way into the block, so that a tower behind its podium counts.
    let texel = map_texel(place.xz - normal.xz * 1.5 * setting.map_cell);
    let building = textureLoad(skyline_map, texel, 0);
    let stands = building.a > 0.0 && place.y < building.a * setting.map_ceiling;
    return Sighting(select(NOTHING, distance, stands), normal, layer_at(texel), building.rgb);
}

// The far shores have no map. A made-up row of towers stands in for them.
fn far_towers(position: vec3f, direction: vec3f) -> Sighting {
    let exits = (sign(direction.xz) * (setting.far_shore + 40.0) - position.xz) / direction.xz;
    let distance = min(exits.x, exits.y);
    let place = position + direction * distance;
    let tower = hash(vec2f(floor((place.x + place.z) / 40.0), 0.0), 1u);
    let stands = distance > 0.0 && place.y < 16.0 + 70.0 * tower.x * tower.x * tower.y;
    let normal = -sign(direction) * select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), exits.x < exits.y);
    // Each borrows the facade of some building on the island.
    let layer = layer_at(map_texel((tower.zw - 0.5) * setting.shore));
    return Sighting(select(NOTHING, distance, stands), normal, layer, vec3f(0.6 + 0.6 * tower.z));
}

// A sketch of what was met: its own facade, and whether the sun is on it.
fn sighted(seen: Sighting, place: vec3f, pixel: f32, light: Light) -> vec3f {
    let material = materials[seen.layer];
    let on_wall = vec2f(dot(place.xz, abs(seen.normal.zx)) - setting.map_origin, place.y - GROUND_FLOOR);
    let blur = 0.04 + 1.5 * pixel + 99.0 * seen.normal.y;
    let level = log2(blur / material.size.y * f32(textureDimensions(colors).y));
    let facade = textureSampleLevel(colors, tiled, on_wall * vec2f(1.0, -1.0) / material.size, seen.layer, level);
    let own = mix(vec4f(0.5), hash(floor(on_wall / material.cell), 2u), fade(1.0, 3.0, blur));
    let shadow = select(1.0, shadow_tap(shadow_place(place, seen.normal), vec2f(0.0)), SHADOWS);
    let open = mix(light.open, vec4f(1.0), saturate(seen.distance / 300.0)) * mix(0.5, 1.0, saturate(place.y / 60.0));
    let lit = matt(Light(shadow, open, light.bounce, 1.0), seen.normal);
    let pane = lit * (0.03 + 0.14 * own.y * own.y) + light.bounce * material.mirror * vec3f(0.6, 0.9, 1.1) * seen.tint * (0.7 + 0.6 * own.z);
    let occupied = mix(setting.lit_windows, step(own.x, setting.lit_windows), fade(1.0, 3.0, blur));
    return mix(facade.rgb * seen.tint * lit * 1.2, pane + ROOM_LIGHT * (0.6 * occupied * setting.lights), facade.a);
}
