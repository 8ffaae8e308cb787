//! Finds something to bite when the aim alone does not.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::math::{Ray, Vector, trig};
use crate::sim::aim::bite;
use crate::sim::{Side, Target, Tick, line};
use crate::verlet::Particle;
use crate::world::{Layer, Layers, Ring};

const RINGS: u32 = 5;
/// The eight rays of a ring, in eighths of a turn from the hook's own side. Upper ones come
/// before lower ones, since they swing better.
const RAYS: [f64; 8] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0];
/// A grapple point this far inside its solid is still in sight (m).
const BURIED: f64 = 0.75;
/// The penalty for a grapple point at full reach, as a fraction of `grapple_point_angle`.
const DISTANCE_WEIGHT: f64 = 0.5;

/// The first bite on rings of rays round the aim, from the inner ring outwards.
pub fn ring_search(ball: DVec3, side: Side, tick: &Tick) -> Option<Target> {
    if tick.tuning.ring_search == 0.0 {
        return None;
    }
    let aim = tick.command.aim();
    let right = aim.cross(DVec3::Y).normalize_or(DVec3::X);
    let (outward, up) = (right * side.sign(), right.cross(aim));
    let offsets = RAYS.map(|eighths| {
        let around = trig::heading(eighths * TAU / 8.0);
        outward * around.x + up * around.z
    });
    (1..=RINGS).find_map(|ring| {
        let cone = trig::heading(
            tick.tuning.ring_search.to_radians() * f64::from(ring) / f64::from(RINGS),
        );
        offsets.iter().find_map(|&offset| bite(ball, aim * cone.x + offset * cone.z, tick))
    })
}

/// The best grapple point that is near the aim and in sight, scored by angle and by distance.
pub fn grapple_point(ball: DVec3, tick: &Tick) -> Option<Target> {
    let (widest, reach) = (tick.tuning.grapple_point_angle.to_radians(), tick.tuning.reach);
    let scored = tick.world.grapple_points.iter().filter_map(|&point| {
        if ball.distance_squared(point) > reach * reach {
            return None;
        }
        let angle = trig::angle_between(tick.command.aim(), point - ball);
        let target = (angle < widest).then(|| sighted(ball, point, tick))??;
        Some((angle / widest + DISTANCE_WEIGHT * ball.distance(point) / reach, target))
    });
    best(scored)
}

/// The anchor that gives the best swing in the direction held. With none held, the direction of
/// travel is used, and failing that the aim.
pub fn auto_aim(ball: Particle, side: Side, ring: Option<&Ring>, tick: &Tick) -> Option<Target> {
    /// The penalty for an anchor on a wall that squarely faces the ball (m).
    const FACING: f64 = 28.0;
    /// The penalty for an anchor on the other hook's side (m).
    const WRONG_SIDE: f64 = 6.0;
    /// A slower ball has no direction of travel to speak of (m/s).
    const MOVING: f64 = 5.0;
    /// The least and the most that the ideal anchor is above the ball, whatever the ring asks (m).
    const ABOVE: [f64; 2] = [8.0, 50.0];
    /// The fan of rays: fractions of `auto_aim` to the hook's own side, and elevations in degrees.
    const BEARINGS: [f64; 9] = [0.0, 0.2, -0.2, 0.35, -0.35, 0.6, -0.6, 1.0, -1.0];
    const ELEVATIONS: [f64; 4] = [14.0, 28.0, 40.0, 52.0];
    /// With nothing else to hook, a line is taken within this many degrees of the ideal anchor.
    const LINE_ANGLE: f64 = 28.0;

    let widest = tick.tuning.auto_aim.to_radians();
    let travel = ball.velocity.level();
    let moving = if travel.length() > MOVING { travel } else { DVec3::ZERO };
    let forward = [tick.command.movement(), moving, tick.command.aim().level()]
        .into_iter()
        .find_map(DVec3::try_normalize)
        .filter(|_| widest > 0.0)?;
    // With a ring to make for, the swing is hung so that its middle is at that ring's height.
    let tuning = tick.tuning;
    let above = ring.map_or(tuning.auto_aim_height, |ring| {
        (ring.center.y + tuning.auto_aim_over_ring - ball.position.y).clamp(ABOVE[0], ABOVE[1])
    });
    let ahead = tuning.auto_aim_ahead + tuning.auto_aim_lead * travel.dot(forward).max(0.0);
    let ideal = ball.position + forward * ahead + DVec3::Y * above;

    let fan = BEARINGS.into_iter().flat_map(|fraction| {
        let heading = trig::rotated(forward, DVec3::NEG_Y, fraction * widest * side.sign());
        ELEVATIONS.map(|degrees: f64| (fraction, trig::raised(heading, degrees.to_radians())))
    });
    let walls = fan.filter_map(|(fraction, direction)| {
        let target = bite(ball.position, direction, tick)?;
        // A wall that faces the ball is one that the swing would end in.
        let facing = (-target.normal.dot(forward)).max(0.0) * FACING;
        let penalty = facing + if fraction < 0.0 { WRONG_SIDE } else { 0.0 };
        Some((target.point.distance(ideal) + penalty, target))
    });
    if !tuning.auto_aim_in_the_open {
        return best(walls);
    }

    let is_in_the_fan = |point: DVec3| {
        let offset = point - ball.position;
        offset.y > ABOVE[0]
            && offset.length() <= tuning.reach
            && trig::angle_between(offset.level(), forward) < widest
    };
    let points = tick.world.grapple_points.iter().filter(|&&point| is_in_the_fan(point));
    let points = points.filter_map(|&point| sighted(ball.position, point, tick));
    best(walls.chain(points.map(|target| (target.point.distance(ideal), target)))).or_else(|| {
        let towards_ideal = (ideal - ball.position).normalize();
        line::nearest_to(ball.position, towards_ideal, LINE_ANGLE, tick)
    })
}

fn sighted(ball: DVec3, point: DVec3, tick: &Tick) -> Option<Target> {
    let ray = Ray::between(ball, point);
    let Some(strike) = tick.world.ray(ray, Layers::MASSIVE) else {
        return Some(Target::fixed(point, DVec3::ZERO));
    };
    (strike.solid.layer == Layer::Building && strike.distance > ray.length - BURIED)
        .then(|| Target::fixed(ray.at(strike.distance), DVec3::ZERO))
}

fn best(scored: impl Iterator<Item = (f64, Target)>) -> Option<Target> {
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| target)
}
