//! The continuous sounds: the wind, the rush of near walls, the traffic, the rope and rolling.

use std::f32::consts::TAU;

use glam::Vec2;

use super::BallSound;
use super::filter::Filter;
use crate::sim::BALL_RADIUS;

/// The period of the slow oscillator (LFO) whose harmonics vary these sounds (s).
const LFO_PERIOD: f32 = 23.0;
/// A wall at this distance is half as loud as one that the ball touches (m).
const HALF_GAIN_DISTANCE: f32 = 8.0;
/// The number of channels in the ball's shell that meet the ground in one turn.
const BUMPS_PER_TURN: f32 = 4.0;

/// A sound in stereo has a filter for each channel.
#[derive(Default)]
pub struct Ambience {
    wind_filters: [Filter; 2],
    wall_filters: [Filter; 2],
    city_filters: [Filter; 2],
    rope_filter: Filter,
    rolling_filter: Filter,
    /// Each phase runs from 0 to 1.
    creak_phase: f32,
    rolling_phase: f32,
    lfo_phase: f32,
}

/// One sample, in parts that each have their own volume setting.
pub struct AmbienceSample {
    pub wind: Vec2,
    pub city: Vec2,
    pub effects: f32,
}

impl Ambience {
    /// Advances by `dt` seconds. `noise` gives a new sample of white noise at each call.
    pub fn next_sample(
        &mut self,
        ball: &BallSound,
        noise: &mut impl FnMut() -> f32,
        dt: f32,
    ) -> AmbienceSample {
        self.lfo_phase = (self.lfo_phase + dt / LFO_PERIOD).fract();
        let lfo = |harmonic: f32| (TAU * harmonic * self.lfo_phase).sin();

        // Wind is low-passed noise that grows louder and brighter with speed.
        let pace = (ball.speed / 70.0).min(1.2);
        let cutoff = (180.0 + 900.0 * pace) * (1.0 + 0.1 * lfo(17.0));
        let wind = self.wind_filters.each_mut().map(|it| it.low_pass(noise(), cutoff, 1.1, dt));
        // A near wall adds a higher resonance on its own side, so each building swells and passes.
        let walls = [0, 1].map(|side| {
            let nearness = 1.0 / (1.0 + (ball.walls[side] / HALF_GAIN_DISTANCE).powi(2));
            let centre = 900.0 + 1500.0 * pace * nearness;
            self.wall_filters[side].low_pass(noise(), centre, 0.45, dt) * nearness
        });
        let wind = (Vec2::from(wind) * 0.4 + Vec2::from(walls) * 0.26) * (pace * pace.sqrt());

        // Distant traffic is a rumble that swells slowly and fades with height.
        let cutoff = 150.0 + 40.0 * lfo(3.0);
        let traffic = self.city_filters.each_mut().map(|it| it.low_pass(noise(), cutoff, 1.4, dt));
        let city =
            Vec2::from(traffic) * (0.5 + 0.15 * lfo(5.0)) / (1.0 + ball.height.max(0.0) / 45.0);

        // A loaded rope sticks and slips: a sawtooth, which quickens with strain, rings a filter.
        let slips = (24.0 + 60.0 * ball.strain) * (1.0 + 0.08 * lfo(61.0));
        self.creak_phase = (self.creak_phase + dt * slips).fract();
        let (sawtooth, centre) = (self.creak_phase - 0.5, 380.0 + 420.0 * ball.strain);
        let creak = self.rope_filter.band_pass(sawtooth, centre, 0.12, dt) * ball.strain.powi(2);

        // Rolling is a rumble that bumps as each channel of the shell comes round.
        let turns = ball.rolling_speed / (TAU * BALL_RADIUS as f32);
        self.rolling_phase = (self.rolling_phase + dt * turns * BUMPS_PER_TURN).fract();
        let bump = 0.6 + 0.4 * (TAU * self.rolling_phase).sin();
        let cutoff = 140.0 + 16.0 * ball.rolling_speed.min(40.0);
        let rolling = self.rolling_filter.low_pass(noise(), cutoff, 0.7, dt)
            * (bump * (ball.rolling_speed / 12.0).min(1.0));

        AmbienceSample { wind, city, effects: 0.09 * creak + 0.8 * rolling }
    }
}
