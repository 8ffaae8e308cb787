//! Convex polygons on the ground. A point's x and y are the world's x and z.

use glam::{DVec2, DVec3};

/// A convex polygon. It is `Copy` and needs no heap, so the number of its corners is limited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Polygon {
    /// The first `count` are in use. They run from +x towards +z, so the signed area is positive.
    corners: [DVec2; Self::MAX_CORNERS],
    count: u8,
}

/// One side of a polygon.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub start: DVec2,
    pub end: DVec2,
}

/// Corners that are nearer together than this are one corner (m).
const SAME_CORNER: f64 = 1e-6;
/// A corner that turns by less than this is part of a straight side (rad).
const STRAIGHT: f64 = 1e-9;

/// The point of the world that is at `height` above `point`.
pub fn at_height(point: DVec2, height: f64) -> DVec3 {
    DVec3::new(point.x, height, point.y)
}

impl Side {
    pub fn length(self) -> f64 {
        self.start.distance(self.end)
    }

    pub fn middle(self) -> DVec2 {
        self.start.midpoint(self.end)
    }

    /// The unit vector from the start to the end. It is exact for a side that lies along an axis.
    pub fn direction(self) -> DVec2 {
        (self.end - self.start) / self.length()
    }

    /// The unit vector that points out of the polygon.
    pub fn normal(self) -> DVec2 {
        -self.direction().perp()
    }

    /// How far `point` is outside the side's line; negative on the polygon's side of it.
    pub fn height_of(self, point: DVec2) -> f64 {
        (point - self.start).dot(self.normal())
    }

    pub fn nearest_point(self, point: DVec2) -> DVec2 {
        let span = self.end - self.start;
        self.start + span * ((point - self.start).dot(span) / span.length_squared()).clamp(0.0, 1.0)
    }
}

impl Polygon {
    pub const MAX_CORNERS: usize = 8;

    /// The polygon through `points`, which may run either way round. Repeated points and points on
    /// a straight side are dropped. Returns `None` unless the rest are the corners of a convex
    /// polygon, and there are at most [`Self::MAX_CORNERS`] of them.
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Option<Self> {
        let mut points: smallvec::SmallVec<[DVec2; 12]> = points.into_iter().collect();
        while let Some(index) = (0..points.len()).find(|&index| is_redundant(&points, index)) {
            points.remove(index);
        }
        if !(3..=Self::MAX_CORNERS).contains(&points.len()) {
            return None;
        }
        if (points[1] - points[0]).perp_dot(points[2] - points[1]) < 0.0 {
            points.reverse();
        }
        let polygon = Self::of_corners(points);
        let is_behind = |side: Side| polygon.corners().iter().all(|&it| side.height_of(it) < 1e-9);
        polygon.sides().all(is_behind).then_some(polygon)
    }

    /// The rectangle that is `size.x` long along the unit vector `along`, and `size.y` wide.
    pub fn rectangle(center: DVec2, along: DVec2, size: DVec2) -> Self {
        let (forward, across) = (along * size.x / 2.0, along.perp() * size.y / 2.0);
        let offsets = [-forward - across, forward - across, forward + across, across - forward];
        Self::of_corners(offsets.map(|offset| center + offset))
    }

    /// The rectangle that lies along the axes, from its least corner to its greatest.
    pub fn spanning(min: DVec2, max: DVec2) -> Self {
        Self::of_corners([min, min.with_x(max.x), max, max.with_x(min.x)])
    }

    pub fn corners(&self) -> &[DVec2] {
        &self.corners[..self.count.into()]
    }

