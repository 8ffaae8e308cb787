//! The chase camera. It is attached rigidly to the ball by two arms, one up and one back, so in
//! steady flight the ball holds its place on screen. Only the arms' lengths, the field of view and
//! the lean are eased.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Quat};

use crate::frame::Eye;
use crate::math::{Ray, Vector, trig};
use crate::settings::CameraSettings;
use crate::sim::Event;
use crate::verlet::Particle;
use crate::world::{Layers, World};

/// The radius of the sphere that is swept along each arm (m). It encloses the near plane at the
/// widest view on a 32:9 screen, and is smaller than the ball, so no sweep starts inside a solid.
const CLEARANCE: f64 = 0.4;
/// The length of the upward arm, as a fraction of the camera's distance.
const RISE: f64 = 0.27;
const MAX_PITCH: f64 = 85.0 * PI / 180.0;
/// The pitch that the camera returns to (rad). It looks a little up, where the anchors are.
const RESTING_PITCH: f64 = 0.1;
/// The speeds between which the field of view widens (m/s).
const SPEEDS: [f64; 2] = [10.0, 60.0];
/// After the player turns the camera, it waits this long before it follows the ball's heading (s).
const FOLLOW_DELAY: f64 = 1.0;
/// The sideways acceleration at which the camera rolls by its full angle: one gravity (m/s²).
const FULL_LEAN: f64 = 20.0;
/// The greatest sideways acceleration that drives the lean, in units of `FULL_LEAN`. Without a
/// limit, an impact would roll the camera fully in one frame.
const MAX_SWERVE: f64 = 8.0;
/// The ball has teleported if it moves this many times further than its speed explains, plus one
/// metre. The ratio must exceed the replay viewer's fastest playback speed.
const TELEPORT_RATIO: f64 = 6.0;

#[derive(Clone)]
pub struct ChaseCamera {
    pub settings: CameraSettings,
    /// The yaw from +x towards +z, and the pitch above the horizon (rad).
    look: DVec2,
    /// The ball's eased speed, from 0 to 1 across `SPEEDS`.
    speed_fraction: f64,
    /// The fraction of each arm, up and back, that fits without hitting a wall.
    arms: [f64; 2],
    /// The ball's eased sideways acceleration, in units of `FULL_LEAN`. It rolls the camera.
    lean: f64,
    /// The sideways change of velocity that `MAX_SWERVE` has held back for later frames (m/s).
    pending_swerve: f64,
    /// The strength of the shake after an impact. It decays from at most 1 to 0.
    shake_strength: f64,
    /// The widening of the view after a fling, from 0 to 1: a decaying target, and its eased value.
    fling_zoom: [f64; 2],
    /// The time since the camera was made, which drives the shake (s).
    seconds: f64,
    /// The time since the player last turned the camera (s).
    since_turned: f64,
    /// The ball as it was in the last frame.
    last_ball: Particle,
    /// Where the two arms meet.
    elbow: DVec3,
    position: DVec3,
}

impl ChaseCamera {
    pub fn new(settings: CameraSettings, facing: DVec3) -> Self {
        Self {
            settings,
            look: angles(facing),
            speed_fraction: 0.0,
            arms: [1.0; 2],
            lean: 0.0,
            pending_swerve: 0.0,
            shake_strength: 0.0,
            fling_zoom: [0.0; 2],
            seconds: 0.0,
            since_turned: FOLLOW_DELAY,
            last_ball: Particle { position: DVec3::ZERO, velocity: DVec3::ZERO },
            elbow: DVec3::ZERO,
            position: DVec3::ZERO,
        }
    }

    /// The camera's yaw and pitch (rad).
    pub fn look(&self) -> DVec2 {
        self.look
    }

    pub fn look_along(&mut self, look: DVec2) {
        self.look = look.with_y(look.y.clamp(-MAX_PITCH, MAX_PITCH));
    }

    pub fn face(&mut self, direction: DVec3) {
        self.look = angles(direction);
    }

    /// Turns the camera right and up by `degrees`, with no easing.
    pub fn turn(&mut self, degrees: DVec2) {
        if degrees != DVec2::ZERO {
            self.look += degrees * (PI / 180.0);
            self.look.y = self.look.y.clamp(-MAX_PITCH, MAX_PITCH);
            self.since_turned = 0.0;
        }
    }

    /// Turns the camera towards the ball's direction of travel, unless the player has just turned
    /// it.
    pub fn follow_travel(&mut self, velocity: DVec3, seconds: f64) {
        let speed_weight = ((velocity.level().length() - 4.0) / 16.0).clamp(0.0, 1.0);
        if self.since_turned >= FOLLOW_DELAY {
            let yaw_error =
                (trig::atan2(velocity.z, velocity.x) - self.look.x + PI).rem_euclid(TAU) - PI;
            // The rate falls off for large angles, or a swing that reverses would spin the view
            // round.
            let rate = 2.6 * speed_weight * (1.6 - yaw_error.abs() / 2.0).clamp(0.0, 1.0);
            self.look.x += yaw_error * ease(rate, seconds);
            self.look.y += (RESTING_PITCH - self.look.y) * ease(1.5 * speed_weight, seconds);
        }
    }

    /// Starts a shake on an impact, and widens the view on a fling.
    pub fn react_to(&mut self, event: &Event) {
        match *event {
            Event::Hit { speed, .. } => {
                self.shake_strength = self.shake_strength.max(((speed - 8.0) / 30.0).min(1.0))
            }
            Event::Flung { strength, .. } => {
                self.fling_zoom[0] = (self.fling_zoom[0] + strength).min(1.0)
            }
            _ => {}
        }
    }

