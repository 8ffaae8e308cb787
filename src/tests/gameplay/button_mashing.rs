//! Tests that mashing buttons cannot outrun real swinging. In a plain canyon, an evolutionary
//! search looks for a rhythm of presses that keeps up with a simple swinging pilot.
//! `GRAPNEL_RHYTHMS` sets how many rhythms it tries.

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use crate::edition::Edition;
use crate::math::{Aabb, Random, Shape, trig};
use crate::sim::{self, Button, Buttons, Command, DT, Side, State, Tuning};
use crate::world::{Layer, Solid, World};

/// The distance from the middle of the canyon to each wall (m), as in a street of the city.
const HALF_WIDTH: f64 = 12.0;
/// The length of a flight (s). All of it is measured, so that a pilot cannot gain height first and
/// spend it during the measurement.
const SECONDS: f64 = 25.0;
/// The longest that a rhythm may hold a hook (s). A longer hold would be a real swing.
const LONGEST_TAP: f64 = 0.8;
const BUTTONS: [Button; 7] = {
    use Button::*;
    [Left, Right, Jump, Boost, ReelIn, ReelOut, Back]
};

/// A simple pilot that swings. It aims `ahead` metres on and 30 m up, lets go `release` degrees
/// past the anchor, and waits `gap` seconds before it fires again.
#[derive(Clone, Copy, Debug)]
struct Swinger {
    ahead: f64,
    release: f64,
    gap: f64,
}

/// A pilot that presses buttons by the clock, whatever the ball is doing. Every field is a gene
/// from 0 to 1.
#[derive(Clone, Debug)]
struct Rhythm {
    period: f64,
    /// For each of [`BUTTONS`]: whether it is used, its presses in a period, its phase and its duty
    /// cycle.
    beats: [[f64; 4]; BUTTONS.len()],
    /// The kind of aim, and two numbers that place it.
    aim: [f64; 3],
    /// Whether forward is held.
    forward: f64,
}

#[test]
fn a_simple_swinger_beats_every_rhythm_that_does_not_wait_for_the_swing() {
    let tries = std::env::var("GRAPNEL_RHYTHMS").map_or(600, |tries| tries.parse().unwrap());
    let tuning = Tuning::default();
    let swingers = Swinger::all().into_iter().map(|swinger| swinger.speed(&tuning));
    let (slowest, fastest) =
        swingers.fold((f64::MAX, 0.0), |(low, high), it| (it.min(low), it.max(high)));
    let (speed, rhythm) = fastest_rhythm(&tuning, tries);
    println!("swingers: {slowest:.1} to {fastest:.1} m/s; best of {tries} rhythms: {speed:.1} m/s");
    assert!(slowest >= 33.0 && slowest >= 1.15 * speed, "{rhythm:.2?}");
}

/// This is a control: the search must be able to find the exploit that edition 1 is known to have.
#[test]
fn in_edition_1_the_same_search_beats_every_swinger() {
    let tuning = Tuning::of(Edition::First);
    let best_swing = Swinger::all().iter().map(|it| it.speed(&tuning)).fold(0.0, f64::max);
    let (speed, _) = fastest_rhythm(&tuning, 300);
    println!("swingers: at most {best_swing:.1} m/s; the best rhythm: {speed:.1} m/s");
    assert!(speed > 1.15 * best_swing);
}

#[test]
fn boost_reel_and_a_second_hook_pay_when_timed_and_not_when_mashed() {
    for (name, timed, mashed) in trick_gains(&Tuning::default()) {
        println!("{name}: {timed:.3} times as fast when timed, and {mashed:.3} when mashed");
        assert!(timed > 1.01 && mashed < 1.005);
    }
}

