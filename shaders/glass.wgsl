// Shades a window pane: its reflection and the sun's glint, over whatever is behind the glass.

// One pixel of one window.
struct Pane {
    face: Face,
    glazing: Glazing,
    // The building's tint and random seed.
    tint: vec3f,
    variation: u32,
    // The next three are as in `Facade`, except that `cell` is unique within the building.
    cell: vec2i,
    on_glass: vec2f,
    self_shadow: f32,
}

fn shade_glass(pane: Pane, lighting: Lighting, view: vec3f) -> Shaded {
    // The reflectance differs from pane to pane over a range of this fraction of its mean.
    const F0_SPREAD = 0.35;

    let detail = pane_detail(pane);
    let random = hash(pane.cell, pane.variation + SEED_PANE);
    let normal = pane_normal(pane, random.xyz, detail);
    let f0 = pane.glazing.glass_f0 * (1.0 + (random.w - 0.5) * F0_SPREAD * detail);
    let fresnel = f_schlick(f0, 1.0, dot(normal, view));

    let reflection = trace_reflection(pane.face.position, reflect(-view, normal), 0.0, lighting);
    let reflected = reflection * fresnel + glass_glint(pane, normal, view, lighting, detail);
    let transmitted = behind_glass(pane, lighting, view, detail) + glass_dye(pane, lighting);
    let coating = coating_color(pane.tint, fresnel);
    let mirror = vec4f(coating * reflection, luminance(coating)) * fresnel;
    return Shaded(coating * reflected + transmitted * (1.0 - fresnel), mirror);
}

// Falls from 1 to 0 as windows shrink to a pixel. Differences between windows that small would
// only sparkle, so they fade out.
fn pane_detail(pane: Pane) -> f32 {
    // The pixel sizes over which the differences fade, in windows.
    const FADE_FOOTPRINT = vec2f(0.25, 0.9);

    let footprint = larger(pixel_footprint(pane.face) / pane.glazing.cell_size);
    return select(1.0, fade_out(FADE_FOOTPRINT, footprint), VARIANCE) * f32(GLASS);
}

// Each pane is slightly tilted and bowed, which breaks up the reflection as real glazing does.
fn pane_normal(pane: Pane, random: vec3f, detail: f32) -> vec3f {
    // The range of a pane's tilt, and the scale of the tilt that bowing adds across it (rad).
    const TILT = 0.012;
    const BOW = 0.03;
    // The fraction of panes that bow inwards.
    const CONCAVE_FRACTION = 0.3;

    let bow = (pane.on_glass / pane.glazing.cell_size - 0.5) * (random.z - CONCAVE_FRACTION);
    return to_world_space(pane.face, vec3f(((random.xy - 0.5) * TILT + bow * BOW) * detail, 1.0));
}

fn glass_glint(pane: Pane, normal: vec3f, view: vec3f, lighting: Lighting, detail: f32) -> vec3f {
    // The roughness far away, where the panes' tilts have become roughness, and close by.
    const ROUGHNESS = vec2f(0.2, 0.1);
    // The brightest glint, over the sun's irradiance. A brighter one would flood the bloom.
    const MAX_GLINT = 6.0;

    let specular = sun_specular(normal, view, lerp(ROUGHNESS, detail), pane.glazing.glass_f0);
    let glint = min_keeping_nonfinite(vec3f(specular * sun_cosine(normal)), MAX_GLINT);
    return sunlight() * (lighting.shadow * pane.self_shadow * glint);
}

// The tint of the reflection, which turns white at grazing angles.
fn coating_color(tint: vec3f, fresnel: f32) -> vec3f {
    const COATING = vec3f(0.62, 0.86, 1.0);
    return mix(COATING * sqrt(tint), vec3f(1.0), cube(fresnel));
}

// Mirror glass is dyed, so it shows its own colour whatever it reflects.
fn glass_dye(pane: Pane, lighting: Lighting) -> vec3f {
    const DYE_ALBEDO = vec3f(0.1, 0.3, 0.42);
    let albedo = DYE_ALBEDO * pane.tint * pane.tint * square(pane.glazing.glass_f0);
    return albedo * shade_matt(lighting, pane.face.normal);
}
