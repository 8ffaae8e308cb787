//! The recipe for each cue: a few tones and some filtered noise, under an envelope.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::Cue;
use crate::math::noise::smoothstep;

/// A major pentatonic scale, in semitones over the first ring's note.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0];

pub struct Voice {
    cue: Cue,
    age: f32,
    filter: Filter,
}

/// A state-variable filter. `damping` is 1 / Q.
#[derive(Default)]
pub struct Filter {
    low: f32,
    band: f32,
}

impl Voice {
    pub fn new(cue: Cue) -> Self {
        Self { cue, age: 0.0, filter: Filter::default() }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.length()
    }

    pub fn next(&mut self, noise: f32, dt: f32) -> Vec2 {
        self.age += dt;
        let t = self.age;
        let mut hiss =
            |hertz: f32, damping: f32| self.filter.band(noise, hertz, damping, dt) * damping.sqrt();
        let (sample, side) = match self.cue {
            Cue::Shot(side) => (
                0.4 * hiss(2100.0 - 5500.0 * t, 0.4) * decay(t, 0.06)
                    + 0.2 * thump(t, 150.0, 400.0, 0.04),
                side,
            ),
            Cue::Bite(side) => {
                let steel =
                    [1310.0, 2050.0, 3170.0].map(|hertz| tone(t, hertz)).iter().sum::<f32>();
                (
                    0.06 * steel * decay(t, 0.045)
                        + 0.3 * thump(t, 95.0, 180.0, 0.06)
                        + 0.3 * hiss(1500.0, 1.0) * decay(t, 0.02),
                    side,
                )
            }
            Cue::Release(side) => (0.25 * hiss(700.0 + 8000.0 * t, 0.35) * decay(t, 0.05), side),
            Cue::Jump => (0.2 * tone(t, 190.0 + 700.0 * t) * decay(t, 0.07), 0.0),
            Cue::Pull => (
                (0.12 * tone(t, 130.0 + 330.0 * t)
                    + 0.3 * hiss(900.0 + 2200.0 * t, 0.3) * tone(t, 21.0).abs())
                    * decay(t, 0.3),
                0.0,
            ),
            Cue::Charged => (0.09 * bell(t, 19.0) * decay(t, 0.12), 0.0),
            Cue::PullReady => (0.07 * tone(t, 520.0 + 900.0 * t) * decay(t, 0.05), 0.0),
            Cue::PullRefused => (0.2 * thump(t, 70.0, 60.0, 0.04), 0.0),
            // A rush of air that rises, and a fifth over it that only a strong fling sounds.
            Cue::Fling(strength) => (
                (0.25 + 0.55 * strength) * hiss(600.0 + 4200.0 * t, 0.5) * decay(t, 0.2)
                    + 0.09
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
            Cue::Ring(ring) => (0.24 * bell(t, SCALE[ring.saturating_sub(1) % SCALE.len()]), 0.0),
            Cue::Fanfare => (
                0.15 * [0.0, 4.0, 7.0, 12.0, 19.0]
                    .iter()
                    .zip(0_u8..)
                    .map(|(&note, beat)| bell(t - 0.09 * f32::from(beat), note))
                    .sum::<f32>(),
                0.0,
            ),
            // Two flocks of beats, a little out of step.
            Cue::Wings => (
                0.5 * hiss(850.0, 1.0)
                    * (tone(t, 9.0).powi(6) + 0.7 * tone(t, 6.7).powi(8))
                    * decay(t, 0.7),
                0.0,
            ),
            Cue::Tick => (0.1 * tone(t, 880.0) * decay(t, 0.018), 0.0),
        };
        // Every cue starts and ends at nothing.
        let envelope =
            smoothstep(0.0, 0.004, t) * smoothstep(self.length(), 0.7 * self.length(), t);
        Vec2::new(1.0 - 0.35 * side, 1.0 + 0.35 * side) * (sample * envelope)
    }

    fn length(&self) -> f32 {
        match self.cue {
            Cue::Tick => 0.1,
            Cue::Shot(_) | Cue::Bite(_) | Cue::Release(_) | Cue::Jump => 0.28,
            Cue::Charged | Cue::PullReady | Cue::PullRefused => 0.28,
            Cue::Pull | Cue::Fling(_) | Cue::Boost(_) | Cue::Landing(_) => 0.8,
            Cue::Ring(_) | Cue::Fanfare | Cue::Wings => 1.8,
        }
    }
}

impl Filter {
    pub fn low(&mut self, input: f32, hertz: f32, damping: f32, dt: f32) -> f32 {
        self.band(input, hertz, damping, dt);
        self.low
    }

    pub fn band(&mut self, input: f32, hertz: f32, damping: f32, dt: f32) -> f32 {
        // Any faster and it would run away, which a device with a low sample rate could ask for.
        let rate = (2.0 * PI * hertz * dt).min(0.8);
        self.low += rate * self.band;
        self.band += rate * (input - self.low - damping * self.band);
        self.band
    }
}

fn tone(t: f32, hertz: f32) -> f32 {
    (TAU * hertz * t).sin()
}

fn decay(t: f32, time: f32) -> f32 {
    (-t / time).exp()
}

/// A tone that starts `drop` hertz higher and falls as it dies, like a drum.
fn thump(t: f32, hertz: f32, drop: f32, time: f32) -> f32 {
    (TAU * (hertz * t + drop * 0.02 * (1.0 - decay(t, 0.02)))).sin() * decay(t, time)
}

/// Struck at t = 0, `semitones` over the C above middle C.
fn bell(t: f32, semitones: f32) -> f32 {
    let (t, hertz) = (t.max(0.0), 523.25 * (semitones / 12.0).exp2());
    (tone(t, hertz) * decay(t, 0.45)
        + 0.4 * tone(t, 2.0 * hertz) * decay(t, 0.2)
        + 0.15 * tone(t, 3.01 * hertz) * decay(t, 0.08))
        * smoothstep(0.0, 0.004, t)
}
