//! Loads props: glTF models, scaled to a plausible size and simplified to a triangle budget. Knows
//! nothing of where in the city they stand.

mod accessor;
mod bake;
mod compression;
mod document;
mod download;
mod geometry;
mod json;
mod mapping;
mod material;
mod model;
mod scale;
mod scene;
mod simplify;
#[cfg(test)]
mod tests;
mod vertices;

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use document::Document;
use glam::{Quat, Vec3};
pub use mapping::Wrap;
pub use material::Material;
pub use model::{Part, PropModel, PropVertex, SourceGeometry};
use serde::Deserialize;

use super::baker::{Baker, Warnings};
use super::cache::CacheKey;
use super::role::Role;
use super::{color, naming, overrides};
use crate::files;
use crate::math::Within;

/// A prop is simplified to this when it loads, because the city never draws a copy in more detail.
const MAX_KEPT_TRIANGLES: usize = 20_000;

/// A loaded model, with its name and the role that says where it may stand.
pub struct Prop {
    pub name: String,
    pub role: Role,
    pub model: PropModel,
}

/// The keys of a prop's override file.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct PropOverrides {
    /// The prop's longest side (m).
    size: Option<Within<0, 30>>,
    tint: Option<[u8; 3]>,
    /// In degrees, about the vertical.
    turn: Option<Within<-360, 360>>,
}

pub fn is_model(file: &Path) -> bool {
    files::has_extension(file, &["gltf", "glb"])
}

pub fn name_of(file: &Path) -> String {
    naming::asset_name(file)
}

/// Returns the error for a model in a format other than glTF, or `None` for any other file.
pub fn unsupported_format_error(file: &Path) -> Option<Error> {
    let id: String =
        name_of(file).replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "_");
    files::has_extension(file, &["blend", "fbx", "usd", "usda", "usdc", "usdz", "obj", "dae", "stl", "ply", "3ds", "abc", "max", "c4d"]).then(|| {
        anyhow!("{}: only glTF models are read; download or export its glTF, or if it is Poly Haven's, run `grapnel assets fetch {id}`", file.display())
    })
}

/// Returns `file` and the files that it refers to.
pub fn files_of(file: &Path) -> Result<Vec<PathBuf>> {
    files_within(file, None)
}

/// Like [`files_of`], with the `download` of [`load_within`].
pub fn files_within(file: &Path, download: Option<&Path>) -> Result<Vec<PathBuf>> {
    Document::open(file, download, &mut Warnings::new())?.files()
}

/// The prop's cache key: a hash of its name, files and overrides. A missing file also counts, so
/// that adding it causes a new bake.
pub fn key(file: &Path) -> Result<CacheKey> {
    let inputs = files_of(file)?.into_iter().chain(overrides::of_prop(file));
    Ok(CacheKey::of((
        name_of(file),
        inputs.map(|input| CacheKey::of_files([&input]).ok()).collect::<Vec<_>>(),
    )))
}

/// The side at which `count` maps take about the memory of one map of `side`.
fn shared_side(side: usize, count: usize) -> usize {
    side >> count.ilog(4)
}

/// Loads every prop. One that cannot be read is reported and skipped.
pub fn load_all(found: &[(Role, PathBuf)], texture_size: usize, baker: &mut Baker) -> Vec<Prop> {
    // Textures shrink as the props grow in number, so that a whole kit takes about the memory of a
    // dozen models.
    let max_side =
        shared_side(texture_size, 2 * found.len().div_ceil(12).next_power_of_two()).max(64);
    let prop = |(role, file): &(Role, PathBuf)| {
        let model = baker.optional(
            file,
            key(file).map(|key| CacheKey::of((key, max_side))),
            |warnings| load(file, max_side, warnings),
        )?;
        Some(Prop { name: name_of(file), role: *role, model })
    };
    found.iter().filter_map(prop).collect()
}

/// Loads one model, with textures of at most `max_side` pixels a side.
pub fn load(file: &Path, max_side: usize, warnings: &mut Warnings) -> Result<PropModel> {
    load_within(file, None, max_side, warnings)
}

/// Like [`load`], for a model that may be in no assets folder. Its URIs may then reach anywhere in
/// the folder `download`.
pub fn load_within(
    file: &Path,
    download: Option<&Path>,
    max_side: usize,
    warnings: &mut Warnings,
) -> Result<PropModel> {
    let name = name_of(file);
    let overrides: PropOverrides = overrides::read(overrides::of_prop(file))?;
    let mut document = Document::open(file, download, warnings)?;
    let triangle_lists = geometry::triangles(document.load_buffers()?, warnings)
        .map_err(|cause| anyhow!("{}: {cause}", file.display()))?;
    let corners = || triangle_lists.values().flatten().map(|vertex| vertex.position);
    let (min, max) = bounds(corners());
    let authored = SourceGeometry { triangles: corners().count() / 3, min, max };
    ensure!(
        (1e-6..1e9).contains(&(max - min).max_element()),
        "{}: its scene has no triangles, or they have no size; export it again with its meshes",
        file.display()
    );

    let longest = (max - min).max_element();
    let scale = overrides.size.map_or_else(
        || scale::plausible_size(&name, longest, warnings),
        |size| size.single().max(0.05),
    ) / longest;
    let turn = Quat::from_rotation_y(overrides.turn.map_or(0.0, |turn| turn.single().to_radians()));
    let (min, max) = bounds(corners().map(|corner| turn * corner * scale));
    let (tint, max_side) = (
        overrides.tint.map_or(Vec3::ONE, color::linear),
        shared_side(max_side, triangle_lists.len()).max(32),
    );
    let part = |(material, mut corners_of_part): (Option<usize>, Vec<PropVertex>)| {
        for vertex in &mut corners_of_part {
            vertex.position = turn * vertex.position * scale - min.midpoint(max);
            vertex.normal = turn * vertex.normal;
        }
        let (vertices, indices) = super::mesh::weld(&corners_of_part);
        Ok(Part {
            vertices,
            indices,
            material: bake::material(&document, material, tint, max_side, warnings)?,
        })
    };
    let mut model = PropModel {
        parts: triangle_lists.into_iter().map(part).collect::<Result<_>>()?,
        size: (max - min).max(Vec3::splat(0.01)),
        authored,
    };
    model.simplify(MAX_KEPT_TRIANGLES);
    Ok(model)
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), point| {
        (min.min(point), max.max(point))
    })
}
