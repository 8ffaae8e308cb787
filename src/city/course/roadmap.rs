//! The ways that a course can take through a city: along its streets, and straight across its river.
//! It finds the best way between two points, and takes random walks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;

use crate::city::plan::{CrossSection, Plan, StreetGraph, StreetKind};
use crate::math::{Random, Ray, Vector};
use crate::world::{Layers, World};

/// The radius of the tube that must be free for a way to count as open (m).
const TUBE: f64 = 2.0;
/// How far a wall should rise above the line of flight to offer a good anchor (m).
pub const HEADROOM: f64 = 22.0;
/// The height at which the river is checked for bridges (m).
const OVER_WATER: f64 = 24.0;
/// The cosine of the gentlest change of heading that counts as a turn.
const TURN: f64 = 0.8;

pub struct Roadmap {
    crossings: Vec<DVec3>,
    /// Every street, once in each direction.
    ways: Vec<Way>,
    /// The indices of the ways out of each crossing.
    exits: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
struct Way {
    /// The indices of the crossings that it leaves and reaches.
    from: usize,
    to: usize,
    direction: DVec3,
    length: f64,
    /// The height of the taller of its two walls (m).
    wall: f64,
    /// What a metre of it costs for being narrow or obstructed.
    awkwardness: f64,
}

/// A crossing on a route.
#[derive(Clone, Copy)]
pub struct Stop {
    pub point: DVec3,
    /// The height of the walls on the way to it (m).
    pub wall: f64,
    /// The cost of the way to it, over and above its length (m).
    pub cost: f64,
}

/// A point in the air, where a route joins the streets.
#[derive(Clone, Copy)]
pub struct End {
    pub point: DVec3,
    /// The level unit vector from the point towards the streets, or zero if any way will do.
    pub outward: DVec3,
}

/// What a random walk should be like.
#[derive(Clone, Copy)]
pub struct Walk {
    pub length: f64,
    /// The height at which it will be flown (m).
    pub height: f64,
    /// The least and the most distance between two turns (m).
    pub straights: [f64; 2],
    /// A point that it should stay near.
    pub home: Option<DVec3>,
}

impl End {
    pub fn any_way(point: DVec3) -> Self {
        Self { point, outward: DVec3::ZERO }
    }
}

/// Whether the ball can fly straight from one point to the other, with room to spare.
pub fn is_open(from: DVec3, to: DVec3, world: &World) -> bool {
    from == to || world.sweep(Ray::between(from, to), TUBE, Layers::MASSIVE).is_none()
}

impl Roadmap {
    pub fn survey(plan: &Plan, world: &World) -> Self {
        let graph = &plan.streets;
        let streets = graph.streets.iter().enumerate();
        let streets = streets.filter(|(_, it)| it.kind != StreetKind::Bridge).map(|(index, it)| {
            let narrowness = f64::from(it.section.width < CrossSection::STREET.width);
            let awkwardness = narrowness + 3.0 * f64::from(it.kind == StreetKind::Covered);
            (it.ends, wall_heights(graph, index, world)[1], awkwardness)
        });
        let has_no_bridge = |ends: &&[usize; 2]| {
            let [from, to] = ends.map(|end| graph.crossings[end].with_y(OVER_WATER));
            world.sweep(Ray::between(from, to), OVER_WATER / 1.2, Layers::MASSIVE).is_none()
        };
        let over_water = plan.river.iter().filter(has_no_bridge).map(|&ends| (ends, 0.0, 0.0));

        let (mut ways, mut exits) = (Vec::new(), vec![Vec::new(); graph.crossings.len()]);
        for ([one, other], wall, awkwardness) in streets.chain(over_water) {
            for (from, to) in [(one, other), (other, one)] {
                let offset = (graph.crossings[to] - graph.crossings[from]).level();
                let (direction, length) = offset.normalize_and_length();
                exits[from].push(ways.len());
                ways.push(Way { from, to, direction, length, wall, awkwardness });
            }
        }
        Self { crossings: graph.crossings.clone(), ways, exits }
    }

