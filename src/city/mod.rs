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
mod roof_clutter;
mod rooftop;
mod street_furniture;
mod water_tank;
mod zoning;

use course::Catalogue;
pub use course::{
    Course, CourseData, CourseId, CourseSky, Cup, Fault, MAX_FITS, Obstacle, Part, RING_RADII,
    Slot, centimetres, course_count, cups, direction_steps, sky_of,
};
pub use finds::FINDS;
use glam::DVec3;
pub use grid_city::empty_grid;
pub use plan::piece::{Family, Finish, Form, Piece};
pub use plan::{
    Approach, Cable, CableKind, CrossSection, District, DistrictMap, Exit, Place, PlaceKind, Plan,
    StreetGraph, StreetKind,
};

use crate::edition::{Edition, Generator};
use crate::math::Aabb;
use crate::world::World;

pub const DEFAULT_SEED: u64 = 35;
pub const DEFAULT_BLOCKS: u32 = 16;
pub const MAX_BLOCKS: u32 = 64;

/// All that is needed to generate a city.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CityId {
    pub seed: u64,
    /// The number of blocks along each side, from 1 to [`MAX_BLOCKS`].
    pub blocks: u32,
    pub edition: Edition,
}

pub struct City {
    pub id: CityId,
    pub plan: Plan,
    /// The deck of the stone gate, where the first course and free roam start.
    pub gate: Aabb,
    /// The positions of the collectibles in free roam.
    pub finds: Vec<DVec3>,
    /// The collision world of `plan`. Each [`Course`] has a copy with its rings added.
    pub world: World,
    courses: Catalogue,
}

impl City {
    /// A city of the newest edition.
    pub fn newest(seed: u64, blocks: u32) -> Self {
        Self::generate(CityId { seed, blocks, edition: Edition::NEWEST })
    }

    pub fn generate(id: CityId) -> Self {
        let layout = id.edition.layout();
        let mut plan = match layout.generator {
            Generator::Grid => grid_city::generate(id.seed, id.blocks),
            Generator::River => river_city::generate(id.seed, id.blocks),
        };
        let (courses, gate) = Catalogue::lay_out(&mut plan, id);

        let mut world = plan.world().with_lines(plan.cables.iter().map(|it| it.line).collect());
        if layout.fills_seams {
            world = world.with_seams_filled();
        }
        world.grapple_points.clone_from(&plan.grapple_points);
        world.landings = plan.landings.as_slice().into();
        world.half_width = Some(plan.half_width);
        let finds = finds::place_all(&plan, id.seed, &world, gate);
        Self { id, plan, gate, finds, world, courses }
    }
}
