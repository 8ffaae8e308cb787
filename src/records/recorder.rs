//! Records a run as it is played, so that it can be saved or rewound.

use glam::DVec2;

use super::track::{Sample, TICKS_PER_SAMPLE, Track};
use super::{Day, Header, Practice, Run, plain_name};
use crate::city::{CityId, Course, Slot};
use crate::math::hex;
use crate::sim::{self, Command, Event, State, TICKS_PER_SECOND, Tuning};
use crate::world::World;

/// The longest run that can be saved: an hour.
pub const MAX_TICKS: u32 = 3600 * TICKS_PER_SECOND;
/// A past state is rebuilt by replaying commands from the snapshot before it.
const TICKS_PER_SNAPSHOT: u32 = 60;
/// Memory for two minutes is reserved at the start, so that an ordinary run's ticks never allocate.
const RESERVED_TICKS: u32 = 120 * TICKS_PER_SECOND;

pub struct Recorder {
    pub practice: Vec<Practice>,
    /// The clock at each ring (ms).
    pub splits: Vec<u32>,
    /// The hash of the state at each ring.
    pub ring_hashes: Vec<u64>,
    /// The tick at which `commands`, `samples` and `snapshots` start. It is 0 until play has gone on
    /// for over an hour, when the older half of each is dropped.
    first_tick: u32,
    commands: Vec<Command>,
    samples: Vec<Sample>,
    snapshots: Vec<State>,
    /// The hash of the state at the last ring, once the run has finished.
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
            splits: Vec::with_capacity(64),
            ring_hashes: Vec::with_capacity(64),
            first_tick: 0,
            commands: Vec::with_capacity(RESERVED_TICKS as usize),
            samples: with_room(Sample::of(start, look), RESERVED_TICKS / TICKS_PER_SAMPLE),
            snapshots: with_room(start.clone(), RESERVED_TICKS / TICKS_PER_SNAPSHOT),
            finish: None,
        }
    }

    /// Plays and records `commands` from the start of a course. `look` gives the camera at each tick,
    /// and `watch` is called after each tick.
    pub fn replay(
        course: &Course,
        tuning: &Tuning,
        commands: &[Command],
        look: impl Fn(u32) -> DVec2,
        mut watch: impl FnMut(&State, &[Event]),
    ) -> Self {
        let (mut state, mut events) = (State::resting_on(course.start, &course.world), Vec::new());
        let mut recorder = Self::new(&state, look(0));
        for &command in commands {
            sim::step(&mut state, command, &course.world, tuning, &mut events);
            recorder.record(&state, &events, look(state.tick));
            watch(&state, &events);
        }
        recorder
    }

    /// Records the tick that led to `state`. Recording stops at the last ring.
    pub fn record(&mut self, state: &State, events: &[Event], look: DVec2) {
        if self.finish.is_some() {
            return;
        }
        if self.commands.len() == MAX_TICKS as usize {
            self.drop_oldest(MAX_TICKS / 2);
        }
        self.commands.push(state.command);
        self.splits.extend(events.iter().filter_map(|event| match event {
            Event::Ring { seconds, .. } => Some((seconds * 1000.0).round() as u32),
            _ => None,
        }));
        self.ring_hashes.resize_with(self.splits.len(), || state.hash());
        self.finish = state.race.finished.then(|| state.hash());
        if state.tick.is_multiple_of(TICKS_PER_SAMPLE) || state.race.finished {
            self.samples.push(Sample::of(state, look));
        }
        if state.tick.is_multiple_of(TICKS_PER_SNAPSHOT) {
            self.snapshots.push(state.clone());
        }
    }

    pub fn note(&mut self, practice: Practice) {
        if !self.practice.contains(&practice) {
            self.practice.push(practice);
        }
    }

    /// Whether play has gone on for longer than a run file can hold.
    pub fn is_too_long(&self) -> bool {
        self.first_tick > 0
    }

    /// The state at `tick`, which is clamped to what has been recorded.
    pub fn state_at(&self, tick: u32, world: &World, tuning: &Tuning) -> State {
        let ticks = (tick.saturating_sub(self.first_tick) as usize).min(self.commands.len());
        let snapshot = ticks / TICKS_PER_SNAPSHOT as usize;
        let (mut state, mut events) = (self.snapshots[snapshot].clone(), Vec::new());
        for &command in &self.commands[snapshot * TICKS_PER_SNAPSHOT as usize..ticks] {
            sim::step(&mut state, command, world, tuning, &mut events);
        }
        state
    }

    /// Forgets what came after `tick`, and returns the state then. A finished run goes back at least
    /// one tick, so that it is unfinished again.
    pub fn rewind(&mut self, tick: u32, world: &World, tuning: &Tuning) -> State {
        let latest = self.commands.len() as u32 - u32::from(self.finish.take().is_some());
        let kept = tick.saturating_sub(self.first_tick).min(latest);
        let state = self.state_at(self.first_tick + kept, world, tuning);
        self.commands.truncate(kept as usize);
        self.samples.truncate((kept / TICKS_PER_SAMPLE) as usize + 1);
        self.snapshots.truncate((kept / TICKS_PER_SNAPSHOT) as usize + 1);
        self.splits.truncate(state.race.rings);
        self.ring_hashes.truncate(state.race.rings);
        state
    }

    pub fn track(&self) -> Track {
        Track(self.samples.clone())
    }

    /// The recorded run, if it has finished within an hour.
    pub fn run(&self, name: &str, course: &Course, tuning: &Tuning) -> Option<Run> {
        let CityId { seed, blocks, edition } = course.data.city;
        let is_custom = matches!(course.id.slot, Slot::Custom(_));
        let header = Header {
            hash: hex(self.finish.filter(|_| !self.is_too_long())?),
            name: plain_name(name),
            date: Day::today().date(),
            seed,
            blocks,
            course: course.id.slot.number().unwrap_or(0),
            fit: course.id.fit,
            custom_course: is_custom.then(|| course.data.clone().into()),
            edition: edition.number(),
            rules: edition.rules_version(),
            layout: edition.layout().version,
            tuning: tuning.entries().map(|(key, value)| (key.into(), value)).collect(),
            practice: self.practice.clone(),
            splits: self.splits.clone(),
            ring_hashes: self.ring_hashes.iter().copied().map(hex).collect(),
            medals: None,
        };
        Some(Run { header, commands: self.commands.clone(), track: self.track() })
    }

    /// `ticks` must be a whole number of snapshots.
    fn drop_oldest(&mut self, ticks: u32) {
        self.first_tick += ticks;
        self.commands.drain(..ticks as usize);
        self.samples.drain(..(ticks / TICKS_PER_SAMPLE) as usize);
        self.snapshots.drain(..(ticks / TICKS_PER_SNAPSHOT) as usize);
    }
}
