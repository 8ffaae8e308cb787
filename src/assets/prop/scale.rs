//! Guesses the real size of a model that was made in other units, or in none.

use std::ops::RangeInclusive;

use crate::assets::baker::Warnings;

/// The longest side of anything that stands on a roof or a pavement (m).
const PLAUSIBLE_SIZES: RangeInclusive<f32> = 0.3..=12.0;
/// Words in a name, and the longest side that such a thing has (m).
const TYPICAL_SIZES: [(&str, f32); 6] = [
    ("lamp lamppost light streetlight pole", 6.0),
    ("tree palm", 5.5),
    ("car van truck", 4.4),
    ("bench barrier fence dumpster tank", 1.8),
    ("ac aircon vent hvac", 1.6),
    ("hydrant bin barrel cone bollard crate", 0.85),
];
/// A thing may be this many times larger or smaller than is typical.
const LEEWAY: f32 = 4.0;

/// Returns the longest side (m) to draw a model at. `authored` is its longest side in the file.
pub fn plausible_size(name: &str, authored: f32, warnings: &mut Warnings) -> f32 {
    let name = name.to_lowercase();
    let is_named = |words: &str| {
        name.split(|letter: char| !letter.is_alphabetic())
            .any(|word| words.split(' ').any(|known| known == word))
    };
    let typical = TYPICAL_SIZES.iter().find(|(words, _)| is_named(words)).map(|&(_, size)| size);
    let fits = |size: &f32| {
        PLAUSIBLE_SIZES.contains(size)
            && typical.is_none_or(|it| (it / LEEWAY..=it * LEEWAY).contains(size))
    };
    if fits(&authored) {
        return authored;
    }
    // The model may have been made in centimetres or millimetres.
    let size =
        [authored / 100.0, authored / 1000.0].into_iter().find(fits).or(typical).unwrap_or(1.2);
    warnings.push(format!("its longest side of {authored:.3} is implausible in metres, so it is drawn at {size:.2} m; set `size` to change that"));
    size
}
