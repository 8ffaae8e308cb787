//! Lines two runs up by place, and finds the stretches in which one falls behind the other.

use std::ops::Range;

use glam::DVec3;

use super::telemetry::{SAMPLE_TIME, Sample, Telemetry, sample_index};

/// Height counts for this much in matching places, because two swings rise and fall out of step.
const HEIGHT_WEIGHT: f64 = 0.4;
/// A place is first looked for among at most this many samples of the other run's leg.
const MAX_CANDIDATES: usize = 300;
/// A leg is matched by place only if its end is matched to within this time of the other's end (s).
const MAX_SHORTFALL: f64 = 0.5;
/// A stretch must lose time faster than the whole run does, by this fraction of its length.
const STRETCH_SLOPE: f64 = 0.04;
/// A smaller loss is not worth a tip (s).
const MIN_LOSS: f64 = 0.08;

/// For each sample of a run, how much later it came there than the other run did (s).
pub struct Gap(Vec<f64>);

/// A part of a run, by its clock at each end (s).
#[derive(Clone, Copy)]
pub struct Stretch {
    pub times: [f64; 2],
    pub lost: f64,
}

impl Gap {
    pub fn between(own: &Telemetry, other: &Telemetry) -> Self {
        let mut gap = Vec::with_capacity(own.samples.len());
        for rings in 0..=own.samples[own.samples.len() - 1].rings {
            let legs = [own, other].map(|run| run.leg(rings));
            let ends = |run: &Telemetry, leg: &Range<usize>| {
                [leg.start, leg.end].map(|index| run.samples.get(index).map(|it| it.last_ring))
            };
            let place_of = |index: usize| {
                nearest(own.samples[index].position, &other.samples, legs[1].clone())
            };
            // A run that goes another way to the ring is never near the end of the other's leg.
            let ends_together =
                |last| (legs[1].end as f64 - place_of(last)) * SAMPLE_TIME < MAX_SHORTFALL;
            let is_same_leg = ends(own, &legs[0]) == ends(other, &legs[1])
                && legs[1].len() > 1
                && legs[0].clone().next_back().is_some_and(ends_together);
            for index in legs[0].clone() {
                // Where the rings were taken in another order or by another way, the loss is spread evenly.
                let place = match is_same_leg {
                    true => place_of(index),
                    false => {
                        let fraction = (index - legs[0].start) as f64 / legs[0].len() as f64;
                        legs[1].start as f64 + fraction * legs[1].len() as f64
                    }
                };
                gap.push((index as f64 - place) * SAMPLE_TIME);
            }
        }
        Self(gap)
    }

    pub fn at(&self, seconds: f64) -> f64 {
        self.0[sample_index(seconds, self.0.len())]
    }

    /// When the other run was at the place that this one is at after `seconds`.
    pub fn time_of_other(&self, seconds: f64) -> f64 {
        seconds - self.at(seconds)
    }

    /// Up to `count` stretches that do not overlap, with the greatest loss first. Each is found by
    /// Kadane's algorithm for the subarray with the largest sum.
    pub fn worst_stretches(&self, count: usize) -> Vec<Stretch> {
        let mean = self.0[self.0.len() - 1].max(0.0) / self.0.len() as f64;
        let allowance = mean + STRETCH_SLOPE * SAMPLE_TIME;
        let mut excess: Vec<f64> = self.0.array_windows().map(|[a, b]| b - a - allowance).collect();
        let mut stretches = Vec::new();
        for _ in 0..count {
            let (mut best, mut start, mut sum) = ((0.0, 0..0), 0, 0.0);
            for (index, step) in excess.iter().enumerate() {
                if sum <= 0.0 {
                    (start, sum) = (index, 0.0);
                }
                sum += step;
                if sum > best.0 {
                    best = (sum, start..index + 1);
                }
            }
            let Range { start, end } = best.1;
            excess[start..end].fill(f64::NEG_INFINITY);
            let times = [start, end].map(|index| index as f64 * SAMPLE_TIME);
            stretches.push(Stretch { times, lost: self.0[end] - self.0[start] });
        }
        stretches.retain(|stretch| stretch.lost >= MIN_LOSS);
        stretches.sort_by(|a, b| b.lost.total_cmp(&a.lost));
        stretches
    }
}

/// The fractional index of the point that is nearest to `point` on the path of `samples[leg]`.
fn nearest(point: DVec3, samples: &[Sample], leg: Range<usize>) -> f64 {
    let offset =
        |index: usize| (samples[index].position - point) * DVec3::new(1.0, HEIGHT_WEIGHT, 1.0);
    let distance = |index: &usize| offset(*index).length_squared();
    let candidates = leg.clone().step_by(leg.len().div_ceil(MAX_CANDIDATES));
    let index = candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(leg.start);
    let step = match index + 1 < leg.end {
        true => offset(index + 1) - offset(index),
        false => offset(index) - offset(index - 1),
    };
    index as f64 + (-offset(index).dot(step) / step.length_squared().max(1e-9)).clamp(-1.0, 1.0)
}
