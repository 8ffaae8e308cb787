//! Loads or generates a sky's panorama, and bakes it into image-based lighting. Knows no GPU.

mod atmosphere;
mod clouds;
mod harmonics;
mod haze;
mod lighting;
mod night;
mod panorama;
mod prefilter;
mod presets;
mod radiance;
mod source;
mod summary;
mod sun;
#[cfg(test)]
mod tests;

pub use lighting::{Sky, SkyLight};
pub use presets::PRESETS;
pub use source::{candidates, choose, key, names};
pub use summary::{SkySummary, preview_image, summarize};
#[cfg(test)]
pub use {
    lighting::{SkyOptions, TimeOfDay},
    panorama::Panorama,
};
