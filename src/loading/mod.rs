//! Background tasks, and building the scene that the GPU draws from a city and an assets folder.
//! Knows no menu or window.

mod asset_preview;
mod calibration;
mod gpu_scene;
mod pixel_description;
mod scene_builder;
mod task;

pub use asset_preview::Preview;
pub use calibration::measure_quality;
pub use gpu_scene::{GpuScene, SceneOptions, read_shaders};
pub use pixel_description::PixelDescription;
pub use scene_builder::{LoadReport, Reload, SceneBuilder};
pub use task::{BackgroundTask, ProgressReporter};