    /// The crossings of the cheapest route from one end to the other, to be flown at `height`. It is
    /// Dijkstra's search over the ways, so that turns can have a cost.
    pub fn link(&self, from: End, to: End, height: f64, world: &World) -> Option<Vec<Stop>> {
        let (entries, goals) =
            (self.crossings_in_sight(from, world), self.crossings_in_sight(to, world));
        // Each label is the cost of a route, and the way before the last on it.
        let mut labels: Vec<(f64, Option<usize>)> = vec![(f64::INFINITY, None); self.ways.len()];
        let mut queue = BinaryHeap::new();
        let mut best: Option<(f64, usize, Option<usize>)> = None;
        let mut arrive = |crossing: usize, heading: DVec3, cost: f64, by: Option<usize>| {
            if let Some(goal) = goals.iter().find(|goal| goal.crossing == crossing) {
                let total = cost + goal.cost + turn_cost(heading, -goal.direction);
                best = best.filter(|best| best.0 <= total).or(Some((total, crossing, by)));
            }
            best.map_or(f64::INFINITY, |best| best.0)
        };
        let mut reached: Vec<(usize, DVec3, f64, Option<usize>)> =
            entries.iter().map(|it| (it.crossing, it.direction, it.cost, None)).collect();
        loop {
            let mut limit = f64::INFINITY;
            for (crossing, heading, cost, by) in reached.drain(..) {
                limit = arrive(crossing, heading, cost, by);
                for &next in &self.exits[crossing] {
                    let way = self.ways[next];
                    let total =
                        cost + turn_cost(heading, way.direction) + way.length + way.cost(height);
                    if total < labels[next].0 {
                        labels[next] = (total, by);
                        // The bits of positive numbers sort as the numbers do.
                        queue.push(Reverse((total.to_bits(), next)));
                    }
                }
            }
            let Some(Reverse((_, index))) = queue.pop().filter(|it| labels[it.0.1].0 < limit)
            else {
                break;
            };
            let way = self.ways[index];
            reached.push((way.to, way.direction, labels[index].0, Some(index)));
        }

        let (_, last_crossing, last_way) = best?;
        let mut ways: Vec<usize> = std::iter::successors(last_way, |&it| labels[it].1).collect();
        ways.reverse();
        let first = ways.first().map_or(last_crossing, |&way| self.ways[way].from);
        Some(self.stops(first, &ways, height))
    }

    /// The crossings of a random walk that leads away from `from`. `None` if no crossing is in sight.
    pub fn walk_from(
        &self,
        from: End,
        walk: Walk,
        world: &World,
        random: &mut Random,
    ) -> Option<Vec<Stop>> {
        let entries = self.crossings_in_sight(from, world);
        let noisy = entries.iter().map(|entry| (entry.cost + random.between(0.0, 40.0), entry));
        let (_, entry) = noisy.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let length = walk.length - (self.crossings[entry.crossing] - from.point).level().length();
        Some(self.walk(entry.crossing, entry.direction, Walk { length, ..walk }, random))
    }

    /// The crossings of a random walk that starts in a street that suits it.
    pub fn walk_anywhere(&self, walk: Walk, random: &mut Random) -> Vec<Stop> {
        const SAMPLES: u32 = 8;
        let cost = |way: &Way| way.cost(walk.height) + self.distance_from_home(way, walk);
        let samples = (0..SAMPLES).map(|_| random.pick(&self.ways));
        let first = samples.min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("there are samples");
        self.walk(first.from, first.direction, walk, random)
    }

    /// At each crossing the walk takes the exit that is cheapest after some noise is added.
    fn walk(&self, first: usize, mut heading: DVec3, walk: Walk, random: &mut Random) -> Vec<Stop> {
        let (mut here, mut ways) = (first, Vec::<usize>::new());
        let (mut length, mut straight) = (0.0, walk.straights[0] / 2.0);
        while length < walk.length {
            let mut cost = |&index: &usize| {
                let way = &self.ways[index];
                let is_turn = way.direction.dot(heading) < TURN;
                let is_due = if is_turn {
                    straight >= walk.straights[0]
                } else {
                    straight < walk.straights[1]
                };
                let visits =
                    ways.iter().filter(|&&earlier| self.ways[earlier].from == way.to).count();
                way.cost(walk.height) * 60.0 / way.length
                    + (turn_cost(heading, way.direction) - turn_cost(DVec3::X, DVec3::Z)).max(0.0)
                    + 130.0 * f64::from(!is_due)
                    + 250.0 * visits as f64
                    + self.distance_from_home(way, walk)
                    + random.between(0.0, 70.0)
            };
            let costs = self.exits[here].iter().map(|index| (cost(index), *index));
            let (_, index) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a way leads back");
            let way = self.ways[index];
            straight = way.length + if way.direction.dot(heading) < TURN { 0.0 } else { straight };
            (here, heading, length) = (way.to, way.direction, length + way.length);
            ways.push(index);
        }
        self.stops(first, &ways, walk.height)
    }

