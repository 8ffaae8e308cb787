//! What makes each district look like itself: its materials, its colours, and its facades' relief.

use crate::city::plan::piece::Tint;
use crate::city::{District, Family};

pub struct Style {
    /// A building picks one of these families, and one of the tints that go with it.
    pub palettes: &'static [(Family, &'static [Tint])],
    /// The least and the greatest width of a lot, in bays.
    pub lot_bays: [u32; 2],
    /// The chance that a rectangular building has a pitched roof.
    pub gables: f64,
    /// The chances of each kind of relief on a wall that faces a street.
    pub balconies: f64,
    pub fire_escapes: f64,
    pub bay_windows: f64,
    pub billboards: f64,
    pub hanging_signs: f64,
}

const BLUE_GLASS: (Family, &[Tint]) =
    (Family::Cladding, &[[132, 170, 214], [150, 196, 200], [112, 124, 146], [214, 228, 244]]);
const GREY_CONCRETE: (Family, &[Tint]) = (Family::Concrete, &[[206, 214, 226], [240, 244, 250]]);
const SANDSTONE: (Family, &[Tint]) =
    (Family::Stone, &[[255, 255, 255], [255, 238, 212], [250, 222, 186], [222, 208, 190]]);
const CREAM_TILE: (Family, &[Tint]) = (Family::Tile, &[[255, 255, 255], [244, 230, 190]]);
const BRONZE_GLASS: (Family, &[Tint]) = (Family::Cladding, &[[204, 164, 124], [150, 130, 112]]);
const RED_BRICK: (Family, &[Tint]) =
    (Family::Brick, &[[255, 255, 255], [255, 228, 212], [205, 198, 200], [170, 160, 160]]);
const TERRACOTTA: (Family, &[Tint]) = (Family::Tile, &[[232, 176, 148], [214, 150, 120]]);
const PASTELS: &[Tint] = &[
    [255, 214, 130],
    [255, 176, 160],
    [170, 214, 232],
    [186, 226, 180],
    [255, 250, 238],
    [240, 170, 110],
];

const PLAIN: Style = Style {
    palettes: &[],
    lot_bays: [6, 11],
    gables: 0.0,
    balconies: 0.0,
    fire_escapes: 0.0,
    bay_windows: 0.0,
    billboards: 0.0,
    hanging_signs: 0.0,
};

/// Cold glass towers, each on a whole block, hung with advertisements.
const DOWNTOWN: Style = Style {
    palettes: &[BLUE_GLASS, BLUE_GLASS, BLUE_GLASS, GREY_CONCRETE],
    lot_bays: [9, 19],
    billboards: 0.55,
    hanging_signs: 0.2,
    ..PLAIN
};
/// Tall, pale stone.
const AVENUE: Style = Style {
    palettes: &[SANDSTONE, SANDSTONE, SANDSTONE, CREAM_TILE, BRONZE_GLASS],
    lot_bays: [7, 15],
    balconies: 0.2,
    billboards: 0.15,
    hanging_signs: 0.45,
    ..PLAIN
};
/// Red brick and iron.
const MIDTOWN: Style = Style {
    palettes: &[RED_BRICK, RED_BRICK, RED_BRICK, TERRACOTTA],
    fire_escapes: 0.5,
    bay_windows: 0.3,
    billboards: 0.08,
    hanging_signs: 0.25,
    ..PLAIN
};
/// Low painted houses under tiled roofs.
const OLD_TOWN: Style = Style {
    palettes: &[(Family::Stone, PASTELS), (Family::Concrete, PASTELS)],
    lot_bays: [5, 10],
    gables: 0.7,
    balconies: 0.45,
    bay_windows: 0.08,
    hanging_signs: 0.15,
    ..PLAIN
};

impl Style {
    pub fn of(district: District) -> &'static Self {
        match district {
            District::Downtown | District::Landmark => &DOWNTOWN,
            District::Avenue => &AVENUE,
            District::Midtown => &MIDTOWN,
            District::OldTown | District::Park => &OLD_TOWN,
        }
    }
}
