//! An instance of a mesh: which mesh it is, how it is shaded, and where it stands.

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3, Quat, Vec3};

use super::material::MaterialIds;

/// One thing to draw.
#[derive(Clone, Copy)]
pub struct Item {
    pub shading: Shading,
    pub model: Model,
    pub instance: Instance,
}

/// Picks an item's shader. Items are drawn in this order, so the best occluders come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Shading {
    Windows,
    /// A wall whose windows are shop fronts.
    Shops,
    Textured,
    Steel,
    Poster,
    Painted,
    /// One half of a road, from its middle to its kerb.
    Road,
    Land,
    Water,
    Prop,
}

/// Picks an item's mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Model {
    Box,
    /// One flat face: a rectangle, a trapezium or a triangle. See [`Instance::panel`].
    Panel,
    /// A cylinder with enough sides that a rope wrapped round it seems to touch it.
    Tower,
    Cylinder,
    Cone,
    Sphere,
    Truss,
    Railing,
    Balcony,
    Car,
    FarCar,
    Van,
    Bus,
    Carriage,
    Boat,
    Person,
    Foliage,
    MiddleFoliage,
    FarFoliage,
    Ball,
    Ring,
    RingCasing,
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
    pub materials: MaterialIds,
    /// The size before rotation (m).
    pub size: Vec3,
    /// An sRGB colour. Alpha is the strength of a painted mesh's emissive parts, or how much of its
    /// random brightness a textured one gives up.
    pub tint: [u8; 4],
    /// A textured cylinder must stay upright.
    pub rotation: Quat,
    /// How far the flexible parts, such as wings, are raised and folded in. For a panel, how far its
    /// top left and top right corners are drawn in, as fractions of its width. For a prop, the first
    /// is its scale, less 1.
    pub pose: [f32; 2],
    /// The seed of the instance's random detail. For a road, its number of lanes.
    pub variation: u32,
    pub flags: u32,
}

impl Shading {
    pub fn has_windows(self) -> bool {
        matches!(self, Self::Windows | Self::Shops)
    }

    /// Whether the sides and the top are each drawn with a material, as a building's are.
    pub fn is_building(self) -> bool {
        self.has_windows() || self == Self::Textured
    }

    /// Whether this is a part of the ground, which casts no shadow.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Road | Self::Land | Self::Water)
    }
}

