//! Keeps a run as it is played, so that it can be saved or wound back.

use glam::DVec2;

use super::track::{Sample, TICKS_A_SAMPLE, Track};
use super::{Header, Practice, Run, plain_name, today};
use crate::city::{City, CityId};
use crate::math::hex;
use crate::sim::{self, Command, Event, State, TICKS_PER_SECOND, Tuning};
use crate::world::World;

/// An hour.
pub const MOST_TICKS: u32 = 3600 * TICKS_PER_SECOND;
/// Winding back plays again from the last of these.
const TICKS_A_SNAPSHOT: u32 = 60;

/// A run of up to this many ticks is recorded without asking for memory: two minutes.
const ROOM: u32 = 120 * TICKS_PER_SECOND;

pub struct Recorder {
    pub practice: Vec<Practice>,
    /// The clock at each ring (ms).
    pub splits: Vec<u32>,
    /// The hash of the state at each ring.
    pub ring_hashes: Vec<u64>,
    commands: Vec<Command>,
    samples: Vec<Sample>,
    snapshots: Vec<State>,
    /// The hash at the last ring.
    finish: Option<u64>,
}

fn with_room<T>(first: T, more: u32) -> Vec<T> {
    let mut list = vec![first];
    list.reserve(more as usize);
    list
}

impl Recorder {
    /// `look` is the camera's bearing and elevation.
    pub fn new(start: &State, look: DVec2) -> Self {
        Self {
            practice: Vec::new(),
            splits: Vec::with_capacity(8),
            ring_hashes: Vec::with_capacity(8),
            commands: Vec::with_capacity(ROOM as usize),
            samples: with_room(Sample::of(start, look), ROOM / TICKS_A_SAMPLE),
            snapshots: with_room(start.clone(), ROOM / TICKS_A_SNAPSHOT),
            finish: None,
        }
    }

    /// Plays `commands` from the start of a course, showing `watch` each tick.
    pub fn replay(
        city: &City,
        course: usize,
        tuning: &Tuning,
        commands: &[Command],
        look: impl Fn(u32) -> DVec2,
        mut watch: impl FnMut(&State, &[Event]),
    ) -> Self {
        let world = city.world_for(Some(course));
        let (mut state, mut events) =
            (State::resting_on(city.courses[course].start, &world), Vec::new());
        let mut recorder = Self::new(&state, look(0));
        for &command in commands {
            sim::step(&mut state, command, &world, tuning, &mut events);
            recorder.record(&state, &events, look(state.tick));
            watch(&state, &events);
        }
        recorder
    }

    /// Notes the tick that led to `state`. It stops at the last ring, or after an hour.
    pub fn record(&mut self, state: &State, events: &[Event], look: DVec2) {
        if self.finish.is_some() || state.tick > MOST_TICKS {
            return;
        }
        self.commands.push(state.command);
        self.splits.extend(events.iter().filter_map(|event| match event {
            Event::Ring { seconds, .. } => Some((seconds * 1000.0).round() as u32),
            _ => None,
        }));
        self.ring_hashes.resize_with(self.splits.len(), || state.hash());
        self.finish = state.race.finished.then(|| state.hash());
        if state.tick.is_multiple_of(TICKS_A_SAMPLE) || state.race.finished {
            self.samples.push(Sample::of(state, look));
        }
        if state.tick.is_multiple_of(TICKS_A_SNAPSHOT) {
            self.snapshots.push(state.clone());
        }
    }

    pub fn note(&mut self, practice: Practice) {
        if !self.practice.contains(&practice) {
            self.practice.push(practice);
        }
    }

    /// Forgets what came after `tick`, and returns the state then. It is always before the finish.
    pub fn rewind(&mut self, tick: u32, world: &World, tuning: &Tuning) -> State {
        let tick = tick.min(self.commands.len() as u32 - u32::from(self.finish.take().is_some()));
        self.commands.truncate(tick as usize);
        self.samples.truncate((tick / TICKS_A_SAMPLE) as usize + 1);
        self.snapshots.truncate((tick / TICKS_A_SNAPSHOT) as usize + 1);
        let (mut state, mut events) =
            (self.snapshots[self.snapshots.len() - 1].clone(), Vec::new());
        for &command in &self.commands[state.tick as usize..] {
            sim::step(&mut state, command, world, tuning, &mut events);
        }
        self.splits.truncate(state.race.rings);
        self.ring_hashes.truncate(state.race.rings);
        state
    }

    /// The run, once it has finished. `course` counts from 0.
    pub fn run(&self, name: &str, city: &City, course: usize, tuning: &Tuning) -> Option<Run> {
        let CityId { seed, blocks, edition } = city.id;
        let header = Header {
            hash: hex(self.finish?),
            name: plain_name(name),
            date: today(),
            seed,
            blocks,
            course: course + 1,
            edition: edition.number(),
            rules: edition.rules_version(),
            layout: edition.layout().version,
            tuning: tuning.entries().map(|(key, value)| (key.into(), value)).collect(),
            practice: self.practice.clone(),
            splits: self.splits.clone(),
            ring_hashes: self.ring_hashes.iter().copied().map(hex).collect(),
            medals: None,
        };
        Some(Run { header, commands: self.commands.clone(), track: Track(self.samples.clone()) })
    }
}
