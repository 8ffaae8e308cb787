//! One texel of a window map: what is painted there, and how much of the wall shows through it.

use std::ops::{Add, Mul};

use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Paint {
    /// The albedo that is added to what shows of the wall, in linear light.
    pub color: Vec3,
    /// The fraction of the wall's albedo that shows. A stain lowers it and adds no colour.
    pub wall: f32,
    /// The tangent-space normal, which the wall's own is added to.
    pub normal: Vec3,
    pub roughness: f32,
    /// The fraction of the texel that is glass.
    pub glass: f32,
}

impl Paint {
    /// Leaves the wall as it is.
    pub const CLEAR: Self =
        Self { color: Vec3::ZERO, wall: 1.0, normal: Vec3::Z, roughness: 0.9, glass: 0.0 };

    pub fn opaque(color: Vec3, roughness: f32) -> Self {
        Self { color, wall: 0.0, roughness, ..Self::CLEAR }
    }

    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        self * (1.0 - fraction) + other * fraction
    }

    /// Multiplies the albedo by `factor`, whether it is the paint's or the wall's.
    pub fn darken(&mut self, factor: f32) {
        self.color *= factor;
        self.wall *= factor;
    }
}

impl Add for Paint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            color: self.color + other.color,
            wall: self.wall + other.wall,
            normal: self.normal + other.normal,
            roughness: self.roughness + other.roughness,
            glass: self.glass + other.glass,
        }
    }
}

impl Mul<f32> for Paint {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self {
            color: self.color * weight,
            wall: self.wall * weight,
            normal: self.normal * weight,
            roughness: self.roughness * weight,
            glass: self.glass * weight,
        }
    }
}
