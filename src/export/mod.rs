//! Exports the city as one binary glTF file, with its sun and cameras. Knows no window, game or file
//! system.
//!
//! A district is a node that holds a node for each of its buildings, and those hold their items.

mod geometry;
mod glb;
mod materials;
mod meshes;

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Quat, Vec3};
use glb::GlbBuilder;
use gltf::json::extensions::scene::khr_lights_punctual::{self, KhrLightsPunctual, Light};
use gltf::json::scene::UnitQuaternion;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Camera, Index, Node, Scene, camera, extensions};
use materials::CityMaterials;
use meshes::Meshes;

use crate::assets::Surfaces;
use crate::assets::look::DistrictName;
use crate::assets::prop::PropModel;
use crate::frame::{Eye, Item, Material};

/// The game's unit of irradiance, in lux. Importers divide by this to get their own unit back.
const LUX: f32 = 683.0;
const FAR_PLANE: f32 = 5000.0;

/// Everything that goes into the file.
pub struct Contents<'a> {
    /// The named items of each named group of each district.
    pub districts: BTreeMap<DistrictName, BTreeMap<String, Vec<(String, Item)>>>,
    pub surfaces: &'a Surfaces,
    pub materials: &'a [Material],
    /// The name and the model of each `Model::Prop`.
    pub props: Vec<(&'a str, PropModel)>,
    /// The unit vector towards the sun, and the sun's irradiance.
    pub sun: [Vec3; 2],
    pub cameras: Vec<(String, Eye)>,
    pub credits: String,
}

/// The bytes of a .glb file, and how many of each thing it holds.
pub struct Exported {
    pub bytes: Vec<u8>,
    pub nodes: usize,
    pub meshes: usize,
    pub materials: usize,
}

pub fn to_glb(contents: Contents) -> Result<Exported> {
    let Contents { districts, surfaces, materials, props, sun, cameras, credits } = contents;
    let mut meshes = Meshes::new(CityMaterials::new(surfaces, materials), &props);
    let (mut glb, mut roots) = (GlbBuilder::default(), Vec::new());
    for (district, groups) in districts {
        let groups =
            groups.into_iter().map(|(name, items)| add_group(&mut glb, &mut meshes, name, items));
        let children = Some(groups.collect::<Result<_>>()?);
        roots.push(glb.root.push(Node {
            name: Some(district.key().into()),
            children,
            ..Node::default()
        }));
    }
    roots.push(add_sun(&mut glb, sun));
    roots.extend(cameras.into_iter().map(|(name, eye)| add_camera(&mut glb, name, eye)));

    let city = Scene {
        name: Some("City".into()),
        nodes: roots,
        extensions: None,
        extras: Default::default(),
    };
    glb.root.scene = Some(glb.root.push(city));
    glb.root.asset.copyright = Some(credits);
    Ok(Exported {
        nodes: glb.root.nodes.len(),
        meshes: glb.root.meshes.len(),
        materials: glb.root.materials.len(),
        bytes: glb.finish()?,
    })
}

/// A group's origin is on the ground under its first item, so that a building turns about itself.
fn add_group(
    glb: &mut GlbBuilder,
    meshes: &mut Meshes,
    name: String,
    items: Vec<(String, Item)>,
) -> Result<Index<Node>> {
    let origin = items.first().map_or(Vec3::ZERO, |(_, item)| item.instance.center.with_y(0.0));
    let child = |(name, item): (String, Item)| {
        let (mesh, scale) = meshes.get(glb, &name, &item)?;
        let node = posed(name, item.instance.center - origin, item.instance.rotation);
        Ok(glb.root.push(Node {
            mesh: Some(mesh),
            scale: (scale != Vec3::ONE).then_some(scale.into()),
            ..node
        }))
    };
    let children = Some(items.into_iter().map(child).collect::<Result<_>>()?);
    Ok(glb.root.push(Node { children, ..posed(name, origin, Quat::IDENTITY) }))
}

fn add_sun(glb: &mut GlbBuilder, [to_sun, irradiance]: [Vec3; 2]) -> Index<Node> {
    glb.use_extension("KHR_lights_punctual");
    let strength = irradiance.max_element();
    let light = glb.root.push(Light {
        name: Some("sun".into()),
        type_: Valid(khr_lights_punctual::Type::Directional),
        color: if strength > 0.0 { irradiance / strength } else { Vec3::ONE }.min(Vec3::ONE).into(),
        intensity: strength * LUX,
        range: None,
        spot: None,
        extensions: None,
        extras: Default::default(),
    });
    let khr_lights_punctual = Some(KhrLightsPunctual { light });
    let extensions = Some(extensions::scene::Node { khr_lights_punctual, ..Default::default() });
    glb.root.push(Node {
        extensions,
        ..posed("sun".into(), to_sun * 300.0, Quat::from_rotation_arc(Vec3::Z, to_sun))
    })
}

fn add_camera(glb: &mut GlbBuilder, name: String, eye: Eye) -> Index<Node> {
    let perspective = camera::Perspective {
        yfov: eye.field_of_view,
        znear: Eye::NEAR,
        zfar: Some(FAR_PLANE),
        aspect_ratio: None,
        extensions: None,
        extras: Default::default(),
    };
    let camera = glb.root.push(Camera {
        name: Some(name.clone()),
        type_: Valid(camera::Type::Perspective),
        perspective: Some(perspective),
        orthographic: None,
        extensions: None,
        extras: Default::default(),
    });
    glb.root.push(Node { camera: Some(camera), ..posed(name, eye.position, eye.rotation) })
}

fn posed(name: String, position: Vec3, rotation: Quat) -> Node {
    Node {
        name: Some(name),
        translation: Some(position.into()),
        rotation: (rotation != Quat::IDENTITY).then(|| UnitQuaternion(rotation.normalize().into())),
        ..Node::default()
    }
}
