//! Simulates the rope that is drawn. It follows the ball and never pulls on it.

use glam::{DVec3, Vec3};

use super::DT;
use crate::sim::{Hook, Phase, Rope};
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

/// A rope as drawn: straight spans from the anchor through each bend, then a Verlet chain to the
/// ball.
#[derive(Default)]
pub struct VisibleRope {
    /// The start of each straight span: the anchor, and then each bend. The last span ends at the
    /// chain's first point, which is not stored here.
    span_starts: smallvec::SmallVec<[DVec3; 32]>,
    chain: Option<Chain>,
    /// The time since the hook let go (s).
    time_since_release: f32,
}

impl VisibleRope {
    pub fn step(&mut self, hook: &Hook, ball: DVec3, world: &World, gravity: f32) {
        let count = self.span_starts.len();
        self.span_starts.clear();
        match &hook.phase {
            Phase::Attached(rope) => self.hang(rope, count, ball, world, gravity),
            // A little spare length makes the line ripple as it flies.
            Phase::Flying { tip, .. } => self.follow_tip(*tip, ball, 1.002),
            Phase::Idle => return self.retract(ball),
        }
        self.time_since_release = 0.0;
    }

    /// The rope's points from hook to ball, interpolated by `blend` from the last tick to this one.
    pub fn points(&self, blend: f32) -> impl Iterator<Item = DVec3> {
        let free = self
            .chain
            .iter()
            .flat_map(move |chain| (0..=LINKS).map(move |index| chain.blended_point(index, blend)));
        self.span_starts.iter().copied().chain(free)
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
