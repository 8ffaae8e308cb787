//! A beam search on copies of the state. When every line of play fails, it backs up and tries again.

use super::{DECISION_TICKS, Moves, Task, Trick};
use crate::math::Random;
use crate::sim::{self, Command, Event, Rope, State};

const WIDTH: usize = 10;
const ANCHORS: usize = 6;
/// The most ticks that it may simulate for each metre of a course.
const TICKS_A_METRE: f64 = 2500.0;
/// What a hard hit, a soft one and a tick on the ground count as (m).
const HARD_HIT: f64 = 400.0;
const BUMP: f64 = 12.0;
const GROUNDED: f64 = 0.5;

pub(super) struct Node {
    pub state: State,
    /// What led here, and from which node of the layer before.
    pub command: Command,
    pub parent: usize,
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
    let mut search =
        Search { task, moves, anchors: ANCHORS, random: Random::new(0, "autopilot", 0), ticks: 0 };
    let mut layers = vec![vec![Node::root(task.start.clone())]];
    // How deep it was when it last failed, and how often it has failed since it got past there.
    let (mut barrier, mut failures) = (0, 0);
    while !layers[layers.len() - 1][0].state.race.finished
        && (search.ticks as f64) < TICKS_A_METRE * task.guide.length()
    {
        let next = search.deepen(&layers[layers.len() - 1], WIDTH * (1 + failures).min(4));
        let last = &layers[layers.len() - 1][0];
        // A hard hit is put up with only after it has tried several other ways.
        if next
            .first()
            .is_some_and(|best| best.blemishes < last.blemishes + HARD_HIT || failures >= 4)
        {
            layers.push(next);
            failures = if layers.len() > barrier + 2 { 0 } else { failures };
        } else {
            failures += 1;
            barrier = barrier.max(layers.len());
            layers.truncate(layers.len().saturating_sub(2 + 2 * failures).max(1));
        }
    }

    let (mut commands, mut index) = (Vec::new(), 0);
    for pair in layers.windows(2).rev() {
        let node = &pair[1][index];
        index = node.parent;
        commands.extend((pair[0][index].state.tick..node.state.tick).map(|_| node.command));
    }
    commands.reverse();
    commands
}

impl Node {
    pub fn root(state: State) -> Self {
        Self { state, command: Command::default(), parent: 0, cost: 0.0, blemishes: 0.0 }
    }

    /// Two that are this alike would only repeat each other's futures.
    fn is_like(&self, other: &Self) -> bool {
        let (one, two) = (&self.state, &other.state);
        one.ball.position.distance(two.ball.position) < 2.0
            && one.ball.velocity.distance(two.ball.velocity) < 5.0
    }
}

impl Search<'_> {
    /// The best `width` of what one more decision leads to, best first.
    pub fn deepen(&mut self, layer: &[Node], width: usize) -> Vec<Node> {
        let mut children = Vec::new();
        for (parent, node) in layer.iter().enumerate() {
            for command in self.moves.from(&node.state, self.task, self.anchors, &mut self.random) {
                children.extend(self.follow(node, parent, command));
            }
        }
        children.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut kept: Vec<Node> = Vec::new();
        for child in children {
            if kept.len() < width && !kept.iter().any(|other| other.is_like(&child)) {
                kept.push(child);
            }
        }
        kept
    }

    /// `None` if it misses a ring, or wraps when it may not.
    fn follow(&mut self, from: &Node, parent: usize, command: Command) -> Option<Node> {
        let Task { world, tuning, guide, .. } = self.task;
        let (mut state, mut blemishes, mut events) =
            (from.state.clone(), from.blemishes, Vec::new());
        for _ in 0..DECISION_TICKS {
            sim::step(&mut state, command, world, tuning, &mut events);
            self.ticks += 1;
            if self.moves.shuns.contains(&Trick::Wrap) && state.ropes().any(Rope::is_bent) {
                return None;
            }
            let hits = events.iter().filter(|event| matches!(event, Event::Hit { .. }));
            blemishes +=
                hits.map(|hit| if hit.is_hard_hit() { HARD_HIT } else { BUMP }).sum::<f64>()
                    + GROUNDED * f64::from(state.grounded);
            if state.race.finished {
                // Better than any that has yet to finish, unless it crashed to get here.
                let cost = blemishes - HARD_HIT + f64::from(state.tick - from.state.tick);
                return Some(Node { state, command, parent, cost, blemishes });
            }
        }
        (!guide.has_missed(&state)).then(|| Node {
            cost: guide.cost(&state, world, tuning) + blemishes,
            state,
            command,
            parent,
            blemishes,
        })
    }
}