impl Model {
    pub const BUILT_IN: [Self; 24] = [
        Self::Box,
        Self::Panel,
        Self::Tower,
        Self::Cylinder,
        Self::Cone,
        Self::Sphere,
        Self::Truss,
        Self::Railing,
        Self::Balcony,
        Self::Car,
        Self::FarCar,
        Self::Van,
        Self::Bus,
        Self::Carriage,
        Self::Boat,
        Self::Person,
        Self::Foliage,
        Self::MiddleFoliage,
        Self::FarFoliage,
        Self::Ball,
        Self::Ring,
        Self::RingCasing,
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
    /// Flags a panel, whose `pose` is its shape.
    pub const PANEL: u32 = 16;
    /// Flags a panel that is part of a larger level face. It is textured from the world's origin.
    pub const CAP: u32 = 32;
    /// Flags paint that is as smooth as glass.
    pub const GLOSS: u32 = 64;
    /// Flags the land beyond the water.
    pub const FAR: u32 = 128;
    /// Flag a road that starts at a junction, and one that ends at a junction.
    pub const JUNCTIONS: [u32; 2] = [256, 512];
    /// Flags something that the camera can pass through, which fades out as the camera nears it.
    pub const FADES: u32 = 1024;
    /// Flags a part of the ball. It is stretched with the ball, rim-lit, and never blurred.
    pub const CHARACTER: u32 = 2048;
    /// Flags an instance whose whole surface is emissive.
    pub const EMISSIVE: u32 = 4096;
    /// Flags a part of the ball that stays when a model replaces the ball.
    pub const LAUNCHER: u32 = 8192;
    /// Flags something that motion blur leaves sharp.
    pub const SHARP: u32 = 1 << 14;
    /// Flags a tree's crown, which the wind moves.
    pub const SWAYS: u32 = 1 << 15;
    /// Flags a person, whose `pose` swings the limbs.
    pub const PERSON: u32 = 1 << 16;
    /// Flags a vehicle whose lamps are on. The alpha of its tint is how hard it is braking.
    pub const VEHICLE: u32 = 1 << 17;
    /// Flags a painted instance whose `materials` hold its velocity. See [`Self::moving`].
    pub const MOVES: u32 = 1 << 18;
    /// Flags a wall that has an advertisement painted on it.
    pub const ADVERT: u32 = 1 << 19;
    /// Flags a row of seats that has people painted in it.
    pub const CROWD: u32 = 1 << 20;
    /// Flags paint that the weather has mottled. The pattern is fixed in the world, so it cannot move.
    pub const WORN: u32 = 1 << 21;
    /// Flags an upright cylinder that is made of planks.
    pub const STAVES: u32 = 1 << 22;
    /// Flags a disc of which only the edge shows, so that it is soon too small to draw.
    pub const HOOP: u32 = 1 << 23;
    /// A velocity is stored in steps of this size, about a byte of 128 (m/s).
    pub const VELOCITY_STEP: f32 = 0.25;

    pub fn new(center: Vec3, size: Vec3, [red, green, blue]: [u8; 3]) -> Self {
        Self {
            center,
            size,
            tint: [red, green, blue, 0],
            rotation: Quat::IDENTITY,
            ..Zeroable::zeroed()
        }
    }

    /// The panel with these corners, which run anticlockwise as seen from its front. The first two
    /// are its base. The other two must lie above the base, on a line that is parallel to it, and
    /// are one point in a triangle.
    pub fn panel(corners: [DVec3; 4], tint: [u8; 3]) -> Self {
        /// A panel is flat, but a size of zero could not be divided by (m).
        const THICKNESS: f64 = 0.001;
        let [left, right, top_right, top_left] = overlapping(corners);
        let (along, width) = (right - left).normalize_and_length();
        let (up, height) = (top_left - left).reject_from_normalized(along).normalize_and_length();
        let center = left.midpoint(right) + up * (height / 2.0);
        let size = DVec3::new(width, height, THICKNESS);
        Self {
            rotation: DQuat::from_rotation_axes(along, up, along.cross(up)).as_quat(),
            pose: [top_left - left, right - top_right]
                .map(|inset| (inset.dot(along) / width) as f32),
            flags: Self::PANEL,
            ..Self::new(center.as_vec3(), size.as_vec3(), tint)
        }
    }

    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Gives a painted instance, which has no use for materials, a velocity for motion blur.
    pub fn moving(self, velocity: Vec3) -> Self {
        let [side, top, windows] =
            (velocity / Self::VELOCITY_STEP + 128.5).to_array().map(|it| it as u8);
        Self {
            materials: MaterialIds { side, top, windows, padding: 0 },
            ..self.flagged(Self::MOVES)
        }
    }

    /// Sets the strength of the emissive parts, from 0 to 1.
    pub fn glowing(mut self, strength: f32) -> Self {
        self.tint[3] = (strength * 255.0) as u8;
        self
    }

    /// Makes the whole surface glow with a strength from 0 to 1.
    pub fn lit(self, strength: f32) -> Self {
        self.flagged(Self::EMISSIVE).glowing(strength)
    }

    pub fn flagged(self, flags: u32) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    /// A cylinder or a cone of `width`, whose axis runs from `from` to `to`.
    pub fn rod([from, to]: [Vec3; 2], width: f32, tint: [u8; 3]) -> Self {
        let (axis, length) = (to - from).normalize_and_length();
        Self::new(from.midpoint(to), Vec3::new(width, length.max(1e-4), width), tint)
            .turned(Quat::from_rotation_arc(Vec3::Y, axis))
    }

    pub fn painted(self, model: Model) -> Item {
        Item { shading: Shading::Painted, model, instance: self }
    }

    /// The minimum and maximum corners of the axis-aligned bounding box.
    pub fn bounds(&self) -> [Vec3; 2] {
        let half_size = glam::Mat3::from_quat(self.rotation).abs() * self.size / 2.0;
        if self.flags & Self::PANEL == 0 {
            return [self.center - half_size, self.center + half_size];
        }
        // A triangle's own corners give far tighter bounds than the rectangle that it is cut from.
        let [left, right] = self.pose;
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5 - right, 0.5], [left - 0.5, 0.5]]
            .map(|[x, y]| self.center + self.rotation * (Vec3::new(x, y, 0.0) * self.size));
        [Vec3::min, Vec3::max].map(|extreme| corners.into_iter().fold(corners[0], extreme))
    }
}

/// A panel's corners, with each side moved out a little. Neighbouring panels share no vertices, so
/// they must overlap to leave no crack.
fn overlapping(corners @ [left, right, top_right, top_left]: [DVec3; 4]) -> [DVec3; 4] {
    /// How far each side moves (m).
    const MARGIN: f64 = 0.005;
    /// A sliver grows by no more than this fraction, or its tips would stick far out.
    const MAX_GROWTH: f64 = 0.02;
    let along = (right - left).normalize();
    if top_left != top_right {
        let up = (top_left - left).reject_from_normalized(along).normalize();
        let shifts = [-along - up, along - up, along + up, up - along];
        return std::array::from_fn(|index| corners[index] + shifts[index] * MARGIN);
    }
    // Scaling a triangle about its incentre moves all three sides equally.
    let sides = DVec3::new(right.distance(top_left), left.distance(top_left), left.distance(right));
    let incentre = (left * sides.x + right * sides.y + top_left * sides.z) / sides.element_sum();
    let inradius = (incentre - left).reject_from_normalized(along).length();
    corners.map(|corner| corner + (corner - incentre) * (MARGIN / inradius).min(MAX_GROWTH))
}
