//! Defines `Piece`, the unit that the city is built from: a shape, a finish and a collision layer.
//! One list of pieces is both drawn and collided with, so the two cannot disagree.

use glam::DVec3;

use crate::math::{Aabb, Beam, Polygon, Prism, Shape};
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
    /// Random bits shared by the pieces of one building. They choose among the scanned materials,
    /// and vary the windows and grime.
    pub variation: u32,
}

/// The mesh that is drawn inside a piece's collision shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The shape itself.
    Whole,
    /// The shape itself, with a faded advertisement painted on its sides.
    Advert,
    /// The shape itself, painted as a row of seats with people in most of them.
    Crowd,
    /// The shape itself, which lies round another, so that only its edge shows.
    Hoop,
    Cone,
    Lattice,
    Foliage,
    /// Posts and rails along the piece's length.
    Railing,
    /// A floor, with a railing on every side but the one that faces back along its width.
    Balcony,
    /// A car faces the positive end of its longer axis, or the negative end if `reversed`.
    Car {
        reversed: bool,
    },
}

/// The kind of surface that a piece has. `view` chooses the actual material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// A wall of windows, a whole number of bays wide and floors high.
    Windows(Family),
    /// A ground floor of shop fronts, a whole number of bays wide.
    Shops(Family),
    Wall(Family),
    /// A wall with roofing on top.
    Deck(Family),
    Pavement,
    Lawn,
    Metal,
    Paint,
    /// Paint that has weathered, for large structures.
    Steel,
    /// Dark glass, or anything else that is polished.
    Gloss,
    /// An advertisement, which is lit at night.
    Poster,
    /// Paint that glows when the city's lights are on.
    Lamp,
    Bark,
    /// The upright planks of a wooden tank.
    Staves,
}

/// The kind of material on a building's facade.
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

    /// A level box whose underside is centred on `foot`. `size` is its length along the level unit
    /// vector `along`, its height and its width.
    pub fn bar(foot: DVec3, along: DVec3, size: [f64; 3], finish: Finish) -> Self {
        let [length, height, width] = size;
        if along.x == 0.0 || along.z == 0.0 {
            return Self::block(foot, size_along(along, length, height, width), finish);
        }
        Self::turned_bar(foot, along, size, finish)
    }

    /// Like [`Self::bar`], but the piece keeps its direction even if that is along an axis. A form
    /// with a front and a back needs that.
    pub fn turned_bar(foot: DVec3, along: DVec3, size: [f64; 3], finish: Finish) -> Self {
        let [length, height, width] = size;
        let (middle, half) = (foot + DVec3::Y * (height / 2.0), along * (length / 2.0));
        Self::beam(middle - half, middle + half, [width, height], finish)
    }

    /// A beam at any slope. `section` is its width and its height.
    pub fn beam(from: DVec3, to: DVec3, [width, height]: [f64; 2], finish: Finish) -> Self {
        Self::new(Shape::Beam(Beam::between(from, to, width, height)), finish)
    }

    pub fn prism(footprint: Polygon, [bottom, top]: [f64; 2], finish: Finish) -> Self {
        Self::new(Shape::Prism(Prism { footprint, bottom, top }), finish)
    }

    /// An upright cylinder that stands on `base`.
    pub fn column(base: DVec3, radius: f64, height: f64, finish: Finish) -> Self {
        Self::new(Shape::Cylinder { base, radius, height }, finish)
    }

    pub fn on(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }

    /// Moves the piece to the layer that only the ball collides with.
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

/// The size of a box whose `length` lies along `along`, one of the compass directions.
pub fn size_along(along: DVec3, length: f64, height: f64, width: f64) -> DVec3 {
    (along.abs() * length + along.cross(DVec3::Y).abs() * width).with_y(height)
}
