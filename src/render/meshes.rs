//! Every mesh in one pair of buffers, and instances queued by shading and mesh.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Gpu;
use super::pass::Pass;
use super::pipeline::per_instance;
use super::stream::Stream;
use crate::assets::mesh::{self, Mesh, Vertex};
use crate::frame::{Instance, Item, Model, Shading};

pub struct Meshes {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    ranges: [Range<u32>; Model::ALL.len()],
}

/// Each list becomes one draw call, however long it is.
pub struct Batches {
    lists: BTreeMap<(Shading, Model), Vec<Instance>>,
    joined: Vec<Instance>,
    stream: Stream,
}

pub const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Unorm8x4],
    }),
    per_instance::<Instance>(&wgpu::vertex_attr_array![
        4 => Float32x3, 5 => Uint16x2, 6 => Float32x3, 7 => Unorm8x4,
        8 => Float32x4, 9 => Float32x2, 10 => Uint32, 11 => Uint32,
    ]),
];

impl Meshes {
    pub fn new(gpu: &Gpu) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        // The offset goes into the indices, since GL may lack a base vertex.
        let ranges = Model::ALL.map(|model| {
            let (mesh, first) = (build(model).welded(), indices.len() as u32);
            indices
                .extend(mesh.indices.iter().map(|&index| vertices.len() as u32 + u32::from(index)));
            vertices.extend(mesh.vertices);
            first..indices.len() as u32
        });
        Self {
            vertices: gpu.buffer("mesh vertices", wgpu::BufferUsages::VERTEX, &vertices),
            indices: gpu.buffer("mesh indices", wgpu::BufferUsages::INDEX, &indices),
            ranges,
        }
    }
}

fn build(model: Model) -> Mesh {
    match model {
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
    }
}

impl Batches {
    pub fn new(gpu: &Gpu) -> Self {
        Self { lists: BTreeMap::new(), joined: Vec::new(), stream: Stream::new(gpu, "instances") }
    }

    pub fn clear(&mut self) {
        self.lists.values_mut().for_each(Vec::clear);
    }

    pub fn add(&mut self, shading: Shading, model: Model, instances: &[Instance]) {
        self.lists.entry((shading, model)).or_default().extend_from_slice(instances);
    }

    pub fn add_item(&mut self, item: &Item) {
        self.add(item.shading, item.model, &[item.instance]);
    }

    pub fn upload(&mut self, gpu: &Gpu) {
        self.joined.clear();
        self.lists.values().for_each(|list| self.joined.extend_from_slice(list));
        self.stream.fill(gpu, &self.joined);
    }

    pub fn draw<'a>(
        &self,
        pass: &mut Pass,
        meshes: &Meshes,
        pipeline: impl Fn(Shading) -> &'a wgpu::RenderPipeline,
    ) {
        pass.use_meshes(&meshes.vertices, &meshes.indices, &self.stream.buffer);
        let mut first = 0;
        for (&(shading, model), list) in self.lists.iter().filter(|(_, list)| !list.is_empty()) {
            let instances = first..first + list.len() as u32;
            first = instances.end;
            pass.mesh(pipeline(shading), meshes.ranges[model as usize].clone(), instances);
        }
    }
}
