//! From pixels to the points that the interface is laid out in. It goes by the window's size alone,
//! so a desktop's scale factor cannot put a click out of place.

use egui::{Pos2, Rect, pos2, vec2};
use glam::{DVec2, UVec2};

/// The interface is at its natural size on the first of these, and still fits on the second (points).
const NATURAL: DVec2 = DVec2::new(960.0, 600.0);
const SMALLEST: DVec2 = DVec2::new(640.0, 360.0);

pub struct Layout {
    /// Pixels to a point.
    pub scale: f32,
    pub screen: Rect,
}

/// Where the cursor is, on an interface that covers `screen`.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub place: Pos2,
    pub screen: Rect,
}

impl Layout {
    /// `wish` is the player's interface scale.
    pub fn new(pixels: UVec2, wish: f64) -> Self {
        let pixels = pixels.as_dvec2();
        let scale = ((pixels / NATURAL).min_element().max(0.9) * wish)
            .min((pixels / SMALLEST).min_element());
        // In steps, since each new scale draws every letter again.
        let scale = ((scale * 20.0 + 1e-6).floor() / 20.0).max(0.25) as f32;
        Self {
            scale,
            screen: Rect::from_min_size(Pos2::ZERO, vec2(pixels.x as f32, pixels.y as f32) / scale),
        }
    }

    pub fn pointer(&self, pixel: DVec2) -> Pointer {
        Pointer { place: pos2(pixel.x as f32, pixel.y as f32) / self.scale, screen: self.screen }
    }
}
