//! Animates the ball as a character: where it looks, its expression, its launchers' recoil, and its
//! squash and stretch.

use glam::{DVec3, Vec3};

use super::{DT, TickChange};
use crate::math::noise::smoothstep;
use crate::sim::{Event, Hook, Phase, State};

/// The angular frequency (rad/s) and the damping ratio of the spring that restores the ball's shape.
const SPRING: [f32; 2] = [26.0, 0.3];
/// The most that the ball is squashed, and stretched, as fractions of its diameter.
const STRETCH_RANGE: [f32; 2] = [-0.4, 0.32];
/// A contact slower than this does not squash the ball (m/s).
const MIN_SQUASH_SPEED: f32 = 3.0;
/// How long the ball keeps the axis of a squash (s).
const SQUASH_TIME: f32 = 0.25;
/// The time between two blinks, and the length of one (s).
const BLINK: [f32; 2] = [3.7, 0.16];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Expression {
    #[default]
    Alert,
    /// After a hard hit or a splash.
    Wincing,
    /// After a good fling or a ring.
    Delighted,
}

pub struct Character {
    /// The unit vector towards what the ball looks at.
    pub gaze: Vec3,
    pub expression: Expression,
    /// The unit vector along which the ball is stretched.
    pub axis: Vec3,
    /// The fraction by which the ball is longer along `axis`. It is negative in a squash.
    pub stretch: f32,
    /// The left launcher and the right.
    pub launchers: [Launcher; 2],
    stretch_rate: f32,
    /// How much longer the expression and the axis of a squash last (s).
    expression_left: f32,
    squash_left: f32,
    since_blink: f32,
}

#[derive(Clone, Copy)]
pub struct Launcher {
    /// The unit vector that the barrel points along.
    pub aim: Vec3,
    /// How far a shot has driven the barrel back, from 0 to 1.
    pub recoil: f32,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            gaze: Vec3::Y,
            expression: Expression::default(),
            axis: Vec3::Y,
            stretch: 0.0,
            launchers: [Launcher { aim: Vec3::Y, recoil: 0.0 }; 2],
            stretch_rate: 0.0,
            expression_left: 0.0,
            squash_left: 0.0,
            since_blink: BLINK[1],
        }
    }
}

impl Character {
    pub fn step(&mut self, change: &TickChange) {
        let state = change.now;
        let towards = |point: DVec3| (point - state.ball.position).as_vec3().normalize_or(Vec3::Y);
        let aim = state.command.aim().as_vec3();
        self.gaze = turned(self.gaze, next_anchor(state).map_or(aim, towards), 14.0);
        for (launcher, hook) in self.launchers.iter_mut().zip(&state.hooks) {
            let rate = if hook.phase == Phase::Idle { 12.0 } else { 60.0 };
            launcher.aim = turned(launcher.aim, target(hook).map_or(aim, towards), rate);
            launcher.recoil *= 1.0 - 12.0 * DT;
        }
        self.since_blink = (self.since_blink + DT) % BLINK[0];
        self.expression_left -= DT;
        if self.expression_left <= 0.0 {
            self.expression = Expression::Alert;
        }
        self.step_shape(state);
        change.events.iter().for_each(|event| self.react_to(event));
    }

    /// How far the eye is open, from 0 to 1.
    pub fn openness(&self) -> f32 {
        (2.0 * self.since_blink / BLINK[1] - 1.0).abs().min(1.0)
    }

    /// A loaded rope draws the ball out along itself, and speed does so along its path.
    fn step_shape(&mut self, state: &State) {
        let (load, velocity) = (state.rope_load() as f32, state.ball.velocity.as_vec3());
        let tug = state.ropes().map(|rope| rope.tug(state.ball.position)).sum::<DVec3>().as_vec3();
        let axis = if load > 0.15 { tug } else { velocity }.normalize_or(self.axis);
        self.squash_left -= DT;
        if self.squash_left <= 0.0 {
            // An axis and its opposite stretch alike, so the nearer of the two is taken.
            self.axis = turned(self.axis, axis * axis.dot(self.axis).signum(), 18.0);
        }
        let in_flight = 0.12 * smoothstep(20.0, 70.0, velocity.length());
        let wanted = (0.2 * load).max(in_flight) * f32::from(!state.grounded);
        let [frequency, damping] = SPRING;
        let force = frequency * (wanted - self.stretch) - 2.0 * damping * self.stretch_rate;
        self.stretch_rate += frequency * force * DT;
        self.stretch =
            (self.stretch + self.stretch_rate * DT).clamp(STRETCH_RANGE[0], STRETCH_RANGE[1]);
    }

    fn react_to(&mut self, event: &Event) {
        match *event {
            Event::Fired { side } => self.launchers[side as usize].recoil = 1.0,
            Event::Hit { normal, speed, .. } => self.squash(normal.as_vec3(), speed as f32),
            Event::Skipped { .. } => self.squash(Vec3::Y, 12.0),
            Event::Jumped => self.stretch_rate += 6.0,
            Event::Flung { strength, .. } => self.stretch_rate += 7.0 * strength as f32,
            _ => {}
        }
        (self.expression, self.expression_left) = match event {
            _ if event.is_hard_hit() => (Expression::Wincing, 0.7),
            Event::Splashed { .. } => (Expression::Wincing, 0.9),
            Event::Finished { .. } => (Expression::Delighted, 4.0),
            Event::Ring { .. } | Event::Flung { strength: 0.5.., .. } => {
                (Expression::Delighted, 0.45)
            }
            _ => return,
        };
    }

    fn squash(&mut self, normal: Vec3, speed: f32) {
        if speed > MIN_SQUASH_SPEED {
            (self.axis, self.squash_left, self.stretch_rate) = (normal, SQUASH_TIME, 0.0);
            self.stretch = (-speed / 45.0).max(STRETCH_RANGE[0]);
        }
    }
}

/// The point that a hook holds, flies to, or would bite.
fn target(hook: &Hook) -> Option<DVec3> {
    match &hook.phase {
        Phase::Idle => hook.aim.target().map(|target| target.point),
        Phase::Flying { rope, .. } | Phase::Attached(rope) => Some(rope.pivot()),
    }
}

/// A hook in flight comes first, then what a free hook would bite, and then a rope's anchor.
fn next_anchor(state: &State) -> Option<DVec3> {
    let rank = |hook: &Hook| match hook.phase {
        Phase::Flying { .. } => 0,
        Phase::Idle => 1,
        Phase::Attached(_) => 2,
    };
    let targets = state.hooks.iter().filter_map(|hook| Some((rank(hook), target(hook)?)));
    targets.min_by_key(|&(rank, _)| rank).map(|(_, point)| point)
}

/// Turns the unit vector `from` towards `to` for one tick, at `rate` (1/s).
fn turned(from: Vec3, to: Vec3, rate: f32) -> Vec3 {
    from.lerp(to, rate * DT).normalize_or(from)
}
