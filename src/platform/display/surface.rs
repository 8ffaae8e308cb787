//! The window's wgpu surface: configures the swap chain, and recovers when it is outdated or lost.

use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceTexture, TextureFormat};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::render::Gpu;
use crate::settings::Settings;

pub struct WindowSurface {
    pub gpu: Gpu,
    window: Arc<Window>,
    instance: wgpu::Instance,
    /// `None` after the surface was lost, until a new one is made.
    surface: Option<wgpu::Surface<'static>>,
    /// The configuration that the surface should have.
    pub(super) config: wgpu::SurfaceConfiguration,
    pub(super) state: SurfaceState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SurfaceState {
    UpToDate,
    /// The surface should be configured again, but can be drawn to until then.
    Stale,
    /// The surface cannot be drawn to until it is configured.
    Unusable,
}

impl WindowSurface {
    /// Also opens the GPU, since the adapter must be one that can present to the window.
    pub fn new(event_loop: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).map_err(|_| Gpu::no_adapter())?;
        let gpu = Gpu::open(&instance, Some(&surface))?;

        // `acquire` sets the real size.
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(Gpu::no_adapter)?;
        // The tone map and the interface encode sRGB themselves, so the format should not.
        let preferred = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format =
            formats.into_iter().find(|format| preferred.contains(format)).unwrap_or(config.format);
        config.present_mode = PresentMode::AutoVsync;
        let state = SurfaceState::Unusable;
        Ok(Self { gpu, window, instance, surface: Some(surface), config, state })
    }

    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    pub fn apply_settings(&mut self, settings: &Settings) {
        self.change_config(|config| {
            config.present_mode =
                if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
            config.desired_maximum_frame_latency = settings.frame_latency.0 as u32;
        });
    }

    /// The texture to draw this frame into, or `None` if the frame should be skipped.
    ///
    /// The surface cannot be configured while a background thread uploads. For those few frames the
    /// texture keeps its old size, which may differ from `window_size`.
    pub fn acquire(&mut self, window_size: UVec2) -> Option<SurfaceTexture> {
        let size = drawable_size(window_size, self.gpu.largest_side())?;
        self.change_config(|config| (config.width, config.height) = size.into());
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(self.window.clone()).ok();
        }
        let surface = self.surface.as_ref()?;
        if self.state != SurfaceState::UpToDate && self.gpu.try_configure(surface, &self.config) {
            // Configuring fails on a lost device, and wgpu panics if it is then asked for a texture.
            self.state = SurfaceState::Unusable;
            self.gpu.finish().ok()?;
            self.state = SurfaceState::UpToDate;
        }
        if self.state == SurfaceState::Unusable {
            return None;
        }
        self.handle_status(surface.get_current_texture())
    }

    /// Returns the texture in `status`, if any, and notes what to repair before the next frame.
    pub(super) fn handle_status(
        &mut self,
        status: CurrentSurfaceTexture,
    ) -> Option<SurfaceTexture> {
        match status {
            CurrentSurfaceTexture::Success(texture) => return Some(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.state = SurfaceState::Stale;
                return Some(texture);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.state = SurfaceState::Unusable
            }
            CurrentSurfaceTexture::Lost => {
                (self.surface, self.state) = (None, SurfaceState::Unusable)
            }
        }
        None
    }

    fn change_config(&mut self, change: impl FnOnce(&mut wgpu::SurfaceConfiguration)) {
        let before = self.config.clone();
        change(&mut self.config);
        if self.config != before && self.state == SurfaceState::UpToDate {
            self.state = SurfaceState::Stale;
        }
    }
}

/// The window's size within the GPU's limit, or `None` if the window has no area.
pub(super) fn drawable_size(window_size: UVec2, largest_side: u32) -> Option<UVec2> {
    Some(window_size.min(UVec2::splat(largest_side))).filter(|size| size.min_element() > 0)
}
