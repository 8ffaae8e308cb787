//! A run's track: where the ball and its ropes were, sampled 30 times a second. Showing a track needs
//! no simulation, so a ghost still plays after the rules have changed.

use glam::{DVec2, DVec3, IVec2, IVec3};

use crate::city::centimetres;
use crate::sim::{DT, Hook, Particle, Phase, State};

pub const TICKS_PER_SAMPLE: u32 = 4;
/// A rope that is wrapped round a tower is thinned to this many points.
const MAX_POINTS: usize = 6;

/// The samples in order. There is always at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Track(pub(super) Vec<Sample>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sample {
    /// The ball's position, in centimetres.
    pub ball: IVec3,
    /// The camera's bearing from +x towards +z, and the elevation, in hundredths of a degree.
    pub look: IVec2,
    /// For each rope that is out: its slack, then x, y and z of each point from the hook (cm).
    pub ropes: [RopeSample; 2],
}

pub(super) type RopeSample = smallvec::SmallVec<[i32; MAX_ROPE_NUMBERS]>;
pub(super) const MAX_ROPE_NUMBERS: usize = 1 + 3 * MAX_POINTS;

/// One moment of a track.
pub struct Pose {
    pub ball: Particle,
    /// The camera's bearing and elevation (rad).
    pub look: DVec2,
    /// Each rope's slack (m), and its points from the hook to the ball.
    pub ropes: Vec<(f64, Vec<DVec3>)>,
}

impl Sample {
    pub fn of(state: &State, look: DVec2) -> Self {
        let rope = |hook: &Hook| match &hook.phase {
            Phase::Idle => RopeSample::new(),
            Phase::Flying { tip, .. } => {
                [0].into_iter().chain(centimetres(*tip).to_array()).collect()
            }
            Phase::Attached(rope) => {
                let whole = rope.points().count();
                let count = whole.min(MAX_POINTS);
                let kept = (0..count).filter_map(|index| {
                    rope.points().nth(index * (whole - 1) / (count - 1).max(1))
                });
                let slack = (-rope.stretch(state.ball.position) * 100.0).max(0.0) as i32;
                [slack]
                    .into_iter()
                    .chain(kept.flat_map(|point| centimetres(point).to_array()))
                    .collect()
            }
        };
        let look = (look.map(f64::to_degrees) * 100.0).round().as_ivec2();
        Self {
            ball: centimetres(state.ball.position),
            look,
            ropes: state.hooks.each_ref().map(rope),
        }
    }
}

impl Track {
    /// The camera's bearing and elevation (rad) in the first sample at or after `tick`.
    pub(super) fn look_at(&self, tick: u32) -> DVec2 {
        let index = (tick.div_ceil(TICKS_PER_SAMPLE) as usize).min(self.0.len() - 1);
        (self.0[index].look.as_dvec2() / 100.0).map(f64::to_radians)
    }

    /// The pose at `seconds`, interpolated between samples and clamped to the track's ends.
    pub fn at(&self, seconds: f64) -> Pose {
        const INTERVAL: f64 = TICKS_PER_SAMPLE as f64 * DT;
        let place = (seconds / INTERVAL).clamp(0.0, (self.0.len() - 1) as f64);
        let (from, to) =
            (&self.0[place as usize], &self.0[(place as usize + 1).min(self.0.len() - 1)]);
        let (start, travel) = (metres(from.ball), metres(to.ball) - metres(from.ball));
        // A jump faster than any flight is a return to the last ring, and is not interpolated.
        let (travel, blend) = if travel.length() < 400.0 * INTERVAL {
            (travel, place.fract())
        } else {
            (DVec3::ZERO, 0.0)
        };
        let ball = Particle { position: start + travel * blend, velocity: travel / INTERVAL };
        let rope = |numbers: &RopeSample| {
            let (&slack, points) = numbers.split_first()?;
            let points = points.as_chunks().0.iter().map(|&point| metres(IVec3::from_array(point)));
            Some((f64::from(slack) / 100.0, points.chain([ball.position]).collect()))
        };
        let look =
            (from.look.as_dvec2().lerp(to.look.as_dvec2(), blend) / 100.0).map(f64::to_radians);
        Pose { ball, look, ropes: from.ropes.iter().filter_map(rope).collect() }
    }
}

fn metres(point: IVec3) -> DVec3 {
    point.as_dvec3() / 100.0
}
