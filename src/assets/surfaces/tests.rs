//! Tests that baked layers keep their colour, real size and roughness through their mips.

use glam::{Vec3, Vec4};

use super::*;
use crate::assets::color::linear;
use crate::assets::painter::FacadeGrid;
use crate::assets::scan::Texel;

const BAKE: BakeSettings = BakeSettings {
    size: 128,
    grid: FacadeGrid { bay: 3.0, floor: 3.6, ground_floor: 5.4 },
    fold_variance: true,
};

/// Returns the mean colour of the wall in a mip, and the fraction that is glass.
fn means(mip: &Image<[u8; 4]>) -> (Vec3, f32) {
    let wall = |&[red, green, blue, glass]: &[u8; 4]| {
        linear([red, green, blue]).extend(1.0) * (1.0 - f32::from(glass) / 255.0)
    };
    let sum: Vec4 = mip.pixels.iter().map(wall).sum();
    (sum.truncate() / sum.w, 1.0 - sum.w / mip.pixels.len() as f32)
}

#[test]
fn mips_keep_the_mean_colour_and_the_fraction_of_glass() {
    let surfaces = Surfaces::bake(&[], BAKE, &mut Baker::default());
    for layer in surfaces
        .catalogue
        .facades
        .iter()
        .flat_map(|facade| facade.windows)
        .map(|index| &surfaces.layers[usize::from(index)])
    {
        let (color, glass) = means(&layer.color[0]);
        assert!((0.15..0.95).contains(&glass));
        for (mip_color, mip_glass) in layer.color.iter().map(means) {
            assert!(
                (mip_color / color - 1.0).abs().max_element() < 0.04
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
        let layer = MaterialSlice::new(
            &ridges,
            Vec2::ONE,
            Glazing::default(),
            BakeSettings { fold_variance, ..BAKE },
        );
        [0, 1].map(|mip| layer.detail[mip].pixels[0][2])
    };
    // (0.2⁴ + 2 (1 - 0.8))^¼ is 0.796.
    assert_eq!((roughness(false), roughness(true)), ([51, 51], [51, 203]));
}

#[test]
fn a_scan_keeps_its_size_in_metres_whatever_the_bay() {
    let stripes = Image::from_fn(64, 64, |x, _| Texel::flat(Vec3::splat((x / 32) as f32), 0.8));
    let scan = Scan { texels: stripes, size: Vec2::ONE, kind: FacadeKind::Brick, windows: None };
    for bay in [3.0, 4.5] {
        let (painted, _) =
            painter::paint(&scan, WindowStyle::Sash, FacadeGrid { bay, ..BAKE.grid }, 256);
        for metres in [0.25, 0.75, 1.25, 2.75] {
            assert_eq!(
                painted.at((metres / bay * 256.0) as usize, 12).color.x.round(),
                (metres.fract() * 2.0).floor()
            );
        }
    }
}
