// The marks of age. Blotches, streaks and worn edges make two walls of one scan two buildings.

const BEVEL = 0.07;

// `before` and `beyond` are the distances to the face's lower left and upper right edges.
fn weathered(clean: Surface, face: Face, before: vec2f, beyond: vec2f, variation: u32) -> Surface {
    if !WEATHERING {
        return clean;
    }
    var surface = clean;
    let building = hash(vec2f(0.0), variation);
    var shifted = face;
    shifted.place += building.xy * 97.0;
    if abs(face.normal.y) < LEVEL {
        let stain = stains(shifted, vec2f(43.0, 131.0));
        // Rain runs down from the top of a wall, and the street splashes its foot.
        let runs = fade(0.0, 5.0 + 9.0 * stain.y, beyond.y) * saturate(0.5 + stain.z * 1.5);
        let foot = max(fade(0.0, 2.2 + stain.z, face.position.y), 0.5 * fade(0.0, 1.2, before.y));
        let grime = (0.5 + building.z) * (0.3 * stain.x + 0.1 * stain.z + 0.25 * runs) + 0.35 * foot;
        surface.albedo *= max(1.0 - setting.grime * grime * vec3f(0.92, 1.0, 1.06), vec3f(0.2)) * (0.88 + 0.24 * building.w);
    } else {
        let stain = stains(shifted, vec2f(53.0));
        surface.albedo *= max(1.0 - setting.grime * (0.4 * stain.x + 0.2 * stain.y), 0.2) * (0.85 + 0.3 * building.w);
    }

    if !FINE {
        return surface;
    }
    let pixel = pixel_size(face);
    let near_edge = saturate((BEVEL - vec4f(before, beyond)) / pixel.xyxy + 0.5) * saturate(BEVEL / pixel).xyxy;
    let lean = near_edge.zw - near_edge.xy;
    surface.normal = normalize(surface.normal + (face.right * lean.x + face.up * lean.y) * 0.7);
    surface.albedo *= 1.0 + 0.2 * length(lean);
    return surface;
}

// A prop that is clean and white seems to glow, and one with no dark foot to float. `height` is
// over that foot.
fn sooty(clean: Surface, height: f32) -> Surface {
    var surface = clean;
    if WEATHERING {
        surface.albedo /= 1.0 + min(setting.grime, 1.5) * luminance(clean.albedo);
        surface.occlusion *= mix(0.5, 1.0, smoothstep(0.0, 0.5, height));
    }
    return surface;
}

// An upright trunk, with its bark. Two sets of ridges wander across each other.
fn furrowed(trunk: Surface) -> Surface {
    let around = atan2(trunk.normal.z, trunk.normal.x + 1e-6);
    let up = trunk.position.y;
    let wander = sin(vec2f(5.1, 3.7) * up + vec2f(3.0, -5.0) * around) + 0.4 * sin(vec2f(17.0, 23.0) * up + 7.0 * around);
    let phase = vec2f(7.0, 11.0) * around + wander;
    let distinct = fade(0.01, 0.04, camera.pixel_angle * distance(trunk.position, camera.eye));
    var surface = trunk;
    surface.albedo *= mix(0.7, 0.25 + 0.75 * sqrt(abs(product(sin(phase)))), distinct);
    surface.normal = normalize(trunk.normal + cross(UP, trunk.normal) * (0.4 * distinct * sin(2.0 * phase.x)));
    surface.roughness = 1.0;
    return surface;
}

// The share of a wall's colour that is left where the dirt of a sill runs down it.
fn sill_stains(face: Face, material: Material, variation: u32) -> f32 {
    if !WEATHERING || !FINE {
        return 1.0;
    }
    // From the lower left corner of the next opening up.
    let from_sill = face.place - material.opening_min * vec2f(0.0, 1.0);
    let cell = vec2f(floor(from_sill.x / material.cell.x), ceil(from_sill.y / material.cell.y));
    let here = from_sill - cell * material.cell;
    let own = hash(cell, variation + 5u);
    let half = 0.5 * (material.opening_max.x - material.opening_min.x);
    let from_end = half - abs(here.x - material.opening_min.x - half);
    let pixel = pixel_size(face);
    let threads = 0.5 + 0.25 * (sin(here.x * 23.0 + 9.0 * own.y) + sin(here.x * 57.0 + 9.0 * own.z)) * fade(0.02, 0.08, pixel.x);
    // Most of the water drips from the two ends.
    let drips = smoothstep(-0.22, -0.06, from_end) * (0.35 + fade(-0.05, 0.25, from_end));
    let reach = (material.cell.y - material.opening_max.y + material.opening_min.y) * (0.45 + 0.55 * threads);
    let strength = 0.36 * min(setting.grime, 1.5) * own.x * step(0.01, material.opening_min.x) * fade(0.2, 0.6, max(pixel.x, pixel.y));
    return 1.0 - strength * drips * (0.5 + threads) * fade(0.0, max(reach, 0.01), -here.y);
}
