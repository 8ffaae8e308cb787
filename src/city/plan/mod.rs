//! The plan of a city, as plain data. A generator fills it in, and everything outside `city` reads
//! only this, so nothing else knows how the streets were laid out.

mod cable;
mod district;
mod passage;
pub mod piece;
mod place;
mod streets;

pub use cable::{Cable, CableKind};
pub use district::{District, DistrictMap};
use glam::DVec3;
pub use passage::{Mark, Passage, Position};
use piece::Piece;
pub use place::{Approach, Place, PlaceKind};
pub use streets::{CrossSection, Exit, Street, StreetGraph, StreetKind};

use super::landmark::Landmark;
use crate::math::{Aabb, Polygon, Prism, Shape};
use crate::world::{Layer, Solid, World};

/// How far land and quays reach below the water's surface (m).
pub const UNDER_WATER: f64 = 1.0;

#[derive(Default)]
pub struct Plan {
    /// What is both drawn and collided with.
    pub pieces: Vec<Piece>,
    /// What is only drawn: signs, leaves, balconies and the like. It is not collided with, but
    /// some of it shares a random stream with solids, and a place's solids are grown to clear its
    /// faces. The pinned cities in `src/tests/city` show whether a change has moved a solid.
    pub decoration: Vec<Piece>,
    /// The towers across the water. They are out of reach, and so are only drawn.
    pub backdrop: Vec<Piece>,
    pub streets: StreetGraph,
    pub blocks: Vec<Block>,
    pub districts: DistrictMap,
    /// The ground, whose top is at y = 0. Water covers everything else, out to `far_shore`.
    pub land: Vec<Polygon>,
    /// The height of the water. With `None`, water is only a picture on the ground, and the ball
    /// rolls across it.
    pub water_level: Option<f64>,
    /// Dry points beside the water, to which a ball that falls in is put back.
    pub landings: Vec<DVec3>,
    pub lamps: Vec<Lamp>,
    /// The middle of each traffic light's head, and the direction of its arm.
    pub signals: Vec<(DVec3, DVec3)>,
    /// The ends of the track that the train runs on.
    pub track: Option<[DVec3; 2]>,
    pub cables: Vec<Cable>,
    pub places: Vec<Place>,
    /// The landmark towers, each with the middle of its top.
    pub landmarks: Vec<(Landmark, DVec3)>,
    /// The indices of each two crossings that face each other across the river, from west to east.
    pub river: Vec<[usize; 2]>,
    /// The open tops of buildings, as flat boxes at the height of the deck.
    pub roofs: Vec<Aabb>,
    /// Marked points that attract the player's aim.
    pub grapple_points: Vec<DVec3>,
    /// The number of buildings.
    pub buildings: usize,
    /// The foot of the tallest cluster of towers.
    pub downtown: DVec3,
    /// The city lies within this distance of the origin, along x and along z (m).
    pub half_width: f64,
    /// The distance from the origin to the land that the backdrop stands on, along x and z (m).
    pub far_shore: f64,
    /// Makes [`Self::decorate`] add clutter that the ball hits, as edition 1 does.
    pub(super) has_solid_decoration: bool,
}

/// The land between streets.
#[derive(Clone, Copy)]
pub struct Block {
    /// The edge of the pavement.
    pub kerb: Polygon,
    /// The line that buildings stand on.
    pub outline: Polygon,
    pub district: District,
    /// The typical height of its buildings (m).
    pub height: f64,
}

/// A light that shines downwards at night.
#[derive(Clone, Copy)]
pub struct Lamp {
    pub head: DVec3,
    /// Its height above the floor that it lights (m). A higher lamp is stronger, so that every floor
    /// is lit as brightly.
    pub height: f64,
}

impl Plan {
    pub fn add(&mut self, piece: Piece) {
        self.pieces.push(piece);
    }

    pub fn decorate(&mut self, piece: Piece) {
        let list = if self.has_solid_decoration { &mut self.pieces } else { &mut self.decoration };
        list.push(piece.clutter());
    }

    /// Everything that is drawn on this side of the water.
    pub fn drawn_pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().chain(&self.decoration)
    }

    pub fn place(&self, kind: PlaceKind) -> Option<&Place> {
        self.places.iter().find(|place| place.kind == kind)
    }

    /// The pieces, and then the land if it stands in water.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        let land = self.water_level.into_iter().flat_map(|level| {
            self.land.iter().map(move |&footprint| Solid {
                shape: Shape::Prism(Prism { footprint, bottom: level - UNDER_WATER, top: 0.0 }),
                layer: Layer::Terrain,
            })
        });
        self.pieces.iter().map(|piece| Solid { shape: piece.shape, layer: piece.layer }).chain(land)
    }

    /// The collision world of the solids that have been added so far.
    pub(super) fn world(&self) -> World {
        let world = World::new(self.solids().collect());
        self.water_level.into_iter().fold(world, World::with_water)
    }
}
