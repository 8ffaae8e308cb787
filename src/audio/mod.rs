//! Sound, all of it synthesised. The game sends a `MixState` every frame, and the synthesiser turns
//! it into samples. Knows none of the game's modes.
//!
//! The synthesiser runs on the audio thread, where a wait would be heard as a click. So once it has
//! been made, it never allocates or frees memory.

mod ambience;
mod cue;
mod filter;
mod mix_state;
mod music;
mod reverb;
#[cfg(feature = "sound")]
mod speaker;
mod synth;
#[cfg(all(feature = "sound", test))]
mod tests;
mod voice;
mod waveforms;

pub use cue::Cue;
pub use mix_state::{BallSound, MixState, Volumes};
pub use music::{Layer, Theme};
#[cfg(feature = "sound")]
pub use speaker::Speaker;
pub use synth::Synth;
