// Traces the reflections in glass, water and car paint against a height map of the city.
//
// Without this trace, a window low in a street would reflect open sky.

struct Hit {
    distance: f32,
    normal: vec3f,
    // The material and the style of window.
    ids: vec2u,
    tint: vec3f,
}

// The distance of a ray that hits nothing (m).
const MISS = 1e6;
// In the height map, this byte is the ground. A lower one is water, and a higher one a building.
const GROUND_BYTE = 1.0;

// The radiance that arrives at `position` from the direction `ray`. A curved or rippled mirror
// blurs its image over the angle `spread`.
fn trace_reflection(position: vec3f, ray: vec3f, spread: f32, lighting: Lighting) -> vec3f {
    // Keeps the fog's direction defined when the hit is at the ray's start (m).
    const MIN_DISTANCE = 0.1;

    if !HIGH_DETAIL {
        return cheap_reflection(ray, lighting);
    }
    let direction = off_axis(ray);
    let hit = trace_city(position, direction);
    if hit.distance >= MISS {
        return sky_specular(direction, 0.0);
    }
    let point = position + direction * max(hit.distance, MIN_DISTANCE);
    let path = hit.distance + distance(position, camera.eye);
    let footprint = camera.pixel_angle * path + spread * hit.distance;
    let radiance = shade_hit(hit, point, footprint, lighting);
    return apply_fog(radiance, fog_between(position, point), distance(position, point));
}

// The low-quality reflection: the sky above a guessed skyline, and the city's mean colour below.
fn cheap_reflection(ray: vec3f, lighting: Lighting) -> vec3f {
    // The reflected city's radiance, as a fraction of the bounce light.
    const CITY_BRIGHTNESS = 0.5;
    // How fast the horizon's colour gives way to the overhead colour, for each unit of `ray.y`.
    const SKY_GRADIENT = 3.0;
    // The range of `ray.y` about the skyline over which the city gives way to the sky.
    const SKYLINE_BLUR = vec2f(-0.4, 0.1);

    let skyline = 1.0 - square(average(lighting.sky_visibility));
    let sky = mix(scene.haze_series[0].rgb, air_color(), saturate(SKY_GRADIENT * ray.y));
    return mix(lighting.bounce * CITY_BRIGHTNESS, sky, fade_in(skyline + SKYLINE_BLUR, ray.y));
}

// `ray` with no component of zero, so that it meets every plane.
fn off_axis(ray: vec3f) -> vec3f {
    const MIN_COMPONENT = vec3f(1e-4);
    return select(ray, MIN_COMPONENT, abs(ray) < MIN_COMPONENT);
}

// The nearest hit among the far shore, the ground and the height map.
fn trace_city(position: vec3f, direction: vec3f) -> Hit {
    var hit = trace_map(position, direction);
    if !REFLECTIONS {
        hit = nearer(trace_far_shore(position, direction), hit);
    }
    if direction.y < 0.0 {
        hit = nearer(hit, ground_hit((scene.water_level - position.y) / direction.y));
    }
    return hit;
}

// Steps along the ray from one rectangle of equal height to the next, until it is under the top of
// one. A ray that has not hit within a few steps is taken to miss.
fn trace_map(position: vec3f, direction: vec3f) -> Hit {
    const MAX_STEPS = 9;
    // A ray is carried this far past the edge of a rectangle, to find the next one (m).
    const NUDGE = 0.06;

    // These are measured in cells.
    let size = vec2f(textureDimensions(city_maps));
    let start = (position.xz - scene.map_origin) / scene.map_cell_size;
    let per_metre = direction.xz / scene.map_cell_size;
    let is_forward = per_metre > vec2f(0.0);

    // The distances to the last edges that the ray crossed, along x and along z.
    var edges = (select(size, vec2f(0.0), is_forward) - start) / per_metre;
    var distance = max(larger(edges), 0.0);
    var crossed_x = edges.x > edges.y;
    var texel = vec2i(0);
    var is_wall_hit = false;
    var to_roof = MISS;
    for (var count = 0; count < MAX_STEPS; count++) {
        let point = start + per_metre * (distance + NUDGE);
        if any(point < vec2f(0.0)) || any(point >= size) {
            break;
        }
        texel = grid_cell(point);
        let top = map_height(texel);
        is_wall_hit = distance > 0.0 && position.y + direction.y * distance < top;
        let reach = round(textureLoad(city_maps, texel, MAP_PLATEAUS, 0) * BYTE_MAX);
        edges = (vec2f(texel) + select(-reach.xy, reach.zw + 1.0, is_forward) - start) / per_metre;
        let to_top = (top - position.y) / direction.y;
        let lands = direction.y < 0.0 && to_top > distance && to_top < smaller(edges);
        to_roof = select(MISS, to_top, lands);
        if is_wall_hit || lands {
            break;
        }
        distance = smaller(edges);
        crossed_x = edges.x < edges.y;
    }
    if is_wall_hit {
        return wall_hit(position, direction, texel, distance, crossed_x);
    }
    return ground_hit(to_roof);
}

