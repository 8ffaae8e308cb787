// Instances of the meshes, in three kinds of shading: painted, textured, and with windows.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // sRGB, and how much of the tint it takes.
    @location(2) color: vec4f,
    // Roughness, flex, glow and translucency.
    @location(3) finish: vec4f,
}

// Mirrors `frame::Instance`.
struct Instance {
    @location(4) center: vec3f,
    @location(5) materials: vec2u,
    @location(6) size: vec3f,
    @location(7) tint: vec4f,
    @location(8) rotation: vec4f,
    @location(9) pose: vec2f,
    @location(10) variation: u32,
    @location(11) flags: u32,
}

const ROUND = 1u;
const LAMP = 2u;
const BARK = 8u;
// The radiance of a white glow at full strength.
const GLOW = 8.0;
// Paint that is smoother than this mirrors the street.
const LACQUERED = 0.29;

fn rotated(vector: vec3f, rotation: vec4f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn placed(vertex: Vertex, instance: Instance) -> vec3f {
    let posed = vertex.position * vec3f(1.0, 1.0, 1.0 - vertex.finish.y * instance.pose.y) + UP * (vertex.finish.y * instance.pose.x);
    return instance.center + rotated(posed * instance.size, instance.rotation);
}

@vertex
fn cast_shadow(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return setting.shadow_projection * vec4f(placed(vertex, instance), 1.0);
}

struct Painted {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) albedo: vec3f,
    // Roughness, glow, translucency, and 1 for bark.
    @location(3) @interpolate(flat) finish: vec4f,
}

@vertex
fn place_painted(vertex: Vertex, instance: Instance) -> Painted {
    let position = placed(vertex, instance);
    let tint = from_srgb(instance.tint.rgb);
    let albedo = select(from_srgb(vertex.color.rgb) * mix(vec3f(1.0), tint, vertex.color.a), tint, VIEW == LAYERS);
    let glow = select(vertex.finish.z * instance.tint.a, 0.03 + setting.lights, (instance.flags & LAMP) != 0u);
    let normal = rotated(normalize(vertex.normal / instance.size), instance.rotation);
    return Painted(project(position), position, normal, albedo, vec4f(vertex.finish.x, glow * GLOW, vertex.finish.w, f32((instance.flags & BARK) != 0u)));
}

// The smoothest is a car's glass. Its image is blue, or brick would turn it to mud.
fn lacquered(color: vec3f, surface: Surface, light: Light, view: vec3f) -> vec3f {
    let polish = 1.0 - surface.roughness / LACQUERED;
    let image = mirror_image(surface.position, reflect(-view, surface.normal), 0.1, light);
    let coating = mix(vec3f(1.0), vec3f(0.3, 0.75, 1.2), polish * polish);
    return mix(color, image * coating, fresnel(0.24 * polish + 0.04, 0.7, dot(surface.normal, view)));
}

@fragment
fn shade_painted(in: Painted) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let light = light_at(in.position, normal);
    var surface = Surface(in.position, normal, in.albedo, in.finish.x, 0.0, 1.0, 1.0);
    if FINE && in.finish.w > 0.0 {
        surface = furrowed(surface);
    }
    let through = sunlight() * (light.shadow * in.finish.z * (0.3 + saturate(-dot(normal, setting.sun_direction))) / PI);
    let view = normalize(camera.eye - in.position);
    var color = shade(surface, light, view) + in.albedo * (through + in.finish.y);
    if in.finish.x < LACQUERED {
        color = lacquered(color, surface, light, view);
    }
    return present(color, surface, light);
}

// These pieces are never turned.
struct Textured {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) center: vec3f,
    @location(3) @interpolate(flat) half_size: vec3f,
    @location(4) @interpolate(flat) tint: vec3f,
    // The layer of this face and of the sides, the variation and the flags.
    @location(5) @interpolate(flat) codes: vec4u,
    // Only at low quality, where a face makes do with how open its corners are.
    @location(6) open: vec4f,
}

@vertex
fn place_textured(vertex: Vertex, instance: Instance) -> Textured {
    let offset = vertex.position * instance.size;
    let layer = select(instance.materials.x, instance.materials.y, vertex.normal.y > LEVEL);
    let tint = select(vec3f(1.0), from_srgb(instance.tint.rgb), layer == instance.materials.x);
    let codes = vec4u(layer, instance.materials.x, instance.variation, instance.flags);
    var open = vec4f(1.0);
    if !FINE {
        open = openness(instance.center + offset, vertex.normal);
    }
    return Textured(project(instance.center + offset), offset, vertex.normal, instance.center, instance.size / 2.0, tint, codes, open);
}

