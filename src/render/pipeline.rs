//! The few ways in which our pipelines differ.

use super::{Gpu, Shaders};

pub struct Pipeline<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub layout: &'a wgpu::BindGroupLayout,
    /// Of a second group, for a prop's own maps.
    pub material: Option<&'a wgpu::BindGroupLayout>,
    pub vertex: &'a str,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub fragment: Option<&'a str>,
    pub target: Option<wgpu::TextureFormat>,
    pub blend: Option<wgpu::BlendState>,
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl<'a> Pipeline<'a> {
    /// One that runs `fragment` on every pixel of a target of `format`.
    pub fn covering(
        module: &'a wgpu::ShaderModule,
        layout: &'a wgpu::BindGroupLayout,
        fragment: &'a str,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            module,
            layout,
            vertex: "cover_screen",
            buffers: &[],
            material: None,
            fragment: Some(fragment),
            target: Some(format),
            blend: None,
            primitive: wgpu::PrimitiveState::default(),
            depth: None,
            samples: 1,
        }
    }

    pub fn build(self, gpu: &Gpu, shaders: &Shaders) -> wgpu::RenderPipeline {
        let label = Some(self.fragment.unwrap_or(self.vertex));
        let layout = gpu.create().create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(self.layout), self.material]
                [..1 + usize::from(self.material.is_some())],
            immediate_size: 0,
        });
        let targets = self
            .target
            .map(|format| Some(wgpu::ColorTargetState { blend: self.blend, ..format.into() }));
        gpu.create().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: shaders.compilation(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(name),
                compilation_options: shaders.compilation(),
                targets: targets.as_slice(),
            }),
            primitive: self.primitive,
            depth_stencil: self.depth,
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn depth_test(
    format: wgpu::TextureFormat,
    compare: wgpu::CompareFunction,
    writes: bool,
) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    })
}

/// The layout of a buffer that holds one `T` for each instance.
pub const fn per_instance<T>(
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    })
}