    /// The side that starts at corner `index`, which wraps round.
    pub fn side(&self, index: usize) -> Side {
        let corners = self.corners();
        let start = index % corners.len();
        let end = if start + 1 == corners.len() { 0 } else { start + 1 };
        Side { start: corners[start], end: corners[end] }
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + Clone {
        let corners = self.corners();
        let ends = corners[1..].iter().chain(&corners[..1]);
        corners.iter().zip(ends).map(|(&start, &end)| Side { start, end })
    }

    /// The least and the greatest x and z.
    pub fn bounds(&self) -> [DVec2; 2] {
        let widen = |[min, max]: [DVec2; 2], &corner: &DVec2| [min.min(corner), max.max(corner)];
        self.corners().iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], widen)
    }

    /// The mean of the corners, which is always inside.
    pub fn center(&self) -> DVec2 {
        self.corners().iter().sum::<DVec2>() / f64::from(self.count)
    }

    /// By the shoelace formula.
    pub fn area(&self) -> f64 {
        let origin = self.corners[0];
        self.sides().map(|side| (side.start - origin).perp_dot(side.end - origin)).sum::<f64>()
            / 2.0
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.sides().all(|side| (side.end - side.start).perp_dot(point - side.start) >= 0.0)
    }

    /// The signed distance from the outline to `point`, negative inside, and the outward normal.
    pub fn nearest_side(&self, point: DVec2) -> (f64, DVec2) {
        let gaps =
            self.sides().map(|side| (point.distance_squared(side.nearest_point(point)), side));
        let (_, side) = gaps.reduce(|a, b| if b.0 < a.0 { b } else { a }).expect("it has sides");
        let along = (point - side.start).dot(side.end - side.start);
        let corner = match along {
            ..=0.0 => side.start,
            _ if along >= side.start.distance_squared(side.end) => side.end,
            _ => return (side.height_of(point), side.normal()),
        };
        let gap = point.distance(corner);
        (gap, if gap > 0.0 { (point - corner) / gap } else { side.normal() })
    }

    /// The part that lies behind the line through `point` with the outward `normal`, by one step of
    /// Sutherland and Hodgman's method. Returns `None` if that part is no valid polygon.
    pub fn clipped(&self, point: DVec2, normal: DVec2) -> Option<Self> {
        let pieces = self.sides().flat_map(|Side { start, end }| {
            let [from, to] = [start, end].map(|corner| (corner - point).dot(normal));
            let crossing = (from * to < 0.0).then(|| start + (end - start) * (from / (from - to)));
            [(from <= 0.0).then_some(start), crossing]
        });
        Self::new(pieces.flatten())
    }

    pub fn intersection(&self, other: &Self) -> Option<Self> {
        other.sides().try_fold(*self, |part, side| part.clipped(side.start, side.normal()))
    }

    /// The polygon with each side moved in by its own `distance`. A side that has shrunk to nothing
    /// is dropped.
    pub fn inset_by(&self, distance: impl Fn(usize) -> f64) -> Option<Self> {
        self.sides().enumerate().try_fold(*self, |part, (index, side)| {
            part.clipped(side.start - side.normal() * distance(index), side.normal())
        })
    }

    pub fn inset(&self, distance: f64) -> Option<Self> {
        self.inset_by(|_| distance)
    }

    /// The polygon with every side moved out by `distance`, and mitred corners. The distance may be
    /// negative, but only by so little that no side shrinks to nothing.
    pub fn grown(&self, distance: f64) -> Self {
        let mut before = self.side(usize::from(self.count) - 1).normal();
        Self::of_corners(self.sides().map(|side| {
            let normal = side.normal();
            side.start + mitre(std::mem::replace(&mut before, normal), normal) * distance
        }))
    }

    fn of_corners(points: impl IntoIterator<Item = DVec2>) -> Self {
        let mut polygon = Self { corners: [DVec2::ZERO; Self::MAX_CORNERS], count: 0 };
        for point in points {
            polygon.corners[usize::from(polygon.count)] = point;
            polygon.count += 1;
        }
        polygon
    }
}

/// How a corner moves when its two sides each move out by 1 along their unit normals.
pub fn mitre(one: DVec2, other: DVec2) -> DVec2 {
    (one + other) / (1.0 + one.dot(other))
}

fn is_redundant(points: &[DVec2], index: usize) -> bool {
    let [before, after] = [points.len() - 1, 1].map(|step| points[(index + step) % points.len()]);
    let (arriving, leaving) = (points[index] - before, after - points[index]);
    arriving.length() < SAME_CORNER
        || arriving.perp_dot(leaving).abs() < STRAIGHT * arriving.length() * leaving.length()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn polygon(points: &[[f64; 2]]) -> Option<Polygon> {
        Polygon::new(points.iter().map(|&point| point.into()))
    }

    #[test]
    fn only_a_convex_outline_is_a_polygon_whichever_way_it_runs() {
        let square = [[0.0, 0.0], [0.0, 2.0], [1.0, 2.0], [2.0, 2.0], [2.0, 0.0], [0.0, 0.0]];
        assert_eq!(polygon(&square).map(|it| (it.corners().len(), it.area())), Some((4, 4.0)));
        let dart = [[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0]];
        let bow_tie = [[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]];
        let star = [[0.0, 3.0], [2.0, -2.0], [-3.0, 1.0], [3.0, 1.0], [-2.0, -2.0]];
        let line = [[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]];
        for points in [&dart[..], &bow_tie, &star, &line, &[]] {
            assert_eq!(polygon(points), None, "{points:?}");
        }
    }

    #[test]
    fn insetting_drops_a_short_side_and_growing_undoes_an_inset() {
        let wedge = polygon(&[[0.0, 0.0], [40.0, 0.0], [40.0, 1.0], [0.0, 20.0]]).unwrap();
        assert_eq!(wedge.inset(2.0).unwrap().corners().len(), 3);
        assert!((wedge.inset(0.2).unwrap().grown(0.2).area() - wedge.area()).abs() < 1e-9);
        assert_eq!(wedge.inset(20.0), None);
    }
}
