//! Tests that a scan is drawn as it was scanned: whole, at its size, with its depth and its glow.

use glam::Vec2;
use image::RgbImage;

use super::*;
use crate::assets::{AssetFolder, Inventory, Look, color};
use crate::city::Family;
use crate::files::TomlFile;

/// The test tile has this many numbered cells each way.
const CELLS: u32 = 8;
/// The wall is not a whole number of bays wide, so its windows are stretched and its scan must not be.
const WALL: Vec2 = Vec2::new(25.0, 18.0);

/// The suffix of a map's file, and the colour of each of its pixels.
type Map<'a> = (&'a str, &'a dyn Fn(u32, u32) -> [u8; 3]);

/// A cell's number is in its colour: red counts its column, and green its row from the bottom.
fn numbered(x: u32, y: u32) -> [u8; 3] {
    let level = |cell: u32| 0.1 + 0.08 * cell as f32;
    color::encode(Vec3::new(level(x * CELLS / 256), level((255 - y) * CELLS / 256), 0.2))
}

/// A renderer of one wall that faces +z, with its lower left corner at the origin.
fn wall_of(maps: &[Map], overrides: &str, look: &str, off: &[Effect]) -> Renderer {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("facade");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("brick.toml"), overrides).unwrap();
    for (map, pixel) in maps {
        RgbImage::from_fn(256, 256, |x, y| pixel(x, y).into())
            .save(folder.join(format!("brick_{map}.png")))
            .unwrap();
    }
    let scans = Inventory::of_folder(&AssetFolder::at(home.path()), &mut Vec::new()).scans;
    let surfaces = Surfaces::bake(&scans, view::bake_settings(256), &mut Baker::default());
    let look = Look::parse(&folder, &TomlFile::from_bytes(&folder, look.as_bytes())).unwrap();
    let size = [WALL.x.into(), WALL.y.into(), 6.0];
    let wall = block([size[0] / 2.0, 0.0, -3.0], size, Finish::Windows(Family::Brick));
    let scene = view::stage(&[wall], 1, &surfaces.catalogue, look.contents);
    let off =
        [off, &[Effect::Weathering, Effect::Visibility, Effect::Shadows, Effect::Fog]].concat();
    Renderer::of(&GPU, options(&off, None), &WHITE_SKY, &surfaces, &scene)
}

/// The radiance of the wall at each point, from one picture of it in which a pixel is 4 cm.
fn photograph(renderer: &mut Renderer) -> impl Fn(Vec2) -> Vec3 + use<> {
    const DISTANCE: f32 = 60.0;
    let (middle, size) = ((WALL / 2.0).extend(0.0), (WALL * 25.0).as_uvec2());
    let degrees = 2.0 * (middle.y / DISTANCE).atan().to_degrees();
    let still =
        renderer.still(&looking(middle + Vec3::Z * DISTANCE, middle, degrees), size).unwrap();
    move |point| still.linear.at((point.x * 25.0) as usize, ((WALL.y - point.y) * 25.0) as usize)
}

/// The column and the row of the cell that has this radiance under a white sky.
fn cell_of(radiance: Vec3) -> Vec2 {
    /// The fraction of the sky that any surface mirrors, whatever its colour.
    const SPECULAR: f32 = 0.04;
    let reflectance = radiance.truncate() / radiance.z * (SPECULAR + (1.0 - SPECULAR) * 0.2);
    (((reflectance - SPECULAR) / (1.0 - SPECULAR) - 0.1) / 0.08).round()
}

