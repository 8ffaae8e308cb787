//! Guesses whether a panorama was taken at night. Its values say nothing, as their scale is free.

use super::Panorama;
use super::sun::Sun;
use crate::assets::color::luminance;

/// A lamp is this many times brighter than the sky. By day, nothing far from the sun is over 50.
const LAMP: f32 = 400.0;
/// Fewer bright pixels, as a share of all, are faults in the image.
const LEAST_SHARE: f32 = 2e-5;

/// By day all that is bright is near the sun. At night there are lamps all round.
pub fn is_night(panorama: &Panorama, brightest: &Sun) -> bool {
    let bright = LAMP * panorama.median();
    let bearing = brightest.direction.with_y(0.0).normalize_or_zero();
    let lamps = panorama.patches(|height| height > 0.0).filter(|patch| {
        luminance(patch.radiance) > bright
            && patch.direction.with_y(0.0).normalize_or_zero().dot(bearing) < 0.75
            && patch.direction.dot(brightest.direction) < 0.9
    });
    lamps.count() as f32 > (LEAST_SHARE * panorama.image().pixels.len() as f32).max(8.0)
}
