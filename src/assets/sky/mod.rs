//! From a panorama to light: a sun, a prefiltered sky, a haze and a backdrop, all exposed.

mod atmosphere;
mod builtin;
mod clouds;
mod harmonics;
mod haze;
mod lighting;
mod night;
mod panorama;
mod prefilter;
mod radiance;
mod source;
mod sun;
mod survey;
#[cfg(test)]
mod tests;

pub use lighting::{Sky, SkyLight};
pub use source::{candidates, choose, key, names};
pub use survey::{Survey, portrait, survey};
#[cfg(test)]
pub use {
    lighting::{Hour, Treatment},
    panorama::Panorama,
};
