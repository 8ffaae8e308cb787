//! The studio mode: a free camera, sliders for the look, and a click that names a material.

mod look_sync;

use std::time::Duration;

pub use look_sync::LookSync;

use super::input::InputEvent;
use super::key_repeat::{Step, wrap_index};
use super::menu::MenuStack;
use super::{GameContext, GameEvent, Mode, Transition};
use crate::assets::{LOOK_PARAM_SPECS, LookParams};
use crate::frame::Eye;
use crate::math::Ray;
use crate::play::{Clock, FrameOptions, Input};
use crate::settings::{Action, Control};
use crate::ui::{Pointer, StudioPanel};
use crate::view::FreeCamera;

/// The length of the ray that a click casts, which reaches past the furthest tower (m).
const PICK_DISTANCE: f64 = 2e4;

pub struct StudioMode {
    pub suspended: Box<Suspended>,
    /// The name of the surface that was last clicked.
    pub picked: String,
    camera: FreeCamera,
    /// True while the right button is held, and the mouse turns the camera.
    is_looking: bool,
    /// The index of the slider that the arrows change.
    selected: usize,
    input: Input,
    clock: Clock,
}

/// The mode and the menus that wait while the studio is open.
pub struct Suspended {
    pub mode: Mode,
    pub menus: MenuStack,
}

impl StudioMode {
    pub fn enter(eye: Eye, suspended: Suspended) -> Self {
        Self {
            suspended: Box::new(suspended),
            picked: String::new(),
            camera: FreeCamera::from(eye),
            is_looking: false,
            selected: 0,
            input: Input::default(),
            clock: Clock::default(),
        }
    }

    /// Saves any change that is still waiting, and gives back what was suspended.
    pub fn leave(self, context: &mut GameContext) -> Suspended {
        context.look.save(&context.profile.scene.folder, &mut context.feedback);
        *self.suspended
    }

    /// A click on the panel never arrives here, because egui takes it first.
    pub fn handle(&mut self, event: InputEvent, context: &mut GameContext) -> Option<Transition> {
        let (slider, settings) = (&LOOK_PARAM_SPECS[self.selected], &context.profile.settings);
        match event {
            InputEvent::Press(Control::Escape | Control::PadEast, _) => {
                return Some(Transition::CloseStudio);
            }
            InputEvent::Press(Control::MouseLeft, _) => self.pick(context),
            InputEvent::Press(Control::MouseRight, _) => self.is_looking = true,
            InputEvent::Release(Control::MouseRight) => self.is_looking = false,
            InputEvent::Press(Control::Backspace, _) => {
                context.look.set(slider, slider.get(LookParams::default()))
            }
            InputEvent::Press(control, _) => self.input.set(control, true, settings),
            InputEvent::Release(control) => self.input.set(control, false, settings),
            InputEvent::MouseMotion(counts) => self.input.move_mouse(counts),
            InputEvent::Step { step: Step::Down(by), .. } => {
                self.selected = wrap_index(self.selected, by, LOOK_PARAM_SPECS.len())
            }
            InputEvent::Step { step: Step::Across(by), .. } => {
                context.look.set(slider, slider.get(context.look.params) + by as f32 * slider.step)
            }
            InputEvent::PointerMoved(_) | InputEvent::Scroll(_) => {}
        }
        None
    }

    pub fn advance(&mut self, elapsed: Duration, context: &mut GameContext) {
        let seconds = self.clock.advance(elapsed, 1.0).seconds;
        self.input.sticks = context.sticks;
        self.input.fly(&mut self.camera, seconds, &context.profile.settings);
        context.look.save_when_idle(elapsed, &context.profile.scene.folder, &mut context.feedback);
    }

    pub fn frame_options(&self) -> FrameOptions {
        FrameOptions { eye: Some(self.camera.eye()), ..FrameOptions::default() }
    }

    pub fn paint(&mut self, ui: &egui::Ui, context: &mut GameContext) {
        use Action::{Backward, Forward, Left, ReelIn, ReelOut, Right};
        let moves = context.profile.keys(&[Forward, Left, Backward, Right, ReelIn, ReelOut]);
        let panel = StudioPanel {
            look_params: context.look.params,
            selected: self.selected,
            picked: &self.picked,
            hint: format!(
                "{moves} fly   right drag looks   a click names a material   [Backspace] resets"
            ),
        };
        if let Some((index, value)) = panel.show(ui) {
            self.selected = index;
            context.look.set(&LOOK_PARAM_SPECS[index], value);
        }
    }

    pub fn is_looking(&self) -> bool {
        self.is_looking
    }

    pub fn release_controls(&mut self, context: &mut GameContext) {
        (self.input, self.is_looking) = (Input::default(), false);
        self.suspended.mode.release_controls(false, context);
    }

    /// Names the surface under the cursor.
    fn pick(&mut self, context: &mut GameContext) {
        let (Some(pointer), Some(picker)) = (context.pointer, &context.assets.material_picker)
        else {
            return;
        };
        self.picked = picker.name_along(&context.session.city, self.ray_through(pointer));
        context.feedback.events.log(GameEvent::Named { material: self.picked.clone() });
    }

    fn ray_through(&self, Pointer { position, screen }: Pointer) -> Ray {
        let eye = self.camera.eye();
        let offset = (position - screen.center()) / screen.size() * 2.0;
        let [forward, right, up] = eye.axes(screen.aspect_ratio());
        let direction = (forward + right * offset.x - up * offset.y).as_dvec3().normalize();
        Ray { origin: eye.position.as_dvec3(), direction, length: PICK_DISTANCE }
    }
}
