//! The deck that every bridge has: a humped road between two footways. The site's x runs from bank
//! to bank.

use glam::DVec3;

use super::builder::Builder;
use super::material::{CONCRETE, Material, PAVING, WARM_LIGHT};
use super::{SIDES, intervals};
use crate::city::measures::KERB;
use crate::city::plan::piece::Tint;
use crate::city::plan::{CrossSection, StreetKind};
use crate::world::Layer;

/// The distance from the middle of the road to the middle of each edge girder (m).
pub const EDGE: f64 = 10.4;
/// The deck is this many straight segments.
pub const SEGMENTS: u32 = 16;
/// The deck reaches this far over the land at each end (m).
pub const OVER_LAND: f64 = 16.0;
const THICKNESS: f64 = 0.9;
/// The road's surface is drawn this far above the deck, so that the two do not z-fight (m).
const SURFACING: f64 = 0.025;

#[derive(Clone, Copy)]
pub struct Deck {
    pub half_length: f64,
    /// The height of the middle (m).
    pub rise: f64,
}

impl Deck {
    /// Builds the deck, and joins its road to the streets on both banks.
    pub fn build(builder: &mut Builder, rise: f64, girders: Tint) -> Self {
        let deck = Self { half_length: builder.half.x, rise };
        let steel = Material::steel(girders);
        for (index, ends) in (0..).zip(intervals(-deck.half_length, deck.half_length, SEGMENTS)) {
            let at = |y: f64, z: f64| ends.map(|x| deck.at(x, z) + DVec3::Y * y);
            let slab = CONCRETE.on(Layer::Building);
            builder.polyline(&at(-THICKNESS / 2.0, 0.0), DVec3::Z, [2.0 * EDGE, THICKNESS], slab);
            if index == 0 || index == SEGMENTS - 1 {
                continue;
            }
            let [left, right] = SIDES.map(|side| at(-1.2, side * EDGE)[0]);
            builder.beam(left, right, [0.6, 1.0], steel);
            for side in SIDES {
                let footway = at(0.0, side * (EDGE - 1.45));
                builder.polyline(&footway, DVec3::Z, [2.8, 2.0 * KERB], PAVING);
                builder.polyline(&at(-0.85, side * EDGE), DVec3::Z, [0.9, 2.4], steel);
                let [from, to] = at(0.35, side * EDGE);
                builder.railing(from, to, girders);
                let strip = at(-0.2, side * (EDGE + 0.5));
                let [from, to] = [0.3, 0.7].map(|fraction| strip[0].lerp(strip[1], fraction));
                builder.strut(from, to, 0.24, WARM_LIGHT);
                if index % 2 == 0 {
                    builder.lamp_post(at(0.0, side * (EDGE - 2.3))[0], DVec3::Z * -side);
                }
            }
        }
        deck.add_road(builder);
        deck
    }

    /// The point of the deck's top at `x` and `z`.
    pub fn at(self, x: f64, z: f64) -> DVec3 {
        let fraction = x / self.half_length;
        DVec3::new(x, self.rise * (1.0 - fraction * fraction), z)
    }

    fn add_road(self, builder: &mut Builder) {
        let stations = super::steps(-self.half_length, self.half_length, SEGMENTS);
        let points: Vec<DVec3> =
            stations.map(|x| builder.point(self.at(x, 0.0) + DVec3::Y * SURFACING)).collect();
        let streets = &mut builder.plan.streets;
        let [near, far] = [points[0], points[points.len() - 1]].map(|end| {
            let gap = |&index: &usize| streets.crossings[index].distance(end);
            (0..streets.crossings.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)))
        });
        let on_deck: Vec<usize> = points.into_iter().map(|it| streets.add_crossing(it)).collect();
        let route: Vec<usize> = near.into_iter().chain(on_deck).chain(far).collect();
        for &ends in route.array_windows() {
            streets.add_street(ends, CrossSection::STREET, StreetKind::Bridge);
        }
    }
}

/// Adds a pier that stands in the river at `x`, with a pointed end against the current each way.
pub fn pier(
    builder: &mut Builder,
    x: f64,
    [half_x, half_z]: [f64; 2],
    top: f64,
    material: Material,
) {
    for (margin, top) in [(0.9, builder.river_bed() + 3.0), (0.0, top - 0.4), (0.35, top)] {
        let (a, b) = (half_x + margin, half_z + margin);
        let outline = [[-a, -b], [0.0, -b - a], [a, -b], [a, b], [0.0, b + a], [-a, b]];
        let bottom = if margin == 0.35 { top - 0.7 } else { builder.river_bed() };
        builder.prism(&outline.map(|[dx, z]| [x + dx, z]), [bottom, top], material);
    }
}
