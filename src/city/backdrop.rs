//! The rest of the world: simple towers on the far shores, fading into the haze.

use glam::{DVec3, UVec2};

use super::grid::{FLOOR, PITCH, RIVER};
use super::structure::{Footprint, palette};
use super::{Family, Finish, Form, Piece, Zoning};
use crate::math::{Random, trig};

/// How far inland the far shores are built up (m).
const DEPTH: f64 = 1700.0;
/// Above this many floors, a tower may have a crown and a spire.
const CROWNED: f64 = 20.0;
const SLATE: [u8; 3] = [120, 128, 132];

pub fn build(zoning: &Zoning) -> Vec<Piece> {
    let mut random = zoning.random("backdrop", UVec2::ZERO);
    let near = zoning.grid.shore() + RIVER + 30.0;
    let mut cluster = || {
        trig::heading(random.between(0.0, std::f64::consts::TAU))
            * (near + random.between(500.0, 1100.0))
    };
    let clusters: [DVec3; 9] = std::array::from_fn(|_| cluster());

    let cells = ((near + DEPTH) / PITCH) as i32;
    let mut pieces = Vec::new();
    for (x, z) in (-cells..=cells).flat_map(|x| (-cells..=cells).map(move |z| (x, z))) {
        let center = DVec3::new(x.into(), 0.0, z.into()) * PITCH;
        let inland = center.abs().max_element() - near;
        // Further back, only what would rise above the front rows is worth having.
        if inland < 0.0 || !random.chance(1.1 - inland / DEPTH) {
            continue;
        }
        let closeness = |other: &DVec3| trig::exp(-center.distance_squared(*other) / 70_000.0);
        let density = clusters.iter().map(closeness).fold(0.0, f64::max);
        tower(&mut pieces, center, density, &mut random);
    }
    pieces
}

fn tower(pieces: &mut Vec<Piece>, center: DVec3, density: f64, random: &mut Random) {
    let family = random.pick(&[
        Family::Brick,
        Family::Stone,
        Family::Concrete,
        Family::Cladding,
        Family::Tile,
    ]);
    let (tint, variation, rare) = (random.pick(palette(family)), random.bits(), random.unit());
    let floors =
        4.0 + 9.0 * rare * rare * rare + 52.0 * density * random.unit() * random.unit().sqrt();
    let shift = DVec3::new(random.between(-8.0, 8.0), 0.0, random.between(-8.0, 8.0));
    let lot = Footprint {
        center: center + shift,
        bays: UVec2::new(random.integer(9, 16), random.integer(9, 16)),
    };
    let mut tier = |footprint: Footprint, floors: f64| {
        let size = footprint.size().with_y(floors.floor() * FLOOR);
        let block = Piece::block(lot.center, size, Finish::Windows(family));
        pieces.push(block.tinted(tint).varied(variation));
        size.y
    };
    tier(lot, floors * 0.75);
    tier(lot.inset(2, 2), floors + 1.0);
    if floors > CROWNED && rare < 0.7 {
        let top = tier(lot.inset(3, 3), floors * 1.15);
        let (radius, height) = if rare < 0.3 { (4.2, 24.0) } else { (1.2, 34.0) };
        let spire = Piece::column(lot.center.with_y(top), radius, height, Finish::Paint);
        pieces.push(spire.formed(Form::Cone).tinted(SLATE));
    }
}
