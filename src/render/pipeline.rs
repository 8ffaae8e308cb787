//! A short description of a render pipeline, with only the fields in which our pipelines differ.

use super::gpu::Gpu;
use super::shaders::Shaders;

/// A pipeline, with the name of the entry point that tells it from the others.
pub struct Pipeline {
    pub name: &'static str,
    pub raw: wgpu::RenderPipeline,
}

pub struct PipelineSpec<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub layout: &'a wgpu::BindGroupLayout,
    /// The layout of a second bind group, which holds a prop's own textures.
    pub material_layout: Option<&'a wgpu::BindGroupLayout>,
    pub vertex: &'static str,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub fragment: Option<&'static str>,
    pub target: Option<wgpu::TextureFormat>,
    pub blend: Option<wgpu::BlendState>,
    pub write_mask: wgpu::ColorWrites,
    pub second_target: Option<wgpu::ColorTargetState>,
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl<'a> PipelineSpec<'a> {
    /// A pipeline that runs `fragment` on every pixel. Other pipelines start from this one too.
    pub fn fullscreen(
        module: &'a wgpu::ShaderModule,
        layout: &'a wgpu::BindGroupLayout,
        fragment: &'static str,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            module,
            layout,
            vertex: "vertex_fullscreen",
            buffers: &[],
            material_layout: None,
            fragment: Some(fragment),
            target: Some(format),
            blend: None,
            write_mask: wgpu::ColorWrites::ALL,
            second_target: None,
            primitive: wgpu::PrimitiveState::default(),
            depth: None,
            samples: 1,
        }
    }

    pub fn build(self, gpu: &Gpu, shaders: &Shaders) -> Pipeline {
        let name = self.fragment.unwrap_or(self.vertex);
        let label = Some(name);
        let layout = gpu.counted_device().create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(self.layout), self.material_layout]
                [..1 + usize::from(self.material_layout.is_some())],
            immediate_size: 0,
        });
        let first = self.target.map(|format| wgpu::ColorTargetState {
            format,
            blend: self.blend,
            write_mask: self.write_mask,
        });
        let targets: Vec<_> = first.into_iter().chain(self.second_target).map(Some).collect();
        let raw = gpu.counted_device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: shaders.compilation_options(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(name),
                compilation_options: shaders.compilation_options(),
                targets: targets.as_slice(),
            }),
            primitive: self.primitive,
            depth_stencil: self.depth,
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        Pipeline { name, raw }
    }
}

/// Triangles whose back faces are culled, as those of every built-in mesh can be.
pub fn front_faces() -> wgpu::PrimitiveState {
    wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() }
}

pub fn depth_test(
    format: wgpu::TextureFormat,
    compare: wgpu::CompareFunction,
    writes_depth: bool,
) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(writes_depth),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    })
}
