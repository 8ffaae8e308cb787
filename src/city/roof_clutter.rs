//! Fills the rest of a roof with low things that the ball passes through: ducts, vents, pipes,
//! skylights, solar panels and rails.

use glam::DVec3;

use super::plan::piece::{IRON, Tint};
use super::{Finish, Form, Piece, Plan};
use crate::math::{Aabb, Random};

const MAX_ITEMS: usize = 12;
const SHEET_METALS: [Tint; 3] = [[196, 200, 204], [160, 166, 170], [206, 198, 180]];
const GLASS: Tint = [22, 40, 66];

/// `plots` are the feet of the free squares of the roof, each 5 m or more across.
pub fn add(plan: &mut Plan, deck: Aabb, mut plots: Vec<DVec3>) {
    let random = &mut Random::new(deck.min.x.to_bits(), "roof clutter", deck.min.z.to_bits());
    let along = random.pick(&[DVec3::X, DVec3::Z]);
    for _ in 0..plots.len().min(MAX_ITEMS) {
        let foot = plots.swap_remove(random.integer(0, plots.len() as u32 - 1) as usize);
        match random.integer(0, 9) {
            0..=2 => duct(plan, foot, along, random),
            3..=4 => condensers(plan, foot, along, random),
            5 => skylight(plan, foot, along),
            6 => solar_panels(plan, foot),
            7 => pipes(plan, foot, along.cross(DVec3::Y), random),
            _ => railed_hatch(plan, foot, along),
        }
    }
}

/// A duct that rises from the roof, runs along it, and ends in a hooded vent.
fn duct(plan: &mut Plan, foot: DVec3, along: DVec3, random: &mut Random) {
    let (tint, side) = (random.pick(&SHEET_METALS), random.between(0.55, 0.8));
    let part = |offset: f64, rise: f64, size: [f64; 3]| {
        Piece::bar(foot + along * offset + DVec3::Y * rise, along, size, Finish::Steel).tinted(tint)
    };
    plan.decorate(part(0.0, 0.3, [3.6, 0.8 * side, side]));
    plan.decorate(part(-1.8, 0.0, [side + 0.1, 0.36 + 0.8 * side, side + 0.1]));
    plan.decorate(part(1.7, 0.0, [1.1, 1.3, side + 0.5]));
    let hood = Piece::column(foot + along * 1.7 + DVec3::Y * 1.28, 0.62, 0.3, Finish::Paint);
    plan.decorate(hood.formed(Form::Cone).tinted([120, 124, 128]));
}

fn condensers(plan: &mut Plan, foot: DVec3, along: DVec3, random: &mut Random) {
    let shift = along.cross(DVec3::Y) * random.between(-1.2, 1.2);
    for index in 0..random.integer(2, 3) {
        let foot = foot + shift + along * (1.4 * (f64::from(index) - 1.0));
        plan.decorate(
            Piece::bar(foot, along, [1.05, 0.95, 1.05], Finish::Steel).tinted(SHEET_METALS[2]),
        );
        plan.decorate(
            Piece::column(foot + DVec3::Y * 0.92, 0.43, 0.1, Finish::Paint).tinted([34, 36, 38]),
        );
    }
}

fn skylight(plan: &mut Plan, foot: DVec3, along: DVec3) {
    plan.decorate(Piece::bar(foot, along, [3.7, 0.42, 1.9], Finish::Paint).tinted([206, 206, 200]));
    for offset in [-1.2, 0.0, 1.2] {
        plan.decorate(
            Piece::bar(
                foot + along * offset + DVec3::Y * 0.4,
                along,
                [1.08, 0.07, 1.66],
                Finish::Gloss,
            )
            .tinted(GLASS),
        );
    }
}

fn solar_panels(plan: &mut Plan, foot: DVec3) {
    for row in [-1.1, 1.1] {
        let [low, high] =
            [(-0.75, 0.03), (0.75, 0.75)].map(|(x, y)| foot + DVec3::new(row + x, y, 0.0));
        plan.decorate(Piece::beam(low, high, [4.0, 0.08], Finish::Gloss).tinted(GLASS));
        plan.decorate(
            Piece::bar(
                high.with_y(foot.y) - DVec3::X * 0.12,
                DVec3::Z,
                [3.6, 0.68, 0.05],
                Finish::Paint,
            )
            .tinted(SHEET_METALS[1]),
        );
    }
}

fn pipes(plan: &mut Plan, foot: DVec3, along: DVec3, random: &mut Random) {
    let (across, tint) =
        (along.cross(DVec3::Y), random.pick(&[[210, 170, 40], [150, 60, 44], [180, 184, 188]]));
    for offset in [-0.2, 0.2] {
        plan.decorate(
            Piece::bar(
                foot + across * offset + DVec3::Y * 0.3,
                along,
                [4.4, 0.16, 0.16],
                Finish::Paint,
            )
            .tinted(tint),
        );
    }
    for offset in [-2.0, 2.0] {
        plan.decorate(
            Piece::bar(foot + along * offset, along, [0.5, 0.58, 0.9], Finish::Paint)
                .tinted([110, 112, 114]),
        );
    }
}

fn railed_hatch(plan: &mut Plan, foot: DVec3, along: DVec3) {
    plan.decorate(Piece::bar(foot, along, [1.5, 0.4, 1.1], Finish::Steel).tinted(SHEET_METALS[1]));
    for side in [-1.0, 1.0] {
        let rail = Piece::bar(
            foot + along.cross(DVec3::Y) * side,
            along,
            [2.4, 1.15, 0.08],
            Finish::Paint,
        );
        plan.decorate(rail.formed(Form::Railing).tinted(IRON));
    }
}
