// Whatever no piece has covered: the roads, the river, the far shore and the sky.

// Past this the ground is all haze (m).
const FURTHEST = 2e5;

@fragment
fn shade_ground(in: Screen) -> @location(0) vec4f {
    let ray = normalize(camera.forward + camera.right * (in.uv.x * 2.0 - 1.0) + camera.up * (1.0 - in.uv.y * 2.0));
    let offset = ray * min(max(camera.eye.y, 0.01) / max(-ray.y, 1e-9), FURTHEST);
    let face = face_at((camera.eye + offset) * vec3f(1.0, 0.0, 1.0), UP, dpdx(offset), dpdy(offset));
    if ray.y >= 0.0 {
        return vec4f(select(vec3f(0.0), behind_hills(sky_seen(ray), ray, FURTHEST), VIEW == PICTURE), 1.0);
    }
    let light = light_at(face.position, UP);
    let reach = outwardness(face.position);
    if reach > setting.shore && reach < setting.far_shore {
        let ripples = ripples_at(face);
        return present(water(ripples, light, -ray), ripples, light);
    }
    var surface = plain_surface(face, layer_at(map_texel(face.position.xz)));
    if reach <= setting.shore {
        surface = marked(surface, face);
        return present(shade(surface, light, -ray), surface, light);
    }
    let land = far_land(face, light, ray);
    surface.albedo = land.albedo;
    let shown = present(land.radiance, surface, light).rgb;
    return vec4f(select(shown, behind_hills(shown, ray, length(offset)), VIEW == PICTURE), 1.0);
}

// What is left of the asphalt's colour after its patches and manhole covers.
fn roadworks(face: Face) -> f32 {
    const PLOT = 7.0;
    if !WEATHERING || !FINE {
        return 1.0;
    }
    let own = hash(floor(face.place / PLOT), 11u);
    let here = (fract(face.place / PLOT) - 0.5) * PLOT;
    let pixel = pixel_size(face);
    let half = 0.5 + 2.6 * own.yz * own.yz;
    let mended = band(here.x, pixel.x, -half.x, half.x) * band(here.y, pixel.y, -half.y, half.y);
    let sealed = band(here.x, pixel.x, -half.x - 0.06, half.x + 0.06) * band(here.y, pixel.y, -half.y - 0.06, half.y + 0.06);
    let radius = length(here);
    let blur = dot(pixel, abs(here)) / max(radius, 1e-3) + 1e-3;
    let studs = product(bands(here, pixel, vec2f(0.0), vec2f(0.06), vec2f(0.1)));
    let cover = band(radius, blur, -0.46, 0.46) * 0.62 - band(radius, blur, -0.38, 0.38) * 0.6 * studs;
    let darkening = select(0.0, 0.45 * (sealed - mended) + mended * (0.5 * own.w - 0.18), own.x < 0.3) + select(0.0, cover, own.x > 0.8);
    return 1.0 - darkening * fade(1.0, 3.0, max(pixel.x, pixel.y));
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
    surface.albedo *= roadworks(face);
    let fresh = saturate(0.8 + 0.9 * stain.z);
    surface.albedo = mix(surface.albedo, vec3f(0.62), saturate(white) * fresh);
    surface.albedo = mix(surface.albedo, vec3f(0.66, 0.42, 0.04), yellow * fresh);
    return surface;
}
