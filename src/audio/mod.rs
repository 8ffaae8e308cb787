//! Every sound is made in code. The game says what is happening, and the synthesiser makes samples.

mod cue;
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
