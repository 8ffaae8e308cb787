//! A scan: a tileable surface of known size, with colour, normal and roughness.

mod convention;
mod files;
mod load;
mod maps;
mod names;
mod storeys;
mod texel;

pub use files::ScanFiles;
pub use maps::Scan;
pub use names::{FacadeKind, NormalConvention};
pub use texel::Texel;
