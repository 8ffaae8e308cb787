//! What a file's name says: which scan it belongs to, and which of its maps it is.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Map {
    Color,
    Normal(NormalConvention),
    Roughness,
    Occlusion,
    /// Occlusion, roughness and metal, in red, green and blue.
    Packed,
    /// A map that the game has no use for.
    Unused,
}

/// Whether green points up the image (OpenGL) or down it (DirectX).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NormalConvention {
    Gl,
    Dx,
}

/// What a facade looks like, which decides its windows and the buildings that wear it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FacadeKind {
    Brick,
    Stone,
    Concrete,
    Tile,
    Cladding,
}

/// Suffixes, in lower case. One that ends with another comes before it.
const SUFFIXES: &[(&str, Map)] = &[
    ("rough_ao rough_diff me_arm spec_ior anisotropy_rotation anisotropy_strength", Map::Unused),
    ("nor_gl normal_gl normalgl nor", Map::Normal(NormalConvention::Gl)),
    // ambientCG's older, bare `Normal` is DirectX.
    ("nor_dx normal_dx normaldx normal nrm", Map::Normal(NormalConvention::Dx)),
    (
        "diff_png diff diffuse albedo color col col1 col2 col_1 col_2 col_01 col_02 col_03 coll1 coll2",
        Map::Color,
    ),
    ("rough roughness rgh", Map::Roughness),
    ("ao ambientocclusion", Map::Occlusion),
    ("arm", Map::Packed),
    ("disp displacement height bump metal metalness met spec mask opacity emission", Map::Unused),
    ("scattering translucent ref page", Map::Unused),
];

/// The scan's name and the map, from a file's name less its extension. Only the suffix is read,
/// since a scan's own name may hold a map's, as `rough_concrete` does.
pub fn parse(stem: &str) -> Option<(String, Map)> {
    let words: Vec<&str> =
        without_copy_mark(stem).split('_').filter(|word| !is_resolution(word)).collect();
    let whole = words.join("_");
    let lower = whole.to_ascii_lowercase();
    let mut suffixes =
        SUFFIXES.iter().flat_map(|&(names, map)| names.split(' ').map(move |name| (name, map)));
    suffixes.find_map(|(suffix, map)| {
        let name = lower.strip_suffix(suffix)?.strip_suffix('_')?;
        Some((whole[..name.len()].to_owned(), map))
    })
}

impl FacadeKind {
    pub const ALL: [Self; 5] =
        [Self::Brick, Self::Stone, Self::Concrete, Self::Tile, Self::Cladding];

    pub fn guess(name: &str) -> Self {
        let clues = [
            ("brick", Self::Brick),
            ("concrete plaster", Self::Concrete),
            ("stone rock marble granite travertine", Self::Stone),
            ("tile terracotta", Self::Tile),
            ("cladding metal steel panel facade glass", Self::Cladding),
        ];
        let name = name.to_lowercase();
        let found =
            clues.into_iter().find(|(words, _)| words.split(' ').any(|word| name.contains(word)));
        found.map_or(Self::Concrete, |(_, kind)| kind)
    }
}

/// Whether it is one of ambientCG's whole glazed facades, such as `Facade001`.
pub fn is_glazed(name: &str) -> bool {
    name.to_lowercase()
        .strip_prefix("facade")
        .is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

/// Less the ` (1)` that a browser adds to a second download.
fn without_copy_mark(stem: &str) -> &str {
    let marked = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    marked
        .filter(|(_, count)| count.parse::<u32>().is_ok())
        .map_or(stem, |(name, _)| name.trim_end())
}

/// Such as `1k` or `2K-JPG`.
fn is_resolution(word: &str) -> bool {
    let size = word.split('-').next().unwrap_or(word);
    size.strip_suffix(['k', 'K']).is_some_and(|count| count.parse::<u8>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::NormalConvention::{Dx, Gl};
    use super::*;

    #[test]
    fn names_are_read_by_their_suffix() {
        let cases = [
            ("red_brick_diff_1k", Some(("red_brick", Map::Color))),
            ("rough_concrete_nor_gl_4k", Some(("rough_concrete", Map::Normal(Gl)))),
            ("metal_plate_rough_1k (1)", Some(("metal_plate", Map::Roughness))),
            ("metal_plate_rough_ao_1k", Some(("metal_plate", Map::Unused))),
            ("leather_red_03_coll1_1k", Some(("leather_red_03", Map::Color))),
            ("Concrete034_1K-JPG_NormalDX", Some(("Concrete034", Map::Normal(Dx)))),
            ("Tiles036_1K_Normal", Some(("Tiles036", Map::Normal(Dx)))),
            ("стена 2_ARM_2K", Some(("стена 2", Map::Packed))),
            ("Concrete034", None),
        ];
        for (stem, expected) in cases {
            assert_eq!(parse(stem), expected.map(|(name, map)| (name.to_owned(), map)), "{stem}");
        }
    }
}
