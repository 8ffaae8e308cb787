// What the parts of the ball have that other painted things do not: squash and stretch, and lights
// of their own.

// The distances from the eye over which the ball fades in, so that it never fills the view (m).
const CHARACTER_FADE = vec2f(0.3, 1.1);

// Stretches `vector` along the ball's axis by `factor`, and narrows it to keep the volume.
fn stretch(vector: vec3f, factor: f32) -> vec3f {
    let along = camera.ball_stretch.xyz * dot(vector, camera.ball_stretch.xyz);
    return along * factor + (vector - along) * inverseSqrt(factor);
}

fn stretch_position(position: vec3f) -> vec3f {
    return camera.ball_center + stretch(position - camera.ball_center, 1.0 + camera.ball_stretch.w);
}

fn stretch_normal(normal: vec3f) -> vec3f {
    return stretch(normal, 1.0 / (1.0 + camera.ball_stretch.w));
}

// A factor on the ambient light, which in a street comes from above.
fn character_occlusion(normal: vec3f) -> f32 {
    const BELOW_AND_ABOVE = vec2f(0.25, 1.15);
    return lerp(BELOW_AND_ABOVE, 0.5 + 0.5 * normal.y);
}

// A rim light and a fill light that follow the camera. They keep the ball visible in shade and at
// night, and light nothing else.
fn character_light(albedo: vec3f, normal: vec3f, view: vec3f) -> vec3f {
    const RIM_COLOR = vec3f(0.62, 0.85, 1.0);
    // The radiance of the rim, and that of a white part in the fill light, by day and at night.
    const RIM = vec2f(0.12, 1.1);
    const FILL = vec2f(0.07, 0.1);
    const GLINT = 0.9;
    const GLINT_SHARPNESS = 90.0;

    let facing = saturate(dot(normal, view));
    let rim = RIM_COLOR * (lerp(RIM, scene.city_lights) * square(square(1.0 - facing)));
    // The fill is strongest from above, which gives the ball a lit side and a dark one.
    let from_above = 1.0 + normal.y;
    // The fill also leaves a highlight, which shows that the shell is glossy.
    let half_vector = normalize(view + UP - 0.5 * normalize(camera.right));
    let highlight = GLINT * pow(saturate(dot(normal, half_vector)), GLINT_SHARPNESS);
    return rim + highlight + albedo * (lerp(FILL, scene.city_lights) * facing * from_above);
}
