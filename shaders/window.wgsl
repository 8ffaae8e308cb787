// A wall with windows set into it. The wall is flat: its reveals are found along the line of sight.

struct Facade {
    wall: Surface,
    // The share of the pixel that is glass.
    glass: f32,
    // Which bay and floor this is, and the place on the glass within it (m).
    cell: vec2f,
    pane: vec2f,
    // The share of the sun that the reveal lets onto the glass.
    sunlit: f32,
}

// `ray` is the line of sight, as right, up and out.
fn facade_at(face: Face, layer: u32, tint: vec3f, ray: vec3f) -> Facade {
    let material = materials[layer];
    let pixel = pixel_size(face);
    let cell = floor(face.place / material.cell);
    let here = face.place - cell * material.cell;
    let shift = through_reveal(material, ray.xy, -ray.z);
    let pane = here + shift;

    let opening = through_opening(material, here, pixel, vec2f(0.0));
    let seen = through_opening(material, here, pixel, shift);
    let jamb = (opening.x - seen.x) * opening.y;
    let ledge = seen.x * (opening.y - seen.y);
    let window = product(seen);

    // Far away the mask is a mean over the whole cell, of which the opening is only a part.
    let outer = color_at(face, layer, face.place + round_the_corner(material, here, shift, vec2f(jamb, ledge)) + select(shift * step(0.5, window), vec2f(0.0), FINE), material.size);
    var inner = outer;
    if FINE {
        inner = color_at(face, layer, face.place + shift, material.size);
    }
    let around_pane = max(product(through_opening(material, pane, pixel, vec2f(0.0))), 0.05);
    let glass = window * saturate(inner.a / around_pane);
    let sun = on_face(face, setting.sun_direction);
    let sun_shift = through_reveal(material, sun.xy, sun.z);
    let sunlit = saturate(product(through_opening(material, pane, pixel, sun_shift)) / around_pane);

    // The shares of wall, frame and the two kinds of reveal, within what is not glass.
    let parts = vec4f(1.0 - product(opening), window - glass, jamb, ledge) + vec4f(1e-4, 0.0, 0.0, 0.0);
    let share = parts / dot(parts, vec4f(1.0));
    let detail = detail_at(face, layer, face.place + shift * step(0.5, window), material.size);
    let flat = share.x + share.y;
    let normal = in_world(face, detail.normal * flat - vec3f(sign(ray.xy) * share.zw, 0.0));
    let reveal = mix(material.mean_color, outer.rgb, step(0.5, max(jamb, ledge)));
    let albedo = (outer.rgb * share.x + reveal * (1.0 - flat)) * tint + inner.rgb * share.y;
    let occlusion = mix(0.7, detail.occlusion, flat) * (1.0 - 0.2 * share.y);
    let wall = Surface(face.position, normal, albedo, mix(0.85, detail.roughness, flat), detail.metal * flat, occlusion, 1.0 - share.y * (1.0 - sunlit));
    let onward = floor(pane / material.cell);
    return Facade(wall, glass, cell + onward, pane - onward * material.cell, sunlit);
}

// A reveal wears the wall beside it, folded in. This is the step from a pixel that is mostly
// `reveal`, a jamb or a ledge, to that wall.
fn round_the_corner(material: Material, here: vec2f, shift: vec2f, reveal: vec2f) -> vec2f {
    let to_edge = select(material.opening_min, material.opening_max, shift > vec2f(0.0)) - here;
    let inward = saturate(abs(to_edge) / max(abs(shift), vec2f(1e-4))) * material.depth;
    let step_across = to_edge + sign(shift) * (inward + 0.02);
    return select(select(vec2f(0.0), step_across, reveal > vec2f(0.5)), vec2f(step_across.x, shift.y * inward.x / max(material.depth, 1e-3)), reveal.x > 0.5);
}

// How far a ray moves sideways while it crosses the depth of the reveal.
fn through_reveal(material: Material, sideways: vec2f, inward: f32) -> vec2f {
    return sideways * material.depth / max(inward, 0.02);
}

// Along each axis, the share of a pixel that is in the opening both here and `shift` further on.
// Where the glass runs on into the next cell, there is no reveal to hide it.
fn through_opening(material: Material, here: vec2f, pixel: vec2f, shift: vec2f) -> vec2f {
    let low = material.opening_min + max(-shift, vec2f(0.0));
    let high = material.opening_max - max(shift, vec2f(0.0));
    return select(bands(here, pixel, low, high, material.cell), vec2f(1.0), material.opening_min <= vec2f(0.0));
}

// The radiance of a pane: what it mirrors, over what is behind it.
fn glazing(facade: Facade, face: Face, material: Material, tint: vec3f, variation: u32, light: Light, view: vec3f) -> vec3f {
    // Once a pixel spans a window, differences between windows can only sparkle. They fade, and the
    // tilt that they had becomes roughness.
    let span = pixel_size(face) / material.cell;
    let distinct = select(1.0, fade(0.25, 0.9, max(span.x, span.y)), VARIANCE) * f32(GLASS);
    let own = hash(facade.cell, variation);
    let bulge = (facade.pane / material.cell - 0.5) * (own.z - 0.3);
    let normal = in_world(face, vec3f(((own.xy - 0.5) * 0.012 + bulge * 0.03) * distinct, 1.0));

    let mirrored = fresnel(material.mirror * (1.0 + (own.w - 0.5) * 0.35 * distinct), 1.0, dot(normal, view));
    let coating = mix(vec3f(0.62, 0.86, 1.0) * sqrt(tint), vec3f(1.0), mirrored * mirrored * mirrored);
    let glint = highlight(normal, view, mix(0.2, 0.1, distinct), material.mirror) * saturate(dot(normal, setting.sun_direction));
    let sun = sunlight() * (light.shadow * facade.sunlit * min(glint, 6.0));
    // Mirror glass is dyed, and shows its own colour whatever it faces.
    let dye = vec3f(0.1, 0.3, 0.42) * tint * tint * (material.mirror * material.mirror) * matt(light, face.normal);
    let behind = behind_glass(facade, face, material, variation, light, view, distinct) + dye;
    return coating * (mirror_image(face.position, reflect(-view, normal), 0.0, light) * mirrored + sun) + behind * (1.0 - mirrored);
}
