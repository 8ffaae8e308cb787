//! The change in one figure between two benchmarks, and whether it can be called real.

use serde::Serialize;

use crate::math::{Percentiles, median, quantile_interval};

/// A comparison has some twenty times in it, so each needs this confidence for a false verdict on any
/// of them to be rare.
const CONFIDENCE: f64 = 0.999;
/// Two copies of one configuration differ a little, by where their memory lies. So a change must also
/// be larger than this fraction of the figure, and than this time (ms).
const SMALLEST_FRACTION: f64 = 0.02;
const SMALLEST_TIME: f64 = 0.03;
/// Two runs say nothing of the machine's load, which alone has more than doubled a time. Between
/// them, only a change by more than this factor counts.
const SINGLE_RUN_FACTOR: f64 = 4.0;
/// With this many runs of each, a change counts if every run of one beats every run of the other by
/// the factor. That order comes by chance in under 1% of comparisons.
const MANY_RUNS: usize = 5;
const MANY_RUNS_FACTOR: f64 = 1.05;

#[derive(Serialize)]
pub struct Change {
    pub name: String,
    pub before: f64,
    pub after: f64,
    pub change: f64,
    /// A change of less than this could be chance.
    pub noise: Option<f64>,
    pub ratio: f64,
    /// The bounds of the ratio. Only counts, and frames that were drawn in turn, can give them.
    pub interval: Option<[f64; 2]>,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Same,
    More,
    Fewer,
    Slower,
    Faster,
    #[serde(rename = "within noise")]
    WithinNoise,
    #[serde(rename = "noise unknown")]
    NoiseUnknown,
}

impl Change {
    /// A figure that was measured with no way to tell its noise.
    pub fn of_unknown_noise(name: String, before: f64, after: f64) -> Self {
        let (ratio, verdict) = if before == after {
            (1.0, Verdict::Same)
        } else {
            (after / before, Verdict::NoiseUnknown)
        };
        Self {
            name,
            before,
            after,
            change: after - before,
            noise: None,
            ratio,
            interval: None,
            verdict,
        }
    }

    pub fn exact(name: String, before: f64, after: f64) -> Self {
        let change = Self::of_unknown_noise(name, before, after);
        let direction = if after > before { Verdict::More } else { Verdict::Fewer };
        let verdict = if after == before { Verdict::Same } else { direction };
        let interval = change.ratio.is_finite().then_some([change.ratio; 2]);
        Self { noise: Some(0.0), interval, verdict, ..change }
    }

    /// A median time, as each of some separate runs gave it.
    pub fn of_runs(name: String, before: &[f64], after: &[f64]) -> Self {
        let change = Self::of_unknown_noise(name, median(before), median(after));
        let factor = if before.len().min(after.len()) >= MANY_RUNS {
            MANY_RUNS_FACTOR
        } else {
            SINGLE_RUN_FACTOR
        };
        let is_slower = change.change > 0.0;
        let (quick, slow) = if is_slower { (before, after) } else { (after, before) };
        let slowest_quick = quick.iter().copied().fold(0.0, f64::max);
        let quickest_slow = slow.iter().copied().fold(f64::INFINITY, f64::min);
        let noise = (factor * slowest_quick - median(quick)) + (median(slow) - quickest_slow);
        let verdict = match change.change.abs() {
            0.0 => Verdict::Same,
            size if size <= noise => Verdict::WithinNoise,
            _ if is_slower => Verdict::Slower,
            _ => Verdict::Faster,
        };
        Self { noise: Some(noise), verdict, ..change }
    }

    /// The median of a time, from pairs of frames that were drawn one straight after the other. Load
    /// on the machine slows both frames of a pair, so the ratio is the median of the pairs' own.
    pub fn of_pairs(name: String, before: &[f64], after: &[f64]) -> Self {
        let ratios: Vec<f64> =
            before.iter().zip(after).map(|(before, after)| after / before).collect();
        let change = Self {
            ratio: median(&ratios),
            ..Self::of_unknown_noise(name, median(before), median(after))
        };
        change.within(quantile_interval(&ratios, 0.5, CONFIDENCE))
    }

    /// The 99th percentile of a time. Its interval needs about 800 frames.
    pub fn of_slowest_frames(name: String, before: &[f64], after: &[f64]) -> Self {
        let [old, new] = [before, after].map(|times| Percentiles::of(times.iter().copied()).p99);
        let [old_bounds, new_bounds] =
            [before, after].map(|times| quantile_interval(times, 0.99, CONFIDENCE));
        let interval =
            old_bounds.zip(new_bounds).map(|(old, new)| [new[0] / old[1], new[1] / old[0]]);
        Self::of_unknown_noise(name, old, new).within(interval)
    }

    fn within(self, interval: Option<[f64; 2]>) -> Self {
        let Some([low, high]) = interval else { return self };
        let margin = 1.0 + SMALLEST_FRACTION.max(SMALLEST_TIME / self.before);
        let verdict = match (low > margin, high < 1.0 / margin) {
            (true, _) => Verdict::Slower,
            (_, true) => Verdict::Faster,
            _ => Verdict::WithinNoise,
        };
        Self { noise: Some(self.before * (high - low) / 2.0), interval, verdict, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    /// Frames whose cost varies along a flight, on a machine whose load comes and goes.
    fn noisy_pairs(seed: u64, cost: f64) -> Change {
        let (mut random, mut load) = (Random::new(seed, "frames", 0), 1.0);
        let mut time = |frame: u32, cost: f64| {
            if random.chance(0.03) {
                load = 3.0 - load;
            }
            (20.0 + f64::from(frame % 50)) * cost * load * random.between(0.9, 1.1)
        };
        let (before, after): (Vec<f64>, Vec<f64>) =
            (0..150).map(|frame| (time(frame, 1.0), time(frame, cost))).unzip();
        Change::of_pairs(String::new(), &before, &after)
    }

    #[test]
    fn pairs_find_a_tenth_under_a_load_that_doubles_the_times_and_nothing_when_there_is_nothing() {
        for (cost, verdict) in
            [(1.0, Verdict::WithinNoise), (1.1, Verdict::Slower), (0.9, Verdict::Faster)]
        {
            assert!((0..50).all(|seed| noisy_pairs(seed, cost).verdict == verdict), "{cost}");
        }
    }

    #[test]
    fn separate_runs_need_a_huge_change_or_five_runs_each_that_do_not_overlap() {
        let verdict =
            |before: &[f64], after: &[f64]| Change::of_runs(String::new(), before, after).verdict;
        let five = [10.0, 10.4, 9.8, 10.1, 10.6];
        assert_eq!(
            [verdict(&[10.0], &[25.0]), verdict(&[10.0], &[41.0])],
            [Verdict::WithinNoise, Verdict::Slower]
        );
        assert_eq!(verdict(&five, &five.map(|it| it * 0.8)), Verdict::Faster);
        assert_eq!(verdict(&five, &[8.0, 8.0, 8.0, 8.0, 9.9]), Verdict::WithinNoise);
        assert_eq!(verdict(&five[1..], &[8.0; 4]), Verdict::WithinNoise);
    }
}
