//! Fits a course's design to a city. It generates several routes at random, and keeps the best.
//!
//! A route is made of passages through the design's set pieces, joined and extended along the
//! streets (`route`). Eight of its points then get rings (`rings`), and balloons are hung wherever
//! there is nothing to swing from (`balloons`).

mod balloons;
mod designs;
mod open_air;
mod pieces;
mod rings;
mod route;
mod towers;

use designs::Design;
pub use designs::{DESIGNS, design_of};
use glam::DVec3;
use pieces::{Fixtures, SetPiece};
use route::Route;

use super::{CourseData, CourseId, Slot};
use crate::city::City;
use crate::math::{Random, Vector};

/// The name of a course whose set piece the city lacks. Its number follows.
const PLAIN_NAME: &str = "Back Streets";
/// The least length of such a course (m).
const PLAIN_LENGTH: f64 = 1100.0;
/// How many routes are generated for each fit.
const ATTEMPTS: u32 = 16;
/// From this fit onwards a course keeps to the streets, because its set piece keeps failing.
const FIRST_PLAIN_FIT: u32 = 4;

/// A route, with its rings and what it costs.
struct Candidate {
    route: Route,
    rings: rings::Placement,
    pieces: Vec<SetPiece>,
    fixtures: Fixtures,
    cost: f64,
}

/// Each course draws from its own random stream, so adding a course changes no other.
pub fn fit(city: &City, id: CourseId) -> CourseData {
    let design = design_of(id.slot, city.id.seed);
    let random = &mut Random::new(city.id.seed, design.name, id.fit.into());
    let plain = Design { pieces: &[], length: design.length.max(PLAIN_LENGTH), ..design };
    let mut best_of = |design: &Design| {
        // The first route that works settles the pieces. Otherwise the cheapest pieces would be in
        // nearly every daily.
        let mut pieces = design.pieces.to_vec();
        let candidates = (0..ATTEMPTS).filter_map(|_| {
            attempt(&pieces, design, city, random).inspect(|it| pieces.clone_from(&it.pieces))
        });
        candidates.min_by(|a, b| a.cost.total_cmp(&b.cost))
    };
    let best = (id.fit < FIRST_PLAIN_FIT).then(|| best_of(&design)).flatten();
    let is_plain = best.is_none() && !design.pieces.is_empty();
    let Candidate { mut route, rings, pieces, mut fixtures, .. } =
        best.or_else(|| best_of(&plain)).expect("a walk along the streets never fails");

    route.points.truncate(rings.indices[rings.indices.len() - 1] + 1);
    balloons::hang(&route, &city.world, &mut fixtures.grapple_points);
    let (start, onward) = (route.points[0].position, route.points[1].position);
    let (name, description) = match id.slot {
        Slot::Daily => (daily_name(city.id.seed), pieces::describe(&pieces)),
        Slot::Numbered(index) if is_plain => (
            format!("{PLAIN_NAME} {}", index + 1),
            format!(
                "This city has no room for {}, so this course keeps to the streets.",
                design.name
            ),
        ),
        _ => (design.name.into(), design.description.into()),
    };
    let course = CourseData {
        name,
        description,
        sky: design.sky,
        via: route.bends_between(&rings.indices),
        rings: rings.rings,
        any_order: design.any_order,
        highlight: rings.highlight,
        grapple_points: fixtures.grapple_points,
        lines: fixtures.lines,
        obstacles: fixtures.obstacles,
        ..CourseData::empty(city.id, start, (onward - start).level().normalize_or(DVec3::X))
    };
    course.rounded()
}

fn attempt(
    pieces: &[SetPiece],
    design: &Design,
    city: &City,
    random: &mut Random,
) -> Option<Candidate> {
    let mut fixtures = Fixtures::default();
    let (pieces, passages) = pieces::choose(pieces, city, &mut fixtures, random)?;
    let route = Route::through(&passages, design, city, random)?;
    (route.points.len() > rings::RINGS).then_some(())?;
    let rings = rings::place(&route, design.radius, city);
    // A walk along the streets is the last resort, so it is never turned down.
    (!rings.is_blocked || passages.is_empty()).then_some(())?;
    Some(Candidate { cost: route.cost(city) + rings.cost, route, rings, pieces, fixtures })
}

/// "Daily 2026-12-25" for the seed 20261225. A seed that is no date is given as it is.
fn daily_name(seed: u64) -> String {
    match seed {
        19_700_101..=99_991_231 => {
            format!("Daily {}-{:02}-{:02}", seed / 10_000, seed / 100 % 100, seed % 100)
        }
        _ => format!("Daily {seed}"),
    }
}
