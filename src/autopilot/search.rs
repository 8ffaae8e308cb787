//! A beam search on copies of the state. When every line of play fails, it backs up and tries again.

use super::cost::cost;
use super::guide::Headway;
use super::{Moves, Task, Trick};
use crate::math::Random;
use crate::sim::{self, Button, Command, DT, Event, Rope, Side, State};

/// The most ticks that it may simulate for each metre of a course.
const TICKS_A_METRE: f64 = 2500.0;
/// The unit in which it backs up after a failure: 0.4 s.
const BACK_UP_TICKS: u32 = 48;
/// Swings are sorted into stages of this many ticks, up to the last.
const STAGE_TICKS: u32 = 48;
const LAST_STAGE: u32 = 5;
/// Two states are alike within these: of position (m), of velocity (m/s) and of their anchors (m).
const ALIKE: [f64; 3] = [2.0, 5.0, 8.0];
/// What a hard hit, a soft one and a tick on the ground count as (m).
const HARD_HIT: f64 = 400.0;
const BUMP: f64 = 12.0;
const GROUNDED: f64 = 0.5;

pub(super) struct Node {
    pub state: State,
    /// What led here, and from which node of the layer before.
    pub command: Command,
    pub parent: usize,
    /// The ticks for which each hook's button has been held.
    pub held: [u32; 2],
    headway: Headway,
    /// Lower is better.
    cost: f64,
    /// The part of the cost that it can never shed.
    blemishes: f64,
}

pub(super) struct Search<'a> {
    pub task: &'a Task<'a>,
    pub moves: Moves<'a>,
    pub anchors: usize,
    pub random: Random,
    pub ticks: u64,
}

/// The command for each tick of the best run found. If it found no way round, they stop short.
pub fn fly(task: &Task, moves: Moves) -> Vec<Command> {
    let beam = task.style.beam;
    let mut search = Search {
        task,
        moves,
        anchors: beam.anchors,
        random: Random::new(0, "autopilot", 0),
        ticks: 0,
    };
    let mut layers = vec![vec![Node::root(task.start.clone())]];
    // It backs up by time, however short its decisions are.
    let stride = (BACK_UP_TICKS / task.style.decision_ticks) as usize;
    // How deep it was when it last failed, and how often it has failed since it got past there.
    let (mut barrier, mut failures) = (0, 0);
    while !layers[layers.len() - 1][0].state.race.finished
        && (search.ticks as f64) < TICKS_A_METRE * task.guide.length()
    {
        let next = search.deepen(&layers[layers.len() - 1], beam.width * (1 + failures).min(4));
        let last = &layers[layers.len() - 1][0];
        // A hard hit is put up with only after it has tried several other ways.
        if next
            .first()
            .is_some_and(|best| best.blemishes < last.blemishes + HARD_HIT || failures >= 4)
        {
            layers.push(next);
            failures = if layers.len() > barrier + 2 * stride { 0 } else { failures };
        } else {
            failures += 1;
            barrier = barrier.max(layers.len());
            layers.truncate(layers.len().saturating_sub((2 + 2 * failures) * stride).max(1));
        }
    }

    let mut commands = Vec::new();
    for node in best_line(&layers) {
        commands.resize((node.state.tick - task.start.tick) as usize, node.command);
    }
    commands
}

/// The nodes that lead to the best of the last layer, in order and without the root.
pub(super) fn best_line(layers: &[Vec<Node>]) -> Vec<&Node> {
    let (mut line, mut index) = (Vec::new(), 0);
    for layer in layers[1..].iter().rev() {
        line.push(&layer[index]);
        index = layer[index].parent;
    }
    line.reverse();
    line
}

impl Node {
    pub fn root(state: State) -> Self {
        Self {
            state,
            command: Command::default(),
            parent: 0,
            held: [0; 2],
            headway: Headway::default(),
            cost: 0.0,
            blemishes: 0.0,
        }
    }

