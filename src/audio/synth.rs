//! Mixes the wind, the rope, the city and the cues, a sample at a time.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec2;

use super::MixState;
use super::voice::{Filter, Voice};
use crate::math::Random;

/// The time in which a level follows the game, so that no change is a click (s).
const GLIDE: f32 = 0.06;

pub struct Synth {
    wanted: MixState,
    /// The speed, strain and height, and the three volumes, as they have glided so far.
    levels: [f32; 6],
    voices: ArrayVec<Voice, 24>,
    random: Random,
    /// A filter for each ear.
    wind: [Filter; 2],
    city: [Filter; 2],
    rope: Filter,
    /// In turns.
    creak: f32,
    drift: f32,
}

impl Default for Synth {
    fn default() -> Self {
        Self {
            wanted: MixState::default(),
            levels: [0.0; 6],
            voices: ArrayVec::new(),
            random: Random::new(0, "noise", 0),
            wind: Default::default(),
            city: Default::default(),
            rope: Filter::default(),
            creak: 0.0,
            drift: 0.0,
        }
    }
}

impl Synth {
    pub fn follow(&mut self, mix_state: MixState) {
        // Cutting an old voice short would click, so in a crowd it is the new one that is not heard.
        let room = self.voices.remaining_capacity();
        self.voices.extend(mix_state.cues.iter().take(room).map(|&cue| Voice::new(cue)));
        self.wanted = mix_state;
    }

    /// The left and right samples, `dt` after the last.
    pub fn next(&mut self, dt: f32) -> Vec2 {
        let MixState { speed, strain, height, volumes: [wind, effects, city], .. } = self.wanted;
        for (level, wanted) in
            self.levels.iter_mut().zip([speed, strain, height, wind, effects, city])
        {
            *level += (wanted - *level) * (dt / GLIDE);
        }
        let [speed, strain, height, wind, effects, city] = self.levels;
        self.drift = (self.drift + dt / 23.0).fract();
        let swell = |beats: f32| (TAU * beats * self.drift).sin();
        // Scaled so that a filter's output is as loud at any sample rate.
        let mut noise = || self.random.between(-1.0, 1.0) as f32 / (48_000.0 * dt).sqrt();

        // Wind grows louder and brighter with speed.
        let pace = (speed / 70.0).min(1.2);
        let pitch = (180.0 + 900.0 * pace) * (1.0 + 0.1 * swell(17.0));
        let rush =
            Vec2::from(self.wind.each_mut().map(|filter| filter.low(noise(), pitch, 1.1, dt)))
                * (0.75 * pace * pace.sqrt());
        // Far traffic, which comes and goes.
        let traffic = Vec2::from(
            self.city
                .each_mut()
                .map(|filter| filter.low(noise(), 150.0 + 40.0 * swell(3.0), 1.4, dt)),
        );
        let hum = traffic * (0.5 + 0.15 * swell(5.0)) / (1.0 + height.max(0.0) / 45.0);
        // A loaded rope sticks and slips, faster the harder it is pulled.
        self.creak =
            (self.creak + dt * (24.0 + 60.0 * strain) * (1.0 + 0.08 * swell(61.0))).fract();
        let creak = self.rope.band(self.creak - 0.5, 380.0 + 420.0 * strain, 0.12, dt)
            * (0.09 * strain * strain);

        let cues: Vec2 = self.voices.iter_mut().map(|voice| voice.next(noise(), dt)).sum();
        self.voices.retain(|voice| !voice.is_over());
        // It bends what would clip.
        (rush * wind + (cues + creak) * effects + hum * city).map(f32::tanh) * 0.9
    }
}
