//! The set pieces that belong to no one place: skipping the river, a row of catapults, and a flight
//! among the tops of the towers.

use std::f64::consts::TAU;

use glam::DVec3;

use super::pieces::Fixtures;
use super::rings::RINGS;
use crate::city::plan::{Mark, Passage, Plan, Position, StreetKind};
use crate::city::{City, Obstacle};
use crate::math::{Random, Ray, Vector, point_along, polyline_length, trig};
use crate::world::{Layers, Line};

/// Down the river from its east end, with a ring in the water under each bridge. Balloons give the
/// speed, and stop so far short of each bridge that the ball has to skip the rest of the way.
pub fn skips(city: &City, fixtures: &mut Fixtures, random: &mut Random) -> Option<Passage> {
    /// How far the first balloon is past a bridge, and how far the last is short of the next (m).
    const AFTER_BRIDGE: f64 = 46.0;
    const BEFORE_BRIDGE: f64 = 140.0;
    /// About how far apart the balloons are (m). There are always three or more.
    const SPACING: f64 = 48.0;
    /// The height of a balloon that gives speed, and of the one that leads down to the water (m).
    const HIGH: f64 = 36.0;
    const LOW: f64 = 27.0;
    let (reaches, water) = (river_reaches(&city.plan), city.plan.water_level?);
    let mut waypoints = Vec::new();
    for (index, reach) in reaches.get(..RINGS / 2)?.iter().enumerate() {
        let length = polyline_length(reach);
        let span = (length - AFTER_BRIDGE - BEFORE_BRIDGE).max(1.7 * SPACING);
        let (gaps, sway) = ((span / SPACING).round(), DVec3::Z * random.between(-5.0, 5.0));
        let at = |distance: f64, height: f64| point_along(reach, distance).with_y(height) + sway;
        let high = (0..gaps as u32).map(|it| at(AFTER_BRIDGE + span * f64::from(it) / gaps, HIGH));
        fixtures.grapple_points.extend(high.chain([at(AFTER_BRIDGE + span, LOW)]));
        waypoints.extend((index == 0).then(|| (Mark::Via, at(4.0, 22.0))));
        waypoints.extend([
            (Mark::Ring, at(AFTER_BRIDGE + 0.3 * SPACING, 9.0)),
            (Mark::Via, at(AFTER_BRIDGE + span, 4.0)),
            (Mark::Via, at(length - 30.0, water + 3.0)),
            (
                if index == 1 { Mark::Highlight } else { Mark::Ring },
                reach[reach.len() - 1].with_y(water + 2.0),
            ),
        ]);
    }
    Some(Passage::new(waypoints).at(Position::Start).with_own_anchors())
}

/// The middle of the river from its east end, as one polyline that leads up to each bridge.
fn river_reaches(plan: &Plan) -> Vec<Vec<DVec3>> {
    let (mut reaches, mut reach) = (Vec::new(), Vec::new());
    for ends in plan.river.iter().rev() {
        let middle = plan.streets.crossings[ends[0]].midpoint(plan.streets.crossings[ends[1]]);
        let mut bridges = plan.streets.streets.iter().filter(|it| it.kind == StreetKind::Bridge);
        reach.push(middle);
        if bridges.any(|bridge| bridge.ends.contains(&ends[0])) {
            reaches.push(std::mem::replace(&mut reach, vec![middle]));
        }
    }
    reaches
}

/// Lines that are strung between tall masts, above the low roofs.
pub fn catapult(city: &City, fixtures: &mut Fixtures, random: &mut Random) -> Option<Passage> {
    const HEIGHT: f64 = 52.0;
    const LEG: f64 = 128.0;
    /// How far the lines are above the route, and how far their masts are to each side (m).
    const ABOVE: f64 = 33.0;
    const HALF_SPAN: f64 = 44.0;
    /// Much of a city is too tall for this, so many starts are tried.
    const STARTS: u32 = 10;
    let points = (0..STARTS).find_map(|_| {
        let spot = DVec3::new(random.between(-0.8, 0.8), 0.0, random.between(-0.8, 0.8));
        let start = (spot * city.plan.half_width).with_y(HEIGHT);
        wander(start, [LEG, 16.0, 0.0], [10.0, 32.0], city, random)
    })?;
    for &[from, to] in points.array_windows() {
        let across = (to - from).cross(DVec3::Y).normalize() * HALF_SPAN;
        for fraction in [0.25, 0.75] {
            let middle = from.lerp(to, fraction) + DVec3::Y * ABOVE;
            let ends = [middle - across, middle + across];
            fixtures.lines.push(Line { ends, sag: 2.0 });
            let foot = city.plan.water_level.unwrap_or(0.0);
            let mast = |top: DVec3| Obstacle::Cylinder {
                base: top.with_y(foot),
                radius: 0.5,
                height: top.y + 1.0 - foot,
            };
            fixtures.obstacles.extend(ends.map(mast));
        }
    }
    Some(with_a_ring_at_each(points).with_own_anchors())
}

/// A winding line between the tall towers, at about the height of their shoulders.
pub fn skyline(city: &City, random: &mut Random) -> Option<Passage> {
    let away = trig::heading(random.between(0.0, TAU)) * random.between(150.0, 380.0);
    let start = (city.plan.downtown + away).with_y(random.between(125.0, 150.0));
    wander(start, [150.0, 7.0, 14.0], [20.0, 45.0], city, random).map(with_a_ring_at_each)
}

/// The start, and the ends of one straight leg for each ring. Each leg is about `length` long, has
/// `room` all round it, climbs or falls by up to `rise`, and turns by an angle within `turns` (°).
fn wander(
    start: DVec3,
    [length, room, rise]: [f64; 3],
    turns: [f64; 2],
    city: &City,
    random: &mut Random,
) -> Option<Vec<DVec3>> {
    const TRIES: u32 = 12;
    /// The legs keep this far from the edge of the city, so that there is room beside them (m).
    const MARGIN: f64 = 110.0;
    let (mut points, mut bearing) = (vec![start], random.between(0.0, TAU));
    let is_inside =
        |point: DVec3| point.level().abs().max_element() < city.plan.half_width - MARGIN;
    let is_clear = city.world.nearest_surface(start, room, Layers::SOLID).is_none();
    (is_inside(start) && is_clear).then_some(())?;
    for _ in 0..RINGS {
        let from = points[points.len() - 1];
        let leg = |_| {
            let turned = bearing + random.sign() * random.between(turns[0], turns[1]).to_radians();
            let level = trig::heading(turned) * (length * random.between(0.92, 1.08));
            let to = (from + level).with_y(start.y + random.between(-rise, rise));
            let is_clear =
                || city.world.sweep(Ray::between(from, to), room, Layers::SOLID).is_none();
            (is_inside(to) && is_clear()).then_some((turned, to))
        };
        let (turned, to) = (0..TRIES).find_map(leg)?;
        bearing = turned;
        points.push(to);
    }
    Some(points)
}

/// A whole course, which starts at the first of `points` and has a ring at each of the others.
fn with_a_ring_at_each(points: Vec<DVec3>) -> Passage {
    let mark = |index: usize| match index {
        0 => Mark::Via,
        3 => Mark::Highlight,
        _ => Mark::Ring,
    };
    let waypoints = points.into_iter().enumerate().map(|(index, point)| (mark(index), point));
    Passage::new(waypoints).at(Position::Start)
}
