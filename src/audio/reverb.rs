//! The street's reverb: an echo from its far wall, and a tail from a feedback delay network (Stautner
//! and Puckette). A wider street has a later echo and a longer tail, and open air has neither.

use glam::{Vec2, Vec4};

use crate::math::noise::smoothstep;

const SPEED_OF_SOUND: f32 = 343.0;
/// The street widths that have an echo of their own (m). Other widths mix the nearest ones, because
/// sliding one delay would bend the echo's pitch.
const ECHO_WIDTHS: [f32; 4] = [8.0, 16.0, 32.0, 64.0];
/// The reverb fades out between these widths (m).
const OPEN_AIR: [f32; 2] = [55.0, 115.0];
/// The lengths of the network's four lines (s). They share no common factor.
const DELAYS: Vec4 = Vec4::new(0.0297, 0.0371, 0.0437, 0.0533);
/// The samples that a line holds, which is enough for the longest echo at 192 kHz.
const LINE_LENGTH: usize = 1 << 16;
/// The frequency above which the walls absorb sound (Hz).
const ABSORPTION: f32 = 3200.0;

pub struct Reverb {
    /// The dry sound, and the four lines of the network. Both are ring buffers.
    dry: Vec<f32>,
    lines: Vec<Vec4>,
    position: usize,
    /// The state of each line's low-pass filter.
    damped: Vec4,
}

impl Default for Reverb {
    fn default() -> Self {
        let (dry, lines) = (vec![0.0; LINE_LENGTH], vec![Vec4::ZERO; LINE_LENGTH]);
        Self { dry, lines, position: 0, damped: Vec4::ZERO }
    }
}

impl Reverb {
    /// Takes one dry sample, and returns the reverb alone, in a street that is `width` metres wide.
    pub fn next_sample(&mut self, input: f32, width: f32, dt: f32) -> Vec2 {
        self.position = (self.position + 1) % LINE_LENGTH;
        self.dry[self.position] = input;
        let earlier = |delay: f32| self.position.wrapping_sub((delay / dt) as usize) % LINE_LENGTH;

        let echo_of = |echo_width: f32| {
            let weight = (1.0 - (width.max(ECHO_WIDTHS[0]) / echo_width).log2().abs()).max(0.0);
            // The right echo comes a little later than the left, which spreads it in stereo.
            let delays = [1.0, 1.17].map(|factor| factor * echo_width / SPEED_OF_SOUND);
            Vec2::from(delays.map(|delay| self.dry[earlier(delay)])) * weight
        };
        let echo: Vec2 = ECHO_WIDTHS.into_iter().map(echo_of).sum();

        let delayed = Vec4::from([0, 1, 2, 3].map(|it| self.lines[earlier(DELAYS[it])][it]));
        self.damped = self.damped.lerp(delayed, (std::f32::consts::TAU * ABSORPTION * dt).min(1.0));
        // Each pass loses its share of 60 dB over the reverberation time.
        let reverberation_time = 0.3 + 0.025 * width.min(OPEN_AIR[0]);
        let kept = self.damped * (DELAYS * (-6.9 / reverberation_time)).exp();
        // A Householder reflection mixes every line into the others, and keeps their energy.
        let fed_back = kept - kept.element_sum() / 2.0 + echo.element_sum() / 2.0;
        // Adding and removing a tiny number ends the tail before it reaches slow subnormal floats.
        self.lines[self.position] = fed_back + 1e-12 - 1e-12;

        let tail = Vec2::new(delayed.x - delayed.z, delayed.y - delayed.w);
        (echo * 0.22 + tail * 0.12) * smoothstep(OPEN_AIR[1], OPEN_AIR[0], width)
    }
}
