//! Defines `Plan`, the lists of pieces, roofs and cables that the generators add to.

use glam::DVec3;

use super::Piece;
use crate::math::Aabb;

#[derive(Default)]
pub struct Plan {
    pub pieces: Vec<Piece>,
    pub buildings: usize,
    /// The open tops of buildings, as flat boxes at the height of the deck.
    pub roofs: Vec<Aabb>,
    pub cables: Vec<Cable>,
    /// Marked points that attract the player's aim.
    pub grapple_points: Vec<DVec3>,
}

/// A cable strung between two points at the same height on facing walls.
#[derive(Clone, Copy, Debug)]
pub struct Cable {
    pub ends: [DVec3; 2],
    pub length: f64,
    /// Whether flags hang from the cable. If not, it is a power line.
    pub flags: bool,
}

impl Plan {
    pub fn add(&mut self, piece: Piece) {
        self.pieces.push(piece);
    }
}
