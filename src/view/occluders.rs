//! Finds the walls that hide whatever is behind and below them, for occlusion culling.

use crate::city::measures::KERB;
use crate::city::{Finish, Form, Piece};
use crate::frame::Occluder;
use crate::math::Prism;
use crate::world::Layers;

/// A building's pieces are listed together from the ground up, so a piece's support is among this
/// many solids before it.
const RECENT_SOLIDS: usize = 16;
/// A gap or an overhang smaller than this is a rounding error (m).
const TOLERANCE: f64 = 1e-3;

/// The walls of the buildings that are solid from the ground up. A bridge or a bay window is not.
/// Only walls with windows count, because a bridge's abutment may overhang the water.
pub fn find(pieces: &[Piece]) -> Vec<Occluder> {
    let (mut solids, mut occluders) = (Vec::new(), Vec::new());
    for piece in pieces.iter().filter(|piece| is_opaque(piece)) {
        let Some(prism) = piece.shape.as_prism() else { continue };
        let mut recent = solids.iter().rev().take(RECENT_SOLIDS);
        if prism.bottom <= KERB || recent.any(|below| stands_on(&prism, below)) {
            solids.push(prism);
            if matches!(piece.finish, Finish::Windows(_) | Finish::Shops(_)) {
                occluders.extend(walls(&prism));
            }
        }
    }
    occluders
}

fn is_opaque(piece: &Piece) -> bool {
    matches!(piece.form, Form::Whole | Form::Advert) && Layers::MASSIVE.contains(piece.layer)
}

fn stands_on(prism: &Prism, below: &Prism) -> bool {
    let is_over = |&corner| below.footprint.sides().all(|side| side.height_of(corner) < TOLERANCE);
    prism.bottom < below.top + TOLERANCE && prism.footprint.corners().iter().all(is_over)
}

fn walls(prism: &Prism) -> impl Iterator<Item = Occluder> {
    prism.footprint.sides().map(|side| Occluder {
        ends: [side.end, side.start].map(|end| end.as_vec2()),
        top: prism.top as f32,
    })
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::city::Family;

    #[test]
    fn a_setback_hides_what_is_below_it_but_a_bay_window_and_a_bridge_do_not() {
        let finish = Finish::Windows(Family::Brick);
        let block = |x: f64, foot: f64, width: f64| {
            Piece::block(DVec3::new(x, foot, 0.0), DVec3::new(width, 10.0, 12.0), finish)
        };
        let (base, setback) = (block(0.0, 0.0, 20.0), block(0.0, 10.0, 14.0));
        let (bay_window, bridge) = (block(8.0, 5.0, 6.0), block(25.0, 8.0, 30.0));
        let tops: Vec<f32> =
            find(&[base, bay_window, bridge, setback]).iter().map(|wall| wall.top).collect();
        assert_eq!(tops, [[10.0; 4], [20.0; 4]].concat());
    }
}
