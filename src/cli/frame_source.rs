//! A scene that is loaded with no window, and the frames that its [`ViewOptions`] ask for. `shot`
//! and `bench frame` both take their frames from here, so that one can show what the other timed.

use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::look_options::LoadedScene;
use super::options::UsageError;
use super::view::{StandardView, View};
use super::view_options::ViewOptions;
use crate::assets::Problem;
use crate::city::PlaceKind;
use crate::frame::{Effects, Frame};
use crate::game::{Destination, Opening};
use crate::loading::GpuScene;
use crate::play::{BenchPilot, FrameOptions, Session, Viewer};
use crate::records::Run;
use crate::settings::CameraSettings;
use crate::sim::DT;
use crate::view::{Viewpoint, eye_on_place};

/// Each frame advances the game by 1/60 s, however long it really takes to draw.
const TICKS_PER_FRAME: u32 = 2;
const FRAME_SECONDS: f64 = TICKS_PER_FRAME as f64 * DT;

pub struct FrameSource {
    pub scene: GpuScene,
    pub session: Session,
    pub effects: Effects,
    pub problems: Vec<Problem>,
    /// Each step of the load, and when it began.
    pub load_steps: Vec<(String, Instant)>,
    motion: Motion,
    /// Whether places are shown from the chase camera.
    chase: bool,
    /// The field of view that replaces each frame's own (rad).
    field_of_view: Option<f32>,
    is_clean: bool,
}

enum Motion {
    /// The benchmark's flight down the main avenue.
    Flight(BenchPilot),
    Run(Viewer),
    Still(Frame),
}

impl FrameSource {
    /// The source starts on the run or the eye that `options` name, or else on the flight.
    pub fn load(options: &mut ViewOptions) -> Result<Self> {
        let eye = options.fixed_eye()?;
        let choice = options.course.choose(&options.city)?;
        let tuning = options.tuning.load(choice.city.edition)?;
        let run = options.run.as_deref().map(Run::read).transpose()?;
        let destination = run
            .clone()
            .map_or_else(|| choice.destination(), |run| Destination::of(run, Opening::Watch));
        let LoadedScene { scene, city, effects, problems, mut steps } =
            options.look.load_scene(&destination)?;

        steps.push(("Starting the session".into(), Instant::now()));
        let course = choice.course_in(&city)?;
        let mut session =
            Session::new(city, Some(course), tuning, CameraSettings::default(), effects);
        let motion = match (run, eye) {
            (Some(run), _) => Motion::Run(Viewer::new(run.into(), &mut session)),
            (None, Some(eye)) => Motion::Still(session.frame_from(eye)),
            (None, None) => Motion::Flight(BenchPilot::starting(&mut session)),
        };
        let field_of_view = options.fov.map(f32::to_radians);
        Ok(Self {
            scene,
            session,
            effects,
            problems,
            load_steps: steps,
            motion,
            chase: options.chase,
            field_of_view,
            is_clean: options.clean,
        })
    }

    pub fn is_flying(&self) -> bool {
        matches!(self.motion, Motion::Flight(_))
    }

    /// The length of the run, if one is being played (s).
    pub fn run_length(&self) -> Option<f64> {
        if let Motion::Run(viewer) = &self.motion { Some(viewer.length()) } else { None }
    }

    /// How many frames of the run follow the first.
    pub fn frames_in_run(&self) -> Option<u32> {
        self.run_length().map(|length| ((length / FRAME_SECONDS) as u32).saturating_sub(1).max(1))
    }

    /// Plays the run on to `seconds`.
    pub fn play_to(&mut self, seconds: f64) {
        if let Motion::Run(viewer) = &mut self.motion {
            viewer.play_to(seconds, &mut self.session);
        }
    }

    /// Simulates the next frame.
    pub fn advance(&mut self) {
        match &mut self.motion {
            Motion::Flight(pilot) => {
                (0..TICKS_PER_FRAME).for_each(|_| pilot.tick(&mut self.session));
                self.session.update_camera(1.0, FRAME_SECONDS);
            }
            Motion::Run(viewer) => {
                viewer.seek(viewer.seconds + FRAME_SECONDS, &mut self.session, FRAME_SECONDS)
            }
            Motion::Still(_) => {}
        }
    }

    pub fn frame(&self) -> Frame {
        let mut frame = match &self.motion {
            Motion::Flight(_) => self.session.frame(),
            Motion::Run(viewer) => viewer.frame(&self.session),
            Motion::Still(frame) => frame.clone(),
        };
        frame.eye.field_of_view = self.field_of_view.unwrap_or(frame.eye.field_of_view);
        self.scene.adapt(if self.is_clean { self.session.clean_frame(frame.eye) } else { frame })
    }

    /// Holds the picture still at `view`.
    pub fn look_from(&mut self, view: View) -> Result<()> {
        self.motion = Motion::Still(match view {
            View::Standard(view) => self.standard_frame(view)?,
            View::Place(kind) => self.place_frame(kind)?,
        });
        Ok(())
    }

    fn standard_frame(&mut self, view: StandardView) -> Result<Frame> {
        let session = &mut self.session;
        let viewpoint = match view {
            StandardView::All => bail!(UsageError("`all` is many frames; name one --view")),
            StandardView::Swing => return Ok(session.mid_swing()),
            StandardView::Course => {
                return Ok(session.frame_with(&FrameOptions::flyover(&session.start, 0.0)));
            }
            StandardView::Street => Viewpoint::Street,
            StandardView::Roof => Viewpoint::Roof,
            StandardView::Skyline => Viewpoint::Skyline,
            StandardView::Sun => Viewpoint::Sun,
            StandardView::Wall => Viewpoint::Wall,
            StandardView::Aerial => Viewpoint::Aerial,
        };
        session.restart();
        Ok(session.frame_from(viewpoint.eye(&session.city, self.scene.renderer.to_sun())))
    }

    fn place_frame(&mut self, kind: PlaceKind) -> Result<Frame> {
        let city = self.session.city.clone();
        let place = city.plan.place(kind).with_context(|| {
            let names: Vec<&str> = city.plan.places.iter().map(|it| it.kind.name()).collect();
            let has = if names.is_empty() { "no places".into() } else { names.join(", ") };
            format!("this city has no {}; it has {has}. A city of the default size in edition 2 has them all", kind.name())
        })?;
        if self.chase {
            return Ok(self.session.swing_at(place));
        }
        self.session.begin(None, self.session.tuning.clone());
        Ok(self.session.frame_from(eye_on_place(place, &city)))
    }
}
