//! Simulates the ring of dust or spray that the ball throws up when it hits a surface or water,
//! and that a hook raises where it bites.

use std::f32::consts::TAU;

use glam::{DVec3, IVec2, Vec3};

use super::DT;
use crate::math::noise;
use crate::sim::Event;

const PUFFS_PER_RING: i32 = 14;
const MAX_PUFFS: usize = 128;
/// The lowest impact speed that raises dust (m/s).
const MIN_IMPACT_SPEED: f32 = 4.0;
/// A bite raises as much dust as an impact at this speed (m/s).
const BITE_SPEED: f32 = 16.0;

#[derive(Default)]
pub struct Dust {
    pub puffs: arrayvec::ArrayVec<Puff, MAX_PUFFS>,
    /// The number of rings raised so far, which seeds each ring's variation.
    rings: u32,
}

pub struct Puff {
    pub position: DVec3,
    velocity: Vec3,
    /// The fraction of the puff's lifetime that has passed.
    pub age: f32,
    lifetime: f32,
    /// The radius of the puff when it is fully grown (m).
    pub radius: f32,
    pub is_spray: bool,
}

impl Dust {
    pub fn step(&mut self, events: &[Event]) {
        self.puffs.retain(|puff| {
            puff.velocity *= 1.0 - 3.5 * DT;
            puff.position += ((puff.velocity + Vec3::Y * 0.3) * DT).as_dvec3();
            puff.age += DT / puff.lifetime;
            puff.age < 1.0
        });
        for event in events {
            let (point, normal, speed) = match *event {
                Event::Hit { point, normal, speed } => (point, normal.as_vec3(), speed as f32),
                Event::Skipped { point, speed } | Event::Splashed { point, speed } => {
                    (point, Vec3::Y, speed as f32)
                }
                Event::Bit { anchor, .. } => (anchor, Vec3::Y, BITE_SPEED),
                _ => continue,
            };
            if speed > MIN_IMPACT_SPEED {
                let is_spray = matches!(event, Event::Skipped { .. } | Event::Splashed { .. });
                self.raise(point, normal, (speed / 25.0).min(1.6), is_spray);
            }
        }
    }

    fn raise(&mut self, point: DVec3, normal: Vec3, strength: f32, is_spray: bool) {
        self.rings += 1;
        let (u, v) = normal.any_orthonormal_pair();
        for index in (0..PUFFS_PER_RING).take(MAX_PUFFS - self.puffs.len()) {
            let vary = |what: i32| 0.7 + 0.6 * noise::hash(IVec2::new(index, what), self.rings);
            let (sin, cos) = (TAU * (index as f32 + vary(0)) / PUFFS_PER_RING as f32).sin_cos();
            let outward = u * cos + v * sin;
            let radius = (0.35 + 0.9 * strength) * vary(1);
            self.puffs.push(Puff {
                position: point + (outward * 0.4 + normal * 0.25).as_dvec3(),
                velocity: outward * ((2.0 + 9.0 * strength) * vary(2)) + normal * (2.0 * radius),
                age: 0.0,
                lifetime: (0.7 + 0.6 * strength) * vary(3),
                radius,
                is_spray,
            });
        }
    }
}
