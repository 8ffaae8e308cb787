//! Tests the pieces of many cities: whole bays, support, z-fighting, and cables that hang clear.

use std::collections::{HashMap, HashSet};
use std::f64::consts::TAU;

use glam::DVec2;

use super::*;
use crate::city::measures::{BAY, FLOOR, GROUND_FLOOR, holds_whole_bays};
use crate::math::{Polygon, trig};
use crate::world::{Solid, World};

/// Every drawn piece of a city, in a world of their own, so that a piece's neighbours can be found.
pub struct DrawnPieces<'a> {
    pub world: World,
    pub pieces: Vec<&'a Piece>,
    /// The index of the piece that each of the world's solids is, by the solid's address.
    indices: HashMap<usize, usize>,
}

impl<'a> DrawnPieces<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let pieces: Vec<&Piece> = plan.drawn_pieces().collect();
        let solids = pieces.iter().map(|it| Solid { shape: it.shape, layer: Layer::Building });
        let world = World::new(solids.collect());
        let mut addresses = Vec::new();
        let everywhere = Aabb::around(DVec3::ZERO, DVec3::splat(1e5));
        world.visit(everywhere, Layers::of(Layer::Building), |it| addresses.push(address(it)));
        addresses.sort();
        Self { world, pieces, indices: addresses.into_iter().zip(0..).collect() }
    }

    /// The indices of the pieces whose bounds overlap `region`.
    pub fn near(&self, region: Aabb) -> Vec<usize> {
        let mut found = Vec::new();
        self.world.visit(region, Layers::of(Layer::Building), |it| {
            found.push(self.indices[&address(it)])
        });
        found
    }

    /// The indices of the pieces that touch `shape`.
    pub fn touching(&self, shape: &Shape) -> Vec<usize> {
        let mut near = self.near(shape.bounds().grown(1e-6));
        near.retain(|&it| {
            !is_outside(shape, &self.pieces[it].shape) && !is_outside(&self.pieces[it].shape, shape)
        });
        near
    }
}

fn address(solid: &Solid) -> usize {
    std::ptr::from_ref(solid).addr()
}

/// Whether the whole of `other` lies beyond one of the faces of `shape`.
fn is_outside(shape: &Shape, other: &Shape) -> bool {
    let least_along = |normal: DVec3| match *other {
        Shape::Sphere { center, radius } => center.dot(normal) - radius,
        Shape::Cylinder { base, radius, height } => {
            base.dot(normal) + (height * normal.y).min(0.0) - radius * normal.with_y(0.0).length()
        }
        _ => corners(other).map(|it| it.dot(normal)).fold(f64::MAX, f64::min),
    };
    shape.planes().iter().any(|&(normal, offset)| least_along(normal) > offset + 1e-6)
}

fn corners(shape: &Shape) -> impl Iterator<Item = DVec3> {
    shape.edges().flat_map(|edge| [edge.start, edge.at(edge.length)])
}

fn is_whole(length: f64, unit: f64) -> bool {
    length > unit / 2.0 && (length / unit - (length / unit).round()).abs() < 1e-6
}

#[test]
fn every_wall_with_windows_is_whole_bays_and_floors() {
    for_a_hundred_seeds(|city| {
        for piece in city.plan.drawn_pieces().chain(&city.plan.backdrop) {
            let storey = match piece.finish {
                Finish::Windows(_) => FLOOR,
                Finish::Shops(_) => GROUND_FLOOR,
                _ => continue,
            };
            let size = piece.shape.bounds().size();
            let is_whole_bays = match piece.shape {
                Shape::Cylinder { radius, .. } => is_whole(TAU * radius, BAY),
                Shape::Box(_) => is_whole(size.x, BAY) && is_whole(size.z, BAY),
                // The shader stretches the bays of a wall at an angle to fit it.
                other => other
                    .as_prism()
                    .unwrap()
                    .footprint
                    .sides()
                    .all(|it| holds_whole_bays(it.length())),
            };
            assert!(is_whole(size.y, storey) && is_whole_bays, "seed {}: {piece:?}", city.id.seed);
        }
    });
}

#[test]
fn every_piece_is_joined_to_the_ground() {
    for_a_hundred_seeds(|City { id, plan, .. }| {
        let drawn = DrawnPieces::of(plan);
        let stands = |piece: &Piece| {
            let bounds = piece.shape.bounds();
            let is_on_land = || {
                plan.land
                    .iter()
                    .any(|it| it.contains(DVec2::new(bounds.center().x, bounds.center().z)))
            };
            bounds.min.y <= plan.water_level.unwrap() || (bounds.min.y < 1e-6 && is_on_land())
        };
        // A steel cable holds up what is at its two ends.
        let mut cables: HashMap<usize, Vec<usize>> = HashMap::new();
        for cable in plan.cables.iter().filter(|it| matches!(it.kind, CableKind::Steel { .. })) {
            let [from, to] = cable
                .line
                .ends
                .map(|center| drawn.touching(&Shape::Sphere { center, radius: 0.0 }));
            from.into_iter().for_each(|start| cables.entry(start).or_default().extend(&to));
        }
        let mut frontier: Vec<usize> =
            (0..drawn.pieces.len()).filter(|&it| stands(drawn.pieces[it])).collect();
        let mut reached: HashSet<usize> = frontier.iter().copied().collect();
        while let Some(index) = frontier.pop() {
            let held = cables.remove(&index).unwrap_or_default();
            let joined = drawn.touching(&drawn.pieces[index].shape).into_iter().chain(held);
            frontier.extend(joined.filter(|&other| reached.insert(other)));
        }
        let floating = (0..drawn.pieces.len()).filter(|index| !reached.contains(index));
        assert_none(id, floating.map(|index| describe(plan, drawn.pieces[index])));
    });
}

