//! Plain data that describes a scene, and one picture of it. Knows neither the game nor the GPU.

mod effects;
mod instance;
mod scene;

use bytemuck::{Pod, Zeroable};
pub use effects::{DebugView, Effect, Effects};
use glam::{Quat, Vec3};
pub use instance::{Instance, Item, Model, Shading};
pub use scene::{LEVEL, Scene, Skyline, Visibility};

/// Everything that differs from one picture of a [`Scene`] to the next.
#[derive(Default)]
pub struct Frame {
    pub eye: Eye,
    /// The time that animates the water and the speed lines.
    pub seconds: f32,
    /// The centre and radius of the one moving thing that casts a shadow.
    pub ball: Option<(Vec3, f32)>,
    /// The instances that move, and so are not part of the scene.
    pub movers: Vec<Item>,
    pub wires: Vec<Wire>,
    pub sprites: Vec<Sprite>,
    /// The strength of the speed lines, from 0 to 1.
    pub speed_lines: f32,
}

/// The camera's pose and lens for one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Eye {
    pub position: Vec3,
    /// With no rotation, the eye looks along -z with y up.
    pub rotation: Quat,
    /// The vertical field of view (rad).
    pub field_of_view: f32,
}

/// One straight length of rope, cable or trail.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Wire {
    pub start: Vec3,
    pub width: f32,
    pub end: Vec3,
    /// The emitted radiance, as a multiple of `color`.
    pub glow: f32,
    /// An sRGB colour, and the opacity.
    pub color: [u8; 4],
}

/// A puff of dust.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Sprite {
    pub center: Vec3,
    /// The radius when the puff is full grown (m).
    pub radius: f32,
    /// The fraction of the puff's life that has passed.
    pub age: f32,
}

impl Eye {
    /// The distance to the near plane (m).
    pub const NEAR: f32 = 0.1;

    /// An eye with no roll. If it looks straight up or down, the picture's top is towards +x.
    pub fn looking_at(position: Vec3, target: Vec3, field_of_view: f32) -> Self {
        let forward = (target - position).normalize_or(Vec3::X);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::Z * -forward.y.signum());
        let axes = glam::Mat3::from_cols(right, right.cross(forward), -forward);
        Self { position, rotation: Quat::from_mat3(&axes), field_of_view }
    }

    /// The unit forward vector, and the vectors from its tip to the picture's right and top edges.
    pub fn axes(&self, aspect: f32) -> [Vec3; 3] {
        let half = (self.field_of_view / 2.0).tan();
        [Vec3::NEG_Z, Vec3::X * half * aspect, Vec3::Y * half].map(|axis| self.rotation * axis)
    }

    /// The x and y of `point` in the picture, from -1 to 1 with y up, and in z its depth (m).
    pub fn project(&self, point: Vec3, aspect: f32) -> Vec3 {
        let [forward, right, up] = self.axes(aspect);
        let (offset, depth) = (point - self.position, (point - self.position).dot(forward));
        let across =
            |axis: Vec3| offset.dot(axis) / (axis.length_squared() * depth.abs().max(1e-3));
        Vec3::new(across(right), across(up), depth)
    }
}
