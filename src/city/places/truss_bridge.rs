//! A through truss: the road runs inside a tube of steel triangles, whose cross beams are a ladder
//! of anchors overhead.

use glam::DVec3;

use super::bridge_deck::{Deck, EDGE, SEGMENTS, pier};
use super::builder::Builder;
use super::material::{Material, STONE, WARM_LIGHT};
use super::{SIDES, Views, steps};
use crate::city::plan::Mark::{Highlight, Ring, Via};
use crate::city::plan::Passage;
use crate::math::trig;

/// The distance from the middle of the road to each truss (m).
const TRUSS: f64 = EDGE + 0.9;

pub fn build(builder: &mut Builder) -> Views {
    let tint = builder.random.pick(&[[214, 164, 52], [198, 150, 60], [150, 110, 70]]);
    let (deck, steel) = (Deck::build(builder, 4.0, tint), Material::steel(tint));
    let panels = SEGMENTS - 2;
    let half_span = deck.half_length * f64::from(panels) / f64::from(SEGMENTS);
    let (least, most) = (builder.random.between(19.0, 22.0), builder.random.between(33.0, 39.0));
    // The truss is a pair of cantilevers, so it is deepest over its two piers.
    let piers = [3, panels as usize - 3];
    let depth = |panel: usize| {
        let from_pier =
            piers.map(|pier| pier.abs_diff(panel)).into_iter().min().unwrap_or(0) as f64;
        least + (most - least) * trig::exp(-0.75 * from_pier)
    };
    let lower: Vec<DVec3> =
        steps(-half_span, half_span, panels).map(|x| deck.at(x, 0.0) - DVec3::Y).collect();
    let mut upper: Vec<DVec3> =
        (0..lower.len()).map(|it| lower[it] + DVec3::Y * depth(it)).collect();
    let last = lower.len() - 1;
    [upper[0], upper[last]] = [lower[0], lower[last]];

    for side in SIDES {
        let [lower, upper] = [&lower, &upper]
            .map(|chord| chord.iter().map(|it| it.with_z(side * TRUSS)).collect::<Vec<_>>());
        builder.polyline(&lower, DVec3::Z, [1.3, 1.7], steel);
        builder.polyline(&upper, DVec3::Z, [1.5, 1.5], steel);
        for panel in 1..last {
            let post = if piers.contains(&panel) { 1.7 } else { 0.9 };
            builder.strut(lower[panel], upper[panel], post, steel);
            builder.column(upper[panel], 0.4, 1.5, WARM_LIGHT);
            if panel + 1 < last {
                let [high, low] =
                    if panel % 2 == 1 { [panel, panel + 1] } else { [panel + 1, panel] };
                builder.strut(upper[high], lower[low], 0.8, steel);
            }
        }
    }
    for panel in 1..last {
        let across = |point: DVec3| SIDES.map(|side| point.with_z(side * TRUSS));
        let [left, right] = across(upper[panel] - DVec3::Y * 0.4);
        builder.strut(left, right, 1.5, Material::lattice(tint));
        for (side, knee) in SIDES.into_iter().zip(across(upper[panel] - DVec3::Y * 5.0)) {
            builder.strut(knee, upper[panel].with_z(side * (TRUSS - 4.5)) - DVec3::Y, 0.5, steel);
            if panel + 1 < last {
                builder.strut(
                    upper[panel].with_z(side * TRUSS),
                    upper[panel + 1].with_z(-side * TRUSS),
                    0.45,
                    steel,
                );
            }
        }
    }
    for panel in piers {
        pier(builder, lower[panel].x, [3.0, TRUSS + 1.5], lower[panel].y - 0.6, STONE);
        builder.grapple_point(upper[panel] - DVec3::Y * 1.15);
    }
    let inside = |panel: usize, mark| (mark, lower[panel] + DVec3::Y * 11.0);
    let tunnel = Passage::new([
        inside(0, Via),
        inside(piers[0], Highlight),
        inside(last / 2, Ring),
        inside(piers[1], Ring),
        inside(last, Via),
    ]);
    let tunnel = tunnel.with_own_anchors();
    builder.add_passages([tunnel.reversed(), tunnel]);
    Views {
        front: [0.7, 0.0, 1.0],
        from: [lower[0].x + 4.0, 12.5, 0.0],
        heading: DVec3::X,
        anchor: (upper[piers[0]] - DVec3::Y * 0.4).into(),
    }
}
