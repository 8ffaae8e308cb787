//! The chase camera. The player's input turns its aim at once, and the view follows from the aim.
//! Only the camera's place behind the ball, its lens and its roll are eased.

mod arm;
mod motion;

use std::f64::consts::{PI, TAU};

use arm::Arm;
use glam::{DMat3, DVec2, DVec3, Quat, Vec3};
use motion::Motion;

use crate::frame::Eye;
use crate::math::{Ray, Vector, ramp, trig};
use crate::settings::CameraSettings;
use crate::sim::Event;
use crate::verlet::Particle;
use crate::world::{Layers, World};

/// How far the camera is behind the ball in steady flight (m).
const DISTANCE: f64 = 5.2;
/// In steady flight, the ball is this fraction of the way from the picture's centre to its foot.
const BALL_DEPTH: f64 = 0.44;
/// The fraction of the lag that is applied to the right, upwards and backwards. With all of it, the
/// ball would rise in front of the next ring at the foot of every arc.
const LAG_WEIGHTS: DVec3 = DVec3::new(0.8, 0.75, 1.0);
/// A following camera tilts towards its goal only as far as it must to keep it within this angle of
/// the aim (rad).
const GOAL_MARGIN: f64 = 0.42;
const MAX_PITCH: f64 = 85.0 * PI / 180.0;
/// The pitch that the camera returns to (rad). It looks a little up, where the anchors are.
const RESTING_PITCH: f64 = 0.1;
/// The crosshair is at its highest from this pitch up (rad), which is a little above a good anchor.
const HIGH_PITCH: f64 = 0.8;
/// The crosshair's highest place, as a fraction of the way from the picture's centre to its top.
const MAX_CROSSHAIR_HEIGHT: f64 = 0.66;
/// The crosshair is drawn this far along the line of aim, which is the distance of a good anchor (m).
const CROSSHAIR_DISTANCE: f64 = 50.0;
/// A full fling widens the view by this much (degrees), and moves the camera back by this much (m).
const KICK: [f64; 2] = [11.0, 0.9];
/// After the player turns the camera, it waits this long before it follows the ball's heading (s).
const FOLLOW_DELAY: f64 = 1.0;

#[derive(Clone)]
pub struct ChaseCamera {
    pub settings: CameraSettings,
    /// The aim's yaw from +x towards +z, and its pitch above the horizon (rad).
    look: DVec2,
    motion: Motion,
    arm: Arm,
    /// The time since the camera was made, which drives the shake (s).
    seconds: f64,
    /// The time since the player last turned the camera (s).
    since_turned: f64,
    position: DVec3,
}

impl ChaseCamera {
    pub fn new(settings: CameraSettings, facing: DVec3) -> Self {
        Self {
            settings,
            look: angles(facing),
            motion: Motion::default(),
            arm: Arm::default(),
            seconds: 0.0,
            since_turned: FOLLOW_DELAY,
            position: DVec3::ZERO,
        }
    }

