// Ropes, cables and the trail. A wire thinner than a pixel would fall between the samples, so it is
// drawn a pixel wide and faded by its true width.

// Mirrors `frame::Wire`.
struct Wire {
    @location(0) start: vec3f,
    @location(1) width: f32,
    @location(2) end: vec3f,
    @location(3) glow: f32,
    // sRGB, and how much it hides of what is behind it.
    @location(4) color: vec4f,
}

struct Strip {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // The distance from the middle and the true width, in pixels, times the depth, and that depth.
    // Dividing gives them back as they are on the screen.
    @location(1) across: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) glow: f32,
}

// A little beyond the near plane (m).
const NEAREST_WIRE = 0.12;

@vertex
fn place_wire(@builtin(vertex_index) corner: u32, wire: Wire) -> Strip {
    let start = in_front(wire.start, wire.end);
    let end = in_front(wire.end, wire.start);
    let ends = array(project(start), project(end));
    let half_picture = vec2f(camera.width, camera.height) / 2.0;
    // The nudge gives a wire that is seen end on some direction.
    let along = normalize((ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * half_picture + 1e-6);

    let at_end = corner >= 2u;
    var clip = select(ends[0], ends[1], at_end);
    let width = wire.width / (clip.w * camera.pixel_angle);
    let reach = select(width, max(width, 1.0) + 1.0, WIRES) * (f32(corner & 1u) - 0.5);
    clip += vec4f(vec2f(-along.y, along.x) * reach / half_picture * clip.w, 0.0, 0.0);
    let color = vec4f(from_srgb(wire.color.rgb), wire.color.a);
    return Strip(clip, select(start, end, at_end), vec3f(reach, width, 1.0) * clip.w, color, wire.glow);
}

// `point`, moved towards `other` as far as it takes to be in front of the eye.
fn in_front(point: vec3f, other: vec3f) -> vec3f {
    let depth = dot(point - camera.eye, camera.forward) - NEAREST_WIRE;
    let other_depth = dot(other - camera.eye, camera.forward) - NEAREST_WIRE;
    return select(point, mix(point, other, depth / (depth - other_depth)), depth < 0.0 && other_depth > 0.0);
}

@fragment
fn shade_wire(in: Strip) -> @location(0) vec4f {
    let offset = in.across.x / in.across.z;
    let width = in.across.y / in.across.z;
    let drawn = max(width, 1.0);
    let cover = select(1.0, band(offset, 1.0, -drawn / 2.0, drawn / 2.0) * width / drawn, WIRES) * clarity(camera.eye, in.position);

    // It is round: brightest along its middle.
    let roundness = saturate(1.0 - 3.0 * offset * offset / ((drawn + 1.0) * (drawn + 1.0)));
    let light = light_at(in.position, UP);
    let lit = (ambient(light, UP) + sunlight() * (light.shadow * 0.5 / PI)) * in.color.a;
    return vec4f(in.color.rgb * (lit + in.glow * roundness) * roundness, in.color.a) * cover;
}
