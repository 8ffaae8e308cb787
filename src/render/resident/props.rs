//! An artist's models on the GPU. Each takes one draw call a material, however many copies stand.

use std::ops::Range;

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureViewDimension::D2;
use wgpu::{AddressMode, BufferUsages, TextureFormat};

use crate::assets::Image;
use crate::assets::prop::{Part, PropModel, PropVertex};
use crate::render::bindings::{SAMPLER, texture};
use crate::render::frame_encoder::Pass;
use crate::render::textures::{self, Upload};
use crate::render::{Gpu, meshes};

/// The parts of each model.
#[derive(Default)]
pub struct PropMeshes(Vec<Vec<PartMesh>>);

struct PartMesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    count: u32,
    maps: wgpu::BindGroup,
    map_bytes: u64,
}

impl PropMeshes {
    pub const BUFFERS: [Option<wgpu::VertexBufferLayout<'static>>; 2] = [
        Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<PropVertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4],
        }),
        meshes::INSTANCES,
    ];

    pub fn new(gpu: &Gpu, models: &[PropModel]) -> Self {
        let (layout, sampler) = (
            Self::layout(gpu),
            gpu.create().create_sampler(&textures::smooth(
                "prop",
                AddressMode::Repeat,
                AddressMode::Repeat,
            )),
        );
        let map = |label: &'static str, mips: &[Image<[u8; 4]>], format| {
            let upload = Upload::new(gpu, label, D2, mips[0].size().extend(1), mips.len(), format);
            upload.write_mips(0, mips);
            upload.view()
        };
        let part = |Part { vertices, indices, material }: &Part| {
            let colors = map("prop colors", &material.color, TextureFormat::Rgba8UnormSrgb);
            let details = map("prop details", &material.detail, TextureFormat::Rgba8Unorm);
            PartMesh {
                vertices: gpu.buffer("prop vertices", BufferUsages::VERTEX, vertices),
                indices: gpu.buffer("prop indices", BufferUsages::INDEX, indices),
                count: indices.len() as u32,
                map_bytes: textures::bytes([&colors, &details]),
                maps: gpu.bind(
                    "prop",
                    &layout,
                    &[TextureView(&colors), TextureView(&details), Sampler(&sampler)],
                ),
            }
        };
        Self(models.iter().map(|model| model.parts.iter().map(part).collect()).collect())
    }

    pub fn bytes(&self) -> u64 {
        self.0
            .iter()
            .flatten()
            .map(|part| part.vertices.size() + part.indices.size() + part.map_bytes)
            .sum()
    }

    pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
        gpu.layout("prop", &[texture(D2), texture(D2), SAMPLER])
    }

    pub fn draw(
        &self,
        pass: &mut Pass,
        model: u16,
        pipeline: &wgpu::RenderPipeline,
        instances: Range<u32>,
    ) {
        for part in &self.0[usize::from(model)] {
            pass.use_meshes(&part.vertices, &part.indices);
            pass.use_material(&part.maps);
            pass.mesh(pipeline, 0..part.count, instances.clone());
        }
    }
}
