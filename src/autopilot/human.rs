//! Pilots that look only a moment ahead, and then fumble what they meant to do. They set the medals
//! that a person can win.

use glam::{DVec2, DVec3};

use super::guide::Headway;
use super::search::{Node, Search, best_line};
use super::{Moves, Task};
use crate::math::{Random, Vector, trig};
use crate::sim::{self, Button, Buttons, Command, DT, Side, State};

#[derive(Clone, Copy)]
pub struct Human {
    moves: Moves<'static>,
    /// The most that its aim and its steering are off (degrees).
    aim_error: f64,
    /// The most that it is late with its next decision (s).
    lateness: f64,
}

/// It gives up on a course that it takes at less than this (m/s).
const SLOWEST: f64 = 13.0;
/// After this long without headway it goes back to the last ring (s).
const PATIENCE: f64 = 3.0;
const TRIES: u64 = 3;

/// Gold, silver and bronze (s): each pilot's middle run of three, or for bronze its slowest.
/// Each is kept well behind the last, and a pilot that cannot finish is simply put further behind.
pub fn medal_times(task: &Task, autopilot: f64) -> [f64; 3] {
    let mut ahead = autopilot;
    let [gold, silver, bronze] =
        task.style.medal_limits.map(|limits| limits.map(|it| it * autopilot));
    [
        (Human::EXPERT, 1, 1.0, gold),
        (Human::PRACTISED, 1, 1.05, silver),
        (Human::CLUMSY, 2, 1.2, bronze),
    ]
    .map(|(pilot, place, spare, [least, most])| {
        let mut times: Vec<f64> =
            (0..TRIES).map(|attempt| pilot.fly(task, attempt).unwrap_or(f64::INFINITY)).collect();
        times.sort_by(f64::total_cmp);
        let time = (times[place] * spare).clamp(least, most).clamp(ahead * 1.12, ahead * 1.8);
        ahead = (time * 10.0).ceil() / 10.0;
        ahead
    })
}

impl Human {
    pub const EXPERT: Self =
        Self { moves: Moves { reach: 95.0, ..Moves::ALL }, aim_error: 2.0, lateness: 0.05 };
    pub const PRACTISED: Self =
        Self { moves: Moves { reach: 70.0, ..Moves::ALL }, aim_error: 5.0, lateness: 0.15 };
    pub const CLUMSY: Self =
        Self { moves: Moves { reach: 55.0, ..Moves::HOOKS_ONLY }, aim_error: 8.0, lateness: 0.3 };

    #[cfg(test)]
    pub fn without(self, shuns: &'static [super::Trick]) -> Self {
        Self { moves: Moves { shuns, ..self.moves }, ..self }
    }

    /// Its time, if it finishes. Each `attempt` has errors of its own.
    pub fn fly(self, task: &Task, attempt: u64) -> Option<f64> {
        let mut search = Search {
            task,
            moves: self.moves,
            anchors: task.style.human_beam.anchors,
            random: Random::new(attempt, "intentions", 0),
            ticks: 0,
        };
        let (mut state, mut errors, mut events) =
            (task.start.clone(), Random::new(attempt, "errors", 0), Vec::new());
        let mut headway = Headway::default();
        while state.seconds() < task.guide.length() / SLOWEST {
            let is_lost = task.guide.has_missed(&state) || headway.is_stuck(&state, PATIENCE);
            headway = if is_lost {
                Headway::from_scratch(&state)
            } else {
                headway.after(&state, &task.guide)
            };
            let back =
                Command::new(Buttons::default().with(Button::Back), DVec3::ZERO, DVec2::ZERO);
            let plan = if is_lost { vec![back] } else { intention(&mut search, &state) };
            for (index, &meant) in plan.iter().enumerate() {
                let command = if is_lost { meant } else { self.fumble(meant, &mut errors) };
                let is_last = index + 1 == plan.len();
                let late = if is_last { errors.between(0.0, self.lateness) } else { 0.0 };
                for _ in 0..task.style.decision_ticks + (late / DT) as u32 {
                    sim::step(&mut state, command, task.world, task.tuning, &mut events);
                    if state.race.finished {
                        return Some(state.race.seconds);
                    }
                }
            }
        }
        None
    }

    fn fumble(self, meant: Command, random: &mut Random) -> Command {
        let most = self.aim_error.to_radians();
        let aim = trig::rotated(
            meant.aim(),
            random.direction().across(meant.aim()).normalize_or(DVec3::Y),
            most * random.unit().sqrt(),
        );
        let movement = trig::rotated(meant.movement(), DVec3::Y, random.between(-most, most));
        Command::new(meant.buttons, aim, DVec2::new(movement.x, movement.z))
    }
}

/// The first decisions of the best line that it can see. They end at its first shot, since an error
/// of aim makes the rest of the line void.
fn intention(search: &mut Search, state: &State) -> Vec<Command> {
    let style = search.task.style;
    let mut layers = vec![vec![Node::root(state.clone())]];
    while layers.len() <= style.foresight && !layers[layers.len() - 1][0].state.race.finished {
        match search.deepen(&layers[layers.len() - 1], style.human_beam.width) {
            next if next.is_empty() => break,
            next => layers.push(next),
        }
    }
    let mut line: Vec<Command> = best_line(&layers).iter().map(|node| node.command).collect();
    let fires = |before: &Command, command: &Command| {
        Side::BOTH.iter().any(|side| command.holds(side.button()) && !before.holds(side.button()))
    };
    let befores = [&state.command].into_iter().chain(&line);
    let shot = befores.zip(&line).position(|(before, command)| fires(before, command));
    let length = shot.map_or(line.len(), |shot| shot + 1).clamp(1, style.commitment);
    // With no line at all, it lets go of everything.
    line.resize(length, Command::default());
    line
}
