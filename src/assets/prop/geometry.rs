//! Flattens a glTF scene into unindexed triangles, grouped by material.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{Affine2, Mat3, Mat4, Vec2, Vec3};
use gltf::accessor::DataType::{self, F32, U8, U16, U32};
use gltf::mesh::Mode;
use gltf::{Accessor, Primitive, Semantic};

use super::document::Document;
use super::material;
use super::model::PropVertex;
use crate::assets::baker::Warnings;
use crate::assets::color;

const MAX_TRIANGLES: usize = 1_000_000;
const MAX_NODE_DEPTH: usize = 256;
/// Without this limit, nodes that share their children could double the work at each level.
const MAX_NODES: usize = 1_000_000;
const DAMAGED: &str = "a mesh's data is damaged or of a kind that cannot be read; export it again";

/// Returns three vertices a triangle for each material. The key is the material's index, or `None`
/// for the default material.
pub fn triangles(
    document: &Document,
    warnings: &mut Warnings,
) -> Result<BTreeMap<Option<usize>, Vec<PropVertex>>> {
    let placements = placements(&document.gltf)?;
    let primitives = || {
        document
            .gltf
            .meshes()
            .zip(&placements)
            .filter(|(_, transforms)| !transforms.is_empty())
            .flat_map(|(mesh, transforms)| {
                mesh.primitives().map(move |primitive| (primitive, transforms))
            })
    };
    let total = primitives()
        .map(|(primitive, transforms)| triangle_count(&primitive).saturating_mul(transforms.len()))
        .fold(0, usize::saturating_add);
    ensure!(
        total <= MAX_TRIANGLES,
        "it has {total} triangles, over the limit of a million; decimate it"
    );
    if primitives().any(|(primitive, _)| triangle_count(&primitive) == 0) {
        warnings.push("its points and lines are left out".into());
    }

    let mut triangle_lists: BTreeMap<_, Vec<PropVertex>> = BTreeMap::new();
    for (primitive, transforms) in
        primitives().filter(|(primitive, _)| triangle_count(primitive) > 0)
    {
        let triangles = read(document, &primitive).context(DAMAGED)?;
        let corners_of_part = triangle_lists.entry(primitive.material().index()).or_default();
        for transform in transforms {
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

/// For each mesh, the transform of each node that shows it.
fn placements(gltf: &gltf::Document) -> Result<Vec<Vec<Mat4>>> {
    let mut placements = vec![Vec::new(); gltf.meshes().len()];
    let scene = gltf.default_scene().or(gltf.scenes().next());
    let mut stack: Vec<_> =
        scene.iter().flat_map(gltf::Scene::nodes).map(|node| (node, Mat4::IDENTITY, 1)).collect();
    let mut visited = stack.len();
    while let Some((node, parent_transform, level)) = stack.pop() {
        visited += node.children().len();
        ensure!(
            level <= MAX_NODE_DEPTH,
            "its nodes are nested over the limit of {MAX_NODE_DEPTH} levels, or in a loop; flatten it"
        );
        ensure!(visited <= MAX_NODES, "it has over a million nodes; join them");
        let transform = parent_transform * Mat4::from_cols_array_2d(&node.transform().matrix());
        if let Some(mesh) = node.mesh() {
            placements[mesh.index()].push(transform);
        }
        stack.extend(node.children().map(|child| (child, transform, level + 1)));
    }
    Ok(placements)
}

/// Counts a primitive's triangles without reading its buffers.
fn triangle_count(primitive: &Primitive) -> usize {
    let corners =
        primitive.indices().or(primitive.get(&Semantic::Positions)).map_or(0, |it| it.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

/// Reads a primitive's triangles, or returns `None` if its data is invalid. Missing normals are
/// left at zero.
fn read(document: &Document, primitive: &Primitive) -> Option<Vec<[PropVertex; 3]>> {
    let (set, transform) = material::uv_mapping(&primitive.material());
    let kinds: [(_, &[usize], &[DataType]); 5] = [
        (primitive.get(&Semantic::Positions), &[3], &[F32]),
        (primitive.get(&Semantic::Normals), &[3], &[F32]),
        (primitive.get(&Semantic::TexCoords(set)), &[2], &[U8, U16, F32]),
        (primitive.get(&Semantic::Colors(0)), &[3, 4], &[U8, U16, F32]),
        (primitive.indices(), &[1], &[U8, U16, U32]),
    ];
    for (accessor, widths, types) in kinds {
        if accessor.is_some_and(|it| !is_readable(&it, widths, types)) {
            return None;
        }
    }

    let double_sided_alpha = 255 * u8::from(primitive.material().double_sided());
    let reader = primitive.reader(|buffer| document.buffer(buffer));
    let mut vertices: Vec<PropVertex> = reader
        .read_positions()?
        .map(|position| PropVertex {
            position: position.into(),
            color: [255, 255, 255, double_sided_alpha],
            ..PropVertex::default()
        })
        .collect();
    vertices
        .iter_mut()
        .zip(reader.read_normals().into_iter().flatten())
        .for_each(|(vertex, normal)| vertex.normal = normal.into());
    let uvs = reader.read_tex_coords(set).into_iter().flat_map(|uvs| uvs.into_f32());
    vertices
        .iter_mut()
        .zip(uvs)
        .for_each(|(vertex, uv)| vertex.uv = Affine2::transform_point2(&transform, Vec2::from(uv)));
    for (vertex, color) in vertices
        .iter_mut()
        .zip(reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgb_f32()))
    {
        let [red, green, blue] = color::encode(color.into());
        vertex.color = [red, green, blue, double_sided_alpha];
    }

    let indices: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices()?.into_u32().collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    let triangle = |at: usize| {
        let corners = match primitive.mode() {
            Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            Mode::TriangleFan => [0, at + 1, at + 2],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        };
        let [a, b, c] = corners.map(|corner| vertices.get(*indices.get(corner)? as usize).copied());
        Some([a?, b?, c?])
    };
    (0..triangle_count(primitive)).map(triangle).collect()
}

/// Whether `accessor` has an allowed shape and type. The gltf crate's reader panics on any other.
fn is_readable(accessor: &Accessor, widths: &[usize], types: &[DataType]) -> bool {
    let counts = 1..=3 * MAX_TRIANGLES;
    let has_valid_stride =
        |view: gltf::buffer::View| view.stride().is_none_or(|stride| stride >= accessor.size());
    widths.contains(&accessor.dimensions().multiplicity())
        && accessor.dimensions() != gltf::accessor::Dimensions::Mat2
        && types.contains(&accessor.data_type())
        && counts.contains(&accessor.count())
        && accessor.view().is_none_or(has_valid_stride)
        && accessor.sparse().is_none_or(|sparse| {
            counts.contains(&sparse.count()) && has_valid_stride(sparse.values().view())
        })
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
