//! Parses a map's file name into the scan that it belongs to and the kind of map that it is.

use serde::{Deserialize, Serialize};

use super::suffixes::{DATA_WORDS, LETTERS, QUALIFIERS, SUFFIXES, WORKFLOWS};
use crate::assets::naming::{SEPARATORS, strip_download_tags};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MapKind {
    Color,
    /// A normal map, with its convention if the name gives one.
    Normal(Option<NormalConvention>),
    Roughness,
    /// One minus the roughness.
    Gloss,
    Occlusion,
    Metal,
    Height,
    /// A height map of only the fine detail.
    Bump,
    Emission,
    /// Several maps in one file. There is a letter for each of red, green, blue and alpha: `o` for
    /// occlusion, `r` roughness, `g` gloss, `m` metal, `h` height, and `-` for nothing of use.
    Packed(&'static str),
    /// `_D`: Unreal's diffuse map, or Quixel's displacement if the scan has another colour map.
    ColorOrHeight,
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

/// Returns the scan's name and the kind of map, given a file's stem. Only the suffix decides the
/// kind, because a scan's own name may contain a map's, as `rough_concrete` does.
pub fn parse(stem: &str) -> Option<(String, MapKind)> {
    let name = strip_download_tags(stem);
    let by_workflow = || {
        let rest = WORKFLOWS.iter().find_map(|workflow| name.strip_suffix(workflow))?;
        let suffix = rest.rsplit('_').next()?;
        by_suffix(rest, SUFFIXES).filter(|_| suffix == suffix.to_uppercase())
    };
    by_workflow()
        .or_else(|| by_suffix(&name, SUFFIXES))
        .or_else(|| parse_letter(stem).filter(|_| name.starts_with("T_")))
}

/// Like [`parse`], for a suffix of one or two letters.
pub fn parse_letter(stem: &str) -> Option<(String, MapKind)> {
    by_suffix(&strip_download_tags(stem), LETTERS)
}

/// Returns a word of `stem` that names a map other than colour. Words also end at a digit, and
/// before a capital that follows a small letter.
pub fn data_word(stem: &str) -> Option<&'static str> {
    let mut spaced = String::new();
    for (letter, before) in stem.chars().zip(" ".chars().chain(stem.chars())) {
        spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    let words = || spaced.split(|letter: char| !letter.is_alphabetic());
    DATA_WORDS.split(' ').find(|known| words().any(|word| word == *known))
}

fn by_suffix(name: &str, table: &[(&str, MapKind)]) -> Option<(String, MapKind)> {
    // After its leading `_`, this has the same byte offsets as `name`.
    let normalized = format!("_{}", name.to_ascii_lowercase().replace(SEPARATORS, "_"));
    let shortened = std::iter::successors(Some(normalized.as_str()), |text| {
        let rest = QUALIFIERS.split(' ').find_map(|word| text.strip_suffix(word))?;
        // A short number that stands alone belongs to the name, as in `rusty_metal_16`.
        let is_serial = rest.ends_with('_') && text.len() - rest.len() <= 2;
        (!is_serial).then(|| rest.strip_suffix('_').unwrap_or(rest))
    });
    let suffixes =
        || table.iter().flat_map(|&(list, map)| list.split(' ').map(move |suffix| (suffix, map)));
    shortened.take(3).find_map(|text| {
        suffixes().find_map(|(suffix, map)| {
            let rest = text.strip_suffix(suffix)?.strip_suffix('_')?;
            // cgbookcase has sets with a front and a back, and a wall shows only the front.
            let map = if rest.ends_with("_back") { MapKind::Unused } else { map };
            let rest = rest.strip_suffix("_front").unwrap_or(rest);
            Some((
                name[..rest.len().saturating_sub(1)].trim_end_matches(SEPARATORS).to_owned(),
                map,
            ))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::NormalConvention::{Dx, Gl};
    use super::*;
    use crate::math::Random;

    #[test]
    fn names_are_read_by_their_suffix() {
        let cases = [
            ("red_brick_diff_1k", Some(("red_brick", MapKind::Color))),
            ("rough_concrete_nor_gl_4k", Some(("rough_concrete", MapKind::Normal(Some(Gl))))),
            ("metal_plate_rough_1k (1)", Some(("metal_plate", MapKind::Roughness))),
            ("metal_plate_rough_ao_1k", Some(("metal_plate", MapKind::Unused))),
            ("leather_red_03_coll1_1k", Some(("leather_red_03", MapKind::Color))),
            ("Concrete034_1K-JPG_NormalDX", Some(("Concrete034", MapKind::Normal(Some(Dx))))),
            ("Tiles036_1K_Normal", Some(("Tiles036", MapKind::Normal(None)))),
            ("Old_Wall_xyz1_2K_Normal_LOD0", Some(("Old_Wall_xyz1", MapKind::Normal(None)))),
            ("Old_Wall_xyz1_2K_Gloss", Some(("Old_Wall_xyz1", MapKind::Gloss))),
            ("T_xyz1_1K_B-O", Some(("T_xyz1", MapKind::Color))),
            ("T_xyz1_1K_ORT", Some(("T_xyz1", MapKind::Packed("or")))),
            ("Wall_Base_color", Some(("Wall", MapKind::Color))),
            ("Wall_Normal_OpenGL", Some(("Wall", MapKind::Normal(Some(Gl))))),
            ("Wall_Mixed_AO", Some(("Wall", MapKind::Occlusion))),
            ("Wall_OcclusionRoughnessMetallic", Some(("Wall", MapKind::Packed("orm")))),
            ("Leaf01_2K_front_BaseColor", Some(("Leaf01", MapKind::Color))),
            ("Leaf01_2K_back_BaseColor", Some(("Leaf01_back", MapKind::Unused))),
            ("my wall - Roughness", Some(("my wall", MapKind::Roughness))),
            ("albedo", Some(("", MapKind::Color))),
            ("стена 2_ARM_2K", Some(("стена 2", MapKind::Packed("orm")))),
            ("Wall01_COL_VAR1_2K_METALNESS", Some(("Wall01", MapKind::Color))),
            ("Wall01_METALNESS_2K_METALNESS", Some(("Wall01", MapKind::Metal))),
            ("Wall01_DISP16_2K_SPECULAR", Some(("Wall01", MapKind::Height))),
            ("Rusty_Metal_2K_Metalness", Some(("Rusty_Metal", MapKind::Metal))),
            ("T_Wall_D", Some(("T_Wall", MapKind::ColorOrHeight))),
            ("Wall_Mask_Map", Some(("Wall", MapKind::Packed("mo-g")))),
            ("Wall_HeightMap", Some(("Wall", MapKind::Height))),
            ("Wall_Normal.1001", Some(("Wall", MapKind::Normal(None)))),
            ("rusty_metal_05", None),
            ("rusty_metal_16", None),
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
                (normal.0, MapKind::Color, MapKind::Normal(Some(Gl))),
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
