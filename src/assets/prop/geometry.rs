//! Flattens a glTF scene into triangles, three vertices each, gathered by material.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{Affine2, Mat3, Mat4, Vec2, Vec3};
use gltf::accessor::DataType::{self, F32, U8, U16, U32};
use gltf::mesh::Mode;
use gltf::{Accessor, Primitive, Semantic};

use super::document::Document;
use super::material;
use super::model::Vertex;
use crate::assets::bakery::Notes;
use crate::assets::color;

const MOST_TRIANGLES: usize = 1_000_000;
const MOST_LEVELS: usize = 256;
/// Nodes that share their children could otherwise double at each level.
const MOST_NODES: usize = 1_000_000;
const DAMAGED: &str = "a mesh's data is damaged or of a kind that cannot be read; export it again";

/// The key is the material's index, or `None` for the default one.
pub fn triangles(
    document: &Document,
    notes: &mut Notes,
) -> Result<BTreeMap<Option<usize>, Vec<Vertex>>> {
    let placements = placements(&document.gltf)?;
    let primitives = || {
        document
            .gltf
            .meshes()
            .zip(&placements)
            .filter(|(_, places)| !places.is_empty())
            .flat_map(|(mesh, places)| mesh.primitives().map(move |primitive| (primitive, places)))
    };
    let total = primitives()
        .map(|(primitive, places)| count(&primitive).saturating_mul(places.len()))
        .fold(0, usize::saturating_add);
    ensure!(
        total <= MOST_TRIANGLES,
        "it has {total} triangles, over the limit of a million; decimate it"
    );
    if primitives().any(|(primitive, _)| count(&primitive) == 0) {
        notes.push("its points and lines are left out".into());
    }

    let mut soups: BTreeMap<_, Vec<Vertex>> = BTreeMap::new();
    for (primitive, places) in primitives().filter(|(primitive, _)| count(primitive) > 0) {
        let triangles = read(document, &primitive).context(DAMAGED)?;
        let soup = soups.entry(primitive.material().index()).or_default();
        for place in places {
            let turn = Mat3::from_mat4(*place).inverse().transpose();
            soup.extend(triangles.iter().flat_map(|&triangle| placed(triangle, place, &turn)));
        }
    }
    ensure!(
        soups.values().flatten().all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite()),
        "a vertex is infinite or NaN; export it again"
    );
    Ok(soups)
}

/// For each mesh, the transform of each node that shows it.
fn placements(gltf: &gltf::Document) -> Result<Vec<Vec<Mat4>>> {
    let mut placements = vec![Vec::new(); gltf.meshes().len()];
    let scene = gltf.default_scene().or(gltf.scenes().next());
    let mut waiting: Vec<_> =
        scene.iter().flat_map(gltf::Scene::nodes).map(|node| (node, Mat4::IDENTITY, 1)).collect();
    let mut met = waiting.len();
    while let Some((node, outer, level)) = waiting.pop() {
        met += node.children().len();
        ensure!(
            level <= MOST_LEVELS,
            "its nodes are nested over the limit of {MOST_LEVELS} levels, or in a loop; flatten it"
        );
        ensure!(met <= MOST_NODES, "it has over a million nodes; join them");
        let place = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
        if let Some(mesh) = node.mesh() {
            placements[mesh.index()].push(place);
        }
        waiting.extend(node.children().map(|child| (child, place, level + 1)));
    }
    Ok(placements)
}

/// Of triangles, from the description alone.
fn count(primitive: &Primitive) -> usize {
    let corners =
        primitive.indices().or(primitive.get(&Semantic::Positions)).map_or(0, |it| it.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

/// A normal that the file does not give is zero.
fn read(document: &Document, primitive: &Primitive) -> Option<Vec<[Vertex; 3]>> {
    let (set, transform) = material::mapping(&primitive.material());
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

    let back = 255 * u8::from(primitive.material().double_sided());
    let reader = primitive.reader(|buffer| document.buffer(buffer));
    let mut vertices: Vec<Vertex> = reader
        .read_positions()?
        .map(|position| Vertex {
            position: position.into(),
            color: [255, 255, 255, back],
            ..Vertex::default()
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
        vertex.color = [red, green, blue, back];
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
    (0..count(primitive)).map(triangle).collect()
}

/// The crate's reader panics on an accessor of the wrong kind.
fn is_readable(accessor: &Accessor, widths: &[usize], types: &[DataType]) -> bool {
    let counts = 1..=3 * MOST_TRIANGLES;
    let is_spaced =
        |view: gltf::buffer::View| view.stride().is_none_or(|stride| stride >= accessor.size());
    widths.contains(&accessor.dimensions().multiplicity())
        && accessor.dimensions() != gltf::accessor::Dimensions::Mat2
        && types.contains(&accessor.data_type())
        && counts.contains(&accessor.count())
        && accessor.view().is_none_or(is_spaced)
        && accessor.sparse().is_none_or(|sparse| {
            counts.contains(&sparse.count()) && is_spaced(sparse.values().view())
        })
}

fn placed(mut triangle: [Vertex; 3], place: &Mat4, turn: &Mat3) -> [Vertex; 3] {
    triangle
        .iter_mut()
        .for_each(|vertex| vertex.position = place.transform_point3(vertex.position));
    // A mirror turns a triangle inside out.
    if turn.determinant() < 0.0 {
        triangle.swap(1, 2);
    }
    let [a, b, c] = triangle.map(|vertex| vertex.position);
    let flat = (b - a).cross(c - a).normalize_or(Vec3::Y);
    triangle.map(|vertex| Vertex { normal: (turn * vertex.normal).normalize_or(flat), ..vertex })
}
