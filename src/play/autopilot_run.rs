//! Has the autopilot fly a course of a city, and records the result as a run with a camera path.

use glam::DVec2;

use super::RunStats;
use super::replay_camera;
use crate::autopilot::{self, CourseTask, Moves, PilotStyle};
use crate::city::City;
use crate::records::{Recorder, Run};
use crate::sim::{State, Tuning};

pub struct AutopilotRun {
    /// `None` if the autopilot did not finish.
    pub run: Option<Run>,
    pub end: State,
    pub stats: RunStats,
}

pub fn fly(city: &City, course: usize, tuning: &Tuning, moves: Moves) -> AutopilotRun {
    let commands = with_task(city, course, tuning, |task| autopilot::fly(task, moves));
    let (mut states, mut events) =
        (vec![State::resting_on(city.courses[course].start, &city.world)], Vec::new());
    Recorder::replay(
        city,
        course,
        tuning,
        &commands,
        |_| DVec2::ZERO,
        |state, happened| {
            states.push(state.clone());
            events.extend_from_slice(happened);
        },
    );
    let looks = replay_camera::looks(&states, city, course);
    let recorder =
        Recorder::replay(city, course, tuning, &commands, |tick| looks[tick as usize], |_, _| {});
    AutopilotRun {
        run: recorder.run("Autopilot", city, course, tuning),
        stats: RunStats::of(&states, &events, tuning),
        end: states[states.len() - 1].clone(),
    }
}

/// Adds the times of the other medals to the autopilot's own `run`.
pub fn set_medals(run: &mut Run, city: &City) {
    let times = with_task(city, run.header.course - 1, &Tuning::of(city.id.edition), |task| {
        autopilot::medal_times(task, run.header.seconds())
    });
    run.header.medals = Some(times.map(|seconds| (seconds * 1000.0).round() as u32));
}

/// Calls `fly` with the autopilot's description of a course.
pub fn with_task<T>(
    city: &City,
    course: usize,
    tuning: &Tuning,
    fly: impl FnOnce(&CourseTask) -> T,
) -> T {
    let (world, course) = (city.world_for(Some(course)), &city.courses[course]);
    let start = State::resting_on(course.start, &world);
    fly(&CourseTask::new(&world, tuning, PilotStyle::of(city.id.edition), start, &course.corners))
}
