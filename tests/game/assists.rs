//! Tests each assist through `grapnel sim`, at its strength and again turned off.

use glam::DVec3;
use libm::{exp, tan};

use super::checker::*;

#[test]
fn ring_search_finds_each_hook_a_wall_on_its_own_side() {
    check("ring_search", "", |flight| {
        // The search's rings of rays are 3 degrees apart, so the third is the first to reach the
        // towers.
        let out = 30.0 * tan(9_f64.to_radians());
        near_point(flight[1].left.anchor.unwrap(), [30.0, 50.0, -out], 0.01);
        near_point(flight[1].right.anchor.unwrap(), [30.0, 50.0, out], 0.01);
    });
    check("ring_search", "tuning.ring_search = 0", |flight| assert_eq!(flight.count("bit"), 0));
}

#[test]
fn coyote_time_keeps_a_target_armed() {
    check("coyote_time", "", |flight| {
        assert_eq!(
            [0.5, 0.51, 0.8, 0.81].map(|t| flight.at(t).right.aim.as_str()),
            ["ready", "coyote", "coyote", "none"]
        );
        near_point(flight.end().left.anchor.unwrap(), [30.0, 50.0, 0.0], 1e-6);
        assert_eq!(flight.end().right.anchor, None);
    });
    // No target stays armed when the assist is off, or when the target is out of reach.
    for changes in ["tuning.coyote_time = 0", "tuning.reach = 36\nplayer.velocity = [-10, 0, 0]"] {
        check("coyote_time", changes, |flight| {
            assert_eq!((flight.at(0.4).left.aim.as_str(), flight.count("bit")), ("ready", 0))
        });
    }
}

#[test]
fn a_grapple_point_in_sight_attracts_the_aim() {
    check("grapple_points", "", |flight| {
        near_point(flight[1].left.anchor.unwrap(), [60.0, 50.0, 4.0], 1e-6)
    });
    check("grapple_points", "tuning.grapple_point_angle = 0", |flight| {
        assert_eq!(flight.count("bit"), 0)
    });
}

#[test]
fn auto_aim_picks_anchors_above_and_ahead_of_the_direction_held() {
    for way in [1.0, -1.0] {
        let input = format!(
            r#"input = [{{ at = 0, hold = ["left", "right", "auto_aim"], move = [{way}, 0] }}]"#
        );
        check("auto_aim", &input, |flight| {
            for (hook, side) in [(&flight[1].left, -way), (&flight[1].right, way)] {
                let anchor = hook.anchor.unwrap();
                assert!(
                    anchor.x * way > 10.0 && anchor.y > 45.0 && anchor.z * side > 0.0,
                    "{anchor}"
                );
            }
        });
    }
    check("auto_aim", "tuning.auto_aim = 0", |flight| assert_eq!(flight.count("bit"), 0));
}

#[test]
fn a_long_rope_winches_in_on_a_critically_damped_spring() {
    check("preferred_length", "", |flight| {
        let length = |t: f64| 40.0 + 10.0 * (1.0 + 3.0 * t) * exp(-3.0 * t);
        near(flight.most(|tick| (tick.length() - length(tick.t)).abs()), 0.0, 0.3);
    });
    check(
        "preferred_length",
        "player.left_anchor = [0, 50, 0]\nplayer.position = [0, 10, 0]",
        |flight| near(flight.end().position.y, 18.0, 0.01),
    );
    check("preferred_length", "player.left_anchor = [0, 170, 0]", |flight| {
        near(flight.most(Tick::speed), 22.0, 0.3)
    });
    for changes in ["tuning.winch_stall = 19", "tuning.preferred_length = 0"] {
        check("preferred_length", changes, |flight| near(flight.end().length(), 50.0, 1e-6));
    }
}

#[test]
fn a_soft_catch_spreads_the_jolt_and_gains_no_speed() {
    let jolt = |flight: &Flight| {
        flight.most_in_a_tick(|before, after| before.velocity.distance(after.velocity))
    };
    check("soft_catch", "", |flight| {
        // The bound allows for 22 m/s removed over 18 ticks, as much again turned into the swing,
        // and the swing's own curve.
        assert!(jolt(flight) < 2.2, "{}", jolt(flight));
        assert!(flight.most(Tick::speed) <= flight[0].speed() + 1e-6);
        // An unassisted catch keeps only the angular momentum: 27 m × 20 m/s over 30 m.
        assert!(flight.end().speed() > 18.0 + 4.0);
    });
    check("soft_catch", "tuning.soft_catch = 0", |flight| {
        assert!(jolt(flight) > 20.0);
        near(flight.end().speed(), 18.0, 0.01);
    });
}

