//! Draws the people, who walk round each block on its pavement.

use glam::{IVec2, Vec3};

use super::{facing, is_ahead};
use crate::city::Plan;
use crate::city::measures::KERB;
use crate::frame::{Frame, Instance, Model};
use crate::math::noise::hash;
use crate::math::{Polygon, Side, at_height};

/// People are drawn out to this distance (m).
const RANGE: f32 = 150.0;
/// The length of pavement for each person (m).
const SPACING: f64 = 6.5;
/// People walk this far in from the kerb: one way round on the first line, and the other on the
/// second (m). Both are clear of the posts and of the narrowest pavement's wall.
const LINES: [f64; 2] = [1.95, 2.7];
const SIZE: Vec3 = Vec3::new(0.5, 1.74, 0.56);
/// The length of two paces (m).
const STRIDE: f64 = 1.5;
const COATS: [[u8; 3]; 12] = [
    [34, 38, 52],
    [200, 196, 186],
    [164, 36, 34],
    [40, 78, 138],
    [176, 138, 84],
    [28, 28, 30],
    [238, 236, 230],
    [62, 96, 66],
    [226, 170, 44],
    [110, 112, 120],
    [196, 110, 140],
    [70, 140, 170],
];

pub fn add(frame: &mut Frame, plan: &Plan, seconds: f64) {
    for (number, block) in (0..).zip(&plan.blocks) {
        let [min, max] = block.kerb.bounds();
        if is_ahead(
            frame,
            at_height(min.midpoint(max), 0.0).as_vec3(),
            min.distance(max) as f32 / 2.0,
            RANGE,
        ) {
            for (line, way) in LINES.into_iter().zip([1, -1]) {
                block
                    .kerb
                    .inset(line)
                    .iter()
                    .for_each(|path| add_walkers(frame, path, way, number, seconds));
            }
        }
    }
}

/// `way` is 1 or -1, for the direction round `path`.
fn add_walkers(frame: &mut Frame, path: &Polygon, way: i32, block: i32, seconds: f64) {
    let perimeter: f64 = path.sides().map(Side::length).sum();
    for person in 1..=(perimeter / SPACING / 2.0) as i32 {
        let random = |seed: u32| hash(IVec2::new(block, person * way), seed);
        let speed = 1.0 + 0.55 * random(1);
        let walked = f64::from(speed) * seconds;
        let mut along =
            (perimeter * f64::from(random(0)) + walked * f64::from(way)).rem_euclid(perimeter);
        let is_on = |side: &Side| {
            along -= side.length();
            along <= 0.0
        };
        let Some(side) = path.sides().find(is_on) else { continue };
        let aside = side.normal() * f64::from(0.3 * (random(2) - 0.5));
        let foot = at_height(side.end + side.direction() * along + aside, KERB).as_vec3();
        if is_ahead(frame, foot, 2.0, RANGE) {
            let (size, heading) = (
                SIZE * (0.9 + 0.17 * random(3)),
                at_height(side.direction(), 0.0).as_vec3() * way as f32,
            );
            let phase = (walked / STRIDE).fract() as f32 + random(4);
            let swing = 0.62 * (std::f32::consts::TAU * phase).sin();
            let body = Instance::new(
                foot + Vec3::Y * (size.y / 2.0),
                size,
                COATS[(random(5) * 1e3) as usize % COATS.len()],
            );
            let walker =
                Instance { pose: [swing, 0.0], variation: (random(6) * 1e4) as u32, ..body };
            frame.movers.push(
                walker
                    .turned(facing(heading))
                    .flagged(Instance::PERSON | Instance::FADES)
                    .painted(Model::Person),
            );
        }
    }
}
