// The motion that a vertex shader adds to a mesh: a walk, and the sway of a tree.

// The same as `world_offset`, with that motion.
fn animated_offset(vertex: MeshVertex, instance: Instance) -> vec3f {
    // An arm is further than this from the body's middle, as a fraction of its width.
    const SHOULDER = 0.3;

    if has_flag(instance.flags, FLAG_PERSON) {
        let side = sign(vertex.position.z) * sign(SHOULDER - abs(vertex.position.z));
        let swing = vec3f(side * vertex.finish.y * instance.pose.x, 0.0, 0.0);
        return rotate((vertex.position + swing) * instance.size, instance.rotation);
    }
    var offset = world_offset(vertex, instance);
    if WIND && has_flag(instance.flags, FLAG_SWAYS) {
        offset += sway(instance.center, offset) * (vertex.position.y + 0.5);
    }
    return offset;
}

// How far the wind has moved the top of a crown: a gust that crosses the city, and a flutter.
fn sway(center: vec3f, offset: vec3f) -> vec3f {
    // The largest step of each (m), their frequencies (Hz), and their wave vectors (rad/m).
    const GUST = vec3f(0.3, 0.0, 0.17);
    const FLUTTER = vec3f(0.04, 0.06, -0.05);
    const FREQUENCIES = vec2f(0.25, 1.1);
    const GUST_WAVE = vec3f(-0.08, 0.0, -0.05);
    const FLUTTER_WAVE = vec3f(2.1, 1.7, 2.9);

    let phases = TAU * fract(FREQUENCIES * camera.seconds);
    return GUST * sin(phases.x + dot(center, GUST_WAVE))
        + FLUTTER * sin(phases.y + dot(offset, FLUTTER_WAVE));
}

fn instance_velocity(instance: Instance) -> vec3f {
    const ZERO_BYTE = 128.0;
    let velocity = (vec3f(instance.materials.xyz) - ZERO_BYTE) * VELOCITY_STEP;
    return velocity * f32(has_flag(instance.flags, FLAG_MOVES));
}
