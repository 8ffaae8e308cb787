//! A camera that flies where it is steered, through anything.

use glam::{DVec2, DVec3};

use crate::frame::Eye;
use crate::math::trig;

/// In m/s.
const SPEED: f64 = 30.0;

pub struct FreeCamera {
    place: DVec3,
    /// Bearing and elevation.
    look: DVec2,
}

impl FreeCamera {
    pub fn from(eye: Eye) -> Self {
        let forward = eye.axes(1.0)[0].as_dvec3();
        Self { place: eye.position.as_dvec3(), look: trig::angles(forward) }
    }

    /// `turn` is in degrees, and `way` is right, forward and up.
    pub fn fly(&mut self, turn: DVec2, way: DVec3, seconds: f64) {
        self.look += turn.map(f64::to_radians);
        self.look.y = self.look.y.clamp(-1.5, 1.5);
        let right = trig::heading(self.look.x).cross(DVec3::Y);
        self.place +=
            (right * way.x + self.forward() * way.y + DVec3::Y * way.z) * (SPEED * seconds);
        self.place.y = self.place.y.max(0.5);
    }

    pub fn eye(&self) -> Eye {
        Eye::looking_at(
            self.place.as_vec3(),
            (self.place + self.forward() * 100.0).as_vec3(),
            65_f32.to_radians(),
        )
    }

    fn forward(&self) -> DVec3 {
        trig::raised(trig::heading(self.look.x), self.look.y)
    }
}
