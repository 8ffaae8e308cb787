//! An instance of a mesh: which mesh it is, how it is shaded, and where it stands.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

/// One thing to draw.
#[derive(Clone, Copy)]
pub struct Item {
    pub shading: Shading,
    pub model: Model,
    pub instance: Instance,
}

/// Picks an item's shader. Items are drawn in this order, so the best occluders come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    Windows,
    Textured,
    Painted,
    Prop,
}

/// Picks an item's mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Model {
    Box,
    /// A cylinder with enough sides that a rope wrapped round it seems to touch it.
    Tower,
    Cylinder,
    Cone,
    Sphere,
    Truss,
    Car,
    Foliage,
    MiddleFoliage,
    FarFoliage,
    Ball,
    Ring,
    Pigeon,
    Flag,
    /// An imported model, by its index.
    Prop(u16),
}

/// The per-instance vertex data. `Instance` in shaders/instance.wgsl mirrors it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    pub center: Vec3,
    /// The texture layers of the sides and of the top.
    pub materials: [u16; 2],
    /// The size before rotation (m).
    pub size: Vec3,
    /// An sRGB colour, and the strength of the mesh's emissive parts.
    pub tint: [u8; 4],
    /// The textured and window shaders ignore this, so their instances must not be rotated.
    pub rotation: Quat,
    /// How far the flexible parts, such as wings, are raised and folded in.
    pub pose: [f32; 2],
    /// The seed of the instance's random detail.
    pub variation: u32,
    pub flags: u32,
}

impl Model {
    pub const BUILT_IN: [Self; 14] = [
        Self::Box,
        Self::Tower,
        Self::Cylinder,
        Self::Cone,
        Self::Sphere,
        Self::Truss,
        Self::Car,
        Self::Foliage,
        Self::MiddleFoliage,
        Self::FarFoliage,
        Self::Ball,
        Self::Ring,
        Self::Pigeon,
        Self::Flag,
    ];
}

impl Instance {
    /// Flags a cylinder, whose texture wraps round it.
    pub const ROUND: u32 = 1;
    /// Flags an instance that glows all over when the city's lights are on.
    pub const LAMP: u32 = 2;
    /// Flags a moving instance that is also a collider, which the layers view therefore shows.
    pub const COLLIDES: u32 = 4;
    /// Flags a tree's trunk, which is given bark.
    pub const BARK: u32 = 8;

    pub fn new(center: Vec3, size: Vec3, [red, green, blue]: [u8; 3]) -> Self {
        Self {
            center,
            size,
            tint: [red, green, blue, 0],
            rotation: Quat::IDENTITY,
            ..Zeroable::zeroed()
        }
    }

    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the strength of the emissive parts, from 0 to 1.
    pub fn glowing(mut self, strength: f32) -> Self {
        self.tint[3] = (strength * 255.0) as u8;
        self
    }

    pub fn painted(self, model: Model) -> Item {
        Item { shading: Shading::Painted, model, instance: self }
    }

    /// The minimum and maximum corners of the axis-aligned bounding box.
    pub fn bounds(&self) -> [Vec3; 2] {
        let half_size = glam::Mat3::from_quat(self.rotation).abs() * self.size / 2.0;
        [self.center - half_size, self.center + half_size]
    }
}
