//! The chase camera. It hangs rigidly from the ball, so in steady flight the ball holds its place
//! on screen; only the lengths of its two arms, its lens and its lean are eased.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Quat};

use crate::frame::Eye;
use crate::math::{Ray, Vector, trig};
use crate::settings::CameraSettings;
use crate::sim::Event;
use crate::verlet::Particle;
use crate::world::{Layers, World};

/// The sphere that it sweeps (m). It holds the near plane at the widest view on a 32:9 screen, and
/// is smaller than the ball, so every sweep starts in the open.
const CLEARANCE: f64 = 0.4;
/// How far over the ball it looks, as a share of its distance.
const RISE: f64 = 0.27;
const STEEPEST: f64 = 85.0 * PI / 180.0;
/// A little up, where the anchors are (rad).
const RESTING_PITCH: f64 = 0.1;
/// The speeds between which the lens widens (m/s).
const SPEEDS: [f64; 2] = [10.0, 60.0];
/// After the hand has turned it, it waits this long before it follows the travel again (s).
const PATIENCE: f64 = 1.0;

#[derive(Clone)]
pub struct ChaseCamera {
    pub settings: CameraSettings,
    /// From +x towards +z, and above the horizon (rad).
    look: DVec2,
    /// From 0 at rest to 1 at full speed.
    pace: f64,
    /// The shares of its arms, up and back, that there is room for.
    arms: [f64; 2],
    lean: f64,
    /// From 0 to 1, and dying away.
    jolt: f64,
    /// From 0 to 1 after a fling: what is left of it, and how far that has widened the lens.
    surge: [f64; 2],
    seconds: f64,
    since_turned: f64,
    velocity: DVec3,
    /// Where the two arms meet.
    elbow: DVec3,
    position: DVec3,
}

impl ChaseCamera {
    pub fn new(settings: CameraSettings, facing: DVec3) -> Self {
        Self {
            settings,
            look: angles(facing),
            pace: 0.0,
            arms: [1.0; 2],
            lean: 0.0,
            jolt: 0.0,
            surge: [0.0; 2],
            seconds: 0.0,
            since_turned: PATIENCE,
            velocity: DVec3::ZERO,
            elbow: DVec3::ZERO,
            position: DVec3::ZERO,
        }
    }

    /// Its bearing and elevation (rad).
    pub fn look(&self) -> DVec2 {
        self.look
    }

    pub fn look_along(&mut self, look: DVec2) {
        self.look = look.with_y(look.y.clamp(-STEEPEST, STEEPEST));
    }

    pub fn face(&mut self, direction: DVec3) {
        self.look = angles(direction);
    }

    /// Turns right and up by `degrees`, at once.
    pub fn turn(&mut self, degrees: DVec2) {
        if degrees != DVec2::ZERO {
            self.look += degrees * (PI / 180.0);
            self.look.y = self.look.y.clamp(-STEEPEST, STEEPEST);
            self.since_turned = 0.0;
        }
    }

    /// Swings round behind the travel, unless the player has just looked elsewhere.
    pub fn follow_travel(&mut self, velocity: DVec3, seconds: f64) {
        let eagerness = ((velocity.level().length() - 4.0) / 16.0).clamp(0.0, 1.0);
        if self.since_turned >= PATIENCE {
            let off = (trig::atan2(velocity.z, velocity.x) - self.look.x + PI).rem_euclid(TAU) - PI;
            // A swing that comes straight back would otherwise spin the view about.
            let rate = 2.6 * eagerness * (1.6 - off.abs() / 2.0).clamp(0.0, 1.0);
            self.look.x += off * ease(rate, seconds);
            self.look.y += (RESTING_PITCH - self.look.y) * ease(1.5 * eagerness, seconds);
        }
    }

    pub fn feel(&mut self, event: &Event) {
        match *event {
            Event::Hit { speed, .. } => self.jolt = self.jolt.max(((speed - 8.0) / 30.0).min(1.0)),
            Event::Flung { strength, .. } => self.surge[0] = (self.surge[0] + strength).min(1.0),
            _ => {}
        }
    }

