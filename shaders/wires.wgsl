// Ropes, cables and the trail, as screen-aligned strips with phone-wire antialiasing: a wire that
// is thinner than a pixel is drawn one pixel wide, and faded by its true width.

// Mirrors `frame::Wire`.
struct Wire {
    @location(0) start: vec3f,
    @location(1) width: f32,
    @location(2) end: vec3f,
    @location(3) glow: f32,
    // An sRGB colour, and the opacity.
    @location(4) color: vec4f,
}

struct WireFragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The offset from the wire's axis and the wire's true width, both in pixels, and then 1. All
    // three are multiplied by the depth, so dividing by z undoes the perspective correction.
    @location(1) across: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) glow: f32,
}

// Wires are clipped at this depth, a little beyond the camera's near plane (m).
const WIRE_NEAR_PLANE = 0.12;

@vertex
fn vertex_wire(@builtin(vertex_index) corner: u32, wire: Wire) -> WireFragment {
    // Gives a direction to a wire that is seen end on (pixels).
    const EPSILON = 1e-6;

    let start = clip_to_near_plane(wire.start, wire.end);
    let end = clip_to_near_plane(wire.end, wire.start);
    let ends = array(world_to_clip(start), world_to_clip(end));
    let half_target = vec2f(camera.width, camera.height) / 2.0;
    let span = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * half_target;
    let along = normalize(span + EPSILON);

    let is_end = corner >= 2u;
    var clip = select(ends[0], ends[1], is_end);
    let width = wire.width / (clip.w * camera.pixel_angle);
    // The strip has one pixel more than the wire, to hold the filtered edges.
    let offset = select(width, max(width, 1.0) + 1.0, WIRES) * (f32(corner & 1u) - 0.5);
    clip += vec4f(vec2f(-along.y, along.x) * offset / half_target * clip.w, 0.0, 0.0);
    let across = vec3f(offset, width, 1.0) * clip.w;
    let color = vec4f(srgb_to_linear(wire.color.rgb), wire.color.a);
    return WireFragment(clip, select(start, end, is_end), across, color, wire.glow);
}

// Moves `point` towards `other` until it is in front of the eye.
fn clip_to_near_plane(point: vec3f, other: vec3f) -> vec3f {
    let depth = dot(point - camera.eye, camera.forward) - WIRE_NEAR_PLANE;
    let other_depth = dot(other - camera.eye, camera.forward) - WIRE_NEAR_PLANE;
    let crossing = mix(point, other, depth / (depth - other_depth));
    return select(point, crossing, depth < 0.0 && other_depth > 0.0);
}

// The result has premultiplied alpha.
@fragment
fn fragment_wire(in: WireFragment) -> @location(0) vec4f {
    // A wire is round, so it is shaded darker by this fraction at the strip's edges.
    const EDGE_DARKENING = 0.75;

    let offset = in.across.x / in.across.z;
    let width = in.across.y / in.across.z;
    let drawn_width = max(width, 1.0);
    let filtered = centered_pulse(offset, 1.0, drawn_width / 2.0) * width / drawn_width;
    let coverage = select(1.0, filtered, WIRES) * fog_transmittance(camera.eye, in.position);

    let towards_edge = 2.0 * offset / (drawn_width + 1.0);
    let roundness = saturate(1.0 - EDGE_DARKENING * square(towards_edge));
    let light = shade_unoriented(lighting_at(in.position, UP)) * in.color.a;
    return vec4f(in.color.rgb * (light + in.glow * roundness) * roundness, in.color.a) * coverage;
}
