// Rain on a surface: it darkens it, and lies on level ones as a film and in puddles.

// The same as `shade`, for a surface that is out in the weather.
fn shade_outdoors(dry: Surface, lighting: Lighting, view: vec3f) -> Shaded {
    // The factor on a wet albedo, and the roughness of the film and of a puddle.
    const DARKENING = 0.62;
    const ROUGHNESS = vec2f(0.3, 0.14);
    // The fraction of a mirror's reflectance that the film has, and that a puddle has.
    const GLOSS = vec2f(0.35, 1.0);
    // This is more than water's, so that the reflections show to a player who looks down.
    const F0 = 0.16;
    // The y of the normal over which a surface comes to hold water.
    const LEVEL = vec2f(0.7, 0.85);

    var surface = dry;
    var mirror = vec4f(0.0);
    if RAIN && HIGH_DETAIL {
        surface.albedo *= mix(1.0, DARKENING, scene.wetness);
        let film = scene.wetness * fade_in(LEVEL, dry.normal.y);
        if film > 0.0 {
            let puddle = puddle_at(dry.position);
            surface.roughness = mix(dry.roughness, lerp(ROUGHNESS, puddle), film);
            surface.normal = normalize(mix(dry.normal, UP, film * max(puddle, 0.5)));
            let reflectance = film * lerp(GLOSS, puddle) * f_schlick(F0, 1.0, view.y);
            mirror = vec4f(ambient_specular(lighting, reflect(-view, UP), 0.0), 1.0) * reflectance;
        }
    }
    return Shaded(shade(surface, lighting, view) * (1.0 - mirror.a) + mirror.rgb, mirror);
}

// 1 in a puddle, and 0 clear of one.
fn puddle_at(position: vec3f) -> f32 {
    // The noise's period (m), and its values over which a puddle begins.
    const PERIOD = 37.0;
    const EDGE = vec2f(0.48, 0.6);

    let footprint = 3.0 * camera.pixel_angle * distance(position, camera.eye);
    let mip = mip_for(color_maps, footprint / PERIOD);
    let uv = position.xz / PERIOD;
    let noise = textureSampleLevel(color_maps, repeat_sampler, uv, scene.noise_layer, mip);
    return fade_in(EDGE, noise.y);
}