#[test]
fn street_keeping_holds_a_swing_off_its_wall() {
    let aimed = r#"input = [{ at = 0, hold = ["left"], aim_at = [900, 60, 0] }]"#;
    for changes in ["", aimed] {
        check("street_keeping", changes, |flight| {
            assert!(flight.most(|tick| -tick.position.z) < 6.0 && flight.end().position.x > 0.0)
        });
    }
    check("street_keeping", "tuning.street_keeping = 0", |flight| assert!(flight.count("hit") > 0));
}

#[test]
fn a_grazed_wall_is_rolled_along_and_kicked_off() {
    check("wall_roll", "", |flight| {
        near(flight.at(0.05).speed(), 0.97 * flight[0].speed(), 0.05);
        near((flight.at(0.1).velocity.y - flight.at(0.3).velocity.y) / 0.2, 0.4 * GRAVITY, 1e-6);
        near(flight.end().velocity.z, -10.0, 1e-6);
    });
    check("wall_roll", "tuning.wall_roll = 0", |flight| {
        near_point(flight.end().velocity, [40.0, -0.6 * GRAVITY, 0.0], 1e-6)
    });
}

#[test]
fn a_parapet_just_missed_is_popped_over() {
    check("ledge_pop", "", |flight| {
        assert!(flight.end().position.x > 20.0 && flight.count("hit") == 0);
        assert!(flight.most(Tick::energy) <= flight[0].energy() + 1e-6);
    });
    check("ledge_pop", "tuning.ledge_pop = 0", |flight| near(flight.end().position.x, 12.0, 1e-3));
}

#[test]
fn the_first_downswing_is_heavy_and_the_rise_after_it_is_light() {
    for (changes, weight, float) in
        [("", 1.3, 0.75), ("tuning = { weight = 0, float = 0 }", 1.0, 1.0)]
    {
        check("weight_and_float", changes, |flight| {
            near(
                flight.first(|tick| tick.position.x > 0.0).1.speed(),
                (2.0 * GRAVITY * weight * 12.0_f64).sqrt(),
                0.02,
            );
            near(
                (flight.at(2.35).velocity.y - flight.at(2.45).velocity.y) / 0.1,
                GRAVITY * float,
                1e-6,
            );
            near((flight.at(4.0).velocity.y - flight.end().velocity.y) / 1.0, GRAVITY, 1e-6);
        });
    }
    // A ball that stays on the rope gains nothing from later downswings.
    check(
        "weight_and_float",
        "seconds = 30\ninput = [{ at = 0, hold = [\"left\"], aim_at = [0, 100, 0] }]",
        |flight| {
            near(flight.end().energy(), flight.at(3.0).energy(), 0.1);
        },
    );
}

#[test]
fn release_grace_gives_back_recent_speed_and_no_height() {
    for (changes, ago) in [("", 0.25 - DT), ("tuning.release_grace = 0", 0.0)] {
        check("release_grace", changes, |flight| {
            let (before, after) = flight.first(|tick| tick.left.state == "idle");
            let leaving = after.velocity + DVec3::Y * GRAVITY * DT;
            near(leaving.length(), flight.at(before.t - ago).speed(), 1e-6);
            near(leaving.y, before.velocity.y, 1e-6);
        });
    }
    check("release_grace", "box = [{ min = [18, 0, -9], max = [30, 99, 9] }]", |flight| {
        let (before, after) = flight.first(|tick| tick.left.state == "idle");
        assert!(flight.count("hit") > 0 && after.speed() <= before.speed() + GRAVITY * DT);
    });
}

#[test]
fn a_rising_ball_clings_to_a_ceiling_for_as_long_as_it_would_have_risen() {
    let leaves = |flight: &Flight| flight.first(|tick| tick.velocity.y < -0.3).1.t;
    check("ceiling_grace", "", |flight| near(leaves(flight), 6.0 / GRAVITY, 4.0 * DT));
    check("ceiling_grace", "tuning.ceiling_grace = 0", |flight| {
        near(leaves(flight), 0.0, 4.0 * DT)
    });
}
