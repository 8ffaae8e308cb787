// Lights a surface with the sun, the sky, the light that the city bounces, and the street lamps.

struct Surface {
    position: vec3f,
    normal: vec3f,
    albedo: vec3f,
    roughness: f32,
    metallic: f32,
    // The fraction of ambient light that the surface's own relief lets through.
    occlusion: f32,
    // The fraction of sunlight that the surface's own relief lets through.
    self_shadow: f32,
    // The radiance that the surface gives off by itself.
    emission: vec3f,
}

// The light that arrives at one point, and the fog that the point is seen through.
struct Lighting {
    // How much sky is visible towards +x, +z, -x and -z.
    sky_visibility: vec4f,
    // `sky_diffuse` of the geometric normal, which low quality uses for every normal.
    sky_diffuse: vec3f,
    fog: Fog,
    // The fraction of sunlight that arrives.
    shadow: f32,
    // The radiance of the city, in the directions where buildings hide the sky.
    bounce: vec3f,
    // The fraction of ambient light that gets past the ball and other near things.
    occlusion: f32,
}

// A surface that is not metal and has no relief.
fn smooth_dielectric(position: vec3f, normal: vec3f, albedo: vec3f, roughness: f32) -> Surface {
    return Surface(position, normal, albedo, roughness, 0.0, 1.0, 1.0, vec3f(0.0));
}

// `normal` is the geometric normal, before any normal map.
fn lighting_at(position: vec3f, normal: vec3f) -> Lighting {
    let sky_visibility = sky_visibility_at(position, normal);
    let screen = screen_light_at(position);
    let shadow = city_shadow(position, normal) * far_shore_shadow(position) * ball_shadow(position);
    return Lighting(
        sky_visibility,
        sky_diffuse(normal),
        fog_between(camera.eye, position),
        shadow * screen.contact_shadow,
        city_bounce(average(sky_visibility), position.y),
        ball_occlusion(position, normal) * screen.occlusion,
    );
}

// The radiance that leaves `surface` towards the eye.
fn shade(surface: Surface, lighting: Lighting, view: vec3f) -> vec3f {
    return shade_ambient(surface, lighting, view)
        + shade_sun(surface, lighting, view)
        + shade_lights(surface, view) * sqrt(lighting.occlusion)
        + surface.emission;
}

// The radiance of a white matt surface, for things too small or too dim to need specular light.
fn shade_matt(lighting: Lighting, normal: vec3f) -> vec3f {
    let sun = sunlight() * (lighting.shadow * sun_cosine(normal) / PI);
    return ambient_light(lighting, normal) + sun;
}

// The radiance of a white thing with no one normal, such as a rope or a puff of dust.
fn shade_unoriented(lighting: Lighting) -> vec3f {
    const MEAN_SUN_COSINE = 0.5;
    return ambient_light(lighting, UP) + sunlight() * (lighting.shadow * MEAN_SUN_COSINE / PI);
}

fn shade_sun(surface: Surface, lighting: Lighting, view: vec3f) -> vec3f {
    var specular = 0.0;
    if HIGH_DETAIL {
        let f0 = mix(DIELECTRIC_F0, 1.0, surface.metallic);
        specular = sun_specular(surface.normal, view, surface.roughness, f0);
    }
    // A metal has no diffuse lobe, and its albedo tints its specular lobe.
    let dielectric = fd_lambert(surface.albedo) + specular;
    let brdf = mix(dielectric, surface.albedo * specular, surface.metallic);
    return sunlight() * (lighting.shadow * surface.self_shadow * sun_cosine(surface.normal)) * brdf;
}

