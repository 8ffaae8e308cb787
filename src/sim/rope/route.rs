//! Finds the shortest route round whatever a span of rope has swept into.
//!
//! A span whose end moves sweeps a triangle. A solid cuts that triangle in a convex polygon whose
//! corners lie on the solid's edges, and the taut rope is the convex hull of those corners.

use std::cell::Cell;

use arrayvec::ArrayVec;
use glam::DVec3;
use smallvec::SmallVec;

use super::Bend;
use crate::math::{Shape, Vector, length_through};
use crate::world::{Solid, World};

pub(super) type Route = ArrayVec<Bend, 24>;

/// How much longer than the old way a new one may be (m). A span is noticed only once it is a
/// little inside a solid, so the way round can be a little longer.
const DETOUR: f64 = 0.005;
/// Corners closer together than this are one corner (m).
const SAME_POINT: f64 = 1e-7;
/// Checking a span against the world takes about as long as cutting this many edges, and each solid
/// that the span comes near adds more.
const SPAN_WORK: u32 = 12;
const SOLID_WORK: u32 = 3;
const PRISM_WORK: u32 = 12;
/// The fraction of a tick's work that may go on tightening. The rest is kept for new bends, since a
/// bend can wait for a tick to slide, but a rope that cannot wrap must let go.
const TIGHTENING_FRACTION: f64 = 0.6;

/// Finds ways through a world, and counts the work that it takes: 1 for each edge that it cuts.
pub(super) struct Router<'a> {
    world: &'a World,
    work: Cell<u32>,
    most_work: f64,
}

impl<'a> Router<'a> {
    /// `work` is what this tick has already used. A `most_work` of 0 is no bound.
    pub fn new(world: &'a World, work: u32, most_work: f64) -> Self {
        let most_work = if most_work > 0.0 { most_work } else { f64::INFINITY };
        Self { world, work: work.into(), most_work }
    }

    pub fn work(&self) -> u32 {
        self.work.get()
    }

    pub fn spend(&self, work: u32) {
        self.work.set(self.work().saturating_add(work));
    }

    pub fn may_tighten(&self) -> bool {
        f64::from(self.work()) < TIGHTENING_FRACTION * self.most_work
    }

    /// The bends of the shortest way from `from` to `to`, for a rope that ran by way of `via`.
    pub fn around(&self, from: DVec3, to: DVec3, via: DVec3) -> Option<Route> {
        let Some(first) = self.obstacle([from, to].into_iter()) else { return Some(Route::new()) };
        let length = |route: &Route| length_through(path_points(from, route, to));
        let longest = from.distance(via) + via.distance(to) + DETOUR;
        let towards =
            |side: DVec3| self.hull(from, to, side, first).filter(|it| length(it) <= longest);

        // A rope that moves almost along a face cuts a long sliver from it. Then the way round is
        // not in the swept plane, but straight out of that face.
        towards(via - from).or_else(|| {
            let sides = first.shape.face_normals().into_iter();
            sides.filter_map(towards).min_by(|a, b| length(a).total_cmp(&length(b)))
        })
    }

    /// The first solid that cuts the path through `points`.
    pub fn obstacle(&self, points: impl Iterator<Item = DVec3> + Clone) -> Option<&'a Solid> {
        points.clone().zip(points.skip(1)).find_map(|(start, end)| {
            self.spend(SPAN_WORK);
            let work = |shape: &Shape| {
                if matches!(shape, Shape::Prism(_)) { PRISM_WORK } else { SOLID_WORK }
            };
            self.world.obstacle_with(start, end, |shape| self.spend(work(shape)))
        })
    }

    /// The way round on one `side`. Going round one solid may meet another, which then joins in.
    fn hull(&self, from: DVec3, to: DVec3, side: DVec3, first: &'a Solid) -> Option<Route> {
        let side = side.across((to - from).try_normalize()?).try_normalize()?;
        let normal = (to - from).normalize().cross(side);
        let (mut solids, mut corners) = (ArrayVec::<&Solid, 8>::new(), Corners::new());
        let mut joining = first;
        while f64::from(self.work()) < self.most_work && !solids.contains(&joining) {
            solids.try_push(joining).ok()?;
            corners.extend(joining.shape.edges().filter_map(|edge| {
                self.spend(1);
                let point = edge.crossing(from, normal)?;
                ((point - from).dot(side) > 0.0).then_some(Bend { point, edge })
            }));
            let route = gift_wrap(from, to, normal, &corners)?;
            match self.obstacle(path_points(from, &route, to)) {
                None => return Some(route),
                Some(solid) => joining = solid,
            }
        }
        None
    }
}

/// Where edges cross the swept plane. Only a round tower has so many that they need the heap.
type Corners = SmallVec<[Bend; 128]>;

/// The points of a path: `from`, each bend, and `to`.
pub(super) fn path_points(
    from: DVec3,
    bends: &[Bend],
    to: DVec3,
) -> impl Iterator<Item = DVec3> + Clone {
    [from].into_iter().chain(bends.iter().map(|bend| bend.point)).chain([to])
}

/// Jarvis's march: walks from `from` to `to` in the plane with `normal`, always to the corner that
/// lies furthest round.
fn gift_wrap(from: DVec3, to: DVec3, normal: DVec3, corners: &[Bend]) -> Option<Route> {
    let mut route = Route::new();
    let mut here = from;
    loop {
        // Only corners beyond the straight way from here can be on the hull.
        let beyond = corners.iter().filter(|corner| {
            normal.dot((to - here).cross(corner.point - here)) > SAME_POINT * here.distance(to)
        });
        let outermost = beyond.reduce(|best, corner| {
            let turn = normal.dot((best.point - here).cross(corner.point - here));
            if turn > 0.0 { corner } else { best }
        });
        let Some(&bend) = outermost else { return Some(route) };
        route.try_push(bend).ok()?;
        here = bend.point;
    }
}