    /// Moves the camera to follow `ball`. `seconds` is the time since the last call.
    pub fn chase(&mut self, ball: Particle, world: &World, seconds: f64) {
        let speed_fraction =
            ((ball.velocity.length() - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0])).clamp(0.0, 1.0);
        self.speed_fraction += (speed_fraction - self.speed_fraction) * ease(2.2, seconds);
        let right = self.heading().cross(DVec3::Y);
        self.update_lean(ball, right, seconds);
        self.shake_strength *= 1.0 - ease(7.0, seconds);
        self.fling_zoom[1] += (self.fling_zoom[0] - self.fling_zoom[1]) * ease(14.0, seconds);
        self.fling_zoom[0] *= 1.0 - ease(3.0, seconds);
        self.last_ball = ball;
        self.seconds += seconds;
        self.since_turned += seconds;

        let distance = self.at_current_speed(self.settings.distance);
        let up = right.cross(self.forward());
        self.elbow =
            extend_arm(ball.position, up * (RISE * distance), &mut self.arms[0], world, seconds);
        self.position =
            extend_arm(self.elbow, self.forward() * -distance, &mut self.arms[1], world, seconds);
    }

    pub fn eye(&self) -> Eye {
        let mut eye = Eye::looking_at(
            glam::Vec3::ZERO,
            self.forward().as_vec3(),
            self.at_current_speed(self.settings.field_of_view).to_radians() as f32,
        );
        let shake = |hertz: f64| {
            (self.shake_strength
                * self.settings.shake.to_radians()
                * trig::sin(self.seconds * hertz * TAU)) as f32
        };
        let roll = (self.lean.clamp(-1.0, 1.0) * self.settings.roll.to_radians()) as f32;
        eye.rotation *=
            Quat::from_rotation_z(shake(7.0) - roll) * Quat::from_rotation_x(shake(11.0));
        Eye { position: self.position.as_vec3(), ..eye }
    }

    /// The strength of the speed lines, from 0 to 1.
    pub fn speed_lines(&self) -> f32 {
        f32::from(self.settings.speed_lines)
            * ((self.speed_fraction - 0.5) * 2.0).max(self.fling_zoom[1]) as f32
    }

    /// The vector from `ball` to whatever is at the centre of the screen. The ray starts at the
    /// elbow above the ball, so nothing between the camera and the ball can be aimed at.
    pub fn aim(&self, ball: DVec3, world: &World, reach: f64) -> DVec3 {
        let sight = Ray { origin: self.elbow, direction: self.forward(), length: reach };
        sight.at(world.ray(sight, Layers::MASSIVE).map_or(reach, |strike| strike.distance)) - ball
    }

    /// The horizontal unit vector that the camera faces along.
    pub fn heading(&self) -> DVec3 {
        trig::heading(self.look.x)
    }

    pub fn forward(&self) -> DVec3 {
        trig::raised(self.heading(), self.look.y)
    }

    /// Eases the lean towards the ball's acceleration along `right` over the last `seconds`.
    ///
    /// An impact falls within one frame, so its acceleration grows with the frame rate. The part
    /// over `MAX_SWERVE` is therefore carried forward, which gives the same total at any rate.
    fn update_lean(&mut self, ball: Particle, right: DVec3, seconds: f64) {
        let change = if self.has_teleported(ball, seconds) {
            0.0
        } else {
            (ball.velocity - self.last_ball.velocity).dot(right) + self.pending_swerve
        };
        let swerve = change / (FULL_LEAN * seconds.max(1e-6));
        let limited = swerve.clamp(-MAX_SWERVE, MAX_SWERVE);
        self.pending_swerve = (swerve - limited) * FULL_LEAN * seconds;
        self.lean += (limited - self.lean) * ease(2.5, seconds);
    }

    /// Whether Back, a rewind or a seek has moved the ball since the last frame. The change of
    /// velocity that comes with such a move is no acceleration.
    fn has_teleported(&self, ball: Particle, seconds: f64) -> bool {
        let speed = ball.velocity.length().max(self.last_ball.velocity.length());
        ball.position.distance(self.last_ball.position) > TELEPORT_RATIO * speed * seconds + 1.0
    }

    /// Interpolates a setting between its values at rest and at full speed.
    fn at_current_speed(&self, [at_rest, at_speed]: [f64; 2]) -> f64 {
        // A fling covers a fraction of the remaining range, so the result never passes `at_speed`.
        at_rest
            + (at_speed - at_rest)
                * (self.speed_fraction + (1.0 - self.speed_fraction) * self.fling_zoom[1])
    }
}

/// The yaw and pitch of `direction`, with the pitch raised to at least `RESTING_PITCH`.
fn angles(direction: DVec3) -> DVec2 {
    trig::angles(direction).max(DVec2::new(f64::MIN, RESTING_PITCH))
}

/// Returns the end of an arm, which shortens at once when a solid blocks it and then eases back
/// out.
fn extend_arm(from: DVec3, arm: DVec3, fraction: &mut f64, world: &World, seconds: f64) -> DVec3 {
    let ray = Ray::between(from, from + arm);
    let room = world
        .sweep(ray, CLEARANCE, Layers::MASSIVE)
        .map_or(1.0, |strike| (strike.distance - 0.01).max(0.0) / ray.length);
    *fraction = (*fraction + (1.0 - *fraction) * ease(3.0, seconds)).min(room);
    from + arm * *fraction
}

/// The fraction of a gap that exponential decay closes in `seconds`. Easing by it gives the same
/// result at any frame rate.
fn ease(rate: f64, seconds: f64) -> f64 {
    1.0 - trig::exp(-rate * seconds)
}
