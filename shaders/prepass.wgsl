// The prepass: the depth, the geometric normal and the own motion of the city's solid shapes.

struct PrepassFragment {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    // How fast the vertex crosses the picture by its own motion (pictures a second).
    @location(1) motion: vec2f,
}

@vertex
fn vertex_prepass(vertex: MeshVertex, instance: Instance) -> PrepassFragment {
    let offset = instance.center - camera.eye + animated_offset(vertex, instance);
    let clip = camera.projection * vec4f(offset, 1.0);
    let normal = rotate(normalize(vertex.normal / instance.size), instance.rotation);
    let change = camera.projection * vec4f(instance_velocity(instance), 0.0);
    let depth = max(clip.w, BLUR_NEAREST_DEPTH);
    let motion = (change.xy - clip.xy / depth * change.w) / depth * vec2f(0.5, -0.5);
    // The ball, the rings and whatever is fading at the lens would leave false shade behind them.
    let is_fading = has_flag(instance.flags, FLAG_FADES)
        && distance(instance.center, camera.eye) < CLUTTER_FADE.y;
    let is_left_out = is_fading || has_flag(instance.flags, FLAG_CHARACTER | FLAG_SHARP);
    return PrepassFragment(select(clip, vec4f(2.0, 2.0, 2.0, 1.0), is_left_out), normal, motion);
}

@fragment
fn fragment_prepass(in: PrepassFragment) -> @location(0) vec4f {
    return vec4f(encode_normal(in.normal), in.motion);
}
