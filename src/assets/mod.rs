//! Turns files, or code, into pixels and meshes on the CPU. Knows no GPU, city or game.

mod builtin;
pub mod color;
mod decode;
mod encode;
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

pub use encode::save_picture;
pub use folder::{Folder, Role};
pub use image::Image;
pub use painter::{Glazing, Storey};
pub use problem::{Problem, Severity};
pub use report::Report;
pub use scan::{FacadeKind, ScanFiles};
pub use sky::Sky;
pub use surfaces::{Bake, Facade, Layer, MOST_LAYERS, Surfaces};
