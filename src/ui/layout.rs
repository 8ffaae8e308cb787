//! Converts pixels to the points that the interface is laid out in. The scale depends only on the
//! window's size and the player's setting, so a desktop's scale factor cannot misplace a click.

use egui::{Pos2, Rect, pos2, vec2};
use glam::{DVec2, UVec2};

/// The screen that the interface is designed for (points).
const NATURAL: DVec2 = DVec2::new(960.0, 600.0);
/// The smallest screen on which everything still fits (points).
const SMALLEST: DVec2 = DVec2::new(640.0, 360.0);

pub struct Layout {
    /// Pixels per point.
    pub scale: f32,
    pub screen: Rect,
}

/// Where the cursor is, on an interface that covers `screen`.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub position: Pos2,
    pub screen: Rect,
}

impl Layout {
    /// `user_scale` is the player's interface scale setting, where 1 is the default.
    pub fn new(pixels: UVec2, user_scale: f64) -> Self {
        let pixels = pixels.as_dvec2();
        let scale = ((pixels / NATURAL).min_element().max(0.9) * user_scale)
            .min((pixels / SMALLEST).min_element());
        // The scale moves in steps of 5%, because each new scale rasterises every glyph again.
        let scale = ((scale * 20.0 + 1e-6).floor() / 20.0).max(0.25) as f32;
        Self {
            scale,
            screen: Rect::from_min_size(Pos2::ZERO, vec2(pixels.x as f32, pixels.y as f32) / scale),
        }
    }

    pub fn pointer(&self, pixel: DVec2) -> Pointer {
        Pointer { position: pos2(pixel.x as f32, pixel.y as f32) / self.scale, screen: self.screen }
    }
}
