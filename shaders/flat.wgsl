// Draws any mesh in its instance's tint and nothing else, for the views that colour instances by
// their draw, their level of detail or their culling, and for the highlight on one draw.

struct FlatFragment {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vertex_flat(vertex: MeshVertex, instance: Instance) -> FlatFragment {
    return flat_fragment(world_position(vertex, instance), vertex.normal, instance);
}

@vertex
fn vertex_flat_prop(vertex: PropVertex, instance: Instance) -> FlatFragment {
    let offset = rotate(vertex.position * (1.0 + instance.pose.x), instance.rotation);
    return flat_fragment(instance.center + offset, vertex.normal, instance);
}

fn flat_fragment(position: vec3f, normal: vec3f, instance: Instance) -> FlatFragment {
    let light = debug_light(rotate(normal, instance.rotation));
    return FlatFragment(world_to_clip(position), srgb_to_linear(instance.tint.rgb) * light);
}

@fragment
fn fragment_flat(in: FlatFragment) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}

// The result has premultiplied alpha.
@fragment
fn fragment_highlight(in: FlatFragment) -> @location(0) vec4f {
    const MAGENTA = vec3f(1.6, 0.0, 1.2);
    const OPACITY = 0.45;
    return vec4f(MAGENTA, 1.0) * OPACITY;
}
