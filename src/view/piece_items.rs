//! Turns a piece of the city into items to draw, by choosing its mesh and its materials.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};

use crate::assets::{Catalogue, Facade, FacadeKind};
use crate::city::{Family, Finish, Form, Piece};
use crate::frame::{Instance, Item, Model, Shading};
use crate::math::Shape;

/// A wider cylinder uses the many-sided tower mesh (m). Up to this radius, the coarse mesh stays
/// within 4 cm of the true curve.
const TOWER_RADIUS: f64 = 1.1;

/// Appends the items that draw `piece` to `items`.
pub fn add_items(piece: &Piece, catalogue: &Catalogue, items: &mut Vec<Item>) {
    let (mut instance, whole) = collider_instance(piece);
    let (shading, materials) = shading_and_layers(piece, catalogue);
    instance.materials = materials;
    // The built-in metal is pale and needs a tint. A scan has its own colour, so its tint is faded.
    if piece.finish == Finish::Metal && !catalogue.is_built_in(materials[0]) {
        instance.tint[..3].iter_mut().for_each(|channel| *channel = 204 + *channel / 5);
    }
    instance.flags |= match piece.finish {
        Finish::Lamp => Instance::LAMP,
        Finish::Bark => Instance::BARK,
        _ => 0,
    };
    let mut add = |model: Model, instance: Instance| items.push(Item { shading, model, instance });
    let size = instance.size;
    match piece.form {
        Form::Whole if whole == Model::Cylinder && shading != Shading::Painted => {
            add(Model::Tower, instance)
        }

        Form::Whole => add(whole, instance),
        Form::Cone => add(Model::Cone, instance),
        Form::Foliage => add(
            Model::Foliage,
            instance.turned(Quat::from_rotation_y((piece.variation % 628) as f32 / 100.0)),
        ),
        Form::Car { reversed } => {
            let (size, turn) = if size.x > size.z {
                (size, 0.0)
            } else {
                (Vec3::new(size.z, size.y, size.x), -FRAC_PI_2)
            };
            add(
                Model::Car,
                Instance { size, ..instance }
                    .turned(Quat::from_rotation_y(turn + PI * f32::from(reversed))),
            );
        }
        Form::Lattice => sections(instance).for_each(|section| add(Model::Truss, section)),
    }
}

/// The instance and the mesh that match the piece's collider.
pub fn collider_instance(piece: &Piece) -> (Instance, Model) {
    let bounds = piece.shape.bounds();
    let mut instance =
        Instance::new(bounds.center().as_vec3(), bounds.size().as_vec3(), piece.tint);
    instance.variation = piece.variation;
    let model = match piece.shape {
        Shape::Box(_) => Model::Box,
        Shape::Sphere { .. } => Model::Sphere,
        Shape::Cylinder { radius, .. } => {
            instance.flags = Instance::ROUND;
            if radius > TOWER_RADIUS { Model::Tower } else { Model::Cylinder }
        }
    };
    (instance, model)
}

/// The piece's shading mode, and the texture layers of its sides and its top.
pub fn shading_and_layers(piece: &Piece, catalogue: &Catalogue) -> (Shading, [u16; 2]) {
    let pick = |layers: &[u16]| layers[(piece.variation >> 8) as usize % layers.len()];
    let facade_of = |family: Family| facade(catalogue, family, piece.variation);
    match piece.finish {
        Finish::Windows(family) => {
            (Shading::Windows, [pick(&facade_of(family).windows), pick(&catalogue.roofs)])
        }
        Finish::Shops(family) => {
            (Shading::Windows, [facade_of(family).shop, pick(&catalogue.roofs)])
        }
        Finish::Wall(family) => (Shading::Textured, [facade_of(family).wall; 2]),
        Finish::Deck(family) => {
            (Shading::Textured, [facade_of(family).wall, pick(&catalogue.roofs)])
        }
        Finish::Pavement => (Shading::Textured, [pick(&catalogue.pavements); 2]),
        Finish::Lawn => (Shading::Textured, [catalogue.lawn; 2]),
        Finish::Metal => (Shading::Textured, [pick(&catalogue.metals); 2]),
        Finish::Paint | Finish::Lamp | Finish::Bark => (Shading::Painted, [0; 2]),
    }
}

/// Picks one of the catalogue's facades for `family`, by the building's random `variation`.
fn facade(catalogue: &Catalogue, family: Family, variation: u32) -> Facade {
    let kind = match family {
        Family::Brick => FacadeKind::Brick,
        Family::Stone => FacadeKind::Stone,
        Family::Concrete => FacadeKind::Concrete,
        Family::Tile => FacadeKind::Tile,
        Family::Cladding => FacadeKind::Cladding,
    };
    let mut suited = catalogue.facades_for(kind);
    suited
        .nth((variation >> 16) as usize % suited.clone().count())
        .expect("a catalogue has a facade")
}

/// Splits a lattice into a row of nearly cubic sections along its longest side.
fn sections(whole: Instance) -> impl Iterator<Item = Instance> {
    let axis = Vec3::AXES[whole.size.max_position()];
    let (length, width) = (whole.size.max_element(), whole.size.min_element());
    let count = (length / width).round();
    let turn = Quat::from_rotation_arc(Vec3::Y, axis);
    let size = (turn.inverse() * whole.size).abs().with_y(length / count);
    (0..count as u32).map(move |index| {
        let center = whole.center + axis * (length * ((index as f32 + 0.5) / count - 0.5));
        Instance { center, size, ..whole }.turned(turn)
    })
}
