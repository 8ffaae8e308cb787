//! Builds a park block: lawns and trees round a tall column, which is its one anchor.

use glam::DVec3;

use super::grid::BLOCK;
use crate::city::measures::KERB;
use crate::city::{Family, Finish, Piece, Plan, street_furniture};
use crate::math::Random;
use crate::world::Layer;

pub fn lay_out(plan: &mut Plan, center: DVec3, mut random: Random) {
    const PATH: f64 = 4.0;
    let side = (BLOCK - PATH) / 2.0;
    for [x, z] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        let middle = center + DVec3::new(x, 0.0, z) * (side + PATH) / 2.0;
        plan.add(
            Piece::block(middle, DVec3::new(side, KERB + 0.08, side), Finish::Lawn)
                .on(Layer::Terrain),
        );
        for [across, along] in [[5.0, -4.0], [-4.0, 5.0], [5.0, 5.0]] {
            let offset = DVec3::new(
                x * across + random.between(-2.0, 2.0),
                0.0,
                z * along + random.between(-2.0, 2.0),
            );
            let radius = random.between(3.0, 4.8);
            street_furniture::tree(plan, middle + offset, radius, &mut random);
        }
    }
    let stone = Finish::Wall(Family::Stone);
    let height = random.between(26.0, 38.0);
    for (radius, top) in [(6.5, 0.6), (4.5, 1.2), (2.4, 4.5), (1.2, height)] {
        plan.add(Piece::column(center, radius, top, stone));
    }
    plan.add(Piece::block(center.with_y(height - 0.1), DVec3::new(3.4, 0.9, 3.4), stone));
    plan.add(
        Piece::column(center.with_y(height + 0.7), 0.7, 3.0, Finish::Paint).tinted([226, 178, 74]),
    );
    plan.grapple_points.push(center + DVec3::new(0.0, height + 3.7, 0.0));
}
