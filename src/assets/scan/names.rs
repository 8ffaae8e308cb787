//! What a file's name says: which scan it belongs to, and which of its maps it is.

use serde::{Deserialize, Serialize};

use crate::assets::naming::{SEPARATORS, bare_name, suggested};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Map {
    Color,
    /// With its convention, if the name gives one.
    Normal(Option<NormalConvention>),
    Roughness,
    /// One less the roughness.
    Gloss,
    Occlusion,
    Metal,
    /// Occlusion, roughness and metal, in red, green and blue.
    Packed,
    /// The same, with something else in blue.
    PackedPair,
    /// A map that the game has no use for.
    Unused,
}

/// Whether green points up the image (OpenGL) or down it (DirectX).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NormalConvention {
    Gl,
    Dx,
}

/// What a facade looks like, which decides its windows and the buildings that wear it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FacadeKind {
    Brick,
    Stone,
    Concrete,
    Tile,
    Cladding,
}

/// Suffixes, in lower case. One that ends with another comes before it.
const SUFFIXES: &[(&str, Map)] = &[
    (
        "rough_ao rough_diff me_arm spec_ior anisotropy_rotation anisotropy_strength normal_bump",
        Map::Unused,
    ),
    ("nor_gl normal_gl normalgl normal_opengl normal_ogl", Map::Normal(Some(NormalConvention::Gl))),
    ("nor_dx normal_dx normaldx normal_directx", Map::Normal(Some(NormalConvention::Dx))),
    ("normal_lod0 normal nor nrm", Map::Normal(None)),
    ("diff_png diff diffuse albedo base_color basecolor color colour", Map::Color),
    ("col col1 col2 col_1 col_2 col_01 col_02 col_03 coll1 coll2", Map::Color),
    ("arm orm occlusionroughnessmetallic", Map::Packed),
    ("ort", Map::PackedPair),
    ("rough roughness rgh", Map::Roughness),
    ("gloss glossiness smoothness", Map::Gloss),
    ("mixed_ao ao ambientocclusion ambient_occlusion occlusion", Map::Occlusion),
    ("metal metalness metallic met", Map::Metal),
    (
        "disp displacement height bump cavity spec specular mask opacity emission emissive fuzz",
        Map::Unused,
    ),
    ("scattering translucent translucency ref page preview thumb thumbnail", Map::Unused),
];
/// Only after `T_`, as Quixel names the maps of a glTF: alone, a letter could be part of any name.
const LETTERS: &[(&str, Map)] =
    &[("b b_o bc", Map::Color), ("n n_t", Map::Normal(None)), ("h d", Map::Unused)];
/// The scan's name and the map, from a file's name less its extension. Only the suffix is read,
/// since a scan's own name may hold a map's, as `rough_concrete` does.
pub fn parse(stem: &str) -> Option<(String, Map)> {
    let whole = bare_name(stem);
    // The same length as `whole`, byte for byte.
    let plain = format!("_{}", whole.to_ascii_lowercase().replace(SEPARATORS, "_"));
    let letters = LETTERS.iter().filter(|_| whole.starts_with("T_"));
    let mut suffixes = SUFFIXES
        .iter()
        .chain(letters)
        .flat_map(|&(names, map)| names.split(' ').map(move |name| (name, map)));
    suffixes.find_map(|(suffix, map)| {
        let rest = plain.strip_suffix(suffix)?.strip_suffix('_')?;
        // cgbookcase's two-sided sets. A wall shows only its front.
        let map = if rest.ends_with("_back") { Map::Unused } else { map };
        let rest = rest.strip_suffix("_front").unwrap_or(rest);
        Some((whole[..rest.len().saturating_sub(1)].trim_end_matches(SEPARATORS).to_owned(), map))
    })
}

impl FacadeKind {
    pub const ALL: [Self; 5] =
        [Self::Brick, Self::Stone, Self::Concrete, Self::Tile, Self::Cladding];

    pub fn guess(name: &str) -> Self {
        let clues = [
            ("brick", Self::Brick),
            ("tile terracotta", Self::Tile),
            ("concrete plaster", Self::Concrete),
            ("stone rock marble granite travertine", Self::Stone),
            ("cladding metal steel panel facade glass", Self::Cladding),
        ];
        suggested(name, clues.map(|(words, kind)| (kind, words))).unwrap_or(Self::Concrete)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Brick => "brick",
            Self::Stone => "stone",
            Self::Concrete => "concrete",
            Self::Tile => "tile",
            Self::Cladding => "cladding",
        }
    }
}

