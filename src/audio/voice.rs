//! Synthesises one cue: a few tones and some filtered noise, under an envelope.

use glam::Vec2;

use super::Cue;
use super::filter::Filter;
use super::waveforms::{bell, decay, stereo, thump, tone};
use crate::math::noise::smoothstep;

/// A major pentatonic scale, in semitones above the first ring's note.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0];
/// Each medal's phrase, from Bronze to Ace, in semitones above the key's note. A better medal has
/// more notes, and ends higher.
const MEDAL_PHRASES: [&[f32]; 4] = [
    &[-5.0, 0.0],
    &[0.0, 4.0, 7.0],
    &[0.0, 7.0, 4.0, 9.0, 12.0],
    &[0.0, 4.0, 7.0, 12.0, 14.0, 16.0, 19.0],
];
/// A cue that has no notes is played up to this many semitones higher or lower, so that no two
/// shots or bites sound the same.
const PITCH_VARIATION: f32 = 1.5;

/// A cue that is playing.
pub struct Voice {
    cue: Cue,
    /// The semitones from C to the music's key, which the cue's notes are in.
    key: f32,
    /// The factor on the cue's speed, and so on its pitch.
    rate: f32,
    /// The samples played so far. Adding up their lengths in an f32 would drift out of tune.
    samples: u32,
    /// The time since the cue started, multiplied by `rate` (s).
    age: f32,
    filter: Filter,
}

impl Voice {
    /// `variation` is a random number from -1 to 1.
    pub fn new(cue: Cue, key: f32, variation: f32) -> Self {
        use Cue::*;
        let has_notes =
            matches!(cue, Charged | Fling(_) | Ring(_) | AheadAtSplit | Medal(_) | Fanfare);
        let rate = if has_notes { 1.0 } else { (variation * PITCH_VARIATION / 12.0).exp2() };
        Self { cue, key, rate, samples: 0, age: 0.0, filter: Filter::default() }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.duration()
    }

