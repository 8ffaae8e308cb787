//! Tests what earns speed in edition 2, and what does not: charge, flings, dives and pulls.

use glam::DVec3;

use super::checker::*;

/// The degrees by which the ball is past the anchor.
fn past(tick: &Tick) -> f64 {
    libm::atan2(tick.position.x, ANCHOR.y - tick.position.y).to_degrees()
}

/// The energy that the first release added, and the tick before it.
fn release(flight: &Flight) -> (f64, &Tick) {
    let (before, after) = flight.first(|tick| tick.has("released"));
    (after.energy() - before.energy(), before)
}

#[test]
fn a_full_swing_that_is_let_go_as_it_rises_is_flung() {
    check("fling", "", |flight| {
        let (gain, before) = release(flight);
        assert!((14.0..45.0).contains(&past(before)), "{}", past(before));
        near(flight.first(|tick| tick.has("charged")).1.t, 1.2, 2.0 * DT);
        near(gain, 300.0, 0.1);
        assert_eq!(flight.count("flung"), 1);
    });
    check("fling", "tuning.fling = 0", |flight| near(release(flight).0, 0.0, 0.1));
}

#[test]
fn pay_grows_as_the_cube_of_the_time_on_the_rope() {
    check("fling", "tuning.charge_time = 4.1", |flight| {
        near(release(flight).1.left.charge.unwrap(), 0.5, 1e-6);
        near(release(flight).0, 300.0 / 8.0, 0.1);
    });
}

#[test]
fn a_release_before_the_anchor_or_on_the_way_back_earns_nothing() {
    for at in [1.0, 4.0] {
        let changes = format!("seconds = 4.1\ntuning.charge_time = 0.5\ninput = [{{ at = {at} }}]");
        check("fling", &changes, |flight| {
            let (gain, before) = release(flight);
            assert!(before.left.charge == Some(1.0) && before.velocity.y < 0.0);
            near(gain, 0.0, 0.1);
        });
    }
}

#[test]
fn a_rope_that_is_slack_or_hangs_still_gains_no_charge() {
    let hanging = "player = { position = [0, 70, 0], velocity = [0, 0, 0] }";
    for changes in [
        "player.left_length = 90\ntuning.preferred_length = 0\ntuning.street_clearance = 0\ntuning.slack_take_up = 0",
        hanging,
    ] {
        check("fling", changes, |flight| near(flight.at(1.0).left.charge.unwrap(), 0.0, 1e-6));
    }
}

#[test]
fn a_second_rope_adds_to_a_fling_only_if_it_is_apart_from_the_first() {
    for (apart, factor) in [(0.0, 1.0), (12.0, 1.4)] {
        let changes = format!(
            "tuning.pair_bonus = 0.4\nplayer = {{ left_anchor = [0, 100, -{apart:?}], right_anchor = [0, 100, {apart:?}] }}"
        );
        check("fling", &changes, |flight| near(release(flight).0, 300.0 * factor, 0.5));
    }
}

#[test]
fn a_swing_round_a_corner_is_flung_harder() {
    // The rope sweeps into a post that ends above the ball.
    let changes = "tuning.wrap_bonus = 0.3\nplayer.left_anchor = [0, 100, -8]\nbox = [{ min = [0.2, 80, -9], max = [1, 200, -7.7] }]";
    check("fling", changes, |flight| {
        let (gain, before) = release(flight);
        assert!(!before.left.bends.is_empty());
        near(gain, 300.0 * 1.3, 0.5);
    });
}

#[test]
fn the_winch_speeds_up_a_slow_ball_and_only_lifts_a_fast_one() {
    let low_swing = |speed: f64| {
        format!(
            "input = []\nseconds = 0.6\nplayer = {{ position = [-8, 8, 0], velocity = [{speed}, 0, 0], left_anchor = [0, 50, 0] }}"
        )
    };
    check("fling", &low_swing(0.0), |flight| {
        assert!(flight.end().energy() > flight[0].energy() + 100.0)
    });
    check("fling", &low_swing(45.0), |flight| {
        assert!(flight.end().length() < flight[0].length() - 3.0);
        assert!(flight.most(Tick::energy) < flight[0].energy() + 1.0);
    });
}

