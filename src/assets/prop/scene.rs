//! Walks a glTF scene, and lists where each mesh is shown and in what pose.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use glam::{Mat4, Quat, Vec4};
use gltf::{Mesh, Node, Semantic, Skin};

use super::document::Document;
use super::json::damaged;
use crate::assets::baker::Warnings;

const MAX_NODE_DEPTH: usize = 256;
/// Without this limit, nodes that share their children could double the work at each level.
const MAX_NODES: usize = 1_000_000;

/// A mesh in one pose, and the transform of each copy of it.
pub struct PosedMesh<'a> {
    pub mesh: Mesh<'a>,
    /// The weight of each morph target.
    pub weights: &'a [f32],
    /// The skinning matrix of each joint, which takes the place of the node's own transform. It is
    /// empty if the mesh has no skin.
    pub joints: Vec<Mat4>,
    pub transforms: Vec<Mat4>,
}

pub fn posed_meshes<'a>(
    document: &'a Document,
    warnings: &mut Warnings,
) -> Result<Vec<PosedMesh<'a>>> {
    let nodes = placed_nodes(&document.gltf, warnings)?;
    let world: BTreeMap<_, _> = nodes.iter().map(|(node, at)| (node.index(), *at)).collect();
    let (mut meshes, mut copies) = (BTreeMap::new(), 0);
    for (node, transform) in &nodes {
        let Some(mesh) = node.mesh() else { continue };
        let is_skinned = mesh.primitives().any(|it| it.get(&Semantic::Joints(0)).is_some());
        let skin = node.skin().filter(|_| is_skinned);
        let key = (
            mesh.index(),
            skin.as_ref().map(|it| it.index()),
            node.weights().map(|_| node.index()),
        );
        let posed = match meshes.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(PosedMesh {
                weights: node.weights().or(mesh.weights()).unwrap_or_default(),
                joints: skin.map_or(Ok(Vec::new()), |it| joints(document, &it, &world))?,
                transforms: Vec::new(),
                mesh,
            }),
        };
        let instances = instances(document, node)?;
        copies += instances.len();
        ensure!(copies <= MAX_NODES, "it has over a million instances; remove some");
        let transform = if posed.joints.is_empty() { *transform } else { Mat4::IDENTITY };
        posed.transforms.extend(instances.into_iter().map(|instance| transform * instance));
    }
    Ok(meshes.into_values().collect())
}

/// Each node of the scene that is shown, with its transform in the scene.
fn placed_nodes<'a>(
    gltf: &'a gltf::Document,
    warnings: &mut Warnings,
) -> Result<Vec<(Node<'a>, Mat4)>> {
    let mut stack: Vec<_> =
        roots(gltf, warnings).into_iter().map(|node| (node, Mat4::IDENTITY, 1)).collect();
    let (mut placed, mut visited) = (Vec::new(), stack.len());
    while let Some((node, parent_transform, level)) = stack.pop() {
        visited += node.children().len();
        ensure!(
            level <= MAX_NODE_DEPTH,
            "its nodes are nested over the limit of {MAX_NODE_DEPTH} levels, or in a loop; flatten it"
        );
        ensure!(visited <= MAX_NODES, "it has over a million nodes; join them");
        let transform = parent_transform * Mat4::from_cols_array_2d(&node.transform().matrix());
        stack.extend(node.children().map(|child| (child, transform, level + 1)));
        placed.push((node, transform));
    }
    Ok(placed)
}

/// The root nodes of the default scene, or else of the first scene that has any. A file with no
/// scenes is a library of parts, and all of them are shown.
fn roots<'a>(gltf: &'a gltf::Document, warnings: &mut Warnings) -> Vec<Node<'a>> {
    if gltf.scenes().len() == 0 {
        let children: BTreeSet<usize> =
            gltf.nodes().flat_map(|node| node.children()).map(|child| child.index()).collect();
        return gltf.nodes().filter(|node| !children.contains(&node.index())).collect();
    }
    let has_nodes = |scene: &gltf::Scene| scene.nodes().len() > 0;
    let count = gltf.scenes().filter(has_nodes).count();
    if count > 1 {
        warnings.push(format!("only the default one of its {count} scenes is drawn"));
    }
    let scene = gltf.default_scene().into_iter().chain(gltf.scenes()).find(has_nodes);
    scene.iter().flat_map(gltf::Scene::nodes).collect()
}

fn joints(document: &Document, skin: &Skin, world: &BTreeMap<usize, Mat4>) -> Result<Vec<Mat4>> {
    let inverse_binds =
        skin.inverse_bind_matrices().map_or(Ok(Vec::new()), |it| document.read::<16>(&it))?;
    let joint = |(index, node): (usize, Node)| {
        let own = || Mat4::from_cols_array_2d(&node.transform().matrix());
        world.get(&node.index()).copied().unwrap_or_else(own)
            * inverse_binds.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array)
    };
    Ok(skin.joints().enumerate().map(joint).collect())
}

/// The transform of each copy of a node's mesh, relative to the node.
fn instances(document: &Document, node: &Node) -> Result<Vec<Mat4>> {
    let Some(extension) = node.extension_value("EXT_mesh_gpu_instancing") else {
        return Ok(vec![Mat4::IDENTITY]);
    };
    let attributes = &extension["attributes"];
    let translations = instance_attribute::<3>(document, &attributes["TRANSLATION"])?;
    let rotations = instance_attribute::<4>(document, &attributes["ROTATION"])?;
    let scales = instance_attribute::<3>(document, &attributes["SCALE"])?;
    let count = translations.len().max(rotations.len()).max(scales.len());
    let instance = |index: usize| {
        let rotation = rotations.get(index).map_or(Vec4::W, |&it| it.into());
        Mat4::from_scale_rotation_translation(
            scales.get(index).map_or([1.0; 3], |it| *it).into(),
            Quat::from_vec4(rotation.normalize_or(Vec4::W)),
            translations.get(index).copied().unwrap_or_default().into(),
        )
    };
    // One instance over the limit is enough for the caller to refuse the model.
    Ok((0..count.clamp(1, MAX_NODES + 1)).map(instance).collect())
}

fn instance_attribute<const N: usize>(
    document: &Document,
    index: &serde_json::Value,
) -> Result<Vec<[f32; N]>> {
    if index.is_null() {
        return Ok(Vec::new());
    }
    let accessor = index.as_u64().and_then(|index| document.gltf.accessors().nth(index as usize));
    document.read(&accessor.ok_or_else(|| damaged("its instances have no data"))?)
}
