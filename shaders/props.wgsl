// Imported glTF models. Each material has textures of its own, in a second bind group.

// Albedo, and opacity in alpha.
@group(1) @binding(0) var prop_color_map: texture_2d<f32>;
// The normal's x and y, roughness and metalness.
@group(1) @binding(1) var prop_detail_map: texture_2d<f32>;
@group(1) @binding(2) var prop_sampler: sampler;

// Texels that are less opaque than this are cut out.
const ALPHA_CUTOFF = 0.5;

// Mirrors `assets::prop::Vertex`.
struct PropVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // An sRGB colour. Alpha is 1 if the material is double-sided, and otherwise 0.
    @location(3) color: vec4f,
}

struct PropFragment {
    @builtin(position) clip: vec4f,
    // The position, relative to the instance's centre.
    @location(0) offset: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // The vertex's colour in linear light, with the same alpha.
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) center: vec3f,
    @location(5) @interpolate(flat) half_height: f32,
}

// Fills in everything but `clip`.
fn transform_prop(vertex: PropVertex, instance: Instance) -> PropFragment {
    var out: PropFragment;
    out.offset = rotate(vertex.position, instance.rotation);
    out.normal = rotate(vertex.normal, instance.rotation);
    out.uv = vertex.uv;
    out.color = vec4f(srgb_to_linear(vertex.color.rgb), vertex.color.a);
    out.center = instance.center;
    out.half_height = instance.size.y / 2.0;
    return out;
}

@vertex
fn vertex_prop(vertex: PropVertex, instance: Instance) -> PropFragment {
    var out = transform_prop(vertex, instance);
    out.clip = world_to_clip(out.center + out.offset);
    return out;
}

@fragment
fn fragment_prop(in: PropFragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    // A smoother prop would sparkle, because its normal map's mips add no roughness.
    const MIN_ROUGHNESS = 0.08;

    let color = textureSample(prop_color_map, prop_sampler, in.uv);
    let detail = textureSample(prop_detail_map, prop_sampler, in.uv);
    let face_normal = normalize(in.normal) * select(-1.0, 1.0, is_front);
    let tangent_frame = cotangent_frame(face_normal, in.offset, in.uv);
    let normal = normalize(tangent_frame * unpack_normal(detail.xy));
    let is_double_sided = in.color.a > 0.5;
    let position = in.center + in.offset;
    let opacity = fade_in(CLUTTER_FADE, distance(position, camera.eye));
    let is_faded = is_dithered_out(in.clip.xy, opacity);
    if color.a < ALPHA_CUTOFF || !(is_front || is_double_sided) || is_faded {
        discard;
    }

    let albedo = color.rgb * in.color.rgb;
    let clean = Surface(position, normal, albedo, max(detail.z, MIN_ROUGHNESS), detail.w, 1.0, 1.0);
    let surface = weather_prop(clean, in.offset.y + in.half_height);
    let lighting = lighting_at(position, face_normal);
    return output_color(shade(surface, lighting, view_from(position)), surface, lighting);
}

@vertex
fn vertex_prop_shadow(vertex: PropVertex, instance: Instance) -> PropFragment {
    var out = transform_prop(vertex, instance);
    out.clip = scene.shadow_projection * vec4f(out.center + out.offset, 1.0);
    return out;
}

@fragment
fn fragment_prop_shadow(in: PropFragment) {
    if textureSample(prop_color_map, prop_sampler, in.uv).a < ALPHA_CUTOFF {
        discard;
    }
}

// Builds the tangent frame from screen-space derivatives (Schüler's cotangent frame), so that a
// model needs no tangents of its own. The columns are the tangent, bitangent and normal.
fn cotangent_frame(normal: vec3f, position: vec3f, uv: vec2f) -> mat3x3f {
    // Keeps the frame finite on a triangle whose corners all have the same uv.
    const MIN_GRADIENT = 1e-15;

    let across = cross(dpdy(position), normal);
    let down = cross(normal, dpdx(position));
    let gradients = mat2x3f(across, down) * transpose(mat2x2f(dpdx(uv), dpdy(uv)));
    let longest = max(max(length(gradients[0]), length(gradients[1])), MIN_GRADIENT);
    let scale = sign(dot(across, dpdx(position))) / longest;
    return mat3x3f(gradients[0] * scale, gradients[1] * -scale, normal);
}
