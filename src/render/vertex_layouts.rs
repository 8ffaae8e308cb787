//! The layout of every vertex and instance buffer. `tests/layouts.rs` holds each layout equal to its
//! Rust struct and its WGSL struct.

use wgpu::VertexStepMode::{Instance, Vertex};
use wgpu::{VertexAttribute, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::assets::{mesh, prop};
use crate::frame;

pub const MESH_VERTEX: VertexBufferLayout = layout::<mesh::Vertex>(
    Vertex,
    &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Unorm8x4],
);

pub const PROP_VERTEX: VertexBufferLayout = layout::<prop::PropVertex>(
    Vertex,
    &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4],
);

pub const INSTANCE: VertexBufferLayout = layout::<frame::Instance>(
    Instance,
    &vertex_attr_array![
        4 => Float32x3, 5 => Uint8x4, 6 => Float32x3, 7 => Unorm8x4,
        8 => Float32x4, 9 => Float32x2, 10 => Uint32, 11 => Uint32,
    ],
);

pub const WIRE: VertexBufferLayout = layout::<frame::Wire>(
    Instance,
    &vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Float32, 4 => Unorm8x4, 5 => Float32x2],
);

pub const SPRITE: VertexBufferLayout = layout::<frame::Sprite>(
    Instance,
    &vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32, 3 => Unorm8x4],
);

/// The buffers of a pipeline that draws instances of the built-in meshes.
pub const MESH_BUFFERS: [Option<VertexBufferLayout>; 2] = [Some(MESH_VERTEX), Some(INSTANCE)];
/// The buffers of a pipeline that draws instances of props.
pub const PROP_BUFFERS: [Option<VertexBufferLayout>; 2] = [Some(PROP_VERTEX), Some(INSTANCE)];

const fn layout<T>(
    step_mode: VertexStepMode,
    attributes: &[VertexAttribute],
) -> VertexBufferLayout<'_> {
    VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}
