//! Guesses whether a panorama was taken at night, from its lamps and stars. Its brightness is no
//! guide, because an HDR file's scale is arbitrary.

use glam::Vec3;

use super::panorama::Panorama;
use super::sun::Sun;
use crate::assets::color::luminance;
use crate::assets::image::Image;

/// A lamp is this many times brighter than the sky's median. By day, nothing far from the sun is
/// over 50 times.
const LAMP_TO_MEDIAN: f32 = 400.0;
/// Bright pixels that make up less than this fraction of the image are taken for noise.
const MIN_BRIGHT_FRACTION: f32 = 2e-5;

/// Stars are this many times brighter than the sky beside them.
const STAR_CONTRAST: f32 = 1.6;
/// Stars are looked for in a copy that is at most this wide, where sensor noise has averaged out
/// (pixels).
const STAR_MAP_WIDTH: usize = 1024;
/// The side of the tiles that are each judged to be open sky or not (pixels).
const TILE: usize = 16;
/// A starry sky has at least this fraction of its tiles open. Under a canopy, a few can be as even
/// as open sky by chance.
const MIN_OPEN_FRACTION: f32 = 0.3;

pub fn is_night(panorama: &Panorama, brightest: &Sun) -> bool {
    let image = panorama.image();
    count_lamp_pixels(panorama, brightest) as f32 > min_count(image)
        || match image.width > STAR_MAP_WIDTH {
            true => has_stars(&image.halved().shrunk_to(STAR_MAP_WIDTH), panorama.median()),
            false => has_stars(image, panorama.median()),
        }
}

fn min_count(image: &Image<Vec3>) -> f32 {
    (MIN_BRIGHT_FRACTION * image.pixels.len() as f32).max(8.0)
}

/// Whether there are many points of light in open sky, well above the horizon. Daylight through
/// leaves also makes points, but among surroundings that are far from even.
fn has_stars(image: &Image<Vec3>, median: f32) -> bool {
    let at = |x: usize, y: usize| luminance(image.at(x % image.width, y));
    let pixels = |&(left, top): &(usize, usize)| {
        (top..top + TILE).flat_map(move |y| (left..left + TILE).map(move |x| (x, y)))
    };
    // A tile is open sky if all but its darkest and brightest twentieths are about equally bright.
    let is_open = |tile: &&(usize, usize)| {
        let mut values: Vec<f32> = pixels(tile).map(|(x, y)| at(x + 3, y)).collect();
        values.sort_unstable_by(f32::total_cmp);
        values[values.len() * 19 / 20] < STAR_CONTRAST * values[values.len() / 20]
    };
    let is_star = |&(x, y): &(usize, usize)| {
        let around = [at(x, y), at(x + 6, y), at(x + 3, y - 2), at(x + 3, y + 2)];
        around.iter().all(|&sky| sky > 0.4 * median && at(x + 3, y) > STAR_CONTRAST * sky)
    };
    let tiles: Vec<(usize, usize)> = (0..image.height / 3 / TILE)
        .flat_map(|row| (0..image.width / TILE).map(move |column| (column * TILE, 2 + row * TILE)))
        .collect();
    let open: Vec<_> = tiles.iter().filter(is_open).collect();
    open.len() as f32 >= MIN_OPEN_FRACTION * tiles.len() as f32
        && open.into_iter().flat_map(pixels).filter(is_star).count() as f32 > 3.0 * min_count(image)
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
