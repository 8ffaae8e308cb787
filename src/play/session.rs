//! One player in one city: the rules, the scenery and the camera, with no window or device.

use std::sync::Arc;

use glam::DVec3;

use crate::ambient::{Ambient, Scenery, TickChange};
use crate::city::{City, Course, CourseId};
use crate::frame::{Effect, Effects};
use crate::records::Recorder;
use crate::settings::CameraSettings;
use crate::sim::{self, Command, DT, Event, State, Tuning};
use crate::verlet::Particle;
use crate::view::ChaseCamera;
use crate::world::{Ring, World};

/// Two flings within this time are shown as one (s).
const PAIRED_FLING_WINDOW: f64 = 0.15;

pub struct Session {
    pub city: Arc<City>,
    /// `None` is free roam.
    pub course: Option<Arc<Course>>,
    /// The course whose start is used. Free roam starts where the first course does.
    pub start: Arc<Course>,
    pub world: World,
    pub tuning: Tuning,
    pub state: State,
    pub recorder: Recorder,
    pub camera: ChaseCamera,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    /// How many hooks have bitten since the ball last landed or crashed. The music builds with it.
    pub chained_swings: u32,
    /// The fraction of the way from `before` to `state` at which the ball is drawn.
    pub(super) blend: f64,
    pub ambient: Ambient,
    /// The ball one tick ago.
    before: Particle,
    /// The strength of the last fling, and the value of `seconds` at which it came.
    last_fling: Option<(f64, f64)>,
    /// The time since the session began. A restart does not reset it, so the water does not jump.
    pub(super) seconds: f64,
}

impl Session {
    pub fn new(
        city: Arc<City>,
        course: Option<Arc<Course>>,
        tuning: Tuning,
        camera: CameraSettings,
        effects: Effects,
    ) -> Self {
        let start = course.clone().unwrap_or_else(|| city.numbered(0));
        let world = course.as_ref().map_or(&city.world, |course| &course.world).clone();
        let (state, camera) =
            (State::resting_on(start.start, &world), ChaseCamera::new(camera, start.first_look));
        let mut session = Self {
            ambient: Ambient::new(
                effects.has(Effect::Scenery).then(|| Scenery::new(&city, &start)),
            ),
            recorder: Recorder::new(&state, camera.look()),
            before: state.ball,
            events: Vec::with_capacity(16),
            chained_swings: 0,
            blend: 1.0,
            last_fling: None,
            seconds: 0.0,
            camera,
            state,
            city,
            course,
            start,
            world,
            tuning,
        };
        session.update_camera(1.0, 0.0);
        session
    }

