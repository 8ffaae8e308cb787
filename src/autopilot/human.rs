//! Pilots that look only a moment ahead, and then fumble what they meant to do. They set the medals
//! that a person can win.

use glam::{DVec2, DVec3};

use super::search::{Node, Search};
use super::{DECISION_TICKS, Moves, Task};
use crate::math::{Random, Vector, trig};
use crate::sim::{self, Button, Buttons, Command, DT, State};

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
    [(Human::EXPERT, 1, 1.0), (Human::PRACTISED, 1, 1.05), (Human::CLUMSY, 2, 1.2)].map(
        |(pilot, place, spare)| {
            let mut times: Vec<f64> = (0..TRIES)
                .map(|attempt| pilot.fly(task, attempt).unwrap_or(f64::INFINITY))
                .collect();
            times.sort_by(f64::total_cmp);
            ahead = ((times[place] * spare).clamp(ahead * 1.12, ahead * 1.8) * 10.0).ceil() / 10.0;
            ahead
        },
    )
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
            anchors: 4,
            random: Random::new(attempt, "intentions", 0),
            ticks: 0,
        };
        let (mut state, mut errors, mut events) =
            (task.start.clone(), Random::new(attempt, "errors", 0), Vec::new());
        let (mut furthest, mut reached_at) = (0.0, 0.0);
        while state.seconds() < task.guide.length() / SLOWEST {
            let along = task.guide.locate(&state).0;
            let is_lost = task.guide.has_missed(&state) || state.seconds() > reached_at + PATIENCE;
            if along > furthest + 5.0 || is_lost {
                (furthest, reached_at) = (if is_lost { 0.0 } else { along }, state.seconds());
            }
            let command = match is_lost {
                true => {
                    Command::new(Buttons::default().with(Button::Back), DVec3::ZERO, DVec2::ZERO)
                }
                false => self.fumble(intention(&mut search, &state), &mut errors),
            };
            for _ in 0..DECISION_TICKS + (errors.between(0.0, self.lateness) / DT) as u32 {
                sim::step(&mut state, command, task.world, task.tuning, &mut events);
                if state.race.finished {
                    return Some(state.race.seconds);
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

/// The first decision of the best line that it can see, three decisions ahead.
fn intention(search: &mut Search, state: &State) -> Command {
    let mut layers = vec![vec![Node::root(state.clone())]];
    while layers.len() <= 3 && !layers[layers.len() - 1][0].state.race.finished {
        match search.deepen(&layers[layers.len() - 1], 2) {
            next if next.is_empty() => break,
            next => layers.push(next),
        }
    }
    let first = layers[1..].iter().rev().fold((0, Command::default()), |(index, _), layer| {
        (layer[index].parent, layer[index].command)
    });
    first.1
}
