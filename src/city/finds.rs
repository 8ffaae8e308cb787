//! Places the finds, which are the thirty collectibles of free roam: on roofs, under bridges and
//! cranes, over crossings and down alleys.

use glam::DVec3;

use super::Plan;
use super::plan::CrossSection;
use crate::math::{Aabb, Random, at_height};
use crate::world::{Layers, World};

pub const FINDS: usize = 30;
/// The clearance that a collectible needs from every solid (m).
const CLEARANCE: f64 = 1.2;

/// Chooses the collectibles' positions by rejection sampling. The first is under the gate.
pub fn place_all(plan: &Plan, seed: u64, world: &World, gate: Aabb) -> Vec<DVec3> {
    let mut random = Random::new(seed, "finds", 0);
    let roofs = if plan.roofs.is_empty() { &[gate][..] } else { &plan.roofs };
    let last_row = (plan.blocks.len() as f64).sqrt().ceil() as u32 - 1;
    let highest = plan.roofs.iter().max_by(|a, b| a.min.y.total_cmp(&b.min.y)).unwrap_or(&gate);
    let mut finds = vec![gate.center() - DVec3::Y * 14.0];
    for attempt in 0_u32.. {
        let roof = if finds.len() == 1 && attempt < 40 { *highest } else { random.pick(roofs) };
        // A block is picked by its column and its row, as if the blocks stood in a square.
        let index = random.integer(0, last_row) + (last_row + 1) * random.integer(0, last_row);
        let block = &plan.blocks[index as usize % plan.blocks.len()];
        let nearby = (random.direction() * 3.5).with_y(0.0);
        let place = match finds.len() % 5 {
            0 if attempt % 8 != 0 && !plan.grapple_points.is_empty() => {
                random.pick(&plan.grapple_points) + nearby - DVec3::Y * 5.0
            }
            // The middle of a block is clear only in an alley or a park, so this finds those.
            2 if attempt % 64 != 0 => {
                (at_height(block.outline.center(), 0.0) + nearby).with_y(random.between(4.0, 16.0))
            }
            3 => {
                let crossing = block.outline.corners()[0] - CrossSection::STREET.width / 2.0;
                at_height(crossing, block.height * random.between(0.3, 1.0))
            }
            _ => {
                roof.min
                    + roof.size() * DVec3::new(random.unit(), 0.0, random.unit())
                    + DVec3::Y * 2.0
            }
        };
        // The least spacing shrinks as attempts fail, so that a small city still fits them all.
        let apart = 160.0 / (1.0 + f64::from(attempt) / 200.0);
        if world.nearest_surface(place, CLEARANCE, Layers::SOLID).is_none()
            && finds.iter().all(|other| other.distance(place) > apart)
        {
            finds.push(place);
        }
        if finds.len() == FINDS {
            break;
        }
    }
    finds
}
