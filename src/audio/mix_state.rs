//! What the game asks the synthesiser for, once a frame.

use arrayvec::ArrayVec;

use super::{Cue, Layer, Theme};
use crate::settings::Settings;

/// What is to be heard from now on. The default is silence. It owns no heap memory, because the
/// audio thread drops it.
#[derive(Clone, Default)]
pub struct MixState {
    /// Sounds that start now.
    pub cues: ArrayVec<Cue, 16>,
    pub ball: BallSound,
    pub theme: Theme,
    /// The last of the music's layers that should play.
    pub top_layer: Layer,
    pub volumes: Volumes,
}

/// What the continuous sounds follow. The default is a ball at rest in the open.
#[derive(Clone, Copy)]
pub struct BallSound {
    /// The ball's speed (m/s).
    pub speed: f32,
    /// The ball's speed if it is on the ground, and otherwise 0 (m/s).
    pub rolling_speed: f32,
    /// The load on the ropes, from 0 when slack to 1 in the hardest swing.
    pub strain: f32,
    /// The ball's height (m). The city is loudest in the street.
    pub height: f32,
    /// The distances to the walls on the left and on the right of the screen (m).
    pub walls: [f32; 2],
}

/// Gains from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Volumes {
    pub music: f32,
    pub wind: f32,
    pub effects: f32,
    pub city: f32,
}

impl Default for BallSound {
    fn default() -> Self {
        Self { speed: 0.0, rolling_speed: 0.0, strain: 0.0, height: 60.0, walls: [60.0; 2] }
    }
}

impl Volumes {
    pub fn of(settings: &Settings) -> Self {
        let Settings { music_volume, wind_volume, effects_volume, city_volume, .. } = settings;
        // Squaring makes equal steps of a volume setting sound about equally large.
        let [music, wind, effects, city] = [music_volume, wind_volume, effects_volume, city_volume]
            .map(|it| ((it.fraction() * settings.volume.fraction()) as f32).powi(2));
        Self { music, wind, effects, city }
    }
}
