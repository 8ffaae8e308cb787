//! Tests that draw small scenes with the real renderer, and measure chosen pixels. A score for the
//! whole image could miss a rope that has vanished. Each effect is measured again with the effect
//! off, and must then fail. This file holds the fixtures.

mod anti_aliasing;
mod character_and_speed;
mod depth;
mod facades;
mod faults;
mod high_quality;
mod inspection;
mod light;
mod optimisations;
mod post_and_wires;
mod scans;
mod tiling;

use std::sync::LazyLock;

use glam::{DVec3, UVec2, Vec3};

use crate::assets::color::luminance;
use crate::assets::sky::{Panorama, SkyOptions, TimeOfDay};
use crate::assets::{BakeSettings, Baker, Sky, Surfaces};
use crate::city::{City, Finish, Piece};
use crate::frame::{DebugView, Effect, Effects, Eye, Frame, Scene};
use crate::math::Ray;
use crate::render::{Gpu, Options, Quality, Renderer, STILL_FORMAT, Still};
use crate::view;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());
static SURFACES: LazyLock<Surfaces> = LazyLock::new(|| surfaces(true));
static WHITE_SKY: LazyLock<Sky> =
    LazyLock::new(|| Sky::new(Panorama::from_directions(64, |_| Vec3::ONE), SkyOptions::default()));
static SUNNY_SKY: LazyLock<Sky> = LazyLock::new(|| Sky::new(sunny(1.0), SkyOptions::default()));

/// The size of every still. Both sides are odd, so that one pixel is centred on the middle.
const SIZE: UVec2 = UVec2::new(161, 91);

fn surfaces(fold_variance: bool) -> Surfaces {
    Surfaces::bake(
        &[],
        BakeSettings { fold_variance, ..view::bake_settings(256) },
        &mut Baker::default(),
    )
}

/// An even sky of radiance `scale`, and a sun 37 degrees up that is a few times as strong.
fn sunny(scale: f32) -> Panorama {
    let sun = Vec3::new(0.8, 0.6, 0.0);
    Panorama::from_directions(512, |direction| {
        Vec3::splat(scale * if direction.distance(sun) < 0.02 { 1e4 } else { 1.0 })
    })
}

fn dusk_sky() -> Sky {
    Sky::new(sunny(1.0), SkyOptions { time_of_day: TimeOfDay::Dusk, ..SkyOptions::default() })
}

fn night_sky(is_raining: bool) -> Sky {
    let options = SkyOptions { time_of_day: TimeOfDay::Night, is_raining, ..SkyOptions::default() };
    Sky::new(Panorama::from_directions(64, |_| Vec3::ONE), options)
}

fn scene(pieces: &[Piece]) -> Scene {
    view::stage(pieces, 8, &SURFACES.catalogue, Default::default())
}

fn city_scene(city: &City) -> Scene {
    let style = view::CityStyle::new(
        &city.plan,
        None,
        SURFACES.catalogue.clone().into(),
        Default::default(),
    );
    view::scene(&city.plan, &mut view::MaterialTable::new(&style), None, None)
}

fn block(foot: [f64; 3], size: [f64; 3], finish: Finish) -> Piece {
    Piece::block(DVec3::from(foot), DVec3::from(size), finish)
}

fn options(off: &[Effect], debug: Option<DebugView>) -> Options {
    Options {
        quality: Quality::Medium,
        effects: Effects::without(off),
        debug,
        format: STILL_FORMAT,
    }
}

fn renderer(sky: &Sky, scene: &Scene, off: &[Effect], debug: Option<DebugView>) -> Renderer {
    Renderer::of(&GPU, options(off, debug), sky, &SURFACES, scene)
}

/// A frame with only a camera, whose vertical field of view is `degrees`.
fn looking(from: impl Into<Vec3>, at: impl Into<Vec3>, degrees: f32) -> Frame {
    Frame { eye: Eye::looking_at(from.into(), at.into(), degrees.to_radians()), ..Frame::default() }
}

/// Draws a still, and checks that no pixel is NaN or infinite.
fn finite_still(renderer: &mut Renderer, frame: &Frame) -> Still {
    let still = renderer.still(frame, SIZE).unwrap();
    assert_eq!(still.nonfinite_pixels(), 0);
    still
}

/// The ray through the centre of each pixel, row by row.
fn pixel_rays(eye: &Eye, length: f64) -> impl Iterator<Item = Ray> {
    let [forward, right, up] = eye.axes(SIZE.x as f32 / SIZE.y as f32);
    (0..SIZE.element_product()).map(move |index| {
        let place = (UVec2::new(index % SIZE.x, index / SIZE.x).as_vec2() + 0.5) / SIZE.as_vec2()
            * 2.0
            - 1.0;
        Ray {
            origin: eye.position.as_dvec3(),
            direction: (forward + right * place.x - up * place.y).as_dvec3().normalize(),
            length,
        }
    })
}

/// The linear luminance of the pixel that is `right` and `down` from the middle one.
fn luminance_at(still: &Still, right: i32, down: i32) -> f32 {
    let place = (SIZE / 2).as_ivec2() + glam::IVec2::new(right, down);
    luminance(still.linear.at(place.x as usize, place.y as usize))
}

fn mean_radiance(still: &Still) -> Vec3 {
    still.linear.pixels.iter().sum::<Vec3>() / still.linear.pixels.len() as f32
}

/// Asserts that a measurement passes with `effect` on, and fails with it off. `measure` is given
/// the effects to turn off.
#[track_caller]
fn assert_needs(effect: Effect, measure: impl Fn(&[Effect]) -> f32, passes: impl Fn(f32) -> bool) {
    let (on, off) = (measure(&[]), measure(&[effect]));
    println!("{effect:?}: {on} on, {off} off");
    assert!(passes(on) && !passes(off), "{effect:?}: {on} on, {off} off");
}
