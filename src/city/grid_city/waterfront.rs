//! Builds the promenade round the island, with its sea wall, lamps and trees.

use glam::UVec2;

use super::grid::{Grid, PITCH, PROMENADE};
use crate::city::measures::{COMPASS, KERB};
use crate::city::plan::piece::size_along;
use crate::city::zoning::Zoning;
use crate::city::{Family, Finish, Piece, Plan, street_furniture};
use crate::world::Layer;

pub fn build(plan: &mut Plan, grid: Grid, zoning: &Zoning) {
    let shore = grid.shore();
    let mut random = zoning.random("waterfront", UVec2::ZERO);
    for outward in COMPASS {
        let along = outward.cross(glam::DVec3::Y);
        // Each side stops one width short, so the four strips meet in a pinwheel with no overlap.
        let strip = |width: f64, height: f64, edge: f64, finish: Finish| {
            let foot = outward * (edge - width / 2.0) + along * (width / 2.0);
            Piece::block(foot, size_along(along, 2.0 * edge - width, height, width), finish)
                .on(Layer::Terrain)
        };
        plan.add(strip(PROMENADE, KERB, shore, Finish::Pavement));
        plan.add(strip(0.7, 1.0, shore + 0.3, Finish::Wall(Family::Stone)));

        for step in 0..grid.blocks * 6 {
            let offset = grid.street(0) + (f64::from(step) + 0.5) * PITCH / 6.0;
            let place = |inland: f64| outward * (shore - inland) + along * offset;
            if step % 2 == 0 {
                street_furniture::lamp_post(plan, place(PROMENADE - 0.6), -outward);
            }
            if (1..5).contains(&(step % 6)) {
                let radius = random.between(2.6, 3.6);
                street_furniture::tree(plan, place(8.0), radius, &mut random);
            }
        }
    }
}
