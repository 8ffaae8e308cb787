//! The waveforms and envelopes that the cues and the instruments are made from. Each is a function
//! of the time `t` since its sound began (s).

use std::f32::consts::TAU;

use glam::Vec2;

use crate::math::noise::smoothstep;

/// The frequency of a MIDI note, in which 69 is the A above middle C (Hz).
pub fn hertz_of(note: f32) -> f32 {
    440.0 * ((note - 69.0) / 12.0).exp2()
}

/// A sine wave.
pub fn tone(t: f32, hertz: f32) -> f32 {
    (TAU * (hertz * t).fract()).sin()
}

/// A sawtooth from -1 to 1. Its drop is rounded over two samples, each `dt` long, so that it does not
/// alias (Välimäki's PolyBLEP).
pub fn sawtooth(t: f32, hertz: f32, dt: f32) -> f32 {
    let (phase, step) = ((hertz * t).fract(), hertz * dt);
    let [after, before] = [phase, 1.0 - phase].map(|gap| (1.0 - gap / step).max(0.0).powi(2));
    2.0 * phase - 1.0 + after - before
}

/// An exponential decay from 1 at t = 0.
pub fn decay(t: f32, time_constant: f32) -> f32 {
    (-t / time_constant).exp()
}

/// A drum: a decaying tone whose pitch starts `drop` hertz above `hertz` and falls quickly.
pub fn thump(t: f32, hertz: f32, drop: f32, time_constant: f32) -> f32 {
    (TAU * (hertz * t + drop * 0.02 * (1.0 - decay(t, 0.02)))).sin() * decay(t, time_constant)
}

/// A bell of three partials, struck at t = 0. Its pitch is `semitones` above C5.
pub fn bell(t: f32, semitones: f32) -> f32 {
    let (t, hertz) = (t.max(0.0), hertz_of(72.0 + semitones));
    (tone(t, hertz) * decay(t, 0.45)
        + 0.4 * tone(t, 2.0 * hertz) * decay(t, 0.2)
        + 0.15 * tone(t, 3.01 * hertz) * decay(t, 0.08))
        * smoothstep(0.0, 0.004, t)
}

/// The left and right gains for a `pan` from -1 (left) to 1 (right), at constant power. Both are 1
/// in the middle.
pub fn stereo(pan: f32) -> Vec2 {
    Vec2::new((1.0 - pan).max(0.0).sqrt(), (1.0 + pan).max(0.0).sqrt())
}
