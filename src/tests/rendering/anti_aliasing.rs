//! Measures the two faults that the anti-aliasing was chosen by: shimmer on a grid of windows at
//! speed, and the ghost behind a rope. The renderer has no temporal anti-aliasing, so one is modelled
//! here, with the exact motion of the wall and the usual clamp to each pixel's neighbours.

use glam::Vec2;

use super::*;
use crate::assets::Image;
use crate::city::Family;
use crate::frame::Wire;

const FRAMES: usize = 24;
/// The eye flies along the wall at 60 m/s, this far from it (m).
const DISTANCE: f32 = 110.0;
const DEGREES: f32 = 60.0;
/// How far the wall moves in the picture from frame to frame (pixels).
const SHIFT: f32 = SIZE.y as f32 / (2.0 * DISTANCE * 0.57735);

fn flight(off: &[Effect], has_rope: bool) -> Vec<Image<f32>> {
    let wall = block([0.0, 0.0, -10.0], [300.0, 216.0, 20.0], Finish::Windows(Family::Concrete));
    let renderer = &mut renderer(&SUNNY_SKY, &scene(&[wall]), off, None);
    let draw = |step: usize| {
        let eye = Vec3::new(step as f32, 120.0, DISTANCE);
        let [start, end] = [-9.0, 9.0].map(|y| eye + Vec3::new(0.0, y, -8.0));
        let rope = Wire { start, end, width: 0.1, glow: 2.0, color: [255; 4], ..Wire::default() };
        let frame = Frame {
            wires: Vec::from_iter(has_rope.then_some(rope)),
            ..looking(eye, eye.with_z(0.0), DEGREES)
        };
        finite_still(renderer, &frame).picture.map(|pixel| f32::from(pixel[1]))
    };
    (0..FRAMES).map(draw).collect()
}

fn sample(picture: &Image<f32>, x: f32, y: usize) -> f32 {
    let at = |x: f32| picture.at((x as usize).min(picture.width - 1), y);
    at(x) + (at(x + 1.0) - at(x)) * x.fract()
}

fn temporal(mut frames: Vec<Image<f32>>) -> Vec<Image<f32>> {
    const NEW_SHARE: f32 = 0.1;
    for index in 1..frames.len() {
        let (history, new) = (&frames[index - 1], &frames[index]);
        frames[index] = Image::from_fn(new.width, new.height, |x, y| {
            let near = [x.saturating_sub(1), x, (x + 1).min(new.width - 1)].map(|x| new.at(x, y));
            let [low, high] =
                [f32::min, f32::max].map(|extreme| near.into_iter().fold(near[0], extreme));
            let old = sample(history, x as f32 + SHIFT, y).clamp(low, high);
            old + (new.at(x, y) - old) * NEW_SHARE
        });
    }
    frames
}

/// The mean change of a point of the wall from one frame to the next (steps of 255).
fn shimmer(frames: &[Image<f32>]) -> f32 {
    let points = (40..120).flat_map(|x| (20..70).map(move |y| (x, y)));
    let changes: Vec<f32> = frames[FRAMES / 2..]
        .array_windows()
        .flat_map(|[before, after]| {
            points.clone().map(|(x, y)| {
                (sample(after, x as f32 - SHIFT / 2.0, y)
                    - sample(before, x as f32 + SHIFT / 2.0, y))
                .abs()
            })
        })
        .collect();
    changes.iter().sum::<f32>() / changes.len() as f32
}

/// The light that the rope adds to the last frame at itself, and from two pixels behind it (steps of 255).
fn rope_and_ghost(with: &[Image<f32>], without: &[Image<f32>]) -> Vec2 {
    let added = |columns: std::ops::Range<usize>| {
        let pixels = columns.flat_map(|x| (20..70).map(move |y| (x, y)));
        pixels.map(|(x, y)| with[FRAMES - 1].at(x, y) - without[FRAMES - 1].at(x, y)).sum::<f32>()
            / 50.0
    };
    Vec2::new(added(80..81), added(70..79))
}

#[test]
fn filtered_windows_shimmer_less_than_plain_ones_and_leave_no_ghost_behind_a_rope() {
    let flights = |off: &[Effect]| {
        [true, false].map(|has_rope| flight(&[off, &[Effect::Bloom]].concat(), has_rope))
    };
    let (plain, chosen) = (flights(&[Effect::Msaa, Effect::Variance]), flights(&[]));
    let blended = plain.clone().map(temporal);
    let [plain, chosen, blended] = [("plain", plain), ("chosen", chosen), ("temporal", blended)]
        .map(|(name, [with, without])| {
            let (shimmer, rope) = (shimmer(&without), rope_and_ghost(&with, &without));
            println!("{name}: shimmer {shimmer:.2}, rope {:.0}, ghost {:.1}", rope.x, rope.y);
            rope.extend(shimmer)
        });
    assert!(chosen.z < plain.z && chosen.y == 0.0 && chosen.x > blended.x);
}
