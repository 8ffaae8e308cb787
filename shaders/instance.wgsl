// The vertex inputs of the built-in meshes, the instance transform, and the shadow-map shader.

// Mirrors `assets::mesh::Vertex`.
struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // An sRGB colour, and in alpha how much of the instance's tint the vertex takes.
    @location(2) color: vec4f,
    // Roughness, how far the vertex follows the instance's pose, emission and translucency.
    @location(3) finish: vec4f,
}

// Mirrors `frame::Instance`.
struct Instance {
    @location(4) center: vec3f,
    // The texture layers of the sides and of the top.
    @location(5) materials: vec2u,
    @location(6) size: vec3f,
    // An sRGB colour, and in alpha the strength of the emissive parts.
    @location(7) tint: vec4f,
    // A unit quaternion.
    @location(8) rotation: vec4f,
    // How far the flexible parts, such as wings, are raised and folded in.
    @location(9) pose: vec2f,
    // The seed of all the instance's random detail.
    @location(10) variation: u32,
    @location(11) flags: u32,
}

// The instance is a cylinder, and its texture wraps round it.
const FLAG_ROUND = 1u;
// The whole instance glows when the city's lights are on.
const FLAG_LAMP = 2u;
// The instance is a tree's trunk.
const FLAG_BARK = 8u;

fn has_flag(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

fn rotate(vector: vec3f, quaternion: vec4f) -> vec3f {
    let axis = quaternion.xyz;
    return vector + 2.0 * cross(axis, cross(axis, vector) + quaternion.w * vector);
}

fn world_position(vertex: MeshVertex, instance: Instance) -> vec3f {
    let pose = vertex.finish.y * instance.pose;
    let posed = vertex.position * vec3f(1.0, 1.0, 1.0 - pose.y) + UP * pose.x;
    return instance.center + rotate(posed * instance.size, instance.rotation);
}

@vertex
fn vertex_shadow(vertex: MeshVertex, instance: Instance) -> @builtin(position) vec4f {
    return scene.shadow_projection * vec4f(world_position(vertex, instance), 1.0);
}
