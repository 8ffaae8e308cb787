//! Tests the invariants that must hold under random input: all values are finite, no ball or rope
//! is inside a solid, and energy is accounted for. `GRAPNEL_TICKS` sets how many ticks are played
//! in all, and tools/random-play plays millions.

use std::time::{Duration, Instant};

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::city::{City, CityId, DEFAULT_BLOCKS};
use crate::edition::Edition;
use crate::math::{Aabb, Random, Ray, Shape};
use crate::sim::{self, BALL_RADIUS, Button, Cause, Command, Event, State, Tuning};
use crate::world::{Layers, World};

const TICKS_PER_EPISODE: u64 = 2500;
const CITIES: u64 = 20;

#[test]
fn random_play_breaks_no_invariant() {
    let Tally { ticks, on_lines, skips, splashes, .. } =
        play_at_random(Edition::NEWEST, DEFAULT_BLOCKS);
    assert!(
        on_lines > ticks / 200 && skips > 0 && splashes > 0,
        "too few lines or too little water"
    );
}

#[test]
fn random_play_breaks_no_invariant_in_edition_1() {
    play_at_random(Edition::First, 7);
}

/// What happened in all the episodes.
#[derive(Debug, Default)]
struct Tally {
    ticks: u64,
    /// The ticks with a bent rope, and those with a hook on a line.
    bent: u64,
    on_lines: u64,
    slips: usize,
    skips: usize,
    splashes: usize,
    most_bends: usize,
    /// The most energy that a tick with no assists added (J/kg).
    worst_gain: f64,
    /// This is only reported. A test asserts no time.
    slowest_tick: Duration,
}

fn play_at_random(edition: Edition, blocks: u32) -> Tally {
    let ticks: u64 = std::env::var("GRAPNEL_TICKS").map_or(800_000, |ticks| ticks.parse().unwrap());
    let mut tally = Tally::default();
    for seed in 0..CITIES {
        let city = City::generate(CityId { seed, blocks, edition });
        for episode in 0..ticks.div_ceil(TICKS_PER_EPISODE * CITIES) {
            play_episode(&city, episode, &mut tally);
        }
    }
    println!("{tally:?}");
    assert!(tally.bent > ticks / 50, "too little wrapping to prove anything");
    tally
}

fn play_episode(city: &City, episode: u64, tally: &mut Tally) {
    let (world, standard) = (&city.world, Tuning::of(city.id.edition));
    let mut random = Random::new(city.id.seed, "random play", episode);
    let is_unassisted = episode.is_multiple_of(2);
    let tuning = match episode % 8 {
        _ if is_unassisted => Tuning { drag: 0.0, ..standard.without_assists() },
        1 => Tuning { stiffness: 400.0, ..standard },
        _ => standard,
    };
    let energy = |state: &State| {
        let in_lines = state.ropes().map(|rope| rope.line_energy(state.ball.position, &tuning));
        state.energy(tuning.gravity) + in_lines.sum::<f64>()
    };
    let mut state = start(city, &mut random);
    let first_energy = state.energy(tuning.gravity);
    let (mut command, mut events) = (Command::default(), Vec::new());
    for tick in 0..TICKS_PER_EPISODE {
        if random.chance(0.02) {
            command = any_command(command, is_unassisted, &mut random);
            command = aimed_at_a_line(command, &state, city, &mut random);
        }
        let before = state.clone();
        // A tick that seems the slowest is timed again, in case the thread was only interrupted.
        let mut took = Duration::MAX;
        for _ in 0..4 {
            state.clone_from(&before);
            let began = Instant::now();
            sim::step(&mut state, command, world, &tuning, &mut events);
            took = took.min(began.elapsed());
            if took <= tally.slowest_tick {
                break;
            }
        }
        let is_free = is_unassisted && !events.contains(&Event::Returned);
        let gain = if is_free { energy(&state) - energy(&before) } else { 0.0 };
        let broken = broken_invariant(&state, world).or((gain > 0.01).then_some("energy rose"));
        assert_eq!(
            broken, None,
            "seed {}, episode {episode}, tick {tick}, gain {gain}: {:?} {:?}\nfrom {:?} {:?}",
            city.id.seed, state.ball, state.hooks, before.ball, before.hooks
        );
        let entries = Cause::SOURCES.into_iter().chain(Cause::LOSSES);
        let booked: f64 = entries.map(|cause| state.ledger.of(cause)).sum();
        assert!((state.energy(tuning.gravity) - first_energy - booked).abs() < 1e-3);

        let count = |is: fn(&&Event) -> bool| events.iter().filter(is).count();
        let bends = state.ropes().map(|rope| rope.bends().count()).max().unwrap_or(0);
        tally.ticks += 1;
        tally.bent += u64::from(bends > 0);
        tally.on_lines += u64::from(state.ropes().any(|rope| rope.line.is_some()));
        tally.slips += count(|it| matches!(it, Event::Slipped { .. }));
        tally.skips += count(|it| matches!(it, Event::Skipped { .. }));
        tally.splashes += count(|it| matches!(it, Event::Splashed { .. }));
        tally.most_bends = tally.most_bends.max(bends);
        tally.worst_gain = tally.worst_gain.max(gain);
        tally.slowest_tick = tally.slowest_tick.max(took);
    }
}

/// A ball in the open, at a random velocity. Most start at one of the city's places, where the
/// prisms, beams, lines and water are.
fn start(city: &City, random: &mut Random) -> State {
    let (half, places) = (city.plan.half_width, &city.plan.places);
    let anywhere = Aabb::spanning(DVec3::new(-half, 1.0, -half), DVec3::new(half, 160.0, half));
    let region = match places.len() as u32 {
        count @ 1.. if random.chance(0.8) => places[random.integer(0, count - 1) as usize].subject,
        _ => anywhere,
    };
    loop {
        let position =
            region.min + region.size() * DVec3::new(random.unit(), random.unit(), random.unit());
        if city.world.nearest_surface(position, 1.0, Layers::SOLID).is_none() {
            return State::new(
                position,
                random.direction() * random.between(0.0, 70.0),
                &city.world,
            );
        }
    }
}

/// Sometimes turns the aim of `command` to the nearest line, which a random aim would seldom find.
fn aimed_at_a_line(command: Command, state: &State, city: &City, random: &mut Random) -> Command {
    let (fraction, ball) = (random.unit(), state.ball.position);
    let offsets = city.plan.cables.iter().map(|cable| cable.line.point(fraction) - ball);
    let nearest =
        offsets.filter(|it| it.length() > 10.0).min_by(|a, b| a.length().total_cmp(&b.length()));
    match nearest.filter(|_| random.chance(0.3)) {
        Some(offset) => Command::new(command.buttons, offset.normalize(), command.movement().xz()),
        None => command,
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
            Shape::Cylinder { base, radius, height } => Shape::Cylinder {
                base: base + DVec3::Y * 0.05,
                radius: radius - 0.05,
                height: height - 0.1,
            },
            flat_sided => flat_sided.grown(-0.001),
        };
        cuts |= inner.nearest_surface(from).distance < 0.0
            || Ray::between(from, to).cast(&inner).is_some();
    });
    cuts
}
