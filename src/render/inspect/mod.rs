//! What the frame debugger asks of the renderer: a list of a frame's draws, a part of them, their
//! cost and each effect's, the draw under a pixel, and pictures of the textures. None of it runs while
//! no tool is open.

mod capture;
mod effect_cost;
mod pixel;
mod textures;

pub use capture::Capture;
pub use effect_cost::EffectCost;
pub use pixel::PixelReport;
#[cfg(test)]
pub use textures::TextureKind;
pub use textures::{TextureId, TextureInfo};
