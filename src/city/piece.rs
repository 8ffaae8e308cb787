//! A piece is a shape, a finish and a layer. One list of them is both drawn and collided with.

use glam::DVec3;

use crate::math::{Aabb, Shape};
use crate::world::Layer;

/// A colour in sRGB, by which a piece's finish is multiplied.
pub type Tint = [u8; 3];

pub const UNTINTED: Tint = [255; 3];
pub const IRON: Tint = [52, 56, 58];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub shape: Shape,
    pub layer: Layer,
    pub form: Form,
    pub finish: Finish,
    pub tint: Tint,
    /// Shared by the pieces of one building. It picks among scans, and varies windows and grime.
    pub variation: u32,
}

/// What is drawn within the shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The shape itself.
    Whole,
    Cone,
    Lattice,
    Foliage,
    /// `reversed` faces towards the negative end of its longer side.
    Car {
        reversed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Whole bays and floors of windows.
    Windows(Family),
    /// Whole bays of one ground floor.
    Shops(Family),
    Wall(Family),
    /// A wall with roofing on top.
    Deck(Family),
    Pavement,
    Lawn,
    Metal,
    Paint,
    /// Paint that glows when the city's lights are on.
    Lamp,
    Bark,
}

/// What a building is faced with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Brick,
    Stone,
    Concrete,
    Tile,
    Cladding,
}

impl Piece {
    pub fn new(shape: Shape, finish: Finish) -> Self {
        Self {
            shape,
            layer: Layer::Building,
            form: Form::Whole,
            finish,
            tint: UNTINTED,
            variation: 0,
        }
    }

    /// A box whose underside is centred on `foot`.
    pub fn block(foot: DVec3, size: DVec3, finish: Finish) -> Self {
        let half = size.with_y(0.0) / 2.0;
        Self::new(Shape::Box(Aabb::spanning(foot - half, foot + half + DVec3::Y * size.y)), finish)
    }

    pub fn column(base: DVec3, radius: f64, height: f64, finish: Finish) -> Self {
        Self::new(Shape::Cylinder { base, radius, height }, finish)
    }

    pub fn on(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }

    pub fn clutter(self) -> Self {
        self.on(Layer::Clutter)
    }

    pub fn tinted(self, tint: Tint) -> Self {
        Self { tint, ..self }
    }

    pub fn formed(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub fn varied(self, variation: u32) -> Self {
        Self { variation, ..self }
    }
}

/// The size of a box that is `length` along the compass direction `along`.
pub fn sized(along: DVec3, length: f64, height: f64, width: f64) -> DVec3 {
    (along.abs() * length + along.cross(DVec3::Y).abs() * width).with_y(height)
}
