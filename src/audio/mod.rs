//! Sound, all of it synthesised. The game sends a `MixState` every frame, and the synthesiser turns
//! it into samples. Knows none of the game's modes.
//!
//! The synthesiser runs on the audio thread, where a wait would be heard as a click. So once it has
//! been made, it never allocates or frees memory.

#[cfg(feature = "sound")]
mod ambience;
mod cue;
#[cfg(feature = "sound")]
mod filter;
#[cfg(feature = "sound")]
mod mix_state;
#[cfg(feature = "sound")]
mod music;
#[cfg(feature = "sound")]
mod reverb;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(feature = "sound")]
mod synth;
#[cfg(all(feature = "sound", test))]
mod tests;
#[cfg(feature = "sound")]
mod voice;
#[cfg(feature = "sound")]
mod waveforms;

pub use cue::Cue;
#[cfg(feature = "sound")]
pub use {
    mix_state::{BallSound, MixState, Volumes},
    music::{Layer, Theme},
    speaker::Speaker,
};
