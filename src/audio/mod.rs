//! Sound, all of it synthesised. The game sends a `MixState` every frame, and the synthesiser turns
//! it into samples. Knows none of the game's modes.

mod cue;
#[cfg(feature = "sound")]
mod filter;
#[cfg(feature = "sound")]
mod mix_state;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(feature = "sound")]
mod synth;
#[cfg(all(feature = "sound", test))]
mod tests;
#[cfg(feature = "sound")]
mod voice;

pub use cue::Cue;
#[cfg(feature = "sound")]
pub use {mix_state::MixState, speaker::Speaker};
