//! Every mesh in one pair of buffers.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Gpu;

use super::pipeline::per_instance;

use crate::assets::mesh::{self, Mesh, Vertex};
use crate::frame::{Instance, Model};

pub struct Meshes {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    ranges: BTreeMap<Model, Range<u32>>,
}

pub const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Unorm8x4],
    }),
    INSTANCES,
];
pub const INSTANCES: Option<wgpu::VertexBufferLayout> =
    per_instance::<Instance>(&wgpu::vertex_attr_array![
        4 => Float32x3, 5 => Uint16x2, 6 => Float32x3, 7 => Unorm8x4,
        8 => Float32x4, 9 => Float32x2, 10 => Uint32, 11 => Uint32,
    ]);

impl Meshes {
    pub fn new(gpu: &Gpu) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        // The offset goes into the indices, since GL may lack a base vertex.
        let ranges = Model::BUILT_IN.map(|model| {
            let (mesh, first) = (mesh_of(model), indices.len() as u32);
            indices.extend(mesh.indices.iter().map(|&index| vertices.len() as u32 + index));
            vertices.extend(mesh.vertices);
            (model, first..indices.len() as u32)
        });
        Self {
            vertices: gpu.buffer("mesh vertices", wgpu::BufferUsages::VERTEX, &vertices),
            indices: gpu.buffer("mesh indices", wgpu::BufferUsages::INDEX, &indices),
            ranges: ranges.into(),
        }
    }

    /// Of its indices.
    pub fn range(&self, model: Model) -> Range<u32> {
        self.ranges[&model].clone()
    }
}

/// A prop brings its own, so this has none for it.
pub fn mesh_of(model: Model) -> Mesh {
    let mesh = match model {
        Model::Box => mesh::cube(),
        // On the widest tower, its flats are 2.5 cm inside the true curve.
        Model::Tower => mesh::cylinder(64),
        Model::Cylinder => mesh::cylinder(12),
        Model::Cone => mesh::cone(),
        Model::Sphere => mesh::sphere(24),
        Model::Truss => mesh::truss(),
        Model::Car => mesh::car(),
        Model::Foliage => mesh::foliage(190, 0.018),
        Model::MiddleFoliage => mesh::foliage(36, 0.044),
        Model::FarFoliage => mesh::foliage(3, 0.13),
        Model::Ball => mesh::ball(),
        Model::Ring => mesh::ring(),
        Model::Pigeon => mesh::pigeon(),
        Model::Flag => mesh::flag(),
        Model::Prop(_) => Mesh::default(),
    };
    mesh.welded()
}
