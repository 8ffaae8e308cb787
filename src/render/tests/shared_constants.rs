//! Holds every constant that Rust and WGSL both know to the same value in each.

use std::collections::BTreeSet;

use glam::Vec3;
use strum::VariantArray;
use wgpu::naga::{self, Expression, Literal};

use super::modules;
use crate::assets::Sky;
use crate::assets::sky::{Panorama, SkyOptions};
use crate::assets::{color, lettering};
use crate::city::measures::{BAY, FLOOR, GROUND_FLOOR, LANE_WIDTH, STOP_LINE};
use crate::frame::{DebugView, Eye, Instance, LEVEL, Skyline};
use crate::math::noise::smoothstep;
use crate::render::options::Options;
use crate::render::quality::Quality;
use crate::render::shaders::overrides;
use crate::render::sources::Sources;
use crate::render::{batches, gather, light_grid};
use crate::view::LAMP_INTENSITY;

/// Has naga evaluate a constant expression in the scope of the scene shaders.
fn wgsl(expression: &str) -> f32 {
    wgsl_in(&Sources::default().scene.text(), expression)
}

fn wgsl_in(module: &str, expression: &str) -> f32 {
    let text = format!("{module}const RESULT: f32 = f32({expression});");
    let module = naga::front::wgsl::parse_str(&text).unwrap();
    let mut constants = module.constants.iter().map(|(_, constant)| constant);
    let result = constants.find(|constant| constant.name.as_deref() == Some("RESULT")).unwrap();
    match module.global_expressions[result.init] {
        Expression::Literal(Literal::F32(value)) => value,
        ref other => panic!("{expression} is {other:?}"),
    }
}

#[test]
fn numbers_that_both_languages_declare_are_equal() {
    for (expression, rust) in [
        ("MIN_TOP_NORMAL_Y", LEVEL),
        ("SIGN_ATLAS_CELLS.x", lettering::ATLAS_CELLS[0] as f32),
        ("SIGN_ATLAS_CELLS.y", lettering::ATLAS_CELLS[1] as f32),
        ("NO_WINDOWS", f32::from(crate::assets::WindowStyle::None as u8)),
        ("FLAG_ROUND", Instance::ROUND as f32),
        ("FLAG_LAMP", Instance::LAMP as f32),
        ("FLAG_BARK", Instance::BARK as f32),
        ("FLAG_PANEL", Instance::PANEL as f32),
        ("FLAG_CAP", Instance::CAP as f32),
        ("FLAG_GLOSS", Instance::GLOSS as f32),
        ("FLAG_FAR", Instance::FAR as f32),
        ("FLAG_JUNCTION_AT_START", Instance::JUNCTIONS[0] as f32),
        ("FLAG_JUNCTION_AT_END", Instance::JUNCTIONS[1] as f32),
        ("FLAG_FADES", Instance::FADES as f32),
        ("FLAG_CHARACTER", Instance::CHARACTER as f32),
        ("FLAG_EMISSIVE", Instance::EMISSIVE as f32),
        ("FLAG_SHARP", Instance::SHARP as f32),
        ("FLAG_SWAYS", Instance::SWAYS as f32),
        ("FLAG_PERSON", Instance::PERSON as f32),
        ("FLAG_VEHICLE", Instance::VEHICLE as f32),
        ("FLAG_MOVES", Instance::MOVES as f32),
        ("FLAG_ADVERT", Instance::ADVERT as f32),
        ("FLAG_CROWD", Instance::CROWD as f32),
        ("FLAG_WORN", Instance::WORN as f32),
        ("FLAG_STAVES", Instance::STAVES as f32),
        ("VELOCITY_STEP", Instance::VELOCITY_STEP),
        ("NEAR_PLANE", Eye::NEAR),
        ("CLUSTER_SIZE", light_grid::CLUSTER_SIZE),
        ("CLUSTERS_PER_SIDE", light_grid::CLUSTERS_PER_SIDE as f32),
        ("CLUSTER_TOPS.x", light_grid::CLUSTER_TOPS[0]),
        ("CLUSTER_TOPS.y", light_grid::CLUSTER_TOPS[1]),
        ("LIGHT_GRID_WIDTH", light_grid::WIDTH as f32),
        ("GROUND_BYTE", Skyline::GROUND.into()),
        ("GROUND_FLOOR_HEIGHT", GROUND_FLOOR as f32),
        ("FLOOR_HEIGHT", FLOOR as f32),
        ("BAY_WIDTH", BAY as f32),
        ("LANE_WIDTH", LANE_WIDTH as f32),
        ("STOP_LINE.y", STOP_LINE as f32),
        ("LAMP_INTENSITY.r", LAMP_INTENSITY.x),
        ("LAMP_INTENSITY.g", LAMP_INTENSITY.y),
        ("LAMP_INTENSITY.b", LAMP_INTENSITY.z),
        ("REC_709_WEIGHTS.r", color::luminance(Vec3::X)),
        ("REC_709_WEIGHTS.g", color::luminance(Vec3::Y)),
        ("REC_709_WEIGHTS.b", color::luminance(Vec3::Z)),
    ] {
        assert_eq!(wgsl(expression), rust, "{expression}");
    }
}

