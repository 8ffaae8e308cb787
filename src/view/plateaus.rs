//! Finds, for each cell of the height field, a large rectangle round it that is all of one height.
//! A traced reflection crosses such a rectangle in one step, which is empty-space skipping.

use crate::frame::Skyline;

/// A rectangle grows by at most this many cells each way. A larger limit costs more time to find
/// them, and saves few steps.
const MAX_GROWTH: usize = 70;

/// The value of [`Skyline::plateaus`]. Each cell that is in no rectangle yet grows one, and every
/// cell keeps the largest rectangle that has covered it.
pub fn find(skyline: &Skyline) -> Vec<[u8; 4]> {
    let side = skyline.side;
    let heights: Vec<u8> = skyline.cells.iter().map(|cell| cell[3]).collect();
    let (mut plateaus, mut areas) = (vec![[0; 4]; side * side], vec![0_u16; side * side]);
    for seed in 0..side * side {
        if areas[seed] > 0 {
            continue;
        }
        let [west, north, east, south] = grow(&heights, side, [seed % side, seed / side]);
        let area = ((east - west + 1) * (south - north + 1)) as u16;
        for (x, z) in (north..=south).flat_map(|z| (west..=east).map(move |x| (x, z))) {
            let index = z * side + x;
            if area > areas[index] {
                areas[index] = area;
                plateaus[index] =
                    [x - west, z - north, east - x, south - z].map(|cells| cells as u8);
            }
        }
    }
    plateaus
}

/// Moves each edge out in turn, for as long as it meets only cells of the seed's height. Returns the
/// least x and z, and the greatest.
fn grow(heights: &[u8], side: usize, [x, z]: [usize; 2]) -> [usize; 4] {
    let height = heights[z * side + x];
    let (mut edges, mut is_growing) = ([x, z, x, z], [true; 4]);
    for _ in 0..MAX_GROWTH {
        for edge in [2, 3, 0, 1] {
            let [west, north, east, south] = edges;
            let next = if edge < 2 { edges[edge].wrapping_sub(1) } else { edges[edge] + 1 };
            is_growing[edge] = is_growing[edge]
                && next < side
                && match edge % 2 {
                    0 => (north..=south).all(|z| heights[z * side + next] == height),
                    _ => heights[next * side..][west..=east].iter().all(|&it| it == height),
                };
            if is_growing[edge] {
                edges[edge] = next;
            }
        }
        if is_growing == [false; 4] {
            break;
        }
    }
    edges
}
