//! Tests the faults of edition 1's rules that edition 2 mends. Each scenario must show its fault in
//! edition 1, and not in edition 2.

use super::checker::*;

/// Checks that `is_right` is false for the scenario in edition 1, and true in edition 2.
#[track_caller]
fn mended(name: &str, changes: &str, is_right: impl Fn(&Flight) -> bool) {
    for edition in [1, 2] {
        check(name, &format!("edition = {edition}\n{changes}"), |flight| {
            assert_eq!(is_right(flight), edition == 2, "{:?}", flight.end());
        });
    }
}

#[test]
fn letting_go_of_a_pull_early_keeps_the_velocity() {
    for name in ["pull_exit_speed", "pull_tap_speed"] {
        mended(name, "", |flight| {
            let (before, after) = flight.first(|tick| tick.has("released"));
            // The tolerance covers one tick of gravity and drag.
            before.left.state == "pulling" && before.velocity.distance(after.velocity) < 0.3
        });
    }
}

#[test]
fn fluttering_boost_adds_no_energy() {
    mended("boost_flutter", "", |flight| flight.most(Tick::energy) < flight[0].energy() + 20.0);
}

#[test]
fn boosts_let_out_no_more_than_the_reach_and_one_slack() {
    mended("rope_past_reach", "", |flight| flight.most(Tick::length) <= 120.0 + 8.0 + 1e-3);
}

#[test]
fn a_bend_stays_out_of_the_seam_between_flush_boxes() {
    let lowest_bend =
        |tick: &Tick| tick.left.bends.iter().map(|bend| 50.0 - bend.y).fold(0.0, f64::max);
    mended("rope_into_seam", "", |flight| flight.most(lowest_bend) < 1e-3);

    // The bend must cross the seam just as it would slide along one whole box.
    let whole = "edition = 2\nbox = [{ min = [0, 0, -30], max = [10, 50, 30] }]";
    let end = std::cell::Cell::default();
    check("rope_into_seam", whole, |flight| end.set(flight.end().position));
    check("rope_into_seam", "edition = 2", |flight| {
        near_point(flight.end().position, end.get(), 0.05)
    });
}

#[test]
fn a_ball_that_rests_on_lips_can_jump() {
    for name in ["wedged_no_jump", "pit_no_jump"] {
        mended(name, "", |flight| {
            flight.count("jumped") > 0 && flight.most(|tick| tick.position.y) > 13.0
        });
    }
}

#[test]
fn wall_kicks_alone_gain_a_bounded_height() {
    // The bound allows for one jump, and then kicks that each add half as much as the last.
    let is_bounded =
        |flight: &Flight| flight.count("jumped") > 2 && flight.most(|tick| tick.position.y) < 12.0;
    mended("single_wall_climb", "", is_bounded);

    let kick = |beat: u32| {
        let (at, way) = (f64::from(beat) * 0.05, if beat == 0 { 1 } else { 0 });
        let hold = if beat.is_multiple_of(2) { "'jump'" } else { "" };
        format!("{{ at = {at}, move = [1, {way}], hold = [{hold}] }}")
    };
    let alley = format!(
        "seconds = 20\nplayer = {{ position = [0, 0.5, -1], velocity = [20, 0, 6] }}\ninput = [{}]\n{}",
        (0..400).map(kick).collect::<Vec<_>>().join(", "),
        "box = [{ min = [-5, 0, 0], max = [900, 400, 9] }, { min = [-5, 0, -9], max = [900, 400, -2] }]"
    );
    mended("single_wall_climb", &alley, is_bounded);
}

#[test]
fn going_back_after_a_dive_gives_a_moment_to_aim_and_a_line_that_can_be_saved() {
    let crashes_soon = |flight: &Flight, until: f64| {
        flight.iter().any(|tick| (1.0..until).contains(&tick.t) && tick.has("hit"))
    };
    mended("back_after_a_dive", "", |flight| {
        !crashes_soon(flight, 3.5) && flight.at(1.1).position == flight.at(1.9).position
    });
    // A hook ends the pause, and carries the ball on down the street.
    let hooked = "input = [{ at = 1, hold = ['back'] }, { at = 1.4, hold = ['right'], aim_at = [35, 50, 12], move = [1, 0] }]";
    check("back_after_a_dive", hooked, |flight| {
        assert!(flight.at(1.6).speed() > 20.0 && !crashes_soon(flight, 4.0), "{:?}", flight.end());
    });
}