#[test]
fn no_two_pieces_z_fight_on_a_visible_face() {
    for_a_hundred_seeds(|City { id, plan, world, .. }| {
        let drawn = DrawnPieces::of(plan);
        let is_visible = |point: DVec3| {
            let covers = |&it: &usize| {
                drawn.pieces[it].form == Form::Whole
                    && drawn.pieces[it].shape.nearest_surface(point).distance < 0.0
            };
            world.nearest_surface(point, 1e-6, Layers::of(Layer::Terrain)).is_none()
                && !drawn.near(Aabb::spanning(point, point)).iter().any(covers)
        };
        let fights = |one: &Piece, other: &Piece| {
            // Plain paint is shaded alike on any piece, so two faces of one colour cannot be told apart.
            let looks_alike =
                one.tint == other.tint && [one.finish, other.finish] == [Finish::Paint; 2];
            [one.form, other.form] == [Form::Whole; 2]
                && !looks_alike
                && shared_faces(&one.shape, &other.shape).any(is_visible)
        };
        let pairs = drawn.pieces.iter().enumerate().flat_map(|(index, &one)| {
            let earlier = drawn
                .near(one.shape.bounds().grown(-1e-6))
                .into_iter()
                .filter(move |&it| it < index);
            earlier.map(|it| drawn.pieces[it]).map(move |other| [one, other])
        });
        let fighting = pairs.filter(|[one, other]| fights(one, other));
        assert_none(id, fighting.map(|pair| pair.map(|piece| describe(plan, piece)).join(" and ")));
    });
}

/// A point just outside each patch that is part of a face of both shapes.
fn shared_faces(one: &Shape, other: &Shape) -> impl Iterator<Item = DVec3> {
    /// A narrower patch is less than a pixel wide from anywhere (m).
    const MIN_HALF_WIDTH: f64 = 0.002;
    one.planes().into_iter().filter_map(move |(normal, offset)| {
        let is_same =
            |it: &(DVec3, f64)| it.0.dot(normal) > 1.0 - 1e-9 && (it.1 - offset).abs() < 1e-3;
        other.planes().into_iter().find(is_same)?;
        let (u, v) = normal.any_orthonormal_pair();
        let face = |shape: &Shape| {
            let on_face = corners(shape).filter(|it| it.dot(normal) > offset - 1.1e-3);
            let mut points: Vec<DVec2> =
                on_face.map(|it| DVec2::new(it.dot(u), it.dot(v))).collect();
            let center = points.iter().sum::<DVec2>() / points.len() as f64;
            let angle = |it: &DVec2| trig::atan2(it.y - center.y, it.x - center.x);
            points.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
            points.dedup_by(|a, b| a.distance(*b) < 1e-6);
            // A round face has too many corners for a polygon, so only some are kept.
            Polygon::new(
                points.iter().copied().step_by(points.len().div_ceil(Polygon::MAX_CORNERS)),
            )
        };
        let center = face(one)?.intersection(&face(other)?)?.inset(MIN_HALF_WIDTH)?.center();
        Some(u * center.x + v * center.y + normal * (offset + 0.0015))
    })
}

#[test]
fn every_cable_is_tied_at_both_ends_and_hangs_clear() {
    for_a_hundred_seeds(|City { id, plan, world, .. }| {
        let is_wrong = |Cable { line, .. }: &&Cable| {
            let is_tied =
                |&end: &DVec3| world.nearest_surface(end, 0.05, Layers::MASSIVE).is_some();
            // Each end may run for a few metres inside what it is tied to.
            let margin = (4.0 / line.ends[0].distance(line.ends[1])).min(0.5);
            let point =
                |step: u32| line.point(margin + (1.0 - 2.0 * margin) * f64::from(step) / 20.0);
            let is_blocked = |step: u32| world.obstacle(point(step), point(step + 1)).is_some();
            !line.ends.iter().all(is_tied) || (margin < 0.5 && (0..20).any(is_blocked))
        };
        let wrong = plan.cables.iter().filter(is_wrong);
        assert_none(
            id,
            wrong.map(|it| format!("{:.1?} in {:?}", it.line, place_at(plan, it.line.ends[0]))),
        );
    });
}

/// Fails with the first few of `faults`, if there are any.
#[track_caller]
pub fn assert_none(id: &CityId, faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(
        faults.is_empty(),
        "{id:?}: {} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(30)].join("\n")
    );
}

pub fn describe(plan: &Plan, piece: &Piece) -> String {
    let bounds = piece.shape.bounds();
    let place = place_at(plan, bounds.center());
    format!(
        "{:?} {:?} of {:.2} at {:.2} in {place:?}",
        piece.finish,
        piece.form,
        bounds.size(),
        bounds.center()
    )
}

fn place_at(plan: &Plan, point: DVec3) -> Option<PlaceKind> {
    let holds = |place: &&Place| {
        let bounds = plan.pieces[place.pieces.clone()].iter().map(|piece| piece.shape.bounds());
        bounds.fold(Aabb::EMPTY, Aabb::union).grown(2.0).overlaps(&Aabb::spanning(point, point))
    };
    plan.places.iter().find(holds).map(|place| place.kind)
}
