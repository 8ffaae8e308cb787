//! The built-in materials, which stand in for missing scans. Each is generated procedurally as a
//! scan. Knows no files.

mod other_materials;
mod procedural;
mod row_pattern;
mod walls;

use glam::Vec2;
pub use other_materials::{LAWN, STAINS, WATER};
pub use procedural::ProceduralMaterial;

use super::painter::FacadeGrid;
use super::role::Role;
use super::scan::{FacadeKind, Scan};

/// Walls are generated at least this many pixels a side, or their mortar would fall between pixels.
const MIN_WALL_SIZE: usize = 512;

/// The material for each role, other than facades, when the role has no scan.
pub const DEFAULTS_BY_ROLE: [(Role, &str, ProceduralMaterial); 4] = [
    (Role::Road, "asphalt", other_materials::ASPHALT),
    (Role::Pavement, "paving", other_materials::PAVING),
    (Role::Roof, "roofing", other_materials::ROOFING),
    (Role::Metal, "metal", other_materials::METAL),
];

/// The name of a built-in material in `look.toml` and in the studio.
pub fn name(material: &str) -> String {
    format!("built-in {material}")
}

pub fn names() -> impl Iterator<Item = String> {
    FacadeKind::ALL
        .map(FacadeKind::name)
        .into_iter()
        .chain(DEFAULTS_BY_ROLE.map(|(_, name, _)| name))
        .map(name)
}

/// Generates a wall that is exactly one bay by one floor, so that it tiles with no seam.
pub fn facade(kind: FacadeKind, grid: FacadeGrid, size: usize) -> Scan {
    let evaluate = match kind {
        FacadeKind::Brick => walls::brick,
        FacadeKind::Stone => walls::stone,
        FacadeKind::Concrete => walls::concrete,
        FacadeKind::Tile => walls::tile,
        FacadeKind::Cladding => walls::cladding,
    };
    let scan = ProceduralMaterial { size: Vec2::new(grid.bay, grid.floor), evaluate }
        .scan(size.max(MIN_WALL_SIZE));
    Scan { texels: scan.texels.shrunk_to(size), ..scan }
}
