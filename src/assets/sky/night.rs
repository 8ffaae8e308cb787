//! Guesses whether a panorama was taken at night. Its values say nothing, as their scale is free.

use super::panorama::Panorama;
use super::sun::Sun;
use crate::assets::color::luminance;

/// A lamp is this many times brighter than the sky. By day, nothing far from the sun is over 50.
const LAMP: f32 = 400.0;
/// Fewer bright pixels, as a share of all, are faults in the image.
const LEAST_SHARE: f32 = 2e-5;

/// Stars are this many times brighter than the sky beside them.
const STAR: f32 = 1.6;

pub fn is_night(panorama: &Panorama, brightest: &Sun) -> bool {
    let least = (LEAST_SHARE * panorama.image().pixels.len() as f32).max(8.0);
    lamps(panorama, brightest) as f32 > least || stars(panorama) as f32 > 3.0 * least
}

/// Points of light in the open sky, well above the horizon.
fn stars(panorama: &Panorama) -> usize {
    let (image, median) = (panorama.image(), panorama.median());
    let at = |x: usize, y: usize| luminance(image.at(x % image.width, y));
    let is_star = |&(x, y): &(usize, usize)| {
        let around = [at(x, y), at(x + 6, y), at(x + 3, y - 2), at(x + 3, y + 2)];
        around.iter().all(|&sky| sky > 0.4 * median && at(x + 3, y) > STAR * sky)
    };
    (2..image.height / 3)
        .flat_map(|y| (0..image.width).map(move |x| (x, y)))
        .filter(is_star)
        .count()
}

/// By day all that is bright is near the sun. At night there are lamps all round.
fn lamps(panorama: &Panorama, brightest: &Sun) -> usize {
    let bright = LAMP * panorama.median();
    let bearing = brightest.direction.with_y(0.0).normalize_or_zero();
    let lamps = panorama.patches(|height| height > 0.0).filter(|patch| {
        luminance(patch.radiance) > bright
            && patch.direction.with_y(0.0).normalize_or_zero().dot(bearing) < 0.75
            && patch.direction.dot(brightest.direction) < 0.9
    });
    lamps.count()
}
