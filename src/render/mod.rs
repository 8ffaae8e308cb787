//! Draws a `Scene` and a `Frame` with wgpu. Knows nothing of the game's rules, input or windows.
//!
//! A frame is the scene pass, bloom and the tone map. From high quality up, a prepass and the
//! screen-space light come before them, and reflections after the scene. The shadow pass runs only
//! when the sun or the city has changed. Start reading at `renderer`.

mod batches;
mod binding_types;
mod culling;
mod draw_call;
mod draw_log;
mod dynamic_buffer;
mod frame_encoder;
mod gather;
mod gpu;
mod halos;
mod inspect;
mod inspection;
mod light_grid;
mod meshes;
mod options;
mod pass_spec;
mod passes;
mod pipeline;
mod prop_meshes;
mod quality;
mod read_back;
mod renderer;
mod resident;
mod scene_bindings;
mod shaders;
mod shadow_frustum;
mod sources;
mod still;
mod targets;
#[cfg(test)]
mod tests;
mod textures;
mod timing;
mod tracked_pass;
mod uniforms;
mod vertex_layouts;

pub use culling::CullCounts;
pub use draw_call::Counts;
pub use draw_log::DrawRow;
pub use frame_encoder::PassCounts;
pub use gpu::Gpu;
pub use inspect::{Capture, EffectCost, PixelReport, TextureId, TextureInfo};
pub use inspection::Inspection;
pub use meshes::mesh_of;
pub use options::{Options, STILL_FORMAT};
pub use pass_spec::target;
pub use prop_meshes::PropMeshes;
pub use quality::Quality;
pub use renderer::{Cost, Renderer};
pub use resident::{CityMaps, SignMap, SkyMaps, SurfaceMaps, Swap};
pub use sources::Sources;
pub use still::Still;
pub use timing::{GpuTimer, Timings};
