//! The views that `--view` names, and how they are laid out on the contact sheet.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use crate::city::{PlaceKind, Plan};
use crate::cli::choice;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Standard(StandardView),
    Place(PlaceKind),
}

/// The views that every city has.
#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StandardView {
    /// From the road, down the main avenue
    Street,
    /// From the chase camera, in mid-swing
    Swing,
    /// Over the roofs to downtown
    Roof,
    /// From the water
    Skyline,
    /// Into the sun
    Sun,
    /// A facade, from two metres
    Wall,
    /// From high above
    Aerial,
    /// The highlight of the course that --course names
    Course,
    /// A contact sheet of every view that the city has, except `course`
    All,
}

/// A contact sheet, which is a square grid of cells.
pub struct Sheet {
    pub side: u32,
    /// Each view, with the left, the top and the size of its tile, in cells.
    pub tiles: Vec<(View, [u32; 3])>,
}

/// The tiles of the standard views, in a city that has no places.
const STANDARD_TILES: [(StandardView, [u32; 3]); 7] = [
    (StandardView::Swing, [0, 0, 2]),
    (StandardView::Roof, [2, 0, 2]),
    (StandardView::Street, [0, 2, 2]),
    (StandardView::Skyline, [2, 2, 1]),
    (StandardView::Sun, [3, 2, 1]),
    (StandardView::Wall, [2, 3, 1]),
    (StandardView::Aerial, [3, 3, 1]),
];

impl View {
    pub const ALL: Self = Self::Standard(StandardView::All);

    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let offers = choice::offers::<StandardView>().chain(choice::offers::<PlaceKind>());
        PossibleValuesParser::new(offers).try_map(|name| {
            let standard = StandardView::VARIANTS.iter().copied().map(Self::Standard);
            let mut views = standard.chain(PlaceKind::VARIANTS.iter().copied().map(Self::Place));
            views.find(|view| view.name() == name).ok_or("no such view")
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Standard(view) => view.into(),
            Self::Place(kind) => kind.name(),
        }
    }
}

impl Sheet {
    pub fn of(plan: &Plan) -> Self {
        let standard = STANDARD_TILES.map(|(view, tile)| (View::Standard(view), tile));
        if plan.places.is_empty() {
            return Self { side: 4, tiles: standard.into() };
        }
        // The first view keeps its four cells, and every other view has one.
        let places = PlaceKind::VARIANTS.iter().filter(|&&kind| plan.place(kind).is_some());
        let others =
            standard[1..].iter().map(|tile| tile.0).chain(places.copied().map(View::Place));
        let side = (others.clone().count() as u32 + 3).isqrt() + 1;
        let cells = (0..side * side).map(|cell| [cell % side, cell / side, 1]);
        let free = cells.filter(|&[left, top, _]| left.max(top) >= 2);
        Self { side, tiles: [standard[0]].into_iter().chain(others.zip(free)).collect() }
    }
}
