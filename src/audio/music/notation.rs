//! Reads the text that the themes are written in, without allocating.
//!
//! A line is a row of equal steps. `.` is a rest, `-` holds the note before it, and anything else
//! starts a note. A melody's steps are words, such as `F#5`, and a pattern's are single characters:
//! `x` for a drum, or 0 to 3 for the chord's root, third, fifth and octave.

/// What starts at `index` of `steps`, and how many steps it lasts. `None` for a rest or a held note.
pub fn note_at<'a>(steps: impl Iterator<Item = &'a str>, index: usize) -> Option<(&'a str, usize)> {
    let mut steps = steps.skip(index);
    let symbol = steps.next().filter(|&symbol| !matches!(symbol, "." | "-"))?;
    Some((symbol, 1 + steps.take_while(|&symbol| symbol == "-").count()))
}

pub fn steps_of(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.matches(|_| true)
}

/// The MIDI number of a note such as `Bb4`.
pub fn pitch(note: &str) -> i32 {
    let (class, octave) = pitch_class(note);
    class + 12 * (octave.parse().unwrap_or(4) + 1)
}

/// The MIDI numbers of the root, third, fifth and octave of a chord such as `F#m`. The root is
/// the first at or above `lowest`.
pub fn chord_tones(chord: &str, lowest: i32) -> [i32; 4] {
    let (class, quality) = pitch_class(chord);
    let root = lowest + (class - lowest).rem_euclid(12);
    [0, if quality == "m" { 3 } else { 4 }, 7, 12].map(|interval| root + interval)
}

/// The semitones above C of the note that `name` starts with, and the rest of `name`.
fn pitch_class(name: &str) -> (i32, &str) {
    let (letter, rest) = name.split_at(1);
    let natural = "C D EF G A B".find(letter).unwrap_or(0) as i32;
    match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    }
}
