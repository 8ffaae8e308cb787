//! Says, and shows, what is in a sky file.

use std::path::Path;

use anyhow::Result;
use glam::{Vec2, Vec3};
use serde::Serialize;

use super::lighting::Hour;
use super::panorama;
use super::source::{Found, WIDTHS, read};
use super::sun::Sun;
use crate::assets::bakery::Notes;
use crate::assets::color;
use crate::assets::image::Image;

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

pub fn survey(file: &Path, notes: &mut Notes) -> Result<Survey> {
    Ok(read(file, WIDTHS[1], notes)?.survey())
}

/// The panorama in `file`, `width` wide and exposed to be looked at, with a ring round its sun.
pub fn portrait(file: &Path, width: usize, notes: &mut Notes) -> Result<Image<[u8; 3]>> {
    let found = read(file, WIDTHS[0], notes)?;
    let sun = found.survey().sun.map(|sun| Vec2::new(sun.u, 0.5 - sun.elevation_deg / 180.0));
    let key = found.panorama.median().max(1e-9)
        * if found.treatment.hour == Hour::Night { 12.0 } else { 2.0 };
    Ok(Image::from_uv(width, width.div_ceil(2), |uv| {
        let light = found.panorama.image().sample(uv) / key;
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

impl Found {
    fn survey(&self) -> Survey {
        let sun = Some(Sun::find(&self.panorama)).filter(Sun::shines).map(|sun| {
            let place = panorama::place(sun.direction);
            SunSurvey { u: place.x, elevation_deg: 90.0 - 180.0 * place.y, share: sun.share }
        });
        Survey {
            width: self.size.x as usize,
            height: self.size.y as usize,
            peak: self.peak.into(),
            sun,
            night: self.treatment.hour == Hour::Night,
        }
    }
}
