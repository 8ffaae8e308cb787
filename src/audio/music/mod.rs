//! The music's sequencer. It plays a theme in layers, which enter on the next beat and leave one at
//! a time on the first beat of a bar, so that a brief loss of speed does not cut the music.

mod instruments;
mod notation;
#[cfg(test)]
mod tests;
mod themes;

use arrayvec::ArrayVec;
use glam::Vec2;
use instruments::{Instrument, Note};
use strum::VariantArray;
pub use themes::Theme;

/// A step is a semiquaver.
const STEPS_PER_BEAT: usize = 4;
const STEPS_PER_BAR: usize = 16;
/// This keeps the loudest music at least 6 dB under the cues.
const GAIN: f32 = 0.74;
/// The lowest MIDI note of the bass, of the pad and of the arpeggio.
const LOWEST_NOTES: [i32; 3] = [34, 53, 62];

/// Each layer plays together with all those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Layer {
    #[default]
    Harmony,
    Bass,
    Drums,
    Melody,
    Arpeggio,
}

#[derive(Default)]
pub struct Music {
    theme: Theme,
    top_layer: Layer,
    /// The next step, counted from the start of the theme, and the time until it (s).
    step: usize,
    wait: f64,
    notes: ArrayVec<Note, 32>,
}

impl Layer {
    /// Speed (m/s) brings in the rhythm, and swings that follow one another bring in the tune.
    pub fn earned_by(speed: f64, chained_swings: u32) -> Self {
        match (speed, chained_swings) {
            (30.0.., 5..) => Self::Arpeggio,
            (22.0.., 3..) => Self::Melody,
            (22.0.., _) => Self::Drums,
            (8.0.., _) => Self::Bass,
            _ => Self::Harmony,
        }
    }
}

impl Music {
    /// Advances by `dt` seconds. `theme` and `top_layer` are what the game wants to hear.
    pub fn next_sample(&mut self, theme: Theme, top_layer: Layer, noise: f32, dt: f32) -> Vec2 {
        self.wait -= f64::from(dt);
        if self.wait <= 0.0 {
            if self.step.is_multiple_of(STEPS_PER_BEAT) {
                self.change_to(theme, top_layer);
            }
            self.play_step();
            self.wait += f64::from(self.step_length());
            self.step += 1;
        }
        self.notes.retain(|note| !note.is_over());
        self.notes.iter_mut().map(|note| note.next_sample(noise, dt)).sum::<Vec2>() * GAIN
    }

    fn change_to(&mut self, theme: Theme, top_layer: Layer) {
        if theme != self.theme {
            self.notes.iter_mut().for_each(Note::release);
            (self.theme, self.top_layer, self.step) = (theme, top_layer, 0);
        } else if top_layer >= self.top_layer {
            self.top_layer = top_layer;
        } else if self.step.is_multiple_of(STEPS_PER_BAR) {
            self.top_layer = Layer::VARIANTS[self.top_layer as usize - 1];
        }
    }

    /// In seconds.
    fn step_length(&self) -> f32 {
        60.0 / (self.theme.score().beats_per_minute * STEPS_PER_BEAT as f32)
    }

    /// Starts the notes of the current step.
    fn play_step(&mut self) {
        let (score, step, step_length) =
            (self.theme.score(), self.step % STEPS_PER_BAR, self.step_length());
        let (chord, melody) = score.bars[self.step / STEPS_PER_BAR % score.bars.len()];
        let [bass, pad, arpeggio] = LOWEST_NOTES.map(|it| notation::chord_tones(chord, it));
        let mut play = |layer: Layer, instrument: Instrument, pitch: i32, steps: usize| {
            if layer <= self.top_layer && !self.notes.is_full() {
                // A note ends a little early, so that a repeat of it is heard as a new one.
                self.notes.push(Note::new(instrument, pitch, (steps as f32 - 0.2) * step_length));
            }
        };

        for &pitch in pad[..3].iter().filter(|_| step == 0) {
            play(Layer::Harmony, Instrument::Pad, pitch, STEPS_PER_BAR);
        }
        for (layer, instrument, pattern, tones) in [
            (Layer::Bass, Instrument::Bass, score.bass, bass),
            (Layer::Drums, Instrument::Kick, score.kick, bass),
            (Layer::Drums, Instrument::Snare, score.snare, bass),
            (Layer::Drums, Instrument::HiHat, score.hi_hat, bass),
            (Layer::Arpeggio, Instrument::Pluck, score.arpeggio, arpeggio),
        ] {
            if let Some((symbol, steps)) = notation::note_at(notation::steps_of(pattern), step) {
                play(layer, instrument, tones[symbol.parse().unwrap_or(0)], steps);
            }
        }
        let tune = notation::note_at(melody.split_whitespace(), step / 2);
        if let Some((note, quavers)) = tune.filter(|_| step.is_multiple_of(2)) {
            play(Layer::Melody, Instrument::Lead, notation::pitch(note), 2 * quavers);
        }
    }
}
