//! Finds a fast run by beam search over copies of the game's state. When every branch fails, the
//! search backtracks and tries again with a wider beam.

use super::cost::cost;
use super::stall::StallDetector;
use super::{CourseTask, Moves};
use crate::math::Random;
use crate::sim::{self, Button, Command, DT, Event, Side, State};

/// The search's budget: the ticks that it may simulate for each metre of the course.
const TICKS_PER_METRE: f64 = 2500.0;
/// The search backtracks in multiples of this many ticks, which is 0.4 s.
const BACKTRACK_TICKS: u32 = 48;
/// Swings are grouped by age into stages of this many ticks. Older swings all count as
/// `LAST_STAGE`.
const STAGE_TICKS: u32 = 48;
const LAST_STAGE: u32 = 5;
/// Two states count as duplicates within these differences of position (m), velocity (m/s) and
/// anchor (m).
const DUPLICATE_TOLERANCES: [f64; 3] = [2.0, 5.0, 8.0];
/// The penalties for a hard hit, for a soft hit and for each tick on the ground (m).
const HARD_HIT: f64 = 400.0;
const SOFT_HIT: f64 = 12.0;
const GROUNDED: f64 = 0.5;

pub(super) struct Node {
    pub state: State,
    /// The command that led to this node, and the index of its parent in the previous layer.
    pub command: Command,
    pub parent: usize,
    /// The ticks for which each hook's button has been held.
    pub held: [u32; 2],
    stall_detector: StallDetector,
    /// The node's cost, including `penalty` (m). Lower is better.
    cost: f64,
    /// The penalties collected on the way to this node, which its descendants inherit (m).
    penalty: f64,
}

pub(super) struct Search<'a> {
    pub task: &'a CourseTask<'a>,
    pub moves: Moves<'a>,
    pub anchors: usize,
    /// The pilot sees no worth in going faster than this (m/s).
    pub top_speed: f64,
    pub random: Random,
    pub ticks: u64,
}

/// The command for each tick of the best run found. If the search fails, the commands are those
/// that took the most rings.
pub fn fly(task: &CourseTask, moves: Moves) -> Vec<Command> {
    let beam = task.style.beam;
    let mut search = Search {
        task,
        moves,
        anchors: beam.anchors,
        top_speed: f64::INFINITY,
        random: Random::new(0, "autopilot", 0),
        ticks: 0,
    };
    let mut layers = vec![vec![Node::root(task.start.clone())]];
    // Backtracking is measured in time, so a style with shorter decisions drops more layers.
    let stride = (BACKTRACK_TICKS / task.style.decision_ticks) as usize;
    // `barrier` is the deepest layer at which the search has failed. `failures` counts the failures
    // since it last got well past such a layer.
    let (mut barrier, mut failures) = (0, 0);
    let mut furthest = (0, Vec::new());
    while !layers[layers.len() - 1][0].state.race.finished
        && failures <= task.style.most_failures
        && !(task.is_cancelled)()
        && (search.ticks as f64) < TICKS_PER_METRE * task.budgeted_length()
    {
        let next = search.expand(&layers[layers.len() - 1], beam.width * (1 + failures).min(4));
        let last = &layers[layers.len() - 1][0];
        // A hard hit is accepted only after several attempts to avoid it.
        if next.first().is_some_and(|best| best.penalty < last.penalty + HARD_HIT || failures >= 4)
        {
            layers.push(next);
            failures = if layers.len() > barrier + 2 * stride { 0 } else { failures };
        } else {
            if last.state.race.rings > furthest.0 {
                furthest = (last.state.race.rings, commands_of(&layers, task));
            }
            failures += 1;
            barrier = barrier.max(layers.len());
            layers.truncate(layers.len().saturating_sub((2 + 2 * failures) * stride).max(1));
        }
    }
    let rings = layers[layers.len() - 1][0].state.race.rings;
    if rings < furthest.0 { furthest.1 } else { commands_of(&layers, task) }
}

/// The command for each tick on the way to the best node of the last layer.
fn commands_of(layers: &[Vec<Node>], task: &CourseTask) -> Vec<Command> {
    let mut commands = Vec::new();
    for node in best_path(layers) {
        commands.resize((node.state.tick - task.start.tick) as usize, node.command);
    }
    commands
}

/// The path to the best node of the last layer, in order and without the root.
pub(super) fn best_path(layers: &[Vec<Node>]) -> Vec<&Node> {
    let (mut path, mut index) = (Vec::new(), 0);
    for layer in layers[1..].iter().rev() {
        path.push(&layer[index]);
        index = layer[index].parent;
    }
    path.reverse();
    path
}

