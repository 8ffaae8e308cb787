//! Tests the chase camera among walls and at speed.

use glam::{DVec2, DVec3, Vec3};

use crate::frame::Eye;
use crate::math::{Aabb, Shape, ramp};
use crate::settings::CameraSettings;
use crate::sim::{self, Button, Buttons, Command, Event, State, Tuning};
use crate::verlet::Particle;
use crate::view::ChaseCamera;
use crate::world::{Layer, Layers, Solid, World};

/// Two walls that meet at the origin, with the open quarter towards +x and +z, and a post in it.
fn inside_corner() -> World {
    let solid = |min: [f64; 3], max: [f64; 3], layer| Solid {
        shape: Shape::Box(Aabb::spanning(min.into(), max.into())),
        layer,
    };
    World::new(vec![
        solid([-0.2, 0.0, -0.2], [0.0, 60.0, 60.0], Layer::Building),
        solid([-0.2, 0.0, -0.2], [60.0, 60.0, 0.0], Layer::Building),
        solid([26.0, 0.0, 29.0], [27.0, 60.0, 31.0], Layer::Clutter),
    ])
}

/// Turns the camera through every direction round a ball that is wedged in the corner, and calls
/// `look` at each step.
fn orbit(world: &World, mut look: impl FnMut(&ChaseCamera, DVec3)) {
    for position in [DVec3::splat(0.5), DVec3::new(0.5, 20.0, 0.5), DVec3::new(0.5, 20.0, 4.0)] {
        let widest = CameraSettings {
            field_of_view: [CameraSettings::WIDEST; 2],
            ..CameraSettings::default()
        };
        let mut camera = ChaseCamera::new(widest, DVec3::X);
        camera.turn(DVec2::NEG_Y * 180.0);
        for _ in 0..3600 {
            camera.turn(DVec2::new(5.0, 0.05));

            camera.chase(Particle { position, velocity: DVec3::Y * 99.0 }, world, 0.05);
            look(&camera, position);
        }
    }
}

#[test]
fn the_near_plane_stays_out_of_an_inside_corner() {
    orbit(&inside_corner(), |camera, _| {
        let eye = camera.eye();
        let [forward, right, up] = eye.axes(32.0 / 9.0);
        for corner in [right + up, right - up, up - right, -right - up] {
            assert!((eye.position + (forward + corner) * Eye::NEAR).min_element() > 0.0, "{eye:?}");
        }
    });
}

#[test]
fn beside_a_wall_the_hook_bites_only_what_faces_the_ball() {
    let (world, tuning, mut bites) = (inside_corner(), Tuning::default().without_assists(), 0);
    orbit(&world, |camera, ball| {
        let mut state = State::new(ball, DVec3::ZERO, &world);
        let command = Command::new(
            Buttons::default().with(Button::Left),
            camera.aim(ball, &world, tuning.reach),
            DVec2::ZERO,
        );
        sim::step(&mut state, command, &world, &tuning, &mut Vec::new());
        for rope in state.ropes() {
            assert!(
                rope.normal.dot(ball - rope.anchor) > 0.0 && rope.anchor.min_element() > -1e-9,
                "{rope:?}"
            );
            assert!(world.nearest_surface(rope.anchor, 1e-6, Layers::MASSIVE).is_some());
            bites += 1;
        }
    });
    assert!(bites > 3000);
}

#[test]
fn clutter_never_moves_the_camera() {
    let eye = |world: &World| {
        let mut camera = ChaseCamera::new(CameraSettings::default(), DVec3::X);
        camera.chase(Particle { position: DVec3::splat(30.0), velocity: DVec3::ZERO }, world, 0.1);
        camera.eye().position
    };
    assert_eq!(eye(&inside_corner()), eye(&World::new(Vec::new())));
}

