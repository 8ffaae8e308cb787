//! What the parts of a place are made of.

use crate::city::plan::piece::{self, Tint, UNTINTED};
use crate::city::{Family, Finish, Form};
use crate::world::Layer;

#[derive(Clone, Copy)]
pub struct Material {
    pub finish: Finish,
    pub tint: Tint,
    pub form: Form,
    /// The collision layer, or `None` for decoration.
    pub layer: Option<Layer>,
}

pub const WHITE: Tint = [236, 236, 230];

pub const CONCRETE: Material = Material::new(Finish::Wall(Family::Concrete), UNTINTED);
pub const STONE: Material = Material::new(Finish::Wall(Family::Stone), [232, 222, 206]);
pub const BRICK: Material = Material::new(Finish::Wall(Family::Brick), UNTINTED);
pub const PAVING: Material = Material::new(Finish::Pavement, UNTINTED).on(Layer::Terrain);
pub const LAWN: Material = Material::new(Finish::Lawn, UNTINTED).on(Layer::Terrain);
pub const IRON: Material = Material::paint(piece::IRON);
pub const GLASS: Material = Material::new(Finish::Gloss, [24, 34, 44]);
pub const WARM_LIGHT: Material = Material::light([255, 222, 170]);
pub const WARNING_LIGHT: Material = Material::light([255, 40, 24]);

impl Material {
    pub const fn new(finish: Finish, tint: Tint) -> Self {
        Self { finish, tint, form: Form::Whole, layer: Some(Layer::Building) }
    }

    pub const fn steel(tint: Tint) -> Self {
        Self::new(Finish::Steel, tint)
    }

    pub const fn paint(tint: Tint) -> Self {
        Self::new(Finish::Paint, tint)
    }

    pub const fn light(tint: Tint) -> Self {
        Self::new(Finish::Lamp, tint).decoration()
    }

    pub const fn lattice(tint: Tint) -> Self {
        Self::paint(tint).formed(Form::Lattice)
    }

    pub const fn railing(tint: Tint) -> Self {
        Self::paint(tint).formed(Form::Railing).decoration()
    }

    pub const fn formed(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub const fn on(self, layer: Layer) -> Self {
        Self { layer: Some(layer), ..self }
    }

    pub const fn decoration(self) -> Self {
        Self { layer: None, ..self }
    }
}
