//! Builds one building from the ground up, in tiers of whole bays and floors with their trim.
//!
//! Pieces sink a little into what they stand on. That avoids z-fighting between coplanar faces, and
//! leaves no seam for a rope to slip through.

use std::f64::consts::TAU;

use glam::{DVec3, UVec2};

use super::measures::{BAY, COMPASS, FLOOR, GROUND_FLOOR};
use super::plan::piece::{Tint, size_along};
use super::{Family, Finish, Piece, Plan};
use crate::math::{Aabb, Random};

/// How far a slab reaches above and below the floor line that it marks (m).
pub const SLAB: f64 = 0.25;

/// A building's rectangular outline on the ground, measured in whole bays.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub center: DVec3,
    pub bays: UVec2,
}

/// A building under construction. Each method stacks pieces on what is already there.
pub struct Building<'a> {
    pub plan: &'a mut Plan,
    pub random: Random,
    pub family: Family,
    /// The height at which the next tier starts (m).
    pub level: f64,
    pub tint: Tint,
    variation: u32,
}

impl Footprint {
    pub fn size(self) -> DVec3 {
        DVec3::new(f64::from(self.bays.x), 0.0, f64::from(self.bays.y)) * BAY
    }

    /// The footprint set back by `x` and `z` bays on each side, but left at least three bays wide.
    pub fn inset(self, x: u32, z: u32) -> Self {
        let room = self.bays.saturating_sub(UVec2::splat(3)) / 2;
        Self { bays: self.bays - 2 * UVec2::new(x, z).min(room), ..self }
    }

    /// The middle of the wall that faces `outward`, and its length.
    pub fn wall(self, outward: DVec3) -> (DVec3, f64) {
        (self.center + outward * self.size() / 2.0, self.size().dot(outward.cross(DVec3::Y).abs()))
    }
}

impl<'a> Building<'a> {
    pub fn new(plan: &'a mut Plan, mut random: Random, family: Family) -> Self {
        plan.buildings += 1;
        let tint = random.pick(palette(family));
        let variation = random.bits();
        Self { plan, random, family, level: 0.0, tint, variation }
    }

    /// Adds a piece in the building's own colour.
    pub fn add(&mut self, piece: Piece) {
        self.plan.add(piece.tinted(self.tint).varied(self.variation));
    }

    /// Adds the tall ground floor of shops, with a band of trim above it.
    pub fn shops(&mut self, footprint: Footprint) {
        self.add(Piece::block(
            footprint.center,
            footprint.size().with_y(GROUND_FLOOR),
            Finish::Shops(self.family),
        ));
        self.level = GROUND_FLOOR;
        self.slab(footprint, 0.25);
    }

    /// Adds `count` floors of windows, with no roof.
    pub fn floors(&mut self, footprint: Footprint, count: u32) {
        let height = f64::from(count) * FLOOR;
        let foot = footprint.center.with_y(self.level);
        self.add(Piece::block(foot, footprint.size().with_y(height), Finish::Windows(self.family)));
        self.level += height;
    }

    /// Adds `count` floors with a roof and a parapet. Returns the roof deck inside the parapet.
    pub fn tier(&mut self, footprint: Footprint, count: u32) -> Aabb {
        self.floors(footprint, count.max(1));
        self.roof(footprint)
    }

    /// Adds a band of trim at the current level, which juts from the walls by `overhang`.
    pub fn slab(&mut self, footprint: Footprint, overhang: f64) {
        let size = (footprint.size() + 2.0 * overhang).with_y(2.0 * SLAB);
        self.trim(Piece::block(
            footprint.center.with_y(self.level - SLAB),
            size,
            Finish::Deck(self.trim_family()),
        ));
    }

    /// Adds a roof slab and a parapet at the current level, and returns the deck inside the
    /// parapet.
    pub fn roof(&mut self, footprint: Footprint) -> Aabb {
        const THICKNESS: f64 = 0.45;
        // The parapet juts from the wall, to avoid z-fighting if the next tier is flush with it.
        const JUT: f64 = 0.07;
        let overhang =
            if matches!(self.family, Family::Brick | Family::Stone) { 0.55 } else { 0.15 };
        self.slab(footprint, overhang);
        for outward in COMPASS {
            // Two opposite sides are a little lower and shorter, so no faces coincide at the
            // corners.
            let lap = outward.x.abs() * 0.04;
            let (middle, length) = footprint.wall(outward);
            let foot = (middle + outward * (JUT - THICKNESS / 2.0 - lap / 4.0)).with_y(self.level);
            self.add(Piece::block(
                foot,
                size_along(outward, THICKNESS, 1.25 - lap, length + 2.0 * JUT - lap),
                Finish::Wall(self.family),
            ));
        }
        Aabb::around(
            footprint.center.with_y(self.level + SLAB),
            (footprint.size() / 2.0 - 1.0).with_y(0.0),
        )
    }

    /// Adds `count` round floors, `bays` in circumference, capped by a disc. Returns a square deck
    /// that fits on the disc.
    pub fn round_tier(&mut self, center: DVec3, bays: u32, count: u32, overhang: f64) -> Aabb {
        let (radius, height) = (f64::from(bays) * BAY / TAU, f64::from(count.max(1)) * FLOOR);
        self.add(Piece::column(
            center.with_y(self.level),
            radius,
            height,
            Finish::Windows(self.family),
        ));
        self.level += height;
        let disc = Finish::Deck(self.trim_family());
        self.trim(Piece::column(
            center.with_y(self.level - SLAB),
            radius + overhang,
            2.0 * SLAB,
            disc,
        ));
        Aabb::around(center.with_y(self.level + SLAB), DVec3::new(radius, 0.0, radius) * 0.65)
    }

    pub fn trim_family(&self) -> Family {
        match self.family {
            Family::Brick | Family::Tile => Family::Stone,
            other => other,
        }
    }

    /// Adds a piece of trim, which is plain stone on a building of brick or tile.
    pub fn trim(&mut self, piece: Piece) {
        if self.trim_family() == self.family {
            self.add(piece);
        } else {
            self.plan.add(piece.varied(self.variation));
        }
    }
}

/// The tints that a building of `family` may have.
pub fn palette(family: Family) -> &'static [Tint] {
    match family {
        Family::Brick => {
            &[[255, 255, 255], [255, 228, 212], [205, 198, 200], [232, 255, 240], [180, 172, 172]]
        }
        Family::Stone => {
            &[[255, 255, 255], [255, 238, 212], [228, 226, 228], [250, 218, 196], [206, 196, 184]]
        }
        Family::Concrete => &[[255, 255, 255], [255, 242, 222], [206, 210, 216], [226, 208, 190]],
        Family::Tile => {
            &[[255, 255, 255], [255, 214, 176], [198, 222, 214], [232, 176, 148], [244, 230, 190]]
        }
        Family::Cladding => {
            &[[255, 255, 255], [150, 176, 200], [120, 124, 132], [204, 164, 124], [150, 186, 182]]
        }
    }
}
