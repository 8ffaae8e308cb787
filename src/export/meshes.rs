//! Adds each item's mesh to the file. Identical items share one.

use std::collections::HashMap;

use anyhow::Result;
use glam::Vec3;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Mesh};

use super::geometry::{Faces, Geometry};
use super::glb::GlbBuilder;
use super::materials::{CityMaterials, Key, add_prop_material};
use crate::assets::prop::PropModel;
use crate::assets::{color, mesh};
use crate::frame::{Instance, Item, LEVEL, MaterialIds, Model, Shading};
use crate::render::mesh_of;

/// Two items share a mesh if their keys are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MeshKey {
    model: Model,
    tint: [u8; 3],
    is_lamp: bool,
    /// A panel's pose, in millionths.
    taper: [i32; 2],
    texturing: Option<Texturing>,
}

/// Textures keep their size in metres, so a textured piece cannot be scaled by its node, and needs
/// a mesh for each size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Texturing {
    materials: MaterialIds,
    size_in_millimetres: [u32; 3],
}

pub struct Meshes<'a> {
    materials: CityMaterials<'a>,
    /// The name and the model of each `Model::Prop`.
    props: &'a [(&'a str, PropModel)],
    meshes: HashMap<MeshKey, Index<Mesh>>,
    /// The faces of each textured shape, and their number of vertices. All its tints share them.
    shapes: HashMap<(MeshKey, Faces), Option<(Primitive, usize)>>,
    /// The vertex colours for each number of vertices and tint.
    colors: HashMap<(usize, [u8; 3]), Option<Index<Accessor>>>,
}

impl MeshKey {
    fn of(Item { shading, model, instance }: &Item) -> Self {
        let [red, green, blue, _] = instance.tint;
        let is_textured = shading.is_building() || *shading == Shading::Land;
        let (is_panel, materials @ MaterialIds { side, top, .. }) =
            (*model == Model::Panel, instance.materials);
        // A panel has one face, so one that is a roof has the roof's material all over.
        let is_roof = is_panel && side != top && (instance.rotation * Vec3::Z).y > LEVEL;
        Self {
            model: if *model == Model::Foliage { Model::MiddleFoliage } else { *model },
            tint: if is_roof { [255; 3] } else { [red, green, blue] },
            is_lamp: instance.flags & Instance::LAMP != 0,
            taper: instance
                .pose
                .map(|inset| if is_panel { (inset * 1e6).round() as i32 } else { 0 }),
            texturing: is_textured.then(|| Texturing {
                materials: if is_roof { MaterialIds::plain(top) } else { materials },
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

impl<'a> Meshes<'a> {
    pub fn new(materials: CityMaterials<'a>, props: &'a [(&'a str, PropModel)]) -> Self {
        Self {
            materials,
            props,
            meshes: HashMap::new(),
            shapes: HashMap::new(),
            colors: HashMap::new(),
        }
    }

    /// Returns the mesh of `item`, and the scale that its node needs. A new mesh is called `name`.
    pub fn get(
        &mut self,
        glb: &mut GlbBuilder,
        name: &str,
        item: &Item,
    ) -> Result<(Index<Mesh>, Vec3)> {
        let key = MeshKey::of(item);
        let scale = match (key.model, key.texturing) {
            (Model::Prop(_), _) => Vec3::splat(1.0 + item.instance.pose[0]),
            (_, Some(_)) => Vec3::ONE,
            (_, None) => item.instance.size,
        };
        if let Some(&mesh) = self.meshes.get(&key) {
            return Ok((mesh, scale));
        }
        let primitives = match (key.model, key.texturing) {
            (Model::Prop(index), _) => prop_primitives(glb, &self.props[usize::from(index)])?,
            (_, Some(texturing)) => self.textured_primitives(glb, key, texturing)?,
            (_, None) => {
                let material = self
                    .materials
                    .get(glb, if key.is_lamp { Key::Lamp(key.tint) } else { Key::Paint })?;
                vec![Primitive {
                    material: Some(material),
                    ..Geometry::painted(&key.mesh(), key.tint).add_to(glb)
                }]
            }
        };
        let name = Some(name.into());
        let mesh = glb.root.push(Mesh {
            name,
            primitives,
            weights: None,
            extensions: None,
            extras: Default::default(),
        });
        self.meshes.insert(key, mesh);
        Ok((mesh, scale))
    }

    fn textured_primitives(
        &mut self,
        glb: &mut GlbBuilder,
        key: MeshKey,
        texturing: Texturing,
    ) -> Result<Vec<Primitive>> {
        let MaterialIds { side, top, windows, .. } = texturing.materials;
        let size = Vec3::from(texturing.size_in_millimetres.map(|side| side as f32 / 1000.0));
        // As in the game, the tint is for the walls, and for a top of the same material.
        let parts = [
            Some((Faces::Sides, Key::Scan(side), key.tint)),
            Some((Faces::Top, Key::Scan(top), if top == side { key.tint } else { [255; 3] })),
            (windows != 0).then_some((Faces::Windows, Key::Windows(windows), [255; 3])),
        ];
        let mut primitives = Vec::new();
        for (faces, material, tint) in parts.into_iter().flatten() {
            let shape = self
                .shapes
                .entry((MeshKey { tint: [255; 3], ..key }, faces))
                .or_insert_with(|| {
                    let to_uv = |metres, width| self.materials.uv(material, metres, width);
                    let geometry = Geometry::textured(
                        &key.mesh(),
                        key.model == Model::Tower,
                        size,
                        faces,
                        to_uv,
                    );
                    (geometry.vertex_count() > 0)
                        .then(|| (geometry.add_to(glb), geometry.vertex_count()))
                });
            let Some((mut primitive, count)) = shape.clone() else { continue };
            let colors = self.colors.entry((count, tint));
            let colors = colors
                .or_insert_with(|| glb.add_attribute(&vec![color::linear(tint).to_array(); count]));
            primitive
                .attributes
                .extend(colors.map(|accessor| (Valid(Semantic::Colors(0)), accessor)));
            primitives.push(Primitive {
                material: Some(self.materials.get(glb, material)?),
                ..primitive
            });
        }
        Ok(primitives)
    }
}

fn prop_primitives(
    glb: &mut GlbBuilder,
    (name, model): &(&str, PropModel),
) -> Result<Vec<Primitive>> {
    let primitive = |(number, part): (usize, &crate::assets::prop::Part)| {
        let name = if number == 1 { name.to_string() } else { format!("{name} {number}") };
        let material = add_prop_material(glb, &name, &part.material)?;
        Ok(Primitive { material: Some(material), ..Geometry::of_prop(part).add_to(glb) })
    };
    (1..).zip(&model.parts).map(primitive).collect()
}
