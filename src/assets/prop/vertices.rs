//! Reads a glTF primitive's vertices, and puts them in the rest pose that its morph weights and its
//! skin give.

use anyhow::{Result, ensure};
use glam::{Mat3, Mat4, Vec3};
use gltf::accessor::Dimensions;
use gltf::{Primitive, Semantic};

use super::document::Document;
use super::json::damaged;
use super::mapping::Mapping;
use super::model::PropVertex;
use super::scene::PosedMesh;
use crate::assets::color;

/// Missing normals are left at zero.
pub fn read(
    document: &Document,
    primitive: &Primitive,
    pose: &PosedMesh,
) -> Result<Vec<PropVertex>> {
    let mapping = Mapping::of(&primitive.material());
    let alpha = 255 * u8::from(primitive.material().double_sided());
    let mut vertices: Vec<PropVertex> = optional(document, primitive.get(&Semantic::Positions))?
        .into_iter()
        .map(|position| PropVertex {
            position: Vec3::from_array(position),
            color: [255, 255, 255, alpha],
            ..PropVertex::default()
        })
        .collect();
    let normals = optional(document, primitive.get(&Semantic::Normals))?;
    for (vertex, normal) in vertices.iter_mut().zip(normals) {
        vertex.normal = Vec3::from_array(normal);
    }
    let uvs = optional::<2>(document, primitive.get(&Semantic::TexCoords(mapping.set)))?;
    for (vertex, uv) in vertices.iter_mut().zip(uvs) {
        vertex.uv = mapping.transform.transform_point2(uv.into());
    }
    for (vertex, color) in vertices.iter_mut().zip(colors(document, primitive)?) {
        let [red, green, blue] = color::encode(color.into());
        vertex.color = [red, green, blue, alpha];
    }
    morph(&mut vertices, document, primitive, pose.weights)?;
    if !pose.joints.is_empty() {
        skin(&mut vertices, document, primitive, &pose.joints)?;
    }
    Ok(vertices)
}

fn optional<const N: usize>(
    document: &Document,
    accessor: Option<gltf::Accessor>,
) -> Result<Vec<[f32; N]>> {
    accessor.map_or(Ok(Vec::new()), |accessor| document.read(&accessor))
}

fn colors(document: &Document, primitive: &Primitive) -> Result<Vec<[f32; 3]>> {
    match primitive.get(&Semantic::Colors(0)) {
        Some(rgba) if rgba.dimensions() == Dimensions::Vec4 => {
            let colors = document.read_fractions::<4>(&rgba)?;
            Ok(colors.into_iter().map(|[red, green, blue, _]| [red, green, blue]).collect())
        }
        Some(rgb) => document.read_fractions(&rgb),
        None => Ok(Vec::new()),
    }
}

fn morph(
    vertices: &mut [PropVertex],
    document: &Document,
    primitive: &Primitive,
    weights: &[f32],
) -> Result<()> {
    for (target, &weight) in primitive.morph_targets().zip(weights).filter(|(_, it)| **it != 0.0) {
        for (vertex, offset) in vertices.iter_mut().zip(optional(document, target.positions())?) {
            vertex.position += Vec3::from_array(offset) * weight;
        }
        for (vertex, offset) in vertices.iter_mut().zip(optional(document, target.normals())?) {
            vertex.normal += Vec3::from_array(offset) * weight;
        }
    }
    Ok(())
}

/// Linear blend skinning. Weights are divided by their sum, because quantised ones miss 1.
fn skin(
    vertices: &mut [PropVertex],
    document: &Document,
    primitive: &Primitive,
    joints: &[Mat4],
) -> Result<()> {
    let mut sums = vec![(Mat4::ZERO, 0.0); vertices.len()];
    let sets = (0..).map_while(|set| {
        primitive.get(&Semantic::Joints(set)).zip(primitive.get(&Semantic::Weights(set)))
    });
    for (indices, weights) in sets {
        let (indices, weights) = (document.read::<4>(&indices)?, document.read::<4>(&weights)?);
        for ((matrix, total), (indices, weights)) in
            sums.iter_mut().zip(indices.iter().zip(weights))
        {
            for (&index, weight) in indices.iter().zip(weights).filter(|&(_, it)| it > 0.0) {
                ensure!((index as usize) < joints.len(), damaged("a vertex names a missing joint"));
                *matrix += joints[index as usize] * weight;
                *total += weight;
            }
        }
    }
    for (vertex, (sum, total)) in vertices.iter_mut().zip(sums).filter(|(_, (_, it))| *it > 0.0) {
        let matrix = sum / total;
        vertex.position = matrix.transform_point3(vertex.position);
        vertex.normal = Mat3::from_mat4(matrix).inverse().transpose() * vertex.normal;
    }
    Ok(())
}
