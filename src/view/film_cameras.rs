//! The cameras that watch a run from outside: one that orbits the ball, and those beside the track.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::frame::Eye;
use crate::math::{Ray, Vector, trig};
use crate::records::Track;
use crate::world::{Layers, World};

/// The orbit camera's field of view (degrees), and how near it comes to a wall (m).
const ORBIT_LENS: f32 = 52.0;
const CLEARANCE: f64 = 0.4;
/// Each trackside camera has the ball for this long (s).
const SHOT_TIME: f64 = 2.0;
/// A trackside camera is judged by whether it sees the ball at this many moments of its shot.
const SIGHT_TESTS: u8 = 24;
/// Where a trackside camera may stand: to the right of the ball's path, and above it (m).
const TRACKSIDE_OFFSETS: [[f64; 2]; 6] =
    [[8.0, -3.0], [7.0, 5.0], [13.0, 1.0], [4.0, -5.0], [3.0, 3.0], [1.5, 1.5]];
/// A trackside camera zooms so that the picture is about this tall at the ball (m), between these
/// fields of view (degrees).
const FRAMED_HEIGHT: f64 = 11.0;
const ZOOM_RANGE: [f64; 2] = [11.0, 62.0];

pub struct OrbitCamera {
    /// The bearing from +x towards +z, and the elevation, of the eye as seen from the ball (rad).
    angles: DVec2,
    /// The distance that is wanted, and the one that the walls allow (m).
    distance: f64,
    arm: f64,
}

#[derive(Default)]
pub struct TracksideCameras {
    /// The number of the shot that was last shown, and where its camera stands.
    current: Option<(u32, DVec3)>,
}

impl OrbitCamera {
    /// An orbit at `distance` that starts from the side of the ball that `eye` is on.
    pub fn new(eye: Eye, ball: DVec3, distance: f64) -> Self {
        let bearing = trig::angles((eye.position.as_dvec3() - ball).normalize_or(DVec3::X)).x;
        Self { angles: DVec2::new(bearing, 0.22), distance, arm: distance }
    }

    /// Turns by `degrees` right and up, or drifts round if that is zero.
    pub fn advance(&mut self, degrees: DVec2, seconds: f64, ball: DVec3, world: &World) {
        /// The time of one whole orbit (s), and the speed at which the arm grows back (m/s).
        const PERIOD: f64 = 14.0;
        const RECOVERY: f64 = 6.0;
        let drift = DVec2::X * (TAU * seconds / PERIOD);
        self.angles += if degrees == DVec2::ZERO { drift } else { degrees.map(f64::to_radians) };
        self.angles.y = self.angles.y.clamp(-1.2, 1.4);
        let ray = Ray { origin: ball, direction: self.outward(), length: self.distance };
        let room =
            world.sweep(ray, CLEARANCE, Layers::MASSIVE).map_or(ray.length, |it| it.distance);
        self.arm = room.min(self.arm + RECOVERY * seconds).max(CLEARANCE / 4.0);
    }

    pub fn eye(&self, ball: DVec3) -> Eye {
        let position = ball + self.outward() * self.arm;
        Eye::looking_at(position.as_vec3(), ball.as_vec3(), ORBIT_LENS.to_radians())
    }

    fn outward(&self) -> DVec3 {
        trig::raised(trig::heading(self.angles.x), self.angles.y)
    }
}

impl TracksideCameras {
    /// The picture depends only on the time, so a seek or another frame rate gives the same cuts.
    pub fn eye(&mut self, track: &Track, seconds: f64, world: &World) -> Eye {
        let shot = (seconds / SHOT_TIME) as u32;
        let known = self.current.filter(|&(current, _)| current == shot);
        let position = known.map_or_else(|| place_camera(track, shot, world), |it| it.1);
        self.current = Some((shot, position));
        let ball = track.at(seconds).ball.position;
        let lens = 2.0 * trig::atan2(FRAMED_HEIGHT / 2.0, position.distance(ball)).to_degrees();
        let lens = lens.clamp(ZOOM_RANGE[0], ZOOM_RANGE[1]).to_radians();
        Eye::looking_at(position.as_vec3(), ball.as_vec3(), lens as f32)
    }
}

/// The first place that sees the most of the shot. Each shot starts its search at another offset and
/// on the other side, so that the cuts vary.
fn place_camera(track: &Track, shot: u32, world: &World) -> DVec3 {
    let ball_at = |fraction: f64| track.at((f64::from(shot) + fraction) * SHOT_TIME).ball;
    let first_side = if shot.is_multiple_of(2) { 1.0 } else { -1.0 };
    let offsets = TRACKSIDE_OFFSETS[shot as usize % 3..].iter();
    let places = offsets.flat_map(|&[right, up]| {
        [(0.6, first_side), (0.6, -first_side), (0.85, first_side), (0.35, -first_side)].map(
            |(fraction, side)| {
                let ball = ball_at(fraction);
                let across = ball.velocity.level().cross(DVec3::Y).normalize_or(DVec3::Z);
                ball.position + across * (side * right) + DVec3::Y * up
            },
        )
    });
    let hidden_moments = |&place: &DVec3| {
        if world.nearest_surface(place, 2.0 * CLEARANCE, Layers::SOLID).is_some() {
            return usize::MAX;
        }
        let balls = (0..=SIGHT_TESTS).map(|step| ball_at(f64::from(step) / f64::from(SIGHT_TESTS)));
        balls
            .filter(|ball| world.ray(Ray::between(place, ball.position), Layers::SOLID).is_some())
            .count()
    };
    places.min_by_key(hidden_moments).unwrap_or_default()
}
