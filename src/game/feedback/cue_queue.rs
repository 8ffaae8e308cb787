//! The sound cues of the current frame. The platform plays them, shakes the pad, and clears them.

use crate::audio::Cue;
use crate::play::Session;

#[derive(Default)]
pub struct CueQueue(Vec<Cue>);

impl CueQueue {
    pub fn push(&mut self, cue: Cue) {
        self.0.push(cue);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds the cues of the tick that `session` has just played.
    pub fn push_tick(&mut self, session: &Session) {
        self.0.extend(session.cues());
    }

    #[cfg(any(feature = "sound", test))]
    pub fn as_slice(&self) -> &[Cue] {
        &self.0
    }

    /// The strongest rumble among the cues, from 0 to 1.
    #[cfg(feature = "pads")]
    pub fn rumble(&self) -> f32 {
        self.0.iter().map(|cue| cue.rumble()).fold(0.0, f32::max)
    }
}
