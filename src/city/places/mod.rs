//! Builds the named places. Each file models one kind of place on a [`Site`], in the site's own
//! frame, so any generator can put it anywhere and at any angle.

mod arch_bridge;
mod bridge_deck;
mod builder;
mod building_site;
mod harbour;
mod hole_tower;
mod mast;
mod material;
mod park;
mod railway;
mod ship;
mod square;
mod stadium;
mod station;
mod stayed_bridge;
mod suspension_bridge;
mod train;
mod truss_bridge;
mod wheel;

use builder::Builder;
use glam::{DVec2, DVec3};

use super::plan::Approach;
use super::{Place, PlaceKind, Plan};
use crate::math::{Aabb, Random, Ray};
use crate::world::Layers;

/// The ground that is set aside for a place.
#[derive(Clone, Copy)]
pub struct Site {
    pub origin: DVec3,
    /// The level unit vector that is the site's own x. Its y is up, and its z is to the right.
    pub along: DVec3,
    /// How far the place may reach from the origin, along the site's x and z (m).
    pub half_size: DVec2,
}

/// How to show a place and how to fly at it, in the site's own frame.
struct Views {
    /// The direction from the place towards its best side.
    front: [f64; 3],
    /// A point to fly from, straight along the site's x or z, and the point to fire at.
    from: [f64; 3],
    heading: DVec3,
    anchor: [f64; 3],
}

/// Builds a place of `kind`. If the plan already has one, this one is left without a name.
pub fn build(plan: &mut Plan, kind: PlaceKind, site: Site, seed: u64) {
    let first_piece = plan.pieces.len();
    let is_first = plan.place(kind).is_none();
    let random = Random::new(seed, kind.name(), u64::from(!is_first));
    let builder = &mut Builder::new(plan, site, random);
    let views = match kind {
        PlaceKind::SuspensionBridge => suspension_bridge::build(builder),
        PlaceKind::ArchBridge => arch_bridge::build(builder),
        PlaceKind::StayedBridge => stayed_bridge::build(builder),
        PlaceKind::TrussBridge => truss_bridge::build(builder),
        PlaceKind::Harbour => harbour::build(builder),
        PlaceKind::Railway => railway::build(builder),
        PlaceKind::BuildingSite => building_site::build(builder),
        PlaceKind::HoleTower => hole_tower::build(builder),
        PlaceKind::Stadium => stadium::build(builder),
        PlaceKind::Wheel => wheel::build(builder),
        PlaceKind::Mast => mast::build(builder),
        PlaceKind::Station => station::build(builder),
        PlaceKind::Park => park::build(builder),
        PlaceKind::Square => square::build(builder),
        PlaceKind::Flatiron => unreachable!("the flatiron is built from a lot, not on a site"),
    };
    let approach = Approach {
        from: builder.point(views.from),
        heading: builder.direction(views.heading),
        anchor: builder.point(views.anchor),
    };
    let front = builder.direction(views.front).normalize();
    let subject = builder.subject.unwrap_or_else(|| {
        let bounds = builder.plan.pieces[first_piece..].iter().map(|piece| piece.shape.bounds());
        bounds.fold(Aabb::EMPTY, Aabb::union)
    });
    let passages = std::mem::take(&mut builder.passages);
    if is_first {
        let pieces = first_piece..plan.pieces.len();
        plan.places.push(Place { kind, pieces, subject, front, approach, passages });
    }
}

/// Moves the start of each approach towards its anchor, until it is in the open and has a clear
/// view. A place cannot do this itself, because the buildings round it may not be there yet.
pub fn clear_approaches(plan: &mut Plan) {
    /// The room that the ball and the camera behind it need (m).
    const CLEARANCE: f64 = 3.0;
    /// A hook may bite this far short of the anchor, which lies inside a solid (m).
    const ANCHOR_DEPTH: f64 = 8.0;
    const STEPS: u32 = 16;
    let world = plan.world();
    for Place { approach, .. } in &mut plan.places {
        let Approach { from, anchor, .. } = *approach;
        let is_clear = |&point: &DVec3| {
            let sight = Ray::between(point, anchor.move_towards(point, ANCHOR_DEPTH));
            world.nearest_surface(point, CLEARANCE, Layers::SOLID).is_none()
                && world.ray(sight, Layers::MASSIVE).is_none()
        };
        let nearer = |step: u32| from.lerp(anchor, 0.6 * f64::from(step) / f64::from(STEPS));
        approach.from = (0..=STEPS).map(nearer).find(is_clear).unwrap_or(from);
    }
}

/// `count` + 1 values, evenly spaced from `first` to `last`.
fn steps(first: f64, last: f64, count: u32) -> impl Iterator<Item = f64> + Clone {
    (0..=count).map(move |step| first + (last - first) * f64::from(step) / f64::from(count))
}

/// The ends of each of `count` equal intervals from `first` to `last`.
fn intervals(first: f64, last: f64, count: u32) -> impl Iterator<Item = [f64; 2]> + Clone {
    steps(first, last, count).zip(steps(first, last, count).skip(1)).map(Into::into)
}

/// The two sides of anything that is symmetric.
const SIDES: [f64; 2] = [-1.0, 1.0];
/// The signs of x and z at each corner of a rectangle, in order round it.
const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
