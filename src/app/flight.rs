//! Has the autopilot fly a course of a city, and films it.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::autopilot::{self, Moves, Task};
use crate::city::City;
use crate::math::trig;
use crate::records::{Recorder, Run};
use crate::sim::{Event, Rope, State, Tuning};

pub struct Flight {
    /// `None` if it did not finish.
    pub run: Option<Run>,
    pub end: State,
    pub hooks_fired: usize,
    pub pulls: usize,
    pub wraps: usize,
    pub hard_hits: usize,
    pub mean_speed: f64,
    pub airborne_share: f64,
}

/// The camera looks at where the ball will be in this many ticks, and is smoothed over as many
/// before and after. A planned run can be filmed with foresight.
const FORESIGHT: usize = 60;

pub fn fly(city: &City, course: usize, tuning: &Tuning, moves: Moves) -> Flight {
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
    let looks = film(&states, city, course);
    let recorder =
        Recorder::replay(city, course, tuning, &commands, |tick| looks[tick as usize], |_, _| {});
    let is_wrapped = |state: &State| state.ropes().any(Rope::is_bent);
    let mean =
        |measure: fn(&State) -> f64| states.iter().map(measure).sum::<f64>() / states.len() as f64;
    Flight {
        run: recorder.run("Autopilot", city, course, tuning),
        hooks_fired: events.iter().filter(|event| matches!(event, Event::Fired { .. })).count(),
        pulls: events.iter().filter(|&&event| event == Event::Pulled).count(),
        wraps: states
            .windows(2)
            .filter(|pair| !is_wrapped(&pair[0]) && is_wrapped(&pair[1]))
            .count(),
        hard_hits: events.iter().filter(|event| event.is_hard_hit()).count(),
        mean_speed: mean(|state| state.ball.velocity.length()),
        airborne_share: mean(|state| f64::from(!state.grounded)),
        end: states[states.len() - 1].clone(),
    }
}

/// Adds the times of the other medals to the autopilot's own `run`.
pub fn set_medals(run: &mut Run, city: &City) {
    let times = with_task(city, run.header.course - 1, &Tuning::default(), |task| {
        autopilot::medal_times(task, run.header.seconds())
    });
    run.header.medals = Some(times.map(|seconds| (seconds * 1000.0).round() as u32));
}

pub fn with_task<T>(
    city: &City,
    course: usize,
    tuning: &Tuning,
    fly: impl FnOnce(&Task) -> T,
) -> T {
    let (world, course) = (city.world_for(Some(course)), &city.courses[course]);
    fly(&Task::new(&world, tuning, State::resting_on(course.start, &world), &course.corners))
}

/// The camera's bearing and elevation at each tick: along the way, and at the next ring if it shows.
fn film(states: &[State], city: &City, course: usize) -> Vec<DVec2> {
    let course = &city.courses[course];
    let wanted = |(tick, state): (usize, &State)| {
        let (ball, later) =
            (state.ball.position, states[(tick + FORESIGHT).min(states.len() - 1)].ball);
        let onward = (later.position + later.velocity * 0.2 - ball) * DVec3::new(1.0, 0.3, 1.0);
        let ring = course.rings.get(state.race.rings).map(|ring| ring.center + ring.normal * 15.0);
        let in_sight = ring.filter(|&ring| city.world.obstacle(ball, ring).is_none());
        onward.normalize_or(course.heading)
            + in_sight.map_or(DVec3::ZERO, |ring| (ring - ball).normalize_or_zero())
    };
    let wanted: Vec<DVec3> = states.iter().enumerate().map(wanted).collect();
    let smoothed = (0..wanted.len()).map(|tick| {
        let near = tick.saturating_sub(FORESIGHT)..(tick + FORESIGHT).min(wanted.len());
        near.map(|other| wanted[other] * (FORESIGHT - other.abs_diff(tick)) as f64).sum::<DVec3>()
    });
    // The bearing runs on past a whole turn, so that blending two samples never spins it.
    let look = |bearing: &mut f64, way: DVec3| {
        let angles = trig::angles(way);
        *bearing += (angles.x - *bearing + PI).rem_euclid(TAU) - PI;
        Some(angles.with_x(*bearing))
    };
    smoothed.scan(0.0, look).collect()
}
