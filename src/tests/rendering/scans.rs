//! Tests scanned materials end to end, from their image files to the light that they reflect.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use glam::Vec2;
use image::RgbImage;

use super::*;
use crate::assets::{AssetFolder, Inventory, color};
use crate::city::Family;

/// The side of the test scan, whose normal map has one dome in its middle (m).
const TILE: f32 = 0.6;
const OCHRE: [u8; 3] = [190, 140, 80];

/// Bakes the test scan as both a facade and a roof. `colors` and `normals` are its file names, and
/// `green` is the sign of the normal map's green: 1 for OpenGL, and -1 for DirectX.
fn dome_surfaces(colors: &str, normals: &str, green: f32, metal: u8) -> Surfaces {
    let home = tempfile::tempdir().unwrap();
    let dome = RgbImage::from_fn(64, 64, |x, y| {
        let outward = (Vec2::new(x as f32, 63.0 - y as f32) - 31.5) / 32.0;
        let tilt =
            outward * (1.0 - outward.length_squared()).max(0.0) * Vec2::new(1.5, 1.5 * green);
        (tilt.extend(1.0).normalize() * 0.5 + 0.5).to_array().map(color::byte).into()
    });
    for folder in ["facade", "roof"].map(|role| home.path().join(role)) {
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("brick.toml"), format!("size = {TILE}")).unwrap();
        dome.save(folder.join(normals)).unwrap();
        RgbImage::from_pixel(8, 8, [255, 220, metal].into())
            .save(folder.join("brick_arm.png"))
            .unwrap();
        write_color(&folder.join(colors));
    }
    let (baker, bake) = (&mut Baker::default(), view::bake_settings(256));
    Surfaces::bake(
        &Inventory::of_folder(&AssetFolder::at(home.path()), &mut Vec::new()).scans,
        bake,
        baker,
    )
}

fn write_color(path: &Path) {
    match path.extension().unwrap() == "exr" {
        true => exr::prelude::write_rgb_file(path, 24, 24, |_, _| {
            <(f32, f32, f32)>::from(color::linear(OCHRE))
        })
        .unwrap(),
        false => RgbImage::from_pixel(32, 32, OCHRE.into()).save(path).unwrap(),
    }
}

fn renderer_of_piece(surfaces: &Surfaces, piece: Piece) -> Renderer {
    let scene = view::stage(&[piece], 1, &surfaces.catalogue, Default::default());
    Renderer::of(
        &GPU,
        options(&[Effect::Weathering, Effect::Visibility, Effect::Shadows], None),
        &SUNNY_SKY,
        surfaces,
        &scene,
    )
}

#[test]
fn bumps_are_lit_from_the_suns_side_on_every_face() {
    let surfaces = dome_surfaces("brick_diff.png", "brick_nor_gl.png", 1.0, 0);
    let height = Vec3::Y * (3.6 + TILE / 2.0);
    // Each entry is the middle of a dome, and the normal of the face there.
    let walls = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
        .map(|out| (out * 3.0 + out.cross(Vec3::Y) * (TILE / 2.0) + height, out));
    let roof = (Vec3::new(TILE / 2.0, 7.2, TILE / 2.0), Vec3::Y);
    let radius = 36.0 / TAU;
    let round = [0.0, 9.0, 15.0, 27.0].map(|along| {
        let out = Vec2::from_angle(PI - (along + TILE / 2.0) / radius);
        (Vec3::new(out.x, 0.0, out.y) * radius + height, Vec3::new(out.x, 0.0, out.y))
    });

    for finish in [Finish::Deck(Family::Brick), Finish::Windows(Family::Brick)] {
        let (square, tower) = (
            block([0.0; 3], [6.0, 7.2, 6.0], finish),
            Piece::column(DVec3::ZERO, radius.into(), 7.2, finish),
        );
        for (piece, domes) in [(square, [&walls[..], &[roof]].concat()), (tower, round.into())] {
            let renderer = &mut renderer_of_piece(&surfaces, piece);
            for ((dome, out), aside) in
                domes.into_iter().flat_map(|dome| [(dome, -50.0), (dome, 50.0)])
            {
                renderer.look_params.sun_bearing = out.z.atan2(out.x).to_degrees() + aside - 180.0;
                let frame = looking(dome + out, dome, 2.0 * (TILE / 2.0).atan().to_degrees());
                let (still, [_, right, up]) = (finite_still(renderer, &frame), frame.eye.axes(1.0));
                for (axis, [x, y]) in [(right, [22, 0]), (up, [0, -22])] {
                    let sunward = axis.dot(renderer.to_sun()).signum() as i32;
                    let ratio = luminance_at(&still, sunward * x, sunward * y)
                        / luminance_at(&still, -sunward * x, -sunward * y);
                    assert!(ratio > 1.3, "{finish:?} facing {out}, along {axis}: {ratio}");
                }
            }
        }
    }
}

#[test]
fn copies_of_a_scan_in_another_convention_or_format_render_alike() {
    let picture = |colors: &str, normals: &str, green: f32, metal: u8| {
        let renderer = &mut renderer_of_piece(
            &dome_surfaces(colors, normals, green, metal),
            block([0.0; 3], [6.0, 7.2, 6.0], Finish::Wall(Family::Brick)),
        );
        finite_still(renderer, &looking([-4.5, 3.0, 0.5], [-3.0, 3.0, 0.0], 50.0))
    };
    let original = picture("brick_diff.jpg", "brick_nor_gl.png", 1.0, 0);
    let difference = |other: Still| {
        let gaps =
            other.linear.pixels.iter().zip(&original.linear.pixels).map(|(a, b)| (a - b).abs());
        let fraction =
            (gaps.sum::<Vec3>() / original.linear.pixels.len() as f32 / mean_radiance(&original))
                .max_element();
        println!("{fraction}");
        fraction
    };
    for (colors, normals, green) in [
        ("brick_diff.jpg", "brick_nor_dx.png", -1.0),
        ("brick_diff.jpg", "brick_Normal.tga", -1.0),
        ("brick_diff.jpg", "brick_Normal.tif", 1.0),
        ("brick_diff.exr", "brick_nor_gl.png", 1.0),
    ] {
        assert!(difference(picture(colors, normals, green, 0)) < 0.02, "{colors}, {normals}");
    }
    // A wrongly named normal map, and bare metal, show that the measure can see a difference.
    assert!(difference(picture("brick_diff.jpg", "brick_nor_gl.png", -1.0, 0)) > 0.1);
    assert!(difference(picture("brick_diff.jpg", "brick_nor_gl.png", 1.0, 255)) > 0.1);
}
