//! Tests for the physics faults that grappling games often have, such as tunnelling, free energy
//! and ropes that stay wrapped.

use super::checker::*;

#[test]
fn two_winches_add_no_more_energy_than_their_work() {
    check("winch_duel", "", |flight| {
        let taken = |before: &Hook, after: &Hook| {
            before.length.zip(after.length).map_or(0.0, |(from, to)| (from - to).max(0.0))
        };
        let mut work = 0.0;
        for (before, after) in flight.steps() {
            work += 110.0 * (taken(&before.left, &after.left) + taken(&before.right, &after.right));
            assert!(after.energy() <= flight[0].energy() + work + 0.01, "{after:?}");
        }
        assert!(flight.count("bit") >= 8 && work > 1e4);
    });
}

#[test]
fn reeling_or_pulling_round_a_corner_never_enters_it_or_jumps() {
    let pulled =
        r#"input = [{ at = 2, hold = ["left", "right", "jump"] }, { at = 2.3, hold = ["left"] }]"#;
    // `check` itself asserts that the ball never jumps or enters a solid.
    for changes in ["", pulled, "tuning.assists = true"] {
        check("reel_round_a_corner", changes, |flight| {
            assert!(!flight.at(2.0).left.bends.is_empty());
            assert!(flight.most(|tick| if tick.t > 2.5 { tick.position.y } else { 0.0 }) > 83.0);
        });
    }
}

#[test]
fn a_ring_and_a_thin_wall_at_full_speed_count_and_hit_once() {
    for offset in 0..100 {
        let (x, sideways) = (f64::from(offset) * 0.0125, f64::from(offset % 10));
        check(
            "thin_wall",
            &format!("player = {{ position = [{x}, 50, 0], velocity = [150, 0, {sideways}] }}"),
            |flight| {
                assert_eq!(
                    (flight.end().rings, flight.count("ring"), flight.count("hit")),
                    (1, 1, 1)
                );
                near(flight.most(|tick| tick.position.x), 39.5, 1e-5);
            },
        );
    }
}

#[test]
fn a_written_press_that_is_shorter_than_a_tick_acts_once() {
    for (end, jumps) in [(0.503, 1), (0.5, 0)] {
        let inputs = format!("input = [{{ at = 0.5, hold = ['jump'] }}, {{ at = {end} }}]");
        check("roll_and_jump", &inputs, |flight| assert_eq!(flight.count("jumped"), jumps));
    }
}

#[test]
fn twice_round_a_tower_and_back_leaves_no_bend() {
    for changes in [
        "",
        "cylinder = []\nbox = [{ min = [-4, 0, -4], max = [4, 80, 4] }]\nplayer.left_anchor = [4, 12, 0]",
    ] {
        check("twice_round_a_tower", changes, |flight| {
            // The rope has made two turns of a tower that is over 31 m round.
            assert!(flight.at(32.0).path_length() > 62.0 + 10.0);
            assert!(flight.end().left.bends.is_empty());
            near(flight.end().length(), 110.0, 1e-9);
        });
    }
}

#[test]
fn no_direction_held_loses_speed_suddenly_after_a_release() {
    for (way, assists) in ["[1, 0]", "[-1, 0]", "[0, 1]", "[0, -1]", "[0, 0]"]
        .into_iter()
        .flat_map(|way| [(way, false), (way, true)])
    {
        check(
            "release",
            &format!("tuning.assists = {assists}\ninput = [{{ at = 0.05, move = {way} }}]"),
            |flight| {
                assert!(flight.end().grounded);
                // The bound is the drag at 40 m/s plus the braking on the ground.
                let level = |tick: &Tick| tick.velocity.with_y(0.0).length();
                assert!(
                    flight.most_in_a_tick(|before, after| level(before) - level(after))
                        <= (0.004 * 40.0 * 50.0 + 28.0) * DT
                );
            },
        );
    }
}