fn light_on(face: Face, corners: vec4f) -> Light {
    if FINE {
        return light_at(face.position, face.normal);
    }
    return light_under(saturate(corners), face.position, face.normal);
}

// A face whose map starts at its lower left corner, with the distances to its edges.
struct Side {
    face: Face,
    before: vec2f,
    beyond: vec2f,
    // All the way round, on a round tower.
    width: f32,
}

fn side_of(in: Textured) -> Side {
    var face = face_at(in.center + in.offset, normalize(in.normal), dpdx(in.offset), dpdy(in.offset));
    let half = in.half_size * mat2x3f(abs(face.right), abs(face.up));
    face.place = on_face(face, in.offset).xy + half;
    if (in.codes.w & ROUND) == 0u {
        return Side(face, face.place, 2.0 * half - face.place, 2.0 * half.x);
    }
    if abs(face.normal.y) > LEVEL {
        return Side(face, vec2f(in.half_size.x - length(in.offset.xz)), vec2f(1e3), 2.0 * half.x);
    }
    face.place.x = (PI - atan2(in.offset.z, in.offset.x)) * in.half_size.x;
    return Side(face, vec2f(1e3, face.place.y), vec2f(1e3, 2.0 * half.y - face.place.y), 2.0 * PI * in.half_size.x);
}

@fragment
fn shade_textured(in: Textured) -> @location(0) vec4f {
    let side = side_of(in);
    var surface = plain_surface(side.face, in.codes.x);
    surface.albedo *= in.tint;
    surface = weathered(surface, side.face, side.before, side.beyond, in.codes.z);
    if in.codes.x != in.codes.y {
        // Soot keeps a pale roof from glaring at noon, and it darkens towards its parapet.
        surface.albedo /= 1.0 + 1.6 * luminance(materials[in.codes.x].mean_color);
        let edges = min(side.before, side.beyond);
        surface.occlusion *= mix(0.55, 1.0, smoothstep(0.5, 2.6, min(edges.x, edges.y)));
    }
    surface.occlusion *= top_light(surface.normal, side.face) * side_light(side.face);
    let light = light_on(side.face, in.open);
    return present(shade(surface, light, normalize(camera.eye - surface.position)), surface, light);
}

// After dark, some towers are lit upwards from each of their high setbacks.
fn floodlight(side: Side, variation: u32) -> vec3f {
    let own = hash(vec2f(2.0), variation);
    let is_lit = own.x < 0.45 && side.face.position.y - side.before.y > 75.0 && side.before.y + side.beyond.y < 40.0;
    let color = mix(vec3f(1.0, 0.62, 0.28), vec3f(0.7, 0.85, 1.0), step(0.7, own.y));
    return color * (f32(is_lit) * setting.lights * 2.6 / (1.0 + side.before.y * side.before.y / 50.0));
}

@fragment
fn shade_windows(in: Textured) -> @location(0) vec4f {
    let side = side_of(in);
    let view = normalize(camera.eye - side.face.position);
    let material = materials[in.codes.x];
    var facade = facade_at(side.face, in.codes.x, in.tint, on_face(side.face, -view));
    facade.wall = weathered(facade.wall, side.face, side.before, side.beyond, in.codes.z);
    facade.wall.albedo *= sill_stains(side.face, material, in.codes.z);
    var glow = vec3f(0.0);
    if material.is_shop > 0.0 {
        let board = sign_at(side.face, side.width, in.codes.z);
        facade.wall.albedo = mix(facade.wall.albedo, board.albedo, board.cover);
        facade.wall.normal = normalize(mix(facade.wall.normal, side.face.normal, board.cover));
        glow = board.glow;
    }
    // The cornice above hides some of the sky.
    facade.wall.occlusion *= mix(0.7, 1.0, smoothstep(0.0, 1.4, side.beyond.y)) * top_light(facade.wall.normal, side.face) * side_light(side.face);
    glow += facade.wall.albedo * floodlight(side, in.codes.z);
    let light = light_on(side.face, in.open);
    var color = shade(facade.wall, light, view) + glow;
    if facade.glass > 0.0 {
        // Each side of a building has rooms of its own.
        let facing = select(u32(dot(in.normal, vec3f(1.0, 0.0, 2.0)) + 2.5), 0u, (in.codes.w & ROUND) != 0u);
        facade.cell += vec2f(f32(facing) * 64.0, round((in.center.y - in.half_size.y) / material.cell.y + 0.25));
        color = mix(color, glazing(facade, side.face, material, in.tint, in.codes.z, light, view), facade.glass);
    }
    return present(color * far_storeys(side.face, in.codes.z), facade.wall, light);
}
