//! One point of a surface.

use std::ops::{Add, Mul};

use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Texel {
    /// Linear.
    pub color: Vec3,
    /// x is right, y is up the image, and z is out of the surface.
    pub normal: Vec3,
    pub roughness: f32,
    /// The share of the sky's light that reaches it.
    pub occlusion: f32,
    /// The share of it that is bare metal, and that is glass.
    pub metal: f32,
    pub glass: f32,
}

impl Texel {
    pub fn flat(color: Vec3, roughness: f32) -> Self {
        Self { color, normal: Vec3::Z, roughness, occlusion: 1.0, metal: 0.0, glass: 0.0 }
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }
}

impl Add for Texel {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            color: self.color + other.color,
            normal: self.normal + other.normal,
            roughness: self.roughness + other.roughness,
            occlusion: self.occlusion + other.occlusion,
            metal: self.metal + other.metal,
            glass: self.glass + other.glass,
        }
    }
}

impl Mul<f32> for Texel {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self {
            color: self.color * weight,
            normal: self.normal * weight,
            roughness: self.roughness * weight,
            occlusion: self.occlusion * weight,
            metal: self.metal * weight,
            glass: self.glass * weight,
        }
    }
}
