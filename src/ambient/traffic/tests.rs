//! Watches the traffic of several cities for a minute each.

use glam::Vec3Swizzles;

use super::*;
use crate::city::{City, CityId};
use crate::edition::Edition;
use crate::sim::TICKS_PER_SECOND;

const NO_BALL: DVec3 = DVec3::new(0.0, 999.0, 0.0);

fn run(
    traffic: &mut Traffic,
    seconds: u32,
    focus: DVec3,
    ball: DVec3,
    city: &City,
    mut watch: impl FnMut(&Traffic),
) {
    for _ in 0..seconds * TICKS_PER_SECOND / TICKS_PER_STEP {
        (0..TICKS_PER_STEP).for_each(|_| traffic.tick(focus, ball, &city.world));
        watch(traffic);
    }
}

#[test]
fn over_a_minute_no_two_vehicles_overlap_none_leaves_the_road_and_the_traffic_flows() {
    let first_edition =
        City::generate(CityId { seed: 3, blocks: 8, edition: Edition::try_from(1).unwrap() });
    for city in [City::newest(35, 16), City::newest(2, 16), City::newest(7, 6), first_edition] {
        let bridges = city
            .plan
            .places
            .iter()
            .filter(|it| it.kind.name().ends_with("bridge") || it.kind.name() == "flatiron");
        for focus in
            [city.plan.downtown].into_iter().chain(bridges.map(|it| it.subject.center()).step_by(2))
        {
            let mut traffic = Traffic::new(&city.plan.streets, focus, &city.world);
            let (mut speeds, mut turning, mut waiting) = (Vec::new(), 0, 0);
            run(&mut traffic, 60, focus, NO_BALL, &city, |traffic| {
                for (index, vehicle) in traffic.vehicles.iter().enumerate() {
                    let place = format_args!(
                        "a {:?} at {} in city {}",
                        vehicle.kind, vehicle.ends[0], city.id.seed
                    );
                    assert!(
                        !traffic.vehicles[..index].iter().any(|other| vehicle.overlaps(other)),
                        "{place} overlaps"
                    );
                    for corner in vehicle.corners() {
                        let down =
                            Ray { origin: corner + DVec3::Y, direction: DVec3::NEG_Y, length: 2.0 };
                        let ground =
                            city.world.ray(down, Layers::SOLID).map(|it| it.distance - 1.0);
                        let is_on_a_pavement =
                            || city.plan.blocks.iter().any(|it| it.kerb.contains(corner.xz()));
                        let is_on_the_road = ground.is_some_and(|it| {
                            it.abs() < 0.7 * crate::city::measures::KERB
                                || (it.abs() < 0.5 && corner.y > 0.0 && !is_on_a_pavement())
                        });
                        assert!(is_on_the_road, "{place} is off the road by {ground:?}");
                    }
                    speeds.push(vehicle.speed);
                    turning += usize::from(
                        vehicle.has_right_of_way && vehicle.turn.is_some_and(|it| !it.is_straight),
                    );
                    waiting += usize::from(vehicle.waited > 1.0);
                }
            });
            let mean_speed = speeds.iter().sum::<f64>() / speeds.len() as f64;
            println!(
                "city {}: {} vehicles at {mean_speed:.1} m/s",
                city.id.seed,
                traffic.vehicles.len()
            );
            assert!(
                traffic.vehicles.len() > 60 && mean_speed > 3.0 && turning > 0 && waiting > 0,
                "{mean_speed}"
            );
        }
    }
}

#[test]
fn no_vehicle_is_let_into_a_junction_on_red() {
    let city = City::newest(35, 8);
    let (focus, mut entries) = (city.plan.downtown, 0);
    let mut traffic = Traffic::new(&city.plan.streets, focus, &city.world);
    let mut before = traffic.vehicles.clone();
    run(&mut traffic, 40, focus, NO_BALL, &city, |traffic| {
        for vehicle in &traffic.vehicles {
            let road = traffic.roads.of(vehicle.lane);
            assert!(vehicle.has_right_of_way || vehicle.distance <= road.length - STOP_LINE + 1e-6);
            if vehicle.has_right_of_way
                && road.has_signal
                && before.iter().any(|it| it.variation == vehicle.variation && !it.has_right_of_way)
            {
                assert_eq!(Signal::facing(road.heading, traffic.seconds), Signal::Green);
                entries += 1;
            }
        }
        before.clone_from(&traffic.vehicles);
    });
    assert!(entries > 100, "{entries}");
}

#[test]
fn a_vehicle_stops_short_of_a_ball_in_its_lane() {
    let city = City::newest(35, 8);
    let focus = city.plan.downtown;
    let mut traffic = Traffic::new(&city.plan.streets, focus, &city.world);
    let has_room = |it: &&Vehicle| {
        traffic.roads.of(it.lane).length - it.distance > 35.0
            && it.ends[0].distance(focus) < MIN_SPAWN_DISTANCE
    };
    let vehicle = *traffic.vehicles.iter().find(has_room).unwrap();
    traffic.vehicles.retain(|it| it.variation == vehicle.variation);
    traffic.first.fill(NO_VEHICLE);
    let ball = traffic.roads.point(vehicle.lane, vehicle.distance + 25.0).0 + DVec3::Y * 0.5;
    run(&mut traffic, 8, focus, ball, &city, |_| {});
    let stopped = traffic.vehicles[0];
    assert!(
        stopped.speed == 0.0
            && stopped.is_braking
            && (2.0..3.5).contains(&stopped.ends[0].distance(ball))
    );
}
