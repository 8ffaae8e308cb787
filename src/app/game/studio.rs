//! The artist's studio: a free camera, sliders that save to `look.toml`, and a click that names a
//! material.

use std::time::Duration;

use serde_json::json;

use super::menu::Step;
use super::{Game, Screen};
use crate::app::input::Input;
use crate::assets::{DIALS, Mood};
use crate::math::Ray;
use crate::settings::{Action, Control};
use crate::ui::StudioPanel;
use crate::view::FreeCamera;

/// A slider that has been left alone for this long is saved.
const SETTLING: Duration = Duration::from_millis(400);

pub struct Studio {
    pub camera: FreeCamera,
    /// While the right button is held.
    pub is_looking: bool,
    /// Its own, so that nothing pressed here reaches the run.
    pub input: Input,
    selected: usize,
    is_dragging: bool,
    untouched: Duration,
    named: String,
}

/// The sliders' numbers: as they are drawn, as they were last saved, and as `look.toml` last had them.
#[derive(Default)]
pub struct Moods {
    pub drawn: Mood,
    pub saved: Mood,
    pub read: Mood,
}

impl Studio {
    pub fn let_go(&mut self) {
        (self.input, self.is_looking, self.is_dragging) = (Input::default(), false, false);
    }
}

impl Game {
    pub(super) fn toggle_studio(&mut self) {
        self.save_mood();
        if self.studio.take().is_none() {
            let camera = FreeCamera::from(self.frame().eye);
            if self.menus.top().is_none() {
                self.show(Screen::Pause);
            }
            self.studio = Some(Studio {
                camera,
                is_looking: false,
                input: Input::default(),
                selected: 0,
                is_dragging: false,
                untouched: Duration::ZERO,
                named: String::new(),
            });
        }
        self.menus.let_go();
        self.report(json!({"event": "studio", "open": self.studio.is_some()}));
    }

    pub(super) fn press_in_studio(&mut self, control: Control, down: bool) {
        let Some(studio) = &mut self.studio else { return };
        match control.name() {
            "Escape" | "PadEast" if down => self.toggle_studio(),
            "MouseRight" => studio.is_looking = down,
            "MouseLeft" if down => self.click_in_studio(),
            "MouseLeft" => studio.is_dragging = false,
            "Backspace" if down => self.turn_dial(|dial, _| dial.get(Default::default())),
            _ => studio.input.set(control, down, &self.profile.settings),
        }
    }

    pub(super) fn advance_studio(&mut self, elapsed: Duration) {
        let Some(Studio { camera, input, untouched, .. }) = &mut self.studio else { return };
        let (seconds, settings) =
            (self.clock.advance(elapsed, 1.0).seconds, &self.profile.settings);
        camera.fly(input.take_turn(seconds, settings), input.flight(settings), seconds);
        *untouched += elapsed;
        if *untouched > SETTLING {
            self.save_mood();
        }
    }

    pub(super) fn step_studio(&mut self, step: Step) {
        match (step, &mut self.studio) {
            (Step::Down(by), Some(studio)) => {
                studio.selected =
                    (studio.selected as i32 + by).rem_euclid(DIALS.len() as i32) as usize
            }
            (Step::Across(by), _) => self.turn_dial(|dial, now| now + by as f32 * dial.step),
            _ => {}
        }
    }

    pub(super) fn drag_in_studio(&mut self) {
        if let Some((place, _)) = self
            .menus
            .pointer
            .filter(|_| self.studio.as_ref().is_some_and(|studio| studio.is_dragging))
        {
            self.turn_dial(|dial, _| StudioPanel::value_at(dial, place));
        }
    }

    pub(super) fn studio_panel(&self) -> Option<StudioPanel<'_>> {
        let moves = [
            Action::Forward,
            Action::Left,
            Action::Backward,
            Action::Right,
            Action::ReelIn,
            Action::ReelOut,
        ]
        .map(|action| self.key(action));
        let hint = format!(
            "{} fly   right drag looks   a click names a material   [Backspace] resets",
            moves.concat().replace("][", " ")
        );
        self.studio.as_ref().map(|studio| StudioPanel {
            mood: self.moods.drawn,
            selected: studio.selected,
            named: &studio.named,
            hint,
        })
    }

    fn click_in_studio(&mut self) {
        let (Some(studio), Some((place, screen))) = (&mut self.studio, self.menus.pointer) else {
            return;
        };
        if let Some(row) = StudioPanel::row_at(place) {
            (studio.selected, studio.is_dragging) = (row, StudioPanel::is_on_a_slider(place));
            self.drag_in_studio();
        } else if let Some(legend) = &self.supplies.legend {
            let (eye, offset) =
                (studio.camera.eye(), (place - screen.center()) / screen.size() * 2.0);
            let [forward, right, up] = eye.axes(screen.aspect_ratio());
            let ray = Ray {
                origin: eye.position.as_dvec3(),
                direction: (forward + right * offset.x - up * offset.y).as_dvec3().normalize(),
                length: 2e4,
            };
            studio.named = legend.name_along(&self.session.city, ray);
            let event = json!({"event": "named", "material": studio.named});
            self.report(event);
        }
    }

    /// `value` is given the selected dial, and where it stands now.
    fn turn_dial(&mut self, value: impl Fn(&crate::assets::Dial, f32) -> f32) {
        let Some(studio) = &mut self.studio else { return };
        let dial = &DIALS[studio.selected];
        let wanted = value(dial, dial.get(self.moods.drawn));
        dial.set(&mut self.moods.drawn, wanted);
        studio.untouched = Duration::ZERO;
    }

    fn save_mood(&mut self) {
        let before = std::mem::replace(&mut self.moods.saved, self.moods.drawn);
        match (before != self.moods.drawn)
            .then(|| self.moods.drawn.save(before, &self.profile.launch.look.folder))
        {
            None => {}
            Some(Ok(path)) => {
                self.report(json!({"event": "look_saved", "file": path.to_string_lossy()}))
            }
            Some(Err(error)) => self.warn(&format!("this change was not saved: {error:#}")),
        }
    }
}
