//! Chamberlin's state-variable filter, which gives a low-pass and a band-pass output.

use std::f32::consts::PI;

/// The filter is unstable above this frequency coefficient, which a low sample rate could ask for.
const MAX_COEFFICIENT: f32 = 0.8;

/// Each call filters one sample that lasts `dt` seconds. `hertz` is the cutoff or the centre
/// frequency, and `damping` is 1 / Q.
#[derive(Default)]
pub struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    pub fn low_pass(&mut self, input: f32, hertz: f32, damping: f32, dt: f32) -> f32 {
        self.band_pass(input, hertz, damping, dt);
        self.low
    }

    pub fn band_pass(&mut self, input: f32, hertz: f32, damping: f32, dt: f32) -> f32 {
        let coefficient = (2.0 * PI * hertz * dt).min(MAX_COEFFICIENT);
        self.low += coefficient * self.band;
        self.band += coefficient * (input - self.low - damping * self.band);
        self.band
    }
}
