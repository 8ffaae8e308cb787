//! Tests the rules of the swing through `grapnel sim`, with assists off. Every expected value is
//! worked out from the physics.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use libm::{acos, atan2, cos, exp};

use super::checker::*;

/// A pendulum's exact period, by the arithmetic-geometric mean: T = 2π sqrt(L / g) / AGM(1, cos(θ /
/// 2)).
fn exact_period(length: f64, amplitude: f64) -> f64 {
    let (mean, _) = (0..8)
        .fold((1.0, cos(amplitude / 2.0)), |(a, b): (f64, f64), _| (a.midpoint(b), (a * b).sqrt()));
    TAU * (length / GRAVITY).sqrt() / mean
}

/// Asserts that the ball's energy, measured from the foot of a swing of `length`, holds to 0.1%,
/// and that the rope does not stretch.
fn keeps_its_energy(flight: &Flight, length: f64) {
    let swing = flight[0].energy() - GRAVITY * (ANCHOR.y - length);
    near(flight.most(|tick| (tick.energy() - flight[0].energy()).abs()) / swing, 0.0, 0.001);
    assert!(flight.most(|tick| tick.path_length() - tick.length()) < 0.001);
}

#[test]
fn a_pendulum_keeps_its_energy_period_and_length() {
    for (length, changes) in [(30.0, ""), (8.0, "player.position = [7.878462, 98.610815, 0]")] {
        check("pendulum", changes, |flight| {
            keeps_its_energy(flight, length);
            near(
                flight.period(|tick| tick.position.x) / exact_period(length, 80_f64.to_radians()),
                1.0,
                0.001,
            );
        });
    }
    check("pendulum", "player.velocity = [0, 0, 9]", |flight| keeps_its_energy(flight, 30.0));
}

#[test]
fn a_conical_pendulum_keeps_its_height_and_period() {
    check("conical_pendulum", "", |flight| {
        keeps_its_energy(flight, 30.0);
        near(flight.most(|tick| (tick.position.y - flight[0].position.y).abs()), 0.0, 0.01);
        near(
            flight.period(|tick| tick.position.x) / (TAU * (30.0 * cos(PI / 4.0) / GRAVITY).sqrt()),
            1.0,
            0.001,
        );
    });
}

#[test]
fn a_rope_never_creeps() {
    for changes in ["", "player.velocity = [9, 0, 9]", "tuning.assists = true"] {
        check("no_creep", changes, |flight| {
            near(flight.most(|tick| tick.length().max(tick.path_length())), 30.0, 1e-6)
        });
    }
}

#[test]
fn drag_is_one_law_on_and_off_the_rope() {
    check_in_plane_and_cone("one_drag", [40.0, 0.0], |flight| {
        assert_eq!([&flight.at(1.0).left.state, &flight.end().left.state], ["swinging", "idle"]);
        // dv/dt = -k v (v + c), so v = c / ((1 + c / v₀) e^(k c t) - 1)
        let speed = |t: f64| 10.0 / ((1.0 + 10.0 / flight[0].speed()) * exp(0.04 * t) - 1.0);
        near(flight.most(|tick| (tick.speed() / speed(tick.t) - 1.0).abs()), 0.0, 0.001);
    });
}

#[test]
fn a_swing_left_alone_dies_down_under_its_anchor() {
    for changes in ["", "player.velocity = [0, 0, 9]", "tuning.assists = true"] {
        check("dying_down", changes, |flight| {
            assert!(
                flight.most_in_a_tick(|before, after| after.energy() - before.energy()) < 0.002
            );
            // Even the slowest drag, e^(-k c t / 2), leaves under 1% of a 20 m swing.
            near_point(flight.end().position, ANCHOR - DVec3::Y * flight.end().length(), 0.2);
        });
    }
}

