//! The window, its surface and its hold on the cursor.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::UVec2;
use wgpu::CurrentSurfaceTexture;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::render::Gpu;

pub struct Display {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// The surface must be configured before it is next drawn to.
    stale: bool,
    holds_cursor: bool,
}

impl Display {
    pub fn open(events: &ActiveEventLoop, size: UVec2) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Grapnel")
            .with_inner_size(PhysicalSize::new(size.x, size.y));
        let window = Arc::new(
            events.create_window(attributes).context("the display would not open a window")?,
        );
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            events.owned_display_handle(),
        ));
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window.clone()).map_err(|_| Gpu::no_adapter())?;
        let gpu = Gpu::open(&instance, Some(&surface))?;

        let mut config =
            surface.get_default_config(&gpu.adapter, size.x, size.y).ok_or_else(Gpu::no_adapter)?;
        // The tone map and the interface both do their own encoding.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format =
            formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;
        Ok(Self { window, gpu, surface, config, stale: true, holds_cursor: false })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The texture to draw this frame into, if there is one to be had just now.
    pub fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size()))
            .min(UVec2::splat(self.gpu.largest_side()));
        if size.min_element() == 0 {
            return None;
        }
        if std::mem::take(&mut self.stale)
            || size != UVec2::new(self.config.width, self.config.height)
        {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => Some(texture),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => None,
            _ => {
                self.stale = true;
                None
            }
        }
    }

    /// A refusal leaves it free, and the next call tries again.
    pub fn hold_cursor(&mut self, hold: bool) {
        if hold == self.holds_cursor {
            return;
        }
        let modes: &[_] = if hold {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        self.holds_cursor =
            modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok()) && hold;
        self.window.set_cursor_visible(!self.holds_cursor);
    }

    pub fn fill_screen(&self, fill: bool) {
        self.window.set_fullscreen(fill.then_some(Fullscreen::Borderless(None)));
    }
}
