//! Gathers the materials of a scene, and gives each piece its shader, materials and tint.

use glam::DVec3;

use super::city_style::{CityStyle, Surface};
use crate::assets::WindowStyle;
use crate::assets::color::byte;
use crate::assets::look::SurfaceKind;
use crate::city::{Finish, Piece};
use crate::frame::{Material, MaterialIds, Shading};

/// The narrowest that a look can make a tile (m).
const MIN_TILE_WIDTH: f32 = 0.05;

/// Surfaces that a look changes in the same way share a material. Whatever its material, a piece is
/// drawn in the same call as the others of its shape.
pub struct MaterialTable<'a> {
    pub style: &'a CityStyle,
    pub materials: Vec<Material>,
    /// Set if a material did not fit, and its scan was used as it is.
    has_overflowed: bool,
}

/// The fields of an instance that a look decides.
pub struct Appearance {
    pub shading: Shading,
    pub materials: MaterialIds,
    pub tint: [u8; 4],
}

/// The kinds of surface on the sides and on the top of a piece, if a look can change them.
pub fn surface_kinds(finish: Finish) -> Option<[SurfaceKind; 2]> {
    match finish {
        Finish::Windows(_) | Finish::Shops(_) => Some([SurfaceKind::Walls, SurfaceKind::Roofs]),
        Finish::Wall(_) => Some([SurfaceKind::Walls; 2]),
        Finish::Deck(_) => Some([SurfaceKind::Trim, SurfaceKind::Roofs]),
        Finish::Pavement => Some([SurfaceKind::Pavements; 2]),
        Finish::Metal => Some([SurfaceKind::Metal; 2]),
        _ => None,
    }
}

impl<'a> MaterialTable<'a> {
    pub fn new(style: &'a CityStyle) -> Self {
        let materials = (0..style.catalogue.layers.len() as u8).map(Material::of_layer).collect();
        Self { style, materials, has_overflowed: false }
    }

    /// What is wrong with the look in this city, once every piece has been given its materials.
    pub fn warnings(&self) -> Vec<String> {
        let overflow = format!(
            "it makes over {} different materials, and the rest are drawn as scanned",
            Material::MAX_COUNT
        );
        let unknown = self
            .style
            .unknown_buildings()
            .map(|name| format!("this city has no building {name:?}"));
        unknown.chain(self.has_overflowed.then_some(overflow)).collect()
    }

    pub fn road_at(&mut self, point: DVec3) -> u8 {
        let surface = self.style.surface(SurfaceKind::Roads, self.style.road_site(point));
        self.index_of(&surface, surface.style.tint)
    }

    pub fn appearance(&mut self, piece: &Piece) -> Appearance {
        let own_tint = if piece.finish == Finish::Poster {
            super::lights::poster_color(piece.variation)
        } else {
            piece.tint
        };
        let (style, [red, green, blue]) = (self.style, own_tint);
        let Some([side_kind, top_kind]) = surface_kinds(piece.finish) else {
            let (shading, layer) = match piece.finish {
                Finish::Lawn => (Shading::Textured, style.catalogue.lawn),
                Finish::Steel => (Shading::Steel, 0),
                Finish::Poster => (Shading::Poster, 0),
                _ => (Shading::Painted, 0),
            };
            return Appearance {
                shading,
                materials: MaterialIds::plain(layer),
                tint: [red, green, blue, 0],
            };
        };
        let site = style.site_of(piece);
        let mut side = style.surface(side_kind, site);
        let entry = style.catalogue.entry(side.layer);
        let (shading, windows) = match piece.finish {
            Finish::Windows(_) if side.windows != WindowStyle::Shop => {
                (Shading::Windows, side.windows)
            }
            Finish::Windows(_) | Finish::Shops(_) => (Shading::Shops, WindowStyle::Shop),
            _ => (Shading::Textured, WindowStyle::None),
        };
        if entry.has_glass && !matches!(piece.finish, Finish::Windows(_)) {
            (side.layer, side.style.size) = (style.catalogue.plain_wall(), None);
        }
        let [red, green, blue] = side.style.tint.unwrap_or_else(|| match side_kind {
            // Trim that the city left untinted is plain stone.
            SurfaceKind::Trim if piece.tint == [255; 3] => piece.tint,
            SurfaceKind::Walls | SurfaceKind::Trim => style.building_tint(site, piece.tint),
            // The built-in metal is pale and needs a tint. A scan has its own colour, so its tint is faded.
            SurfaceKind::Metal if !entry.is_built_in => piece.tint.map(|channel| 204 + channel / 5),
            _ => piece.tint,
        });
        // The sides' tint goes in the instance, so that tinted buildings need no materials.
        let side = self.index_of(&side, None);
        let top = (top_kind != side_kind).then(|| style.surface(top_kind, site));
        let top = top.map_or(side, |top| self.index_of(&top, top.style.tint));
        let tint = [red, green, blue, byte(1.0 - style.variation(site))];
        Appearance {
            shading,
            materials: MaterialIds { side, top, windows: windows as u8, padding: 0 },
            tint,
        }
    }

    fn index_of(&mut self, Surface { layer, style, .. }: &Surface, tint: Option<[u8; 3]>) -> u8 {
        let material = Material {
            layer: *layer,
            width: style.size.map(|size| size.single().max(MIN_TILE_WIDTH)),
            turn: style.turn.map_or(0.0, |turn| turn.single().to_radians()),
            tint: tint.unwrap_or([255; 3]),
            roughness: style.roughness.map_or(1.0, |it| it.single()),
            normal_strength: style.normal_strength.map_or(1.0, |it| it.single()),
        };
        if let Some(index) = self.materials.iter().position(|it| *it == material) {
            return index as u8;
        }
        if self.materials.len() == Material::MAX_COUNT {
            self.has_overflowed = true;
            return *layer;
        }
        self.materials.push(material);
        (self.materials.len() - 1) as u8
    }
}
