//! The way round whatever a span of rope has swept into.
//!
//! A span whose end moves sweeps a triangle. A solid cuts that triangle in a convex polygon whose
//! corners lie on the solid's edges, and the taut rope is the convex hull of those corners.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Bend, polyline_length};
use crate::math::Vector;
use crate::world::{Solid, World};

pub(super) type Route = ArrayVec<Bend, 24>;

/// How much longer than the old way a new one may be (m). A span is noticed only once it is a
/// little inside a solid, so the way round can be a little longer.
const DETOUR: f64 = 0.005;
/// Corners closer together than this are one corner (m).
const SAME_POINT: f64 = 1e-7;

/// The bends of the shortest way from `from` to `to`, for a rope that ran by way of `via`.
pub(super) fn around(from: DVec3, to: DVec3, via: DVec3, world: &World) -> Option<Route> {
    let Some(first) = world.obstacle(from, to) else { return Some(Route::new()) };
    let length = |route: &Route| polyline_length(stations(from, route, to));
    let longest = from.distance(via) + via.distance(to) + DETOUR;
    let towards =
        |side: DVec3| hull(from, to, side, first, world).filter(|it| length(it) <= longest);

    // A rope that moves almost along a face cuts a long sliver from it. Then the way round is
    // not in the swept plane, but straight out of that face.
    towards(via - from).or_else(|| {
        let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        sides.filter_map(towards).min_by(|a, b| length(a).total_cmp(&length(b)))
    })
}

pub(super) fn stations(
    from: DVec3,
    bends: &[Bend],
    to: DVec3,
) -> impl Iterator<Item = DVec3> + Clone {
    [from].into_iter().chain(bends.iter().map(|bend| bend.point)).chain([to])
}

/// The first solid that cuts the path through `points`.
pub(super) fn obstacle(
    points: impl Iterator<Item = DVec3> + Clone,
    world: &World,
) -> Option<&Solid> {
    points.clone().zip(points.skip(1)).find_map(|(start, end)| world.obstacle(start, end))
}

/// The way round on one `side`. Going round one solid may meet another, which then joins in.
fn hull<'a>(
    from: DVec3,
    to: DVec3,
    side: DVec3,
    first: &'a Solid,
    world: &'a World,
) -> Option<Route> {
    let side = side.across((to - from).try_normalize()?).try_normalize()?;
    let mut solids = ArrayVec::<&Solid, 8>::from_iter([first]);
    loop {
        let route = gift_wrap(from, to, side, &solids)?;
        match obstacle(stations(from, &route, to), world) {
            None => return Some(route),
            Some(solid) if solids.contains(&solid) => return None,
            Some(solid) => solids.try_push(solid).ok()?,
        }
    }
}

/// Walks from `from` to `to`, always to the corner that lies furthest round towards `side`.
fn gift_wrap(from: DVec3, to: DVec3, side: DVec3, solids: &[&Solid]) -> Option<Route> {
    let normal = (to - from).normalize().cross(side);
    let mut route = Route::new();
    let mut here = from;
    loop {
        let corners = solids.iter().flat_map(|solid| solid.shape.edges()).filter_map(|edge| {
            let point = edge.crossing(from, normal)?;
            // Only corners beyond the straight way from here can be on the hull.
            let beyond =
                normal.dot((to - here).cross(point - here)) > SAME_POINT * here.distance(to);
            (beyond && (point - from).dot(side) > 0.0).then_some(Bend { point, edge })
        });
        let outermost = corners.reduce(|best, corner| {
            let turn = normal.dot((best.point - here).cross(corner.point - here));
            if turn > 0.0 { corner } else { best }
        });
        let Some(bend) = outermost else { return Some(route) };
        route.try_push(bend).ok()?;
        here = bend.point;
    }
}
