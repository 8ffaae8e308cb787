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

// A rim light and a fill light that follow the camera. They keep the ball visible in shade and at
// night, and light nothing else.
fn character_light(albedo: vec3f, normal: vec3f, view: vec3f) -> vec3f {
    const RIM_COLOR = vec3f(0.62, 0.85, 1.0);
    // The radiance of the rim, and that of a white part in the fill light, by day and at night.
    const RIM = vec2f(0.3, 1.1);
    const FILL = vec2f(0.16, 0.3);

    let facing = saturate(dot(normal, view));
    let rim = RIM_COLOR * (lerp(RIM, scene.city_lights) * square(square(1.0 - facing)));
    return rim + albedo * (lerp(FILL, scene.city_lights) * facing);
}
