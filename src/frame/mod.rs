//! Plain data that describes a scene, and one picture of it. Knows neither the game nor the GPU.

mod effects;
mod instance;
mod light;
mod material;
mod scene;

use bytemuck::{Pod, Zeroable};
pub use effects::{DebugView, Effect, Effects};
use glam::{Quat, Vec3, Vec4};
pub use instance::{Instance, Item, Model, Shading};
pub use light::Light;
pub use material::{Material, MaterialIds};
pub use scene::{LEVEL, Occluder, Scene, Skyline, Visibility};

/// Everything that differs from one picture of a [`Scene`] to the next.
#[derive(Clone, Default)]
pub struct Frame {
    pub eye: Eye,
    /// The time that animates the water and the lights.
    pub seconds: f32,
    /// The centre and radius of the one moving thing that casts a shadow.
    pub ball: Option<(Vec3, f32)>,
    /// The axis along which the ball is stretched, and in w the fraction by which it is longer.
    pub ball_stretch: Vec4,
    /// The instances that move, and so are not part of the scene.
    pub movers: Vec<Item>,
    pub wires: Vec<Wire>,
    pub sprites: Vec<Sprite>,
    /// The lights that move.
    pub lights: Vec<Light>,
    /// How long the picture is exposed, which blurs what moves (s).
    pub exposure_time: f32,
    /// How far the eye moves while the picture is exposed, which blurs near things (m).
    pub eye_travel: Vec3,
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

/// One straight length of rope or cable, or a streak of light.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Wire {
    pub start: Vec3,
    pub width: f32,
    pub end: Vec3,
    /// The emitted radiance, as a multiple of `color`.
    pub glow: f32,
    /// An sRGB colour, and the opacity.
    pub color: [u8; 4],
    /// How many turns of braid lie before the start and before the end. A plain wire has none.
    pub braid: [f32; 2],
}

/// A soft disc that faces the eye: a puff of dust or spray, or a part of the trail.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Sprite {
    pub center: Vec3,
    pub radius: f32,
    /// The emitted radiance, as a multiple of `color`.
    pub glow: f32,
    /// An sRGB colour, and the opacity at the centre.
    pub color: [u8; 4],
}

impl Wire {
    /// An opaque wire that does not glow.
    pub fn new([start, end]: [Vec3; 2], width: f32, [red, green, blue]: [u8; 3]) -> Self {
        Self { start, end, width, color: [red, green, blue, 255], ..Self::default() }
    }

    /// A wire that only adds light to the picture, and so hides nothing.
    pub fn of_light(ends: [Vec3; 2], width: f32, glow: f32, tint: [u8; 3]) -> Self {
        Self::new(ends, width, tint).glowing(glow).with_alpha(0)
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub fn with_alpha(mut self, alpha: u8) -> Self {
        self.color[3] = alpha;
        self
    }
}

impl Sprite {
    /// A puff that grows towards `radius` and fades, as `age` runs from 0 to 1.
    pub fn puff(center: Vec3, radius: f32, age: f32, [red, green, blue]: [u8; 3]) -> Self {
        let left = 1.0 - age;
        let color = [red, green, blue, (128.0 * left * left) as u8];
        Self { center, radius: radius * (1.0 - 0.7 * left.powi(3)), glow: 0.0, color }
    }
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

    /// How far away `point` looks (m). A long lens makes it look nearer than it is.
    pub fn apparent_distance(&self, point: Vec3) -> f32 {
        /// The narrowest field of view that does not magnify (rad).
        const NORMAL_LENS: f32 = 0.87;
        point.distance(self.position) * (self.field_of_view / NORMAL_LENS).min(1.0)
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
