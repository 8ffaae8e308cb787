//! Furnishes the promenade along the quay: benches, bollards, planters and café tables.

use glam::DVec3;

use crate::city::measures::KERB;
use crate::city::plan::piece::IRON;
use crate::city::street_furniture::LEAVES;
use crate::city::{Finish, Form, Piece, Plan};
use crate::math::{Random, Shape};

const TIMBER: [u8; 3] = [150, 104, 62];
const PARASOLS: [[u8; 3]; 4] = [[206, 52, 44], [240, 234, 218], [30, 96, 150], [236, 180, 50]];

/// Puts something at `foot`, which is 3 m or more from the quay's edge. `inland` is a unit vector.
pub fn furnish(plan: &mut Plan, foot: DVec3, inland: DVec3, random: &mut Random) {
    let (foot, along) = (foot.with_y(KERB - 0.02), inland.cross(DVec3::Y));
    let bollard = foot - inland * 2.3;
    plan.decorate(Piece::column(bollard, 0.2, 0.55, Finish::Paint).tinted(IRON));
    plan.decorate(Piece::column(bollard + DVec3::Y * 0.5, 0.3, 0.16, Finish::Paint).tinted(IRON));
    match random.integer(0, 5) {
        0..=2 => bench(plan, foot, along, inland),
        3 => planter(plan, foot, along, random),
        _ => [-1.7, 1.7].into_iter().for_each(|it| table(plan, foot + along * it, random)),
    }
}

fn bench(plan: &mut Plan, foot: DVec3, along: DVec3, inland: DVec3) {
    let part =
        |offset: DVec3, size: [f64; 3]| Piece::bar(foot + offset, along, size, Finish::Paint);
    plan.decorate(part(DVec3::ZERO, [1.7, 0.42, 0.3]).tinted(IRON));
    plan.decorate(part(DVec3::Y * 0.4, [2.2, 0.08, 0.55]).tinted(TIMBER));
    plan.decorate(part(DVec3::Y * 0.44 + inland * 0.27, [2.2, 0.5, 0.07]).tinted(TIMBER));
}

fn planter(plan: &mut Plan, foot: DVec3, along: DVec3, random: &mut Random) {
    plan.decorate(Piece::bar(foot, along, [3.4, 0.6, 1.3], Finish::Paint).tinted([168, 162, 150]));
    for offset in [-0.85, 0.85] {
        let bush = Piece::new(
            Shape::Sphere { center: foot + along * offset + DVec3::Y * 0.85, radius: 0.9 },
            Finish::Paint,
        );
        plan.decorate(
            bush.formed(Form::Foliage).tinted(random.pick(&LEAVES)).varied(random.bits()),
        );
    }
}

fn table(plan: &mut Plan, foot: DVec3, random: &mut Random) {
    plan.decorate(Piece::column(foot, 0.04, 2.3, Finish::Paint).tinted(IRON));
    plan.decorate(
        Piece::column(foot + DVec3::Y * 0.72, 0.55, 0.05, Finish::Paint).tinted([230, 228, 220]),
    );
    let parasol = Piece::column(foot + DVec3::Y * 2.15, 1.45, 0.55, Finish::Paint);
    plan.decorate(parasol.formed(Form::Cone).tinted(random.pick(&PARASOLS)));
}