// Water counts as lower than its surface, so that no ray from the surface starts under it.
fn map_height(texel: vec2i) -> f32 {
    let steps = round(textureLoad(city_maps, texel, MAP_SKYLINE, 0).a * BYTE_MAX) - GROUND_BYTE;
    let height = steps / (BYTE_MAX - GROUND_BYTE) * scene.map_ceiling;
    return select(height, scene.water_level - 1.0, steps < 0.0);
}

// Roofs are shaded like the road, whose material is in the map's corner.
fn ground_hit(distance: f32) -> Hit {
    return Hit(distance, UP, facade_ids(vec2i(0)), vec3f(1.0));
}

// The hit on the wall of `texel`, whose edge the ray met at `distance`. A wall at an angle to the
// axes is a staircase in the map, so its true plane is used.
fn wall_hit(
    position: vec3f,
    direction: vec3f,
    texel: vec2i,
    distance: f32,
    crossed_x: bool,
) -> Hit {
    // The true plane is used only if the ray meets it at least this squarely.
    const MIN_COSINE = 0.1;

    let facade = textureLoad(city_maps, texel, MAP_FACADES, 0);
    let axis = select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), crossed_x);
    let tint = srgb_to_linear(textureLoad(city_maps, texel, MAP_SKYLINE, 0).rgb);
    var hit = Hit(distance, -sign(direction) * axis, facade_ids(texel), tint);
    let bearing = TAU * (facade.g - 1.0 / BYTE_MAX);
    let normal = vec2f(cos(bearing), sin(bearing));
    let cosine = -dot(direction.xz, normal);
    if facade.g > 0.0 && cosine > MIN_COSINE {
        let center = (vec2f(texel) + 0.5) * scene.map_cell_size + scene.map_origin;
        let depth = 2.0 * scene.map_cell_size * facade.b;
        hit.distance = (dot(position.xz - center, normal) - depth) / cosine;
        hit.normal = vec3f(normal.x, 0.0, normal.y);
    }
    return hit;
}

fn nearer(a: Hit, b: Hit) -> Hit {
    if b.distance < a.distance {
        return b;
    }
    return a;
}

// The far shores have no map. Where the picture is not searched for them either, a row of random
// towers stands in for them.
fn trace_far_shore(position: vec3f, direction: vec3f) -> Hit {
    // The row's distance from the water, each tower's width, and the range of heights (m).
    const SETBACK = 40.0;
    const WIDTH = 40.0;
    const HEIGHTS = vec2f(16.0, 86.0);
    const BRIGHTNESS = vec2f(0.6, 1.2);

    let exits = (sign(direction.xz) * (scene.far_shore + SETBACK) - position.xz) / direction.xz;
    let distance = smaller(exits);
    let point = position + direction * distance;
    let random = hash_interval((point.x + point.z) / WIDTH, SEED_FAR_TOWER);
    let is_hit = distance > 0.0 && point.y < lerp(HEIGHTS, square(random.x) * random.y);
    let axis = select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), exits.x < exits.y);
    // Each tower borrows the facade of a random building on the island.
    let ids = facade_ids(map_texel((0.5 - random.zw) * scene.map_origin));
    let tint = vec3f(lerp(BRIGHTNESS, random.z));
    return Hit(select(MISS, distance, is_hit), -sign(direction) * axis, ids, tint);
}

