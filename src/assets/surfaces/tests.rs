//! Tests that baked layers keep their colour, real size and roughness through their mips.

use glam::{Vec2, Vec3, Vec4};

use super::*;
use crate::assets::image::Image;
use crate::assets::painter::FacadeGrid;
use crate::assets::scan::{Scan, Texel};

const BAKE: BakeSettings = BakeSettings {
    size: 128,
    memory_for_double_size: 0,
    grid: FacadeGrid { bay: 3.0, floor: 3.6, ground_floor: 5.4 },
    fold_variance: true,
};

/// Returns the mean colour of the paint in a mip, and the fraction that is glass.
fn means(mip: &Image<[u8; 4]>) -> (Vec3, f32) {
    let wall = |&[red, green, blue, glass]: &[u8; 4]| {
        (Vec3::from([red, green, blue].map(f32::from)) / 255.0).extend(1.0)
            * (1.0 - f32::from(glass) / 255.0)
    };
    let sum: Vec4 = mip.pixels.iter().map(wall).sum();
    (sum.truncate() / sum.w, 1.0 - sum.w / mip.pixels.len() as f32)
}

#[test]
fn mips_keep_the_mean_colour_and_the_fraction_of_glass() {
    let surfaces = Surfaces::bake(&[], BAKE, &mut Baker::default());
    for layer in &surfaces.windows[1..] {
        let (color, glass) = means(&layer.color[0]);
        assert!((0.15..0.95).contains(&glass));
        for (mip_color, mip_glass) in layer.color.iter().map(means) {
            assert!(
                (mip_color - color).abs().max_element() < 0.004
                    && (mip_glass - glass).abs() < 0.005
            );
        }
    }
}

#[test]
fn a_glazed_facade_keeps_its_shape_and_is_fitted_to_its_storeys_unpainted() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Facade007_1K_Color.png");
    // Twice as wide as it is high, with four storeys of dark glass over pale spandrels.
    let pixel = |_, y: u32| if y % 32 < 20 { [20_u8, 30, 40] } else { [200; 3] }.into();
    image::RgbImage::from_fn(256, 128, pixel).save(&file).unwrap();
    let files = ScanFiles::gather(&[file], &mut Vec::new());
    let (scan, _) = files[0].load(Role::Facade, 256, 3.6, &mut Vec::new()).unwrap();
    assert!(scan.windows == Some(WindowStyle::None));
    assert!(scan.size.abs_diff_eq(Vec2::new(8.0, 4.0) * 3.6, 0.01), "{}", scan.size);
}

#[test]
fn bumps_that_a_mip_loses_become_roughness() {
    let ridges = Image::from_fn(8, 8, |x, _| Texel {
        normal: Vec3::new([-0.6, 0.6][x % 2], 0.0, 0.8),
        ..Texel::flat(Vec3::ONE, 0.2)
    });
    let roughness = |fold_variance: bool| {
        let scan = Scan {
            texels: ridges.clone(),
            heights: None,
            emission: None,
            size: Vec2::ONE,
            windows: None,
        };
        let layer = MaterialSlice::new(scan, 8, BakeSettings { fold_variance, ..BAKE });
        [0, 1].map(|mip| layer.detail[mip].pixels[0][2])
    };
    // (0.2⁴ + 2 (1 - 0.8))^¼ is 0.796.
    assert_eq!((roughness(false), roughness(true)), ([51, 51], [51, 203]));
}

#[test]
fn a_scan_with_twice_the_pixels_keeps_them_if_there_is_memory_for_every_layer() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("fine_diff.png", 64), ("coarse_diff.png", 32)].map(|(name, side)| {
        image::RgbImage::new(side, side).save(folder.path().join(name)).unwrap();
        folder.path().join(name)
    });
    let scans = ScanFiles::gather(&files, &mut Vec::new());
    let scans: Vec<_> = scans.into_iter().map(|scan| (Role::Facade, scan)).collect();
    let bake = |memory_for_double_size: usize| {
        let (bake, mut baker) =
            (BakeSettings { size: 32, memory_for_double_size, ..BAKE }, Baker::default());
        let surfaces = Surfaces::bake(&scans, bake, &mut baker);
        let is_warned = baker.problems.iter().any(|it| it.message.contains("too much memory"));
        ([0, 1].map(|layer| surfaces.layers[layer].color[0].width), is_warned)
    };
    assert_eq!(
        [0, 1000, 1 << 20].map(bake),
        [([32, 32], false), ([32, 32], true), ([32, 64], false)]
    );
}
