//! Holds every uniform, vertex and instance struct to the same layout in Rust and in WGSL.

use std::collections::BTreeSet;
use std::mem::offset_of;

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};
use wgpu::naga::common::wgsl::TypeContext;
use wgpu::naga::{AddressSpace, Binding, ShaderStage, TypeInner};
use wgpu::{VertexBufferLayout, VertexFormat};

use super::modules;
use crate::assets::{mesh, prop};
use crate::frame::{Instance, Sprite, Wire};
use crate::render::prop_meshes::PropMaterialUniforms;
use crate::render::uniforms::{
    CameraUniforms, GlazingUniforms, MaterialUniforms, PostUniforms, SceneUniforms,
};
use crate::render::vertex_layouts::{INSTANCE, MESH_VERTEX, PROP_VERTEX, SPRITE, WIRE};

#[derive(Debug, PartialEq)]
struct Field {
    name: String,
    offset: usize,
    wgsl_type: String,
}

/// A Rust type, with the WGSL type that a shader reads it as.
trait HasWgslType {
    const WGSL_TYPE: &str;
}

macro_rules! wgsl_types {
    ($($rust:ty => $wgsl:literal,)*) => {
        $(impl HasWgslType for $rust { const WGSL_TYPE: &str = $wgsl; })*
    };
}

wgsl_types! {
    f32 => "f32",
    u32 => "u32",
    Vec2 => "vec2<f32>",
    Vec3 => "vec3<f32>",
    Vec4 => "vec4<f32>",
    Quat => "vec4<f32>",
    Mat4 => "mat4x4<f32>",
    [Vec4; 9] => "array<vec4<f32>, 9>",
    [f32; 2] => "vec2<f32>",
    crate::frame::MaterialIds => "vec4<u32>",
    [u8; 4] => "vec4<f32>",
}

fn field<S, T: HasWgslType>(name: &str, offset: usize, _access: fn(&S) -> &T) -> Field {
    Field { name: name.into(), offset, wgsl_type: T::WGSL_TYPE.into() }
}

/// The size of a Rust struct, and the named fields of it.
macro_rules! rust_struct {
    ($type:ty: $($name:ident)*) => {
        (
            size_of::<$type>(),
            vec![$(field(stringify!($name), offset_of!($type, $name), |it: &$type| &it.$name)),*],
        )
    };
}

/// The size of the WGSL struct called `name`, and each field with its `@location` if it has one.
fn wgsl_struct(name: &str) -> (usize, Vec<(Field, Option<u32>)>) {
    for (module, _) in modules() {
        let Some((_, found)) = module.types.iter().find(|(_, it)| it.name.as_deref() == Some(name))
        else {
            continue;
        };
        let TypeInner::Struct { members, span } = &found.inner else { break };
        let fields = members.iter().map(|member| {
            let field = Field {
                name: member.name.clone().unwrap(),
                offset: member.offset as usize,
                wgsl_type: module.to_ctx().type_to_string(member.ty),
            };
            match member.binding {
                Some(Binding::Location { location, .. }) => (field, Some(location)),
                _ => (field, None),
            }
        });
        return (*span as usize, fields.collect());
    }
    panic!("the shaders have no struct {name}");
}

/// The WGSL type that a vertex format is read as.
fn read_as(format: VertexFormat) -> &'static str {
    match format {
        VertexFormat::Float32 => "f32",
        VertexFormat::Uint32 => "u32",
        VertexFormat::Float32x2 => "vec2<f32>",
        VertexFormat::Uint8x4 => "vec4<u32>",
        VertexFormat::Float32x3 => "vec3<f32>",
        VertexFormat::Float32x4 | VertexFormat::Unorm8x4 => "vec4<f32>",
        other => panic!("add {other:?} to this table"),
    }
}

#[test]
fn uniform_structs_have_the_same_size_and_fields() {
    let camera = rust_struct!(CameraUniforms:
        projection eye seconds right pixel_angle up width forward height ball_center ball_radius
        ball_stretch
    );
    let scene = rust_struct!(SceneUniforms:
        shadow_projection diffuse_sh haze_series sun_direction haze_top sun_irradiance city_lights
        shadow_texel_size water_level far_shore map_origin map_cell_size map_ceiling grime
        water_layer sky_rotation noise_layer fog_density fog_height lit_windows wetness
    );
    let material = rust_struct!(MaterialUniforms:
        tile_size rotation mean_color layer tint roughness normal_strength relief_depth has_metal
        emission_layer
    );
    let glazing = rust_struct!(GlazingUniforms:
        cell_size opening_min opening_max recess_depth glass_f0 spandrel_height is_shop padding
    );
    let post = rust_struct!(PostUniforms:
        eye_travel is_srgb_target gain contrast saturation exposure_time
    );
    for (name, rust) in [
        ("CameraUniforms", camera),
        ("SceneUniforms", scene),
        ("Material", material),
        ("Glazing", glazing),
        ("PostUniforms", post),
        ("PropMaterial", rust_struct!(PropMaterialUniforms: emission_strength is_blended padding)),
    ] {
        let (size, fields) = wgsl_struct(name);
        let fields: Vec<Field> = fields.into_iter().map(|(field, _)| field).collect();
        assert_eq!(rust, (size, fields), "{name}");
    }
}

