//! Props: glTF models, brought to a plausible size and a budget of triangles.

mod document;
mod geometry;
mod material;
mod model;
mod scale;
mod simplify;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use document::Document;
use glam::{Quat, Vec3};
pub use material::Material;
pub use model::{Authored, Model, Part, Vertex};
use serde::Deserialize;

use super::bakery::{Bakery, Notes};
use super::cache::Key;
use super::role::Role;
use super::{color, naming, overrides};
use crate::files;
use crate::math::Within;

/// No copy in a city needs more triangles than this, so no more are kept.
const FINEST: usize = 20_000;

/// A model, and where it stands.
pub struct Prop {
    pub name: String,
    pub role: Role,
    pub model: Model,
}

/// The keys of a prop's override file.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct PropOverrides {
    /// Its longest side (m).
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

/// What to say of a model in a format that is not read.
pub fn refusal(file: &Path) -> Option<Error> {
    let id: String =
        name_of(file).replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "_");
    files::has_extension(file, &["blend", "fbx", "usd", "usda", "usdc", "usdz", "obj"]).then(|| {
        anyhow!("{}: only glTF models are read; download or export its glTF, or if it is Poly Haven's, run `grapnel assets fetch {id}`", file.display())
    })
}

/// `file`, and the files that it refers to.
pub fn files_of(file: &Path) -> Result<Vec<PathBuf>> {
    Document::open(file)?.files()
}

/// Of all that it is made from. A texture that is missing is part of that too.
pub fn key(file: &Path) -> Result<Key> {
    let inputs = files_of(file)?.into_iter().chain(overrides::of_prop(file));
    Ok(Key::of((
        name_of(file),
        inputs.map(|input| Key::of_files([&input]).ok()).collect::<Vec<_>>(),
    )))
}

/// The side of each of `count` maps that share the room of one: halved for each fourfold rise.
fn shared_side(side: usize, count: usize) -> usize {
    side >> count.ilog(4)
}

/// A prop that cannot be read is reported and done without.
pub fn load_all(found: &[(Role, PathBuf)], texture_size: usize, bakery: &mut Bakery) -> Vec<Prop> {
    // A whole kit takes the memory of a dozen models.
    let most = shared_side(texture_size, 2 * found.len().div_ceil(12).next_power_of_two()).max(64);
    let prop = |(role, file): &(Role, PathBuf)| {
        let model = bakery.optional(file, key(file).map(|key| Key::of((key, most))), |notes| {
            load(file, most, notes)
        })?;
        Some(Prop { name: name_of(file), role: *role, model })
    };
    found.iter().filter_map(prop).collect()
}

/// With textures of at most `most` pixels a side.
pub fn load(file: &Path, most: usize, notes: &mut Notes) -> Result<Model> {
    let name = name_of(file);
    let overrides: PropOverrides = overrides::read(overrides::of_prop(file))?;
    let mut document = Document::open(file)?;
    let soups = geometry::triangles(document.with_buffers()?, notes)
        .map_err(|cause| anyhow!("{}: {cause}", file.display()))?;
    let corners = || soups.values().flatten().map(|vertex| vertex.position);
    let (min, max) = bounds(corners());
    let authored = Authored { triangles: corners().count() / 3, min, max };
    ensure!(
        (1e-6..1e9).contains(&(max - min).max_element()),
        "{}: its scene has no triangles, or they have no size; export it again with its meshes",
        file.display()
    );

    let longest = (max - min).max_element();
    let scale = overrides
        .size
        .map_or_else(|| scale::plausible(&name, longest, notes), |size| size.single().max(0.05))
        / longest;
    let turn = Quat::from_rotation_y(overrides.turn.map_or(0.0, |turn| turn.single().to_radians()));
    let (min, max) = bounds(corners().map(|corner| turn * corner * scale));
    let (tint, most) =
        (overrides.tint.map_or(Vec3::ONE, color::linear), shared_side(most, soups.len()).max(32));
    let part = |(material, mut soup): (Option<usize>, Vec<Vertex>)| {
        for vertex in &mut soup {
            vertex.position = turn * vertex.position * scale - min.midpoint(max);
            vertex.normal = turn * vertex.normal;
        }
        let (vertices, indices) = super::mesh::weld(&soup);
        Ok(Part {
            vertices,
            indices,
            material: Material::bake(&document, material, tint, most, notes)?,
        })
    };
    let mut model = Model {
        parts: soups.into_iter().map(part).collect::<Result<_>>()?,
        size: (max - min).max(Vec3::splat(0.01)),
        authored,
    };
    model.simplify(FINEST);
    Ok(model)
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), point| {
        (min.min(point), max.max(point))
    })
}
