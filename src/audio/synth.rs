//! The synthesiser: mixes the wind, the rope, the city and the cues, one sample at a time.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec2;

use super::MixState;
use super::filter::Filter;
use super::voice::Voice;
use crate::math::Random;

/// The time constant with which each level follows the game (s). A sudden change would click.
const SMOOTHING_TIME: f32 = 0.06;
/// The period of the slow oscillator (LFO) whose harmonics vary the continuous sounds (s).
const LFO_PERIOD: f32 = 23.0;

pub struct Synth {
    target: MixState,
    /// The speed, strain and height, and the three volumes, each smoothed towards `target`.
    levels: [f32; 6],
    voices: ArrayVec<Voice, 24>,
    random: Random,
    /// The wind and the city have a filter for each stereo channel.
    wind_filters: [Filter; 2],
    city_filters: [Filter; 2],
    rope_filter: Filter,
    /// Both phases run from 0 to 1.
    creak_phase: f32,
    lfo_phase: f32,
}

impl Default for Synth {
    fn default() -> Self {
        Self {
            target: MixState::default(),
            levels: [0.0; 6],
            voices: ArrayVec::new(),
            random: Random::new(0, "noise", 0),
            wind_filters: Default::default(),
            city_filters: Default::default(),
            rope_filter: Filter::default(),
            creak_phase: 0.0,
            lfo_phase: 0.0,
        }
    }
}

impl Synth {
    /// Starts the cues in `mix_state`, and makes its levels the target.
    pub fn set_mix(&mut self, mix_state: MixState) {
        // Cutting a voice short would click, so when all voices are busy the new cue is dropped.
        let free_voices = self.voices.remaining_capacity();
        self.voices.extend(mix_state.cues.iter().take(free_voices).map(|&cue| Voice::new(cue)));
        self.target = mix_state;
    }

    /// Advances by `dt` seconds, and returns the left and right samples.
    pub fn next_sample(&mut self, dt: f32) -> Vec2 {
        let MixState { speed, strain, height, volumes: [wind, effects, city], .. } = self.target;
        for (level, target) in
            self.levels.iter_mut().zip([speed, strain, height, wind, effects, city])
        {
            *level += (target - *level) * (dt / SMOOTHING_TIME);
        }
        let [speed, strain, height, wind_volume, effects_volume, city_volume] = self.levels;
        self.lfo_phase = (self.lfo_phase + dt / LFO_PERIOD).fract();
        let lfo = |harmonic: f32| (TAU * harmonic * self.lfo_phase).sin();
        // The white noise is scaled so that a filter's output is as loud at any sample rate.
        let mut noise = || self.random.between(-1.0, 1.0) as f32 / (48_000.0 * dt).sqrt();

        // Wind is low-passed noise that grows louder and brighter with speed.
        let pace = (speed / 70.0).min(1.2);
        let cutoff = (180.0 + 900.0 * pace) * (1.0 + 0.1 * lfo(17.0));
        let wind = self.wind_filters.each_mut().map(|it| it.low_pass(noise(), cutoff, 1.1, dt));
        let wind = Vec2::from(wind) * (0.75 * pace * pace.sqrt());

        // Distant traffic is a rumble that swells slowly and fades with height.
        let cutoff = 150.0 + 40.0 * lfo(3.0);
        let traffic = self.city_filters.each_mut().map(|it| it.low_pass(noise(), cutoff, 1.4, dt));
        let traffic =
            Vec2::from(traffic) * (0.5 + 0.15 * lfo(5.0)) / (1.0 + height.max(0.0) / 45.0);

        // A loaded rope sticks and slips: a sawtooth, which quickens with strain, rings a filter.
        self.creak_phase =
            (self.creak_phase + dt * (24.0 + 60.0 * strain) * (1.0 + 0.08 * lfo(61.0))).fract();
        let sawtooth = self.creak_phase - 0.5;
        let creak = self.rope_filter.band_pass(sawtooth, 380.0 + 420.0 * strain, 0.12, dt)
            * (0.09 * strain * strain);

        let cues: Vec2 = self.voices.iter_mut().map(|voice| voice.next_sample(noise(), dt)).sum();
        self.voices.retain(|voice| !voice.is_over());
        let mix = wind * wind_volume + (cues + creak) * effects_volume + traffic * city_volume;
        // tanh is a soft clipper, which rounds off peaks that would otherwise distort.
        mix.map(f32::tanh) * 0.9
    }
}
