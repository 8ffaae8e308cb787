//! Tests that the style score pays for travel, and for nothing that stays in one place.

use glam::{DVec2, DVec3};

use super::{CITY, FIRST_RUN};
use crate::math::{Aabb, Random, Shape};
use crate::play::StyleScore;
use crate::sim::{self, Button, Buttons, Command, State, TICKS_PER_SECOND, Tuning};
use crate::world::{Layer, Solid, World};

/// All that is scored in `ticks`, banked or not.
fn score(
    mut state: State,
    world: &World,
    ticks: u32,
    mut command: impl FnMut(&State) -> Command,
) -> u32 {
    let (tuning, mut style, mut events, mut banked) =
        (Tuning::default(), StyleScore::default(), Vec::new(), 0);
    for _ in 0..ticks {
        let command = command(&state);
        sim::step(&mut state, command, world, &tuning, &mut events);
        banked += style.step(&state, &events, world).unwrap_or(0);
    }
    banked + style.points
}

#[test]
fn a_run_through_the_city_scores() {
    let (course, commands) = (CITY.numbered(0), &FIRST_RUN.commands);
    let start = State::resting_on(course.start, &course.world);
    let points =
        score(start, &course.world, commands.len() as u32, |state| commands[state.tick as usize]);
    println!("the autopilot's run of course 1 scores {points}");
    assert!(points > 2000);
}

/// The player starts fast beside one tower, which is as wide as a block. They hold one rope, or hook the
/// tower again and again with good flings, and also kick, pull and pump.
#[test]
fn bouncing_on_one_wall_or_one_rope_scores_nothing() {
    let tower = Aabb { min: DVec3::new(-35.0, 0.0, -50.0), max: DVec3::new(35.0, 120.0, 0.0) };
    let world = World::new(vec![Solid { shape: Shape::Box(tower), layer: Layer::Building }]);
    let mut flings = 0;
    for seed in 0..24 {
        let (mut random, keeps_rope) = (Random::new(seed, "bouncing", 0), seed % 3 == 0);
        let start =
            State::new(DVec3::new(-30.0, random.between(20.0, 70.0), 2.0), DVec3::X * 40.0, &world);
        let bounce = |state: &State| {
            let is_green = state
                .swing_charge(&Tuning::default())
                .is_some_and(|it| it.level > 0.9 && it.timing > 0.9);
            flings += u32::from(is_green && !keeps_rope);
            let buttons = Buttons::default()
                .set(Button::Left, keeps_rope || !is_green && !state.tick.is_multiple_of(400))
                .set(Button::Jump, seed % 2 == 1 && random.chance(0.005));
            let anchor = DVec3::new(random.between(-34.0, 34.0), random.between(60.0, 118.0), 0.0);
            let way = DVec2::new(state.ball.velocity.x.signum(), -0.2 * (seed % 4) as f64);
            Command::new(buttons, anchor - state.ball.position, way)
        };
        assert_eq!(score(start, &world, 60 * TICKS_PER_SECOND, bounce), 0, "seed {seed}");
    }
    assert!(flings > 20, "only {flings} flings were tried");
}
