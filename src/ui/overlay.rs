//! The interface pass: egui's shapes, over whatever the target already holds.

use egui::{RawInput, Ui};
use egui_wgpu::{RendererOptions, ScreenDescriptor};

use super::Layout;
use crate::render::Gpu;

pub struct Overlay {
    gpu: Gpu,
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let renderer = egui_wgpu::Renderer::new(&gpu.device, format, RendererOptions::default());
        Self { gpu: gpu.clone(), context: egui::Context::default(), renderer }
    }

    /// `wish` is the player's interface scale.
    pub fn draw(&mut self, target: &wgpu::TextureView, wish: f64, paint: impl FnMut(&mut Ui)) {
        let Gpu { device, queue, .. } = &self.gpu;
        let pixels = [target.texture().width(), target.texture().height()];
        let Layout { scale, screen } = Layout::new(pixels.into(), wish);
        let mut input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, paint);

        for (id, changes) in output.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.renderer.update_texture(device, queue, id, change));
        }
        let shapes = self.context.tessellate(output.shapes, scale);
        let screen = ScreenDescriptor { size_in_pixels: pixels, pixels_per_point: scale };
        let mut encoder = device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("interface") });
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("interface"),
            color_attachments: &[Some(crate::render::target(target, true))],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }
}
