//! Generates a city from a seed. It knows nothing of drawing, assets or the ball.
//!
//! Each purpose draws from its own random stream, so adding a kind of prop never moves a tower.

mod backdrop;
mod building;
mod course;
mod district;
mod finds;
pub mod grid;
mod landmark;
mod massing;
mod overhead;
mod park;
mod piece;
mod plan;
mod rooftop;
mod street;
#[cfg(test)]
mod tests;
mod waterfront;

pub use course::{COURSE_DESIGNS, COURSES, Course};
pub use district::{District, Zoning};
pub use finds::FINDS;

pub use grid::Grid;
pub use piece::{Family, Finish, Form, Piece};
pub use plan::{Cable, Plan};

use glam::DVec3;

use crate::edition::Edition;
use crate::world::{Solid, World};

pub const DEFAULT_SEED: u64 = 35;
pub const DEFAULT_BLOCKS: u32 = 16;
pub const MOST_BLOCKS: u32 = 64;

/// All that is needed to generate a city.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CityId {
    pub seed: u64,
    /// The number of blocks along each side, from 1 to [`MOST_BLOCKS`].
    pub blocks: u32,
    pub edition: Edition,
}

pub struct City {
    pub id: CityId,
    pub zoning: Zoning,
    pub plan: Plan,
    pub courses: Vec<Course>,
    /// The positions of the collectibles in free roam.
    pub finds: Vec<DVec3>,
    /// The towers across the water. They are out of reach, and so are only drawn.
    pub backdrop: Vec<Piece>,
    /// The collision world of the pieces in `plan`. It has no rings; `world_for` adds them.
    pub world: World,
}

impl City {
    /// A city of the newest edition.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn newest(seed: u64, blocks: u32) -> Self {
        Self::generate(CityId { seed, blocks, edition: Edition::NEWEST })
    }

    pub fn generate(id: CityId) -> Self {
        let layout = id.edition.layout();
        let zoning = Zoning::new(id.seed, Grid { blocks: id.blocks });
        let mut plan = Plan::default();
        for block in zoning.grid.all_blocks() {
            street::build(&mut plan, &zoning, block);
            match zoning.district(block) {
                District::Park => park::lay_out(&mut plan, &zoning, block),
                District::Landmark(landmark) => {
                    landmark::build(&mut plan, &zoning, block, landmark)
                }
                _ => massing::build_block(&mut plan, &zoning, block),
            }
        }
        waterfront::build(&mut plan, &zoning);

        // Bridges, cranes and cables come last, because ray casts fit them to the buildings.
        overhead::add(&mut plan, &zoning);
        let courses = course::lay_out(&mut plan, &zoning, layout);

        let mut world = plan.world();
        if layout.fills_seams {
            world = world.with_seams_filled();
        }
        world.grapple_points.clone_from(&plan.grapple_points);
        world.half_width = Some(zoning.grid.shore());
        let finds = finds::place_all(&plan, &zoning, &world, courses[0].deck);
        Self { id, backdrop: backdrop::build(&zoning), zoning, plan, courses, finds, world }
    }

    /// The collision world with the rings of `course`, counted from 0, or with none for free roam.
    pub fn world_for(&self, course: Option<usize>) -> World {
        let mut world = self.world.clone();
        world.rings.extend(course.iter().flat_map(|&course| &self.courses[course].rings));
        world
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
