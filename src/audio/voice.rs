//! Synthesises one cue: a few tones and some filtered noise, under an envelope.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Cue;
use super::filter::Filter;
use crate::math::noise::smoothstep;

/// A major pentatonic scale, in semitones above the first ring's note.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0];

/// A cue that is playing.
pub struct Voice {
    cue: Cue,
    /// Seconds since the cue started.
    age: f32,
    filter: Filter,
}

impl Voice {
    pub fn new(cue: Cue) -> Self {
        Self { cue, age: 0.0, filter: Filter::default() }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.duration()
    }

    /// Advances by `dt` seconds, and returns the left and right samples. `noise` is a sample of
    /// white noise.
    pub fn next_sample(&mut self, noise: f32, dt: f32) -> Vec2 {
        self.age += dt;
        let t = self.age;
        let mut hiss = |hertz: f32, damping: f32| {
            self.filter.band_pass(noise, hertz, damping, dt) * damping.sqrt()
        };
        let (sample, pan) = match self.cue {
            Cue::Shot(pan) => (
                0.34 * hiss(2100.0 - 5500.0 * t, 0.4) * decay(t, 0.06)
                    + 0.2 * thump(t, 150.0, 400.0, 0.04),
                pan,
            ),
            Cue::Bite(pan) => {
                let steel =
                    [1310.0, 2050.0, 3170.0].map(|hertz| tone(t, hertz)).iter().sum::<f32>();
                (
                    0.06 * steel * decay(t, 0.045)
                        + 0.3 * thump(t, 95.0, 180.0, 0.06)
                        + 0.3 * hiss(1500.0, 1.0) * decay(t, 0.02),
                    pan,
                )
            }
            Cue::Release(pan) => (0.25 * hiss(700.0 + 8000.0 * t, 0.35) * decay(t, 0.05), pan),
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
            // A fling is a rising rush of air. A strong one adds two bells, a fifth apart.
            Cue::Fling(strength) => (
                (0.25 + 0.45 * strength) * hiss(600.0 + 4200.0 * t, 0.5) * decay(t, 0.2)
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
            // A splash is falling spray over a bubble, whose pitch rises as it nears the surface.
            Cue::Splash(strength) => (
                (0.3 + 0.5 * strength)
                    * hiss(2600.0 - 2000.0 * t, 0.9)
                    * decay(t, 0.05 + 0.25 * strength)
                    + 0.2 * strength * tone(t, 160.0 + 500.0 * t) * decay(t, 0.09),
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
        Vec2::new(1.0 - 0.35 * pan, 1.0 + 0.35 * pan) * (sample * envelope)
    }

    /// In seconds.
    fn duration(&self) -> f32 {
        match self.cue {
            Cue::MenuClick => 0.1,
            Cue::Shot(_) | Cue::Bite(_) | Cue::Release(_) | Cue::Jump => 0.28,
            Cue::Charged | Cue::PullReady | Cue::PullRefused => 0.28,
            Cue::Pull | Cue::Fling(_) | Cue::Boost(_) | Cue::Landing(_) | Cue::Splash(_) => 0.8,
            Cue::Ring(_) | Cue::Fanfare | Cue::Wings => 1.8,
        }
    }
}

/// A sine wave at time `t`.
fn tone(t: f32, hertz: f32) -> f32 {
    (TAU * hertz * t).sin()
}

/// An exponential decay from 1 at t = 0.
fn decay(t: f32, time_constant: f32) -> f32 {
    (-t / time_constant).exp()
}

/// A drum: a decaying tone whose pitch starts `drop` hertz above `hertz` and falls quickly.
fn thump(t: f32, hertz: f32, drop: f32, time_constant: f32) -> f32 {
    (TAU * (hertz * t + drop * 0.02 * (1.0 - decay(t, 0.02)))).sin() * decay(t, time_constant)
}

/// A bell of three partials, struck at t = 0. Its pitch is `semitones` above C5.
fn bell(t: f32, semitones: f32) -> f32 {
    let (t, hertz) = (t.max(0.0), 523.25 * (semitones / 12.0).exp2());
    (tone(t, hertz) * decay(t, 0.45)
        + 0.4 * tone(t, 2.0 * hertz) * decay(t, 0.2)
        + 0.15 * tone(t, 3.01 * hertz) * decay(t, 0.08))
        * smoothstep(0.0, 0.004, t)
}
