//! Compares the depth that is drawn with the hook's ray casts, so that what is seen can be hit.

use super::*;
use crate::city::{City, DEFAULT_BLOCKS, Form};
use crate::math::{Aabb, Random, Shape};
use crate::world::{Layer, Layers, Solid, World};

/// The rasteriser snaps vertices to a grid, so a triangle that is seen almost edge on can cover a
/// pixel that lies outside it. That pixel's depth is extrapolated along the triangle's plane, by up
/// to this much (m). Fewer than one ray in a million may be excused in this way.
const SLIVER_ERROR: f64 = 4.0;

#[test]
fn drawn_depth_agrees_with_the_hooks_ray_in_a_hundred_cities() {
    let (mut rays, mut on_towers, mut wrong, mut slivers, mut faults) = (0, 0, 0, 0, 0);
    let size = std::env::var("GRAPNEL_BLOCKS").ok().map(|blocks| blocks.parse().unwrap());
    for seed in 0..100 {
        let blocks = size.unwrap_or(if seed % 20 == 0 { DEFAULT_BLOCKS } else { 6 });
        let (mut city, mut random) = (City::newest(seed, blocks), Random::new(seed, "depth", 0));
        // Decoration and cables are drawn but have no collider, by design.
        city.plan.decoration.clear();
        city.plan.cables.clear();
        // At this small size, `dropping` would leave out pieces that are a metre across.
        let renderer = &mut renderer(
            &WHITE_SKY,
            &city_scene(&city),
            &[Effect::Shadows, Effect::Dropping],
            Some(DebugView::Depth),
        );
        let towers = city.plan.pieces.iter().filter(|piece| {
            matches!((piece.shape, piece.finish), (Shape::Cylinder { .. }, Finish::Windows(_)))
        });
        let lattices: Vec<Shape> = city
            .plan
            .pieces
            .iter()
            .filter(|piece| piece.form == Form::Lattice)
            .map(|piece| piece.shape)
            .collect();
        // A hook goes through clutter, and a lattice is seen through.
        let is_airy =
            |solid: &Solid| solid.layer == Layer::Clutter || lattices.contains(&solid.shape);
        let roofs =
            city.plan.roofs.iter().step_by(1 + city.plan.roofs.len() / 2).map(|roof| roof.center());
        let places = city.plan.places.iter().map(|place| place.subject.center());
        for target in
            towers.take(1).map(|tower| tower.shape.bounds().center()).chain(roofs).chain(places)
        {
            let places = std::iter::repeat_with(|| target + random.direction().abs() * 45.0);
            let Some(eye) = places
                .take(20)
                .find(|&eye| city.world.nearest_surface(eye, 2.0, Layers::SOLID).is_none())
            else {
                continue;
            };
            let frame = looking(eye.as_vec3(), target.as_vec3(), 40.0);
            for (ray, drawn) in
                pixel_rays(&frame.eye, 120.0).zip(finite_still(renderer, &frame).linear.pixels)
            {
                let strike = city.world.ray(ray, Layers::SOLID);
                if strike.is_some_and(|it| is_airy(it.solid)) {
                    continue;
                }
                let drawn =
                    if drawn.x == 0.0 { ray.length } else { f64::from(drawn.x).min(ray.length) };
                let (hit, slant) = strike.map_or((ray.length, 1.0), |it| {
                    (it.distance, it.normal.dot(ray.direction).abs())
                });
                // A tower's flats are 3 cm inside its curve, and a half float steps by 0.1%.
                if (drawn - hit).abs() > 0.05 / slant + 0.001 * hit {
                    wrong += 1;
                    if !is_silhouette_or_leaf(&city.world, ray, [drawn, hit], is_airy) {
                        println!("seed {seed}: {ray:?} is drawn at {drawn}, but met {strike:?}");
                        faults += u32::from(!(0.0..SLIVER_ERROR).contains(&(hit - drawn)));
                        slivers += 1;
                    }
                }
                on_towers += u32::from(
                    strike.is_some_and(|it| matches!(it.solid.shape, Shape::Cylinder { .. })),
                );
                rays += 1;
            }
        }
    }
    println!("{wrong} of {rays} rays disagree, {slivers} on slivers; {on_towers} met round things");
    assert_eq!(faults, 0);
    assert!(wrong * 1000 < rays && slivers * 1_000_000 < rays && on_towers > 100_000);
}

/// Whether `ray` only grazes what it hit before, or missed at, the depth that was `drawn`.
fn is_silhouette_or_leaf(
    world: &World,
    ray: Ray,
    [drawn, hit]: [f64; 2],
    is_airy: impl Fn(&Solid) -> bool,
) -> bool {
    let tolerance = 0.05 + 0.001 * drawn;
    let only_clips_an_edge = |length: f64| {
        let mut is_deep = false;
        for place in (0..200).map(|step| ray.at(hit + length * f64::from(step) / 200.0)) {
            world.visit(Aabb::spanning(place, place), Layers::SOLID, |solid| {
                is_deep |=
                    !is_airy(solid) && solid.shape.nearest_surface(place).distance < -tolerance;
            });
        }
        !is_deep
    };
    if drawn > hit {
        return only_clips_an_edge(drawn - hit);
    }
    // Leaves stick out of a crown by up to a third of its radius.
    let mut is_leaf = false;
    world.visit(
        Aabb::around(ray.at(drawn), DVec3::splat(2.0)),
        Layers::of(Layer::Clutter),
        |solid| {
            if let Shape::Sphere { center, radius } = solid.shape {
                is_leaf |= center.distance(ray.at(drawn)) < 1.34 * radius;
            }
        },
    );
    is_leaf || world.nearest_surface(ray.at(drawn), tolerance, Layers::SOLID).is_some()
}
