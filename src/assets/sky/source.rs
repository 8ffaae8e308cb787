//! Finds the sky that was asked for, and reads it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use glam::{Vec3, Vec4};
use serde::Deserialize;

use super::builtin::PRESETS;
use super::lighting::{Hour, Sky, Treatment};
use super::panorama::Panorama;
use super::sun::Sun;
use super::{haze, night};
use crate::assets::bakery::{Bakery, Notes};
use crate::assets::cache::Key;
use crate::assets::decode::{self, Content};
use crate::assets::inventory::Inventory;
use crate::assets::overrides;
use crate::files;
use crate::math::Within;

/// The most of a file's width that is kept, at the lowest quality and at the highest (pixels).
pub(super) const WIDTHS: [usize; 2] = [2048, 4096];
/// Baking a sky holds at most three copies of its panorama at once, in [`Sky::new`].
const PEAK_BYTES_PER_PIXEL: usize = 3 * size_of::<Vec3>();

/// The keys of a sky's override file.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SkyOverrides {
    /// In stops.
    exposure: Option<Within<-10, 10>>,
    /// In degrees, on top of the turn that lines the sun up with the avenues.
    turn: Option<Within<-360, 360>>,
    /// The elevation below which haze hides the panorama (degrees).
    haze: Option<Within<0, 60>>,
    night: Option<bool>,
}

/// The files that the sky that is `wanted` may come from. It is none of them if it is built in.
pub fn candidates(inventory: &Inventory, wanted: Option<&Path>) -> Vec<PathBuf> {
    let Some(wanted) = wanted else { return inventory.skies.clone() };
    vec![inventory.sky(wanted).map_or(wanted, PathBuf::as_path).to_owned()]
}

/// The sky that `wanted` names: a built-in one, one in `inventory`, or a file. With no wish, it is
/// the first sound file, else the first built-in one. A built-in one is made `width` wide.
pub fn choose(
    inventory: &Inventory,
    wanted: Option<&Path>,
    width: usize,
    bakery: &mut Bakery,
) -> Result<Sky> {
    let most = width.clamp(WIDTHS[0], WIDTHS[1]);
    let load = |file: &Path, notes: &mut Notes| {
        read(file, most, notes).map(|found| Sky::new(found.panorama, found.treatment))
    };
    let preset = match wanted {
        None => match inventory
            .skies
            .iter()
            .find_map(|file| bakery.optional(file, key(file, most), |notes| load(file, notes)))
        {
            Some(sky) => return Ok(sky),
            None => PRESETS.first(),
        },
        Some(wanted) => PRESETS
            .iter()
            .find(|preset| Path::new(preset.name) == wanted && inventory.sky(wanted).is_none()),
    };
    match (preset, &candidates(inventory, wanted)[..]) {
        (Some(preset), _) => {
            Ok(bakery.built_in(Key::of((preset.name, width)), || preset.sky(width)))
        }
        (None, [file]) if file.exists() || file.extension().is_some() => {
            bakery.asset(file, key(file, most), |notes| load(file, notes))
        }
        _ => bail!(
            "{}: no such sky; name an .hdr or .exr file, or one of {}",
            wanted.unwrap_or(Path::new("")).display(),
            names(inventory).join(", ")
        ),
    }
}

/// Of all that the sky in `file` is made from.
pub fn key(file: &Path, most: usize) -> Result<Key> {
    Ok(Key::of((
        Key::of_files([&file.to_owned()].into_iter().chain(&overrides::of_sky(file)))?,
        most,
    )))
}

/// Every sky that can be asked for by name. The first is the one used when none is.
pub fn names(inventory: &Inventory) -> Vec<String> {
    // Of two files with one stem, the second goes by its whole name.
    let own = inventory.skies.iter().map(|file| vec![files::stem_of(file), files::name_of(file)]);
    let mut names = Vec::new();
    for choices in own.chain(PRESETS.iter().map(|preset| vec![preset.name.into()])) {
        names.extend(choices.into_iter().find(|name| !names.contains(name)));
    }
    names
}

pub(super) struct Found {
    pub panorama: Panorama,
    pub treatment: Treatment,
    pub size: glam::UVec2,
    pub peak: f32,
}

pub(super) fn read(file: &Path, most: usize, notes: &mut Notes) -> Result<Found> {
    let decode::Picture { image: rgba, size, peak } = decode::read(file, Content::Color, most)?;
    decode::check_memory(rgba.pixels.len() * (PEAK_BYTES_PER_PIXEL - size_of::<Vec4>()))
        .map_err(|cause| anyhow!("{}: {cause}", file.display()))?;
    let image = rgba.map(Vec4::truncate);
    drop(rgba);
    if size.x.abs_diff(2 * size.y) > 2 {
        notes.push("not twice as wide as it is high, so it is stretched round the sky".into());
    }
    if size.x as usize > WIDTHS[1] {
        notes.push(format!(
            "its {} pixels are scaled down to 4096 at most; a 4k download looks the same",
            size.x
        ));
    }
    let unsound = image.pixels.iter().filter(|pixel| !pixel.is_finite()).count();
    if unsound > 0 {
        notes.push(format!("{unsound} infinite or NaN pixels were filled from their neighbours"));
    }
    let panorama = Panorama::new(&image);

    let overrides: SkyOverrides = overrides::read(overrides::of_sky(file))?;
    let night =
        overrides.night.unwrap_or_else(|| night::is_night(&panorama, &Sun::find(&panorama)));
    if night && overrides.night.is_none() {
        notes.push(
            "it is taken for a night sky, by its lamps or stars; if it is not, set `night = false`"
                .into(),
        );
    }
    // At night the skyline is lit, and cannot be told from the sky by being darker.
    let haze = if night { 42.0 } else { haze::needed(&panorama) };
    let treatment = Treatment {
        hour: if night { Hour::Night } else { Hour::Day },
        exposure: overrides.exposure.map_or(0.0, Within::single),
        turn: overrides.turn.map_or(0.0, Within::single),
        haze: overrides.haze.map_or(haze, Within::single),
    };
    Ok(Found { panorama, treatment, size, peak })
}
