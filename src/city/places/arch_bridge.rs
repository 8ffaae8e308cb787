//! A through arch: the deck hangs from two trussed steel ribs, between pairs of stone pylons.

use glam::DVec3;

use super::bridge_deck::{Deck, EDGE, OVER_LAND};
use super::builder::Builder;
use super::material::{Material, STONE, WARM_LIGHT};
use super::{SIDES, Views, steps};
use crate::city::plan::Mark::{Highlight, Spare};
use crate::city::plan::Passage;

const PANELS: u32 = 18;
/// The distance from the middle of the road to each rib (m).
const RIB: f64 = EDGE + 1.4;
/// A cross beam is at least this far above the road (m).
const HEADROOM: f64 = 22.0;

pub fn build(builder: &mut Builder) -> Views {
    let tint = builder.random.pick(&[[72, 124, 104], [84, 132, 122], [66, 108, 150]]);
    let (deck, steel) = (Deck::build(builder, 5.0, tint), Material::steel(tint));
    let (half_span, crown) =
        (deck.half_length - OVER_LAND - 6.0, builder.random.between(40.0, 50.0));
    // Each chord is a parabola, from its height at the pylons to its height in the middle.
    let chord = |foot: f64, top: f64, z: f64| -> Vec<DVec3> {
        let point = |t: f64| DVec3::new(t * half_span, top - (top - foot) * t * t, z);
        steps(-1.0, 1.0, PANELS).map(point).collect()
    };
    let ribs =
        SIDES.map(|side| [chord(-5.0, crown, side * RIB), chord(15.0, crown + 8.0, side * RIB)]);

    for (side, [lower, upper]) in SIDES.into_iter().zip(&ribs) {
        builder.polyline(lower, DVec3::Z, [1.7, 2.0], steel);
        builder.polyline(upper, DVec3::Z, [1.4, 1.3], steel);
        for (panel, (&low, &high)) in lower.iter().zip(upper).enumerate() {
            builder.strut(low, high, 0.8, steel);
            builder.column(high, 0.4, 1.4, WARM_LIGHT);
            if low.x.abs() > 1.0 {
                let inward = if low.x < 0.0 { panel + 1 } else { panel - 1 };
                builder.strut(high, lower[inward], 0.65, steel);
            }
            let edge = deck.at(low.x, side * EDGE);
            if low.y > edge.y + 6.0 {
                builder.stay(low, edge, 0.22, tint);
            } else if low.x.abs() < half_span - 1.0 {
                builder.beam(edge - DVec3::Y, edge.with_z(low.z) - DVec3::Y, [1.0, 1.0], steel);
            }
        }
        SIDES
            .into_iter()
            .for_each(|end| pylon(builder, end * (half_span + 3.5), side * (RIB + 2.2)));
    }

    let [[_, left], [_, right]] = &ribs;
    let is_high = |panel: &usize| left[*panel].y > deck.rise + HEADROOM;
    for panel in (0..left.len()).filter(is_high) {
        builder.strut(left[panel], right[panel], 0.8, steel);
        if is_high(&(panel + 1)) {
            let [from, to] = if panel % 2 == 0 { [left, right] } else { [right, left] };
            builder.strut(from[panel], to[panel + 1], 0.55, steel);
        }
        if panel % 3 == 0 {
            builder.grapple_point(left[panel].with_z(0.0) - DVec3::Y * 0.4);
        }
    }
    let under_the_crown = Passage::new([
        (Spare, [-34.0, 24.0, -85.0]),
        (Highlight, [0.0, 23.0, 0.0]),
        (Spare, [34.0, 24.0, 85.0]),
    ]);
    builder.add_passages(under_the_crown.mirror_images());
    Views {
        front: [-0.6, 0.0, 1.0],
        from: [-half_span * 0.8, 20.0, 0.0],
        heading: DVec3::X,
        anchor: left[PANELS as usize / 2 - 1].with_z(0.0).into(),
    }
}

fn pylon(builder: &mut Builder, x: f64, z: f64) {
    let bed = builder.river_bed();
    let tiers = [
        ([bed, 1.0], 1.4),
        ([0.0, 24.0], 0.0),
        ([19.0, 19.8], 0.7),
        ([23.6, 24.8], 1.0),
        ([24.0, 27.0], -2.0),
    ];
    for ([bottom, top], extra) in tiers {
        builder.block([x, bottom, z], [9.0 + extra, top - bottom, 6.0 + extra], STONE);
    }
    builder.column([x, 26.9, z], 0.7, 1.6, WARM_LIGHT);
}
