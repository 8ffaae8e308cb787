// Instances that are coloured by their vertices and have no texture: cars, trees, the ball, rings.

// The radiance of a white emissive part at full strength.
const MAX_EMISSION = 8.0;
// Paint that is smoother than this has a clear coat, which reflects the street.
const CLEAR_COAT_ROUGHNESS = 0.29;

struct PaintedFragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) albedo: vec3f,
    // Roughness, emission and translucency.
    @location(3) @interpolate(flat) finish: vec3f,
    @location(4) @interpolate(flat) flags: u32,
}

@vertex
fn vertex_painted(vertex: MeshVertex, instance: Instance) -> PaintedFragment {
    // A lamp's emission by day, as a fraction of the most.
    const LAMP_OFF = 0.03;
    const GLOSS_ROUGHNESS = 0.1;
    // The range of the factor on a person's skin and trousers.
    const PERSON_SHADES = vec2f(0.15, 1.1);

    var position = instance.center + animated_offset(vertex, instance);
    var normal = rotate(normalize(vertex.normal / instance.size), instance.rotation);
    if has_flag(instance.flags, FLAG_CHARACTER) {
        position = stretch_position(position);
        normal = stretch_normal(normal);
    }
    let tint = srgb_to_linear(instance.tint.rgb);
    var paint = srgb_to_linear(vertex.color.rgb) * mix(vec3f(1.0), tint, vertex.color.a);
    if has_flag(instance.flags, FLAG_PERSON) && vertex.color.a == 0.0 {
        let random = hash_building(instance.variation, CHOICE_CLOTHES);
        paint *= lerp(PERSON_SHADES, select(random.x, random.y, paint.b > paint.r));
    }
    let albedo = select(paint, tint, VIEW == VIEW_LAYERS);
    let is_lamp = has_flag(instance.flags, FLAG_LAMP);
    let emissive = select(vertex.finish.z, 1.0, has_flag(instance.flags, FLAG_EMISSIVE));
    var glow = select(emissive * instance.tint.a, LAMP_OFF + scene.city_lights, is_lamp);
    if has_flag(instance.flags, FLAG_VEHICLE) {
        let braking = 0.5 * instance.tint.a * f32(paint.r > 4.0 * paint.g);
        glow = emissive * (LAMP_OFF + scene.city_lights + braking);
    }
    let roughness = select(vertex.finish.x, GLOSS_ROUGHNESS, has_flag(instance.flags, FLAG_GLOSS));
    let finish = vec3f(roughness, glow * MAX_EMISSION, vertex.finish.w);
    let clip = world_to_clip(position);
    return PaintedFragment(clip, position, normal, albedo, finish, instance.flags);
}

@fragment
fn fragment_painted(in: PaintedFragment) -> SceneOutput {
    let roughness = in.finish.x;
    let emission = in.finish.y;
    let translucency = in.finish.z;
    let is_character = has_flag(in.flags, FLAG_CHARACTER);
    let fade = select(CLUTTER_FADE, CHARACTER_FADE, is_character);
    let opacity = fade_in(fade, distance(in.position, camera.eye));
    if has_flag(in.flags, FLAG_FADES | FLAG_CHARACTER) && is_dithered_out(in.clip.xy, opacity) {
        discard;
    }

    let normal = normalize(in.normal);
    let view = view_from(in.position);
    let lighting = lighting_at(in.position, normal);
    var surface = smooth_dielectric(in.position, normal, in.albedo, roughness);
    if HIGH_DETAIL && has_flag(in.flags, FLAG_BARK) {
        surface = add_bark(surface);
    }
    if HIGH_DETAIL && has_flag(in.flags, FLAG_STAVES) {
        surface = add_staves(surface);
    }
    if HIGH_DETAIL && WEATHERING && has_flag(in.flags, FLAG_WORN) {
        surface = weather_paint(surface);
    }
    if HIGH_DETAIL && has_flag(in.flags, FLAG_CROWD) {
        surface.albedo = crowd_albedo(surface.albedo, in.position);
    }
    // A part of the ball that has no clear coat is bare metal.
    surface.metallic = f32(is_character && roughness >= CLEAR_COAT_ROUGHNESS);
    surface.occlusion = select(1.0, character_occlusion(normal), is_character);
    surface.emission = in.albedo * emission;
    if has_flag(in.flags, FLAG_SHARP) {
        surface.emission += emission * neon_core(normal, view);
    }
    var color = shade(surface, lighting, view);
    color += in.albedo * translucency * transmitted_sun(normal, lighting);
    if roughness < CLEAR_COAT_ROUGHNESS {
        color = add_clear_coat(color, surface, lighting, view);
    }
    if is_character {
        color += character_light(in.albedo, normal, view);
    }
    let output = output_color(color, surface, lighting);
    let is_sharp = has_flag(in.flags, FLAG_CHARACTER | FLAG_SHARP);
    return output_plain(vec4f(output.rgb, select(output.a, 1.0, is_sharp)));
}

