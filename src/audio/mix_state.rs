//! What the game asks the synthesiser for, once a frame.

use super::Cue;
use crate::settings::Settings;
use crate::sim::State;

/// What is to be heard from now on. The default is silence.
#[derive(Clone, Default)]
pub struct MixState {
    /// Sounds that start now.
    pub cues: Vec<Cue>,
    /// The ball's speed (m/s).
    pub speed: f32,
    /// The load on the ropes, from 0 when slack to 1 in the hardest swing.
    pub strain: f32,
    /// The ball's height (m). The city is loudest in the street.
    pub height: f32,
    /// The gains of the wind, the effects and the city, from 0 to 1.
    pub volumes: [f32; 3],
}

impl MixState {
    /// `state` is `None` while the game is paused, which silences the wind and the rope.
    pub fn new(state: Option<&State>, cues: Vec<Cue>, settings: &Settings) -> Self {
        // Squaring makes equal steps of a volume setting sound about equally large.
        let volumes = [settings.wind_volume, settings.effects_volume, settings.city_volume]
            .map(|it| ((it.fraction() * settings.volume.fraction()) as f32).powi(2));
        let Some(state @ State { ball, .. }) = state else {
            return Self { cues, volumes, height: 60.0, ..Self::default() };
        };
        let taut = state.ropes().filter(|rope| rope.is_taut(ball.position));
        let centripetal_acceleration = taut
            .map(|rope| ball.velocity.length_squared() / rope.pivot().distance(ball.position))
            .fold(0.0, f64::max);
        Self {
            cues,
            volumes,
            speed: ball.velocity.length() as f32,
            strain: (centripetal_acceleration as f32 / 110.0).min(1.0),
            height: ball.position.y as f32,
        }
    }
}
