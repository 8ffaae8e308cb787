//! The window, with its surface and its cursor. Knows the settings, and nothing else of the game.

mod full_screen;
mod surface;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use full_screen::{FullScreenChange, FullScreenSync};
use glam::UVec2;
use surface::WindowSurface;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::cursor::Cursor;
use super::icon::icon;
use crate::render::Gpu;
use crate::settings::Settings;

const DEFAULT_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// The fraction of a monitor's height that is left beside a title bar and a task bar.
const USABLE_HEIGHT: f64 = 0.85;

pub struct Display {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    pub cursor: Cursor,
    /// The desktop has reported that the window is covered or minimised.
    pub is_occluded: bool,
    surface: WindowSurface,
    full_screen: FullScreenSync,
}

impl Display {
    /// `size` is in physical pixels. With `None`, the window has its default size.
    pub fn open(event_loop: &ActiveEventLoop, size: Option<UVec2>) -> Result<Self> {
        let monitor = event_loop.primary_monitor();
        let monitor = monitor.map(|monitor| monitor.size().to_logical(monitor.scale_factor()));
        let size: Size = match size {
            Some(size) => PhysicalSize::new(size.x, size.y).into(),
            None => default_size(monitor).into(),
        };
        let attributes = Window::default_attributes()
            .with_title("Grapnel")
            .with_window_icon(icon())
            .with_inner_size(size);
        // This name is Wayland's app id and X11's window class, by which desktops group windows.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, "grapnel", "grapnel",
        );
        let window =
            event_loop.create_window(attributes).context("the display would not open a window")?;
        let window = Arc::new(window);
        let surface = WindowSurface::new(event_loop, window.clone())?;
        Ok(Self {
            gpu: surface.gpu.clone(),
            cursor: Cursor::new(event_loop, window.clone())?,
            is_occluded: false,
            full_screen: FullScreenSync::default(),
            surface,
            window,
        })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.surface.format()
    }

    /// In physical pixels.
    pub fn size(&self) -> UVec2 {
        <[u32; 2]>::from(self.window.inner_size()).into()
    }

    /// The time between the monitor's refreshes. A monitor that reports no rate counts as 60 Hz.
    pub fn refresh_interval(&self) -> Duration {
        let millihertz =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        Duration::from_secs(1000) / millihertz.filter(|&rate| rate > 0).unwrap_or(60_000)
    }

    /// Applies vsync and frame latency, and captures or frees the cursor. Call this every frame.
    pub fn apply_settings(&mut self, settings: &Settings, wants_cursor: bool) {
        self.surface.apply_settings(settings);
        let source = self.cursor.motion_source(settings);
        self.cursor.set_capture((wants_cursor && self.window.has_focus()).then_some(source));
    }

    /// Makes the window follow the full-screen `setting`. If instead the player has used the
    /// desktop's own control, returns the value that the setting should take.
    pub fn sync_full_screen(&mut self, setting: bool) -> Option<bool> {
        match self.full_screen.update(setting, self.window.fullscreen().is_some())? {
            FullScreenChange::SetWindow(is_on) => {
                self.window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
                None
            }
            FullScreenChange::SetSetting(is_on) => Some(is_on),
        }
    }

    /// The texture to draw this frame into, or `None` if the frame should be skipped.
    pub fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        self.is_visible().then(|| self.surface.acquire(self.size()))?
    }

    pub fn view_of(texture: &wgpu::SurfaceTexture) -> wgpu::TextureView {
        let descriptor =
            wgpu::TextureViewDescriptor { label: Some("window"), ..Default::default() };
        texture.texture.create_view(&descriptor)
    }

    pub fn present(&self, texture: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        log::trace!("a frame was presented");
    }

    /// X11 sends no event when a window is minimised, so the server has to be asked. A window with
    /// the focus is not minimised, which saves that round trip during play.
    fn is_visible(&self) -> bool {
        let window = &self.window;
        !self.is_occluded
            && (window.has_focus()
                || (window.is_minimized() != Some(true) && window.is_visible() != Some(false)))
    }
}

/// [`DEFAULT_SIZE`], shrunk if it would not fit on a monitor of this size.
fn default_size(monitor: Option<LogicalSize<f64>>) -> LogicalSize<f64> {
    let LogicalSize { width, height } = DEFAULT_SIZE;
    let room = monitor.map(|it| f64::min(it.width / width, USABLE_HEIGHT * it.height / height));
    let scale = room.filter(|&room| room > 0.0).map_or(1.0, |room| room.min(1.0));
    LogicalSize::new(width * scale, height * scale)
}
