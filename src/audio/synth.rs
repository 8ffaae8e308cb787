//! The synthesiser: mixes the music, the continuous sounds and the cues, one sample at a time.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::ambience::Ambience;
use super::filter::Filter;
use super::music::Music;
use super::reverb::Reverb;
use super::voice::Voice;
use super::{BallSound, MixState, Volumes};
use crate::math::Random;

/// The time constant with which each level follows the game (s). A sudden change would click.
const SMOOTHING_TIME: f32 = 0.06;
/// The cues' noise is filtered above this, or their band-pass filters would let a hiss through (Hz).
const CUE_NOISE_CUTOFF: f32 = 3800.0;

pub struct Synth {
    target: MixState,
    /// These two follow those of `target`.
    ball: BallSound,
    volumes: Volumes,
    voices: ArrayVec<Voice, 32>,
    music: Music,
    ambience: Ambience,
    reverb: Reverb,
    noise: Random,
    cue_noise_filter: Filter,
    /// Varies the pitch of each cue.
    variation: Random,
}

impl Default for Synth {
    fn default() -> Self {
        Self {
            target: MixState::default(),
            ball: BallSound::default(),
            volumes: Volumes::default(),
            voices: ArrayVec::new(),
            music: Music::default(),
            ambience: Ambience::default(),
            reverb: Reverb::default(),
            noise: Random::new(0, "noise", 0),
            cue_noise_filter: Filter::default(),
            variation: Random::new(0, "pitch", 0),
        }
    }
}

impl Synth {
    /// Starts the cues in `mix_state`, and makes its levels the target.
    pub fn set_mix(&mut self, mix_state: MixState) {
        // Cutting a voice short would click, so when all voices are busy the new cue is dropped.
        for &cue in mix_state.cues.iter().take(self.voices.remaining_capacity()) {
            let variation = self.variation.between(-1.0, 1.0) as f32;
            self.voices.push(Voice::new(cue, mix_state.theme.key(), variation));
        }
        self.target = mix_state;
    }

    /// Advances by `dt` seconds, and returns the left and right samples.
    pub fn next_sample(&mut self, dt: f32) -> Vec2 {
        self.follow_target(dt);
        // The white noise is scaled so that a filter's output is as loud at any sample rate.
        let mut noise = || self.noise.between(-1.0, 1.0) as f32 / (48_000.0 * dt).sqrt();
        let music = self.music.next_sample(self.target.theme, self.target.top_layer, noise(), dt);
        let ambience = self.ambience.next_sample(&self.ball, &mut noise, dt);
        let cue_noise = self.cue_noise_filter.low_pass(noise(), CUE_NOISE_CUTOFF, 1.3, dt);
        let cues: Vec2 = self.voices.iter_mut().map(|it| it.next_sample(cue_noise, dt)).sum();
        self.voices.retain(|voice| !voice.is_over());

        let (dry, street_width) = (cues + ambience.effects, self.ball.walls.iter().sum());
        let effects = dry + self.reverb.next_sample(dry.element_sum() / 2.0, street_width, dt);
        let mix = music * self.volumes.music
            + ambience.wind * self.volumes.wind
            + effects * self.volumes.effects
            + ambience.city * self.volumes.city;
        // tanh is a soft clipper, which rounds off peaks that would otherwise distort.
        mix.map(f32::tanh) * 0.9
    }

    fn follow_target(&mut self, dt: f32) {
        let Self { target, ball, volumes, .. } = self;
        let [left_wall, right_wall] = &mut ball.walls;
        for (level, target) in [
            (&mut ball.speed, target.ball.speed),
            (&mut ball.rolling_speed, target.ball.rolling_speed),
            (&mut ball.strain, target.ball.strain),
            (&mut ball.height, target.ball.height),
            (left_wall, target.ball.walls[0]),
            (right_wall, target.ball.walls[1]),
            (&mut volumes.music, target.volumes.music),
            (&mut volumes.wind, target.volumes.wind),
            (&mut volumes.effects, target.volumes.effects),
            (&mut volumes.city, target.volumes.city),
        ] {
            let gap = target - *level;
            // A level that only ever approached 0 would end among slow subnormal floats.
            *level += if gap.abs() < 1e-6 { gap } else { gap * (dt / SMOOTHING_TIME) };
        }
    }
}
