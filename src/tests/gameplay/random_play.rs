//! Tests the invariants that must hold under random input: all values are finite, no ball or rope
//! is inside a solid, and energy is accounted for. `GRAPNEL_TICKS` sets how many ticks are played.

use glam::{DVec2, DVec3};

use crate::city::{City, CityId};
use crate::edition::Edition;
use crate::math::{Aabb, Random, Ray, Shape};
use crate::sim::{self, BALL_RADIUS, Button, Cause, Command, Event, State, Tuning};
use crate::world::{Layers, World};

const TICKS_PER_EPISODE: u64 = 2500;
const EPISODES_PER_CITY: u64 = 40;

#[test]
fn random_play_breaks_no_invariant() {
    play_at_random(Edition::NEWEST);
}

#[test]
fn random_play_breaks_no_invariant_in_edition_1() {
    play_at_random(Edition::First);
}

fn play_at_random(edition: Edition) {
    let standard = || Tuning::of(edition);
    let ticks: u64 = std::env::var("GRAPNEL_TICKS").map_or(400_000, |ticks| ticks.parse().unwrap());
    let (mut bent, mut most_bends, mut slips, mut worst_gain) = (0, 0, 0, 0.0_f64);
    for seed in 0..ticks.div_ceil(TICKS_PER_EPISODE * EPISODES_PER_CITY) {
        let city = City::generate(CityId { seed, blocks: 7, edition });
        for episode in 0..EPISODES_PER_CITY {
            let mut random = Random::new(seed, "random play", episode);
            let is_unassisted = episode % 2 == 0;
            let tuning = match episode % 8 {
                _ if is_unassisted => Tuning { drag: 0.0, ..standard().without_assists() },
                1 => Tuning { stiffness: 400.0, ..standard() },
                _ => standard(),
            };
            let mut state = start(&city, &mut random);
            let first_energy = state.energy(tuning.gravity);
            let (mut command, mut events) = (Command::default(), Vec::new());
            for tick in 0..TICKS_PER_EPISODE {
                if random.chance(0.02) {
                    command = any_command(command, is_unassisted, &mut random);
                }
                let before = state.energy(tuning.gravity);
                sim::step(&mut state, command, &city.world, &tuning, &mut events);
                let gain = if is_unassisted { state.energy(tuning.gravity) - before } else { 0.0 };
                let broken = broken_invariant(&state, &city.world)
                    .or((gain > 0.01).then_some("energy rose"));
                assert_eq!(
                    broken, None,
                    "seed {seed}, episode {episode}, tick {tick}, gain {gain}: {:?} {:?}",
                    state.ball, state.hooks
                );
                let entries = Cause::SOURCES.into_iter().chain(Cause::LOSSES);
                let booked: f64 = entries.map(|cause| state.ledger.of(cause)).sum();
                assert!((state.energy(tuning.gravity) - first_energy - booked).abs() < 1e-3);
                slips += events.iter().filter(|it| matches!(it, Event::Slipped { .. })).count();
                let bends = state.ropes().map(|rope| rope.bends().count()).max().unwrap_or(0);
                (bent, most_bends, worst_gain) =
                    (bent + u64::from(bends > 0), most_bends.max(bends), worst_gain.max(gain));
            }
        }
    }
    println!(
        "{ticks} ticks, {bent} with a bent rope, {slips} slips; at most {most_bends} bends and a gain of {worst_gain:.5} J/kg"
    );
    assert!(bent > ticks / 50, "too little wrapping to prove anything");
}

fn start(city: &City, random: &mut Random) -> State {
    loop {
        let position = (random.direction() * random.between(0.0, city.zoning.grid.shore()))
            .with_y(random.between(1.0, 160.0));
        if city.world.nearest_surface(position, 1.0, Layers::SOLID).is_none() {
            return State::new(
                position,
                random.direction() * random.between(0.0, 70.0),
                &city.world,
            );
        }
    }
}

/// A random command. Hooks tend to stay held, because only long holds wrap a rope.
fn any_command(last: Command, hooks_only: bool, random: &mut Random) -> Command {
    use Button::*;
    let hooks = [Left, Right].map(|hook| (hook, if last.holds(hook) { 0.85 } else { 0.6 }));
    let others =
        [(Jump, 0.08), (Boost, 0.2), (ReelIn, 0.2), (ReelOut, 0.2), (AutoAim, 0.2), (Back, 0.01)];
    let chances = hooks.iter().chain(others.iter().filter(|_| !hooks_only));
    let buttons =
        chances.filter(|&&(_, chance)| random.chance(chance)).map(|&(button, _)| button).collect();
    let movement = if hooks_only { DVec3::ZERO } else { random.direction() };
    Command::new(buttons, random.direction(), DVec2::new(movement.x, movement.z))
}

fn broken_invariant(state: &State, world: &World) -> Option<&'static str> {
    let ball = state.ball.position;
    if !(ball + state.ball.velocity).is_finite()
        || state.ropes().any(|rope| !rope.stretch(ball).is_finite())
    {
        return Some("something is not a number");
    }
    if world.nearest_surface(ball, BALL_RADIUS - 1e-6, Layers::SOLID).is_some() {
        return Some("the ball is in a solid");
    }
    if state.ropes().any(|rope| rope.bends().count() > 256) {
        return Some("too many bends");
    }
    let mut spans = state.ropes().flat_map(|rope| rope.points().zip(rope.bends().chain([ball])));
    spans.any(|(from, to)| cuts_a_solid(from, to, world)).then_some("a rope is in a solid")
}

fn cuts_a_solid(from: DVec3, to: DVec3, world: &World) -> bool {
    let mut cuts = false;
    world.visit(Aabb::spanning(from, to), Layers::MASSIVE, |solid| {
        let inner = match solid.shape {
            Shape::Box(bounds) => Shape::Box(bounds.grown(-0.001)),
            Shape::Cylinder { base, radius, height } => Shape::Cylinder {
                base: base + DVec3::Y * 0.05,
                radius: radius - 0.05,
                height: height - 0.1,
            },
            sphere => sphere,
        };
        cuts |= inner.nearest_surface(from).distance < 0.0
            || Ray::between(from, to).cast(&inner).is_some();
    });
    cuts
}
