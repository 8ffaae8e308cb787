//! Decides what should be heard in a frame: the ball, the theme, and how many of its layers.

use super::{Game, Mode};
use crate::audio::{BallSound, Layer, MixState, Theme, Volumes};
use crate::city::{Slot, cups};
use crate::play::Session;

impl Game {
    pub fn mix_state(&self) -> MixState {
        let (session, cues) = (&self.context.session, self.context.feedback.cues.as_slice());
        let mut mix = MixState { volumes: Volumes::of(self.settings()), ..MixState::default() };
        mix.cues.extend(cues.iter().copied().take(mix.cues.capacity()));
        let is_moving = match &self.mode {
            Mode::Title(_) => return MixState { top_layer: Layer::Arpeggio, ..mix },
            Mode::Editor(_) | Mode::Studio(_) => return mix,
            Mode::Play(play) if play.finish.is_some() => {
                return MixState { theme: theme_of(session), top_layer: Layer::Melody, ..mix };
            }
            Mode::Play(_) => true,
            Mode::Replay(replay) => !replay.is_paused,
        };
        mix.theme = theme_of(session);
        if is_moving && !self.menus.is_pausing() {
            mix.ball = ball_sound(session);
            mix.top_layer = Layer::earned_by(mix.ball.speed.into(), session.chained_swings);
        }
        mix
    }
}

/// A numbered course has its cup's theme. Any other course always gets the same one of the four.
fn theme_of(session: &Session) -> Theme {
    let cup = match session.start.id.slot {
        Slot::Numbered(index) => {
            cups(session.city.id.edition).iter().position(|cup| cup.courses.contains(&index))
        }
        _ => Some(session.start.data.name.bytes().map(usize::from).sum()),
    };
    Theme::CUPS[cup.unwrap_or(0) % Theme::CUPS.len()]
}

fn ball_sound(Session { state, ambient, camera, .. }: &Session) -> BallSound {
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
