//! The settings that decide how surfaces are baked.

use std::hash::{Hash, Hasher};

use crate::assets::painter::FacadeGrid;

#[derive(Clone, Copy)]
pub struct BakeSettings {
    /// The width and height of each layer, a power of two (pixels).
    pub size: usize,
    /// The layers are twice as large if a scan has the pixels for it, and if they then take no more
    /// than this much memory (bytes).
    pub memory_for_double_size: usize,
    pub grid: FacadeGrid,
    /// Whether the normal variance that a mip averages away is added to its roughness (Toksvig).
    pub fold_variance: bool,
}

/// The grid is left out because it is the same in every run of one build, and the memory because
/// each cache key has the layer's side.
impl Hash for BakeSettings {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.size, self.fold_variance).hash(hasher);
    }
}
