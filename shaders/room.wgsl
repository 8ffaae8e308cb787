// Interior mapping: the view ray is traced into a box-shaped room that has no geometry.
//
// Room space starts at the lower left corner of the glass, with x right, y up and z inwards.

// The distance from the glass to the back wall (m).
const ROOM_DEPTH = 5.0;
const BAYS_PER_ROOM = 2.0;
// One row of furniture stands across the room, this far behind the glass (m).
const FURNITURE_DEPTH = 1.6;
const FURNITURE_WIDTH = 0.9;

// Each light is given as the radiance of a white surface under it.
struct RoomLight {
    daylight: vec3f,
    lamps: vec3f,
    sun: vec3f,
    // The direction to the sun, in the facade's tangent space.
    to_sun: vec3f,
}

// The radiance along `ray`, which is in tangent space and enters the room at `start`.
// `random` belongs to the room.
fn trace_room(
    start: vec2f,
    ray: vec3f,
    glazing: Glazing,
    random: vec4f,
    light: RoomLight,
) -> vec3f {
    // These keep a grazing ray, and one along an axis, from dividing by zero.
    const MIN_INWARD = 0.02;
    const MIN_COMPONENT = vec3f(1e-4);
    // The range of the furniture's height (m). Most pieces are low.
    const FURNITURE_HEIGHTS = vec2f(0.5, 2.0);
    // The radiance of a ceiling panel, over that of the light it casts.
    const PANEL_BRIGHTNESS = 3.0;

    let size = vec3f(glazing.cell_size * vec2f(BAYS_PER_ROOM, 1.0), ROOM_DEPTH);
    let origin = vec3f(start, 0.0);
    let direction = vec3f(ray.xy, max(-ray.z, MIN_INWARD));
    let to_planes = select(origin, size - origin, direction > vec3f(0.0));
    let exits = to_planes / max(abs(direction), MIN_COMPONENT);
    let nearest = min(exits.x, min(exits.y, exits.z));
    let point = origin + direction * nearest;

    let on_row = (origin + direction * (FURNITURE_DEPTH / direction.z)).xy;
    let piece = hash_interval(on_row.x / FURNITURE_WIDTH, seed_from(random.y));
    let top = lerp(FURNITURE_HEIGHTS, cube(piece.x));
    if nearest * direction.z > FURNITURE_DEPTH && on_row.y < top {
        return shade_furniture(on_row, top, piece, glazing, light);
    }

    var albedo: vec3f;
    var panel = 0.0;
    if nearest == exits.y && direction.y > 0.0 {
        albedo = CEILING_ALBEDO;
        panel = ceiling_panels(point.xz);
    } else if nearest == exits.y {
        albedo = mix(WOOD_FLOOR_ALBEDO, CARPET_ALBEDO, random.z);
    } else {
        albedo = room_wall(point, nearest == exits.x, glazing, random);
    }
    let lit = room_ambient(point, size, light) + room_sunlight(point, size, glazing, light);
    return albedo * lit + light.lamps * panel * PANEL_BRIGHTNESS;
}

const CEILING_ALBEDO = vec3f(0.6);
const WOOD_FLOOR_ALBEDO = vec3f(0.3, 0.19, 0.11);
const CARPET_ALBEDO = vec3f(0.2, 0.21, 0.23);

// The fraction of the ceiling around `point` that is a light panel.
fn ceiling_panels(point: vec2f) -> f32 {
    // The panels' spacing, one panel's corners, and the blur of its edges (m).
    const PITCH = vec2f(3.0, 2.4);
    const PANEL_MIN = vec2f(0.9, 1.0);
    const PANEL_MAX = vec2f(2.1, 1.4);
    const BLUR = vec2f(0.15);
    return product(pulse_train(point, BLUR, PANEL_MIN, PANEL_MAX, PITCH));
}

// The daylight and lamp light at `point`, with ambient occlusion in the room's corners.
fn room_ambient(point: vec3f, size: vec3f, light: RoomLight) -> vec3f {
    // How far a corner's darkness reaches (m), and the factors in a corner and clear of it.
    const CORNER_REACH = 0.9;
    const CORNER_OCCLUSION = vec2f(0.45, 1.0);
    // The lamp's place as fractions of the room's size, and a factor on its light.
    const LAMP_POSITION = vec3f(0.5, 0.85, 0.5);
    const LAMP_GAIN = 1.3;
    // How fast the lamp light and the daylight fall off (1/m).
    const LAMP_FALLOFF = 0.12;
    const DAYLIGHT_FALLOFF = 0.35;

    // The gap to the plane that was hit is zero, so the sum is the product of the other two gaps.
    let gaps = saturate(min(point, size - point) / CORNER_REACH);
    let occlusion = lerp(CORNER_OCCLUSION, sqrt(dot(gaps, gaps.yzx)));
    let lamp = 1.0 - LAMP_FALLOFF * distance(point, size * LAMP_POSITION);
    let daylight = light.daylight / (1.0 + DAYLIGHT_FALLOFF * point.z);
    return (daylight + light.lamps * lamp * LAMP_GAIN) * occlusion;
}

// The sun reaches `point` if the ray back towards the sun leaves through a window.
fn room_sunlight(point: vec3f, size: vec3f, glazing: Glazing, light: RoomLight) -> vec3f {
    // Limits how far a grazing sun's ray runs along the wall.
    const MIN_COSINE = 0.05;
    // The blur of a sunlit patch's edge (m), and a factor on the patch's brightness.
    const PENUMBRA = vec2f(0.06);
    const GAIN = 0.45;
    // The glass reflectances over which the patches fade. Behind mirror glass they would look like
    // scratches.
    const FADE_F0 = vec2f(0.2, 0.3);

    let entry = point.xy + light.to_sun.xy * (point.z / max(light.to_sun.z, MIN_COSINE));
    let is_this_room = all(entry == clamp(entry, vec2f(0.0), size.xy));
    let sunlit = product(opening_coverage(glazing, entry, PENUMBRA, vec2f(0.0)));
    return light.sun * (GAIN * sunlit * f32(is_this_room) * fade_out(FADE_F0, glazing.glass_f0));
}
