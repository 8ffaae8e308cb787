//! Occlusion horizons: for each bearing from the eye, the slope below which buildings hide all, and
//! the distance from which they do.
//!
//! Buildings are solid from the ground up, so a few such steps for each bearing are enough. Every
//! rounding is conservative, so nothing that is visible is culled.
//!
//! Distances here are horizontal, and are |x| + |z|. By that measure a wall's inverse distance is
//! linear across a sector, so the sector's two edges give the wall's nearest and furthest points.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::frame::Occluder;

/// The number of sectors that a whole turn is cut into.
const BEARINGS: usize = 1024;
const QUARTER_TURN: f32 = (BEARINGS / 4) as f32;
/// A wall or a box that is nearer than this may span half a turn, so it neither hides nor is hidden (m).
const MIN_DISTANCE: f32 = 0.5;

pub struct OcclusionHorizon {
    eye: Vec3,
    sectors: Vec<Sector>,
}

/// Four steps of the horizon. Each hides what is both beyond its distance and below its slope.
#[derive(Clone, Copy)]
struct Sector {
    distances: Vec4,
    slopes: Vec4,
}

impl Default for OcclusionHorizon {
    fn default() -> Self {
        Self { eye: Vec3::ZERO, sectors: vec![Sector::OPEN; BEARINGS] }
    }
}

impl OcclusionHorizon {
    /// Removes every wall.
    pub fn reset(&mut self, eye: Vec3) {
        self.eye = eye;
        self.sectors.fill(Sector::OPEN);
    }

    /// Adds a wall. Any order is correct, but near walls first hide the most.
    pub fn raise(&mut self, Occluder { ends, top }: Occluder) {
        let ([left, right], rise) = (ends.map(|end| end - self.eye.xz()), top - self.eye.y);
        // A building's outline is made by its near walls from below, and by its far walls from above.
        let (first, last) = if rise > 0.0 { (left, right) } else { (right, left) };
        let (along, area) = (last - first, first.perp_dot(last));
        if area <= MIN_DISTANCE * along.length() {
            return;
        }
        let inverse_distance = |edge: usize| direction(edge).perp_dot(along) / area;
        let [start, end] =
            [first, last].map(|end| bearings(Vec4::splat(end.x), Vec4::splat(end.y)).x);
        let end = if end < start - QUARTER_TURN { end + 4.0 * QUARTER_TURN } else { end };
        for index in start as usize + 1..end as usize {
            let [one, other] = [index, index + 1].map(inverse_distance);
            self.sectors[index % BEARINGS]
                .raise(1.0 / one.min(other), (rise * one).min(rise * other));
        }
    }

    /// Whether the walls hide the whole of a box.
    pub fn hides(&self, [min, max]: [Vec3; 2]) -> bool {
        let (low, high) = ((min - self.eye).xz(), (max - self.eye).xz());
        let near = Vec2::ZERO.clamp(low, high).abs().element_sum();
        if near < MIN_DISTANCE {
            return false;
        }
        let (far, rise) = (low.abs().max(high.abs()).element_sum(), max.y - self.eye.y);
        let slope = rise / if rise > 0.0 { near } else { far };

        let extents = Vec4::from((low, high));
        let mut corners = bearings(extents.xzxz(), extents.yyww());
        // The bearings start again at -z, so a box that lies across that direction is unwrapped.
        if low.x < 0.0 && high.x >= 0.0 && high.y < 0.0 {
            corners += Vec4::new(0.0, 4.0, 0.0, 4.0) * QUARTER_TURN;
        }
        (corners.min_element() as usize..corners.max_element() as usize + 1)
            .all(|index| self.sectors[index % BEARINGS].hides(near, slope))
    }
}

impl Sector {
    const OPEN: Self = Self { distances: Vec4::INFINITY, slopes: Vec4::NEG_INFINITY };

    fn hides(self, distance: f32, slope: f32) -> bool {
        (self.distances.cmple(Vec4::splat(distance)) & self.slopes.cmpge(Vec4::splat(slope))).any()
    }

    /// The new step replaces one that it hides, or else the last.
    fn raise(&mut self, distance: f32, slope: f32) {
        if !self.hides(distance, slope) {
            let hidden =
                self.distances.cmpge(Vec4::splat(distance)) & self.slopes.cmple(Vec4::splat(slope));
            let index = hidden.bitmask().trailing_zeros().min(3) as usize;
            (self.distances[index], self.slopes[index]) = (distance, slope);
        }
    }
}

/// Four pseudo-angles from 0 to [`BEARINGS`], which rise with the true angle but need no `atan2`.
fn bearings(x: Vec4, z: Vec4) -> Vec4 {
    let fraction = z / (x.abs() + z.abs());
    Vec4::select(x.cmplt(Vec4::ZERO), 3.0 - fraction, 1.0 + fraction) * QUARTER_TURN
}

/// The point at a distance of 1 on the bearing at which the sector `index` starts.
fn direction(index: usize) -> Vec2 {
    let quarters = (index % BEARINGS) as f32 / QUARTER_TURN;
    let z = 1.0 - (quarters - 2.0).abs();
    Vec2::new((1.0 - z.abs()).copysign(2.0 - quarters), z)
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, Vec2Swizzles};

    use super::*;
    use crate::math::Random;

    const EYE: Vec3 = Vec3::new(3.0, 30.0, -7.0);

    /// Whether the line from the eye to `point` passes under the top of `wall`.
    fn blocks(&Occluder { ends: [left, right], top }: &Occluder, point: Vec3) -> bool {
        let (ray, along, to_left) = ((point - EYE).xz(), right - left, left - EYE.xz());
        let [on_ray, on_wall] = [along, ray].map(|it| to_left.perp_dot(it) / ray.perp_dot(along));
        [on_ray, on_wall].iter().all(|it| (0.0..=1.0).contains(it))
            && EYE.lerp(point, on_ray).y <= top + 1e-3
    }

    #[test]
    fn every_point_of_a_hidden_box_is_behind_a_wall_and_most_such_boxes_are_found() {
        let mut random = Random::new(1, "horizon", 0);
        let mut within = |reach: f64| {
            DVec2::new(random.between(-reach, reach), random.between(-reach, reach)).as_vec2()
        };
        let (mut horizon, mut found, mut behind) = (OcclusionHorizon::default(), 0, 0);
        for _ in 0..20 {
            horizon.reset(EYE);
            let mut walls = Vec::new();
            for _ in 0..30 {
                let (start, top) = (within(120.0), 45.0 + within(40.0).x);
                let end = start + within(40.0);
                walls.extend([[start, end], [end, start]].map(|ends| Occluder { ends, top }));
            }
            walls.iter().for_each(|&wall| horizon.raise(wall));
            for _ in 0..300 {
                let min = within(200.0).extend(40.0 + within(40.0).x).xzy();
                let size = within(8.0).abs().xyx();
                let is_behind = (0..125_u32).all(|index| {
                    let place = glam::UVec3::new(index, index / 5, index / 25) % 5;
                    walls.iter().any(|wall| blocks(wall, min + size * place.as_vec3() / 4.0))
                });
                let is_hidden = horizon.hides([min, min + size]);
                assert!(is_behind || !is_hidden, "{min} {size}");
                (found, behind) = (found + u32::from(is_hidden), behind + u32::from(is_behind));
            }
        }
        assert!(behind > 1000 && found > behind * 3 / 4, "{found} of {behind}");
    }
}