#[test]
fn a_slack_rope_leaves_a_parabola_and_catches_along_itself() {
    check_in_plane_and_cone("slack", [8.0, 5.0], |flight| {
        let (before, caught) = flight.first(|tick| tick.path_length() > 30.0 - 1e-6);
        for tick in flight.iter().take_while(|tick| tick.t <= before.t) {
            near_point(
                tick.position,
                flight[0].position
                    + (flight[0].velocity - DVec3::Y * GRAVITY * tick.t / 2.0) * tick.t,
                1e-6,
            );
        }
        let rope = (caught.position - ANCHOR).normalize();
        let arriving = before.velocity - DVec3::Y * GRAVITY * DT;
        assert!(arriving.dot(rope) > 20.0);
        // The rope turns by under 0.01 rad in the tick of the catch.
        near_point(caught.velocity, arriving.reject_from(rope), 0.01 * arriving.length());
        assert!(flight.most_in_a_tick(|before, after| after.energy() - before.energy()) < 0.005);
    });
}

#[test]
fn the_visible_rope_sags_when_slack_and_is_straight_when_loaded() {
    let bow = |tick: &Tick| {
        let offsets = tick
            .left
            .rope
            .iter()
            .map(|&point| (point - ANCHOR).reject_from(tick.position - ANCHOR).length());
        offsets.fold(0.0, f64::max) / tick.path_length()
    };
    check_in_plane_and_cone("slack", [8.0, 5.0], |flight| {
        assert!(flight.iter().all(|tick| tick.left.rope.len() == 31));
        near(
            flight.most(|tick| if tick.path_length() > 30.0 - 1e-6 { bow(tick) } else { 0.0 }),
            0.0,
            0.01,
        );
    });
    // A shallow chain hangs by sqrt(3 span slack / 8).
    let resting = "seconds = 5\nplayer = { position = [28, 100, 0], velocity = [0, 0, 0] }\nbox = [{ min = [27.9, 0, -1], max = [30, 99.5, 1] }]";
    check("slack", resting, |flight| {
        near(ANCHOR.y - flight.end().left.rope[15].y, (3.0 * 28.0 * 2.0 / 8.0_f64).sqrt(), 0.25)
    });
}

#[test]
fn letting_go_keeps_the_velocity() {
    for changes in ["tuning.drag = 0", "tuning.drag = 0\nplayer.velocity = [40, 0, 9]"] {
        check("release", changes, |flight| {
            let (before, after) = flight.first(|tick| tick.left.state == "idle");
            near_point(after.velocity, before.velocity - DVec3::Y * GRAVITY * DT, 1e-9);
        });
    }
}

#[test]
fn a_graze_slides_on() {
    check_in_plane_and_cone("graze", [40.0, 3.0], |flight| {
        near_point(flight.end().velocity, flight[0].velocity.with_z(0.0), 1e-3);
        near(flight.end().position.x, 40.0, 1e-6);
    });
}

#[test]
fn on_the_ground_the_ball_rolls_steers_and_jumps() {
    check("roll_and_jump", "", |flight| {
        assert!(flight.iter().take_while(|tick| tick.t <= 4.0).all(|tick| tick.grounded));
        near_point(flight.at(0.25).velocity, [28.0 * 0.25, 0.0, 0.0], 1e-3);
        near_point(flight.at(2.0).velocity, [14.0, 0.0, 0.0], 1e-3);
        near_point(flight.at(4.0).velocity, [0.0, 0.0, 14.0], 1e-3);
        near(flight.most(|tick| tick.position.y), 0.5 + 3.5, 0.001);
    });
}

#[test]
fn one_click_gets_the_ball_off_the_street() {
    check("off_the_street", "", |flight| {
        assert!(flight.end().position.y > 10.0 && !flight.at(0.75).grounded)
    });
}

#[test]
fn two_ropes_are_solved_together() {
    check("two_ropes", "", |flight| {
        keeps_its_energy(flight, 20.0);
        near(flight.most(|tick| tick.position.x.abs()), 0.0, 1e-6);
        // v² / 2 = g L (1 - cos θ)
        near(
            flight.period(|tick| tick.position.z) / exact_period(20.0, acos(1.0 - 32.0 / 400.0)),
            1.0,
            0.001,
        );
    });
    check("two_ropes", r#"input = [{ at = 1, hold = ["right"] }]"#, |flight| {
        assert_eq!([&flight.end().left.state, &flight.end().right.state], ["idle", "swinging"]);
        near(flight.end().energy(), flight[0].energy(), 0.05);
    });
}

