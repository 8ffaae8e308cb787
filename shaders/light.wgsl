// From a surface and the light about it to the radiance that leaves it.

struct Surface {
    position: vec3f,
    normal: vec3f,
    albedo: vec3f,
    roughness: f32,
    metal: f32,
    occlusion: f32,
    // The share of the sun that its own relief lets through.
    sunlit: f32,
}

struct Light {
    // The share of the sun that arrives.
    shadow: f32,
    open: vec4f,
    // The radiance of the city, wherever it hides the sky.
    bounce: vec3f,
    contact: f32,
}

// What most things that are not metal reflect head on.
const REFLECTANCE = 0.04;
// Warm, so that shade is not only blue.
const CITY_ALBEDO = vec3f(0.43, 0.41, 0.39);
const LAMP_INTENSITY = vec3f(150.0, 96.0, 48.0);
// All the shop fronts and lit rooms together.
const NIGHT_GLOW = vec3f(0.085, 0.06, 0.04);

// What the air over a lit city sends back, so that a roof can be landed on at night.
const SKY_GLOW = vec3f(0.075, 0.085, 0.12);

fn light_at(position: vec3f, face: vec3f) -> Light {
    return light_under(openness(position, face), position, face);
}

fn light_under(open: vec4f, position: vec3f, face: vec3f) -> Light {
    let shadow = city_shadow(position, face) * far_shadow(position) * ball_shadow(position);
    return Light(shadow, open, city_bounce(dot(open, vec4f(0.25)), position.y), ball_occlusion(position, face));
}

fn sunlight() -> vec3f {
    // The eye adapts to a setting sun, which would otherwise turn every brick wall to blood.
    let adapted = mix(setting.sun_irradiance, vec3f(1.25, 0.95, 0.8) * luminance(setting.sun_irradiance), 0.45 * setting.lights);
    return select(vec3f(0.0), adapted, SUN);
}

// Most of a street is shade, so this is generous: it stands for every bounce, and for the eye's
// adapting. Many bounces off many colours wash out the colour of the light.
fn city_bounce(open: f32, height: f32) -> vec3f {
    let falling = sky_diffuse(UP) * 1.8 + sunlight() * (0.32 / PI);
    let daylight = CITY_ALBEDO * mix(falling, luminance(falling) * vec3f(0.92, 1.0, 1.1), 0.55) * mix(0.62, 1.0, sqrt(open));
    return daylight + NIGHT_GLOW * setting.lights * (0.7 + 0.6 * fade(0.0, 45.0, height));
}

// `view` is the unit vector from the surface to the eye.
fn shade(surface: Surface, light: Light, view: vec3f) -> vec3f {
    let normal = surface.normal;
    let smoothness = (1.0 - surface.roughness) * (1.0 - surface.roughness);
    let mirrored = fresnel(REFLECTANCE, max(smoothness, REFLECTANCE), dot(normal, view));
    let bounced = reflect(-view, normal);
    let around = ambient(light, normal);
    var gloss = around;
    var glint = 0.0;
    if FINE {
        glint = highlight(normal, view, surface.roughness, mix(REFLECTANCE, 1.0, surface.metal));
        gloss = mix(light.bounce, sky_reflection(bounced, surface.roughness), sky_share(light.open, bounced));
    }
    let diffuse = surface.albedo * (around + lamplight(surface.position, normal));
    let sun = sunlight() * (light.shadow * surface.sunlit * saturate(dot(normal, setting.sun_direction)));
    // A metal has no matt part, and its colour is that of its gloss.
    let direct = mix(surface.albedo * ((1.0 - REFLECTANCE) / PI) + glint, surface.albedo * glint, surface.metal);
    let indirect = mix(mix(diffuse, gloss, mirrored), gloss * mix(surface.albedo, vec3f(1.0), mirrored), surface.metal);
    return indirect * (surface.occlusion * light.contact) + sun * direct;
}

fn ambient(light: Light, normal: vec3f) -> vec3f {
    let sky = sky_diffuse(normal) + SKY_GLOW * (setting.lights * (0.6 + 1.1 * max(normal.y, 0.0)));
    return mix(light.bounce, sky, sky_share(light.open, normal));
}