/// The eye after `seconds` of steady flight, and the ball's position on screen.
fn after_flying(settings: CameraSettings, seconds: f64, frames_a_second: f64) -> (Eye, Vec3) {
    let (world, mut camera) = (World::new(Vec::new()), ChaseCamera::new(settings, DVec3::X));
    let mut ball = Particle { position: DVec3::Y * 50.0, velocity: DVec3::X * 60.0 };
    camera.react_to(&Event::Hit { point: DVec3::ZERO, normal: DVec3::Y, speed: 40.0 });
    for _ in 0..(seconds * frames_a_second).round() as u32 {
        ball.position += ball.velocity / frames_a_second;
        camera.chase(ball, &world, 1.0 / frames_a_second);
    }
    (camera.eye(), camera.eye().project(ball.position.as_vec3(), 1.0))
}

#[test]
fn easing_is_the_same_at_any_frame_rate_and_the_ball_holds_its_place() {
    let [(slow, _), (fast, _)] =
        [30.0, 500.0].map(|rate| after_flying(CameraSettings::default(), 0.5, rate));
    assert!(
        slow.position.distance(fast.position) < 1e-3
            && (slow.field_of_view - fast.field_of_view).abs() < 1e-5
    );
    let [(eye, early), (_, late)] =
        [5.0, 9.0].map(|seconds| after_flying(CameraSettings::default(), seconds, 60.0));
    assert!(early.distance(late) < 1e-3 && (eye.field_of_view.to_degrees() - 86.0).abs() < 0.01);
}

#[test]
fn the_comfort_preset_holds_the_lens_and_the_horizon_still() {
    let [(early, _), (late, _)] = [0.05, 3.0]
        .map(|seconds| after_flying(CameraSettings::default().steadied(), seconds, 60.0));
    assert_eq!((early.field_of_view, early.rotation), (late.field_of_view, late.rotation));
}

/// The camera's roll after it has followed the ball for 0.8 s (degrees). `step` is given the time
/// and the length of each frame, and moves the ball on.
fn roll_after(frames_a_second: f64, step: impl Fn(&mut Particle, f64, f64)) -> f64 {
    let world = World::new(Vec::new());
    let mut camera = ChaseCamera::new(CameraSettings::default(), DVec3::X);
    let mut ball = Particle { position: DVec3::Y * 50.0, velocity: DVec3::X * 30.0 };
    for frame in 1..=(0.8 * frames_a_second).round() as u32 {
        step(&mut ball, f64::from(frame) / frames_a_second, 1.0 / frames_a_second);
        camera.chase(ball, &world, 1.0 / frames_a_second);
    }
    let right = camera.eye().rotation * Vec3::X;
    -f64::from(right.y).to_degrees()
}

#[test]
fn the_lean_is_the_same_at_any_frame_rate() {
    // The cases are a light bump and a hard one, each within a tick, and then a steady turn.
    for (change, duration) in [(4.0, sim::DT), (-25.0, sim::DT), (10.0, 0.5)] {
        let swerve = |ball: &mut Particle, time: f64, seconds: f64| {
            ball.velocity.z = change * ramp(time, 0.1, 0.1 + duration);
            ball.position += ball.velocity * seconds;
        };
        let rolls = [30.0, 60.0, 120.0, 240.0, 500.0].map(|rate| roll_after(rate, swerve));
        println!("{change} m/s over {duration:.3} s: {rolls:.3?} degrees");
        assert!(rolls.iter().all(|roll| (roll / rolls[1] - 1.0).abs() < 0.03), "{rolls:?}");
        assert!(rolls[1] * change.signum() > 0.15, "the camera must lean into the turn");
    }
}

#[test]
fn going_back_to_a_ring_causes_no_lean() {
    let teleport = |ball: &mut Particle, time: f64, seconds: f64| {
        ball.position += ball.velocity * seconds;
        if time > 0.5 && ball.velocity.z == 0.0 {
            *ball = Particle { position: DVec3::new(-30.0, 50.0, 0.0), velocity: DVec3::Z * 26.0 };
        }
    };
    for rate in [30.0, 60.0, 500.0] {
        assert!(roll_after(rate, teleport).abs() < 1e-4, "at {rate} frames a second");
    }
}

