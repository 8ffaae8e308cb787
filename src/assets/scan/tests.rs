//! Tests that packed, height and emission maps are read into a scan.

use glam::Vec3;

use super::{Scan, ScanFiles};
use crate::assets::role::Role;

/// Loads a scan with a colour map and `maps`, each given as its left and its right pixel.
fn loaded(maps: &[(&str, [[u8; 4]; 2])]) -> Scan {
    let folder = tempfile::tempdir().unwrap();
    let write = |&(name, pixels): &(&str, [[u8; 4]; 2])| {
        let path = folder.path().join(name);
        image::RgbaImage::from_fn(2, 1, |x, _| pixels[x as usize].into()).save(&path).unwrap();
        path
    };
    let mut paths: Vec<_> =
        maps.iter().chain(&[("a_diff.png", [[255; 4]; 2])]).map(write).collect();
    paths.sort();
    let scans = ScanFiles::gather(&paths, &mut Vec::new());
    assert_eq!((scans.len(), scans[0].files(), scans[0].side()), (1, paths, 2));
    scans[0].load(Role::Road, 64, 3.0, &mut Vec::new()).unwrap().0
}

#[test]
fn each_packing_gives_the_same_occlusion_roughness_and_metal() {
    for (name, pixel) in [
        ("a_arm.png", [51, 102, 204, 255]),
        ("a_RMA.webp", [102, 204, 51, 255]),
        ("a_MRAO.png", [204, 102, 51, 255]),
        ("a_MaskMap.png", [204, 51, 0, 153]),
    ] {
        let texel = loaded(&[(name, [pixel; 2])]).texels.pixels[0];
        let found = Vec3::new(texel.occlusion, texel.roughness, texel.metal);
        assert!(found.distance(Vec3::new(0.2, 0.4, 0.8)) < 1e-4, "{name}: {found}");
    }
}

#[test]
fn heights_span_zero_to_one_and_a_flat_or_black_map_gives_none() {
    let (black, red) = ([0, 0, 0, 255], [255, 0, 0, 255]);
    let scan = loaded(&[("a_disp.png", [[90; 4], [140; 4]]), ("a_Emissive.png", [black, red])]);
    assert_eq!(scan.heights.unwrap().pixels, [0.0, 1.0]);
    assert_eq!(scan.emission.unwrap().pixels, [Vec3::ZERO, Vec3::X]);
    let scan = loaded(&[("a_disp.png", [[128; 4]; 2]), ("a_Emissive.png", [black; 2])]);
    assert!(scan.heights.is_none() && scan.emission.is_none());
}
