//! Has the autopilot fly a course of a city, and records the result as a run with a camera path.

use std::sync::Arc;

use glam::DVec2;

use super::RunStats;
use super::replay_camera;
use crate::autopilot::{self, CourseTask, Moves, PilotStyle};
use crate::city::{City, Course, CourseId, MAX_FITS, Slot};
use crate::records::{Medal, Recorder, Run};
use crate::sim::{Command, State, Tuning};

/// The pilots ask this between decisions, and give up once it returns true.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);
pub const NEVER_CANCEL: Cancel = &|| false;

pub struct AutopilotRun {
    /// `None` if the autopilot did not finish.
    pub run: Option<Run>,
    pub end: State,
    pub stats: RunStats,
}

pub fn fly(course: &Course, tuning: &Tuning, moves: Moves) -> AutopilotRun {
    fly_until(NEVER_CANCEL, course, tuning, moves)
}

/// Flies `course` under the standard rules. A built-in course is fitted again until the autopilot can
/// finish it, always from its first fit, so that every player gets the same one. Returns the last
/// course that was flown, with its flight.
pub fn prove(
    course: Arc<Course>,
    city: &City,
    is_cancelled: Cancel,
) -> (Arc<Course>, AutopilotRun) {
    let tuning = Tuning::of(city.id.edition);
    let fly = |course: &Course| fly_until(is_cancelled, course, &tuning, Moves::ALL);
    refit_until(course, city, fly, |flight| flight.run.is_some() || is_cancelled())
}

/// Whether `course` has more than one fit. Only a built-in set piece does.
pub fn can_refit(course: &Course) -> bool {
    course.data.city.edition.layout().has_set_pieces && !matches!(course.id.slot, Slot::Custom(_))
}

/// Calls `fly` on each fit of `course` in turn, until `is_done` accepts its result or none is left.
fn refit_until<T>(
    course: Arc<Course>,
    city: &City,
    fly: impl Fn(&Course) -> T,
    is_done: impl Fn(&T) -> bool,
) -> (Arc<Course>, T) {
    let (slot, can_refit) = (course.id.slot, can_refit(&course));
    let mut course = if can_refit { city.course(slot.first_fit()) } else { course };
    loop {
        let (flight, fit) = (fly(&course), course.id.fit + 1);
        if is_done(&flight) || !can_refit || fit == MAX_FITS {
            return (course, flight);
        }
        course = city.course(CourseId { slot, fit });
    }
}

/// Adds the times of the other medals to the autopilot's own `run` of `course`. Returns a pilot's run
/// for each of those medals that has one, from which its ghost is made.
pub fn set_medals(run: &mut Run, course: &Course, is_cancelled: Cancel) -> Vec<(Medal, Run)> {
    let tuning = Tuning::of(course.data.city.edition);
    let mut task = task(course, &tuning);
    task.is_cancelled = is_cancelled;
    let medals = autopilot::time_medals(&task, run.header.seconds());
    run.header.medals = Some(medals.each_ref().map(|it| (it.0 * 1000.0).round() as u32));
    let medal_run = |(medal, (_, commands)): (Medal, (f64, Option<Vec<Command>>))| {
        let recorder = Recorder::replay(course, &tuning, &commands?, |_| DVec2::ZERO, |_, _| {});
        Some((medal, recorder.run(medal.name(), course, &tuning)?))
    };
    [Medal::Gold, Medal::Silver, Medal::Bronze]
        .into_iter()
        .zip(medals)
        .filter_map(medal_run)
        .collect()
}

/// The pilots' description of a course.
pub fn task<'a>(course: &'a Course, tuning: &'a Tuning) -> CourseTask<'a> {
    let (style, start) =
        (PilotStyle::of(course.data.city.edition), State::resting_on(course.start, &course.world));
    CourseTask::new(&course.world, tuning, style, start, &course.via)
}

fn fly_until(is_cancelled: Cancel, course: &Course, tuning: &Tuning, moves: Moves) -> AutopilotRun {
    let mut task = task(course, tuning);
    task.is_cancelled = is_cancelled;
    let commands = autopilot::fly(&task, moves);
    let (mut states, mut events) =
        (vec![State::resting_on(course.start, &course.world)], Vec::new());
    Recorder::replay(
        course,
        tuning,
        &commands,
        |_| DVec2::ZERO,
        |state, happened| {
            states.push(state.clone());
            events.extend_from_slice(happened);
        },
    );
    let looks = replay_camera::looks(&states, course);
    let recorder =
        Recorder::replay(course, tuning, &commands, |tick| looks[tick as usize], |_, _| {});
    AutopilotRun {
        run: recorder.run("Autopilot", course, tuning),
        stats: RunStats::of(&states, &events, tuning),
        end: states[states.len() - 1].clone(),
    }
}

#[test]
fn a_built_in_course_is_refitted_until_it_is_finished_and_a_players_course_never_is() {
    let city = City::newest(1, 4);
    let last_fit = |course: Arc<Course>, first_good: u32| {
        refit_until(course, &city, |course| course.id.fit, |&fit| fit >= first_good).0.id.fit
    };
    assert_eq!([0, 2, 99].map(|good| last_fit(city.numbered(5), good)), [0, 2, MAX_FITS - 1]);
    assert_eq!(last_fit(Course::custom(city.numbered(5).data.clone(), &city).into(), 2), 0);
}
