//! Simulates the rope that is drawn. It follows the ball and never pulls on it.

use glam::{DVec3, Vec3};

use super::DT;
use crate::sim::{Hook, Phase, Rope, State};
use crate::verlet::{Chain, LINKS};
use crate::world::{Layers, World};

/// Air resistance (1/s). It is enough to settle a slack rope; more makes the rope look weightless.
const DRAG: f32 = 1.2;
/// The distance from the rope's centre line to a surface that it rests on (m).
const ROPE_RADIUS: f64 = 0.03;
/// The time that a released hook takes to return to the ball (s).
const RETURN_TIME: f32 = 0.09;
/// The top speed of a point relative to the rope's ends (m/s). The limit keeps a rope from
/// thrashing when it snaps taut.
const MAX_WHIP_SPEED: f32 = 25.0;
/// The rate at which a rope that has gone slack is let out of its straight line (1/s).
const SAGGING_RATE: f32 = 6.0;
/// The rate at which the spiral of a shot straightens once the hook has bitten (1/s).
const STRAIGHTENING_RATE: f32 = 15.0;
/// How many times each point is averaged with its neighbours for drawing. The chain has no stiffness
/// in bending, so by itself it folds at one link where a real rope would curve.
const SMOOTHING_PASSES: usize = 12;

/// A rope as drawn: straight spans from the anchor through each bend, then a Verlet chain to the
/// ball.
#[derive(Default)]
pub struct VisibleRope {
    /// The start of each straight span: the anchor, and then each bend. The last span ends at the
    /// chain's first point, which is not stored here.
    pub span_starts: smallvec::SmallVec<[DVec3; 32]>,
    /// How much of a shot's spiral is left, from 0 to 1.
    pub coil: f32,
    /// The load on the rope, from 0 when it is slack to 1 in the hardest swing.
    pub tension: f32,
    chain: Option<Chain>,
    /// How far the drawn rope is moved from the chain to a straight line, from 0 to 1. A rope that
    /// hauls the ball has a little slack in the rules, which the chain would show as a kink.
    straightness: f32,
    /// The time since the hook let go (s).
    time_since_release: f32,
}

impl VisibleRope {
    pub fn step(&mut self, hook: &Hook, state: &State, world: &World, gravity: f32) {
        let (ball, count) = (state.ball.position, self.span_starts.len());
        self.span_starts.clear();
        self.coil *= 1.0 - STRAIGHTENING_RATE * DT;
        let hauling = hook.rope().filter(|rope| state.is_pulling() || rope.is_taut(ball));
        // A rope that only just bears the ball must already look different from a slack one.
        let tension = hauling.map_or(0.0, |_| 0.3 + 0.7 * state.rope_load() as f32);
        self.tension += (tension - self.tension) * 20.0 * DT;
        self.straightness *= 1.0 - SAGGING_RATE * DT;
        match &hook.phase {
            Phase::Attached(rope) => {
                self.straightness = self.straightness.max(hauling.is_some().into());
                self.hang(rope, count, ball, world, gravity)
            }
            Phase::Flying { tip, .. } => {
                (self.coil, self.straightness) = (1.0, 1.0);
                // A little spare length makes the line ripple as it flies.
                self.follow_tip(*tip, ball, 1.002)
            }
            Phase::Idle => return self.retract(ball),
        }
        self.time_since_release = 0.0;
    }

    /// The bends and the chain's points, from hook to ball, as they are simulated.
    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        let free = |chain: &Chain| {
            std::array::from_fn::<_, { LINKS + 1 }, _>(|it| chain.blended_point(it, 1.0))
        };
        self.span_starts.iter().copied().chain(self.chain.iter().flat_map(free))
    }

    /// The points to draw from the last bend, or else the hook, to the ball, interpolated by `blend` from
    /// the last tick to this one. `None` if the rope is not out.
    pub fn free_span(&self, blend: f32) -> Option<[DVec3; LINKS + 1]> {
        let chain = self.chain.as_ref()?;
        let mut points = std::array::from_fn(|index| chain.blended_point(index, blend));
        for _ in 0..SMOOTHING_PASSES {
            let before: [DVec3; LINKS + 1] = points;
            for (point, &[last, own, next]) in points[1..].iter_mut().zip(before.array_windows()) {
                *point = (last + own + next) / 3.0;
            }
        }
        let straight = |index: usize| points[0].lerp(points[LINKS], index as f64 / LINKS as f64);
        Some(std::array::from_fn(|it| points[it].lerp(straight(it), self.straightness.into())))
    }

    fn hang(&mut self, rope: &Rope, bends_before: usize, ball: DVec3, world: &World, gravity: f32) {
        self.span_starts.extend([rope.hook_position(ball)].into_iter().chain(rope.bends()));
        let pivot = self.span_starts.pop().expect("the hook is always a point");
        let length = rope.free_length().max(pivot.distance(ball));
        // The chain starts at the last bend, so it is rebuilt when the bends change or the hook
        // attaches while it is still returning.
        if bends_before != self.span_starts.len() || self.time_since_release > 0.0 {
            self.chain = None;
        }
        let chain = self
            .chain
            .get_or_insert_with(|| Chain::along(length, |fraction| pivot.lerp(ball, fraction)));
        chain.length = length as f32;
        chain.limit_speed(MAX_WHIP_SPEED * DT);
        chain.step([pivot, ball], Vec3::NEG_Y * gravity, DRAG, DT);
        if length > pivot.distance(ball) + 1e-3 {
            rest_on_surfaces(chain, world);
        }
    }

    fn follow_tip(&mut self, tip: DVec3, ball: DVec3, length_factor: f64) {
        let chain = self.chain.get_or_insert_with(|| Chain::along(0.0, |_| ball));
        chain.length = (tip.distance(ball) * length_factor) as f32;
        chain.step([tip, ball], Vec3::ZERO, 1.0 / DT, DT);
    }

    fn retract(&mut self, ball: DVec3) {
        let left = RETURN_TIME - self.time_since_release;
        self.time_since_release += DT;
        match &self.chain {
            Some(chain) if left > DT => {
                self.follow_tip(chain.point(0).lerp(ball, f64::from(DT / left)), ball, 1.01)
            }
            _ => self.chain = None,
        }
    }
}

fn rest_on_surfaces(chain: &mut Chain, world: &World) {
    for index in 1..LINKS {
        if let Some(surface) =
            world.nearest_surface(chain.point(index), ROPE_RADIUS, Layers::MASSIVE)
        {
            chain.points[index] += (surface.normal * (ROPE_RADIUS - surface.distance)).as_vec3();
            // Stopping the point acts as friction, and keeps the push from becoming a bounce.
            chain.previous[index] = chain.points[index];
        }
    }
}