    fn distance_from_home(&self, way: &Way, walk: Walk) -> f64 {
        /// A walk strays this far from its home at no cost (m).
        const FREE: f64 = 170.0;
        walk.home.map_or(0.0, |home| (self.crossings[way.to].distance(home) - FREE).max(0.0))
    }

    fn stops(&self, first: usize, ways: &[usize], height: f64) -> Vec<Stop> {
        let wall = self.exits[first].iter().map(|&way| self.ways[way].wall).fold(0.0, f64::max);
        let rest = ways.iter().map(|&way| self.ways[way]).map(|way| Stop {
            point: self.crossings[way.to],
            wall: way.wall,
            cost: way.cost(height),
        });
        [Stop { point: self.crossings[first], wall, cost: 0.0 }].into_iter().chain(rest).collect()
    }

    /// The nearest few crossings that can be flown to from `end`, without turning back.
    fn crossings_in_sight(&self, end: End, world: &World) -> Vec<Sight> {
        const RANGE: std::ops::Range<f64> = 6.0..230.0;
        /// The cosine of the sharpest turn towards a crossing.
        const AHEAD: f64 = 0.3;
        /// How many crossings are tried, and how many are kept.
        const TRIED: usize = 16;
        const KEPT: usize = 5;
        let sight = |(crossing, point): (usize, &DVec3)| {
            let (direction, distance) = (*point - end.point).level().normalize_and_length();
            let cosine = if end.outward == DVec3::ZERO { 1.0 } else { direction.dot(end.outward) };
            let is_usable =
                RANGE.contains(&distance) && cosine > AHEAD && !self.exits[crossing].is_empty();
            is_usable.then_some(Sight {
                crossing,
                direction,
                cost: 1.3 * distance + 200.0 * (1.0 - cosine),
            })
        };
        let mut sights: Vec<Sight> = self.crossings.iter().enumerate().filter_map(sight).collect();
        sights.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let is_in_sight =
            |it: &Sight| is_open(end.point, self.crossings[it.crossing].with_y(end.point.y), world);
        sights.into_iter().take(TRIED).filter(is_in_sight).take(KEPT).collect()
    }
}

/// A crossing that is in sight of an [`End`], with the direction and the cost of flying to it.
struct Sight {
    crossing: usize,
    direction: DVec3,
    cost: f64,
}

impl Way {
    /// The cost of flying the way at `height`, over and above its length (m).
    fn cost(&self, height: f64) -> f64 {
        let shortfall = ((height + HEADROOM - self.wall) / HEADROOM).clamp(0.0, 1.2);
        self.length * (shortfall + self.awkwardness)
    }
}

/// The cost of turning from one level unit vector to another (m). A hairpin is all but ruled out.
pub fn turn_cost(from: DVec3, to: DVec3) -> f64 {
    let cosine = from.dot(to);
    70.0 * (1.0 - cosine) + 1500.0 * (-0.25 - cosine).max(0.0)
}

/// The heights of the walls on the two sides of a street, the lower first.
pub fn wall_heights(graph: &StreetGraph, street: usize, world: &World) -> [f64; 2] {
    let (exit, width) = (graph.exit(street, 0), graph.streets[street].section.width);
    let middle = graph.crossings[exit.from] + exit.direction * (exit.length / 2.0);
    let [left, right] = [-1.0, 1.0].map(|side| {
        let across = exit.direction.cross(DVec3::Y) * side;
        wall_height(middle, exit.direction, across * (width / 2.0 + 10.0), world)
    });
    [left.min(right), left.max(right)]
}

/// The height of the buildings that stand `across` from the `middle` of a street. That offset is a
/// little behind the building line, so that a tower with a setback still counts. The result is the
/// median of three rays that are cast down onto the roofs.
fn wall_height(middle: DVec3, along: DVec3, across: DVec3, world: &World) -> f64 {
    const ABOVE_ALL: f64 = 400.0;
    let roofs = [-13.0, 0.0, 13.0].map(|shift| {
        let origin = (middle + along * shift + across).with_y(ABOVE_ALL);
        let down = Ray { origin, direction: DVec3::NEG_Y, length: ABOVE_ALL };
        world.ray(down, Layers::MASSIVE).map_or(0.0, |strike| ABOVE_ALL - strike.distance)
    });
    roofs[0].min(roofs[1]).max(roofs[0].max(roofs[1]).min(roofs[2]))
}
