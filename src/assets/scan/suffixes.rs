//! The words with which each vendor and engine names the maps of a scan.

use super::names::MapKind;
use super::names::NormalConvention::{Dx, Gl};

/// The suffixes of each kind of map, in lower case. The first match wins, so `rough_ao` must come
/// before `ao`.
pub const SUFFIXES: &[(&str, MapKind)] = &[
    (
        "rough_ao rough_diff me_arm spec_ior anisotropy_rotation anisotropy_strength normal_bump",
        MapKind::Unused,
    ),
    ("nor_gl normal_gl normalgl normal_opengl normal_ogl nrm_gl", MapKind::Normal(Some(Gl))),
    ("nor_dx normal_dx normaldx normal_directx nrm_dx", MapKind::Normal(Some(Dx))),
    // Unity's `BumpMap` is a normal map.
    ("normal normals nor norm nrm nml bumpmap", MapKind::Normal(None)),
    ("emissive_color emission_color emissivecolor emissioncolor", MapKind::Emission),
    ("specular_color specularcolor subsurface_color", MapKind::Unused),
    ("diff_png diff diffuse albedo base_color basecolor color colour", MapKind::Color),
    ("base_colour basecolour basemap base_map maintex albedotransparency", MapKind::Color),
    ("col col1 col2 col_1 col_2 col_01 col_02 col_03 coll1 coll2", MapKind::Color),
    ("col_var1 col_var2 col_var3", MapKind::Color),
    ("arm orm occlusionroughnessmetallic occlusion_roughness_metallic", MapKind::Packed("orm")),
    ("ort", MapKind::Packed("or")),
    ("ord ordp", MapKind::Packed("orh")),
    ("rma rmao", MapKind::Packed("rmo")),
    ("mra mrao", MapKind::Packed("mro")),
    ("metallicroughness metallic_roughness", MapKind::Packed("-rm")),
    ("maskmap mask_map", MapKind::Packed("mo-g")),
    ("metallicsmoothness metallic_smoothness metallicgloss", MapKind::Packed("m--g")),
    ("specularsmoothness specularglossiness specgloss", MapKind::Packed("---g")),
    ("rough roughness rgh", MapKind::Roughness),
    ("gloss glossiness smoothness", MapKind::Gloss),
    ("mixed_ao ao ambientocclusion ambient_occlusion occlusion occ", MapKind::Occlusion),
    ("metal metalness metallic met", MapKind::Metal),
    ("disp displ displace displacement height parallax", MapKind::Height),
    ("bump", MapKind::Bump),
    ("emission emissive emit", MapKind::Emission),
    ("cavity curvature spec specular specularlevel refl reflection fuzz sss", MapKind::Unused),
    ("mask alpha alphamasked opacity transmission idmap thickness", MapKind::Unused),
    ("scattering translucent translucency ref page preview thumb thumbnail", MapKind::Unused),
];

/// The suffixes of Unreal and Quixel. Any name could end in a single letter, so they count only in
/// a name that starts with `T_`, or beside a map that ends in `_N`.
pub const LETTERS: &[(&str, MapKind)] = &[
    ("b b_o bc c", MapKind::Color),
    ("d", MapKind::ColorOrHeight),
    ("n n_t", MapKind::Normal(None)),
    ("r", MapKind::Roughness),
    ("g", MapKind::Gloss),
    ("o", MapKind::Occlusion),
    ("mt", MapKind::Metal),
    ("h dp", MapKind::Height),
    ("e", MapKind::Emission),
    // `M` is a mask in some projects, and metal in others.
    ("m a s", MapKind::Unused),
];

/// What may follow a suffix without changing its meaning: a depth, a size or a UDIM tile.
pub const QUALIFIERS: &str = "map texture tex lod0 16bit 32bit 512 1024 2048 4096 8192 1001 16 32";

/// Poliigon ends every name with the workflow, as in `Wall_COL_2K_METALNESS`.
pub const WORKFLOWS: [&str; 2] = ["_METALNESS", "_SPECULAR"];

/// A picture with one of these words anywhere in its name is never guessed to be a colour map.
pub const DATA_WORDS: &str = "mask gloss glossiness smoothness height heightmap disp displacement \
    bump normal nrm roughness specular metalness occlusion ao opacity";
