// Whatever no piece has covered: the roads, the river, the far shore and the sky.

// Past this the ground is all haze (m).
const FURTHEST = 2e5;

@fragment
fn shade_ground(in: Screen) -> @location(0) vec4f {
    let ray = normalize(camera.forward + camera.right * (in.uv.x * 2.0 - 1.0) + camera.up * (1.0 - in.uv.y * 2.0));
    let offset = ray * min(max(camera.eye.y, 0.01) / max(-ray.y, 1e-9), FURTHEST);
    let face = face_at((camera.eye + offset) * vec3f(1.0, 0.0, 1.0), UP, dpdx(offset), dpdy(offset));
    if ray.y >= 0.0 {
        return vec4f(select(vec3f(0.0), sky_seen(ray), VIEW == PICTURE), 1.0);
    }
    let light = light_at(face.position, UP);
    let reach = outwardness(face.position);
    if reach > setting.shore && reach < setting.far_shore {
        let ripples = ripples_at(face);
        return present(water(ripples, light, -ray), ripples, light);
    }
    var surface = plain_surface(face, layer_at(map_texel(face.position.xz)));
    var glow = vec3f(0.0);
    if reach <= setting.shore {
        surface = marked(surface, face);
    } else {
        surface.albedo = far_land(face);
        glow = NIGHT_GLOW * setting.lights * saturate(0.5 + 2.0 * stains(face, vec2f(900.0)).y);
    }
    return present(shade(surface, light, -ray) + glow, surface, light);
}

// Lanes and crossings, each filtered over the pixel so that none shimmers.
fn marked(asphalt: Surface, face: Face) -> Surface {
    let here = abs(from_streets(face.position.xz));
    let pixel = pixel_size(face);
    // x is along the nearest street, from the crossing, and y is out from its centre line.
    let at = select(here.yx, here, here.x > here.y);
    let blur = select(pixel.yx, pixel, here.x > here.y);
    let lane = setting.half_road * 0.35;
    let between_crossings = band(at.x, blur.x, setting.half_street + 1.2, 1e3);
    let repeats = bands(at, blur, vec2f(0.0, 0.3), vec2f(2.6, 0.9), vec2f(6.0, 1.2));

    let yellow = between_crossings * band(at.y, blur.y, 0.08, 0.22);
    let dashes = repeats.x * band(at.y, blur.y, lane - 0.07, lane + 0.07);
    let parking = band(at.y, blur.y, 2.0 * lane - 0.06, 2.0 * lane + 0.06);
    let zebra = repeats.y * band(at.x, blur.x, setting.half_road + 0.8, setting.half_street - 0.4);
    let stop = band(at.x, blur.x, setting.half_street + 0.7, setting.half_street + 1.2) * band(at.y, blur.y, -1.0, 2.0 * lane);
    let white = between_crossings * (dashes + parking) + zebra + stop;

    var surface = asphalt;
    let stain = stains(face, vec2f(61.0)) * f32(WEATHERING) * min(setting.grime, 1.5);
    let oil = 0.5 - 0.5 * cos(2.0 * PI * at.y / lane);
    let gutter = smoothstep(setting.half_road - 1.0, setting.half_road, at.y);
    surface.albedo *= (1.0 - 0.45 * stain.x - 0.2 * stain.y) * (1.0 - 0.22 * oil * between_crossings * fade(0.4, 1.5, blur.y)) * (1.0 - 0.3 * gutter);
    let fresh = saturate(0.8 + 0.9 * stain.z);
    surface.albedo = mix(surface.albedo, vec3f(0.62), saturate(white) * fresh);
    surface.albedo = mix(surface.albedo, vec3f(0.66, 0.42, 0.04), yellow * fresh);
    return surface;
}

// Woods, fields and low roofs, too far away to be more than patches.
fn far_land(face: Face) -> vec3f {
    let patches = stains(face, vec2f(2300.0));
    let regions = stains(face, vec2f(9000.0));
    let country = mix(vec3f(0.02, 0.055, 0.025), vec3f(0.08, 0.15, 0.05), smoothstep(0.0, 0.12, patches.y + regions.x));
    let town = vec3f(0.13, 0.135, 0.145) * saturate(0.6 + 2.5 * patches.z);
    let outskirts = smoothstep(1500.0, 7000.0, outwardness(face.position) - setting.far_shore);
    return mix(country, town, smoothstep(-0.05, 0.1, patches.x + regions.y + 0.1 - 0.3 * outskirts));
}

fn ripples_at(face: Face) -> Surface {
    let size = materials[setting.water].size;
    let swell = detail_at(face, setting.water, face.place + vec2f(0.5, 0.2) * camera.seconds, size * 3.7);
    let chop = detail_at(face, setting.water, face.place - vec2f(0.15, 0.3) * camera.seconds, size);
    let normal = in_world(face, vec3f((swell.normal.xy + chop.normal.xy) * 0.5, 1.0));
    return Surface(face.position, normal, vec3f(0.012, 0.032, 0.036), max(chop.roughness, 0.16), 0.0, 1.0, 1.0);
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
    let glitter = sunlight() * (light.shadow * setting.sun_direction.y * min(highlight(ripples.normal, view, ripples.roughness, 0.02), 4.0));
    return mix(ripples.albedo * matt(light, UP), image, fresnel(0.04, 0.8, dot(ripples.normal, view))) + glitter;
}