/// For each trick: its name, and a swinger's speed with it timed well and with it mashed, each as a
/// multiple of its speed with no trick. Mashing is the best of several rhythms.
fn trick_gains(tuning: &Tuning) -> [(&'static str, f64, f64); 3] {
    const SWINGER: Swinger = Swinger { ahead: 45.0, release: 25.0, gap: 0.3 };
    // `presses` is given the time, and the angle past the anchor while there is one.
    let with = |trick: Option<Button>, presses: &dyn Fn(f64, Option<f64>) -> bool| {
        let mut pilot = SWINGER.pilot();
        let speed = fly(tuning, |state| {
            let command = pilot(state);
            let own = Side::BOTH.into_iter().find(|side| command.holds(side.button()));
            let rope = own.and_then(|side| state.hooks[side as usize].rope());
            let is_down =
                presses(state.seconds(), rope.map(|rope| degrees_past(state, rope.anchor)));
            match (trick, own.zip(rope)) {
                (Some(button), _) => {
                    Command::new(command.buttons.set(button, is_down), command.aim(), DVec2::X)
                }
                // The second hook goes to the wall opposite the first one's anchor.
                (None, Some((side, rope))) if is_down => {
                    let across = rope.anchor * DVec3::new(1.0, 1.0, -1.0) - state.ball.position;
                    let other = Side::BOTH[1 - side as usize];
                    Command::new(command.buttons.with(other.button()), across, DVec2::X)
                }
                (None, _) => command,
            }
        });
        speed / SWINGER.speed(tuning)
    };
    let tricks = [
        ("boost", Some(Button::Boost), [-40.0..5.0, -40.0..15.0, -20.0..22.0]),
        ("reel", Some(Button::ReelIn), [-15.0..5.0, -5.0..10.0, 0.0..15.0]),
        ("two hooks", None, [-90.0..90.0, -40.0..90.0, -30.0..90.0]),
    ];
    tricks.map(|(name, button, windows)| {
        let timed = windows
            .map(|angles| with(button, &|_, past| past.is_some_and(|past| angles.contains(&past))));
        let timed = timed.into_iter().fold(0.0, f64::max);
        let rhythms = [(0.1, 0.05), (0.2, 0.1), (0.35, 0.3), (0.5, 0.25), (0.7, 0.5)];
        // A second hook that is held for good would only tether the ball.
        let held_down = button.map(|_| (1.0, 1.0));
        let mashed = rhythms.into_iter().chain(held_down);
        let mashed = mashed.map(|(period, held)| with(button, &|time, _| time % period < held));
        (name, timed, mashed.fold(0.0, f64::max))
    })
}

/// Searches for the fastest rhythm, and returns it with its speed. The first generations are
/// random, and the rest are mutations of the best so far.
fn fastest_rhythm(tuning: &Tuning, tries: usize) -> (f64, Rhythm) {
    const GENERATIONS: usize = 10;
    const PARENTS: usize = 12;
    let mut random = Random::new(1, "rhythms", 0);
    let mut best: Vec<(f64, Rhythm)> = Vec::new();
    for generation in 0..GENERATIONS {
        let rhythms: Vec<Rhythm> = (0..tries / GENERATIONS)
            .map(|index| match generation {
                0..3 => Rhythm::any(&mut random),
                _ => best[index % best.len()].1.mutated(&mut random),
            })
            .collect();
        best.par_extend(rhythms.into_par_iter().map(|rhythm| (rhythm.speed(tuning), rhythm)));
        best.sort_by(|a, b| b.0.total_cmp(&a.0));
        best.truncate(PARENTS);
    }
    best.swap_remove(0)
}

/// Flies down the canyon, and returns the mean speed along it.
fn fly(tuning: &Tuning, mut pilot: impl FnMut(&State) -> Command) -> f64 {
    let wall = |sign: f64| {
        let corners = [(-200.0, 0.0, HALF_WIDTH), (4000.0, 250.0, 60.0)];
        let [near, far] = corners.map(|(x, y, z)| DVec3::new(x, y, z * sign));
        Solid { shape: Shape::Box(Aabb::spanning(near, far)), layer: Layer::Building }
    };
    let world = World::new(vec![wall(-1.0), wall(1.0)]);
    let mut state = State::new(DVec3::Y * 40.0, DVec3::X * 20.0, &world);
    let mut events = Vec::new();
    while state.seconds() < SECONDS {
        let command = pilot(&state);
        sim::step(&mut state, command, &world, tuning, &mut events);
    }
    state.ball.position.x / SECONDS
}

/// The vector from the ball to a point on the wall of `side`.
fn towards_wall(state: &State, side: Side, ahead: f64, up: f64) -> DVec3 {
    DVec3::new(ahead, up, side.sign() * HALF_WIDTH - state.ball.position.z)
}

fn degrees_past(state: &State, anchor: DVec3) -> f64 {
    let offset = state.ball.position - anchor;
    trig::atan2(offset.x, -offset.y).to_degrees()
}

impl Swinger {
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for ahead in [35.0, 42.0, 50.0] {
            for release in [15.0, 22.0, 30.0] {
                all.extend([0.1, 0.3, 0.5].map(|gap| Self { ahead, release, gap }));
            }
        }
        all
    }

    fn speed(self, tuning: &Tuning) -> f64 {
        fly(tuning, self.pilot())
    }

    /// Returns a function that gives this pilot's command for each state. The pilot alternates its
    /// hooks.
    fn pilot(self) -> impl FnMut(&State) -> Command {
        let (mut swings, mut fires_at) = (0, 0.0);
        move |state| {
            let rope = state.hooks[swings % 2].rope();
            if rope.is_some_and(|rope| degrees_past(state, rope.anchor) >= self.release) {
                (swings, fires_at) = (swings + 1, state.seconds() + self.gap);
            }
            let side = Side::BOTH[swings % 2];
            let buttons = Buttons::default().set(side.button(), state.seconds() >= fires_at);
            Command::new(buttons, towards_wall(state, side, self.ahead, 30.0), DVec2::X)
        }
    }
}

