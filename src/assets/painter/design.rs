//! The dimensions and colours of each style of window.

use glam::Vec2;

use super::brush::Rect;
use crate::assets::scan::FacadeKind;
use crate::assets::window_style::WindowStyle;

/// The dimensions of one style of window. Lengths are in metres, and heights are from the floor.
pub struct WindowDesign {
    /// The wall left on each side of the opening.
    margin: f32,
    /// The bottom and top of the opening.
    heights: [f32; 2],
    /// How far the window is set back from the wall.
    pub depth: f32,
    pub columns: u32,
    /// The heights of the horizontal bars.
    pub rails: &'static [f32],
    /// The width of a bar.
    pub frame: f32,
    pub frame_color: [u8; 3],
    /// Up to this height, panes are metal.
    pub metal_panel_top: f32,
    /// Up to this height, glass hides the room.
    pub opaque_glass_top: f32,
    /// The reflectance of the glass at normal incidence (F0).
    pub mirror: f32,
    pub has_sill: bool,
    pub has_lintel: bool,
    pub has_plinth: bool,
}

const PLAIN: WindowDesign = WindowDesign {
    margin: 0.3,
    heights: [0.6, 3.05],
    depth: 0.36,
    columns: 2,
    rails: &[1.2],
    frame: 0.06,
    frame_color: [46, 48, 52],
    metal_panel_top: 0.0,
    opaque_glass_top: 0.0,
    mirror: 0.2,
    has_sill: false,
    has_lintel: false,
    has_plinth: false,
};

impl WindowStyle {
    /// The two styles that a facade of this kind gets by default.
    pub fn suited_to(kind: FacadeKind) -> [Self; 2] {
        match kind {
            FacadeKind::Brick => [Self::Sash, Self::Casement],
            FacadeKind::Stone => [Self::Pier, Self::Sash],
            FacadeKind::Concrete => [Self::Grid, Self::Ribbon],
            FacadeKind::Tile => [Self::Casement, Self::Pier],
            FacadeKind::Cladding => [Self::Curtain, Self::Ribbon],
        }
    }

    pub(super) fn design(self) -> WindowDesign {
        match self {
            Self::Sash => WindowDesign {
                margin: 0.78,
                heights: [0.9, 2.95],
                depth: 0.2,
                rails: &[1.95],
                frame: 0.07,
                frame_color: [226, 222, 210],
                mirror: 0.16,
                has_sill: true,
                has_lintel: true,
                ..PLAIN
            },
            Self::Casement => WindowDesign {
                margin: 0.42,
                heights: [0.9, 3.0],
                depth: 0.22,
                columns: 3,
                rails: &[2.45],
                frame_color: [38, 50, 46],
                has_sill: true,
                ..PLAIN
            },
            Self::Pier => WindowDesign {
                margin: 0.55,
                heights: [-1.0, 9.0],
                depth: 0.28,
                rails: &[0.0, 1.1, 2.85, 3.6],
                frame: 0.08,
                frame_color: [58, 52, 46],
                metal_panel_top: 1.1,
                mirror: 0.22,
                ..PLAIN
            },
            Self::Ribbon => WindowDesign {
                margin: -0.03,
                heights: [1.0, 3.1],
                depth: 0.12,
                rails: &[],
                mirror: 0.28,
                ..PLAIN
            },
            Self::Curtain => WindowDesign {
                margin: -0.03,
                heights: [-1.0, 9.0],
                depth: 0.0,
                rails: &[0.0, 1.0, 3.6],
                frame: 0.1,
                frame_color: [170, 176, 182],
                opaque_glass_top: 1.0,
                mirror: 0.42,
                ..PLAIN
            },
            Self::Shop => WindowDesign {
                margin: 0.24,
                heights: [0.55, 3.55],
                depth: 0.3,
                columns: 1,
                rails: &[2.95],
                frame: 0.08,
                frame_color: [34, 32, 30],
                mirror: 0.07,
                has_plinth: true,
                ..PLAIN
            },
            Self::Grid => PLAIN,
            // The opening is the whole cell, so that a scan's own glass shows wherever it is.
            Self::None => WindowDesign {
                margin: 0.0,
                heights: [0.0, 3.6],
                depth: 0.0,
                opaque_glass_top: 0.8,
                mirror: 0.3,
                ..PLAIN
            },
        }
    }
}

impl WindowDesign {
    /// The hole in the wall. It extends past the cell where the glass continues into the next cell.
    pub fn opening(&self, cell: Vec2) -> Rect {
        Rect::new([self.margin, self.heights[0]], [cell.x - self.margin, self.heights[1]])
    }
}
