//! Keeps a bent rope on its shortest path: bends slide along their edges, run off the ends, and
//! lift clear. A bend that stuck would act as friction and drain the swing.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::DVec3;

use super::route::{self, Route, Router};
use super::{Bend, MAX_BENDS, Rope};
use crate::math::{Edge, Vector, length_through};

/// Passes over the bends for each move of the ball.
const PASSES: usize = 6;
/// A bend this close to its best place stays (m).
const SETTLED: f64 = 1e-5;
/// The furthest that one bend slides in a pass (m), so that its spans sweep past nothing.
const STRIDE: f64 = 0.5;
/// The fractions of a stride that are tried in turn.
const STRIDE_FRACTIONS: [f64; 3] = [1.0, 0.25, 0.03];
/// Bends this close have met at a corner of their solid (m).
const MET: f64 = 2e-3;

impl Rope {
    pub(super) fn tighten(&mut self, ball: DVec3, router: &Router) {
        for _ in 0..PASSES {
            let mut changed = false;
            let mut end = self.bends.len();
            // Go from the ball backwards, so that a change leaves the earlier indices valid.
            while end > 0 && self.bends.len() <= MAX_BENDS && router.may_tighten() {
                let run = self.parallel_run(end);
                router.spend(run.len() as u32);
                end = run.start;
                let slid = (run.len() > 1)
                    .then(|| self.slide_together(run.clone(), ball, router))
                    .flatten();
                changed |= slid == Some(true);
                for index in run.rev().take_while(|_| router.may_tighten()) {
                    changed |= self.lift(index, ball, router)
                        || (slid.is_none() && self.slide(index, ball, router));
                }
            }
            if !changed {
                break;
            }
        }
    }

    /// The bends up to `end` whose edges are parallel, as they are round a tower.
    fn parallel_run(&self, end: usize) -> Range<usize> {
        let direction = self.bends[end - 1].edge.direction;
        let other = self.bends[..end].iter().rposition(|bend| bend.edge.direction != direction);
        other.map_or(0, |index| index + 1)..end
    }

    /// Straightens a run of parallel edges at once; one by one, a long run would take thousands
    /// of passes. Says whether anything moved, or `None` if something is in the way.
    fn slide_together(&mut self, run: Range<usize>, ball: DVec3, router: &Router) -> Option<bool> {
        let (from, to) = (self.before(run.start), self.after(run.end - 1, ball));
        let bends = &mut self.bends[run];
        // The list is filled in place, since moving one this large would cost more than all the
        // rest.
        let mut moved = ArrayVec::<Bend, MAX_BENDS>::new();
        let mut furthest: f64 = 0.0;
        for (bend, along) in bends.iter().zip(unrolled(from, bends, to)) {
            if !(0.0..=bend.edge.length).contains(&along) {
                return None;
            }
            furthest = furthest.max(bend.point.distance(bend.edge.at(along)));
            moved.push(Bend { point: bend.edge.at(along), ..*bend });
        }
        if furthest < SETTLED {
            return Some(false);
        }
        (furthest <= STRIDE && router.obstacle(route::path_points(from, &moved, to)).is_none())
            .then(|| {
                bends.copy_from_slice(&moved);
                true
            })
    }

    /// Takes away a bend that no longer bears on its edge.
    fn lift(&mut self, index: usize, ball: DVec3, router: &Router) -> bool {
        let (from, bend, to) = (self.before(index), self.bends[index], self.after(index, ball));
        let met = bend.point.distance(from).min(bend.point.distance(to)) < MET;
        if !met && presses_on_edge(from, &bend, to) {
            return false;
        }
        let shorter = router
            .around(from, to, bend.point)
            .filter(|route| route.iter().all(|other| other.edge != bend.edge));
        shorter.map(|route| self.replace(index, route)).is_some()
    }

    fn slide(&mut self, index: usize, ball: DVec3, router: &Router) -> bool {
        let (from, bend, to) = (self.before(index), self.bends[index], self.after(index, ball));
        let now = along(&bend.edge, bend.point);
        let best = unrolled(from, &[bend], to).next().unwrap_or(now);
        let stride = (best - now).clamp(-STRIDE, STRIDE);
        // Where another solid is in the way, a shorter stride may still fit.
        let strides = STRIDE_FRACTIONS.into_iter().map(|fraction| stride * fraction);
        let route = strides
            .take_while(|stride| stride.abs() > SETTLED)
            .find_map(|stride| route_after_sliding(from, bend, to, now + stride, router));
        route.map(|route| self.replace(index, route)).is_some()
    }

    fn replace(&mut self, index: usize, route: Route) {
        self.bends.remove(index);
        self.bends.insert_from_slice(index, &route);
    }
}

/// What takes the place of `bend` when it slides to `place` on its edge, or past the end.
fn route_after_sliding(
    from: DVec3,
    bend: Bend,
    to: DVec3,
    place: f64,
    router: &Router,
) -> Option<Route> {
    let point = bend.edge.at(place);
    let mut route = router.around(from, point, bend.point)?;
    let onward = router.around(point, to, bend.point)?;
    if (0.0..=bend.edge.length).contains(&place) {
        route.try_push(Bend { point, ..bend }).ok()?;
    } else {
        // Off the end there is nothing to bear on, so the rope falls onto the next edges.
        let last = route.last().map_or(from, |bend| bend.point);
        let next = onward.first().map_or(to, |bend| bend.point);
        route.try_extend_from_slice(&router.around(last, next, point)?).ok()?;
    }
    route.try_extend_from_slice(&onward).ok()?;
    let old = length_through(route::path_points(from, &[bend], to));
    (length_through(route::path_points(from, &route, to)) <= old + SETTLED).then_some(route)
}

/// The best place along each of some parallel edges. Unrolled flat, the shortest path is a
/// straight line, so the rise along the edges is in proportion to the distance across them.
fn unrolled(from: DVec3, bends: &[Bend], to: DVec3) -> impl Iterator<Item = f64> {
    let axis = bends[0].edge.direction;
    let total = length_through(
        route::path_points(from, bends, to).map(|point| (point - from).across(axis)),
    );
    let slope = (to - from).dot(axis) / total.max(f64::MIN_POSITIVE.sqrt());
    bends.iter().scan((from, 0.0), move |(last, across), bend| {
        *across += (bend.point - std::mem::replace(last, bend.point)).across(axis).length();
        Some(along(&bend.edge, from) + slope * *across)
    })
}

fn along(edge: &Edge, point: DVec3) -> f64 {
    (point - edge.start).dot(edge.direction)
}

/// Whether the two spans press the bend into its solid. They stop at the moment that the rope
/// swings back past straight.
fn presses_on_edge(from: DVec3, bend: &Bend, to: DVec3) -> bool {
    let way = |end: DVec3| (end - bend.point).across(bend.edge.direction).normalize_or_zero();
    let press = way(from) + way(to);
    bend.edge.faces.iter().all(|face| face.dot(press) < 0.0)
}