    /// How far into a swing it is: 0 with no hook out, and then 1 more for each `STAGE_TICKS`.
    fn stage(&self) -> u32 {
        self.held[0].max(self.held[1]).div_ceil(STAGE_TICKS).min(LAST_STAGE)
    }

    /// Two that are this alike would only repeat each other's futures.
    fn is_like(&self, other: &Self, task: &Task) -> bool {
        let (one, two, [position, velocity, anchors]) = (&self.state, &other.state, ALIKE);
        let is_same_hold = self.held == other.held
            && one.command.holds(Button::Boost) == two.command.holds(Button::Boost)
            && one.ropes().zip(two.ropes()).all(|(a, b)| a.anchor.distance(b.anchor) < anchors);
        (is_same_hold || !task.style.plans_swings)
            && one.ball.position.distance(two.ball.position) < position
            && one.ball.velocity.distance(two.ball.velocity) < velocity
    }
}

impl Search<'_> {
    /// The best `width` of what one more decision leads to, best first.
    pub fn deepen(&mut self, layer: &[Node], width: usize) -> Vec<Node> {
        // A node is large, so the children are boxed to be sorted.
        let mut children = Vec::new();
        for (parent, node) in layer.iter().enumerate() {
            for command in self.moves.from(&node.state, self.task, self.anchors, &mut self.random) {
                children.extend(self.follow(node, parent, command).map(Box::new));
            }
        }
        children.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        // No one stage of a swing may crowd out the others.
        let share =
            if self.task.style.plans_swings { width.div_ceil(LAST_STAGE as usize) } else { width };
        let mut kept: Vec<Node> = Vec::new();
        for child in children {
            let peers = kept.iter().filter(|other| other.stage() == child.stage());
            if kept.len() < width
                && peers.count() < share
                && !kept.iter().any(|other| other.is_like(&child, self.task))
            {
                kept.push(*child);
            }
        }
        kept
    }

    /// `None` if it loses its way, or wraps or holds on when it may not.
    fn follow(&mut self, from: &Node, parent: usize, command: Command) -> Option<Node> {
        let Task { world, tuning, guide, style, .. } = self.task;
        let held = Side::BOTH.map(|side| {
            u32::from(command.holds(side.button()))
                * (from.held[side as usize] + style.decision_ticks)
        });
        if held.iter().any(|&ticks| f64::from(ticks) * DT > self.moves.longest_hold + DT / 2.0) {
            return None;
        }
        let (mut state, mut blemishes, mut events) =
            (from.state.clone(), from.blemishes, Vec::new());
        for _ in 0..style.decision_ticks {
            sim::step(&mut state, command, world, tuning, &mut events);
            self.ticks += 1;
            if self.moves.shuns.contains(&Trick::Wrap) && state.ropes().any(Rope::is_bent) {
                return None;
            }
            let shots = events.iter().filter(|event| matches!(event, Event::Fired { .. }));
            let hits = events.iter().filter(|event| matches!(event, Event::Hit { .. }));
            blemishes +=
                hits.map(|hit| if hit.is_hard_hit() { HARD_HIT } else { BUMP }).sum::<f64>()
                    + style.shot_cost * shots.count() as f64
                    + GROUNDED * f64::from(state.grounded);
            if state.race.finished {
                // Better than any that has yet to finish, unless it crashed to get here.
                let cost = blemishes - HARD_HIT + f64::from(state.tick - from.state.tick);
                return Some(Node {
                    state,
                    command,
                    parent,
                    held,
                    headway: from.headway,
                    cost,
                    blemishes,
                });
            }
        }
        let headway = from.headway.after(&state, guide);
        let is_lost = guide.has_missed(&state) || headway.is_stuck(&state, style.patience);
        (!is_lost).then(|| Node {
            cost: cost(&state, self.task) + blemishes,
            state,
            command,
            parent,
            held,
            headway,
            blemishes,
        })
    }
}
