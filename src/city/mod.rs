//! Turns a seed into the plan of a city. Knows nothing of drawing, assets or the ball.
//!
//! Each purpose draws from its own random stream, so a new prop never moves a tower.

mod backdrop;
mod course;
mod district;
pub mod grid;
mod landmark;
mod massing;
mod park;
mod piece;
mod plan;
mod rooftop;
mod spans;
mod street;
mod structure;
#[cfg(test)]
mod tests;
mod waterfront;

pub use course::Course;
pub use district::{District, Zoning};

pub use grid::Grid;
pub use piece::{Family, Finish, Form, Piece};
pub use plan::{Cable, Plan};

use crate::world::{Solid, World};

pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_BLOCKS: u32 = 16;
pub const MOST_BLOCKS: u32 = 64;

pub struct City {
    pub zoning: Zoning,
    pub plan: Plan,
    pub course: Course,
    /// The towers across the water. They are out of reach, and so are only drawn.
    pub backdrop: Vec<Piece>,
    /// The pieces of `plan`, as things to hit.
    pub world: World,
}

impl City {
    /// A city of `blocks` a side, from 1 to [`MOST_BLOCKS`].
    pub fn generate(seed: u64, blocks: u32) -> Self {
        let zoning = Zoning::new(seed, Grid { blocks });
        let mut plan = Plan::default();
        for block in zoning.grid.all_blocks() {
            street::furnish(&mut plan, &zoning, block);
            match zoning.district(block) {
                District::Park => park::lay_out(&mut plan, &zoning, block),
                District::Landmark(landmark) => {
                    landmark::build(&mut plan, &zoning, block, landmark)
                }
                _ => massing::build_block(&mut plan, &zoning, block),
            }
        }
        waterfront::build(&mut plan, &zoning);
        let course = course::lay_out(&mut plan, &zoning);

        // What reaches across a street is fitted to what already stands, by casting rays at it.
        spans::add(&mut plan, &zoning, &course);

        let mut world = plan.world();
        world.rings.clone_from(&course.rings);
        world.grapple_points.clone_from(&plan.grapple_points);
        world.half_width = Some(zoning.grid.shore());
        Self { backdrop: backdrop::build(&zoning), zoning, plan, course, world }
    }
}

impl Plan {
    fn world(&self) -> World {
        World::new(
            self.pieces
                .iter()
                .map(|piece| Solid { shape: piece.shape, layer: piece.layer })
                .collect(),
        )
    }
}
