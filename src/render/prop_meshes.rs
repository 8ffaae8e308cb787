//! Imported models on the GPU. A model takes one draw call for each of its materials, however many
//! instances of it there are.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureViewDimension::D2;
use wgpu::{AddressMode, BufferUsages, TextureFormat};

use super::binding_types::{SAMPLER, UNIFORM, texture};
use super::draw_call::{DrawCall, Subject};
use super::gpu::Gpu;
use super::textures::{self, TextureUpload};
use crate::assets::Image;
use crate::assets::prop::{Part, PropModel, Wrap};

/// The parts of each model. A part has one material.
#[derive(Default)]
pub struct PropMeshes(Vec<Vec<PartMesh>>);

struct PartMesh {
    name: String,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
    material: wgpu::BindGroup,
    texture_bytes: u64,
}

/// Mirrors `PropMaterial` in props.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct PropMaterialUniforms {
    pub emission_strength: f32,
    pub is_blended: u32,
    pub padding: [f32; 2],
}

impl PropMeshes {
    /// Each model comes with its name.
    pub fn new(gpu: &Gpu, models: &[(&str, PropModel)]) -> Self {
        let layout = Self::material_layout(gpu);
        let mut samplers = HashMap::new();
        for part in models.iter().flat_map(|(_, model)| &model.parts) {
            samplers.entry(part.material.wrap).or_insert_with(|| {
                let [u, v] = part.material.wrap.map(address_mode);
                gpu.counted_device().create_sampler(&textures::linear_sampler("prop", u, v))
            });
        }
        let upload_texture = |label: &'static str, mips: &[Image<[u8; 4]>], format| {
            let upload =
                TextureUpload::new(gpu, label, D2, mips[0].size().extend(1), mips.len(), format);
            upload.write_mips(0, mips);
            upload.into_view()
        };
        // A part is named after its model, with a number if an earlier part has that name.
        let mut uses: HashMap<&str, u32> = HashMap::new();
        let mut part = |name, Part { vertices, indices, material }: &Part| {
            let number = *uses.entry(name).and_modify(|count| *count += 1).or_insert(1);
            let colors =
                upload_texture("prop colors", &material.color, TextureFormat::Rgba8UnormSrgb);
            let details =
                upload_texture("prop details", &material.detail, TextureFormat::Rgba8Unorm);
            let emission =
                upload_texture("prop emission", &material.emission, TextureFormat::Rgba8UnormSrgb);
            let uniforms = PropMaterialUniforms {
                emission_strength: material.emission_strength,
                is_blended: material.is_blended.into(),
                padding: [0.0; 2],
            };
            let uniforms = gpu.buffer("prop material", BufferUsages::UNIFORM, &[uniforms]);
            PartMesh {
                name: if number == 1 { name.into() } else { format!("{name}#{number}") },
                vertices: gpu.buffer("prop vertices", BufferUsages::VERTEX, vertices),
                indices: gpu.buffer("prop indices", BufferUsages::INDEX, indices),
                index_count: indices.len() as u32,
                texture_bytes: textures::bytes([&colors, &details, &emission]),
                material: gpu.bind_group(
                    "prop",
                    &layout,
                    &[
                        TextureView(&colors),
                        TextureView(&details),
                        TextureView(&emission),
                        Sampler(&samplers[&material.wrap]),
                        uniforms.as_entire_binding(),
                    ],
                ),
            }
        };
        Self(
            models
                .iter()
                .map(|(name, model)| model.parts.iter().map(|it| part(*name, it)).collect())
                .collect(),
        )
    }

    pub fn bytes(&self) -> u64 {
        self.0
            .iter()
            .flatten()
            .map(|part| part.vertices.size() + part.indices.size() + part.texture_bytes)
            .sum()
    }

    pub fn material_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
        gpu.bind_group_layout("prop", &[texture(D2), texture(D2), texture(D2), SAMPLER, UNIFORM])
    }

    /// A copy of `batch` for each part of `model`, with that part's mesh and material.
    pub fn draws<'a>(
        &'a self,
        model: u16,
        batch: DrawCall<'a>,
    ) -> impl Iterator<Item = DrawCall<'a>> {
        self.0[usize::from(model)].iter().map(move |part| DrawCall {
            subject: Subject::Prop(&part.name),
            material: Some(&part.material),
            mesh: Some([&part.vertices, &part.indices]),
            elements: 0..part.index_count,
            ..batch.clone()
        })
    }
}

fn address_mode(wrap: Wrap) -> AddressMode {
    match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    }
}
