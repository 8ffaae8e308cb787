//! The interface pass: egui's shapes, over whatever the target already holds.

use egui::{Painter, Pos2, RawInput, Rect, vec2};
use egui_wgpu::{RendererOptions, ScreenDescriptor};

use crate::render::Gpu;

/// The interface is laid out for a picture of this size, and scaled to fit any other (points).
const LAYOUT: [f32; 2] = [960.0, 600.0];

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

    pub fn draw(&mut self, target: &wgpu::TextureView, paint: impl Fn(&Painter)) {
        let Gpu { device, queue, .. } = &self.gpu;
        let pixels = [target.texture().width(), target.texture().height()];
        let size = vec2(pixels[0] as f32, pixels[1] as f32);
        // In steps, since each new scale draws every letter again.
        let scale = (((size / egui::Vec2::from(LAYOUT)).min_elem() * 10.0).floor() / 10.0).max(0.3);
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size / scale)),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, |ui| paint(ui.painter()));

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
