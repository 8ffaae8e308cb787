//! The materials that need no download. Each is a function of place, and becomes a scan.

mod bond;
mod ground;
mod recipe;
mod walls;

use glam::Vec2;
pub use ground::{LAWN, STAINS, WATER};
pub use recipe::Recipe;

use super::painter::Storey;
use super::role::Role;
use super::scan::{FacadeKind, Scan};

/// With fewer pixels a side, mortar would fall between them.
const COARSEST_WALL: usize = 512;

/// What stands in for each role that has no scan, besides the facades.
pub const GROUND: [(Role, &str, Recipe); 4] = [
    (Role::Road, "asphalt", ground::ASPHALT),
    (Role::Pavement, "paving", ground::PAVING),
    (Role::Roof, "roofing", ground::ROOFING),
    (Role::Metal, "metal", ground::METAL),
];

/// What an artist knows a built-in material by.
pub fn name(material: &str) -> String {
    format!("built-in {material}")
}

pub fn names() -> impl Iterator<Item = String> {
    FacadeKind::ALL
        .map(FacadeKind::name)
        .into_iter()
        .chain(GROUND.map(|(_, name, _)| name))
        .map(name)
}

/// It is one bay by one floor, so it meets itself with no seam.
pub fn facade(kind: FacadeKind, storey: Storey, size: usize) -> Scan {
    let point = match kind {
        FacadeKind::Brick => walls::brick,
        FacadeKind::Stone => walls::stone,
        FacadeKind::Concrete => walls::concrete,
        FacadeKind::Tile => walls::tile,
        FacadeKind::Cladding => walls::cladding,
    };
    let scan =
        Recipe { size: Vec2::new(storey.bay, storey.floor), point }.scan(size.max(COARSEST_WALL));
    Scan { kind, texels: scan.texels.within(size), ..scan }
}
