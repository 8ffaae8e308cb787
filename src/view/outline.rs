//! Sorts the items of a city into named groups, by district and then by building, for the export.

use std::collections::BTreeMap;

use super::{MaterialTable, PropLayout, ground, items_for};
use crate::assets::look::DistrictName;
use crate::city::{Finish, Form, Piece, Plan};
use crate::frame::{Item, Model};

/// The items of one building, place or kind of thing, each with its name.
type Group = Vec<(String, Item)>;

pub fn city_outline(
    plan: &Plan,
    table: &mut MaterialTable,
    props: &PropLayout,
) -> BTreeMap<DistrictName, BTreeMap<String, Group>> {
    let style = table.style;
    let mut districts: BTreeMap<_, BTreeMap<_, Group>> = BTreeMap::new();
    let mut add = |district: DistrictName, group: &str, name: &str, item: Item| {
        districts
            .entry(district)
            .or_default()
            .entry(group.into())
            .or_default()
            .push((name.into(), item))
    };
    // A building belongs to the district of its first piece, so that it is never split in two.
    let mut homes = BTreeMap::new();
    for piece in plan.drawn_pieces() {
        let site = style.site_of(piece);
        let district =
            site.building.map_or(site.district, |it| *homes.entry(it).or_insert(site.district));
        let group = match site.building {
            Some(number) if number.parse::<u32>().is_ok() => format!("building {number}"),
            Some(place) => place.into(),
            None => "streets and fixtures".into(),
        };
        for mut item in items_for([piece], table) {
            props.replace_car(&mut item);
            add(district, &group, piece_name(piece), item);
        }
    }
    let district_of = |item: &Item| style.district_at(item.instance.center.as_dvec3());
    ground::land(plan, table)
        .into_iter()
        .for_each(|it| add(district_of(&it), "ground", "land", it));
    for item in &props.scattered {
        let Model::Prop(index) = item.model else { continue };
        add(district_of(item), "scattered props", props.models[usize::from(index)].name(), *item);
    }
    props.placed.iter().for_each(|(name, it)| add(district_of(it), "placed props", name, *it));
    districts
}

fn piece_name(piece: &Piece) -> &'static str {
    match (piece.form, piece.finish) {
        (Form::Car { .. }, _) => "car",
        (Form::Foliage, _) => "leaves",
        (Form::Lattice, _) => "truss",
        (Form::Railing, _) => "railing",
        (Form::Balcony, _) => "balcony",
        (_, Finish::Windows(_)) => "floors",
        (_, Finish::Shops(_)) => "shops",
        (_, Finish::Wall(_)) => "wall",
        (_, Finish::Deck(_)) => "deck",
        (_, Finish::Pavement) => "pavement",
        (_, Finish::Lawn) => "lawn",
        (_, Finish::Metal) => "metalwork",
        (_, Finish::Steel) => "steelwork",
        (_, Finish::Paint | Finish::Gloss) => "fitting",
        (_, Finish::Poster) => "poster",
        (_, Finish::Lamp) => "lamp",
        (_, Finish::Bark) => "trunk",
        (_, Finish::Staves) => "water tank",
    }
}
