//! A free-flying camera that the player steers and that passes through solids.

use glam::{DVec2, DVec3};

use crate::frame::Eye;
use crate::math::{Ray, trig};

/// The camera's speed at full input (m/s).
const SPEED: f64 = 30.0;

pub struct FreeCamera {
    position: DVec3,
    /// The yaw from +x towards +z, and the pitch above the horizon (rad).
    look: DVec2,
    /// The vertical field of view (degrees).
    pub degrees: f32,
}

impl FreeCamera {
    pub fn from(eye: Eye) -> Self {
        let forward = eye.axes(1.0)[0].as_dvec3();
        Self { position: eye.position.as_dvec3(), look: trig::angles(forward), degrees: 65.0 }
    }

    /// Turns the camera by `turn` degrees, and moves it along `movement`: right, forward and up.
    pub fn fly(&mut self, turn: DVec2, movement: DVec3, seconds: f64) {
        self.look += turn.map(f64::to_radians);
        self.look.y = self.look.y.clamp(-1.5, 1.5);
        let right = trig::heading(self.look.x).cross(DVec3::Y);
        self.position += (right * movement.x + self.forward() * movement.y + DVec3::Y * movement.z)
            * (SPEED * seconds);
        self.position.y = self.position.y.max(0.5);
    }

    /// The ray through the middle of the picture.
    pub fn ray(&self, length: f64) -> Ray {
        Ray { origin: self.position, direction: self.forward(), length }
    }

    pub fn eye(&self) -> Eye {
        Eye::looking_at(
            self.position.as_vec3(),
            (self.position + self.forward() * 100.0).as_vec3(),
            self.degrees.to_radians(),
        )
    }

    fn forward(&self) -> DVec3 {
        trig::raised(trig::heading(self.look.x), self.look.y)
    }
}
