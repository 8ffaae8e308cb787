//! Solves a few one-sided linear limits exactly. This is a small linear complementarity problem,
//! solved by enumerating its active sets.

use arrayvec::ArrayVec;
use glam::{DMat3, DVec3};

/// Asks that `normal · x >= least`, and may move `x` only forwards along `push` to get it.
#[derive(Clone, Copy)]
pub struct Limit {
    pub normal: DVec3,
    pub least: f64,
    pub push: DVec3,
}

/// Limits nearer to parallel than this have no trustworthy common solution.
const SINGULAR: f64 = 1e-10;
/// What rounding may leave unmet, in the units of `x`.
const ROUNDING: f64 = 1e-10;

/// Moves `x` until it meets every limit. At most three can be active in 3D, so each set of up to
/// three is tried, smallest first. Gauss-Seidel iteration would converge very slowly where two
/// limits nearly oppose.
pub fn satisfy(x: DVec3, limits: &[Limit]) -> Option<DVec3> {
    let choices =
        |count: u32| (0..1u32 << limits.len()).filter(move |set| set.count_ones() == count);
    (0..=3)
        .flat_map(choices)
        .filter_map(|set| bind(x, limits, set))
        .find(|moved| limits.iter().all(|limit| limit.normal.dot(*moved) >= limit.least - ROUNDING))
}

/// What is left of `motion` for a particle that touches surfaces with these normals.
pub fn slide(motion: DVec3, normals: &[DVec3]) -> DVec3 {
    let limit = |&normal: &DVec3| Limit { normal, least: 0.0, push: normal };
    let limits: ArrayVec<Limit, 8> = normals.iter().map(limit).collect();
    satisfy(motion, &limits).unwrap_or(DVec3::ZERO)
}

/// `x` moved to meet the limits in the bit set `set` exactly, if none has to pull backwards.
fn bind(x: DVec3, limits: &[Limit], set: u32) -> Option<DVec3> {
    let binding: ArrayVec<&Limit, 3> = limits
        .iter()
        .enumerate()
        .filter(|(index, _)| set >> index & 1 == 1)
        .map(|it| it.1)
        .collect();
    // Σ_j (normal_i · push_j) λ_j = least_i - normal_i · x
    let (mut matrix, mut unmet) = (DMat3::IDENTITY, DVec3::ZERO);
    for (row, limit) in binding.iter().enumerate() {
        unmet[row] = limit.least - limit.normal.dot(x);
        for (column, other) in binding.iter().enumerate() {
            matrix.col_mut(column)[row] = limit.normal.dot(other.push);
        }
    }
    let amounts = (matrix.determinant() > SINGULAR).then(|| matrix.inverse() * unmet)?;
    let pushes = binding.iter().zip(amounts.to_array()).map(|(limit, amount)| limit.push * amount);
    (amounts.min_element() >= 0.0).then(|| x + pushes.sum::<DVec3>())
}