#[test]
fn a_dive_passes_60_metres_a_second_and_a_swing_keeps_it() {
    check("dive", "", |flight| {
        let foot = flight.first(|tick| tick.t > 3.0 && tick.velocity.y >= 0.0).1;
        assert!(flight.at(3.0).speed() > 60.0, "{:?}", flight.at(3.0));
        assert!(foot.speed() > 60.0 && foot.left.state == "swinging", "{foot:?}");
    });
}

#[test]
fn a_pull_spends_a_charge_that_a_full_swing_a_ring_or_a_landing_refills() {
    // Each case taps the pull at once, and asks for another at its end.
    let hanging = "player = { position = [0, 70, 0], velocity = [0, 0, 0] }";
    let ring = "ring = [{ center = [0, 60, 0], normal = [0, 1, 0], radius = 9 }]";
    let roof = "box = [{ min = [-9, 0, -9], max = [9, 60, 9] }]";
    let cases = [
        (hanging.to_owned(), true, false),
        ("tuning.charge_time = 1".to_owned(), true, true),
        (format!("{hanging}\n{ring}"), false, true),
        (format!("{hanging}\n{roof}"), false, true),
        (hanging.to_owned(), false, false),
    ];
    for (world, holds_on, is_refilled) in cases {
        let (hook, hold) = if holds_on { ("left", "'left'") } else { ("right", "") };
        let changes = format!(
            "{world}\nseconds = 2.2\ninput = [{}]",
            [
                "{ at = 0, hold = ['left', 'jump'] }".into(),
                "{ at = 0.01 }".into(),
                format!("{{ at = 0.15, hold = [{hold}], aim_at = [0, 100, 0] }}"),
                format!("{{ at = 2, hold = ['{hook}', 'jump'], aim_at = [0, 100, 0] }}"),
            ]
            .join(", ")
        );
        let ceiling = "cylinder = [{ base = [0, 100, 0], radius = 2, height = 1 }]";
        check("fling", &format!("{ceiling}\n{changes}"), |flight| {
            assert!(!flight[1].can_pull);
            let counts = ["pulled", "pull_ready", "pull_refused"].map(|event| flight.count(event));
            assert_eq!(counts, if is_refilled { [2, 1, 0] } else { [1, 0, 1] });
        });
    }
}

#[test]
fn one_pull_cannot_be_carried_on_from_hook_to_hook() {
    let changes = "
        box = [{ min = [30, 0, -9], max = [40, 900, 9] }]
        player = { position = [0, 20, 0], velocity = [0, 0, 0] }
        input = [
            { at = 0, hold = ['left', 'jump'] },
            { at = 1, hold = ['left', 'right'], aim_at = [30, 130, 0] },
            { at = 1.5, hold = ['right'] },
        ]";
    check("fling", changes, |flight| {
        assert_eq!(
            [&flight.at(0.9).left.state, &flight.end().right.state],
            ["pulling", "swinging"]
        );
    });
}

#[test]
fn a_fast_ball_is_tipped_into_its_arc_at_no_cost() {
    let level =
        "input = []\nseconds = 1\nplayer = { position = [-40, 70, 0], velocity = [40, 0, 0] }";
    let foot = |flight: &Flight| -flight.most(|tick| -tick.position.y);
    check("fling", level, |flight| {
        assert!(foot(flight) < 61.0 && flight.end().left.charge > Some(0.4), "{:?}", flight.end());
        near(flight.end().energy() / flight[0].energy(), 1.0, 0.005);
    });
    let unaided = format!("{level}\ntuning.swing_entry = 0\ntuning.slack_take_up = 0");
    check("fling", &unaided, |flight| {
        near_point(flight.end().position, DVec3::new(0.0, 60.0, 0.0), 1e-6);
        assert!(flight.end().left.charge < Some(0.02));
    });
}
