//! The description of a render pass.

use super::draw_call::Batching;

/// A render pass: where it draws, and with what.
#[derive(Clone)]
pub struct PassSpec<'a> {
    pub name: &'static str,
    pub color: Option<wgpu::RenderPassColorAttachment<'a>>,
    pub second_color: Option<wgpu::RenderPassColorAttachment<'a>>,
    /// A depth target, and the value that it is cleared to.
    pub depth: Option<(&'a wgpu::TextureView, f32)>,
    pub bind_group: &'a wgpu::BindGroup,
    pub batching: Batching<'a>,
    /// Whether the pass only prepares or processes the picture. Stepping through a frame skips no
    /// draw of such a pass, so that the picture so far can be seen.
    pub is_auxiliary: bool,
}

impl<'a> PassSpec<'a> {
    /// A pass that draws into `color` from the pictures in `bind_group`.
    pub fn post(
        name: &'static str,
        color: wgpu::RenderPassColorAttachment<'a>,
        bind_group: &'a wgpu::BindGroup,
    ) -> Self {
        Self {
            name,
            color: Some(color),
            second_color: None,
            depth: None,
            bind_group,
            batching: Batching::Instanced,
            is_auxiliary: true,
        }
    }
}

/// Makes `view` a colour attachment, which is cleared to black unless `keep_contents` is true.
pub fn target(
    view: &wgpu::TextureView,
    keep_contents: bool,
) -> wgpu::RenderPassColorAttachment<'_> {
    let load =
        if keep_contents { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    }
}
