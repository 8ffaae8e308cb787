//! Finds and loads scans. A scan is a tileable material of known real size, with colour, normal and
//! roughness maps. Knows nothing of how a scan is baked or drawn.

mod convention;
mod facade_kind;
mod files;
mod floor_count;
mod grouping;
mod load;
mod maps;
mod names;
mod suffixes;
#[cfg(test)]
mod tests;
mod texel;

pub use facade_kind::FacadeKind;
pub use files::ScanFiles;
pub use maps::Scan;
pub use names::NormalConvention;
pub use texel::Texel;