    /// Restarts at the start of `course`.
    pub fn begin(&mut self, course: Option<Arc<Course>>, tuning: Tuning) {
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

    pub fn restart(&mut self) {
        self.begin(self.course.clone(), self.tuning.clone());
    }

    /// Moves the ball to hover in `ring`, facing through it, with `taken` rings counted as taken.
    pub fn resume_in(&mut self, ring: Ring, taken: usize) {
        let heading = ring.normal.with_y(0.0).normalize_or(self.start.data.heading);
        self.jump_to(State::resuming(ring.center, heading, taken, &self.world, &self.tuning));
        self.camera.face(heading);
        self.recorder = Recorder::new(&self.state, self.camera.look());
        self.update_camera(1.0, 0.0);
    }

    /// Turns the camera until a hook would be aimed at `target`.
    pub fn look_at(&mut self, target: DVec3) {
        /// The camera is not at the ball, so each turn only comes nearer.
        const TURNS: usize = 4;
        self.camera.face((target - self.state.ball.position).normalize_or(DVec3::X));
        for _ in 0..TURNS {
            self.update_camera(1.0, 0.0);
            self.camera
                .face((target - self.camera.eye().position.as_dvec3()).normalize_or(DVec3::X));
        }
        self.update_camera(1.0, 0.0);
    }

    pub fn show_scenery(&mut self, shown: bool) {
        let kept = self.ambient.scenery.take();
        self.ambient.scenery =
            shown.then(|| kept.unwrap_or_else(|| Scenery::new(&self.city, &self.start)));
    }

    /// Gathers the traffic round `point` and lets it run for a while, for a still from far from the ball.
    pub fn gather_traffic(&mut self, point: DVec3) {
        const SECONDS: u32 = 18;
        for traffic in self.ambient.scenery.iter_mut().map(|scenery| &mut scenery.traffic) {
            (0..SECONDS * sim::TICKS_PER_SECOND)
                .for_each(|_| traffic.tick(point, self.state.ball.position, &self.world));
        }
    }

    /// Makes every cable move, which is the worst case that a benchmark measures.
    pub fn wake_all_cables(&mut self) {
        self.ambient.scenery.iter_mut().for_each(|scenery| scenery.cables.wake_all());
    }

    pub fn course_id(&self) -> Option<CourseId> {
        self.course.as_ref().map(|course| course.id)
    }

    /// The index of the ring to make for. Where any order is allowed, that is the nearest.
    pub fn next_ring(&self) -> Option<usize> {
        self.state.race.next_ring(&self.world, self.state.ball.position).map(|(index, _)| index)
    }

    /// Plays one tick, and records it.
    pub fn tick(&mut self, command: Command) {
        if !self.state.race.has_started() && command.acts() {
            // A run is recorded from its first input, however long the player looked around.
            self.state = State::resting_on(self.start.start, &self.world);
            self.recorder = Recorder::new(&self.state, self.camera.look());
        }
        let look = self.camera.look();
        self.tick_unrecorded(command);
        if self.state.race.has_started() {
            self.recorder.record(&self.state, &self.events, look);
        }
    }

    /// Plays one tick of a run that has already been recorded.
    pub fn tick_unrecorded(&mut self, command: Command) {
        self.before = self.state.ball;
        sim::step(&mut self.state, command, &self.world, &self.tuning, &mut self.events);
        if self.events.contains(&Event::Returned) {
            self.camera.face(
                self.state
                    .intended_velocity()
                    .with_y(0.0)
                    .try_normalize()
                    .unwrap_or(self.start.first_look),
            );
            self.reset_interpolation();
        }
        let (world, tuning) = (&self.world, &self.tuning);
        self.ambient.step(&TickChange {
            before: self.before,
            now: &self.state,
            events: &self.events,
            world,
            tuning,
        });
        for event in &self.events {
            self.camera.react_to(event);
            self.chained_swings += u32::from(matches!(event, Event::Bit { .. }));
            if let Event::Flung { strength, .. } = *event {
                // Two ropes that are let go together make one fling.
                let earlier = self.last_fling().filter(|&(_, age)| age < PAIRED_FLING_WINDOW);
                self.last_fling = Some((strength + earlier.map_or(0.0, |it| it.0), self.seconds));
            }
        }
        if self.state.grounded || self.events.iter().any(Event::is_hard_hit) {
            self.chained_swings = 0;
        }
        self.seconds += DT;
    }

    /// Goes back to `tick`, and forgets what was recorded after it.
    pub fn rewind(&mut self, tick: u32) {
        let state = self.recorder.rewind(tick, &self.world, &self.tuning);
        self.jump_to(state);
    }

    /// Replaces the state, with no motion drawn between the old one and the new.
    pub fn jump_to(&mut self, state: State) {
        self.state = state;
        self.events.clear();
        self.reset_interpolation();
    }

    /// Moves the camera on by `seconds`, to a moment `blend` of the way through the last tick.
    pub fn update_camera(&mut self, blend: f64, seconds: f64) {
        self.blend = blend;
        self.camera.chase(self.ball(), &self.world, seconds);
    }

    /// The direction from the ball to what the camera looks at.
    pub fn aim(&self) -> DVec3 {
        self.camera.aim(self.state.ball.position, &self.world, self.tuning.reach)
    }

    /// The ball as it is drawn: interpolated between the last two ticks.
    pub fn ball(&self) -> Particle {
        let (from, to) = (self.before, self.state.ball);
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

    /// The fraction of a full boost that is stored.
    pub fn stored_boost(&self) -> f32 {
        (self.state.pending_boost(&self.tuning) / self.tuning.boost_cap.max(1e-9)) as f32
    }

    /// The strength of the last fling, and how many seconds ago it was.
    pub fn last_fling(&self) -> Option<(f64, f64)> {
        self.last_fling.map(|(strength, seconds)| (strength, self.seconds - seconds))
    }

    pub fn has_birds_up(&self) -> bool {
        self.ambient.scenery.iter().flat_map(|scenery| &scenery.flock.birds).any(|bird| bird.flying)
    }

    /// Tells the drawing that the ball has jumped, so that nothing is drawn trailing after it.
    fn reset_interpolation(&mut self) {
        (self.before, self.chained_swings) = (self.state.ball, 0);
        self.ambient.cut(&self.state, &self.world);
    }
}