// Cheap shading of the wall or road at `point`. `footprint` is the width of a pixel there (m).
fn shade_hit(hit: Hit, point: vec3f, footprint: f32, lighting: Lighting) -> vec3f {
    // The texture's blur: its least width (m), and its width in footprints.
    const MIN_BLUR = 0.04;
    const FOOTPRINT_BLUR = 1.5;
    // The road is blurred to its mean colour (m).
    const ROAD_BLUR = 99.0;
    // Makes up for the specular and lamp light that `shade_matt` leaves out.
    const WALL_GAIN = 1.2;

    let along = dot(point.xz - scene.map_origin, vec2f(hit.normal.z, -hit.normal.x));
    let on_wall = vec2f(along, point.y - GROUND_FLOOR_HEIGHT);
    let blur = MIN_BLUR + FOOTPRINT_BLUR * footprint + ROAD_BLUR * hit.normal.y;
    let texel = reflected_wall(hit, on_wall, blur);

    let light = shade_matt(lighting_at_hit(hit, point, lighting), hit.normal);
    let glass = reflected_window(hit, on_wall, blur, light, lighting.bounce);
    return mix(texel.rgb * light * WALL_GAIN, glass, texel.a);
}

// The albedo of a wall with its windows, and in alpha the fraction that is glass.
fn reflected_wall(hit: Hit, on_wall: vec2f, blur: f32) -> vec4f {
    // The fraction of the wall that shows among painted frames, which saves reading their mask.
    const MEAN_WALL = 0.8;

    let material = materials[hit.ids.x];
    let cell_size = glazings[hit.ids.y].cell_size;
    let uv = texture_matrix(cell_size, vec2f(1.0, 0.0)) * on_wall;
    let mip = mip_for(window_maps, blur / cell_size.y);
    let paint = textureSampleLevel(window_maps, repeat_sampler, uv, 2u * hit.ids.y, mip);
    let scan_uv = texture_matrix(material.tile_size, material.rotation) * on_wall;
    let scan_mip = mip_for(color_maps, blur / material.tile_size.y);
    let wall = textureSampleLevel(color_maps, repeat_sampler, scan_uv, material.layer, scan_mip)
        * vec4f(material.tint, 1.0);
    let shown = select(MEAN_WALL, 1.0, hit.ids.y == NO_WINDOWS);
    return vec4f(paint.rgb + wall.rgb * hit.tint * shown, max(paint.a, wall.a));
}

// Estimates the lighting at a hit from the lighting at the mirror, and one shadow tap.
fn lighting_at_hit(hit: Hit, point: vec3f, at_mirror: Lighting) -> Lighting {
    // A hit this far away is taken to stand in the open (m).
    const OPEN_DISTANCE = 300.0;
    // A factor on sky visibility at street level, and from `OPEN_HEIGHT` (m) upwards.
    const VISIBILITY_BY_HEIGHT = vec2f(0.5, 1.0);
    const OPEN_HEIGHT = 60.0;

    let tap = shadow_tap(shadow_coordinates(point, hit.normal), vec2f(0.0));
    let open = mix(at_mirror.sky_visibility, vec4f(1.0), saturate(hit.distance / OPEN_DISTANCE));
    var lighting = at_mirror;
    lighting.sky_visibility = open * lerp(VISIBILITY_BY_HEIGHT, saturate(point.y / OPEN_HEIGHT));
    lighting.shadow = select(1.0, tap, SHADOWS);
    lighting.occlusion = 1.0;
    return lighting;
}

// The radiance of a window that is seen in a reflection. `light` is that of a white wall there.
fn reflected_window(hit: Hit, on_wall: vec2f, blur: f32, light: vec3f, bounce: vec3f) -> vec3f {
    // The widths of blur over which single windows merge into their mean (m).
    const MERGING_BLUR = vec2f(1.0, 3.0);
    // The apparent albedo of the darkest room, and of the palest blind.
    const INTERIOR_ALBEDO = vec2f(0.03, 0.17);
    // The colour of the window's own reflection, and its range of brightness.
    const COATING = vec3f(0.6, 0.9, 1.1);
    const COATING_BRIGHTNESS = vec2f(0.7, 1.3);
    // A lit window's radiance, as a fraction of a room's light.
    const LIT_BRIGHTNESS = 0.6;

    let glazing = glazings[hit.ids.y];
    let detail = fade_out(MERGING_BLUR, blur);
    let cell = grid_cell(on_wall / glazing.cell_size);
    let random = mix(vec4f(0.5), hash(cell, SEED_REFLECTED_WINDOW), detail);
    let interior = light * lerp(INTERIOR_ALBEDO, square(random.y));
    let coating = COATING * hit.tint * lerp(COATING_BRIGHTNESS, random.z);
    let is_lit = mix(scene.lit_windows, step(random.x, scene.lit_windows), detail);
    let lamps = ROOM_LIGHT * (LIT_BRIGHTNESS * is_lit * scene.city_lights);
    return interior + bounce * glazing.glass_f0 * coating + lamps;
}
