//! One player in one city: the rules, the scenery and the camera, with no window or device.

use std::sync::Arc;

use glam::DVec3;

use crate::ambient::{Ambient, Moment, Scenery};
use crate::city::{City, Course};
use crate::frame::{Effect, Effects, Eye, Frame};
use crate::records::Recorder;
use crate::settings::CameraSettings;
use crate::sim::{self, Command, DT, Event, State, Tuning};
use crate::verlet::Particle;
use crate::view::{self, ChaseCamera};
use crate::world::{Ring, World};

/// Flings that are this close together are shown as one (s).
const PAIRED: f64 = 0.15;

pub struct Session {
    pub city: Arc<City>,
    /// Counted from 0. `None` is free roam.
    pub course: Option<usize>,
    pub world: World,
    pub tuning: Tuning,
    pub state: State,
    pub recorder: Recorder,
    pub camera: ChaseCamera,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    /// The share of the way from the tick before to this one that is drawn.
    blend: f64,
    before: State,
    ambient: Ambient,
    /// The strength of the last fling, and the `seconds` at which it came.
    last_fling: Option<(f64, f64)>,
    /// Since it began. Restarting does not set it back, so the water does not jump.
    seconds: f64,
}

impl Session {
    pub fn new(
        city: Arc<City>,
        course: Option<usize>,
        tuning: Tuning,
        camera: CameraSettings,
        effects: Effects,
    ) -> Self {
        let (world, start) = (city.world_for(course), &city.courses[course.unwrap_or(0)]);
        let (state, camera) =
            (State::resting_on(start.start, &world), ChaseCamera::new(camera, start.first_look));
        let mut session = Self {
            ambient: Ambient::new(
                effects.has(Effect::Scenery).then(|| Scenery::new(&city, course.unwrap_or(0))),
            ),
            recorder: Recorder::new(&state, camera.look()),
            before: state.clone(),
            events: Vec::with_capacity(16),
            blend: 1.0,
            last_fling: None,
            seconds: 0.0,
            camera,
            state,
            city,
            course,
            world,
            tuning,
        };
        session.watch(1.0, 0.0);
        session
    }

    /// Starts afresh.
    pub fn begin(&mut self, course: Option<usize>, tuning: Tuning) {
        let off: &[Effect] = if self.ambient.scenery.is_some() { &[] } else { &[Effect::Scenery] };
        *self = Self {
            seconds: self.seconds,
            ..Self::new(
                self.city.clone(),
                course,
                tuning,
                self.camera.settings,
                Effects::without(off),
            )
        };
    }

    pub fn show_scenery(&mut self, shown: bool) {
        let kept = self.ambient.scenery.take();
        self.ambient.scenery = shown
            .then(|| kept.unwrap_or_else(|| Scenery::new(&self.city, self.course.unwrap_or(0))));
    }

    /// For a benchmark.
    pub fn wake_all_cables(&mut self) {
        self.ambient.scenery.iter_mut().for_each(|scenery| scenery.cables.wake_all());
    }

    /// Free roam starts where the first course does.
    pub fn start(&self) -> &Course {
        &self.city.courses[self.course.unwrap_or(0)]
    }

    pub fn next_ring(&self) -> Option<&Ring> {
        self.world.rings.get(self.state.race.rings)
    }

    pub fn tick(&mut self, command: Command) {
        let waiting = !self.state.race.has_started();
        if waiting && command.acts() {
            // A run is recorded from its first input, however long the player looked around.
            self.state = State::resting_on(self.start().start, &self.world);
            self.recorder = Recorder::new(&self.state, self.camera.look());
        }
        let (world, tuning) = (&self.world, &self.tuning);
        self.before.clone_from(&self.state);
        sim::step(&mut self.state, command, world, tuning, &mut self.events);
        if self.state.race.has_started() {
            self.recorder.record(&self.state, &self.events, self.camera.look());
        }
        if self.events.contains(&Event::Returned) {
            self.camera.face(
                self.state
                    .intended_velocity()
                    .with_y(0.0)
                    .try_normalize()
                    .unwrap_or(self.start().first_look),
            );
            self.cut();
        }
        let (world, tuning) = (&self.world, &self.tuning);
        self.ambient.step(&Moment {
            before: &self.before,
            now: &self.state,
            events: &self.events,
            world,
            tuning,
        });
        for event in &self.events {
            self.camera.feel(event);
            if let Event::Flung { strength, .. } = *event {
                // Two ropes that are let go together make one fling.
                let earlier = self.last_fling().filter(|&(_, age)| age < PAIRED);
                self.last_fling = Some((strength + earlier.map_or(0.0, |it| it.0), self.seconds));
            }
        }
        self.seconds += DT;
    }

