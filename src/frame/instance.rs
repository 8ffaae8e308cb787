//! One copy of a mesh.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

#[derive(Clone, Copy)]
pub struct Item {
    pub shading: Shading,
    pub model: Model,
    pub instance: Instance,
}

/// In the order of drawing: what hides the most comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    Windows,
    Textured,
    Painted,
    Prop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Model {
    Box,
    /// A cylinder with enough sides to be swung round.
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
    /// One of an artist's models, by its index.
    Prop(u16),
}

/// Mirrored by `Instance` in shaders/pieces.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    pub center: Vec3,
    /// The surface layers of its sides and of its top.
    pub materials: [u16; 2],
    /// Before it is turned.
    pub size: Vec3,
    /// sRGB, and how strongly its glowing parts glow.
    pub tint: [u8; 4],
    /// Only a painted instance may be turned.
    pub rotation: Quat,
    /// How far its flexible parts are raised, and folded in.
    pub pose: [f32; 2],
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
    /// Its texture wraps round it.
    pub const ROUND: u32 = 1;
    /// All of it glows when the city's lights are on.
    pub const LAMP: u32 = 2;
    /// It moves, and yet the rules know of it, so the layers view keeps it.
    pub const COLLIDES: u32 = 4;
    /// It is a tree's trunk.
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

    /// `strength` is from 0 to 1.
    pub fn glowing(mut self, strength: f32) -> Self {
        self.tint[3] = (strength * 255.0) as u8;
        self
    }

    pub fn painted(self, model: Model) -> Item {
        Item { shading: Shading::Painted, model, instance: self }
    }

    /// The two far corners of a box that holds it.
    pub fn bounds(&self) -> [Vec3; 2] {
        let reach = glam::Mat3::from_quat(self.rotation).abs() * self.size / 2.0;
        [self.center - reach, self.center + reach]
    }
}
