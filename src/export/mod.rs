//! Exports the city as one binary glTF file. Knows no window, game or file system.
//!
//! Each item of the scene becomes a node, and identical items share a mesh.

mod geometry;
mod glb;
mod materials;

use std::collections::HashMap;

use anyhow::Result;
use geometry::Geometry;
use glam::{Quat, Vec3};
use glb::GlbBuilder;
use gltf::json::mesh::Primitive;
use gltf::json::scene::UnitQuaternion;
use gltf::json::{Index, Mesh, Node, Scene};
use materials::{CityMaterials, add_prop_material};

use crate::assets::{Surfaces, mesh, prop};
use crate::frame::{Instance, Item, LEVEL, Model, Shading};
use crate::render::mesh_of;

/// The bytes of a .glb file, and how many of each thing it holds.
pub struct Exported {
    pub bytes: Vec<u8>,
    pub nodes: usize,
    pub meshes: usize,
    pub materials: usize,
}

/// Two items share a mesh if their keys are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MeshKey {
    model: Model,
    tint: [u8; 3],
    /// A panel's pose, in millionths.
    taper: [i32; 2],
    texturing: Option<Texturing>,
}

/// Textures keep their size in metres, so a textured piece cannot be scaled by its node, and needs
/// a mesh for each size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Texturing {
    /// The material layers of the sides and of the top.
    layers: [u16; 2],
    size_in_millimetres: [u32; 3],
}

struct Exporter<'a> {
    glb: GlbBuilder,
    materials: CityMaterials<'a>,
    props: &'a [prop::PropModel],
    meshes: HashMap<MeshKey, Index<Mesh>>,
    /// The sides and top of each textured shape, with no material, so that tints share vertices.
    shapes: HashMap<MeshKey, [Option<Primitive>; 2]>,
}

pub fn to_glb(items: &[Item], surfaces: &Surfaces, props: &[prop::PropModel]) -> Result<Exported> {
    let mut exporter = Exporter {
        glb: GlbBuilder::default(),
        materials: CityMaterials::new(surfaces),
        props,
        meshes: HashMap::new(),
        shapes: HashMap::new(),
    };
    let nodes = items.iter().map(|item| exporter.add_node(item)).collect::<Result<_>>()?;
    let mut glb = exporter.glb;
    let city =
        Scene { name: Some("City".into()), nodes, extensions: None, extras: Default::default() };
    glb.root.scene = Some(glb.root.push(city));
    Ok(Exported {
        nodes: glb.root.nodes.len(),
        meshes: glb.root.meshes.len(),
        materials: glb.root.materials.len(),
        bytes: glb.finish()?,
    })
}

impl MeshKey {
    fn of(Item { shading, model, instance }: &Item) -> Self {
        let [red, green, blue, _] = instance.tint;
        let is_textured = matches!(shading, Shading::Windows | Shading::Textured | Shading::Land);
        let (is_panel, [side, top]) = (*model == Model::Panel, instance.materials);
        // A panel has one face, so one that is a roof has the roof's material all over.
        let is_roof = is_panel && side != top && (instance.rotation * Vec3::Z).y > LEVEL;
        Self {
            model: if *model == Model::Foliage { Model::MiddleFoliage } else { *model },
            tint: if is_roof { [255; 3] } else { [red, green, blue] },
            taper: instance
                .pose
                .map(|inset| if is_panel { (inset * 1e6).round() as i32 } else { 0 }),
            texturing: is_textured.then(|| Texturing {
                layers: if is_roof { [top; 2] } else { [side, top] },
                size_in_millimetres: (instance.size * 1000.0).round().as_uvec3().to_array(),
            }),
        }
    }

    /// The model's mesh, with a panel's top corners drawn in.
    fn mesh(self) -> mesh::Mesh {
        let ([left, right], mut mesh) =
            (self.taper.map(|inset| inset as f32 / 1e6), mesh_of(self.model));
        for position in mesh.vertices.iter_mut().map(|it| &mut it.position).filter(|it| it.y > 0.0)
        {
            position.x += if position.x < 0.0 { left } else { -right };
        }
        mesh
    }
}

impl Exporter<'_> {
    fn add_node(&mut self, item: &Item) -> Result<Index<Node>> {
        let Instance { center, rotation, size, .. } = item.instance;
        let key = MeshKey::of(item);
        let node = Node {
            mesh: Some(self.mesh(key)?),
            translation: Some(center.into()),
            rotation: (rotation != Quat::IDENTITY)
                .then(|| UnitQuaternion(rotation.normalize().into())),
            scale: (key.texturing.is_none() && item.shading != Shading::Prop)
                .then_some(size.into()),
            ..Node::default()
        };
        Ok(self.glb.root.push(node))
    }

    /// Returns the mesh for `key`, adding it to the file if it is new.
    fn mesh(&mut self, key: MeshKey) -> Result<Index<Mesh>> {
        if let Some(&mesh) = self.meshes.get(&key) {
            return Ok(mesh);
        }
        let primitives = match (key.model, key.texturing) {
            (Model::Prop(index), _) => self.prop_primitives(index.into())?,
            (_, Some(texturing)) => self.textured_primitives(key, texturing)?,
            (_, None) => {
                let shape = Geometry::painted(&key.mesh(), key.tint).add_to(&mut self.glb);
                vec![Primitive { material: Some(self.materials.paint(&mut self.glb)), ..shape }]
            }
        };
        let mesh = self.glb.root.push(Mesh {
            name: Some(format!("{:?}", key.model)),
            primitives,
            weights: None,
            extensions: None,
            extras: Default::default(),
        });
        self.meshes.insert(key, mesh);
        Ok(mesh)
    }

    fn prop_primitives(&mut self, index: usize) -> Result<Vec<Primitive>> {
        let Self { glb, props, .. } = self;
        let primitive = |part: &prop::Part| {
            let shape = Geometry::of_prop(part).add_to(glb);
            Ok(Primitive { material: Some(add_prop_material(glb, &part.material)?), ..shape })
        };
        props[index].parts.iter().map(primitive).collect()
    }

    fn textured_primitives(
        &mut self,
        key: MeshKey,
        texturing: Texturing,
    ) -> Result<Vec<Primitive>> {
        let Self { glb, materials, shapes, .. } = self;
        let Texturing { layers, size_in_millimetres } = texturing;
        let size = Vec3::from(size_in_millimetres.map(|side| side as f32 / 1000.0));
        let sides_and_top = shapes.entry(MeshKey { tint: [255; 3], ..key }).or_insert_with(|| {
            [false, true].map(|is_top| {
                let tile_size = materials.tile_size(layers[usize::from(is_top)]);
                let is_round = key.model == Model::Tower;
                let has_faces = !is_top || key.model != Model::Panel;
                has_faces.then(|| {
                    Geometry::textured(&key.mesh(), is_round, size, is_top, tile_size).add_to(glb)
                })
            })
        });
        let primitive = |(shape, layer): (&Primitive, u16)| {
            // As in the game, a roof of another material than the walls is not tinted.
            let tint = if layer == layers[0] { key.tint } else { [255; 3] };
            Ok(Primitive { material: Some(materials.of_layer(glb, layer, tint)?), ..shape.clone() })
        };
        sides_and_top.iter().flatten().zip(layers).map(primitive).collect()
    }
}