#[test]
fn two_winches_stall_before_their_ropes_are_in_line() {
    // Each rope bears g / (2 sin α), and a ratchet keeps whatever the ball's momentum overshoots.
    check("winches_stall", "tuning.reel_speed = 1", |flight| {
        let sine = (100.0 - flight.end().position.y) / flight.end().length();
        assert!((0.02..=GRAVITY / (2.0 * 110.0) + 1e-3).contains(&sine), "{sine}");
    });
    check("winches_stall", "", |flight| {
        assert!(
            flight.end().length() > 20.0 && flight.end().position.y < 100.0,
            "{:?}",
            flight.end()
        );
        near(flight.end().length(), flight.at(20.0).length(), 1e-6);
    });
}

#[test]
fn a_hook_bites_the_first_surface_on_its_line_from_the_ball() {
    check_in_plane_and_cone("bite_a_corner", [0.0, 0.0], |flight| {
        near_point(flight[1].left.anchor.unwrap(), [20.0, 55.0, 2.0], 0.001)
    });
}

#[test]
fn a_hook_flies_misses_and_cancels() {
    check("hook_flight", "", |flight| {
        assert_eq!(flight[1].left.state, "flying");
        assert!(flight.first(|tick| tick.left.state == "swinging").1.t <= 0.25);
    });
    for changes in [
        "tuning.reach = 119",
        r#"input = [{ at = 0, hold = ["left"], aim_at = [100, 50, 0] }, { at = 0.1 }]"#,
    ] {
        check("hook_flight", changes, |flight| {
            assert_eq!([&flight[1].left.state, &flight.at(0.25).left.state], ["flying", "idle"]);
            assert_eq!((flight.count("fired"), flight.count("bit")), (1, 0));
        });
    }
}

#[test]
fn only_buildings_hold_a_hook_or_bend_a_rope() {
    check("layers", "", |flight| {
        near_point(flight.end().left.anchor.unwrap(), [40.0, 50.0, 0.0], 1e-6);
        assert!(flight.iter().all(|tick| tick.left.bends.is_empty()));
        near(flight.end().speed(), 10.0, 0.001);
    });
    let hill = r#"box = [{ min = [20, 0, -9], max = [21, 90, 9], layer = "terrain" }, { min = [40, 0, -20], max = [50, 90, 20] }]"#;
    check("layers", hill, |flight| {
        assert_eq!((flight.count("missed"), flight.count("bit")), (1, 0))
    });
}

#[test]
fn a_rope_wraps_an_edge_and_keeps_its_length_and_speed() {
    for changes in ["", "box = []\ncylinder = [{ base = [6, 0, 8], radius = 4, height = 200 }]"] {
        check("wrap_a_corner", changes, |flight| {
            assert!(!flight.end().left.bends.is_empty());
            near(flight.most(|tick| (tick.path_length() - 30.0).abs()), 0.0, 0.001);
            near(flight.most(|tick| (tick.speed() / flight[0].speed() - 1.0).abs()), 0.0, 0.001);
        });
    }
    check("wrap_a_corner", "", |flight| {
        near_point(flight.end().left.bends[0].with_y(0.0), [8.0, 0.0, 6.0], 1e-6)
    });
}

#[test]
fn a_bend_slides_along_a_ledge_and_comes_off_again() {
    check("wrap_a_ledge", "", |flight| {
        keeps_its_energy(flight, 30.0);
        assert!(flight.iter().all(|tick| tick.left.bends.is_empty() == (tick.position.x > -1e-3)
            || tick.position.x.abs() < 0.01));
        assert!(flight.most(|tick| tick.left.bends.first().map_or(0.0, |bend| bend.z.abs())) > 1.0);
    });
}

#[test]
fn reeling_runs_at_its_rate_and_stalls_at_its_tension() {
    check("reel", "", |flight| {
        near(flight.at(1.0).length() - flight.at(2.0).length(), 10.0, 0.01);
        near(flight.end().length() - flight.at(3.0).length(), 20.0, 0.01);
    });
    check("reel", "tuning.reel_stall = 19.9", |flight| near(flight.at(2.0).length(), 50.0, 1e-6));
}

