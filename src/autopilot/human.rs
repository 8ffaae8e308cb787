//! Simulates human pilots, which plan only a moment ahead and then act with errors of aim and
//! timing. Their times set the medals that a person can win.

use glam::{DVec2, DVec3};

use super::search::{Node, Search, best_path};
use super::stall::StallDetector;
use super::{CourseTask, Moves};
use crate::math::{Random, Vector, trig};
use crate::sim::{self, Button, Buttons, Command, DT, Event, Side, State};

#[derive(Clone, Copy)]
pub struct HumanPilot {
    moves: Moves<'static>,
    /// The largest error in the pilot's aim and steering (degrees).
    aim_error: f64,
    /// The longest delay before the pilot's next decision (s).
    lateness: f64,
    /// The speed that the pilot knows not to exceed (m/s).
    top_speed: f64,
    /// Whether the pilot takes more care as it nears a ring.
    concentrates: bool,
}

/// A pilot gives up when it can no longer average this speed over the course (m/s).
const MIN_MEAN_SPEED: f64 = 13.0;
/// After this long with no progress, a pilot goes back to the last ring (s).
const STALL_TIMEOUT: f64 = 3.0;
/// Within this distance of a ring, a pilot that concentrates weighs twice as many plans (m).
const CONCENTRATION_DISTANCE: f64 = 70.0;
/// How many times each pilot flies a course to set its medal.
const ATTEMPTS: u64 = 3;
/// A medal's upper limit is at least this many times its pilot's best time.
const BEST_ATTEMPT_MARGIN: f64 = 1.15;

/// The gold, silver and bronze times (s), given the autopilot's time. Gold and silver come from a
/// pilot's median of three attempts, and bronze from the slowest. Each medal is clamped to between
/// 1.12 and 1.8 times the one before, which also covers a pilot that never finishes.
///
/// Each time comes with the commands of the attempt that was nearest to it, if any finished.
pub fn time_medals(task: &CourseTask, autopilot: f64) -> [(f64, Option<Vec<Command>>); 3] {
    let (mut previous, mut finished) = (autopilot, Vec::new());
    let [gold, silver, bronze] =
        task.style.medal_limits.map(|limits| limits.map(|it| it * autopilot));
    // Each row is a pilot, which of its times counts (0 is the best), a factor on that time, and the
    // limits of the medal.
    let medals = [
        (HumanPilot::EXPERT, 1, 1.0, gold),
        (HumanPilot::PRACTISED, 1, 1.05, silver),
        (HumanPilot::CLUMSY, 2, 1.2, bronze),
    ]
    .map(|(pilot, rank, margin, [least, most])| {
        let flights: Vec<_> = (0..ATTEMPTS).map(|attempt| pilot.record(task, attempt)).collect();
        let mut times: Vec<f64> =
            flights.iter().map(|flight| flight.as_ref().map_or(f64::INFINITY, |it| it.0)).collect();
        finished.extend(flights.into_iter().flatten());
        times.sort_by(f64::total_cmp);
        // On a hard course the limit gives way, so that the pilot can still win its own medal.
        let most = most.max(BEST_ATTEMPT_MARGIN * times[0]);
        let time = (times[rank] * margin).clamp(least, most).clamp(previous * 1.12, previous * 1.8);
        previous = (time * 10.0).ceil() / 10.0;
        previous
    });
    medals.map(|medal| {
        let nearest =
            finished.iter().min_by(|a, b| (a.0 - medal).abs().total_cmp(&(b.0 - medal).abs()));
        (medal, nearest.map(|(_, commands)| commands.clone()))
    })
}

impl HumanPilot {
    pub const EXPERT: Self = Self {
        moves: Moves { reach: 95.0, ..Moves::ALL },
        aim_error: 2.0,
        lateness: 0.05,
        top_speed: 55.0,
        concentrates: true,
    };
    pub const PRACTISED: Self = Self {
        moves: Moves { reach: 70.0, ..Moves::ALL },
        aim_error: 5.0,
        lateness: 0.15,
        top_speed: 44.0,
        concentrates: true,
    };
    pub const CLUMSY: Self = Self {
        moves: Moves { reach: 55.0, ..Moves::HOOKS_ONLY },
        aim_error: 8.0,
        lateness: 0.3,
        top_speed: f64::INFINITY,
        concentrates: false,
    };

