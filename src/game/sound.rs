//! Decides what should be heard in a frame: the ball, the theme, and how many of its layers.

use super::{Game, Mode};
use crate::audio::{Layer, MixState, Theme, Volumes};

impl Game {
    pub fn mix_state(&self) -> MixState {
        let (session, cues) = (&self.context.session, self.context.feedback.cues.as_slice());
        let music = |theme, top_layer| MixState { theme, top_layer, ..MixState::default() };
        let mut mix = match &self.mode {
            Mode::Title(_) => music(Theme::Title, Layer::Arpeggio),
            Mode::Editor(_) | Mode::Studio(_) => music(Theme::Title, Layer::Harmony),
            Mode::Play(play) if play.finish.is_some() => music(session.theme(), Layer::Melody),
            Mode::Play(play) if !play.is_waiting() && !self.menus.is_pausing() => {
                session.mix_state()
            }
            Mode::Replay(replay) if !replay.is_paused && !self.menus.is_pausing() => {
                session.mix_state()
            }
            Mode::Play(_) | Mode::Replay(_) => music(session.theme(), Layer::Harmony),
        };
        mix.volumes = Volumes::of(self.settings());
        mix.cues.extend(cues.iter().copied().take(mix.cues.capacity()));
        mix
    }
}