    /// Moves with `ball`, `seconds` after the last call.
    pub fn chase(&mut self, ball: Particle, world: &World, seconds: f64) {
        let pace = ((ball.velocity.length() - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0])).clamp(0.0, 1.0);
        self.pace += (pace - self.pace) * ease(2.2, seconds);
        // The lean follows the sideways acceleration, and is full at one gravity.
        let right = self.heading().cross(DVec3::Y);
        let swerve = (ball.velocity - self.velocity).dot(right) / (20.0 * seconds.max(1e-6));
        self.lean += (swerve.clamp(-8.0, 8.0) - self.lean) * ease(2.5, seconds);
        self.jolt *= 1.0 - ease(7.0, seconds);
        self.surge[1] += (self.surge[0] - self.surge[1]) * ease(14.0, seconds);
        self.surge[0] *= 1.0 - ease(3.0, seconds);
        self.velocity = ball.velocity;
        self.seconds += seconds;
        self.since_turned += seconds;

        let distance = self.between(self.settings.distance);
        let up = right.cross(self.forward());
        self.elbow =
            reach(ball.position, up * (RISE * distance), &mut self.arms[0], world, seconds);
        self.position =
            reach(self.elbow, self.forward() * -distance, &mut self.arms[1], world, seconds);
    }

    pub fn eye(&self) -> Eye {
        let mut eye = Eye::looking_at(
            glam::Vec3::ZERO,
            self.forward().as_vec3(),
            self.between(self.settings.field_of_view).to_radians() as f32,
        );
        let shake = |hertz: f64| {
            (self.jolt * self.settings.shake.to_radians() * trig::sin(self.seconds * hertz * TAU))
                as f32
        };
        let roll = (self.lean.clamp(-1.0, 1.0) * self.settings.roll.to_radians()) as f32;
        eye.rotation *=
            Quat::from_rotation_z(shake(7.0) - roll) * Quat::from_rotation_x(shake(11.0));
        Eye { position: self.position.as_vec3(), ..eye }
    }

    pub fn speed_lines(&self) -> f32 {
        f32::from(self.settings.speed_lines) * ((self.pace - 0.5) * 2.0).max(self.surge[1]) as f32
    }

    /// The way from `ball` to whatever is in the middle of the picture. The line of sight starts
    /// beside the ball, so nothing between the eye and the ball can be aimed at.
    pub fn aim(&self, ball: DVec3, world: &World, reach: f64) -> DVec3 {
        let sight = Ray { origin: self.elbow, direction: self.forward(), length: reach };
        sight.at(world.ray(sight, Layers::MASSIVE).map_or(reach, |strike| strike.distance)) - ball
    }

    /// The level way that it faces.
    pub fn heading(&self) -> DVec3 {
        trig::heading(self.look.x)
    }

    pub fn forward(&self) -> DVec3 {
        trig::raised(self.heading(), self.look.y)
    }

    fn between(&self, [at_rest, at_speed]: [f64; 2]) -> f64 {
        // A fling closes the gap to the full effect, so it never takes the lens past its widest.
        at_rest + (at_speed - at_rest) * (self.pace + (1.0 - self.pace) * self.surge[1])
    }
}

/// The bearing of `direction`, and its elevation or the resting one if that is higher.
fn angles(direction: DVec3) -> DVec2 {
    trig::angles(direction).max(DVec2::new(f64::MIN, RESTING_PITCH))
}

/// The end of an arm, which shortens at once when something is in its way and eases back out.
fn reach(from: DVec3, arm: DVec3, share: &mut f64, world: &World, seconds: f64) -> DVec3 {
    let ray = Ray::between(from, from + arm);
    let room = world
        .sweep(ray, CLEARANCE, Layers::MASSIVE)
        .map_or(1.0, |strike| (strike.distance - 0.01).max(0.0) / ray.length);
    *share = (*share + (1.0 - *share) * ease(3.0, seconds)).min(room);
    from + arm * *share
}

/// The share of a gap that closes in `seconds`, the same whatever the frame rate.
fn ease(rate: f64, seconds: f64) -> f64 {
    1.0 - trig::exp(-rate * seconds)
}
