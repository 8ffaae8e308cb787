//! The window and its surface.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{DVec2, UVec2};
use wgpu::CurrentSurfaceTexture;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use crate::platform::cursor::Cursor;
use crate::platform::icon::icon;
use crate::render::Gpu;
use crate::settings::Settings;

pub struct Display {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    /// Covered or minimised.
    pub hidden: bool,
    instance: wgpu::Instance,
    /// `None` once it has been lost, until a new one is made.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// The surface must be configured before it is next drawn to.
    stale: bool,
    cursor: Cursor,
    full_screen: bool,
}

/// What to do before the next frame, when this one had nothing to draw to.
#[derive(Debug, PartialEq)]
enum Remedy {
    Wait,
    Configure,
    Remake,
}

impl Display {
    pub fn open(events: &ActiveEventLoop, size: UVec2) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Grapnel")
            .with_window_icon(icon())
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
        Ok(Self {
            window,
            gpu,
            hidden: false,
            instance,
            surface: Some(surface),
            config,
            stale: true,
            cursor: Cursor::default(),
            full_screen: false,
        })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub fn size(&self) -> UVec2 {
        <[u32; 2]>::from(self.window.inner_size()).into()
    }

    /// The time between the screen's refreshes, taken for a 60th of a second if it does not say.
    pub fn refresh_interval(&self) -> std::time::Duration {
        let millihertz =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        std::time::Duration::from_secs(1000) / millihertz.filter(|&rate| rate > 0).unwrap_or(60_000)
    }

    /// Brings the window into line with `settings`, and takes or frees the cursor.
    pub fn obey(&mut self, settings: &Settings, wants_cursor: bool) {
        let mode = if settings.vsync {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::AutoNoVsync
        };
        self.stale |= std::mem::replace(&mut self.config.present_mode, mode) != mode;
        if std::mem::replace(&mut self.full_screen, settings.full_screen) != settings.full_screen {
            self.window
                .set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        let was_held = self.cursor.held;
        self.cursor.hold(wants_cursor && self.window.has_focus(), settings.raw_mouse, |mode| {
            self.window.set_cursor_grab(mode).is_ok()
        });
        if self.cursor.held != was_held {
            self.window.set_cursor_visible(!self.cursor.held);
        }
    }

    /// Puts a held cursor that has strayed near the edge back in the middle.
    pub fn recentre(&self, pointer: DVec2) {
        let middle = self.size().as_dvec2() / 2.0;
        if self.cursor.held && self.has_strayed(pointer) {
            // Where it cannot be moved, the view only stops turning at the edge.
            let _ = self.window.set_cursor_position(PhysicalPosition::new(middle.x, middle.y));
        }
    }

    /// Whether a move of the cursor was its being put back, and no motion of the hand's.
    pub fn is_recentring(&self, from: DVec2, to: DVec2) -> bool {
        self.has_strayed(from) && to.distance(self.size().as_dvec2() / 2.0) < 2.0
    }

    fn has_strayed(&self, pointer: DVec2) -> bool {
        (2.0 * pointer / self.size().as_dvec2() - 1.0).abs().max_element() > 0.6
    }

    /// X11 sends no event when a window is minimised, so it is asked, but only without the focus.
    fn is_in_sight(&self) -> bool {
        let window = &self.window;
        !self.hidden
            && (window.has_focus()
                || (window.is_minimized() != Some(true) && window.is_visible() != Some(false)))
    }

    /// The texture to draw this frame into, if there is one to be had just now.
    pub fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = drawable(self.size(), self.gpu.largest_side()).filter(|_| self.is_in_sight())?;
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(self.window.clone()).ok();
        }
        let surface = self.surface.as_ref()?;
        if std::mem::take(&mut self.stale)
            || size != UVec2::new(self.config.width, self.config.height)
        {
            (self.config.width, self.config.height) = size.into();
            surface.configure(&self.gpu.device, &self.config);
            // That fails on a lost device, and wgpu panics if it is then asked for a texture.
            self.gpu.finish().ok()?;
        }
        self.receive(surface.get_current_texture())
    }

    /// The texture in the surface's `answer`. With none, it readies the remedy for the next frame.
    fn receive(&mut self, answer: CurrentSurfaceTexture) -> Option<wgpu::SurfaceTexture> {
        let remedy = match texture_or_remedy(answer) {
            Ok(texture) => return Some(texture),
            Err(remedy) => remedy,
        };
        self.stale |= remedy != Remedy::Wait;
        self.surface.take_if(|_| remedy == Remedy::Remake);
        None
    }
}

fn drawable(window: UVec2, largest_side: u32) -> Option<UVec2> {
    Some(window.min(UVec2::splat(largest_side))).filter(|size| size.min_element() > 0)
}

fn texture_or_remedy(answer: CurrentSurfaceTexture) -> Result<wgpu::SurfaceTexture, Remedy> {
    match answer {
        CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => {
            Ok(texture)
        }
        CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Err(Remedy::Wait),
        CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
            Err(Remedy::Configure)
        }
        CurrentSurfaceTexture::Lost => Err(Remedy::Remake),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