impl Node {
    pub fn root(state: State) -> Self {
        Self {
            stall_detector: StallDetector::restarted(&state),
            state,
            command: Command::default(),
            parent: 0,
            held: [0; 2],
            cost: 0.0,
            penalty: 0.0,
        }
    }

    /// The age of the node's swing: 0 with no hook held, and 1 more for each `STAGE_TICKS`.
    fn stage(&self) -> u32 {
        self.held[0].max(self.held[1]).div_ceil(STAGE_TICKS).min(LAST_STAGE)
    }

    /// Whether two nodes are so similar that keeping both would waste a place in the beam.
    fn is_duplicate_of(&self, other: &Self, task: &CourseTask) -> bool {
        let (one, two, [position, velocity, anchors]) =
            (&self.state, &other.state, DUPLICATE_TOLERANCES);
        let is_same_hold = self.held == other.held
            && one.command.holds(Button::Boost) == two.command.holds(Button::Boost)
            && one.ropes().zip(two.ropes()).all(|(a, b)| a.anchor.distance(b.anchor) < anchors);
        (is_same_hold || !task.style.plans_swings)
            && one.ball.position.distance(two.ball.position) < position
            && one.ball.velocity.distance(two.ball.velocity) < velocity
    }
}

impl Search<'_> {
    /// Expands `layer` by one decision, and returns the best `width` children, best first.
    pub fn expand(&mut self, layer: &[Node], width: usize) -> Vec<Node> {
        // A node is large, so the children are boxed to be sorted.
        let mut children = Vec::new();
        for (parent, node) in layer.iter().enumerate() {
            for command in
                self.moves.candidates(&node.state, self.task, self.anchors, &mut self.random)
            {
                children.extend(self.child_of(node, parent, command).map(Box::new));
            }
        }
        children.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        // Each stage of a swing gets a quota, so that no stage crowds the others out of the beam.
        let quota =
            if self.task.style.plans_swings { width.div_ceil(LAST_STAGE as usize) } else { width };
        let mut kept: Vec<Node> = Vec::new();
        for child in children {
            let peers = kept.iter().filter(|other| other.stage() == child.stage());
            if kept.len() < width
                && peers.count() < quota
                && !kept.iter().any(|other| other.is_duplicate_of(&child, self.task))
            {
                kept.push(*child);
            }
        }
        kept
    }

    /// Simulates `command` for one decision. Returns `None` if the ball gets lost or splashes, or
    /// if it does something that `moves` forbids.
    fn child_of(&mut self, from: &Node, parent: usize, command: Command) -> Option<Node> {
        let CourseTask { world, tuning, centerline, style, .. } = self.task;
        let held = Side::BOTH.map(|side| {
            u32::from(command.holds(side.button()))
                * (from.held[side as usize] + style.decision_ticks)
        });
        if held.iter().any(|&ticks| f64::from(ticks) * DT > self.moves.longest_hold + DT / 2.0) {
            return None;
        }
        let (mut state, mut penalty, mut events) = (from.state.clone(), from.penalty, Vec::new());
        for _ in 0..style.decision_ticks {
            sim::step(&mut state, command, world, tuning, &mut events);
            self.ticks += 1;
            let is_forbidden = self.moves.forbidden.iter().any(|it| it.shows_in(&state, &events));
            if is_forbidden || events.contains(&Event::Returned) {
                return None;
            }
            let shots = events.iter().filter(|event| matches!(event, Event::Fired { .. }));
            let hits = events.iter().filter(|event| matches!(event, Event::Hit { .. }));
            penalty +=
                hits.map(|hit| if hit.is_hard_hit() { HARD_HIT } else { SOFT_HIT }).sum::<f64>()
                    + style.shot_cost * shots.count() as f64
                    + GROUNDED * f64::from(state.grounded);
            if state.race.finished {
                // A finished node beats every unfinished one, unless it crashed on the way.
                let cost = penalty - HARD_HIT + f64::from(state.tick - from.state.tick);
                return Some(Node {
                    state,
                    command,
                    parent,
                    held,
                    stall_detector: from.stall_detector,
                    cost,
                    penalty,
                });
            }
        }
        let stall_detector = from.stall_detector.updated(&state, centerline);
        let is_lost =
            centerline.has_missed(&state) || stall_detector.is_stuck(&state, style.stall_timeout);
        (!is_lost).then(|| Node {
            cost: cost(&state, self.top_speed, self.moves, self.task) + penalty,
            state,
            command,
            parent,
            held,
            stall_detector,
            penalty,
        })
    }
}
