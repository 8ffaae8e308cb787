//! Tests that read the WGSL with naga and need no GPU. Tests of the picture itself are in
//! src/tests/rendering.

mod layouts;
mod shared_constants;
mod translation;
mod wgsl_rules;

use wgpu::naga;

use super::sources::Sources;

/// Every module of render shaders, parsed and validated.
fn modules() -> [(naga::Module, naga::valid::ModuleInfo); 4] {
    let Sources { scene, screen, post, debug, .. } = Sources::default();
    [scene, screen, post, debug].map(|source| source.validate().unwrap())
}
