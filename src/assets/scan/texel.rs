//! The material properties at one pixel of a surface, with the arithmetic to filter them.

use std::ops::{Add, Mul};

use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Texel {
    /// The albedo, in linear light.
    pub color: Vec3,
    /// The tangent-space normal: x is right, y is up the image, and z is out of the surface.
    pub normal: Vec3,
    pub roughness: f32,
    /// The fraction of the sky's light that reaches the texel.
    pub occlusion: f32,
    /// The fraction of the texel that is bare metal.
    pub metal: f32,
    /// The fraction of the texel that is glass.
    pub glass: f32,
}

impl Texel {
    pub fn flat(color: Vec3, roughness: f32) -> Self {
        Self { color, normal: Vec3::Z, roughness, occlusion: 1.0, metal: 0.0, glass: 0.0 }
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
