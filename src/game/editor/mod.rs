//! The editor mode: a free camera whose crosshair places, moves, turns and sizes the parts of a
//! course. It uses the player's own bindings, so it works alike by mouse and by pad.
//!
//! `draft` keeps the history and saves, `parts` makes each change, and `test` flies the course.

mod draft;
mod hud;
mod menu;
mod names;
mod parts;
mod test;

use std::sync::Arc;
use std::time::Duration;

use draft::Draft;
use glam::DVec3;
pub use menu::EditorAction;
use parts::Tool;
use strum::VariantArray;
pub use test::{Test, TestKind};

use super::input::InputEvent;
use super::key_repeat::{Step, wrap_index};
use super::menu::Screen;
use super::{GameContext, GameEvent, Transition};
use crate::city::{Course, CourseData, Part, Slot};
use crate::play::{Clock, FrameOptions, Input, Overview};
use crate::records::UserCourse;
use crate::settings::{Action, Control};
use crate::view::{FreeCamera, flyover_eye};
use crate::world::{Layers, Strike};

/// The least, the first and the greatest distance ahead at which a part is placed or carried (m).
const REACH: [f64; 3] = [6.0, 35.0, 300.0];
/// One step of the wheel or the d-pad multiplies a size or a distance by this.
const STEP_FACTOR: f64 = 1.12;

pub struct EditorMode {
    draft: Draft,
    camera: FreeCamera,
    tool: Tool,
    /// How far ahead a new part is placed (m).
    reach: f64,
    gesture: Option<Gesture>,
    /// The name as it is being typed.
    naming: Option<String>,
    /// The ring that the menu's test starts from.
    test_ring: usize,
    /// The result of the proof that was last reported, so that each is reported once.
    reported_proof: Option<(Slot, bool)>,
    input: Input,
    clock: Clock,
}

/// A change that lasts while its button is held, and is one step of the history.
#[derive(Clone, Copy)]
enum Gesture {
    /// The part keeps `offset` from the point that is `distance` ahead of the camera.
    Move {
        part: Part,
        distance: f64,
        offset: DVec3,
    },
    Turn(Part),
}

impl EditorMode {
    /// Opens `course`, or a new one that starts on the gate.
    pub fn enter(course: Option<Arc<UserCourse>>, context: &mut GameContext) -> Self {
        context.session.begin(None, context.player_tuning());
        let course = course.unwrap_or_else(|| {
            let gate = &context.session.start.data;
            let empty = CourseData::empty(gate.city, gate.start, gate.heading);
            UserCourse::new(CourseData { name: names::suggestion(), ..empty }.rounded()).into()
        });
        let draft = Draft::open(&course, &context.session.city);
        let eye = match &draft.playable {
            Some(course) => flyover_eye(course, 0.0),
            None => parts::eye_behind_start(&course.data),
        };
        context.feedback.events.log(GameEvent::Editing { name: course.data.name.clone() });
        Self {
            draft,
            camera: FreeCamera::from(eye),
            tool: Tool::Ring,
            reach: REACH[1],
            gesture: None,
            naming: None,
            test_ring: 0,
            reported_proof: None,
            input: Input::default(),
            clock: Clock::default(),
        }
    }

    pub fn course(&self) -> &CourseData {
        &self.draft.course
    }

    /// The course as it was last saved, unless it has a fault.
    pub fn playable(&self) -> Option<Arc<Course>> {
        self.draft.playable.clone()
    }

    pub fn is_naming(&self) -> bool {
        self.naming.is_some()
    }

    pub fn handle(&mut self, event: InputEvent, context: &mut GameContext) -> Option<Transition> {
        match event {
            // The text box takes the keyboard's presses itself, so this is a pad or the mouse.
            InputEvent::Press(..) if self.is_naming() => self.naming = None,
            InputEvent::Press(Control::Escape, _) | InputEvent::Press(_, Some(Action::Pause)) => {
                return Some(Transition::ShowMenu(Screen::Pause));
            }
            InputEvent::Press(_, Some(action @ (Action::Jump | Action::DropRing))) => {
                let kind = match (action, self.picked()) {
                    (Action::DropRing, _) => TestKind::DropRings,
                    (_, Some(Part::Ring(index))) => TestKind::from_ring(index, self.course()),
                    _ => TestKind::FromStart,
                };
                self.release_controls(context);
                return Some(Transition::Test(kind));
            }
            InputEvent::Press(control, action) => self.press(control, action, context),
            InputEvent::Release(control) => {
                self.input.set(control, false, &context.profile.settings);
                if !self.input.holds(Action::LeftHook) && !self.input.holds(Action::RightHook) {
                    self.end_gesture(context);
                }
            }
            InputEvent::MouseMotion(counts) => self.input.move_mouse(counts),
            InputEvent::Step { step: Step::Across(by), .. } => {
                self.tool = Tool::VARIANTS[wrap_index(self.tool as usize, by, Tool::VARIANTS.len())]
            }
            InputEvent::Step { step: Step::Down(by), .. } => {
                self.scale(if by < 0 { STEP_FACTOR } else { STEP_FACTOR.recip() }, context)
            }
            InputEvent::PointerMoved(_) | InputEvent::Scroll(_) => {}
        }
        None
    }

