//! One player in one city: the rules, the scenery and the camera, with no window or device.

use glam::DVec3;

use crate::ambient::{Ambient, Moment, Scenery};
use crate::city::City;
use crate::frame::{Effect, Effects, Eye, Frame};
use crate::settings::CameraSettings;
use crate::sim::{self, BALL_RADIUS, Command, DT, Event, State, Tuning};
use crate::verlet::Particle;
use crate::view::{self, ChaseCamera};

pub struct Session {
    pub city: City,
    pub tuning: Tuning,
    pub state: State,
    pub camera: ChaseCamera,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    /// The share of the way from the tick before to this one that is drawn.
    blend: f64,
    before: State,
    ambient: Ambient,
    /// Since it began. Restarting does not set it back, so the water does not jump.
    seconds: f64,
}

impl Session {
    pub fn new(city: City, tuning: Tuning, camera: CameraSettings, effects: Effects) -> Self {
        let state = at_start(&city);
        let mut session = Self {
            camera: ChaseCamera::new(camera, city.course.heading),
            ambient: Ambient::new(effects.has(Effect::Scenery).then(|| Scenery::new(&city))),
            before: state.clone(),
            events: Vec::new(),
            blend: 1.0,
            seconds: 0.0,
            state,
            city,
            tuning,
        };
        session.watch(1.0, 0.0);
        session
    }

    pub fn restart(&mut self) {
        self.state = at_start(&self.city);
        self.before = self.state.clone();
        self.camera = ChaseCamera::new(self.camera.settings, self.city.course.heading);
        self.ambient =
            Ambient::new(self.ambient.scenery.is_some().then(|| Scenery::new(&self.city)));
        self.watch(1.0, 0.0);
    }

    pub fn tick(&mut self, command: Command) {
        let (world, tuning) = (&self.city.world, &self.tuning);
        self.before.clone_from(&self.state);
        sim::step(&mut self.state, command, world, tuning, &mut self.events);
        self.ambient.step(&Moment {
            before: &self.before,
            now: &self.state,
            events: &self.events,
            world,
            tuning,
        });
        self.events.iter().for_each(|event| self.camera.feel(event));
        self.seconds += DT;
    }

    /// Moves the camera on by `seconds`, to a moment `blend` of the way through the last tick.
    pub fn watch(&mut self, blend: f64, seconds: f64) {
        self.blend = blend;
        self.camera.chase(self.ball(), &self.city.world, seconds);
    }

    /// The way from the ball to what the camera looks at.
    pub fn aim(&self) -> DVec3 {
        self.camera.aim(self.ball().position, &self.city.world, self.tuning.reach)
    }

    /// The ball where it is drawn.
    pub fn ball(&self) -> Particle {
        let (from, to) = (self.before.ball, self.state.ball);
        Particle {
            position: from.position.lerp(to.position, self.blend),
            velocity: from.velocity.lerp(to.velocity, self.blend),
        }
    }

    /// The share of a full boost that is stored.
    pub fn charge(&self) -> f32 {
        let slack = self
            .state
            .ropes()
            .map(|rope| rope.boost_slack(self.state.ball.position))
            .fold(0.0, f64::max);
        (slack / self.tuning.boost_slack.max(1e-9)).min(1.0) as f32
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
        view::add_ball(&mut frame, ball, self.ambient.spin.rotation(blend), self.charge());
        view::add_rings(&mut frame, &self.city.world.rings[self.state.race.rings..]);
        if let Some(scenery) = &self.ambient.scenery {
            view::add_scenery(&mut frame, scenery, ball, blend);
        }
        self.ambient.ropes.iter().for_each(|rope| view::add_rope(&mut frame, rope.points(blend)));
        frame
    }
}

fn at_start(city: &City) -> State {
    State::new(city.course.start + DVec3::Y * BALL_RADIUS, DVec3::ZERO, &city.world)
}