#[test]
fn pumping_in_rhythm_builds_a_swing() {
    check("pump", "", |flight| {
        // On each downswing gravity's work is multiplied by 1.6, and so is the height reached.
        near(
            (flight.end().energy() / GRAVITY - 70.0) / (flight[0].energy() / GRAVITY - 70.0),
            1.6 * 1.6 * 1.6 * 1.6,
            0.15,
        );
    });
}

#[test]
fn a_held_direction_nudges_once_and_never_parks_the_ball() {
    check("nudge", "", |flight| {
        near_point(flight[1].velocity, [2.0, 0.0, 0.0], 0.01);
        let late = &flight[flight.len() - 1200..];
        assert!(
            late.iter().any(|tick| tick.position.x < 0.0)
                && late.iter().any(|tick| tick.position.x > 0.0)
        );
    });
}

#[test]
fn steering_turns_the_velocity_and_keeps_its_size() {
    check("steer", "", |flight| {
        near(flight.end().speed(), 20.0, 1e-6);
        near(
            atan2(flight.end().velocity.z, flight.end().velocity.x).to_degrees(),
            40.0 * 0.25,
            0.01,
        );
    });
}

#[test]
fn a_pull_draws_the_ball_in_and_leaves_at_its_exit_height() {
    check("pull", "", |flight| {
        assert_eq!(flight.at(1.0).left.state, "pulling");
        near(flight.at(1.0).speed(), 48.0, 0.01);
        near(flight.most(Tick::speed), 48.0, 0.05);
        assert!(flight.at(1.0).velocity.x.abs() < 1.0);
        let (_, left) = flight.first(|tick| tick.left.state == "idle");
        near(left.position.distance(ANCHOR), 3.0, 48.0 * DT);
        near(flight.most(|tick| tick.position.y) - left.position.y, 12.0, 0.05);
    });
    check(
        "pull",
        "edition = 1\nplayer.velocity = [0, 0, 0]\ninput = [{ at = 0, hold = [\"left\", \"jump\"] }, { at = 1 }]",
        |flight| {
            near(flight.most(|tick| tick.position.y) - flight.at(1.0).position.y, 12.0, 0.01);
        },
    );
}

#[test]
fn a_boost_turns_what_the_spring_holds_into_speed_up_to_a_cap() {
    check("boost", "", |flight| {
        let (before, after) = flight.first(|tick| tick.has("boosted"));
        let slack = before.length() - 30.0;
        // The spring bears about v² / r.
        near(slack, 30.0 * 30.0 / 30.0 / 12.0, 0.7);
        near(after.speed(), (before.velocity.length_squared() + 12.0 * slack * slack).sqrt(), 0.05);
    });
    check("boost", "tuning.boost_cap = 0.5", |flight| {
        let (before, after) = flight.first(|tick| tick.has("boosted"));
        near(after.speed() - before.speed(), 0.5, 0.05);
    });
}

#[test]
fn two_ropes_that_are_let_go_together_share_one_cap() {
    let changes = r#"
        tuning.boost_cap = 0.1
        player.right_anchor = [0, 100, 0]
        input = [{ at = 0, hold = ["left", "right", "boost"] }, { at = 0.75, hold = ["boost"] }]
    "#;
    check("boost", changes, |flight| {
        let (before, after) = flight.first(|tick| tick.has("boosted"));
        near(after.speed() - before.speed(), 0.1, 0.02);
    });
}

#[test]
fn an_elastic_rope_is_critically_damped() {
    check("elastic", "", |flight| {
        // x = g / k (1 - (1 + ω t) e^(-ω t))
        let stretch = |t: f64| GRAVITY / 400.0 * (1.0 - (1.0 + 20.0 * t) * exp(-20.0 * t));
        near(flight.most(|tick| (tick.path_length() - 30.0 - stretch(tick.t)).abs()), 0.0, 0.003);
    });
    check("elastic", "player.velocity = [0, -20, 0]", |flight| {
        assert!(flight[1..].iter().all(|tick| tick.path_length() > 30.0), "it bounced");
        near(flight.end().path_length(), 30.05, 1e-4);
    });
}
