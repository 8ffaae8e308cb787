//! Writes a dressed city as one .glb. Pieces that are alike share a mesh, and each is a node.

mod geometry;
mod glb;
mod materials;

use std::collections::HashMap;

use anyhow::Result;
use geometry::Geometry;
use glam::{Quat, Vec3};
use glb::Glb;
use materials::Materials;
use serde_json::{Value, json};

use crate::assets::{Surfaces, prop};
use crate::frame::{Instance, Item, Model, Shading};

pub struct Exported {
    pub bytes: Vec<u8>,
    pub nodes: usize,
    pub meshes: usize,
    pub materials: usize,
}

/// What two items must have in common to share a mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Likeness {
    model: Model,
    tint: [u8; 3],
    /// For a textured piece, whose maps keep their size in metres: its layers, and its size in mm.
    dressing: Option<([u16; 2], [u32; 3])>,
}

struct Exporter<'a> {
    glb: Glb,
    materials: Materials<'a>,
    props: &'a [prop::Model],
    /// The primitives of each likeness, less its tint and so its materials.
    shapes: HashMap<Likeness, Vec<Value>>,
}

pub fn glb(items: &[Item], surfaces: &Surfaces, props: &[prop::Model]) -> Result<Exported> {
    let mut exporter = Exporter {
        glb: Glb::default(),
        materials: Materials::new(surfaces),
        props,
        shapes: HashMap::new(),
    };
    let mut meshes = HashMap::new();
    for item in items {
        let likeness = Likeness::of(item);
        let mesh = match meshes.get(&likeness) {
            Some(&mesh) => mesh,
            None => exporter.add_mesh(likeness)?,
        };
        meshes.insert(likeness, mesh);
        let Instance { center, rotation, size, .. } = item.instance;
        let mut node = json!({"mesh": mesh, "translation": center});
        if rotation != Quat::IDENTITY {
            node["rotation"] = json!(rotation.normalize());
        }
        if item.shading == Shading::Painted {
            node["scale"] = json!(size);
        }
        exporter.glb.add("nodes", node);
    }
    let Exporter { mut glb, .. } = exporter;
    glb.add("scenes", json!({"name": "City", "nodes": Value::from_iter(0..items.len())}));
    Ok(Exported {
        nodes: items.len(),
        meshes: meshes.len(),
        materials: glb.count("materials"),
        bytes: glb.finish()?,
    })
}

impl Likeness {
    fn of(Item { shading, model, instance }: &Item) -> Self {
        let [red, green, blue, _] = instance.tint;
        let is_textured = matches!(shading, Shading::Windows | Shading::Textured);
        Self {
            model: if *model == Model::Foliage { Model::MiddleFoliage } else { *model },
            tint: [red, green, blue],
            dressing: is_textured.then(|| {
                (instance.materials, (instance.size * 1000.0).round().as_uvec3().to_array())
            }),
        }
    }
}

impl Exporter<'_> {
    fn add_mesh(&mut self, likeness: Likeness) -> Result<usize> {
        let Self { glb, materials, props, shapes } = self;
        let primitives: Vec<Value> = match (likeness.model, likeness.dressing) {
            (Model::Prop(index), _) => {
                let part = |part: &prop::Part| {
                    Ok(glb::with_material(
                        Geometry::of_prop(part).write(glb),
                        materials::of_prop(glb, &part.material)?,
                    ))
                };
                props[usize::from(index)].parts.iter().map(part).collect::<Result<_>>()?
            }
            (model, None) => vec![glb::with_material(
                Geometry::painted(model, likeness.tint).write(glb),
                materials.paint(glb),
            )],
            (model, Some((layers, size))) => {
                let size = Vec3::from_array(size.map(|millimetres| millimetres as f32 / 1000.0));
                let parts =
                    shapes.entry(Likeness { tint: [0; 3], ..likeness }).or_insert_with(|| {
                        [false, true]
                            .map(|is_top| {
                                Geometry::textured(
                                    model,
                                    size,
                                    is_top,
                                    materials.repeat(layers[usize::from(is_top)]),
                                )
                                .write(glb)
                            })
                            .into()
                    });
                // As in the game, a roof of another material takes no tint.
                let tint = |layer: u16| if layer == layers[0] { likeness.tint } else { [255; 3] };
                let part = |(part, layer): (&Value, u16)| {
                    Ok(glb::with_material(
                        part.clone(),
                        materials.of_layer(glb, layer, tint(layer))?,
                    ))
                };
                parts.iter().zip(layers).map(part).collect::<Result<_>>()?
            }
        };
        Ok(glb.add(
            "meshes",
            json!({"name": format!("{:?}", likeness.model), "primitives": primitives}),
        ))
    }
}