#[test]
fn aiming_high_raises_the_crosshair_and_keeps_the_street_ahead_in_the_picture() {
    let world = World::new(Vec::new());
    let ball = Particle { position: DVec3::Y * 50.0, velocity: DVec3::ZERO };
    // The heights on the screen of the crosshair's target and of a ring straight ahead.
    let heights = |raises_crosshair: bool| {
        let settings = CameraSettings { raises_crosshair, ..CameraSettings::default() };
        let mut camera = ChaseCamera::new(settings, DVec3::new(40.0, 30.0, 0.0));
        camera.chase(ball, &world, 0.1);
        let [target, crosshair, ring] = [
            ball.position + camera.aim(ball.position, &world, 60.0),
            camera.crosshair(ball.position, &world),
            ball.position + DVec3::X * 80.0,
        ]
        .map(|point| camera.eye().project(point.as_vec3(), 1.0).y);
        assert!((target - crosshair).abs() < 1e-4);
        (target, ring)
    };
    assert!(matches!(heights(true), (0.4..0.7, -0.7..0.0)), "{:?}", heights(true));
    assert!(matches!(heights(false), (-1e-4..1e-4, ..-1.0)), "{:?}", heights(false));
}

#[test]
fn however_the_camera_is_turned_in_a_corner_the_ball_stays_on_the_screen() {
    orbit(&inside_corner(), |camera, ball| {
        let place = camera.eye().project(ball.as_vec3(), 1.0);
        assert!(place.z > 0.0 && place.truncate().abs().max_element() < 0.8, "{place}");
    });
}

#[test]
fn a_following_camera_looks_down_at_the_next_ring_of_a_dive() {
    let mut camera = ChaseCamera::new(CameraSettings::default(), DVec3::X);
    let ball = Particle { position: DVec3::Y * 300.0, velocity: DVec3::new(5.0, -40.0, 0.0) };
    let ring = DVec3::new(10.0, 240.0, 0.0);
    for _ in 0..90 {
        camera.follow_travel(ball.velocity, Some(ring), 1.0 / 60.0);
        camera.chase(ball, &World::new(Vec::new()), 1.0 / 60.0);
    }
    assert!(camera.eye().project(ring.as_vec3(), 1.0).y > -0.9);
}

#[test]
fn the_camera_drops_through_an_arc_and_kicks_on_a_fling_but_not_in_comfort() {
    // The camera's height above the ball at the foot of an arc, and its lens just after a fling.
    let fly = |settings: CameraSettings, load: f64, strength: f64| {
        let (world, mut camera) = (World::new(Vec::new()), ChaseCamera::new(settings, DVec3::X));
        let mut ball = Particle { position: DVec3::Y * 90.0, velocity: DVec3::X * 40.0 };
        for frame in 0..180 {
            ball.velocity.y = -load * f64::from((180 - frame).min(30)) / 60.0;
            ball.position += ball.velocity / 60.0;
            if frame == 170 {
                camera.react_to(&Event::Flung { side: sim::Side::Left, gain: 0.0, strength });
            }
            camera.chase(ball, &world, 1.0 / 60.0);
        }
        let eye = camera.eye();
        (eye.position.y - ball.position.y as f32, eye.field_of_view.to_degrees())
    };
    let [(drop, kick), steady] = [CameraSettings::default(), CameraSettings::default().steadied()]
        .map(|it| {
            let [level, arc, flung] = [fly(it, 0.0, 0.0), fly(it, 40.0, 0.0), fly(it, 0.0, 1.0)];
            (level.0 - arc.0, flung.1 - level.1)
        });
    assert!(drop > 0.3 && kick > 6.0, "{drop} m and {kick}°");
    assert!(steady.0.abs() < 1e-4 && steady.1 == 0.0);
}
