//! Tests that the themes are well formed, and that layers and themes change on the beat.

use super::*;

const DT: f32 = 1.0 / 48_000.0;

#[test]
fn every_theme_fills_its_bars_keeps_to_its_key_and_starts_each_bar_on_its_chord() {
    assert_eq!(["A4", "C#5", "Bb3"].map(notation::pitch), [69, 73, 58]);
    for theme in [Theme::Title].into_iter().chain(Theme::CUPS) {
        let score = theme.score();
        let is_in_key = |pitch: i32| {
            [0, 2, 4, 5, 7, 9, 11].contains(&(pitch - i32::from(score.key)).rem_euclid(12))
        };
        for pattern in [score.bass, score.arpeggio, score.kick, score.snare, score.hi_hat] {
            assert!(pattern.len() == STEPS_PER_BAR, "{pattern}");
            assert!(pattern.chars().all(|symbol| ".-x0123".contains(symbol)), "{pattern}");
        }
        for (chord, melody) in score.bars {
            assert_eq!(melody.split_whitespace().count(), STEPS_PER_BAR / 2, "{melody}");
            let notes =
                (0..8).filter_map(|step| notation::note_at(melody.split_whitespace(), step));
            let pitches: Vec<i32> = notes.map(|(note, _)| notation::pitch(note)).collect();
            let tones = notation::chord_tones(chord, 0);
            assert!(pitches.iter().chain(&tones).all(|&it| is_in_key(it)), "{chord}: {melody}");
            assert!(tones.iter().any(|tone| (tone - pitches[0]) % 12 == 0), "{chord}: {melody}");
        }
    }
}

/// The time, in beats, at which the sound first differs if `after` is asked for from `beat` on.
fn first_change(before: (Theme, Layer), after: (Theme, Layer), beat: f32) -> f32 {
    let beats = |sample: u32| sample as f32 * DT * before.0.score().beats_per_minute / 60.0;
    let (mut steady, mut changed) = (Music::default(), Music::default());
    let differs = |&sample: &u32| {
        let asked = if beats(sample) < beat { before } else { after };
        let expected = steady.next_sample(before.0, before.1, 0.5, DT);
        changed.next_sample(asked.0, asked.1, 0.5, DT) != expected
    };
    beats((0..480_000).find(differs).unwrap())
}

#[test]
fn a_layer_or_a_theme_enters_on_the_next_beat_and_a_layer_leaves_at_the_next_bar() {
    for beat in [0.1, 1.5, 2.9, 5.3] {
        let river = |layer| (Theme::River, layer);
        let mut entries: Vec<f32> = [Layer::Bass, Layer::Drums, Layer::Arpeggio]
            .map(|to| first_change(river(Layer::VARIANTS[to as usize - 1]), river(to), beat))
            .into();
        entries.push(first_change(river(Layer::Bass), (Theme::Title, Layer::Bass), beat));
        assert!(entries.iter().all(|entry| (entry - beat.ceil()).abs() < 0.002), "{entries:?}");
        let exit = first_change(river(Layer::Arpeggio), river(Layer::Harmony), beat);
        assert!((exit - 4.0 * (beat / 4.0).ceil()).abs() < 0.002, "{exit}");
    }
}
