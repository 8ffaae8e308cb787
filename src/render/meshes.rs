//! The built-in meshes on the GPU, all in one vertex buffer and one index buffer.

use std::collections::BTreeMap;
use std::ops::Range;

use super::gpu::Gpu;
use crate::assets::mesh::{self, Mesh};
use crate::frame::Model;

pub struct Meshes {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    ranges: BTreeMap<Model, Range<u32>>,
}

impl Meshes {
    pub fn new(gpu: &Gpu) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        // Each mesh's vertex offset is added to its indices, because GL may lack a base vertex.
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

    /// The part of the index buffer that draws `model`.
    pub fn index_range(&self, model: Model) -> Range<u32> {
        self.ranges[&model].clone()
    }
}

/// Builds the mesh of a built-in model. For a prop, which brings its own, the mesh is empty.
pub fn mesh_of(model: Model) -> Mesh {
    let mesh = match model {
        Model::Box => mesh::cube(),
        Model::Panel => mesh::panel(),
        // With 64 sides, the faces of the widest tower are 2.5 cm inside its true circle.
        Model::Tower => mesh::cylinder(64),
        Model::Cylinder => mesh::cylinder(12),
        Model::Cone => mesh::cone(),
        Model::Sphere => mesh::sphere(24),
        Model::Truss => mesh::truss(),
        Model::Railing => mesh::railing(),
        Model::Balcony => mesh::balcony(),
        Model::Car => mesh::car(),
        Model::FarCar => mesh::distant_car(),
        Model::Van => mesh::van(),
        Model::Bus => mesh::bus(),
        Model::Carriage => mesh::carriage(),
        Model::Boat => mesh::boat(),
        Model::Person => mesh::person(),
        Model::Foliage => mesh::foliage(190, 0.018),
        Model::MiddleFoliage => mesh::foliage(36, 0.044),
        Model::FarFoliage => mesh::foliage(3, 0.13),
        Model::Ball => mesh::ball(),
        Model::Ring => mesh::ring(),
        Model::RingCasing => mesh::ring_casing(),
        Model::Pigeon => mesh::pigeon(),
        Model::Flag => mesh::flag(),
        Model::Prop(_) => Mesh::default(),
    };
    mesh.welded()
}