#[test]
fn a_numbered_tile_is_whole_and_at_its_size_with_no_seam_at_a_bay_with_and_without_windows() {
    for (size, windows) in [(2.1, "sash"), (2.1, "none"), (8.0, "sash"), (8.0, "none")] {
        let overrides = format!("size = {size}\nwindows = '{windows}'");
        let at = photograph(&mut wall_of(&[("diff", &numbered)], &overrides, "", &[]));
        let (cell, bay) = (size / CELLS as f32, WALL.x / 8.0);
        let count = (WALL / cell).as_uvec2();
        let mut seen = std::collections::BTreeSet::new();
        // The middle of every cell must show its number. By the far corner, an error of 2% in the size
        // would have moved the cells by half their width or more.
        for place in (0..count.y).flat_map(|y| (0..count.x).map(move |x| UVec2::new(x, y))) {
            let point = (place.as_vec2() + 0.5) * cell;
            let in_bay = Vec2::new(point.x % bay, point.y % 3.6);
            let is_painted = (0.5..bay - 0.5).contains(&in_bay.x) && in_bay.y < 3.35;
            if windows == "none" || !is_painted {
                let number = place % CELLS;
                assert_eq!(cell_of(at(point)), number.as_vec2(), "{size} m, {windows}, at {point}");
                seen.insert(number.to_array());
            }
        }
        assert_eq!(seen.len(), (CELLS * CELLS) as usize, "{size} m, {windows}");
        // The tile's blue is even, so any step in blue across the edge of a bay or a floor is a seam.
        let blues: Vec<f32> =
            (-6..=6).map(|step| at(Vec2::new(3.0 * bay, 7.2) + 0.04 * step as f32).z).collect();
        assert!(blues.iter().all(|blue| (blue / blues[0] - 1.0).abs() < 0.02), "{blues:?}");
    }
}

#[test]
fn a_look_resizes_turns_and_tints_a_scan() {
    let look = "[everywhere.walls]\nsize = 8\nturn = 90\nwindows = 'none'";
    let at = photograph(&mut wall_of(&[("diff", &numbered)], "size = 1", look, &[]));
    // After a quarter turn anticlockwise, the columns run up the wall and the rows run leftwards.
    assert_eq!(
        [[8.5, 10.5], [10.5, 8.5]].map(|it| cell_of(at(it.into()))),
        [Vec2::new(2.0, 7.0), Vec2::new(0.0, 5.0)]
    );
    let tinted = photograph(&mut wall_of(
        &[("diff", &numbered)],
        "",
        &format!("{look}\ntint = [255, 255, 0]"),
        &[],
    ));
    assert!(tinted(Vec2::splat(8.5)).z < 0.3 * at(Vec2::splat(8.5)).z);
}

#[test]
fn a_hollow_of_a_height_map_shifts_with_the_eye() {
    let stripes = |x: u32, _| [if x % 64 < 32 { 230 } else { 30 }; 3];
    // All but one row of the tile is at the bottom of the height map.
    let heights = |_, y: u32| [if y == 0 { 255 } else { 0 }; 3];
    let shift = |off: &[Effect]| {
        let renderer = &mut wall_of(
            &[("diff", &stripes), ("disp", &heights)],
            "size = 2\nwindows = 'none'",
            "",
            off,
        );
        // The point is 1 cm right of the edge where a dark stripe ends and a pale one begins.
        let point = Vec3::new(4.01, 5.0, 0.0);
        let [left, right] = [-1.0, 1.0].map(|side| {
            luminance_at(
                &finite_still(renderer, &looking(point + Vec3::new(side, 0.0, 1.0), point, 10.0)),
                0,
                0,
            )
        });
        left / right
    };
    assert_needs(Effect::Parallax, shift, |ratio| ratio > 3.0);
}

#[test]
fn an_emission_map_glows_where_it_is_bright() {
    let glow = |x: u32, _| if x < 128 { [255, 0, 0] } else { [0; 3] };
    let maps: [Map; 2] = [("diff", &|_, _| [40; 3]), ("emission", &glow)];
    let at = photograph(&mut wall_of(&maps, "size = 8\nwindows = 'none'", "", &[]));
    let [lit, unlit] = [2.0, 6.0].map(|x| at(Vec2::new(x, 9.0)));
    assert!(lit.x > 3.0 && lit.y < 0.2 && unlit.x < 0.2, "{lit} {unlit}");
}
