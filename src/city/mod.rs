//! Generates a city from a seed. It knows nothing of drawing, assets or the ball.
//!
//! A generator fills in a [`Plan`]: `grid_city` for edition 1, and `river_city` after it. The other
//! files are parts that both build with. Courses and finds are then fitted to the plan alone. Each
//! purpose draws from its own random stream, so adding a kind of prop never moves a tower.

mod backdrop;
mod building;
mod course;
mod finds;
mod grid_city;
mod landmark;
mod massing;
pub mod measures;
mod overhead;
mod places;
mod plan;
mod river_city;
mod rooftop;
mod street_furniture;
mod zoning;

pub use course::{COURSE_DESIGNS, COURSES, Course};
pub use finds::FINDS;
use glam::DVec3;
pub use grid_city::empty_grid;
pub use plan::piece::{Family, Finish, Form, Piece};
pub use plan::{
    Approach, Cable, CableKind, District, DistrictMap, Place, PlaceKind, Plan, StreetKind,
};

use crate::edition::{Edition, Generator};
use crate::world::World;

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
    pub plan: Plan,
    pub courses: Vec<Course>,
    /// The positions of the collectibles in free roam.
    pub finds: Vec<DVec3>,
    /// The collision world of `plan`. It has no rings; `world_for` adds them.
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
        let mut plan = match layout.generator {
            Generator::Grid => grid_city::generate(id.seed, id.blocks),
            Generator::River => river_city::generate(id.seed, id.blocks),
        };
        let courses = course::lay_out(&mut plan, id.seed, layout);

        let mut world = plan.world().with_lines(plan.cables.iter().map(|it| it.line).collect());
        if layout.fills_seams {
            world = world.with_seams_filled();
        }
        world.grapple_points.clone_from(&plan.grapple_points);
        world.landings = plan.landings.as_slice().into();
        world.half_width = Some(plan.half_width);
        let finds = finds::place_all(&plan, id.seed, &world, courses[0].deck);
        Self { id, plan, courses, finds, world }
    }

    /// The collision world with the rings of `course`, counted from 0, or with none for free roam.
    pub fn world_for(&self, course: Option<usize>) -> World {
        let mut world = self.world.clone();
        world.rings.extend(course.iter().flat_map(|&course| &self.courses[course].rings));
        world
    }
}
