//! The materials that need no download. Each is a function of place, and becomes a scan.

mod bond;
mod ground;
mod walls;

use glam::{FloatExt, IVec2, Vec2, Vec3};
pub use ground::{LAWN, STAINS, WATER};

use super::scan::{Scan, Texel};
use super::{Bake, FacadeKind, Image, Role};
use crate::math::noise;

/// A tileable material.
pub struct Recipe {
    /// Width and height (m).
    size: Vec2,
    /// From (0, 0) at the top left to (1, 1).
    point: fn(Vec2) -> Point,
}

#[derive(Clone, Copy)]
struct Point {
    /// Linear.
    color: Vec3,
    /// Out of the surface (m).
    height: f32,
    roughness: f32,
}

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
pub fn facade(kind: FacadeKind, bake: Bake) -> Scan {
    let point = match kind {
        FacadeKind::Brick => walls::brick,
        FacadeKind::Stone => walls::stone,
        FacadeKind::Concrete => walls::concrete,
        FacadeKind::Tile => walls::tile,
        FacadeKind::Cladding => walls::cladding,
    };
    let scan = Recipe { size: Vec2::new(bake.storey.bay, bake.storey.floor), point }
        .scan(bake.size.max(COARSEST_WALL));
    Scan { kind, texels: scan.texels.within(bake.size), ..scan }
}

impl Recipe {
    pub fn scan(&self, side: usize) -> Scan {
        let points = Image::from_uv(side, side, self.point);
        let span = 2.0 * self.size / side as f32;
        let texels = Image::from_fn(side, side, |x, y| {
            let height = |x: usize, y: usize| points.at(x % side, y % side).height;
            let slope = Vec2::new(
                height(x + 1, y) - height(x + side - 1, y),
                height(x, y + side - 1) - height(x, y + 1),
            ) / span;
            let Point { color, height, roughness } = points.at(x, y);
            let occlusion = (1.0 + height * 45.0).clamp(0.5, 1.0);
            Texel {
                normal: (-slope).extend(1.0).normalize(),
                occlusion,
                ..Texel::flat(color, roughness)
            }
        });
        Scan { texels, size: self.size, kind: FacadeKind::Concrete, windows: None }
    }
}

impl Point {
    fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            color: self.color.lerp(other.color, share),
            height: self.height.lerp(other.height, share),
            roughness: self.roughness.lerp(other.roughness, share),
        }
    }
}

/// Blotches, from about -1 to 1, with `cells` of the largest across the material.
fn blotches(uv: Vec2, cells: i32, seed: u32) -> f32 {
    noise::fractal(uv, IVec2::splat(cells), 4, seed)
}

/// Grain, from -1 to 1.
fn grain(uv: Vec2, cells: i32, seed: u32) -> f32 {
    noise::value(uv, IVec2::splat(cells), seed)
}
