//! Guesses whether a panorama was taken at night, from its lamps and stars. Its brightness is no
//! guide, because an HDR file's scale is arbitrary.

use super::panorama::Panorama;
use super::sun::Sun;
use crate::assets::color::luminance;

/// A lamp is this many times brighter than the sky's median. By day, nothing far from the sun is
/// over 50 times.
const LAMP_TO_MEDIAN: f32 = 400.0;
/// Bright pixels that make up less than this fraction of the image are taken for noise.
const MIN_BRIGHT_FRACTION: f32 = 2e-5;

/// Stars are this many times brighter than the sky beside them.
const STAR_CONTRAST: f32 = 1.6;

pub fn is_night(panorama: &Panorama, brightest: &Sun) -> bool {
    let min_count = (MIN_BRIGHT_FRACTION * panorama.image().pixels.len() as f32).max(8.0);
    count_lamp_pixels(panorama, brightest) as f32 > min_count
        || count_star_pixels(panorama) as f32 > 3.0 * min_count
}

/// Counts points of light in the open sky, well above the horizon.
fn count_star_pixels(panorama: &Panorama) -> usize {
    let (image, median) = (panorama.image(), panorama.median());
    let at = |x: usize, y: usize| luminance(image.at(x % image.width, y));
    let is_star = |&(x, y): &(usize, usize)| {
        let around = [at(x, y), at(x + 6, y), at(x + 3, y - 2), at(x + 3, y + 2)];
        around.iter().all(|&sky| sky > 0.4 * median && at(x + 3, y) > STAR_CONTRAST * sky)
    };
    (2..image.height / 3)
        .flat_map(|y| (0..image.width).map(move |x| (x, y)))
        .filter(is_star)
        .count()
}

/// Counts very bright pixels away from the brightest light. By day all such pixels are near the
/// sun, but at night there are lamps all round.
fn count_lamp_pixels(panorama: &Panorama, brightest: &Sun) -> usize {
    let bright = LAMP_TO_MEDIAN * panorama.median();
    let bearing = brightest.direction.with_y(0.0).normalize_or_zero();
    let lamps = panorama.patches_where(|height| height > 0.0).filter(|patch| {
        luminance(patch.radiance) > bright
            && patch.direction.with_y(0.0).normalize_or_zero().dot(bearing) < 0.75
            && patch.direction.dot(brightest.direction) < 0.9
    });
    lamps.count()
}