#[test]
fn vertex_attributes_join_each_rust_field_to_the_wgsl_field_of_its_name() {
    let (mesh_size, mut mesh_fields) = rust_struct!(mesh::Vertex: position normal);
    // The shader reads the eight bytes of a vertex's paint as two vectors.
    let color = offset_of!(mesh::Vertex, paint.color);
    let finish = offset_of!(mesh::Vertex, paint.roughness);
    let later_bytes = [
        offset_of!(mesh::Vertex, paint.tinted),
        offset_of!(mesh::Vertex, paint.flex),
        offset_of!(mesh::Vertex, paint.glow),
        offset_of!(mesh::Vertex, paint.translucency),
    ];
    assert_eq!(later_bytes, [color + 3, finish + 1, finish + 2, finish + 3]);
    mesh_fields.extend([("color", color), ("finish", finish)].map(|(name, offset)| Field {
        name: name.into(),
        offset,
        wgsl_type: <[u8; 4]>::WGSL_TYPE.into(),
    }));

    let instance = rust_struct!(Instance: center materials size tint rotation pose variation flags);
    check_vertex_input("MeshVertex", MESH_VERTEX, (mesh_size, mesh_fields));
    check_vertex_input("Instance", INSTANCE, instance);
    check_vertex_input("Wire", WIRE, rust_struct!(Wire: start width end glow color braid));
    check_vertex_input("Sprite", SPRITE, rust_struct!(Sprite: center radius glow color));
    let prop_vertex = rust_struct!(prop::PropVertex: position normal uv color);
    check_vertex_input("PropVertex", PROP_VERTEX, prop_vertex);
}

/// Follows each field of the WGSL struct through its attribute in `layout` to a Rust field.
fn check_vertex_input(name: &str, layout: VertexBufferLayout, rust: (usize, Vec<Field>)) {
    let through_layout = wgsl_struct(name).1.into_iter().map(|(field, location)| {
        let attribute = layout.attributes.iter().find(|it| Some(it.shader_location) == location);
        let attribute = attribute.unwrap_or_else(|| panic!("{name}.{} is not fed", field.name));
        assert_eq!(read_as(attribute.format), field.wgsl_type, "{name}.{}", field.name);
        Field { offset: attribute.offset as usize, ..field }
    });
    assert_eq!(rust, (layout.array_stride as usize, through_layout.collect()), "{name}");
    let attribute_bytes: u64 = layout.attributes.iter().map(|it| it.format.size()).sum();
    assert_eq!(attribute_bytes, layout.array_stride, "{name}");
}

#[test]
fn the_shaders_have_no_uniform_or_vertex_input_that_is_not_tested_here() {
    let mut types = BTreeSet::new();
    for (module, _) in modules() {
        let globals = module.global_variables.iter().map(|(_, global)| global);
        let uniforms = globals.filter(|it| it.space == AddressSpace::Uniform).map(|it| it.ty);
        let vertex_shaders =
            module.entry_points.iter().filter(|it| it.stage == ShaderStage::Vertex);
        let inputs = vertex_shaders
            .flat_map(|shader| &shader.function.arguments)
            .filter(|argument| !matches!(argument.binding, Some(Binding::BuiltIn(_))))
            .map(|argument| argument.ty);
        types.extend(uniforms.chain(inputs).map(|it| module.to_ctx().type_to_string(it)));
    }
    let materials = format!("array<Material, {}>", crate::frame::Material::MAX_COUNT);
    let styles = <crate::assets::WindowStyle as strum::VariantArray>::VARIANTS;
    let glazings = format!("array<Glazing, {}>", styles.len());
    let uniforms =
        ["CameraUniforms", "SceneUniforms", "PostUniforms", "PropMaterial", &materials, &glazings];
    let inputs = ["MeshVertex", "PropVertex", "Instance", "Wire", "Sprite"];
    assert_eq!(types, uniforms.into_iter().chain(inputs).map(String::from).collect());
}
