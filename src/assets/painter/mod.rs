//! Paints the maps of a window: one bay of one floor, with a mask of what is glass. Knows no files
//! or buildings.
//!
//! The shaders lay these maps over a wall's scan. The two repeat at sizes of their own, so a scan
//! keeps its real size whatever the bay.
//!
//! A bay is the width of wall that has one window. Positions are in metres from its bottom left.

mod brush;
mod design;
mod paint;

use brush::{Brush, Rect};
use design::WindowDesign;
use glam::{IVec2, Vec2, Vec3};
pub use paint::Paint;

use super::color;
use super::image::Image;
use super::window_style::WindowStyle;
use crate::math::noise;

/// The bay width and floor heights that windows are fitted to (m).
#[derive(Clone, Copy)]
pub struct FacadeGrid {
    pub bay: f32,
    pub floor: f32,
    pub ground_floor: f32,
}

/// What a shader needs to know of a style of window.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Glazing {
    /// The size of one bay of one floor (m).
    pub cell: Vec2,
    /// The corners of the hole in the wall, within that cell.
    pub opening: [Vec2; 2],
    /// How far the window is set back (m).
    pub depth: f32,
    /// The reflectance of the glass at normal incidence (F0).
    pub mirror: f32,
    /// Below this height the glass has a panel behind it, not a room (m).
    pub sill: f32,
    pub is_shop: bool,
}

const DRESSED_STONE: [u8; 3] = [196, 188, 172];
const VERDIGRIS: [u8; 3] = [112, 138, 124];

/// Paints one bay of one floor with a window of `style`, `size` pixels a side.
pub fn paint(style: WindowStyle, grid: FacadeGrid, size: usize) -> (Image<Paint>, Glazing) {
    let is_shop = style == WindowStyle::Shop;
    let cell = Vec2::new(grid.bay, if is_shop { grid.ground_floor } else { grid.floor });
    let design = style.design();
    let opening = design.opening(cell);
    let image = Image::from_uv(size, size, |uv| {
        let position = Vec2::new(uv.x, 1.0 - uv.y) * cell;
        let mut brush = Brush { position, pixel: cell / size as f32, texel: Paint::CLEAR };
        paint_masonry(&mut brush, &design, opening, cell);
        if style != WindowStyle::None && opening.grown(0.02).contains(position) {
            paint_window(&mut brush, &design, opening);
        }
        brush.texel
    });
    let glazing = Glazing {
        cell,
        opening: [opening.min, opening.max],
        depth: design.depth,
        mirror: design.mirror,
        sill: design.opaque_glass_top,
        is_shop,
    };
    (image, glazing)
}

/// Paints the sill, lintel and plinth, and the rain streaks under the sill.
fn paint_masonry(brush: &mut Brush, design: &WindowDesign, opening: Rect, cell: Vec2) {
    let Rect { min, max } = opening;
    let grain = 0.95 + 0.3 * noise::fractal(brush.position / cell, IVec2::splat(24), 4, 5);
    let stone = Paint::opaque(color::linear(DRESSED_STONE) * grain, 0.8);
    if design.has_sill {
        let sill = Rect::new([min.x - 0.1, min.y - 0.13], [max.x + 0.1, min.y]);
        brush.stain_below(sill);
        brush.block(sill, stone, 0.025);
    }
    if design.has_lintel {
        brush.block(Rect::new([min.x - 0.14, max.y], [max.x + 0.14, max.y + 0.26]), stone, 0.02);
    }
    if design.has_plinth {
        let granite = Paint::opaque(Vec3::splat(0.07) * grain, 0.45);
        brush.block(Rect::new([-1.0, -1.0], [cell.x + 1.0, min.y]), granite, 0.03);
    }
}

/// Fills the opening with a frame, and sets panes and panels into it.
fn paint_window(brush: &mut Brush, design: &WindowDesign, opening: Rect) {
    let frame = Paint::opaque(color::linear(design.frame_color), 0.42);
    brush.block(opening, frame, 0.0);
    let inside = opening.grown(-design.frame / 2.0);
    let width = (inside.max.x - inside.min.x) / design.columns as f32;
    let column =
        ((brush.position.x - inside.min.x) / width).clamp(0.0, design.columns as f32 - 0.5).floor();
    let left = inside.min.x + column * width;

    let heights = || design.rails.iter().copied();
    let below = heights().filter(|&rail| rail <= brush.position.y).fold(inside.min.y, f32::max);
    let above = heights().filter(|&rail| rail > brush.position.y).fold(inside.max.y, f32::min);
    let pane = Rect::new([left, below], [left + width, above]).grown(-design.frame / 2.0);
    if above <= design.metal_panel_top {
        let weathering =
            noise::fractal(brush.position * Vec2::new(0.3, 0.1), IVec2::splat(16), 4, 3);
        let patina = frame.color.lerp(color::linear(VERDIGRIS), 0.4 + 0.25 * weathering);
        brush.recess(pane, Paint::opaque(patina, 0.5), 0.05);
        brush.flutes(pane.grown(-0.12), 7);
    } else {
        brush.recess(pane, Paint { glass: 1.0, roughness: 0.05, ..frame }, 0.015);
    }
}
