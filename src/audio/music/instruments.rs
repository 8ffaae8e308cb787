//! Synthesises one note of the music.

use glam::Vec2;

use crate::audio::filter::Filter;
use crate::audio::waveforms::{decay, hertz_of, sawtooth, stereo, thump, tone};
use crate::math::noise::smoothstep;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instrument {
    Pad,
    Bass,
    Kick,
    Snare,
    HiHat,
    Lead,
    Pluck,
}

pub struct Note {
    instrument: Instrument,
    hertz: f32,
    /// The time for which the note is held, before its release (s).
    length: f32,
    samples: u32,
    age: f32,
    filters: [Filter; 2],
}

impl Instrument {
    /// The times in which a note fades in, and fades out after its end (s).
    fn attack_and_release(self) -> [f32; 2] {
        match self {
            Self::Pad => [0.12, 0.35],
            Self::Bass => [0.005, 0.03],
            Self::Kick | Self::Snare | Self::HiHat => [0.002, 0.15],
            Self::Lead => [0.012, 0.14],
            Self::Pluck => [0.003, 0.2],
        }
    }
}

impl Note {
    /// `pitch` is a MIDI number, which a drum ignores.
    pub fn new(instrument: Instrument, pitch: i32, length: f32) -> Self {
        let hertz = hertz_of(pitch as f32);
        Self { instrument, hertz, length, samples: 0, age: 0.0, filters: Default::default() }
    }

    /// Ends the note now, with its usual release.
    pub fn release(&mut self) {
        self.length = self.length.min(self.age);
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.length + self.instrument.attack_and_release()[1]
    }

    /// Advances by `dt` seconds. `noise` is a sample of white noise.
    pub fn next_sample(&mut self, noise: f32, dt: f32) -> Vec2 {
        self.samples += 1;
        self.age = self.samples as f32 * dt;
        let (t, hertz, [filter, right_filter]) = (self.age, self.hertz, &mut self.filters);
        let saw = |detune: f32| sawtooth(t, hertz * detune, dt);
        let sample = match self.instrument {
            // Each ear has its own detuned sawtooth, which makes the chord wide.
            Instrument::Pad => {
                let cutoff = 700.0 + 500.0 * smoothstep(0.0, 1.2, t);
                let left = filter.low_pass(saw(0.997), cutoff, 1.2, dt);
                Vec2::new(left, right_filter.low_pass(saw(1.003), cutoff, 1.2, dt)) * 0.016
            }
            Instrument::Bass => {
                let growl = filter.low_pass(saw(1.0), 240.0 + 900.0 * decay(t, 0.07), 0.8, dt);
                Vec2::splat(0.018 * (growl - tone(t, hertz)))
            }
            Instrument::Kick => Vec2::splat(0.052 * thump(t, 52.0, 170.0, 0.075)),
            Instrument::Snare => {
                let wires = filter.band_pass(noise, 2400.0, 1.2, dt) * decay(t, 0.06);
                Vec2::splat(0.13 * wires + 0.03 * thump(t, 185.0, 60.0, 0.04))
            }
            Instrument::HiHat => {
                let high_passed = noise - filter.low_pass(noise, 5000.0, 1.4, dt);
                stereo(0.3) * (0.016 * high_passed * decay(t, 0.02))
            }
            // The difference of two sawtooths is a pulse wave. A long note gains a vibrato.
            Instrument::Lead => {
                let t = t + 0.00018 * tone(t, 5.5) * smoothstep(0.15, 0.5, t);
                let pulse = sawtooth(t, hertz, dt) - sawtooth(t + 0.35 / hertz, hertz, dt);
                let cutoff = 1900.0 + 1800.0 * decay(t, 0.12);
                stereo(-0.1) * (0.017 * filter.low_pass(pulse, cutoff, 1.1, dt))
            }
            Instrument::Pluck => {
                let string = tone(t, hertz) + 0.5 * tone(t, 3.0 * hertz) * decay(t, 0.03);
                stereo((hertz / 500.0).log2().clamp(-0.7, 0.7)) * (0.02 * string * decay(t, 0.09))
            }
        };
        let [attack, release] = self.instrument.attack_and_release();
        sample * (smoothstep(0.0, attack, t) * smoothstep(self.length + release, self.length, t))
    }
}