/// Whether it is one of ambientCG's whole glazed facades, such as `Facade001`.
pub fn is_glazed(name: &str) -> bool {
    name.to_lowercase()
        .strip_prefix("facade")
        .is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::NormalConvention::{Dx, Gl};
    use super::*;
    use crate::math::Random;

    #[test]
    fn names_are_read_by_their_suffix() {
        let cases = [
            ("red_brick_diff_1k", Some(("red_brick", Map::Color))),
            ("rough_concrete_nor_gl_4k", Some(("rough_concrete", Map::Normal(Some(Gl))))),
            ("metal_plate_rough_1k (1)", Some(("metal_plate", Map::Roughness))),
            ("metal_plate_rough_ao_1k", Some(("metal_plate", Map::Unused))),
            ("leather_red_03_coll1_1k", Some(("leather_red_03", Map::Color))),
            ("Concrete034_1K-JPG_NormalDX", Some(("Concrete034", Map::Normal(Some(Dx))))),
            ("Tiles036_1K_Normal", Some(("Tiles036", Map::Normal(None)))),
            ("Old_Wall_xyz1_2K_Normal_LOD0", Some(("Old_Wall_xyz1", Map::Normal(None)))),
            ("Old_Wall_xyz1_2K_Gloss", Some(("Old_Wall_xyz1", Map::Gloss))),
            ("T_xyz1_1K_B-O", Some(("T_xyz1", Map::Color))),
            ("T_xyz1_1K_ORT", Some(("T_xyz1", Map::PackedPair))),
            ("Wall_Base_color", Some(("Wall", Map::Color))),
            ("Wall_Normal_OpenGL", Some(("Wall", Map::Normal(Some(Gl))))),
            ("Wall_Mixed_AO", Some(("Wall", Map::Occlusion))),
            ("Wall_OcclusionRoughnessMetallic", Some(("Wall", Map::Packed))),
            ("Leaf01_2K_front_BaseColor", Some(("Leaf01", Map::Color))),
            ("Leaf01_2K_back_BaseColor", Some(("Leaf01_back", Map::Unused))),
            ("my wall - Roughness", Some(("my wall", Map::Roughness))),
            ("albedo", Some(("", Map::Color))),
            ("стена 2_ARM_2K", Some(("стена 2", Map::Packed))),
            ("Concrete034", None),
            ("wall_b", None),
        ];
        for (stem, expected) in cases {
            assert_eq!(parse(stem), expected.map(|(name, map)| (name.to_owned(), map)), "{stem}");
        }
    }

    #[test]
    fn whatever_a_scan_is_called_its_maps_stay_together() {
        let pieces = [
            "rough", "_", "-", " ", ".", "1k", "İ", "壁", "(", ")", "2", "T_", "nor", "JPG",
            "\u{0}", "front",
        ];
        let mut random = Random::new(1, "names", 0);
        for _ in 0..5000 {
            let name: String = (0..random.integer(0, 6)).map(|_| random.pick(&pieces)).collect();
            assert!(parse(&name).is_none_or(|(scan, _)| scan.len() < name.len()));
            let [color, normal] = ["albedo_2k (1)", "2K-PNG_NormalGL"]
                .map(|map| parse(&format!("{name}_{map}")).unwrap());
            assert_eq!(
                (color.0, color.1, normal.1),
                (normal.0, Map::Color, Map::Normal(Some(Gl))),
                "{name}"
            );
        }
    }

    #[test]
    #[ignore = "needs GRAPNEL_CORPUS"]
    fn the_maps_of_every_poly_haven_texture_are_recognised() {
        let listed = std::fs::read(
            crate::assets::corpus::open().0.join("polyhaven-api/derived_1k_jpg_names.json"),
        )
        .unwrap();
        let textures: std::collections::BTreeMap<
            String,
            std::collections::BTreeMap<String, std::path::PathBuf>,
        > = serde_json::from_slice(&listed).unwrap();
        assert_eq!(textures.len(), 757);
        for (id, maps) in textures {
            let scans = super::super::ScanFiles::gather(
                &maps.values().cloned().collect::<Vec<_>>(),
                &mut Vec::new(),
            );
            let [scan] = &scans[..] else { panic!("{id} is {} scans", scans.len()) };
            let is_colour = |(key, file): (&String, _)| {
                file == &scan.color
                    && (key == "Diffuse" || key.starts_with("col") || key == "diff_png")
            };
            assert!(maps.iter().any(is_colour), "{id}");
            assert!(
                [maps.get("nor_gl"), maps.get("normal_gl")]
                    .contains(&Some(scan.normal().unwrap().0)),
                "{id}"
            );
            assert_eq!(scan.roughness().map(|(file, _)| file), maps.get("Rough"), "{id}");
        }
    }
}