    #[cfg(test)]
    pub fn without(self, forbidden: &'static [super::Trick]) -> Self {
        Self { moves: Moves { forbidden, ..self.moves }, ..self }
    }

    /// Flies the course, and returns the time if the pilot finishes.
    #[cfg(test)]
    pub fn fly(self, task: &CourseTask, attempt: u64) -> Option<f64> {
        self.record(task, attempt).map(|(seconds, _)| seconds)
    }

    /// Flies the course, and returns the time and the commands if the pilot finishes. `attempt` seeds
    /// the errors.
    fn record(self, task: &CourseTask, attempt: u64) -> Option<(f64, Vec<Command>)> {
        let mut search = Search {
            task,
            moves: self.moves,
            anchors: task.style.human_beam.anchors,
            top_speed: self.top_speed,
            random: Random::new(attempt, "intentions", 0),
            ticks: 0,
        };
        let (mut state, mut errors, mut events) =
            (task.start.clone(), Random::new(attempt, "errors", 0), Vec::new());
        let (mut stall_detector, mut commands) = (StallDetector::default(), Vec::new());
        while state.seconds() < task.budgeted_length() / MIN_MEAN_SPEED && !(task.is_cancelled)() {
            let is_lost = task.centerline.has_missed(&state)
                || stall_detector.is_stuck(&state, STALL_TIMEOUT);
            stall_detector = if is_lost {
                StallDetector::restarted(&state)
            } else {
                stall_detector.updated(&state, &task.centerline)
            };
            let back =
                Command::new(Buttons::default().with(Button::Back), DVec3::ZERO, DVec2::ZERO);
            let plan = if is_lost {
                vec![back]
            } else {
                plan_ahead(&mut search, &state, self.concentrates)
            };
            for (index, &planned) in plan.iter().enumerate() {
                let command = if is_lost { planned } else { self.add_errors(planned, &mut errors) };
                let is_last = index + 1 == plan.len();
                let late = if is_last { errors.between(0.0, self.lateness) } else { 0.0 };
                for _ in 0..task.style.decision_ticks + (late / DT) as u32 {
                    sim::step(&mut state, command, task.world, task.tuning, &mut events);
                    commands.push(command);
                    if state.race.finished {
                        return Some((state.race.seconds, commands));
                    }
                    if events.iter().any(|event| matches!(event, Event::Splashed { .. })) {
                        stall_detector = StallDetector::restarted(&state);
                    }
                }
            }
        }
        None
    }

    /// Adds random errors to the aim and the steering of a command.
    fn add_errors(self, planned: Command, random: &mut Random) -> Command {
        let most = self.aim_error.to_radians();
        let aim = trig::rotated(
            planned.aim(),
            random.direction().across(planned.aim()).normalize_or(DVec3::Y),
            most * random.unit().sqrt(),
        );
        let movement = trig::rotated(planned.movement(), DVec3::Y, random.between(-most, most));
        Command::new(planned.buttons, aim, DVec2::new(movement.x, movement.z))
    }
}

/// The first few commands of the best sequence that a short beam search finds. They end at the
/// first shot, because an error of aim there invalidates the rest.
fn plan_ahead(search: &mut Search, state: &State, concentrates: bool) -> Vec<Command> {
    let style = search.task.style;
    let centerline = &search.task.centerline;
    let to_ring = centerline.next_ring_at(state) - centerline.locate(state).0;
    let is_near_ring = concentrates && style.leaves_streets && to_ring < CONCENTRATION_DISTANCE;
    let width = style.human_beam.width * if is_near_ring { 2 } else { 1 };
    let mut layers = vec![vec![Node::root(state.clone())]];
    while layers.len() <= style.planned_decisions
        && !layers[layers.len() - 1][0].state.race.finished
    {
        match search.expand(&layers[layers.len() - 1], width) {
            next if next.is_empty() => break,
            next => layers.push(next),
        }
    }
    let mut commands: Vec<Command> = best_path(&layers).iter().map(|node| node.command).collect();
    let fires = |before: &Command, command: &Command| {
        Side::BOTH.iter().any(|side| command.holds(side.button()) && !before.holds(side.button()))
    };
    let befores = [&state.command].into_iter().chain(&commands);
    let shot = befores.zip(&commands).position(|(before, command)| fires(before, command));
    let length = shot.map_or(commands.len(), |shot| shot + 1).clamp(1, style.played_decisions);
    // If the search found nothing, the pilot releases every button.
    commands.resize(length, Command::default());
    commands
}