    /// Advances by `dt` seconds, and returns the left and right samples. `noise` is a sample of
    /// white noise.
    pub fn next_sample(&mut self, noise: f32, dt: f32) -> Vec2 {
        self.samples += 1;
        self.age = self.samples as f32 * dt * self.rate;
        let t = self.age;
        let bell = |t: f32, semitones: f32| bell(t, self.key + semitones);
        let phrase = |notes: &[f32], start: f32, gap: f32| {
            let onsets = (0_u8..).map(|index| start + gap * f32::from(index));
            notes.iter().zip(onsets).map(|(&note, onset)| bell(t - onset, note)).sum::<f32>()
        };
        let mut hiss = |hertz: f32, damping: f32| {
            self.filter.band_pass(noise, hertz * self.rate, damping, dt) * damping.sqrt()
        };
        let (sample, pan) = match self.cue {
            Cue::Shot(pan) => (
                0.5 * hiss(2100.0 - 5500.0 * t, 0.4) * decay(t, 0.06)
                    + 0.3 * thump(t, 150.0, 400.0, 0.04),
                0.6 * pan,
            ),
            Cue::Bite(pan) => {
                let steel =
                    [1310.0, 2050.0, 3170.0].map(|hertz| tone(t, hertz)).iter().sum::<f32>();
                (
                    0.06 * steel * decay(t, 0.045)
                        + 0.3 * thump(t, 95.0, 180.0, 0.06)
                        + 0.3 * hiss(1500.0, 1.0) * decay(t, 0.02),
                    0.6 * pan,
                )
            }
            Cue::Release(pan) => (0.7 * hiss(700.0 + 8000.0 * t, 0.35) * decay(t, 0.05), 0.6 * pan),
            // A miss is a falling tone, under the ratchet of the rope that winds back in.
            Cue::Miss(pan) => (
                (0.2 * tone(t, 330.0 - 420.0 * t)
                    + 0.5 * hiss(1800.0, 0.5) * tone(t, 17.0).powi(8))
                    * decay(t, 0.12),
                0.6 * pan,
            ),
            // A pole's whoosh falls in pitch as it goes by, by the Doppler effect.
            Cue::PassBy { pan, strength } => (
                1.3 * strength
                    * hiss(700.0 + 1600.0 * decay(t, 0.06), 0.5)
                    * (smoothstep(0.0, 0.025, t) * decay(t, 0.07)),
                0.95 * pan,
            ),
            Cue::Jump => (0.2 * tone(t, 190.0 + 700.0 * t) * decay(t, 0.07), 0.0),
            Cue::Pull => (
                (0.12 * tone(t, 130.0 + 330.0 * t)
                    + 0.3 * hiss(900.0 + 2200.0 * t, 0.3) * tone(t, 21.0).abs())
                    * decay(t, 0.3),
                0.0,
            ),
            Cue::Charged => (0.2 * bell(t, 19.0) * decay(t, 0.12), 0.0),
            Cue::PullReady => (0.07 * tone(t, 520.0 + 900.0 * t) * decay(t, 0.05), 0.0),
            Cue::PullRefused => (0.2 * thump(t, 70.0, 60.0, 0.04), 0.0),
            // A fling is a rising rush of air. A strong one adds two bells, a fifth apart.
            Cue::Fling(strength) => (
                (0.6 + 0.35 * strength) * hiss(600.0 + 4200.0 * t, 0.5) * decay(t, 0.2)
                    + 0.14
                        * strength
                        * strength
                        * (bell(t, 7.0) + bell(t - 0.05, 14.0))
                        * decay(t, 0.3),
                0.0,
            ),
            Cue::Boost(strength) => (
                (0.3 + 0.7 * strength)
                    * (0.9 * hiss(350.0 + 2600.0 * t, 0.7) * decay(t, 0.22)
                        + 0.3 * thump(t, 55.0, 110.0, 0.16)),
                0.0,
            ),
            Cue::Landing(strength) => (
                (0.15 + 0.85 * strength)
                    * (0.55 * thump(t, 48.0, 130.0, 0.1) + 0.9 * hiss(420.0, 1.2) * decay(t, 0.07)),
                0.0,
            ),
            // A splash is falling spray over a bubble, whose pitch rises as it nears the surface.
            Cue::Splash(strength) => (
                (0.3 + 0.5 * strength)
                    * hiss(2600.0 - 2000.0 * t, 0.9)
                    * decay(t, 0.05 + 0.25 * strength)
                    + 0.2 * strength * tone(t, 160.0 + 500.0 * t) * decay(t, 0.09),
                0.0,
            ),
            Cue::Ring(ring) => (0.24 * bell(t, SCALE[ring.saturating_sub(1) % SCALE.len()]), 0.0),
            // These notes wait for the ring's own note, and answer it from above.
            Cue::AheadAtSplit => (0.11 * phrase(&[19.0, 21.0, 24.0], 0.14, 0.055), 0.0),
            // The thump is the medal's stamp.
            Cue::Medal(rank) => (
                0.4 * thump(t, 60.0, 160.0, 0.11)
                    + 0.12 * phrase(MEDAL_PHRASES[usize::from(rank)], 0.06, 0.11),
                0.0,
            ),
            Cue::Fanfare => (0.11 * phrase(&[-12.0, -5.0, 0.0, 4.0, 7.0], 0.0, 0.03), 0.0),
            // Two trains of wing beats at different rates sound like a flock.
            Cue::Wings => (
                0.5 * hiss(850.0, 1.0)
                    * (tone(t, 9.0).powi(6) + 0.7 * tone(t, 6.7).powi(8))
                    * decay(t, 0.7),
                0.0,
            ),
            Cue::MenuClick => (0.1 * tone(t, 880.0) * decay(t, 0.018), 0.0),
        };
        // The envelope fades every cue in and out, so that neither end clicks.
        let envelope =
            smoothstep(0.0, 0.004, t) * smoothstep(self.duration(), 0.7 * self.duration(), t);
        stereo(pan) * (sample * envelope)
    }

    /// In seconds.
    fn duration(&self) -> f32 {
        match self.cue {
            Cue::MenuClick => 0.1,
            Cue::Shot(_) | Cue::Bite(_) | Cue::Release(_) | Cue::Jump => 0.28,
            Cue::Charged | Cue::PullReady | Cue::PullRefused => 0.28,
            Cue::Miss(_) | Cue::PassBy { .. } => 0.35,
            Cue::Pull | Cue::Fling(_) | Cue::Boost(_) | Cue::Landing(_) | Cue::Splash(_) => 0.8,
            Cue::Ring(_) | Cue::AheadAtSplit | Cue::Medal(_) | Cue::Fanfare | Cue::Wings => 1.8,
        }
    }
}
