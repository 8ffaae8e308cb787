//! A suspension bridge. Its main cables can be hooked, and throw the ball on.

use glam::DVec3;

use super::bridge_deck::{Deck, EDGE, OVER_LAND, pier};
use super::builder::Builder;
use super::material::{Material, STONE, WARM_LIGHT, WARNING_LIGHT};
use super::{SIDES, Views, intervals};
use crate::city::plan::Mark::{Highlight, Ring, Spare, Via};
use crate::city::plan::Passage;
use crate::city::{Cable, CableKind};

/// The distance from the middle of the road to the middle of each tower's leg (m).
const LEG: f64 = EDGE + 1.9;

pub fn build(builder: &mut Builder) -> Views {
    let tint = builder.random.pick(&[[196, 66, 40], [196, 66, 40], [178, 50, 46]]);
    let deck = Deck::build(builder, 7.0, tint);
    let tower_x = deck.half_length * builder.random.between(0.54, 0.6);
    let height = builder.random.between(58.0, 68.0);
    let storeys = builder.random.integer(3, 4);
    for end in SIDES {
        tower(
            builder,
            end * tower_x,
            [deck.at(tower_x, 0.0).y, height],
            storeys,
            Material::steel(tint),
        );
    }

    let anchorage_x = deck.half_length - OVER_LAND + 3.0;
    for side in SIDES {
        let saddle = |end: f64| DVec3::new(end * tower_x, height + 0.5, side * LEG);
        let mut spans = vec![([saddle(-1.0), saddle(1.0)], height - deck.rise - 4.0)];
        for end in SIDES {
            let anchorage = DVec3::new(end * anchorage_x, 0.0, side * (LEG + 0.6));
            builder.block(anchorage, [7.0, 4.6, 4.4], STONE);
            builder.block(anchorage.with_y(4.4), [5.0, 2.2, 3.2], STONE);
            spans.push(([saddle(end), anchorage.with_y(6.4)], 7.0));
        }
        for ([from, to], sag) in spans {
            // The deck is a parabola too, so it is a line that sags upwards.
            let [start, end] = [from, to].map(|it| deck.at(it.x, side * EDGE));
            let hump = deck.at(from.x.midpoint(to.x), 0.0).y - start.y.midpoint(end.y);
            let kind =
                CableKind::Steel { width: 0.7, tint, deck: Some(builder.line(start, end, -hump)) };
            let line = builder.line(from, to, sag);
            builder.plan.cables.push(Cable { line, kind });
        }
    }
    // Through a tower, out between the hangers, round over the water, and back under the deck.
    let loop_under = Passage::new([
        (Via, [-deck.half_length + 8.0, 19.0, 0.0]),
        (Ring, [-tower_x, 13.5, 0.0]),
        (Via, [-20.0, 22.0, 0.0]),
        (Ring, [18.0, 26.0, 18.0]),
        (Via, [48.0, 26.0, 62.0]),
        (Ring, [42.0, 26.0, 115.0]),
        (Via, [0.0, 26.0, 138.0]),
        (Spare, [-36.0, 22.0, 108.0]),
        (Via, [-22.0, 10.0, 55.0]),
        (Highlight, [-6.0, -2.2, 0.0]),
        (Via, [0.0, 0.0, -25.0]),
        (Spare, [6.0, 20.0, -105.0]),
    ]);
    builder.add_passages(loop_under.mirror_images());
    Views {
        front: [0.55, 0.0, -1.0],
        from: [tower_x - 62.0, 24.0, 0.0],
        heading: DVec3::X,
        anchor: [tower_x, height - 4.0, 0.0],
    }
}

/// Adds two legs that step in as they rise, joined by cross beams and diagonal braces.
fn tower(builder: &mut Builder, x: f64, [deck, top]: [f64; 2], storeys: u32, steel: Material) {
    const PIER_TOP: f64 = -3.0;
    /// The headroom over the road, under the lowest cross beam (m).
    const PORTAL: f64 = 19.0;
    pier(builder, x, [4.6, LEG + 3.0], PIER_TOP, STONE);
    builder.beam([x, deck - 3.4, -LEG], [x, deck - 3.4, LEG], [2.6, 2.6], steel);
    let upper = intervals(deck + PORTAL, top, storeys - 1);
    for (storey, [low, high]) in
        (0..).zip([[PIER_TOP - 0.1, deck + PORTAL]].into_iter().chain(upper))
    {
        let depth = 5.4 - 0.6 * f64::from(storey);
        for side in SIDES {
            builder.block(
                [x, low, side * LEG],
                [depth, high - low, 2.9 - 0.2 * f64::from(storey)],
                steel,
            );
            builder.block([x, low, side * LEG], [depth + 0.5, high - low - 1.0, 1.1], steel);
            if storey > 0 && storey < storeys - 1 {
                builder.beam([x, low, side * LEG], [x, high - 2.0, -side * LEG], [1.3, 1.0], steel);
            } else {
                builder.beam(
                    [x, high - 8.5, side * LEG],
                    [x, high - 3.0, side * (LEG - 6.0)],
                    [1.6, 1.1],
                    steel,
                );
            }
        }
        builder.beam([x, high - 2.2, -LEG], [x, high - 2.2, LEG], [depth - 1.6, 3.4], steel);
        builder.block([x, high - 2.6, 0.0], [depth - 1.4, 0.5, 2.0 * LEG - 5.0], WARM_LIGHT);
        builder.grapple_point([x, high - 3.9, 0.0]);
    }
    for side in SIDES {
        builder.block([x, top - 0.2, side * LEG], [4.6, 1.2, 3.0], steel);
        builder.column([x, top + 0.9, side * LEG], 0.4, 0.9, WARNING_LIGHT);
    }
}
