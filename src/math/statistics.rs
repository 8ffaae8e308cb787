//! Percentiles of a set of measurements, and an estimate of their noise.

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

#[cfg(test)]
mod tests {
    use super::*;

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
