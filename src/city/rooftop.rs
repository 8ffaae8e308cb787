//! Adds equipment to roofs: stair heads, water tanks, masts, aerials, air handlers and flues.

use glam::DVec3;

use super::plan::piece::{IRON, size_along};
use super::{Family, Finish, Form, Piece, Plan};
use crate::math::{Aabb, Random};

/// A roof is divided into square plots of about this side, with at most one item in each (m).
const PLOT: f64 = 5.0;
/// Items sink this far into the roof, so that no gap shows beneath them.
const SUNK: DVec3 = DVec3::new(0.0, -0.05, 0.0);
const GALVANISED: [u8; 3] = [214, 218, 220];

pub fn add_equipment(plan: &mut Plan, deck: Aabb, family: Family, random: &mut Random) {
    plan.roofs.push(deck);
    let counts = (deck.size() / PLOT).floor().max(DVec3::ONE);
    let mut plots: Vec<DVec3> = (0..counts.x as u32)
        .flat_map(|x| {
            (0..counts.z as u32).map(move |z| DVec3::new(f64::from(x), 0.0, f64::from(z)))
        })
        .map(|cell| deck.min + (cell + 0.5) / counts * deck.size() + SUNK)
        .collect();
    let old = matches!(family, Family::Brick | Family::Stone | Family::Tile);
    // At least about a third of the plots stay clear, so that the ball can land.
    for turn in 0..(plots.len() * 2).div_ceil(3).min(8) {
        let foot = plots.swap_remove(random.integer(0, plots.len() as u32 - 1) as usize);
        match turn {
            0 => stair_head(plan, foot, family, random),
            1 if old => super::water_tank::add(plan, foot, random),
            2 if deck.min.y > 70.0 => mast(plan, foot, random.between(8.0, 18.0)),
            2 => aerial(plan, foot, random),
            _ if random.chance(0.6) => air_handler(plan, foot, random),
            _ => flues(plan, foot, random),
        }
    }
    if !plan.has_solid_decoration {
        super::roof_clutter::add(plan, deck, plots);
    }
}

/// A tapering mast with a warning light.
pub fn mast(plan: &mut Plan, foot: DVec3, height: f64) {
    let section = |radius: f64, fraction: f64| {
        Piece::column(foot + SUNK, radius, height * fraction, Finish::Paint)
    };
    plan.add(section(0.3, 0.35).tinted(GALVANISED).clutter());
    plan.add(section(0.18, 0.7).tinted([190, 62, 48]).clutter());
    plan.decorate(section(0.09, 1.0).tinted(GALVANISED));
    plan.decorate(
        Piece::column(foot + DVec3::Y * (height - 0.1), 0.22, 0.45, Finish::Lamp)
            .tinted([255, 40, 24]),
    );
}

fn stair_head(plan: &mut Plan, foot: DVec3, family: Family, random: &mut Random) {
    let facing = random.pick(&super::measures::COMPASS);
    let variation = random.bits();
    plan.add(
        Piece::block(foot, size_along(facing, 4.0, 2.9, 3.0), Finish::Wall(family))
            .varied(variation),
    );
    plan.add(Piece::block(
        foot + DVec3::Y * 2.8,
        size_along(facing, 4.4, 0.22, 3.4),
        Finish::Deck(Family::Concrete),
    ));
    let door = Piece::block(foot + facing * 2.0, size_along(facing, 0.1, 2.2, 1.0), Finish::Paint);
    plan.decorate(door.tinted(random.pick(&[[120, 44, 36], [52, 84, 76], IRON])));
}

fn aerial(plan: &mut Plan, foot: DVec3, random: &mut Random) {
    let (height, along) = (random.between(3.5, 6.5), random.pick(&[DVec3::X, DVec3::Z]));
    plan.decorate(Piece::column(foot, 0.05, height, Finish::Paint).tinted(IRON));
    for (drop, length) in [(0.25, 1.1), (0.7, 1.6), (1.15, 2.0)] {
        let bar = Piece::block(
            foot + DVec3::Y * (height - drop),
            size_along(along, length, 0.04, 0.04),
            Finish::Paint,
        );
        plan.decorate(bar.tinted(IRON));
    }
}

fn air_handler(plan: &mut Plan, foot: DVec3, random: &mut Random) {
    let (along, height) = (random.pick(&[DVec3::X, DVec3::Z]), random.between(1.1, 1.8));
    plan.add(
        Piece::block(foot, size_along(along, 3.2, height, 1.7), Finish::Metal)
            .tinted(GALVANISED)
            .clutter(),
    );
    for side in [-0.78, 0.78] {
        let fan = Piece::column(
            foot + along * side + DVec3::Y * (height - 0.05),
            0.6,
            0.22,
            Finish::Paint,
        );
        plan.decorate(fan.tinted(IRON));
    }
}

fn flues(plan: &mut Plan, foot: DVec3, random: &mut Random) {
    for side in [-1.0, 1.0] {
        let base =
            foot + DVec3::new(side * random.between(0.5, 1.5), 0.0, random.between(-1.5, 1.5));
        let height = random.between(0.8, 1.9);
        plan.decorate(Piece::column(base, 0.2, height, Finish::Paint).tinted([160, 162, 164]));
        let cowl = Piece::column(base + DVec3::Y * (height - 0.02), 0.4, 0.25, Finish::Paint);
        plan.decorate(cowl.formed(Form::Cone).tinted([120, 122, 124]));
    }
}
