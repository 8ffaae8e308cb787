// The river.

fn ripples_at(face: Face) -> Surface {
    let size = materials[setting.water].size;
    let swell = detail_at(face, setting.water, face.place + vec2f(0.5, 0.2) * camera.seconds, size * 3.7);
    let chop = detail_at(face, setting.water, face.place - vec2f(0.15, 0.3) * camera.seconds, size);
    let normal = in_world(face, vec3f((swell.normal.xy + chop.normal.xy) * 0.5, 1.0));
    return Surface(face.position, normal, vec3f(0.012, 0.032, 0.036), max(chop.roughness, 0.16), 0.0, 1.0, 1.0);
}

// The lamps and shop fronts along the shore, each drawn out into a streak. `ray` leaves the water.
fn quay_lights(position: vec3f, ray: vec3f) -> vec3f {
    // x runs out from the island, and y along its shore.
    let is_across_x = abs(position.x) > abs(position.z);
    let start = select(position.zx, position.xz, is_across_x);
    let way = select(ray.zx, ray.xz, is_across_x);
    let distance = (abs(start.x) - setting.shore + 17.0) / max(-way.x * sign(start.x), 1e-3);
    let along = start.y + way.y * distance;
    let spacing = setting.pitch / 6.0;
    let own = hash(vec2f(floor(along / spacing), 0.0), 10u);
    let width = 0.8 + 1.2 * own.y + distance * 0.012;
    let streak = fade(0.0, min(width, 0.5 * spacing), abs(fract(along / spacing) - 0.5) * spacing) / width;
    // The ripples that tip a ray towards a lamp are the ones that flash.
    let miss = (ray.y - 6.0 / distance) / (0.07 + 0.07 * own.x);
    let color = select(LAMP_INTENSITY / 150.0, mix(own.xyz, vec3f(0.7), 0.5), own.w > 0.8);
    return color * (setting.lights * 3.6 * (0.12 + own.z * own.z) * streak * step(abs(along), setting.shore) / (1.0 + miss * miss * miss * miss));
}

fn water(ripples: Surface, light: Light, view: vec3f) -> vec3f {
    // Waves too small to see smear a reflection up and down. A few rays stand in for them.
    let rays = select(1u, 4u, FINE);
    var mean = reflect(-view, normalize(mix(UP, ripples.normal, 0.6)));
    mean.y = abs(mean.y);
    var image = sky_reflection(normalize(mean + UP * 0.25), 0.3) * 0.3;
    for (var ray = 0u; ray < rays; ray++) {
        let smear = (f32(ray) + 0.5) / f32(rays) - 0.5;
        let bounced = vec3f(turned(mean.xz, vec2f(1.0, 0.012 * (f32(ray & 1u) - 0.5))), mean.y * (1.0 + 0.5 * smear)).xzy;
        image += mirror_image(ripples.position, normalize(bounced), 0.01, light) * (0.7 / f32(rays));
    }
    // With no towers to mirror, it would be as pale as the haze.
    image *= select(vec3f(0.4, 0.55, 0.75), vec3f(1.0), FINE);
    image += quay_lights(ripples.position, mean);
    let glitter = sunlight() * (light.shadow * setting.sun_direction.y * min(highlight(ripples.normal, view, ripples.roughness, 0.02), 4.0));
    return mix(ripples.albedo * matt(light, UP), image, fresnel(0.04, 0.8, dot(ripples.normal, view))) + glitter;
}
