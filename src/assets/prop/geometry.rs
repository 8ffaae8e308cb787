//! Flattens a glTF scene into unindexed triangles, grouped by material.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::{Mat3, Mat4, Vec3};
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};

use super::document::Document;
use super::json::damaged;
use super::model::PropVertex;
use super::scene::{self, PosedMesh};
use super::vertices;
use crate::assets::baker::Warnings;

const MAX_TRIANGLES: usize = 1_000_000;

/// Returns three vertices a triangle for each material. The key is the material's index, or `None`
/// for the default material.
pub fn triangles(
    document: &Document,
    warnings: &mut Warnings,
) -> Result<BTreeMap<Option<usize>, Vec<PropVertex>>> {
    let meshes = scene::posed_meshes(document, warnings)?;
    let primitives =
        || meshes.iter().flat_map(|posed| posed.mesh.primitives().map(move |it| (it, posed)));
    let total = primitives()
        .map(|(primitive, posed)| triangle_count(&primitive).saturating_mul(posed.transforms.len()))
        .fold(0, usize::saturating_add);
    ensure!(
        total <= MAX_TRIANGLES,
        "it has {total} triangles, over the limit of a million; decimate it"
    );
    if primitives().any(|(primitive, _)| triangle_count(&primitive) == 0) {
        warnings.push("its points and lines are left out".into());
    }

    let mut triangle_lists: BTreeMap<_, Vec<PropVertex>> = BTreeMap::new();
    for (primitive, posed) in primitives().filter(|(primitive, _)| triangle_count(primitive) > 0) {
        let triangles = read(document, &primitive, posed)?;
        let corners_of_part = triangle_lists.entry(primitive.material().index()).or_default();
        for transform in &posed.transforms {
            let normal_matrix = Mat3::from_mat4(*transform).inverse().transpose();
            corners_of_part.extend(
                triangles
                    .iter()
                    .flat_map(|&triangle| transformed(triangle, transform, &normal_matrix)),
            );
        }
    }
    ensure!(
        triangle_lists
            .values()
            .flatten()
            .all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite()),
        "a vertex is infinite or NaN; export it again"
    );
    Ok(triangle_lists)
}

/// Counts a primitive's triangles without reading its buffers.
fn triangle_count(primitive: &Primitive) -> usize {
    let Some(positions) = primitive.get(&Semantic::Positions) else { return 0 };
    let corners = primitive.indices().unwrap_or(positions).count();
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

fn read(
    document: &Document,
    primitive: &Primitive,
    pose: &PosedMesh,
) -> Result<Vec<[PropVertex; 3]>> {
    let vertices = vertices::read(document, primitive, pose)?;
    let indices: Vec<usize> = match primitive.indices() {
        Some(indices) => document.read(&indices)?.into_iter().map(|[it]| it as usize).collect(),
        None => (0..vertices.len()).collect(),
    };
    let triangle = |at: usize| {
        let corners = match primitive.mode() {
            Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            Mode::TriangleFan => [0, at + 1, at + 2],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        };
        let [a, b, c] = corners.map(|corner| vertices.get(*indices.get(corner)?).copied());
        Some([a?, b?, c?])
    };
    let triangles: Option<_> = (0..triangle_count(primitive)).map(triangle).collect();
    triangles.ok_or_else(|| damaged("a triangle names a missing vertex"))
}

/// Moves a triangle into the scene, and gives it its face normal where the file had none.
fn transformed(
    mut triangle: [PropVertex; 3],
    transform: &Mat4,
    normal_matrix: &Mat3,
) -> [PropVertex; 3] {
    triangle
        .iter_mut()
        .for_each(|vertex| vertex.position = transform.transform_point3(vertex.position));
    // A mirroring transform reverses the winding, so two corners are swapped to restore it.
    if normal_matrix.determinant() < 0.0 {
        triangle.swap(1, 2);
    }
    let [a, b, c] = triangle.map(|vertex| vertex.position);
    let flat = (b - a).cross(c - a).normalize_or(Vec3::Y);
    triangle.map(|vertex| PropVertex {
        normal: (normal_matrix * vertex.normal).normalize_or(flat),
        ..vertex
    })
}
