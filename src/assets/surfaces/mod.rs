//! Bakes every scan and every style of window into the layers of texture arrays, with a catalogue of
//! what each layer is for. Knows no GPU or city.

mod catalogue;
mod material_slice;
mod settings;
#[cfg(test)]
mod tests;
mod window_slice;

pub use catalogue::{Catalogue, LayerEntry};
pub use material_slice::MaterialSlice;
pub use settings::BakeSettings;
use strum::VariantArray;
pub use window_slice::WindowSlice;

use super::baker::Baker;
use super::builtin::{self, ProceduralMaterial};
use super::cache::CacheKey;
use super::look::LookContents;
use super::problem::Problem;
use super::role::Role;
use super::scan::{FacadeKind, ScanFiles};
use super::window_style::WindowStyle;

/// These two limits bound the memory that the layers take.
const MAX_FACADES: usize = 14;
const MAX_SCANS_PER_ROLE: usize = 5;
const BUILT_IN_LAYERS: usize = FacadeKind::ALL.len() + builtin::DEFAULTS_BY_ROLE.len() + 3;
/// The bytes that one pixel of a layer takes in the colour, detail and extra maps, with their mips.
const BYTES_PER_PIXEL: usize = 14;
const THUMBNAIL_SIDE: usize = 64;
/// A scan with less glass than this fraction has only a few smooth spots, and no windows.
const MIN_WINDOW_GLASS: f32 = 0.05;

#[derive(Default)]
pub struct Surfaces {
    /// A layer may be half as large as the largest, and is then enlarged on the GPU.
    pub layers: Vec<MaterialSlice>,
    /// The maps of each style of window, in the order of [`WindowStyle::VARIANTS`].
    pub windows: Vec<WindowSlice>,
    pub catalogue: Catalogue,
}

impl Surfaces {
    /// Bakes `scans`, and the built-in materials. A scan that cannot be read is reported and skipped.
    /// Scans are loaded one at a time, to limit memory.
    pub fn bake(scans: &[(Role, ScanFiles)], bake: BakeSettings, baker: &mut Baker) -> Self {
        let mut surfaces = Self::default();
        let bytes = (scans.len() + BUILT_IN_LAYERS) * (2 * bake.size).pow(2) * BYTES_PER_PIXEL;
        for &(role, ref files) in scans {
            let has_pixels =
                bake.memory_for_double_size > 0 && files.side() as usize >= 2 * bake.size;
            let has_room = bytes <= bake.memory_for_double_size;
            let side = if has_pixels && has_room { 2 * bake.size } else { bake.size };
            if has_pixels && !has_room {
                let cause = format!(
                    "it is drawn at {side} pixels, because so many scans would take too much memory at twice that"
                );
                baker.problems.push(Problem::warning(&files.color, cause));
            }
            let key = files.key().map(|key| CacheKey::of((key, role, bake, side)));
            let layer = baker.optional(&files.color, key, |warnings| {
                let (scan, _) = files.load(role, side, bake.grid.floor, warnings)?;
                Ok(MaterialSlice::new(scan, side, bake))
            });
            if let Some(layer) = layer {
                surfaces.add(&files.name, Some(role), false, layer);
            }
        }
        surfaces.add_built_in(bake, baker);
        let window = |&style: &WindowStyle| {
            baker.built_in(CacheKey::of(("window", style, bake)), || WindowSlice::new(style, bake))
        };
        surfaces.windows = WindowStyle::VARIANTS.iter().map(window).collect();
        surfaces
    }

    /// The side of the largest layer (pixels).
    pub fn side(&self) -> usize {
        self.layers.iter().map(|layer| layer.color[0].width).max().unwrap_or(1)
    }

    /// Drops each layer's mips that are larger than `side`.
    pub fn shrink_to(&mut self, side: usize) {
        for MaterialSlice { color, detail, extra, emission, .. } in &mut self.layers {
            [color, detail, emission]
                .into_iter()
                .for_each(|mips| mips.retain(|it| it.width <= side));
            extra.retain(|mip| mip.width <= side);
        }
    }

    fn add_built_in(&mut self, bake: BakeSettings, baker: &mut Baker) {
        for kind in FacadeKind::ALL {
            let layer = baker.built_in(CacheKey::of(("facade", kind, bake)), || {
                MaterialSlice::new(builtin::facade(kind, bake.grid, bake.size), bake.size, bake)
            });
            self.add(&builtin::name(kind.name()), Some(Role::Facade), true, layer);
        }
        let mut add =
            |role: Option<Role>, name: &str, material: &ProceduralMaterial, side: usize| {
                let layer = baker.built_in(CacheKey::of((name, bake)), || {
                    MaterialSlice::new(material.scan(side), bake.size, bake)
                });
                self.add(&builtin::name(name), role, true, layer)
            };
        for (role, name, material) in &builtin::DEFAULTS_BY_ROLE {
            add(Some(*role), name, material, bake.size);
        }
        let fixed =
            [("lawn", builtin::LAWN), ("water", builtin::WATER), ("stains", builtin::STAINS)];
        [self.catalogue.lawn, self.catalogue.water, self.catalogue.stains] =
            fixed.map(|(name, material)| add(None, name, &material, 256));
    }

    /// Appends `layer`, and returns its index.
    fn add(
        &mut self,
        name: &str,
        role: Option<Role>,
        is_built_in: bool,
        layer: MaterialSlice,
    ) -> u8 {
        let thumbnail = layer.color.iter().find(|mip| mip.width <= THUMBNAIL_SIDE);
        self.catalogue.layers.push(LayerEntry {
            name: name.into(),
            role,
            kind: FacadeKind::guess(name),
            is_built_in,
            windows: layer.windows,
            has_glass: layer.mean_glass() > MIN_WINDOW_GLASS,
            width: layer.size.x,
            thumbnail: thumbnail.expect("the last mip is one pixel").clone(),
        });
        self.layers.push(layer);
        (self.layers.len() - 1) as u8
    }
}

/// Returns as many scans of each role as the limits allow, and warns of the rest. The scans that
/// `look` names are kept first, and then those that it admits.
pub fn scans_that_fit(
    scans: &[(Role, ScanFiles)],
    look: &LookContents,
    problems: &mut Vec<Problem>,
) -> Vec<(Role, ScanFiles)> {
    let rank = |index: usize| {
        let name = &scans[index].1.name;
        (look.named_scans().all(|it| it != name), !look.admits(name), index)
    };
    let fits = |&index: &usize| {
        let (role, files) = &scans[index];
        let limit = if *role == Role::Facade { MAX_FACADES } else { MAX_SCANS_PER_ROLE };
        let ahead = (0..scans.len()).filter(|&it| scans[it].0 == *role && rank(it) < rank(index));
        let fits = ahead.count() < limit;
        if !fits {
            let cause = format!("left out: {} takes {limit} scans at most", role.folder());
            problems.push(Problem::warning(&files.color, cause));
        }
        fits
    };
    (0..scans.len()).filter(fits).map(|index| scans[index].clone()).collect()
}
