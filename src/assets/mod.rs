//! Turns files, or code, into pixels and meshes on the CPU. Knows no GPU, city or game.

mod builtin;
pub mod color;
mod decode;
mod folder;
mod image;
pub mod mesh;
mod overrides;
mod painter;
mod problem;
mod report;
mod scan;
pub mod sky;
mod surfaces;

use std::path::Path;

use anyhow::Result;
pub use folder::{Folder, Role};
pub use image::Image;
pub use painter::{Glazing, Storey};
pub use problem::{Problem, Severity};
pub use report::Report;
pub use scan::{FacadeKind, ScanFiles};
pub use sky::Sky;
pub use surfaces::{Bake, Facade, Layer, MOST_LAYERS, Surfaces};

pub struct Assets {
    pub sky: Sky,
    pub surfaces: Surfaces,
    /// What was wrong with files that have been done without.
    pub problems: Vec<Problem>,
}

impl Assets {
    /// Loads what `folder` has, and makes the rest. `sky` is a name or a file; only a fault in
    /// that one is an error, since it was asked for.
    pub fn load(folder: &Folder, sky: Option<&Path>, bake: Bake) -> Result<Self> {
        let mut problems = Vec::new();
        let sky = sky::choose(folder, sky, 4 * bake.size, &mut problems)?;
        let surfaces = Surfaces::bake(folder, bake, &mut problems);
        Ok(Self { sky, surfaces, problems })
    }
}
