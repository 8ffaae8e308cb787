//! Tests that the sun is found and split from the sky without losing light.

use glam::Vec3;

use super::presets::PRESETS;
use super::sun::Sun;
use super::*;
use crate::assets::LookParams;

/// A blue sky with a sun of radius 1.2 degrees.
fn with_sun(bearing: f32, elevation: f32) -> (Panorama, Vec3) {
    let sun = panorama::direction_at(bearing.to_radians(), elevation.to_radians());
    let radiance = |direction: Vec3| {
        Vec3::new(0.4, 0.6, 1.0) * (1.5 + direction.y)
            + if direction.distance(sun) < 0.02 { 2e4 } else { 0.0 }
    };
    (Panorama::from_directions(1024, radiance), sun)
}

#[test]
fn the_sun_is_found_anywhere_and_on_the_seam() {
    for (bearing, elevation) in [(0.0, 30.0), (359.6, 8.0), (216.0, 45.0), (90.0, 86.0)] {
        let (panorama, sun) = with_sun(bearing, elevation);
        assert!(Sun::find(&panorama).direction.distance(sun).to_degrees() < 0.1);
    }
}

#[test]
fn the_split_keeps_the_irradiance_and_leaves_no_sun_in_the_sky() {
    for whole in PRESETS.iter().map(|preset| preset.panorama(1024)).chain([with_sun(0.0, 30.0).0]) {
        let (sun, mut rest) = (Sun::find(&whole), whole.clone());
        let sunlight = sun.extract(&mut rest);
        for normal in [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::ONE.normalize()] {
            let split = rest.irradiance(normal) + sunlight * sun.direction.dot(normal).max(0.0);
            assert!(
                (split / whole.irradiance(normal) - 1.0).abs().max_element() < 0.01,
                "{normal}"
            );
        }
        assert!(!Sun::find(&rest).casts_shadows());
    }
}

#[test]
fn the_built_in_suns_overflow_a_half_float() {
    for preset in PRESETS.iter().filter(|preset| preset.name != "rain") {
        let peak = preset
            .panorama(1024)
            .image()
            .pixels
            .iter()
            .map(|pixel| pixel.max_element())
            .fold(0.0, f32::max);
        assert!(peak > 65_504.0, "{}: {peak}", preset.name);
    }
}

#[test]
fn a_low_sun_is_lifted_and_turned_a_little_off_the_avenues() {
    for (elevation, lifted) in [(4.0, 20.0), (50.0, 50.0)] {
        let sun = LookParams::default().sunward(
            Sky::new(with_sun(77.0, elevation).0, SkyOptions::default()).light.sun_direction,
        );
        assert!((sun.y.asin().to_degrees() - lifted).abs() < 0.1);
        assert!((5.0..15.0).contains(&(sun.z / sun.x).abs().atan().to_degrees()));
    }
}

#[test]
fn cloud_and_night_give_no_hard_shadows() {
    let overcast = Sky::new(
        Panorama::from_directions(256, |direction| Vec3::splat(2.0 + direction.y)),
        SkyOptions::default(),
    );
    let night = Sky::new(
        with_sun(0.0, 30.0).0,
        SkyOptions { time_of_day: TimeOfDay::Night, ..SkyOptions::default() },
    );
    assert_eq!(
        (overcast.light.sun_irradiance, night.light.sun_irradiance),
        (Vec3::ZERO, Vec3::ZERO)
    );
    assert!(
        night.light.lights == 1.0 && night.light.diffuse[0].y < overcast.light.diffuse[0].y / 4.0
    );
}

#[test]
fn points_of_light_in_open_sky_are_stars() {
    let is_night = |star: f32| {
        let sky = |x: usize, y: usize| if x % 23 == 5 && y % 11 == 5 { star } else { 1.0 };
        let image = crate::assets::Image::from_fn(512, 256, |x, y| Vec3::splat(sky(x, y)));
        let panorama = Panorama::new(&image);
        night::is_night(&panorama, &Sun::find(&panorama))
    };
    assert!(is_night(3.0) && !is_night(1.2));
}

#[test]
fn a_lamp_is_clamped_before_it_lights_the_city_or_is_prefiltered() {
    let baked = |lamp: f32| {
        let pixel = |x: usize, y: usize| Vec3::splat(if (x, y) == (40, 30) { lamp } else { 1.0 });
        let panorama = Panorama::new(&crate::assets::Image::from_fn(256, 128, pixel));
        let options = SkyOptions { time_of_day: TimeOfDay::Night, ..SkyOptions::default() };
        let sky = Sky::new(panorama, options);
        let roughest = sky.reflections.last().unwrap().iter().flat_map(|face| &face.pixels);
        glam::Vec2::new(sky.light.diffuse[0].y, roughest.map(|it| it[1].to_f32()).sum())
    };
    let ratio = baked(1e9) / baked(1e3);
    assert!(ratio.abs_diff_eq(glam::Vec2::ONE, 0.02), "{ratio}");
}
