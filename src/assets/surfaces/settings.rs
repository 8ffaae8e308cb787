//! The settings that decide how surfaces are baked.

use std::hash::{Hash, Hasher};

use crate::assets::painter::Storey;

#[derive(Clone, Copy)]
pub struct Bake {
    /// The pixels a side of each layer: a power of two.
    pub size: usize,
    pub storey: Storey,
    /// Whether the bumps that a mip loses are added to its roughness.
    pub fold_variance: bool,
}

/// The storey is left out, since it is the same for as long as the build is.
impl Hash for Bake {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.size, self.fold_variance).hash(hasher);
    }
}
