//! Describes a sky file for `assets check`, and draws it for `assets preview`.

use std::path::Path;

use anyhow::Result;
use glam::{Vec2, Vec3};
use serde::Serialize;

use super::lighting::TimeOfDay;
use super::panorama;
use super::source::{MAX_WIDTHS, SkyFile, read};
use super::sun::Sun;
use crate::assets::baker::Warnings;
use crate::assets::color;
use crate::assets::image::Image;

/// What a sky file holds, before its sun is lifted or turned.
pub struct SkySummary {
    pub width: usize,
    pub height: usize,
    /// The largest finite channel value.
    pub peak: f64,
    pub sun: Option<SunSummary>,
    pub night: bool,
}

#[derive(Serialize)]
pub struct SunSummary {
    /// The sun's position across the panorama, from 0 to 1.
    pub u: f32,
    pub elevation_deg: f32,
    /// The fraction of the irradiance on level ground that comes from the sun.
    #[serde(rename = "share")]
    pub light_fraction: f32,
}

pub fn summarize(file: &Path, warnings: &mut Warnings) -> Result<SkySummary> {
    Ok(read(file, MAX_WIDTHS[1], warnings)?.summary())
}

/// Returns the panorama in `file`, `width` pixels wide and tone-mapped (Reinhard), with a ring
/// round its sun.
pub fn preview_image(file: &Path, width: usize, warnings: &mut Warnings) -> Result<Image<[u8; 3]>> {
    let sky = read(file, MAX_WIDTHS[0], warnings)?;
    let sun = sky.summary().sun.map(|sun| Vec2::new(sun.u, 0.5 - sun.elevation_deg / 180.0));
    let mid_grey = sky.panorama.median().max(1e-9)
        * if sky.options.time_of_day == TimeOfDay::Night { 12.0 } else { 2.0 };
    Ok(Image::from_uv(width, width.div_ceil(2), |uv| {
        let light = sky.panorama.image().sample(uv) / mid_grey;
        let offset = sun.map_or(Vec2::ONE, |sun| {
            Vec2::new((uv.x - sun.x + 1.5).fract() - 0.5, (uv.y - sun.y) / 2.0)
        });
        match (offset.length() - 0.02).abs() {
            ..0.0015 => [255, 124, 8],
            ..0.003 => [0; 3],
            _ => color::encode(light / (light + Vec3::ONE)),
        }
    }))
}

impl SkyFile {
    fn summary(&self) -> SkySummary {
        let sun = Some(Sun::find(&self.panorama)).filter(Sun::casts_shadows).map(|sun| {
            let uv = panorama::uv_of(sun.direction);
            SunSummary {
                u: uv.x,
                elevation_deg: 90.0 - 180.0 * uv.y,
                light_fraction: sun.light_fraction,
            }
        });
        SkySummary {
            width: self.size.x as usize,
            height: self.size.y as usize,
            peak: self.peak.into(),
            sun,
            night: self.options.time_of_day == TimeOfDay::Night,
        }
    }
}