    /// `is_in_menu` is true while a menu holds the camera still.
    pub fn advance(&mut self, elapsed: Duration, is_in_menu: bool, context: &mut GameContext) {
        let (seconds, settings) =
            (self.clock.advance(elapsed, 1.0).seconds, &context.profile.settings);
        self.input.sticks = if is_in_menu { Default::default() } else { context.sticks };
        if let Some(Gesture::Turn(part)) = self.gesture {
            let degrees = self.input.take_turn(seconds, settings);
            parts::turn(
                &mut self.draft.course,
                part,
                degrees.map(f64::to_radians),
                self.camera.ray(1.0).direction,
            );
        } else {
            self.input.fly(&mut self.camera, seconds, settings);
        }
        if let Some(Gesture::Move { part, distance, offset }) = self.gesture {
            parts::move_to(
                &mut self.draft.course,
                part,
                self.camera.ray(distance).at(distance) + offset,
            );
        }
        self.report_proof(context);
    }

    /// The picture also shows the part that a click would place.
    pub fn frame_options(&self, context: &GameContext) -> FrameOptions {
        let mut overview = self.overview();
        let (point, forward) = self.cursor(context);
        match (self.picked(), self.tool) {
            (Some(Part::Ring(index)), _) => overview.lit_rings = index..index + 1,
            (Some(_), _) | (None, Tool::Start) => {}
            (None, Tool::Ring) => {
                overview.outline = Some(parts::new_ring(self.course(), point, forward))
            }
            (None, tool) => _ = parts::add(&mut overview.course, tool, point, forward),
        }
        FrameOptions {
            eye: Some(self.camera.eye()),
            overview: Some(overview),
            ..FrameOptions::default()
        }
    }

    pub fn release_controls(&mut self, context: &mut GameContext) {
        self.input = Input::default();
        self.end_gesture(context);
    }

    fn overview(&self) -> Overview {
        // The pad is raised a little, so that it does not z-fight with a floor that the start is on.
        let pad = Course::pad_under(self.course().start + DVec3::Y * 0.02);
        Overview { course: self.course().clone(), pad: Some(pad), lit_rings: 0..0, outline: None }
    }

    fn press(&mut self, control: Control, action: Option<Action>, context: &mut GameContext) {
        self.input.set(control, true, &context.profile.settings);
        if self.gesture.is_some() {
            return;
        }
        let tool =
            control.digit().and_then(|digit| Tool::VARIANTS.get((digit as usize).checked_sub(1)?));
        match (control, action, self.picked()) {
            (_, Some(Action::LeftHook), picked) => {
                let (point, forward) = self.cursor(context);
                let part = picked.unwrap_or_else(|| {
                    parts::add(&mut self.draft.course, self.tool, point, forward)
                });
                let (center, ray) = (parts::center(self.course(), part), self.camera.ray(1.0));
                let distance = center.distance(ray.origin);
                self.gesture =
                    Some(Gesture::Move { part, distance, offset: center - ray.at(distance) });
            }
            (_, Some(Action::RightHook), Some(part)) => self.gesture = Some(Gesture::Turn(part)),
            (Control::Delete | Control::Backspace, _, Some(part))
            | (_, Some(Action::LastRing), Some(part)) => {
                parts::remove(&mut self.draft.course, part);
                self.draft.commit(None, context);
            }
            (_, Some(Action::Rewind), _) => self.draft.undo(context),
            (_, Some(Action::Restart), _) => self.draft.redo(context),
            (_, None, _) => self.tool = tool.copied().unwrap_or(self.tool),
            _ => {}
        }
    }

    /// Pushes or pulls a part that is being carried, resizes one that is picked, or else changes how
    /// far ahead the next is placed.
    fn scale(&mut self, factor: f64, context: &mut GameContext) {
        let further = |distance: f64| (distance * factor).clamp(REACH[0], REACH[2]);
        match (self.picked(), &mut self.gesture) {
            (_, Some(Gesture::Move { distance, .. })) => *distance = further(*distance),
            (Some(part), gesture) => {
                parts::resize(&mut self.draft.course, part, factor);
                if gesture.is_none() {
                    self.draft.commit(Some(part), context);
                }
            }
            (None, _) => self.reach = further(self.reach),
        }
    }

    fn end_gesture(&mut self, context: &mut GameContext) {
        if self.gesture.take().is_some() {
            self.draft.commit(None, context);
        }
    }

    /// The part that is being held, or else the one under the crosshair.
    fn picked(&self) -> Option<Part> {
        match self.gesture {
            Some(Gesture::Move { part, .. } | Gesture::Turn(part)) => Some(part),
            None => parts::pick(self.course(), self.camera.ray(2.0 * REACH[2])),
        }
    }

    /// Where a new part would go, and the way that it would face. It stops short of any wall.
    fn cursor(&self, context: &GameContext) -> (DVec3, DVec3) {
        /// A surface that is met at a smaller sine than this counts as met at this one.
        const GRAZING: f64 = 0.25;
        let ray = self.camera.ray(self.reach);
        let strike = context.session.city.world.ray(ray, Layers::SOLID);
        // The point stays on the ray, so that the new part is under the crosshair.
        let short_of = |strike: Strike| {
            let squareness = (-strike.normal.dot(ray.direction)).max(GRAZING);
            (strike.distance - self.tool.clearance() / squareness).max(strike.distance / 2.0)
        };
        (ray.at(strike.map_or(ray.length, short_of)), ray.direction)
    }
}
