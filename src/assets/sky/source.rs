//! Chooses the sky that was asked for, and reads its panorama and overrides.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use glam::{Vec3, Vec4};
use serde::Deserialize;

use super::lighting::{Sky, SkyOptions, TimeOfDay};
use super::panorama::Panorama;
use super::presets::PRESETS;
use super::sun::Sun;
use super::{haze, night};
use crate::assets::baker::{Baker, Warnings};
use crate::assets::cache::CacheKey;
use crate::assets::decode::{self, Content};
use crate::assets::inventory::Inventory;
use crate::assets::overrides;
use crate::assets::panoramas::is_high_range;
use crate::files;
use crate::math::Within;

/// The widths that a sky file is scaled down to, at the lowest quality and at the highest (pixels).
pub(super) const MAX_WIDTHS: [usize; 2] = [2048, 4096];
/// Baking a sky holds at most three copies of its panorama at once, in [`Sky::new`].
const PEAK_BYTES_PER_PIXEL: usize = 3 * size_of::<Vec3>();

/// The keys of a sky's override file.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SkyOverrides {
    /// Exposure compensation (stops).
    exposure: Option<Within<-10, 10>>,
    /// In degrees, on top of the turn that lines the sun up with the avenues.
    turn: Option<Within<-360, 360>>,
    /// The elevation below which haze hides the panorama (degrees).
    haze: Option<Within<0, 60>>,
    night: Option<bool>,
    #[serde(default)]
    rain: bool,
}

/// Returns the files that the `wanted` sky may come from. A built-in sky's name is returned as a
/// path that does not exist.
pub fn candidates(inventory: &Inventory, wanted: Option<&Path>) -> Vec<PathBuf> {
    let Some(wanted) = wanted else { return inventory.skies.clone() };
    vec![inventory.sky(wanted).map_or(wanted, PathBuf::as_path).to_owned()]
}

/// Bakes the sky that `wanted` names: a built-in one, one in `inventory`, or a file.
///
/// If `wanted` is `None`, the sky is the first file that loads, or else the first built-in one. A
/// built-in sky is generated `width` pixels wide.
pub fn choose(
    inventory: &Inventory,
    wanted: Option<&Path>,
    width: usize,
    baker: &mut Baker,
) -> Result<Sky> {
    let max_width = width.clamp(MAX_WIDTHS[0], MAX_WIDTHS[1]);
    let load = |file: &Path, warnings: &mut Warnings| {
        read(file, max_width, warnings).map(|sky| Sky::new(sky.panorama, sky.options))
    };
    let preset = match wanted {
        None => match inventory.skies.iter().find_map(|file| {
            baker.optional(file, key(file, max_width), |warnings| load(file, warnings))
        }) {
            Some(sky) => return Ok(sky),
            None => PRESETS.first(),
        },
        Some(wanted) => PRESETS
            .iter()
            .find(|preset| Path::new(preset.name) == wanted && inventory.sky(wanted).is_none()),
    };
    match (preset, &candidates(inventory, wanted)[..]) {
        (Some(preset), _) => {
            Ok(baker.built_in(CacheKey::of((preset.name, width)), || preset.sky(width)))
        }
        (None, [file]) if file.exists() || file.extension().is_some() => {
            baker.asset(file, key(file, max_width), |warnings| load(file, warnings))
        }
        _ => bail!(
            "{}: no such sky; name an .hdr or .exr file, or one of {}",
            wanted.unwrap_or(Path::new("")).display(),
            names(inventory).join(", ")
        ),
    }
}

/// The cache key of a sky: a hash of its file, its overrides and its width.
pub fn key(file: &Path, max_width: usize) -> Result<CacheKey> {
    Ok(CacheKey::of((
        CacheKey::of_files([&file.to_owned()].into_iter().chain(&overrides::of_sky(file)))?,
        max_width,
    )))
}

/// Returns the name of every available sky. The first is the default.
pub fn names(inventory: &Inventory) -> Vec<String> {
    // If two files have the same stem, the second is named with its extension.
    let from_files =
        inventory.skies.iter().map(|file| vec![files::stem_of(file), files::name_of(file)]);
    let mut names = Vec::new();
    for choices in from_files.chain(PRESETS.iter().map(|preset| vec![preset.name.into()])) {
        names.extend(choices.into_iter().find(|name| !names.contains(name)));
    }
    names
}

/// A sky file, decoded but not yet baked. `size` and `peak` are from before downsampling.
pub(super) struct SkyFile {
    pub panorama: Panorama,
    pub options: SkyOptions,
    pub size: glam::UVec2,
    pub peak: f32,
}

pub(super) fn read(file: &Path, max_width: usize, warnings: &mut Warnings) -> Result<SkyFile> {
    let decode::Picture { image: rgba, size, peak } =
        decode::read(file, Content::Color, max_width)?;
    decode::check_memory(rgba.pixels.len() * (PEAK_BYTES_PER_PIXEL - size_of::<Vec4>()))
        .map_err(|cause| anyhow!("{}: {cause}", file.display()))?;
    let image = rgba.map(Vec4::truncate);
    drop(rgba);
    if size.x.abs_diff(2 * size.y) > 2 {
        warnings.push("not twice as wide as it is high, so it is stretched round the sky".into());
    }
    if size.x as usize > MAX_WIDTHS[1] {
        warnings.push(format!(
            "its {} pixels are scaled down to 4096 at most; a 4k download looks the same",
            size.x
        ));
    }
    if peak <= 1.0 && !is_high_range(file) {
        warnings.push(
            "it has no high range, so its light is soft and flat; an .hdr or .exr file has a sun that casts shadows".into(),
        );
    }
    let non_finite = image.pixels.iter().filter(|pixel| !pixel.is_finite()).count();
    match non_finite {
        0 => {}
        1 => warnings.push("1 infinite or NaN pixel was filled from its neighbours".into()),
        _ => warnings
            .push(format!("{non_finite} infinite or NaN pixels were filled from their neighbours")),
    }
    let panorama = Panorama::new(&image);

    let overrides: SkyOverrides = overrides::read(overrides::of_sky(file))?;
    let night =
        overrides.night.unwrap_or_else(|| night::is_night(&panorama, &Sun::find(&panorama)));
    if night && overrides.night.is_none() {
        warnings.push(
            "it is taken for a night sky, by its lamps or stars; if it is not, set `night = false`"
                .into(),
        );
    }
    // At night the skyline is lit, and cannot be detected by being darker than the sky, so the haze
    // has a fixed height.
    let haze = if night { 42.0 } else { haze::elevation_to_hide_ground(&panorama) };
    let options = SkyOptions {
        time_of_day: if night { TimeOfDay::Night } else { TimeOfDay::Day },
        exposure: overrides.exposure.map_or(0.0, Within::single),
        turn: overrides.turn.map_or(0.0, Within::single),
        haze: overrides.haze.map_or(haze, Within::single),
        is_photograph: true,
        is_raining: overrides.rain,
    };
    Ok(SkyFile { panorama, options, size, peak })
}