#[test]
fn the_gather_has_the_same_group_size_and_upload_bit() {
    let module = Sources::default().gather.text();
    assert_eq!(wgsl_in(&module, "GATHER_GROUP_SIZE"), gather::GROUP_SIZE as f32);
    assert_eq!(wgsl_in(&module, "UPLOADED"), batches::UPLOADED as f32);
}

#[test]
fn bounds_that_the_shaders_assume_hold() {
    assert!(wgsl("WIRE_NEAR_PLANE") > Eye::NEAR);
    let city = crate::city::City::newest(1, 16);
    let walls =
        city.plan.pieces.iter().filter(|it| matches!(it.finish, crate::city::Finish::Windows(_)));
    let longest = walls.map(|it| it.shape.bounds().size().with_y(0.0).length()).fold(0.0, f64::max);
    assert!(f64::from(wgsl("MAX_BAYS_PER_SIDE")) >= longest / BAY);
}

#[test]
fn debug_views_have_the_same_numbers() {
    for &view in DebugView::VARIANTS {
        let name = format!("VIEW_{}", <&str>::from(view).to_uppercase());
        assert_eq!(wgsl(&name), f32::from(view as u8), "{name}");
    }
}

#[test]
fn kinds_of_texture_have_the_same_numbers() {
    use crate::render::inspect::TextureKind;
    // The bloom levels are copied to the CPU, and so need no shader.
    for &kind in TextureKind::VARIANTS.iter().filter(|&&kind| kind != TextureKind::Bloom) {
        let name = format!("TEXTURE_{}", kind.name().to_uppercase().replace('-', "_"));
        assert_eq!(
            wgsl_in(&Sources::default().debug.text(), &name),
            f32::from(kind as u8),
            "{name}"
        );
    }
}

#[test]
fn rust_sets_exactly_the_overrides_that_the_shaders_declare() {
    let options = Options::for_stills(Quality::High);
    let values = overrides(options, 1);
    assert!(values.contains(&("VIEW", wgsl("VIEW_PICTURE").into())));
    for (module, _) in modules() {
        let declared = module.overrides.iter().map(|(_, it)| it.name.as_deref().unwrap());
        let set = values.iter().map(|&(name, _)| name);
        assert_eq!(declared.collect::<BTreeSet<_>>(), set.collect());
    }
}

#[test]
fn the_sky_is_baked_with_the_mips_and_the_haze_that_the_shaders_assume() {
    // The haze takes its colour from high in this sky, where there is no green. So lower down, the
    // ratio of green to red is the fraction of the panorama that shows through the haze.
    let radiance = |direction: Vec3| Vec3::new(1.0, f32::from(direction.y < 0.62), 1.0);
    let treatment = SkyOptions { haze: 60.0, ..SkyOptions::default() };
    let sky = Sky::new(Panorama::from_directions(256, radiance), treatment);
    assert_eq!(wgsl("SKY_CUBE_LAST_MIP"), (sky.reflections.len() - 1) as f32);

    let (face, top) = (&sky.reflections[0][0], sky.light.haze_top);
    let opaque_top = wgsl("HAZE_OPAQUE_FRACTION") * top;
    // These rows of the cube's +x face span the height at which the haze begins to clear.
    for row in face.height / 6..face.height / 3 {
        let rise = 1.0 - 2.0 * (row as f32 + 0.5) / face.height as f32;
        let expected = smoothstep(opaque_top, top, Vec3::new(1.0, rise, 0.0).normalize().y);
        let [red, green, ..] = face.at(face.width / 2, row).map(f32::from);
        assert!((green / red - expected).abs() < 0.005, "row {row}: {green} / {red}, {expected}");
    }
}