impl Rhythm {
    fn any(random: &mut Random) -> Self {
        let mut next = || random.unit();
        Self {
            period: next(),
            beats: [(); BUTTONS.len()].map(|()| [(); 4].map(|()| next())),
            aim: [(); 3].map(|()| next()),
            forward: next(),
        }
    }

    fn mutated(&self, random: &mut Random) -> Self {
        let mut child = self.clone();
        let genes = child.beats.as_flattened_mut().iter_mut().chain(&mut child.aim);
        for gene in genes.chain([&mut child.period, &mut child.forward]) {
            *gene = match random.unit() {
                ..0.04 => random.unit(),
                ..0.3 => (*gene + random.between(-0.1, 0.1)).clamp(0.0, 0.999),
                _ => *gene,
            };
        }
        child
    }

    fn speed(&self, tuning: &Tuning) -> f64 {
        fly(tuning, |state| self.command(state))
    }

    fn command(&self, state: &State) -> Command {
        let is_down = |button: Button, [used, beats, phase, duty]: [f64; 4]| {
            let (chance, longest) = match button {
                Button::Left | Button::Right => (0.9, LONGEST_TAP),
                Button::Back => (0.03, f64::INFINITY),
                _ => (0.4, f64::INFINITY),
            };
            let period =
                (0.1 + 2.9 * self.period * self.period) / (1.0 + 4.0 * beats * beats).floor();
            // A duty cycle over 1 holds a button down for good.
            let held = (1.1 * duty * period).min(longest);
            let held = if longest.is_finite() { held.min(period - DT) } else { held };
            used < chance && (state.seconds() + phase * period) % period < held
        };
        let down =
            BUTTONS.into_iter().zip(self.beats).filter(|&(button, beat)| is_down(button, beat));
        let buttons: Buttons = down.map(|(button, _)| button).collect();

        // The pilot aims for whichever hook is about to fire.
        let is_firing = |side: &Side| {
            buttons.contains(side.button()) && state.hooks[*side as usize].phase == sim::Phase::Idle
        };
        let side = Side::BOTH.into_iter().find(is_firing).unwrap_or(Side::Left);
        let [kind, far, high] = self.aim;
        let aim = match kind {
            // This kind of aim is a fixed direction, mirrored for each hook.
            ..0.3 => trig::raised(
                trig::heading(side.sign() * (0.08 + 1.2 * far * far)),
                1.5 * high - 0.2,
            ),
            _ => towards_wall(state, side, 5.0 + 110.0 * far, 90.0 * high - 10.0),
        };
        let movement = DVec2::X * f64::from(self.forward < 0.85);
        Command::new(buttons.set(Button::AutoAim, kind > 0.85), aim, movement)
    }
}
