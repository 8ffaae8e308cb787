// An artist's models, each material with maps of its own.

@group(1) @binding(0) var prop_colors: texture_2d<f32>;
@group(1) @binding(1) var prop_details: texture_2d<f32>;
@group(1) @binding(2) var prop_sampler: sampler;

// Mirrors `assets::prop::Vertex`.
struct PropVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

struct Prop {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // Its last part is 1 if it is seen from behind too.
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) center: vec3f,
    @location(5) @interpolate(flat) half_height: f32,
}

fn prop_at(vertex: PropVertex, instance: Instance) -> Prop {
    let color = vec4f(from_srgb(vertex.color.rgb), vertex.color.a);
    return Prop(vec4f(), rotated(vertex.position, instance.rotation), rotated(vertex.normal, instance.rotation), vertex.uv, color, instance.center, instance.size.y / 2.0);
}

@vertex
fn place_prop(vertex: PropVertex, instance: Instance) -> Prop {
    var out = prop_at(vertex, instance);
    out.clip = project(out.center + out.offset);
    return out;
}

@vertex
fn cast_prop_shadow(vertex: PropVertex, instance: Instance) -> Prop {
    var out = prop_at(vertex, instance);
    out.clip = setting.shadow_projection * vec4f(out.center + out.offset, 1.0);
    return out;
}

@fragment
fn cut_out(in: Prop) {
    if textureSample(prop_colors, prop_sampler, in.uv).a < 0.5 {
        discard;
    }
}

@fragment
fn shade_prop(in: Prop, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = textureSample(prop_colors, prop_sampler, in.uv);
    let detail = textureSample(prop_details, prop_sampler, in.uv);
    let face = normalize(in.normal) * select(-1.0, 1.0, is_front);
    let normal = normalize(map_axes(face, in.offset, in.uv) * unpacked_normal(detail.xy));
    if color.a < 0.5 || !(is_front || in.color.a > 0.5) {
        discard;
    }
    let clean = Surface(in.center + in.offset, normal, color.rgb * in.color.rgb, max(detail.z, 0.08), detail.w, 1.0, 1.0);
    let surface = sooty(clean, in.offset.y + in.half_height);
    let light = light_at(surface.position, face);
    return present(shade(surface, light, normalize(camera.eye - surface.position)), surface, light);
}

// Right in the map, up it, and out. They come from how `uv` changes between pixels, so that a model
// needs no tangents.
fn map_axes(normal: vec3f, position: vec3f, uv: vec2f) -> mat3x3f {
    let across = cross(dpdy(position), normal);
    let down = cross(normal, dpdx(position));
    let gradients = mat2x3f(across, down) * transpose(mat2x2f(dpdx(uv), dpdy(uv)));
    // The floor is for a part whose corners all share one texel.
    let scale = sign(dot(across, dpdx(position))) / max(max(length(gradients[0]), length(gradients[1])), 1e-15);
    return mat3x3f(gradients[0] * scale, gradients[1] * -scale, normal);
}
