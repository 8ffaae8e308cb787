//! Tests the rules that the city's places need: prisms, beams, lines and water.

use glam::DVec3;

use super::checker::*;
use super::program::Sandbox;

#[test]
fn a_rope_bends_on_the_tip_of_a_wedge_and_the_ball_keeps_its_speed() {
    check("wrap_a_wedge", "", |flight| {
        let (_, bent) = flight.first(|tick| !tick.left.bends.is_empty());
        near_point(bent.left.bends[0], [8.0, 100.0, 8.0], 1e-6);
        near(flight.end().path_length(), 30.0, 1e-3);
        near(flight.end().speed(), 20.0, 0.05);
    });
}

#[test]
fn a_ball_stays_on_the_face_of_a_sloping_beam() {
    check("roll_down_a_beam", "", |flight| {
        let height = |tick: &Tick| (tick.position - DVec3::Y * 90.0).dot(DVec3::new(0.6, 0.8, 0.0));
        // The beam's face is 1 m from its centre line, and the ball's centre 0.5 m from that.
        assert!(flight.most(|tick| 1.5 - height(tick)) < 1e-6 && flight.most(height) < 1.52);
        assert!(
            flight.end().position.x > 12.0
                && flight.most(Tick::energy) <= flight[0].energy() + 1e-6
        );
    });
}

#[test]
fn a_line_sags_under_the_ball_and_throws_it_back_with_no_more_than_it_brought() {
    check("catapult", "", |flight| {
        let (_, bite) = flight.first(|tick| tick.has("bit"));
        near_point(bite.left.anchor.unwrap(), [0.0, 98.0, 0.0], 0.01);
        let sag = flight.most(|tick| bite.position.y - tick.position.y);
        let thrown = flight.most(|tick| tick.velocity.y);
        println!(
            "it sags {sag:.2} m, and throws at {thrown:.1} m/s a ball that came at {:.1}",
            bite.speed()
        );
        assert!((3.0..=6.1).contains(&sag) && thrown > 0.85 * bite.speed());
        assert!(flight.most(Tick::energy) < flight[0].energy() + 0.01);
        // The visible rope ends where the line has been drawn to.
        let lowest = flight.first(|tick| tick.t > bite.t && tick.velocity.y > 0.0).0;
        near(lowest.left.rope[0].y, 98.0 - sag, 0.3);
    });
}

#[test]
fn a_line_throws_a_ball_that_is_let_go_in_time_and_not_one_that_is_let_go_at_the_bottom() {
    let rise_after = |release: f64| {
        let input = format!(
            r#"input = [{{ at = 0, hold = ["left"], aim_at = [0, 98, 0] }}, {{ at = {release} }}]"#
        );
        let rise = std::cell::Cell::default();
        check("catapult", &input, |flight| rise.set(flight.at(release + 0.02).velocity.y));
        rise.get()
    };
    let rises = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8].map(rise_after);
    assert!(rises[0] < 0.0 && rises.iter().any(|&rise| rise > 15.0), "{rises:?}");
}

#[test]
fn a_line_takes_no_shot_from_a_wall_behind_it() {
    let anchor_x = |changes: &str, x: f64| {
        check("line_before_a_wall", changes, |flight| {
            near(flight.end().left.anchor.unwrap().x, x, 0.1)
        });
    };
    anchor_x("", 45.0);
    anchor_x("tuning.assists = false", 45.0);
    // With no wall there, the same shot bites the line.
    anchor_x("box = []", 20.0);
    // A shot that only just misses a wall is still meant for it.
    let near_miss = "box = [{ min = [45, 0, 2], max = [55, 120, 40] }]
        line = [{ from = [20, 58, -30], to = [20, 58, 30] }]";
    check("line_before_a_wall", near_miss, |flight| {
        let anchor = flight.end().left.anchor.unwrap();
        near_point(anchor.clamp([45.0, 0.0, 2.0].into(), [55.0, 120.0, 40.0].into()), anchor, 1e-6);
    });
}

#[test]
fn a_fast_shallow_ball_skips_until_it_is_slow_and_is_then_put_back() {
    check("skip", "", |flight| {
        let (before, after) = flight.first(|tick| tick.has("skipped"));
        assert!(after.velocity.y > 0.0 && after.speed() < before.speed());
        let (_, splash) = flight.first(|tick| tick.has("splashed"));
        assert!(flight.count("skipped") >= 4 && flight.count("hit") == 0 && splash.has("returned"));
        near_point(splash.position, flight[0].position, 1e-6);
    });
}

#[test]
fn a_steep_or_a_slow_ball_splashes() {
    for velocity in ["[35, -35, 0]", "[12, 0, 0]"] {
        check("skip", &format!("seconds = 0.6\nplayer.velocity = {velocity}"), |flight| {
            assert!(flight.first(|tick| !tick.events.is_empty()).1.has("splashed"));
        });
    }
}

#[test]
fn a_bad_prism_beam_or_line_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("[[prism]]\ncorners = [[0, 0], [4, 0], [1, 1], [0, 4]]\ntop = 9", "convex"),
        ("[[prism]]\ncorners = [[0, 0], [4, 0], [0, 4]]\ntop = -1", "above `bottom`"),
        ("[[beam]]\nfrom = [1, 2, 3]\nto = [1, 2, 3]\nwidth = 1\nheight = 1", "same point"),
        ("seed = 1\n[[line]]\nfrom = [1, 2, 3]\nto = [9, 2, 3]", "remove the seed"),
    ] {
        sandbox.write("bad.toml", format!("seconds = 1\n{text}"));
        sandbox.run("sim bad.toml").refused(1, &["bad.toml, line", cause]);
    }
}
