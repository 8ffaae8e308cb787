//! Finds the sky that was asked for, and says what is in a sky file.

use std::path::Path;

use anyhow::{Result, bail};
use glam::Vec3;
use serde::Serialize;

use super::builtin::PRESETS;
use super::sun::Sun;
use super::{Hour, Panorama, Sky, Treatment, haze, night, panorama};
use crate::assets::decode::{self, Content};
use crate::assets::overrides::{self, SkyOverrides};
use crate::assets::{Folder, Problem};

/// A sky file as it was found, before any lift or turn.
#[derive(Serialize)]
pub struct Survey {
    pub width: usize,
    pub height: usize,
    /// The largest finite channel value.
    pub peak: f64,
    pub sun: Option<SunSurvey>,
    pub night: bool,
}

#[derive(Serialize)]
pub struct SunSurvey {
    pub u: f32,
    pub elevation_deg: f32,
    pub share: f32,
}

/// The sky that `wanted` names: a built-in one, one in `folder`, or a file. With no wish, it is
/// the folder's first sound one, else the first built-in one, which is made `width` wide.
pub fn choose(
    folder: &Folder,
    wanted: Option<&Path>,
    width: usize,
    problems: &mut Vec<Problem>,
) -> Result<Sky> {
    let files = folder.skies();
    let Some(wanted) = wanted else {
        for file in &files {
            match load(file, problems) {
                Ok(sky) => return Ok(sky),
                Err(error) => problems.push(Problem::error(file, &error)),
            }
        }
        return Ok(PRESETS[0].sky(width));
    };
    if let Some(file) = folder.sky(wanted) {
        load(&file, problems)
    } else if let Some(preset) = PRESETS.iter().find(|preset| Path::new(preset.name) == wanted) {
        Ok(preset.sky(width))
    } else if wanted.exists() || wanted.extension().is_some() {
        load(wanted, problems)
    } else {
        bail!(
            "{}: no such sky; name an .hdr or .exr file, or one of {}",
            wanted.display(),
            names(folder).join(", ")
        )
    }
}

/// Every sky that can be asked for by name. The first is the one used when none is.
pub fn names(folder: &Folder) -> Vec<String> {
    let files =
        folder.skies().into_iter().filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned()));
    files.chain(PRESETS.iter().map(|preset| preset.name.into())).collect()
}

pub fn survey(file: &Path, problems: &mut Vec<Problem>) -> Result<Survey> {
    let (panorama, treatment, peak) = read(file, problems)?;
    let sun = Some(Sun::find(&panorama)).filter(Sun::shines).map(|sun| {
        let place = panorama::place(sun.direction);
        SunSurvey { u: place.x, elevation_deg: 90.0 - 180.0 * place.y, share: sun.share }
    });
    let (width, height) = (panorama.image().width, panorama.image().height);
    Ok(Survey { width, height, peak: peak.into(), sun, night: treatment.hour == Hour::Night })
}

fn load(file: &Path, problems: &mut Vec<Problem>) -> Result<Sky> {
    read(file, problems).map(|(panorama, treatment, _)| Sky::new(panorama, treatment))
}

/// The panorama in `file`, how to treat it, and its peak.
fn read(file: &Path, problems: &mut Vec<Problem>) -> Result<(Panorama, Treatment, f32)> {
    let image = decode::read(file, Content::Color)?;
    if image.width.abs_diff(2 * image.height) > 2 {
        problems.push(Problem::warning(
            file,
            "not twice as wide as it is high, so it is stretched round the sky",
        ));
    }
    let unsound = image.pixels.iter().filter(|pixel| !pixel.is_finite()).count();
    if unsound > 0 {
        problems.push(Problem::warning(
            file,
            format!("{unsound} infinite or NaN pixels were filled from their neighbours"),
        ));
    }
    let values = image.pixels.iter().flat_map(Vec3::to_array);
    let peak = values.filter(|value| value.is_finite()).fold(0.0, f32::max);
    let panorama = Panorama::new(&image);

    let overrides: SkyOverrides = overrides::read(&file.with_extension("toml"))?;
    let night =
        overrides.night.unwrap_or_else(|| night::is_night(&panorama, &Sun::find(&panorama)));
    // At night the skyline is lit, and cannot be told from the sky by being darker.
    let haze = if night { 42.0 } else { haze::needed(&panorama) };
    let treatment = Treatment {
        hour: if night { Hour::Night } else { Hour::Day },
        exposure: overrides.exposure.map_or(0.0, |it| it.0),
        turn: overrides.turn.map_or(0.0, |it| it.0),
        haze: overrides.haze.map_or(haze, |it| it.0),
    };
    Ok((panorama, treatment, peak))
}
