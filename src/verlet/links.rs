//! Tightens the links of eight chains at once, one chain in each SIMD lane. The method is red-black
//! Gauss-Seidel with over-relaxation.

use wide::f32x8;

use super::{Chain, LINKS};

pub const LANES: usize = 8;

/// Correcting by more than the excess spreads a pull in fewer passes. Near 2, chains jitter.
const OVER_RELAXATION: f32 = 1.3;

type Point = [f32x8; 3];

/// Shortens every link that is over its length, `passes` times. `chains` may hold up to [`LANES`]
/// chains, and no chain's result depends on the others.
pub fn tighten(chains: &mut [&mut Chain], passes: usize) {
    let (mut points, mut rest) = ([[f32x8::ZERO; 3]; LINKS + 1], f32x8::ONE);
    for (lane, chain) in chains.iter().enumerate() {
        rest.as_mut_array()[lane] = chain.length / LINKS as f32;
        for (packed, point) in points.iter_mut().zip(&chain.points) {
            (0..3).for_each(|axis| packed[axis].as_mut_array()[lane] = point[axis]);
        }
    }

    // The floor keeps a chain of no length from dividing zero by zero.
    let rest_squared = rest * rest + 1e-12;
    for _ in 0..passes {
        // The even links go first, and then the odd ones. No two links of one group share a point,
        // so the CPU can overlap their work. An end is pinned, so its neighbour moves the whole
        // way.
        tighten_link(&mut points, 0, rest_squared, [0.0, 1.0]);
        (1..LINKS / 2).for_each(|pair| tighten_link(&mut points, 2 * pair, rest_squared, [0.5; 2]));
        (1..LINKS / 2)
            .for_each(|pair| tighten_link(&mut points, 2 * pair - 1, rest_squared, [0.5; 2]));
        tighten_link(&mut points, LINKS - 1, rest_squared, [1.0, 0.0]);
    }

    for (lane, chain) in chains.iter_mut().enumerate() {
        for (packed, point) in points.iter().zip(&mut chain.points) {
            *point = [0, 1, 2].map(|axis| packed[axis].as_array()[lane]).into();
        }
    }
}

/// `weights` are the fractions of the excess that each end of the link takes up.
#[inline(always)]
fn tighten_link(
    points: &mut [Point; LINKS + 1],
    link: usize,
    rest_squared: f32x8,
    weights: [f32; 2],
) {
    let (from, to) = (points[link], points[link + 1]);
    let span = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
    let squared = span[0] * span[0] + span[1] * span[1] + span[2] * span[2];
    // The excess is 1 - r / d. Near d = r that is (d² - r²) / (d² + r²), which needs no root.
    let excess = (squared - rest_squared).fast_max(f32x8::ZERO) / (squared + rest_squared);
    let [behind, ahead] = weights.map(|weight| excess * (weight * OVER_RELAXATION));
    for axis in 0..3 {
        points[link][axis] = from[axis] + span[axis] * behind;
        points[link + 1][axis] = to[axis] - span[axis] * ahead;
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, Vec3};

    use super::*;

    #[test]
    fn a_chain_fares_the_same_alone_as_in_any_lane() {
        let chain = |lane: usize| {
            let mut chain = Chain::along(30.0, |fraction| DVec3::X * 30.0 * fraction);
            chain.points[3 + lane] += Vec3::Y * 0.3;
            chain
        };
        let mut together: [Chain; LANES] = std::array::from_fn(chain);
        tighten(&mut together.each_mut(), 8);
        for (lane, packed) in together.iter().enumerate() {
            let mut alone = chain(lane);
            tighten(&mut [&mut alone], 8);
            assert!(alone.points == packed.points && alone.points[3 + lane].y < 0.25);
            assert_eq!([alone.points[0], alone.points[LINKS]], [Vec3::ZERO, Vec3::X * 30.0]);
        }
    }
}
