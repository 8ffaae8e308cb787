//! Tests the cables, pigeons, dust and trail against a ball on a scripted path.

use glam::DVec3;

use super::*;
use crate::city::Cable;
use crate::sim::{Phase, Rope};
use crate::verlet::{LINKS, Particle};
use crate::world::Layers;

const STEP: f64 = crate::sim::DT;

/// Moves a ball along `path` for `seconds`, with a rope to `anchor` if there is one.
fn fly(
    world: &World,
    seconds: f64,
    anchor: Option<DVec3>,
    path: impl Fn(f64) -> DVec3,
    mut watch: impl FnMut(&TickChange),
) {
    let state = |t: f64| {
        let mut state = State::new(path(t), (path(t + STEP) - path(t)) / STEP, world);
        state.hooks[0].phase =
            anchor.map_or(Phase::Idle, |anchor| Phase::Attached(Rope::new(anchor, DVec3::ZERO)));
        state
    };
    let tuning = Tuning::default();
    for t in (0..(seconds / STEP) as u32).map(|tick| f64::from(tick) * STEP) {
        watch(&TickChange {
            before: state(t).ball,
            now: &state(t + STEP),
            events: &[],
            world,
            tuning: &tuning,
        });
    }
}

/// One cable along z, centred on `middle`, with a span of 30 m and 3% of slack.
fn cable_at(middle: DVec3) -> Cables {
    Cables::new(&[Cable::slack([-15.0, 15.0].map(|z| middle + DVec3::Z * z), 30.9, false)])
}

const PLACES: [DVec3; 2] = [DVec3::new(0.0, 40.0, 0.0), DVec3::new(1600.0, 40.0, -1200.0)];

#[test]
fn a_cable_at_rest_sways_and_stretches_by_under_half_a_percent() {
    for place in PLACES {
        let (mut cables, mut swayed) = (cable_at(place), 0.0_f64);
        fly(
            &World::new(Vec::new()),
            20.0,
            None,
            |_| place + 20.0,
            |change| {
                cables.step(change);
                let chain = &cables.lines[0].chain;
                assert!(chain.stretch() < 0.005, "{}", chain.stretch());
                swayed = swayed.max((chain.point(LINKS / 2).x - place.x).abs());
            },
        );
        assert!((0.1..2.0).contains(&swayed), "{swayed}");
    }
}

#[test]
fn a_cable_crossed_at_60_metres_a_second_is_thrown_aside_and_returns() {
    // First the ball hits the cable. Then only its rope does, from a pivot 20 m above the cable.
    let crossings = [(0.0, false), (8.0, true)];
    for (place, (below, roped), offset) in PLACES.into_iter().flat_map(|place| {
        crossings
            .into_iter()
            .flat_map(move |it| [0.0, 0.17, 0.33].map(|offset| (place, it, offset)))
    }) {
        let (mut hit, mut left_alone) = (cable_at(place), cable_at(place));
        let (lowest, world) = (hit.lines[0].chain.point(LINKS / 2), World::new(Vec::new()));
        let path = |t: f64| lowest + DVec3::new((60.0 * t - 12.0 + offset).min(12.0), -below, 0.2);
        let mut middles = Vec::new();
        fly(&world, 20.0, roped.then_some(lowest + DVec3::Y * 20.0), path, |change| {
            hit.step(change);
            middles.push(hit.lines[0].chain.point(LINKS / 2));
        });
        let mut apart = Vec::new();
        fly(
            &world,
            20.0,
            None,
            |_| place + 20.0,
            |change| {
                left_alone.step(change);
                apart.push(
                    left_alone.lines[0].chain.point(LINKS / 2).distance(middles[apart.len()]),
                );
            },
        );
        let thrown = apart.iter().copied().fold(0.0, f64::max);
        assert!(
            thrown > 1.5 && apart[apart.len() - 1] < 0.05,
            "roped {roped}: thrown {thrown}, left {}",
            apart[apart.len() - 1]
        );
    }
}

#[test]
fn the_first_and_last_points_of_a_cable_are_its_ends() {
    let cables = cable_at(PLACES[0]);
    for (fraction, end) in [0.0, 1.0].into_iter().zip(cables.lines[0].ends) {
        assert!(cables.point(0, fraction).unwrap().distance(end) < 0.01, "{fraction}");
    }
}

#[test]
fn a_far_cable_sleeps() {
    let mut cables = cable_at(PLACES[0]);
    let before = cables.lines[0].chain.points;
    fly(&World::new(Vec::new()), 1.0, None, |_| PLACES[1], |change| cables.step(change));
    assert_eq!(cables.lines[0].chain.points, before);
}

#[test]
fn the_pigeons_scatter_keep_out_of_walls_and_settle_further_off() {
    for seed in 1..=6 {
        let city = City::newest(seed, 10);
        let home = if seed % 2 == 1 { city.gate } else { city.plan.roofs[seed as usize * 17] };
        let mut flock = Flock::new(home, &city.plan.roofs, &city.world);
        let path = |t: f64| home.center() + DVec3::new((20.0 * t - 20.0).min(15.0), 1.0, 0.0);
        let (ball, mut flew) = (path(30.0), [false; 60]);
        let nearest =
            flock.birds.iter().map(|bird| bird.position.distance(ball)).fold(0.0, f64::max);
        fly(&city.world, 30.0, None, path, |change| {
            flock.step(change.now.ball, change.world);
            for (bird, flew) in flock.birds.iter().zip(&mut flew) {
                *flew |= bird.flying;
                assert!(
                    city.world.nearest_surface(bird.position, 0.05, Layers::SOLID).is_none(),
                    "seed {seed}: {}",
                    bird.position
                );
            }
        });
        assert_eq!((flock.birds.len(), flew), (60, [true; 60]));
        for bird in &flock.birds {
            let on_a_roof =
                city.plan.roofs.iter().any(|roof| {
                    bird.position.distance(bird.position.clamp(roof.min, roof.max)) < 0.3
                });
            assert!(
                !bird.flying && on_a_roof && bird.position.distance(ball) > nearest,
                "seed {seed}: {bird:?}"
            );
        }
    }
}

#[test]
fn a_landing_raises_a_ring_of_dust_as_large_as_the_impact() {
    let ring = |speed: f64| {
        let mut dust = Dust::default();
        dust.step(&[Event::Hit { point: DVec3::ZERO, normal: DVec3::Y, speed }]);
        (0..48).for_each(|_| dust.step(&[]));
        let places: Vec<DVec3> = dust.puffs.iter().map(|puff| puff.position.with_y(0.0)).collect();
        (0..240).for_each(|_| dust.step(&[]));
        assert!(dust.puffs.is_empty());
        (
            places.iter().map(|place| place.length()).sum::<f64>(),
            places.iter().sum::<DVec3>().length(),
        )
    };
    let [(none, _), (soft, _), (hard, lopsided)] = [2.0, 8.0, 30.0].map(ring);
    assert!(none == 0.0 && soft > 0.0 && hard > 1.5 * soft && lopsided < 0.15 * hard);
}

#[test]
fn the_trail_glows_with_acceleration_and_not_with_speed() {
    let glow = |speed: f64, acceleration: f64| {
        let mut trail = Trail::default();
        let ball = |sideways: f64| Particle {
            position: DVec3::ZERO,
            velocity: DVec3::new(speed, sideways, 0.0),
        };
        (0..60).for_each(|_| trail.step(ball(0.0), ball(acceleration * STEP)));
        trail.points().next().unwrap().1
    };
    assert!(glow(90.0, 0.0) == 0.0 && glow(5.0, 80.0) > 0.9);
}
