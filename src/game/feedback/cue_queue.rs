//! The sound cues of the current frame. The platform plays them, shakes the pad, and clears them.

use crate::audio::Cue;

#[derive(Default)]
pub struct CueQueue(Vec<Cue>);

impl CueQueue {
    pub fn push(&mut self, cue: Cue) {
        self.0.push(cue);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[cfg(feature = "sound")]
    pub fn to_vec(&self) -> Vec<Cue> {
        self.0.clone()
    }

    /// The strongest rumble among the cues, from 0 to 1.
    #[cfg(feature = "pads")]
    pub fn rumble(&self) -> f32 {
        self.0.iter().map(|cue| cue.rumble()).fold(0.0, f32::max)
    }
}
