//! Bakes every surface material of the city into the layers of a texture array, with a catalogue of
//! what each layer is for. Knows no GPU or city.

mod catalogue;
mod material_slice;
mod settings;
#[cfg(test)]
mod tests;

pub use catalogue::{Catalogue, Facade, keep_if_any};
use glam::Vec2;
pub use material_slice::MaterialSlice;
pub use settings::BakeSettings;

use super::baker::Baker;
use super::builtin::{self, ProceduralMaterial};
use super::cache::CacheKey;
use super::image::Image;
use super::painter::{self, Glazing};
use super::problem::Problem;
use super::role::Role;
use super::scan::{FacadeKind, Scan, ScanFiles};
use super::window_style::WindowStyle;

/// The length of the shaders' table of materials.
pub const MAX_LAYERS: usize = 96;
/// These two limits fill that table, at four layers a facade plus the built-in materials.
const MAX_FACADES: usize = 14;
const MAX_SCANS_PER_ROLE: usize = 5;
const _: () = {
    // In the worst case all the scans are of one kind, and every other kind needs a built-in
    // facade.
    let facades = MAX_FACADES + FacadeKind::ALL.len() - 1;
    let (plain_roles, lawn_water_and_stains) = (Role::SCANS.len() - 1, 3);
    assert!(4 * facades + plain_roles * MAX_SCANS_PER_ROLE + lawn_water_and_stains <= MAX_LAYERS);
};

#[derive(Default)]
pub struct Surfaces {
    pub layers: Vec<MaterialSlice>,
    pub catalogue: Catalogue,
}

impl Surfaces {
    /// Bakes `scans`, and the built-in materials that fill the gaps. A scan that cannot be read is
    /// reported and skipped. Scans are loaded one at a time, to limit memory.
    pub fn bake(scans: &[(Role, ScanFiles)], bake: BakeSettings, baker: &mut Baker) -> Self {
        let mut surfaces = Self::default();
        for &(role, ref files) in scans_that_fit(scans, &mut baker.problems) {
            let key = files.key().map(|key| CacheKey::of((key, role, bake)));
            let layers = baker.optional(&files.color, key, |warnings| {
                let (scan, _) = files.load(role, bake.size, bake.grid.floor, warnings)?;
                Ok(if role == Role::Facade {
                    facade_layers(&scan, bake)
                } else {
                    vec![plain_layer(&scan, bake)]
                })
            });
            if let Some(layers) = layers {
                surfaces.add(&files.name, role, layers);
            }
        }

        for kind in FacadeKind::ALL {
            if surfaces.catalogue.facades.iter().all(|facade| facade.kind != kind) {
                let layers = baker.built_in(CacheKey::of((kind, bake)), || {
                    facade_layers(&builtin::facade(kind, bake.grid, bake.size), bake)
                });
                surfaces.add(&builtin::name(kind.name()), Role::Facade, layers);
            }
        }
        let mut bake_built_in =
            |name: &str, material: &ProceduralMaterial, side: usize| {
                vec![baker.built_in(CacheKey::of((name, bake)), || {
                    plain_layer(&material.scan(side), bake)
                })]
            };
        for (role, name, material) in &builtin::DEFAULTS_BY_ROLE {
            if surfaces.layers_of(*role).is_empty() {
                surfaces.add(&builtin::name(name), *role, bake_built_in(name, material, bake.size));
            }
        }
        let fixed =
            [("lawn", builtin::LAWN), ("water", builtin::WATER), ("stains", builtin::STAINS)];
        let [lawn, water, stains] = fixed.map(|(name, material)| {
            surfaces.append(&builtin::name(name), bake_built_in(name, &material, 256))
        });
        surfaces.catalogue = Catalogue { lawn, water, stains, ..surfaces.catalogue };
        surfaces
    }

    fn add(&mut self, name: &str, role: Role, layers: Vec<MaterialSlice>) {
        let first = self.append(name, layers);
        let last = self.layers.len() as u16 - 1;
        match role {
            Role::Facade => self.catalogue.facades.push(Facade {
                kind: FacadeKind::guess(name),
                windows: [first, last - 2],
                shop: last - 1,
                wall: last,
            }),
            _ => self.layers_of(role).push(first),
        }
    }

    /// Appends `layers`, and returns the index of the first.
    fn append(&mut self, name: &str, layers: Vec<MaterialSlice>) -> u16 {
        let first = self.layers.len() as u16;
        self.layers.extend(layers);
        self.catalogue.names.resize(self.layers.len(), name.into());
        first
    }

    fn layers_of(&mut self, role: Role) -> &mut Vec<u16> {
        match role {
            Role::Road => &mut self.catalogue.roads,
            Role::Pavement => &mut self.catalogue.pavements,
            Role::Roof => &mut self.catalogue.roofs,
            _ => &mut self.catalogue.metals,
        }
    }
}

/// Returns as many scans of each role as there are layers for, and warns of the rest.
pub fn scans_that_fit<'a>(
    scans: &'a [(Role, ScanFiles)],
    problems: &mut Vec<Problem>,
) -> Vec<&'a (Role, ScanFiles)> {
    let mut kept: Vec<&(Role, ScanFiles)> = Vec::new();
    for scan @ (role, files) in scans {
        let limit = if *role == Role::Facade { MAX_FACADES } else { MAX_SCANS_PER_ROLE };
        if kept.iter().filter(|(other, _)| other == role).count() < limit {
            kept.push(scan);
        } else {
            problems.push(Problem::warning(
                &files.color,
                format!("left out: {} takes {limit} scans at most", role.folder()),
            ));
        }
    }
    kept
}

/// Returns a facade's layers: one or two with windows, then the shop front, then the bare wall.
fn facade_layers(scan: &Scan, bake: BakeSettings) -> Vec<MaterialSlice> {
    let BakeSettings { grid, size, .. } = bake;
    let painted = |scan: &Scan, style: WindowStyle| {
        let (image, glazing) = painter::paint(scan, style, grid, size);
        MaterialSlice::new(&image, glazing.cell, glazing, bake)
    };
    if scan.windows == Some(WindowStyle::None) {
        let (image, glazing) = painter::mask_glass(scan, grid, size);
        let whole_cells = (scan.size / glazing.cell).round().max(Vec2::ONE) * glazing.cell;
        // This scan shows no bare wall, so its shop fronts and trim use the built-in concrete.
        let wall = builtin::facade(FacadeKind::Concrete, grid, size);
        return vec![
            MaterialSlice::new(&image, whole_cells, glazing, bake),
            painted(&wall, WindowStyle::Shop),
            plain_layer(&wall, bake),
        ];
    }
    let styles = scan.windows.map_or(WindowStyle::suited_to(scan.kind).into(), |style| vec![style]);
    styles
        .into_iter()
        .chain([WindowStyle::Shop])
        .map(|style| painted(scan, style))
        .chain([plain_layer(scan, bake)])
        .collect()
}

fn plain_layer(scan: &Scan, bake: BakeSettings) -> MaterialSlice {
    let image = Image::from_uv(bake.size, bake.size, |uv| scan.texels.sample(uv));
    MaterialSlice::new(&image, scan.size, Glazing::default(), bake)
}
