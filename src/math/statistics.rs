//! Percentiles of a set of measurements, and how far they can be trusted.

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl Percentiles {
    /// The percentiles by nearest rank. All are zero if `values` is empty.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        let at = |percent: usize| {
            values
                .get((values.len() * percent).div_ceil(100).saturating_sub(1))
                .copied()
                .unwrap_or(0.0)
        };
        Self { p50: at(50), p99: at(99), max: at(100) }
    }

    /// Estimates how far the median moves by chance. The values are dealt into three interleaved
    /// sets, and the result is the range of those sets' medians.
    pub fn noise(values: &[f64]) -> f64 {
        let medians = (0..values.len().min(3))
            .map(|first| Self::of(values.iter().skip(first).step_by(3).copied()).p50);
        medians.clone().fold(0.0, f64::max) - medians.reduce(f64::min).unwrap_or(0.0)
    }
}

pub fn median(values: &[f64]) -> f64 {
    Percentiles::of(values.iter().copied()).p50
}

/// An interval that holds the true quantile with at least this `confidence`, whatever the values'
/// distribution. The number of values below a quantile is binomial, so two of them bound it. Returns
/// `None` if there are too few values.
pub fn quantile_interval(values: &[f64], quantile: f64, confidence: f64) -> Option<[f64; 2]> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let count = sorted.len() as f64;
    // How many values can be left off the end at which each one falls with this chance.
    let spare = |chance: f64| {
        let log_factorial = |number: f64| libm::lgamma(number + 1.0);
        let exactly = |hits: f64| {
            let ways = log_factorial(count) - log_factorial(hits) - log_factorial(count - hits);
            libm::exp(ways + hits * libm::log(chance) + (count - hits) * libm::log(1.0 - chance))
        };
        let at_most = (0..sorted.len()).scan(0.0, |sum, hits| {
            *sum += exactly(hits as f64);
            Some(*sum)
        });
        at_most.take_while(|&sum| sum <= (1.0 - confidence) / 2.0).count().checked_sub(1)
    };
    let (low, high) = (spare(quantile)?, spare(1.0 - quantile)?);
    Some([sorted[low], sorted[sorted.len() - 1 - high]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_of_a_median_has_the_ranks_of_the_sign_test() {
        let ranks = |count: u32, confidence| {
            quantile_interval(&Vec::from_iter((1..=count).rev().map(f64::from)), 0.5, confidence)
        };
        assert_eq!(
            [5, 6, 9, 100].map(|count| ranks(count, 0.95)),
            [None, Some([1.0, 6.0]), Some([2.0, 8.0]), Some([40.0, 61.0])]
        );
        assert_eq!(
            [ranks(0, 0.95), ranks(10, 0.999), ranks(11, 0.999)],
            [None, None, Some([1.0, 11.0])]
        );
    }

    #[test]
    fn intervals_hold_the_true_quantile_as_often_as_they_claim() {
        let mut random = crate::math::Random::new(1, "intervals", 0);
        for quantile in [0.5, 0.9] {
            let mut holds = || {
                let values: Vec<f64> = (0..80).map(|_| random.unit()).collect();
                let [low, high] = quantile_interval(&values, quantile, 0.9).unwrap();
                (low..=high).contains(&quantile)
            };
            // The count of 900 that is promised has a standard deviation of 9.5.
            assert!((870..980).contains(&(0..1000).filter(|_| holds()).count()), "{quantile}");
        }
    }

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let values: Vec<f64> = (1..=200).rev().map(f64::from).collect();
        let Percentiles { p50, p99, max } = Percentiles::of(values.clone());
        assert_eq!(
            [p50, p99, max, Percentiles::noise(&values), Percentiles::of([]).max],
            [100.0, 198.0, 200.0, 2.0, 0.0]
        );
    }
}
