//! The interface pass: runs egui for one frame, and draws its shapes over the rendered scene.

use egui::{Order, PlatformOutput, Pos2, RawInput, Rect, Ui};
use egui_wgpu::{RendererOptions, ScreenDescriptor};

use super::Layout;
use crate::render::Gpu;

pub struct Overlay {
    gpu: Gpu,
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
    /// The part of the screen that no panel took in the last frame (points).
    outside_panels: Rect,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let renderer = egui_wgpu::Renderer::new(&gpu.device, format, RendererOptions::default());
        let context = super::egui_context();
        // The interface scale is a setting, so egui's own Ctrl+Plus must not change it.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        Self { gpu: gpu.clone(), context, renderer, outside_panels: Rect::EVERYTHING }
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Whether a click at `pixel` belongs to egui: it is on a panel or a window, or a widget is
    /// being dragged. Shapes that are only painted, such as the HUD, do not count.
    pub fn wants_pointer_at(&self, pixel: Pos2) -> bool {
        let point = pixel / self.context.pixels_per_point();
        let layer = self.context.layer_id_at(point);
        self.context.egui_is_using_pointer()
            || layer.is_some_and(|layer| {
                layer.order != Order::Background || !self.outside_panels.contains(point)
            })
    }

    /// Runs `paint`, which egui may call more than once, and draws the result over `target`.
    pub fn draw(
        &mut self,
        target: &wgpu::TextureView,
        mut input: RawInput,
        interface_scale: f64,
        mut paint: impl FnMut(&mut Ui),
    ) -> PlatformOutput {
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let Layout { scale, screen } = Layout::new(size_in_pixels.into(), interface_scale);
        // egui's pixels per point are its zoom times the desktop's scale factor. The layout alone
        // decides the scale, so the zoom cancels that factor, for drawing and for input alike.
        let scale_factor = input.viewport().native_pixels_per_point.unwrap_or(1.0);
        self.context.options_mut(|options| options.zoom_factor = scale / scale_factor);
        input.screen_rect = Some(screen);
        let mut output = self.context.run_ui(input, |ui| {
            paint(ui);
            self.outside_panels = ui.available_rect_before_wrap();
        });

        let Gpu { device, queue, .. } = &self.gpu;
        for (id, changes) in output.textures_delta.set.drain() {
            for change in &changes {
                self.renderer.update_texture(device, queue, id, change);
            }
        }
        let pixels_per_point = output.pixels_per_point;
        let shapes = self.context.tessellate(output.shapes, pixels_per_point);
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point };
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
        output.platform_output
    }
}
