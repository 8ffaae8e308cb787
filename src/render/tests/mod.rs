//! Tests that read the WGSL with naga and need no GPU. Tests of the picture itself are in
//! src/tests/rendering.

mod layouts;
mod shared_constants;
mod wgsl_rules;

use wgpu::naga;

use super::sources::Sources;

/// Every module of shaders, parsed and validated.
fn modules() -> [(naga::Module, naga::valid::ModuleInfo); 3] {
    let Sources { scene, post, debug } = Sources::default();
    [scene, post, debug].map(|source| source.validate().unwrap())
}
