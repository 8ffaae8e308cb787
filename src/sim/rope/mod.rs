//! A rope as the rules see it: an anchor, a length, and the bends of the shortest way to the ball.
//!
//! No span ever passes through a building. Every change of path is checked before it is kept.

mod route;
mod slide;

use glam::DVec3;

use route::Router;

use super::charge::Charge;
use super::winch::Winch;
use super::{LineBite, Target};
use crate::math::{Edge, Vector, length_through};
use crate::verlet::Particle;
use crate::world::World;

/// A rope that would need more bends than this lets go.
const MAX_BENDS: usize = 256;

/// A rope with less slack than this bears the ball (m).
const TAUT: f64 = 0.25;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rope {
    pub anchor: DVec3,
    /// The normal of the surface that was bitten, or zero for an anchor in the open.
    pub normal: DVec3,
    /// Set if the anchor is on a line, which gives under the ball.
    pub line: Option<LineBite>,
    /// The length from the anchor to the ball's centre, slack included (m).
    pub length: f64,
    /// The bends, from the anchor outwards. Only a rope that is wound far round a tower needs
    /// the heap.
    bends: smallvec::SmallVec<[Bend; 16]>,
    pub(super) winch: Winch,
    pub(super) charge: Charge,
    /// The work that wrapping has taken in this tick, in the units of [`Router`].
    work: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bend {
    point: DVec3,
    edge: Edge,
}

impl Rope {
    pub fn new(anchor: DVec3, normal: DVec3) -> Self {
        Self { anchor, normal, ..Self::default() }
    }

    pub(super) fn tied_to(target: Target) -> Self {
        Self { line: target.line, ..Self::new(target.point, target.normal) }
    }

    pub fn bends(&self) -> impl Iterator<Item = DVec3> {
        self.bends.iter().map(|bend| bend.point)
    }

    /// The anchor, then the bends.
    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        std::iter::once(self.anchor).chain(self.bends())
    }

    /// How full the swing's charge is, from 0 to 1.
    pub fn charge(&self) -> f64 {
        self.charge.level
    }

    /// The progress of this rope's swing towards the wrap bonus, from 0 to 1.
    pub fn wrap_progress(&self) -> f64 {
        self.charge.wrapped
    }

    /// How steeply the swing on this rope is climbing (degrees). It is 0 at the foot of the arc.
    pub fn climb(&self, ball: Particle) -> f64 {
        super::charge::climb(self, ball)
    }

    pub fn is_bent(&self) -> bool {
        !self.bends.is_empty()
    }

    /// The point that the ball swings from.
    pub fn pivot(&self) -> DVec3 {
        self.before(self.bends.len())
    }

    /// The rope that is left between the pivot and the ball.
    pub fn free_length(&self) -> f64 {
        self.length - length_through(self.points())
    }

    pub fn path_length(&self, ball: DVec3) -> f64 {
        length_through(self.points().chain([ball]))
    }

    /// The rope that is out, counting what a boost has let go.
    pub fn paid_out(&self, ball: DVec3) -> f64 {
        self.length + self.boost_slack(ball)
    }

    /// How far a held boost has let the rope out.
    pub fn boost_slack(&self, ball: DVec3) -> f64 {
        if self.winch.boosting { self.stretch(ball).max(0.0) } else { 0.0 }
    }

    /// How far the path to the ball exceeds the length; negative when slack.
    pub fn stretch(&self, ball: DVec3) -> f64 {
        self.path_length(ball) - self.length
    }

    pub fn is_taut(&self, ball: DVec3) -> bool {
        self.stretch(ball) > -TAUT
    }

    /// The unit vector from the ball to the pivot.
    pub fn tug(&self, ball: DVec3) -> DVec3 {
        (self.pivot() - ball).normalize_or(DVec3::Y)
    }

    /// At the last bend: the way out from its edge, and the way on towards the anchor.
    pub(super) fn last_corner(&self) -> Option<(DVec3, DVec3)> {
        let bend = self.bends.last()?;
        let onward = (self.before(self.bends.len() - 1) - bend.point).normalize_or_zero();
        Some((bend.edge.outward(), onward))
    }

    /// Whether the ball swings from an upright edge, as it does round the corner of a street.
    pub(super) fn is_round_a_corner(&self) -> bool {
        self.bends.last().is_some_and(|bend| bend.edge.direction.level() == DVec3::ZERO)
    }

    #[cfg(test)]
    pub fn work(&self) -> u32 {
        self.work
    }

    pub(super) fn begin_tick(&mut self) {
        self.work = 0;
    }

    /// Wraps, slides and unwraps the rope as the ball moves a short way. Returns false if the rope
    /// cannot follow. `most_work` bounds the work of a whole tick; 0 is no bound.
    pub(super) fn follow(&mut self, from: DVec3, to: DVec3, world: &World, most_work: f64) -> bool {
        let router = Router::new(world, self.work, most_work);
        // A route is large, and nearly every move needs none.
        if router.obstacle([self.pivot(), to].into_iter()).is_some() {
            let Some(added) = router.around(self.pivot(), to, from) else { return false };
            self.bends.extend_from_slice(&added);
        }
        self.tighten(to, &router);
        self.work = router.work();
        self.bends.len() <= MAX_BENDS
    }

    /// The point that comes before bend number `index`.
    fn before(&self, index: usize) -> DVec3 {
        index.checked_sub(1).map_or(self.anchor, |earlier| self.bends[earlier].point)
    }

    /// The point that comes after bend number `index`.
    fn after(&self, index: usize, ball: DVec3) -> DVec3 {
        self.bends.get(index + 1).map_or(ball, |bend| bend.point)
    }
}
