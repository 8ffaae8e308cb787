// The vertex inputs of meshes and props, the instance transform, and the shadow-map shader.

// Mirrors `assets::mesh::Vertex`.
struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // An sRGB colour, and in alpha how much of the instance's tint the vertex takes.
    @location(2) color: vec4f,
    // Roughness, how far the vertex follows the instance's pose, emission and translucency.
    @location(3) finish: vec4f,
}

// Mirrors `assets::prop::PropVertex`.
struct PropVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // An sRGB colour. Alpha is 1 if the material is double-sided, and otherwise 0.
    @location(3) color: vec4f,
}

// Mirrors `frame::Instance`.
struct Instance {
    @location(4) center: vec3f,
    // The materials of the sides and of the top, and the style of window.
    @location(5) materials: vec4u,
    @location(6) size: vec3f,
    // An sRGB colour, and in alpha the strength of the emissive parts, or a texture's evenness.
    @location(7) tint: vec4f,
    // A unit quaternion.
    @location(8) rotation: vec4f,
    // How far the flexible parts, such as wings, are raised and folded in, or a panel's shape.
    @location(9) pose: vec2f,
    // The seed of all the instance's random detail, or a road's number of lanes.
    @location(10) variation: u32,
    @location(11) flags: u32,
}

// The instance is a cylinder, and its texture wraps round it.
const FLAG_ROUND = 1u;
// The whole instance glows when the city's lights are on.
const FLAG_LAMP = 2u;
// The instance is a tree's trunk.
const FLAG_BARK = 8u;
// The instance is one flat face, whose top corners are drawn in by its pose.
const FLAG_PANEL = 16u;
// The panel is part of a larger level face, and is textured from the world's origin.
const FLAG_CAP = 32u;
// The paint is as smooth as glass.
const FLAG_GLOSS = 64u;
// The land lies beyond the water.
const FLAG_FAR = 128u;
// The road meets a junction at this end.
const FLAG_JUNCTION_AT_START = 256u;
const FLAG_JUNCTION_AT_END = 512u;
// The camera can pass through the instance, so it fades out near the lens.
const FLAG_FADES = 1024u;
// The instance is a part of the ball.
const FLAG_CHARACTER = 2048u;
// The instance's whole surface is emissive.
const FLAG_EMISSIVE = 4096u;
// Motion blur leaves the instance sharp.
const FLAG_SHARP = 16384u;
// The instance is a tree's crown.
const FLAG_SWAYS = 32768u;
// The pose swings the instance's arms and legs.
const FLAG_PERSON = 65536u;
// The instance's lamps come on at night, and the tint's alpha is how hard it is braking.
const FLAG_VEHICLE = 131072u;
// `materials` holds the instance's velocity, in steps of `VELOCITY_STEP` (m/s).
const FLAG_MOVES = 262144u;
const VELOCITY_STEP = 0.25;
// The wall has an advertisement painted on it.
const FLAG_ADVERT = 524288u;
// The instance is a row of seats, with people painted in it.
const FLAG_CROWD = 1048576u;
// The weather has mottled the paint.
const FLAG_WORN = 2097152u;
// The instance is an upright cylinder of planks.
const FLAG_STAVES = 4194304u;

// The distances from the eye over which a tree, a car or a post fades in (m). The ball is a little
// further away than that, so nothing of the kind can hide it.
const CLUTTER_FADE = vec2f(2.0, 4.6);

fn has_flag(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

// Screen-door transparency: true for the fraction of pixels that a surface of this opacity leaves
// out.
fn is_dithered_out(pixel_center: vec2f, opacity: f32) -> bool {
    return opacity <= bayer(pixel_center);
}

fn rotate(vector: vec3f, quaternion: vec4f) -> vec3f {
    let axis = quaternion.xyz;
    return vector + 2.0 * cross(axis, cross(axis, vector) + quaternion.w * vector);
}

// The vertex's place in the world, relative to the instance's centre.
fn world_offset(vertex: MeshVertex, instance: Instance) -> vec3f {
    let pose = vertex.finish.y * instance.pose;
    var posed = vertex.position * vec3f(1.0, 1.0, 1.0 - pose.y) + UP * pose.x;
    if has_flag(instance.flags, FLAG_PANEL) && posed.y > 0.0 {
        posed.x += select(-instance.pose.y, instance.pose.x, posed.x < 0.0);
    }
    return rotate(posed * instance.size, instance.rotation);
}

fn world_position(vertex: MeshVertex, instance: Instance) -> vec3f {
    return instance.center + world_offset(vertex, instance);
}

@vertex
fn vertex_shadow(vertex: MeshVertex, instance: Instance) -> @builtin(position) vec4f {
    return scene.shadow_projection * vec4f(world_position(vertex, instance), 1.0);
}
