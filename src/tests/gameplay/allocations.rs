//! Tests that ticks allocate no memory once a run has started.

use super::*;
use crate::play::BenchPilot;

#[test]
fn a_whole_run_of_steady_ticks_allocates_nothing() {
    let mut session = Session::new(
        CITY.clone(),
        Some(CITY.numbered(0)),
        Tuning::default(),
        CameraSettings::default(),
        Effects::default(),
    );
    let commands = &FIRST_RUN.commands;
    // The first input starts the recording.
    session.tick(commands[0]);
    let (mut wrapped, mut birds_flew) = (false, false);
    let counted = allocation_counter::measure(|| {
        for &command in &commands[1..] {
            session.tick(command);
            session.update_camera(1.0, 0.01);
            wrapped |= session.state.ropes().any(crate::sim::Rope::is_bent);
            birds_flew |= session.has_birds_up();
        }
    });
    assert!(session.state.race.finished && wrapped && birds_flew);
    assert_eq!(counted.count_total, 0);
    // Check that the counter would have noticed an allocation.
    assert!(allocation_counter::measure(|| _ = BenchPilot::starting(&mut session)).count_total > 0);
}
