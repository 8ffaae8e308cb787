// Imported glTF models. Each material has textures of its own, in a second bind group.

// Albedo, and opacity in alpha.
@group(1) @binding(0) var prop_color_map: texture_2d<f32>;
// The normal's x and y, roughness and metalness.
@group(1) @binding(1) var prop_detail_map: texture_2d<f32>;
@group(1) @binding(2) var prop_emission_map: texture_2d<f32>;
@group(1) @binding(3) var prop_sampler: sampler;
@group(1) @binding(4) var<uniform> prop_material: PropMaterial;

// Texels that are less opaque than this are cut out, and cast no shadow.
const ALPHA_CUTOFF = 0.5;

// Mirrors `render::prop_meshes::PropMaterialUniforms`.
struct PropMaterial {
    // The radiance of a white texel of the emission map.
    emission_strength: f32,
    // 1 if the material is see-through, and 0 if it is a cut-out.
    is_blended: u32,
    padding: vec2f,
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
    @location(6) @interpolate(flat) flags: u32,
}

// Fills in everything but `clip`. The model is scaled by one plus the instance's first pose value.
fn transform_prop(vertex: PropVertex, instance: Instance) -> PropFragment {
    var out: PropFragment;
    out.offset = rotate(vertex.position * (1.0 + instance.pose.x), instance.rotation);
    out.normal = rotate(vertex.normal, instance.rotation);
    out.uv = vertex.uv;
    out.color = vec4f(srgb_to_linear(vertex.color.rgb), vertex.color.a);
    out.center = instance.center;
    out.half_height = instance.size.y / 2.0;
    out.flags = instance.flags;
    return out;
}

@vertex
fn vertex_prop(vertex: PropVertex, instance: Instance) -> PropFragment {
    var out = transform_prop(vertex, instance);
    if has_flag(instance.flags, FLAG_CHARACTER) {
        out.offset = stretch_position(out.center + out.offset) - out.center;
        out.normal = stretch_normal(out.normal);
    }
    out.clip = world_to_clip(out.center + out.offset);
    return out;
}

@fragment
fn fragment_prop(in: PropFragment, @builtin(front_facing) is_front: bool) -> SceneOutput {
    // A smoother prop would sparkle, because its normal map's mips add no roughness.
    const MIN_ROUGHNESS = 0.08;

    let color = textureSample(prop_color_map, prop_sampler, in.uv);
    let detail = textureSample(prop_detail_map, prop_sampler, in.uv);
    let emission = textureSample(prop_emission_map, prop_sampler, in.uv).rgb;
    let face_normal = normalize(in.normal) * select(-1.0, 1.0, is_front);
    let tangent_frame = cotangent_frame(face_normal, in.offset, in.uv);
    let normal = normalize(tangent_frame * unpack_normal(detail.xy));
    let is_double_sided = in.color.a > 0.5;
    let position = in.center + in.offset;
    let is_character = has_flag(in.flags, FLAG_CHARACTER);
    let fade = select(CLUTTER_FADE, CHARACTER_FADE, is_character);
    let coverage = select(step(ALPHA_CUTOFF, color.a), color.a, prop_material.is_blended != 0u);
    let opacity = coverage * fade_in(fade, distance(position, camera.eye));
    if !(is_front || is_double_sided) || is_dithered_out(in.clip.xy, opacity) {
        discard;
    }

    let albedo = color.rgb * in.color.rgb;
    let roughness = max(detail.z, MIN_ROUGHNESS);
    let glow = emission * prop_material.emission_strength;
    var surface = Surface(position, normal, albedo, roughness, detail.w, 1.0, 1.0, glow);
    if !is_character {
        surface = weather_prop(surface, in.offset.y + in.half_height);
    }
    let lighting = lighting_at(position, face_normal);
    let view = view_from(position);
    var radiance = shade(surface, lighting, view);
    if is_character {
        radiance += character_light(albedo, normal, view);
    }
    // The ball travels with the camera, so it has no motion blur.
    let output = output_color(radiance, surface, lighting);
    return output_plain(vec4f(output.rgb, select(output.a, 1.0, is_character)));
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
