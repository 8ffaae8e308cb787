//! Picks a quality for a GPU, by timing a few frames of a small city.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{UVec2, Vec3};

use crate::assets::sky::PRESETS;
use crate::assets::{Baker, Surfaces};
use crate::city::City;
use crate::frame::{Eye, Frame};
use crate::math::median;
use crate::render::{Gpu, Options, Quality, Renderer};
use crate::view::{self, CityStyle, MaterialTable};

const SIZE: UVec2 = UVec2::new(1280, 720);
/// The measurement ends after this many frames, or after this long.
const FRAMES: usize = 12;
const LONGEST: Duration = Duration::from_millis(400);
/// The slowest test frame with which each quality is chosen (ms). A 1920x1080 frame has 2.25 times
/// the pixels, and the whole city costs more than the small one, so these aim at 60 frames a second.
const LIMITS: [(Quality, f64); 3] =
    [(Quality::Ultra, 2.2), (Quality::High, 4.5), (Quality::Medium, 10.0)];

pub fn measure_quality(gpu: &Gpu) -> Result<Quality> {
    Ok(quality_for(test_frame_ms(gpu)?))
}

fn quality_for(milliseconds: f64) -> Quality {
    LIMITS.into_iter().find(|&(_, limit)| milliseconds <= limit).map_or(Quality::Low, |it| it.0)
}

/// The median time of a frame at high quality.
fn test_frame_ms(gpu: &Gpu) -> Result<f64> {
    let (city, surfaces) =
        (City::newest(1, 2), Surfaces::bake(&[], view::bake_settings(64), &mut Baker::default()));
    let style =
        CityStyle::new(&city.plan, None, surfaces.catalogue.clone().into(), Default::default());
    let scene = view::scene(&city.plan, &mut MaterialTable::new(&style), None, None);
    let options = Options::for_stills(Quality::High);
    let eye = Eye::looking_at(Vec3::new(-60.0, 30.0, 0.0), Vec3::Y * 20.0, 1.1);
    gpu.upload(|| {
        let mut renderer = Renderer::of(gpu, options, &PRESETS[0].sky(128), &surfaces, &scene);
        let (frame, output) = (Frame { eye, ..Frame::default() }, renderer.output(SIZE)?);
        let mut draw = || {
            let began = Instant::now();
            renderer.draw(&frame, &output);
            gpu.finish().map(|()| began.elapsed().as_secs_f64() * 1000.0)
        };
        // The first frame also compiles shaders and draws the shadow map.
        draw()?;
        let (began, mut times) = (Instant::now(), vec![draw()?]);
        while times.len() < FRAMES && began.elapsed() < LONGEST {
            times.push(draw()?);
        }
        Ok(median(&times))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faster_gpu_gets_a_higher_quality() {
        let expected = [Quality::Ultra, Quality::High, Quality::Medium, Quality::Low];
        assert_eq!([1.0, 3.0, 8.0, 40.0].map(quality_for), expected);
        assert!(test_frame_ms(&Gpu::headless().unwrap()).unwrap().is_normal());
    }
}