// Image-based lighting from the sky and the city, plus the diffuse light of the street lamps.
fn shade_ambient(surface: Surface, lighting: Lighting, view: vec3f) -> vec3f {
    let ambient = ambient_light(lighting, surface.normal);
    let diffuse = surface.albedo * (ambient + street_light(surface.position, surface.normal));
    var specular = ambient;
    if HIGH_DETAIL {
        specular = ambient_specular(lighting, reflect(-view, surface.normal), surface.roughness);
    }
    let fresnel = f_schlick_roughness(dot(surface.normal, view), surface.roughness);
    let dielectric = mix(diffuse, specular, fresnel);
    let metal = specular * mix(surface.albedo, vec3f(1.0), fresnel);
    return mix(dielectric, metal, surface.metallic) * (surface.occlusion * lighting.occlusion);
}

// The radiance of a white matt surface under the sky and the city's bounce, with no sun.
fn ambient_light(lighting: Lighting, normal: vec3f) -> vec3f {
    // The light that the air scatters back over a lit city. The glow keeps roofs visible at night.
    const SKY_GLOW = vec3f(0.085, 0.11, 0.18);
    // The glow's strength on a wall, and on a roof.
    const GLOW_STRENGTH = vec2f(1.5, 1.9);

    let glow = SKY_GLOW * (scene.city_lights * lerp(GLOW_STRENGTH, max(normal.y, 0.0)));
    let sky = select(lighting.sky_diffuse, sky_diffuse(normal), HIGH_DETAIL) + glow;
    return mix(lighting.bounce, sky, sky_fraction(lighting.sky_visibility, normal));
}

fn ambient_specular(lighting: Lighting, reflected: vec3f, roughness: f32) -> vec3f {
    let sky = sky_specular(reflected, roughness);
    return mix(lighting.bounce, sky, sky_fraction(lighting.sky_visibility, reflected));
}

fn sun_cosine(normal: vec3f) -> f32 {
    return saturate(dot(normal, scene.sun_direction));
}

// The sun's irradiance after chromatic adaptation. Without adaptation, a setting sun would turn
// every brick wall deep red.
fn sunlight() -> vec3f {
    // The tint that the sun moves towards as the lights come on, and the fraction that it moves.
    const ADAPTED_TINT = vec3f(1.25, 0.95, 0.8);
    const ADAPTATION = 0.45;

    let adapted = ADAPTED_TINT * luminance(scene.sun_irradiance);
    let irradiance = mix(scene.sun_irradiance, adapted, ADAPTATION * scene.city_lights);
    return select(vec3f(0.0), irradiance, SUN);
}

// The mean radiance of the surrounding buildings, which stands in for global illumination. The
// values are generous, because most of a street is in shade and the exposure is fixed.
fn city_bounce(sky_visibility: f32, height: f32) -> vec3f {
    // The mean albedo of the city. A warm albedo keeps shade from being purely blue.
    const CITY_ALBEDO = vec3f(0.43, 0.41, 0.39);
    // Factors on the skylight and the sunlight, which account for all bounces together.
    const SKY_GAIN = 1.8;
    const SUN_GAIN = 0.32;
    // Many bounces off many colours pull the light this fraction of the way to a cool grey.
    const DESATURATION = 0.55;
    const COOL_GREY = vec3f(0.92, 1.0, 1.1);
    // The bounce's strength in a closed canyon, and under an open sky.
    const STRENGTH = vec2f(0.62, 1.0);

    let incoming = sky_diffuse(UP) * SKY_GAIN + sunlight() * (SUN_GAIN / PI);
    let washed_out = mix(incoming, luminance(incoming) * COOL_GREY, DESATURATION);
    return CITY_ALBEDO * washed_out * lerp(STRENGTH, sqrt(sky_visibility)) + night_bounce(height);
}

// The mean radiance of all the shop fronts and lit rooms around a point.
fn night_bounce(height: f32) -> vec3f {
    const RADIANCE = vec3f(0.2, 0.22, 0.33);
    // The strength above `SHOP_GLOW_HEIGHT` (m), and at street level.
    const STRENGTH = vec2f(0.9, 1.1);
    const SHOP_GLOW_HEIGHT = 45.0;
    return RADIANCE * scene.city_lights * lerp(STRENGTH, falloff(SHOP_GLOW_HEIGHT, height));
}