    /// Goes back to how things were at `tick`.
    pub fn rewind(&mut self, tick: u32) {
        self.state = self.recorder.rewind(tick, &self.world, &self.tuning);
        self.events.clear();
        self.cut();
    }

    /// Moves the camera on by `seconds`, to a moment `blend` of the way through the last tick.
    pub fn watch(&mut self, blend: f64, seconds: f64) {
        self.blend = blend;
        self.camera.chase(self.ball(), &self.world, seconds);
    }

    /// The way from the ball to what the camera looks at.
    pub fn aim(&self) -> DVec3 {
        self.camera.aim(self.ball().position, &self.world, self.tuning.reach)
    }

    /// The ball where it is drawn.
    pub fn ball(&self) -> Particle {
        let (from, to) = (self.before.ball, self.state.ball);
        Particle {
            position: from.position.lerp(to.position, self.blend),
            velocity: from.velocity.lerp(to.velocity, self.blend),
        }
    }

    /// The time since the first input at which the ball is drawn.
    pub fn run_seconds(&self) -> f64 {
        if self.state.race.has_started() {
            self.state.seconds() - (1.0 - self.blend) * DT
        } else {
            0.0
        }
    }

    /// The share of a full boost that is stored.
    pub fn stored_boost(&self) -> f32 {
        (self.state.boost_in_hand(&self.tuning) / self.tuning.boost_cap.max(1e-9)) as f32
    }

    /// The strength of the last fling, and how many seconds ago it was.
    pub fn last_fling(&self) -> Option<(f64, f64)> {
        self.last_fling.map(|(strength, seconds)| (strength, self.seconds - seconds))
    }

    pub fn has_birds_up(&self) -> bool {
        self.ambient.scenery.iter().flat_map(|scenery| &scenery.flock.birds).any(|bird| bird.flying)
    }

    /// From the chase camera.
    pub fn frame(&self) -> Frame {
        Frame { speed_lines: self.camera.speed_lines(), ..self.frame_from(self.camera.eye()) }
    }

    pub fn frame_from(&self, eye: Eye) -> Frame {
        let (ball, blend) = (self.ball().position, self.blend as f32);
        // Wrapped, so that f32 keeps it smooth.
        let seconds = ((self.seconds + self.blend * DT) % 3600.0) as f32;
        let mut frame = Frame { eye, seconds, ..Frame::default() };
        let swing = self.state.swing_charge(&self.tuning).unwrap_or_default();
        let glow = self.stored_boost().max(swing.level as f32);
        view::add_ball(&mut frame, ball, self.ambient.spin.rotation(blend), glow);
        view::add_rings(&mut frame, &self.world.rings[self.state.race.rings..]);
        if let Some(ring) = self.next_ring() {
            view::add_turns(&mut frame, &self.start().corners[self.state.race.rings], ring.center);
        }
        if let Some(scenery) = &self.ambient.scenery {
            view::add_scenery(&mut frame, scenery, ball, blend);
        }
        self.ambient.ropes.iter().for_each(|rope| view::add_rope(&mut frame, rope.points(blend)));
        frame
    }

    /// The ball is somewhere new, and did not fly there.
    fn cut(&mut self) {
        self.before.clone_from(&self.state);
        self.ambient.cut(&self.state, &self.world);
    }
}
