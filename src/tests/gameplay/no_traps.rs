//! Drops the ball at random, and tests that wherever it comes to rest, one jump or one hook frees it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rayon::prelude::*;

use crate::city::{City, DEFAULT_BLOCKS};
use crate::math::{Aabb, Random, at_height};
use crate::sim::{self, Button, Buttons, Command, State, TICKS_PER_SECOND, Tuning};
use crate::world::{Layers, World};

const CITIES: u64 = 10;
/// A ball that gets this far from where it lay is free (m).
const FREE: f64 = 8.0;

#[test]
fn one_jump_or_one_hook_frees_a_ball_wherever_it_is_dropped() {
    let drops: u64 = std::env::var("GRAPNEL_DROPS").map_or(1000, |drops| drops.parse().unwrap());
    let trapped_in = |seed: u64| {
        let (city, mut random) =
            (City::newest(seed, DEFAULT_BLOCKS), Random::new(seed, "drops", 0));
        let resting = (0..drops / CITIES)
            .map(|drop| settle(release_point(&city, drop, &mut random), &city.world));
        let trapped = resting.filter(|state| !can_escape(state, &city.world));
        trapped.map(|state| format!("seed {seed}: {:.2}", state.ball.position)).collect::<Vec<_>>()
    };
    let trapped: Vec<String> = (0..CITIES).into_par_iter().flat_map(trapped_in).collect();
    println!("{} of {drops} drops are trapped", trapped.len());
    assert!(trapped.is_empty(), "{trapped:#?}");
}

/// A point in the open. A third are over a kerb, among the cars and posts, and a third at a place.
fn release_point(city: &City, drop: u64, random: &mut Random) -> DVec3 {
    let plan = &city.plan;
    let within = |region: Aabb, random: &mut Random| {
        region.min + region.size() * DVec3::new(random.unit(), random.unit(), random.unit())
    };
    let half = DVec3::new(plan.half_width, 60.0, plan.half_width);
    loop {
        let point = match drop % 3 {
            0 => {
                let kerb = random.pick(&plan.blocks).kerb.side(random.integer(0, 7) as usize);
                let along = kerb.start.lerp(kerb.end, random.unit());
                at_height(along + kerb.normal() * random.between(-1.5, 1.5), 4.0)
            }
            1 => within(plan.places[random.bits() as usize % plan.places.len()].subject, random),
            _ => within(Aabb::around(DVec3::Y * half.y, half), random),
        };
        if city.world.nearest_surface(point, 0.6, Layers::SOLID).is_none() {
            return point;
        }
    }
}

fn settle(point: DVec3, world: &World) -> State {
    let (mut state, tuning) = (State::new(point, DVec3::ZERO, world), Tuning::default());
    // Holding a button that does nothing without a rope starts the run.
    let idle = Command::new(Buttons::default().with(Button::ReelOut), DVec3::Y, DVec2::ZERO);
    (0..8 * TICKS_PER_SECOND)
        .for_each(|_| sim::step(&mut state, idle, world, &tuning, &mut Vec::new()));
    state
}

/// Tries a jump each way, and then a hook each way with its reel running.
fn can_escape(start: &State, world: &World) -> bool {
    let (tuning, mut random) = (Tuning::default(), Random::new(0, "escapes", 0));
    let jump = Buttons::default().with(Button::Jump);
    let hook = Buttons::default().with(Button::Left).with(Button::ReelIn);
    [(jump, 12), (hook, 100)]
        .into_iter()
        .flat_map(|(buttons, tries)| (0..tries).map(move |_| buttons))
        .any(|buttons| {
            let (way, mut state) = (random.direction(), start.clone());
            let command = Command::new(buttons, way.with_y(way.y.abs()), way.xz().normalize());
            (0..4 * TICKS_PER_SECOND).any(|_| {
                sim::step(&mut state, command, world, &tuning, &mut Vec::new());
                state.ball.position.distance(start.ball.position) > FREE
            })
        })
}
