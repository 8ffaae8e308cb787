//! What a session sounds like: its theme, the ball's continuous sounds, and the cues of each tick.

use super::Session;
use crate::audio::{BallSound, Cue, Layer, MixState, Theme};
use crate::city::{Slot, cups};

impl Session {
    /// The mix while the ball is moving. It has no cues or volumes yet.
    pub fn mix_state(&self) -> MixState {
        let ball = self.ball_sound();
        let top_layer = Layer::earned_by(ball.speed.into(), self.chained_swings);
        MixState { ball, top_layer, theme: self.theme(), ..MixState::default() }
    }

    /// A numbered course has its cup's theme. Any other course always gets the same one of the four.
    pub fn theme(&self) -> Theme {
        let cup = match self.start.id.slot {
            Slot::Numbered(index) => {
                cups(self.city.id.edition).iter().position(|cup| cup.courses.contains(&index))
            }
            _ => Some(self.start.data.name.bytes().map(usize::from).sum()),
        };
        Theme::CUPS[cup.unwrap_or(0) % Theme::CUPS.len()]
    }

    /// The cues of the tick that has just been played.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        /// A pole is loudest from this speed up (m/s).
        const FULL_SPEED: f64 = 50.0;
        let pass_by = self.ambient.surroundings.pole.map(|offset| {
            let pace = (self.state.ball.velocity.length() / FULL_SPEED).min(1.0);
            Cue::PassBy {
                pan: offset.normalize_or_zero().dot(self.camera.right()) as f32,
                strength: (pace * (1.0 - offset.length())) as f32,
            }
        });
        self.events.iter().map(Cue::of).chain(pass_by)
    }

    fn ball_sound(&self) -> BallSound {
        let Self { state, ambient, camera, .. } = self;
        let mut walls = ambient.surroundings.walls.map(|distance| distance as f32);
        if ambient.surroundings.right.dot(camera.right()) < 0.0 {
            walls.reverse();
        }
        let speed = state.ball.velocity.length() as f32;
        BallSound {
            speed,
            rolling_speed: speed * f32::from(state.grounded),
            strain: state.rope_load() as f32,
            height: state.ball.position.y as f32,
            walls,
        }
    }
}
