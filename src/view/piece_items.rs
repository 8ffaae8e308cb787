//! Turns a piece of the city into items to draw, by choosing its mesh and its materials.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};

use super::material_table::{Appearance, MaterialTable};
use super::shape_instances;
use crate::city::{Finish, Form, Piece};
use crate::frame::{Instance, Item, Model, Shading};
use crate::world::Layers;

/// The length of one section of a railing (m).
const RAILING_SECTION: f32 = 2.4;

/// Appends the items that draw `piece` to `items`.
pub fn add_items(piece: &Piece, table: &mut MaterialTable, items: &mut Vec<Item>) {
    shape_instances::each(&piece.shape, piece.tint, |model, mut instance| {
        // The top and the underside of a prism have no windows, and only a box has steel plates.
        let finish = match piece.finish {
            Finish::Windows(family) | Finish::Shops(family)
                if instance.flags & Instance::CAP != 0 =>
            {
                Finish::Deck(family)
            }
            Finish::Steel | Finish::Poster if !matches!(model, Model::Box | Model::Panel) => {
                Finish::Paint
            }
            finish => finish,
        };
        let Appearance { shading, materials, tint } = table.appearance(&Piece { finish, ..*piece });
        (instance.materials, instance.tint, instance.variation) =
            (materials, tint, piece.variation);
        instance.flags |= match finish {
            Finish::Lamp => Instance::LAMP,
            Finish::Bark => Instance::BARK,
            Finish::Gloss => Instance::GLOSS,
            Finish::Staves => Instance::STAVES | Instance::WORN,
            _ => 0,
        };
        instance.flags |= Instance::FADES * u32::from(!Layers::MASSIVE.contains(piece.layer));
        add_form(piece, Item { shading, model, instance }, items);
    });
}

/// Appends the items that draw the piece's form in the place of `whole`.
fn add_form(piece: &Piece, whole: Item, items: &mut Vec<Item>) {
    let Item { shading, model, instance } = whole;
    let mut add = |model: Model, instance: Instance| items.push(Item { shading, model, instance });
    let size = instance.size;
    match piece.form {
        Form::Whole if model == Model::Cylinder && shading != Shading::Painted => {
            add(Model::Tower, instance)
        }
        Form::Whole if piece.finish == Finish::Paint => {
            add(model, instance.flagged(Instance::WORN))
        }
        Form::Whole => add(model, instance),
        Form::Crowd => add(model, instance.flagged(Instance::CROWD)),
        Form::Advert => add(model, instance.flagged(Instance::ADVERT)),
        Form::Hoop => add(model, instance.flagged(Instance::HOOP)),
        Form::Cone => add(Model::Cone, instance.flagged(Instance::WORN)),
        Form::Balcony => add(Model::Balcony, instance),
        Form::Foliage => add(
            Model::Foliage,
            instance
                .turned(Quat::from_rotation_y((piece.variation % 628) as f32 / 100.0))
                .flagged(Instance::SWAYS),
        ),
        Form::Car { reversed } => {
            let (size, turn) = if size.x > size.z {
                (size, 0.0)
            } else {
                (Vec3::new(size.z, size.y, size.x), -FRAC_PI_2)
            };
            let turn = Quat::from_rotation_y(turn + PI * f32::from(reversed));
            add(Model::Car, Instance { size, ..instance }.turned(instance.rotation * turn));
        }
        Form::Lattice => {
            sections(instance, Vec3::Y, size.min_element()).for_each(|it| add(Model::Truss, it))
        }
        Form::Railing => {
            sections(instance, Vec3::X, RAILING_SECTION).for_each(|it| add(Model::Railing, it))
        }
    }
}

/// Splits `whole` along its longest side, into a row of sections that are about `pitch` long. The
/// sections' mesh runs along `mesh_axis`.
fn sections(whole: Instance, mesh_axis: Vec3, pitch: f32) -> impl Iterator<Item = Instance> {
    let (axis, length) = (Vec3::AXES[whole.size.max_position()], whole.size.max_element());
    let count = (length / pitch).round().max(1.0);
    let turn = Quat::from_rotation_arc(mesh_axis, axis);
    let size =
        (turn.inverse() * whole.size).abs() * Vec3::ONE.lerp(1.0 - mesh_axis, 1.0 - 1.0 / count);
    (0..count as u32).map(move |index| {
        let offset = axis * (length * ((index as f32 + 0.5) / count - 0.5));
        Instance { center: whole.center + whole.rotation * offset, size, ..whole }
            .turned(whole.rotation * turn)
    })
}
