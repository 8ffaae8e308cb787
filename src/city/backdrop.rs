//! Generates the backdrop: simple towers on the far shores, which are drawn but cannot be reached.

use glam::{DVec3, UVec2};

use super::building::{Footprint, palette};
use super::measures::{COMPASS, FLOOR};
use super::plan::UNDER_WATER;
use super::plan::piece::Tint;
use super::{Family, Finish, Form, Piece, Plan};
use crate::math::{Random, trig};

/// The width of the water between the city and the far shores (m). It exceeds the ball's flight past
/// the city's edge plus a hook's reach, so the far shores need no colliders.
pub const STRAIT: f64 = 320.0;
/// The distance between neighbouring towers (m).
const PITCH: f64 = 69.0;
/// How far inland the far shores are built up (m).
const DEPTH: f64 = 1700.0;
/// A tower with more floors than this gets a crown and a spire.
const CROWN_FLOORS: f64 = 20.0;
/// Up to this far inland, a low block is split into four small buildings, which give the towers
/// behind them a sense of scale (m).
const SPLIT_DEPTH: f64 = 520.0;
/// A block with fewer floors than this counts as low.
const LOW_FLOORS: f64 = 9.0;
const SLATE: Tint = [120, 128, 132];

pub fn build(plan: &mut Plan, seed: u64) {
    let mut random = Random::new(seed, "backdrop", 0);
    let near = plan.far_shore + 30.0;
    let mut cluster = || {
        trig::heading(random.between(0.0, std::f64::consts::TAU))
            * (near + random.between(500.0, 1100.0))
    };
    let clusters: [DVec3; 9] = std::array::from_fn(|_| cluster());

    if let Some(level) = plan.water_level {
        for outward in COMPASS {
            // Each wall stops one width short, so the four meet in a pinwheel with no overlap.
            let along = outward.cross(DVec3::Y);
            let foot = (outward * (plan.far_shore + 1.0) + along).with_y(level - UNDER_WATER);
            let size = [2.0 * plan.far_shore + 2.0, 1.0 - foot.y, 2.0];
            plan.backdrop.push(Piece::bar(foot, along, size, Finish::Wall(Family::Stone)));
        }
    }

    let cells = ((near + DEPTH) / PITCH) as i32;
    let pieces = &mut plan.backdrop;
    for (x, z) in (-cells..=cells).flat_map(|x| (-cells..=cells).map(move |z| (x, z))) {
        let center = DVec3::new(x.into(), 0.0, z.into()) * PITCH;
        let inland = center.abs().max_element() - near;
        // Blocks thin out inland, where the front rows hide most of them.
        if inland < 0.0 || !random.chance(1.1 - inland / DEPTH) {
            continue;
        }
        let closeness = |other: &DVec3| trig::exp(-center.distance_squared(*other) / 70_000.0);
        let density = clusters.iter().map(closeness).fold(0.0, f64::max);
        let rare = random.unit();
        let floors =
            4.0 + 9.0 * rare * rare * rare + 52.0 * density * random.unit() * random.unit().sqrt();
        if floors < LOW_FLOORS && inland < SPLIT_DEPTH {
            low_block(pieces, center, &mut random);
        } else {
            tower(pieces, center, floors, &mut random);
        }
    }
}

fn low_block(pieces: &mut Vec<Piece>, center: DVec3, random: &mut Random) {
    for [x, z] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        let lot = Footprint {
            center: center + DVec3::new(x, 0.0, z) * 13.0,
            bays: UVec2::new(random.integer(6, 8), random.integer(6, 8)),
        };
        let floors = 3.0 + 9.0 * random.unit() * random.unit();
        pieces.push(WallStyle::pick(random).tier(lot, floors));
    }
}

/// Adds either a slab with a plant room on top, or a shaft on a podium.
fn tower(pieces: &mut Vec<Piece>, center: DVec3, floors: f64, random: &mut Random) {
    let style = WallStyle::pick(random);
    let shift = DVec3::new(random.between(-8.0, 8.0), 0.0, random.between(-8.0, 8.0));
    let lot = Footprint {
        center: center + shift,
        bays: UVec2::new(random.integer(8, 16), random.integer(8, 16)),
    };
    if random.chance(0.5) {
        return pieces.extend([style.tier(lot, floors), style.tier(lot.inset(3, 4), floors + 1.0)]);
    }
    let podium = floors * random.between(0.3, 0.8);
    pieces.extend([style.tier(lot, podium), style.tier(lot.inset(2, 2), floors + 1.0)]);
    if floors > CROWN_FLOORS {
        let crown = style.tier(lot.inset(3, 3), floors * 1.15);
        let foot = lot.center.with_y(crown.shape.bounds().max.y);
        let (radius, height) = random.pick(&[(4.2, 24.0), (1.2, 34.0)]);
        let spire = Piece::column(foot, radius, height, Finish::Paint);
        pieces.extend([crown, spire.formed(Form::Cone).tinted(SLATE)]);
    }
}

/// The material, tint and variation that all the tiers of one building share.
struct WallStyle {
    family: Family,
    tint: Tint,
    variation: u32,
}

impl WallStyle {
    fn pick(random: &mut Random) -> Self {
        let family = random.pick(&[
            Family::Brick,
            Family::Stone,
            Family::Concrete,
            Family::Cladding,
            Family::Tile,
        ]);
        Self { family, tint: random.pick(palette(family)), variation: random.bits() }
    }

    /// A tier of the building. Every tier starts at the ground, so a narrow one stands inside a
    /// wide one.
    fn tier(&self, footprint: Footprint, floors: f64) -> Piece {
        let size = footprint.size().with_y(floors.floor() * FLOOR);
        let block = Piece::block(footprint.center, size, Finish::Windows(self.family));
        block.tinted(self.tint).varied(self.variation)
    }
}
