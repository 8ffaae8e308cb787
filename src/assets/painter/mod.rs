//! Paints windows onto a scan: one bay of one floor, with a mask of what is glass.
//!
//! Places are metres from the bottom left of the bay.

mod brush;
mod style;

use brush::{Brush, Rect};
use glam::{IVec2, Vec2, Vec3};
use style::Design;

use super::color;
use super::image::Image;
use super::scan::{Scan, Texel};
use super::window_style::Style;
use crate::math::noise::{self, smoothstep};

/// The measures that windows are fitted to (m).
#[derive(Clone, Copy)]
pub struct Storey {
    pub bay: f32,
    pub floor: f32,
    pub ground_floor: f32,
}

/// What a shader needs to know of a layer's windows. The default has none.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Glazing {
    /// The size of one bay of one floor (m).
    pub cell: Vec2,
    /// The corners of the hole in the wall, within that cell.
    pub opening: [Vec2; 2],
    /// How far the window is set back (m).
    pub depth: f32,
    /// The share of light that its glass reflects head on.
    pub mirror: f32,
    /// Below this height the glass has a panel behind it, not a room (m).
    pub sill: f32,
    pub is_shop: bool,
}

const DRESSED_STONE: [u8; 3] = [196, 188, 172];
const VERDIGRIS: [u8; 3] = [112, 138, 124];

/// One cell of `scan` with a window of `style`, `size` pixels a side.
pub fn paint(scan: &Scan, style: Style, storey: Storey, size: usize) -> (Image<Texel>, Glazing) {
    let cell = Vec2::new(
        storey.bay,
        if style == Style::Shop { storey.ground_floor } else { storey.floor },
    );
    let design = style.design();
    let opening = design.opening(cell);
    let fitting = (2.0 * size as f32 * (scan.size / cell).max_element()) as usize;
    let wall = scan.texels.clone().within(fitting * 3 / 4);
    let repeats = cell / scan.size;
    let has_seam = (repeats - repeats.round()).abs().cmpgt(Vec2::splat(0.01));

    let image = Image::from_uv(size, size, |uv| {
        let place = Vec2::new(uv.x, 1.0 - uv.y) * cell;
        let texel = wall.sample(Vec2::new(place.x, -place.y) / scan.size);
        let mut brush = Brush { place, pixel: cell / size as f32, texel };
        // The scan keeps its real size, so it may not meet itself. A joint hides where.
        if has_seam.x {
            brush
                .groove(place.x.min(cell.x - place.x), Vec3::X * (place.x - cell.x / 2.0).signum());
        }
        if has_seam.y && style != Style::Shop {
            brush
                .groove(place.y.min(cell.y - place.y), Vec3::Y * (place.y - cell.y / 2.0).signum());
        }
        dress(&mut brush, &design, opening, cell);
        if opening.grown(0.02).contains(place) {
            glaze(&mut brush, &design, opening);
        }
        brush.texel
    });
    let glazing = Glazing {
        cell,
        opening: [opening.min, opening.max],
        depth: design.depth,
        mirror: design.mirror,
        sill: design.backing,
        is_shop: style == Style::Shop,
    };
    (image, glazing)
}

/// A scan that brings its own windows. What is smooth in it is taken for glass.
pub fn mask_glass(scan: &Scan, storey: Storey, size: usize) -> (Image<Texel>, Glazing) {
    let image = Image::from_uv(size, size, |uv| {
        let texel = scan.texels.sample(uv);
        Texel { glass: smoothstep(0.3, 0.2, texel.roughness), ..texel }
    });
    let cell = Vec2::new(storey.bay, storey.floor);
    (
        image,
        Glazing { cell, opening: [Vec2::ZERO, cell], mirror: 0.3, sill: 0.8, ..Glazing::default() },
    )
}

/// The masonry round a window, and the marks that rain leaves under it.
fn dress(brush: &mut Brush, design: &Design, opening: Rect, cell: Vec2) {
    let Rect { min, max } = opening;
    let grain = 0.85 + 0.5 * color::luminance(brush.texel.color);
    let stone = Texel::flat(color::linear(DRESSED_STONE) * grain, 0.8);
    if design.has_sill {
        brush.stain_below(Rect::new([min.x - 0.1, min.y - 0.13], [max.x + 0.1, min.y]));
        brush.block(Rect::new([min.x - 0.1, min.y - 0.13], [max.x + 0.1, min.y]), stone, 0.025);
    }
    if design.has_lintel {
        brush.block(Rect::new([min.x - 0.14, max.y], [max.x + 0.14, max.y + 0.26]), stone, 0.02);
    }
    if design.has_plinth {
        let granite = Texel::flat(Vec3::splat(0.07) * grain, 0.45);
        brush.block(Rect::new([-1.0, -1.0], [cell.x + 1.0, min.y]), granite, 0.03);
    }
}

/// Fills the opening with a frame, and sets panes and panels into it.
fn glaze(brush: &mut Brush, design: &Design, opening: Rect) {
    let frame = Texel::flat(color::linear(design.frame_color), 0.42);
    brush.block(opening, frame, 0.0);
    let inside = opening.grown(-design.frame / 2.0);
    let width = (inside.max.x - inside.min.x) / design.columns as f32;
    let column =
        ((brush.place.x - inside.min.x) / width).clamp(0.0, design.columns as f32 - 0.5).floor();
    let left = inside.min.x + column * width;

    let heights = || design.rails.iter().copied();
    let below = heights().filter(|&rail| rail <= brush.place.y).fold(inside.min.y, f32::max);
    let above = heights().filter(|&rail| rail > brush.place.y).fold(inside.max.y, f32::min);
    let pane = Rect::new([left, below], [left + width, above]).grown(-design.frame / 2.0);
    if above <= design.panel {
        let weathering = noise::fractal(brush.place * Vec2::new(0.3, 0.1), IVec2::splat(16), 4, 3);
        let patina = frame.color.lerp(color::linear(VERDIGRIS), 0.4 + 0.25 * weathering);
        brush.recess(pane, Texel::flat(patina, 0.5), 0.05);
        brush.flutes(pane.grown(-0.12), 7);
    } else {
        brush.recess(pane, Texel { glass: 1.0, roughness: 0.05, ..frame }, 0.015);
    }
}