    /// The aim's yaw and pitch (rad).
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
            self.look_along(self.look + degrees * (PI / 180.0));
            self.since_turned = 0.0;
        }
    }

    /// Turns the camera towards the ball's direction of travel, unless the player has just turned
    /// it. It also tilts towards a `goal` that is far above or below, such as the next ring of a dive.
    pub fn follow_travel(&mut self, velocity: DVec3, goal: Option<DVec3>, seconds: f64) {
        let speed_weight = ramp(velocity.level().length(), 4.0, 20.0);
        if self.since_turned >= FOLLOW_DELAY {
            let yaw_error =
                (trig::atan2(velocity.z, velocity.x) - self.look.x + PI).rem_euclid(TAU) - PI;
            // The rate falls off for large angles, or a swing that reverses would spin the view
            // round.
            let rate = 2.6 * speed_weight * (1.6 - yaw_error.abs() / 2.0).clamp(0.0, 1.0);
            self.look.x += yaw_error * ease(rate, seconds);
            let elevation = goal.map_or(0.0, |goal| trig::angles(goal - self.position).y);
            let pitch = RESTING_PITCH.clamp(elevation - GOAL_MARGIN, elevation + GOAL_MARGIN);
            let rate = 2.0 * ramp(velocity.length(), 4.0, 20.0);
            self.look.y += (pitch - self.look.y) * ease(rate, seconds);
        }
    }

    /// Starts a shake on an impact, and a kick on a fling.
    pub fn react_to(&mut self, event: &Event) {
        self.motion.react_to(event);
    }

    /// Moves the camera to follow `ball`. `seconds` is the time since the last call.
    pub fn chase(&mut self, ball: Particle, world: &World, seconds: f64) {
        self.motion.follow(ball, self.right(), seconds);
        self.seconds += seconds;
        self.since_turned += seconds;

        let view = (self.axes(), half_tangent(self.field_of_view()));
        let lag = view.0.transpose() * self.motion.lag() * LAG_WEIGHTS
            + DVec3::Z * (KICK[1] * self.motion.kick);
        let wanted = self.steady_arm() + lag * f64::from(self.settings.lags);
        self.position = self.arm.place(ball, wanted, view, world, seconds);
    }

    pub fn eye(&self) -> Eye {
        let field_of_view = self.field_of_view().to_radians() as f32;
        let mut eye = Eye::looking_at(Vec3::ZERO, self.forward().as_vec3(), field_of_view);
        let amplitude = self.motion.shake * self.settings.shake.to_radians();
        let shake = |hertz: f64| (amplitude * trig::sin(self.seconds * hertz * TAU)) as f32;
        let roll = (self.motion.lean.clamp(-1.0, 1.0) * self.settings.roll.to_radians()) as f32;
        eye.rotation *=
            Quat::from_rotation_z(shake(7.0) - roll) * Quat::from_rotation_x(shake(11.0));
        Eye { position: self.position.as_vec3(), ..eye }
    }

    /// The camera's velocity, for the effects that show speed. `None` if those are turned off.
    pub fn shown_velocity(&self) -> Option<DVec3> {
        self.settings.shows_speed.then_some(self.motion.velocity)
    }

    /// The vector from `ball` to whatever is under the crosshair.
    pub fn aim(&self, ball: DVec3, world: &World, reach: f64) -> DVec3 {
        let sight = self.sight(ball, world, reach);
        sight.at(world.ray(sight, Layers::MASSIVE).map_or(reach, |strike| strike.distance)) - ball
    }

    /// The point at which to draw the crosshair.
    pub fn crosshair(&self, ball: DVec3, world: &World) -> DVec3 {
        self.sight(ball, world, CROSSHAIR_DISTANCE).at(CROSSHAIR_DISTANCE)
    }

    /// The horizontal unit vector that the camera faces along.
    pub fn heading(&self) -> DVec3 {
        trig::heading(self.look.x)
    }

    pub fn right(&self) -> DVec3 {
        self.heading().cross(DVec3::Y)
    }

    /// The line of aim. It is that of the camera in steady flight, so neither the lag nor a wall
    /// that pushes the camera can move a shot. It starts level with the ball, so nothing between the
    /// camera and the ball can be aimed at.
    fn sight(&self, ball: DVec3, world: &World, length: f64) -> Ray {
        let direction = trig::raised(self.heading(), self.look.y);
        let rise = Ray::between(ball, ball + (self.axes() * self.steady_arm()).across(direction));
        let room = world.sweep(rise, arm::CLEARANCE, Layers::MASSIVE).map(|it| it.distance);
        Ray { origin: rise.at(room.unwrap_or(rise.length)), direction, length }
    }

    /// The camera's right, up and backward directions.
    fn axes(&self) -> DMat3 {
        let (right, forward) = (self.right(), self.forward());
        DMat3::from_cols(right, right.cross(forward), -forward)
    }

    /// The vector from the ball to the camera in steady flight, along [`Self::axes`].
    fn steady_arm(&self) -> DVec3 {
        DVec3::new(0.0, BALL_DEPTH * half_tangent(self.steady_field_of_view()), 1.0) * DISTANCE
    }

    /// The direction of the picture's centre. When the player aims high it is below the aim, so
    /// that the street ahead stays in the picture.
    fn forward(&self) -> DVec3 {
        let highest = MAX_CROSSHAIR_HEIGHT * half_tangent(self.settings.field_of_view[0]);
        let highest = trig::atan2(highest, 1.0) * f64::from(self.settings.raises_crosshair);
        // Smoothstep's steepest slope is 1.5. Any more lift would tilt the view down as the aim rose.
        let highest = highest.min(0.9 * (HIGH_PITCH - RESTING_PITCH) / 1.5);
        let fraction = ramp(self.look.y, RESTING_PITCH, HIGH_PITCH);
        let lift = highest * fraction * fraction * (3.0 - 2.0 * fraction);
        trig::raised(self.heading(), self.look.y - lift)
    }

    /// The vertical field of view, with the kick of a fling (degrees).
    fn field_of_view(&self) -> f64 {
        let kick = KICK[0] * self.motion.kick * f64::from(self.settings.lags);
        (self.steady_field_of_view() + kick).min(CameraSettings::WIDEST)
    }

    fn steady_field_of_view(&self) -> f64 {
        let [at_rest, at_speed] = self.settings.field_of_view;
        at_rest + (at_speed - at_rest) * self.motion.speed_fraction
    }
}

/// The tangent of half of an angle in degrees.
fn half_tangent(degrees: f64) -> f64 {
    let direction = trig::heading(degrees.to_radians() / 2.0);
    direction.z / direction.x
}

/// The yaw and pitch of `direction`, with the pitch raised to at least `RESTING_PITCH`.
fn angles(direction: DVec3) -> DVec2 {
    trig::angles(direction).max(DVec2::new(f64::MIN, RESTING_PITCH))
}

/// The fraction of a gap that exponential decay closes in `seconds`. Easing by it gives the same
/// result at any frame rate.
fn ease(rate: f64, seconds: f64) -> f64 {
    1.0 - trig::exp(-rate * seconds)
}
