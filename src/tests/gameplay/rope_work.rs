//! Tests that `rope_work` bounds the work that wrapping a rope may do in one tick.

use super::scenario;
use crate::sim::Rope;

#[test]
fn two_ropes_over_overlapping_cylinders_keep_within_their_work() {
    let [unbounded, bounded] = ["edition = 1", "edition = 2"].map(|edition| {
        let scenario = scenario("slow_tick", edition);
        let (mut playback, mut most) = (scenario.play(), 0);
        while playback.advance() {
            most = playback.state.ropes().map(Rope::work).fold(most, u32::max);
        }
        f64::from(most)
    });
    let bound = crate::sim::Tuning::default().rope_work;
    println!("{unbounded} units of work in a tick, and {bounded} under a bound of {bound}");
    // The bound can be passed a little: a search in progress is finished, and each later move still
    // checks one span.
    assert!(unbounded > 1.5 * bound && bounded < 1.1 * bound);
}
