//! The mesh of the player's ball: enamel panels around a glowing seam, with a winch drum at each
//! pole.

use super::builder::{Mesh, Paint};

const SIDES: u32 = 48;
const ORANGE: Paint = Paint::fixed([240, 84, 22], 50);
const IVORY: Paint = Paint::fixed([240, 234, 220], 50);
const STEEL: Paint = Paint::fixed([38, 42, 50], 100);
/// The glowing parts take the instance's tint.
const LIGHT: Paint = Paint { glow: 255, ..Paint::TINTED };

/// The ball's poles are on the y axis.
pub fn ball() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sphere_zone(0.485, [-90.0, 90.0], SIDES / 2, |_| STEEL);
    mesh.sphere_zone(0.492, [-2.0, 2.0], SIDES, |side| if side % 8 == 0 { STEEL } else { LIGHT });
    for (sign, offset) in [(-1.0_f32, 0), (1.0, 1)] {
        let span =
            |low: f32, high: f32| [(low * sign).min(high * sign), (low * sign).max(high * sign)];
        // The two hemispheres' panels are staggered, so that any rotation is visible.
        let panel = |side: u32| [ORANGE, IVORY][((side / 8 + offset) % 2) as usize];
        mesh.sphere_zone(0.5, span(7.0, 52.0), SIDES, panel);
        mesh.sphere_zone(0.5, span(54.0, 62.0), SIDES, |_| ORANGE);
        mesh.sphere_zone(0.492, span(69.0, 74.0), SIDES, |_| LIGHT);
        mesh.sphere_zone(0.5, span(79.0, 90.0), SIDES, |_| IVORY);
    }
    mesh
}