// The radiance of a white matt surface, for what is too small or too dim to need gloss.
fn matt(light: Light, normal: vec3f) -> vec3f {
    return ambient(light, normal) + sunlight() * (light.shadow * saturate(dot(normal, setting.sun_direction)) / PI);
}

// F = f₀ + (f₉₀ - f₀) (1 - cos θ)⁵
fn fresnel(head_on: f32, grazing: f32, cosine: f32) -> f32 {
    let slant = 1.0 - saturate(cosine);
    return mix(head_on, grazing, slant * slant * slant * slant * slant);
}

// The GGX lobe of the sun: D V F.
fn highlight(normal: vec3f, view: vec3f, roughness: f32, head_on: f32) -> f32 {
    // The nudge keeps a view straight into the sun from normalising zero.
    let half = normalize(view + setting.sun_direction + normal * 1e-4);
    // The sun is a disc, so no highlight is sharper than this.
    let alpha = max(roughness * roughness, 0.012);
    let off_peak = cross(normal, half);
    let peak = alpha / (dot(off_peak, off_peak) * (1.0 - alpha * alpha) + alpha * alpha);
    let cosines = vec2f(abs(dot(normal, view)), abs(dot(normal, setting.sun_direction)));
    // Smith's masking, between its forms for smooth and for rough. The floor is for the silhouette.
    let masking = 0.5 / max(mix(2.0 * product(cosines), cosines.x + cosines.y, alpha), 0.02);
    return peak * peak / PI * masking * fresnel(head_on, 1.0, dot(view, half));
}

// Street lamps stand on a grid, so the nearest four are found by arithmetic.
fn lamplight(position: vec3f, normal: vec3f) -> vec3f {
    // No branch in these shaders may depend on uniforms alone. Mesa 22's software Vulkan would compile
    // the shader again for every frame, and leak each copy.
    if setting.lights * (setting.lamp.y - position.y) <= 0.0 || outwardness(position) > setting.shore {
        return vec3f(0.0);
    }
    let here = from_streets(position.xz);
    let along = sign(here) * (setting.pitch / 2.0 - setting.lamp.x) - here;
    let up = setting.lamp.y - position.y;
    let lit = lamp(vec3f(along.x, up, setting.lamp.z - here.y), normal)
        + lamp(vec3f(along.x, up, -setting.lamp.z - here.y), normal)
        + lamp(vec3f(setting.lamp.z - here.x, up, along.y), normal)
        + lamp(vec3f(-setting.lamp.z - here.x, up, along.y), normal);
    // The shop fronts spill a little light onto the pavement.
    let to_wall = setting.half_street - min(abs(here.x), abs(here.y));
    let spill = fade(0.0, 5.0, to_wall) * saturate(normal.y) * fade(0.3, 1.0, position.y) * step(setting.half_street, max(abs(here.x), abs(here.y)));
    return setting.lights * (LAMP_INTENSITY * (lit / PI) + ROOM_LIGHT * (0.5 * spill));
}

// It shines downwards, and has a size, so that its own post does not flare.
fn lamp(to_lamp: vec3f, normal: vec3f) -> f32 {
    let squared = dot(to_lamp, to_lamp) + 4.0;
    return max(dot(normal, to_lamp), 0.0) * to_lamp.y / (squared * squared);
}

// Far below the largest half float, so that no sum of samples overflows.
const BRIGHTEST = 600.0;

// The last step of every solid surface: the fog, or else a debug view.
fn present(color: vec3f, surface: Surface, light: Light) -> vec4f {
    switch VIEW {
        case LAYERS: { return vec4f(surface.albedo * (0.62 + dot(surface.normal, vec3f(-0.2, 0.36, 0.1))), 1.0); }
        case NORMALS: { return vec4f(surface.normal * 0.5 + 0.5, 1.0); }
        case SHADOW: { return vec4f(vec3f(light.shadow), 1.0); }
        case OVERDRAW: { return vec4f(1.0); }
        case DEPTH: { return vec4f(vec3f(min(distance(surface.position, camera.eye), 6e4)), 1.0); }
        case OPENNESS: { return vec4f(vec3f(sky_share(light.open, surface.normal)), 1.0); }
        case UNLIT: { return vec4f(fract(surface.position / 64.0), 1.0); }
        default: { return vec4f(min(fogged(color, camera.eye, surface.position), vec3f(BRIGHTEST)), 1.0); }
    }
}
