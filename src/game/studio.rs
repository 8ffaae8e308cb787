//! The artist's studio: a free camera, sliders, and a click that names a material.

use serde_json::json;

use super::key_repeat::{Step, wrap_index};
use super::profile::Profile;
use super::{Herald, LookSync};
use crate::assets::{DIALS, LookParams};
use crate::city::City;
use crate::frame::Eye;
use crate::math::Ray;
use crate::play::Input;
use crate::settings::{Action, Control, Settings};
use crate::ui::{Pointer, StudioPanel};
use crate::view::{FreeCamera, MaterialPicker};

/// Past the furthest tower (m).
const SIGHT: f64 = 2e4;

pub struct Studio {
    /// While the right button is held.
    pub is_looking: bool,
    /// Its own, so that nothing pressed here reaches the run.
    pub input: Input,
    camera: FreeCamera,
    selected: usize,
    is_dragging: bool,
    named: String,
}

impl Studio {
    pub fn at(eye: Eye) -> Self {
        Self {
            is_looking: false,
            input: Input::default(),
            camera: FreeCamera::from(eye),
            selected: 0,
            is_dragging: false,
            named: String::new(),
        }
    }

    pub fn eye(&self) -> Eye {
        self.camera.eye()
    }

    pub fn fly(&mut self, seconds: f64, settings: &Settings) {
        self.input.fly(&mut self.camera, seconds, settings);
    }

    pub fn let_go(&mut self) {
        (self.input, self.is_looking, self.is_dragging) = (Input::default(), false, false);
    }

    pub fn press(
        &mut self,
        control: Control,
        down: bool,
        look_sync: &mut LookSync,
        settings: &Settings,
    ) {
        let dial = &DIALS[self.selected];
        match control {
            Control::MouseRight => self.is_looking = down,
            Control::MouseLeft => self.is_dragging &= down,
            Control::Backspace if down => look_sync.turn(dial, dial.get(LookParams::default())),
            _ => self.input.set(control, down, settings),
        }
    }

    pub fn step(&mut self, step: Step, look_sync: &mut LookSync) {
        let dial = &DIALS[self.selected];
        match step {
            Step::Down(by) => self.selected = wrap_index(self.selected, by, DIALS.len()),
            Step::Across(by) => {
                look_sync.turn(dial, dial.get(look_sync.drawn) + by as f32 * dial.step)
            }
        }
    }

    /// Says whether the click was on the panel.
    pub fn click(&mut self, pointer: Pointer, look_sync: &mut LookSync) -> bool {
        let Some(row) = StudioPanel::row_at(pointer.place) else { return false };
        (self.selected, self.is_dragging) = (row, StudioPanel::is_on_a_slider(pointer.place));
        self.point(pointer, look_sync);
        true
    }

    pub fn point(&self, pointer: Pointer, look_sync: &mut LookSync) {
        let dial = &DIALS[self.selected];
        if self.is_dragging {
            look_sync.turn(dial, StudioPanel::value_at(dial, pointer.place));
        }
    }

    /// Names what is under the pointer.
    pub fn name(
        &mut self,
        pointer: Pointer,
        city: &City,
        material_picker: &MaterialPicker,
        herald: &mut Herald,
    ) {
        let (Pointer { place, screen }, eye) = (pointer, self.eye());
        let offset = (place - screen.center()) / screen.size() * 2.0;
        let [forward, right, up] = eye.axes(screen.aspect_ratio());
        let direction = (forward + right * offset.x - up * offset.y).as_dvec3().normalize();
        let ray = Ray { origin: eye.position.as_dvec3(), direction, length: SIGHT };
        self.named = material_picker.name_along(city, ray);
        herald.report(json!({"event": "named", "material": self.named}));
    }

    pub fn panel(&self, look_params: LookParams, profile: &Profile) -> StudioPanel<'_> {
        use Action::{Backward, Forward, Left, ReelIn, ReelOut, Right};
        let moves = profile.keys(&[Forward, Left, Backward, Right, ReelIn, ReelOut]);
        let hint = format!(
            "{moves} fly   right drag looks   a click names a material   [Backspace] resets"
        );
        StudioPanel { look_params, selected: self.selected, named: &self.named, hint }
    }
}