// A glowing tube is hottest, and so palest, where it faces the eye.
fn neon_core(normal: vec3f, view: vec3f) -> vec3f {
    const CORE = vec3f(1.1, 0.75, 0.3);
    return CORE * square(square(cube(saturate(dot(normal, view)))));
}

// The sunlight that passes through a thin white sheet, such as a leaf or a flag.
fn transmitted_sun(normal: vec3f, lighting: Lighting) -> vec3f {
    // The part that comes through whichever way the sheet faces.
    const SCATTERED = 0.3;
    return sunlight() * (lighting.shadow * (SCATTERED + sun_cosine(-normal)) / PI);
}

fn add_clear_coat(base: vec3f, surface: Surface, lighting: Lighting, view: vec3f) -> vec3f {
    // The coat's reflectance at normal incidence, from the roughest coat to the smoothest.
    const F0 = vec2f(0.04, 0.28);
    const F90 = 0.7;
    // The angle over which a curved body blurs its reflection.
    const SPREAD = 0.1;
    // The smoothest coat is a car's glass. Without a blue tint, reflected brick looks like mud.
    const GLASS_TINT = vec3f(0.3, 0.75, 1.2);

    let polish = 1.0 - surface.roughness / CLEAR_COAT_ROUGHNESS;
    let ray = reflect(-view, surface.normal);
    let reflection = trace_reflection(surface.position, ray, SPREAD, lighting);
    let tint = mix(vec3f(1.0), GLASS_TINT, square(polish));
    let fresnel = f_schlick(lerp(F0, polish), F90, dot(surface.normal, view));
    return mix(base, reflection * tint, fresnel);
}

// Gives an upright trunk two sets of ridges that wander across each other.
fn add_bark(trunk: Surface) -> Surface {
    // The sine waves in one turn round the trunk, for each set.
    const RIDGES = vec2f(7.0, 11.0);
    // The factors on the albedo in a furrow and on a ridge, and their mean.
    const SHADE = vec2f(0.25, 1.0);
    const MEAN_SHADE = 0.7;
    // The tangent of the normal's largest tilt.
    const BUMP = 0.4;
    // The pixel sizes over which the ridges fade (m).
    const FADE_FOOTPRINT = vec2f(0.01, 0.04);
    // Keeps `atan2` defined on the trunk's top.
    const EPSILON = 1e-6;

    let angle = atan2(trunk.normal.z, trunk.normal.x + EPSILON);
    let phase = RIDGES * angle + bark_wander(angle, trunk.position.y);
    let footprint = camera.pixel_angle * distance(trunk.position, camera.eye);
    let detail = fade_out(FADE_FOOTPRINT, footprint);
    let tilt = cross(UP, trunk.normal) * (BUMP * detail * sin(2.0 * phase.x));
    var surface = trunk;
    surface.albedo *= mix(MEAN_SHADE, lerp(SHADE, sqrt(abs(product(sin(phase))))), detail);
    surface.normal = normalize(trunk.normal + tilt);
    surface.roughness = 1.0;
    return surface;
}

// The sideways drift of each set of ridges (rad): a slow wave plus a weaker fast one.
fn bark_wander(angle: f32, height: f32) -> vec2f {
    // Each wave has a frequency up the trunk (rad/m), and a count of cycles round the trunk.
    const SLOW_FREQUENCIES = vec2f(5.1, 3.7);
    const SLOW_CYCLES = vec2f(3.0, -5.0);
    const FAST_FREQUENCIES = vec2f(17.0, 23.0);
    const FAST_CYCLES = 7.0;
    const FAST_AMPLITUDE = 0.4;
    return sin(SLOW_FREQUENCIES * height + SLOW_CYCLES * angle)
        + FAST_AMPLITUDE * sin(FAST_FREQUENCIES * height + FAST_CYCLES * angle);
}
