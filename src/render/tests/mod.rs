//! Tests that read the WGSL with naga and need no GPU. Tests of the picture itself are in
//! src/tests/rendering.

mod layouts;
mod shared_constants;
mod wgsl_rules;

use wgpu::naga;

use super::sources::Sources;

/// The scene shaders and the post shaders, each parsed and validated.
fn modules() -> [(naga::Module, naga::valid::ModuleInfo); 2] {
    let Sources { scene, post } = Sources::default();
    [scene, post].map(|source| source.validate().unwrap())
}
