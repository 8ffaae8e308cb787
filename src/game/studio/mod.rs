//! The studio mode: a free camera, and clicks and a panel that edit the look.

mod look_sync;
mod placing;

use std::time::Duration;

use anyhow::Result;
pub use look_sync::LookSync;

use super::input::InputEvent;
use super::key_repeat::{Step, wrap_index};
use super::menu::MenuStack;
use super::tool_camera::ToolCamera;
use super::{GameContext, GameEvent, Mode, Transition};
use crate::assets::LookParams;
use crate::assets::look::{Edit, LOOK_PARAM_SPECS};
use crate::frame::{Eye, Instance};
use crate::math::Ray;
use crate::play::FrameOptions;
use crate::settings::{Action, Control};
use crate::ui::{PanelState, Pointer, StudioAction, StudioPanel, Tab};
use crate::view::{self, Picked, SurfaceHit, city_key};

/// The length of the ray that a click casts, which reaches past the furthest tower (m).
const PICK_DISTANCE: f64 = 2e4;
/// A prop moves only once the cursor has gone this far, so that a click just selects it (points).
const DRAG_THRESHOLD: f32 = 5.0;

pub struct StudioMode {
    pub suspended: Suspended,
    /// What was last clicked. Until something has been, it is the sky, and is not named.
    picked: Picked,
    has_picked: bool,
    /// The box round the picked building. A prop's is found for each frame, because it moves.
    building_outline: Option<Instance>,
    panel: PanelState,
    camera: ToolCamera,
    drag: Drag,
}

/// What the left button is doing to the selected prop.
#[derive(Clone, Copy)]
enum Drag {
    None,
    PressedAt(egui::Pos2),
    Moving,
}

/// The mode and the menus that wait while the studio is open.
pub struct Suspended {
    pub mode: Mode,
    pub menus: MenuStack,
}

impl StudioMode {
    pub fn enter(eye: Eye, suspended: Suspended) -> Self {
        Self {
            suspended,
            has_picked: false,
            picked: Picked::Sky,
            building_outline: None,
            panel: PanelState::default(),
            camera: ToolCamera::at(eye),
            drag: Drag::None,
        }
    }

    /// Saves any change that is still waiting, and gives back what was suspended.
    pub fn leave(self, context: &mut GameContext) -> Suspended {
        context.look.show_districts(false);
        context.look.save(&mut context.feedback);
        self.suspended
    }

    /// A click on the panel never arrives here, because egui takes it first.
    pub fn handle(&mut self, event: InputEvent, context: &mut GameContext) -> Option<Transition> {
        match event {
            InputEvent::Press(Control::Escape | Control::PadEast, _) => {
                return self.panel.placing.take().is_none().then_some(Transition::CloseStudio);
            }
            InputEvent::Press(Control::MouseLeft, _) => self.click(context),
            InputEvent::Release(Control::MouseLeft) => self.drag = Drag::None,
            InputEvent::Press(Control::Backspace | Control::Delete, _) => self.remove(context),
            InputEvent::Press(_, Some(Action::Rewind)) => self.act(StudioAction::Undo, context),
            InputEvent::Press(Control::KeyY, None) => self.act(StudioAction::Redo, context),
            InputEvent::Step { step, .. } => self.step(step, context),
            InputEvent::PointerMoved(pointer) => self.drag_to(pointer, context),
            _ => self.camera.handle(event, context),
        }
        None
    }

    pub fn advance(&mut self, elapsed: Duration, context: &mut GameContext) {
        self.camera.advance(elapsed, context);
        context.look.save_when_idle(elapsed, &mut context.feedback);
    }

    pub fn frame_options(&self) -> FrameOptions {
        FrameOptions { eye: Some(self.camera.view.eye()), ..FrameOptions::default() }
    }

    pub fn paint(&mut self, ui: &egui::Ui, context: &mut GameContext) {
        let (city, picker) = (&context.session.city, context.assets.picker.as_deref());
        let (surface, prop_outline) = match (picker, &self.picked) {
            (Some(picker), Picked::Surface(hit)) => (picker.editable(city, hit), None),
            (Some(picker), picked) => (None, picker.outline(city, picked)),
            (None, _) => (None, None),
        };
        let panel = StudioPanel {
            look: context.look.current(),
            city: city_key(city.id),
            looks: &context.assets.looks,
            skies: &context.assets.skies,
            props: &context.assets.props,
            scattered_props: &context.assets.scattered_props,
            catalogue: picker.map(|picker| &picker.style.catalogue),
            picked_name: &self.picked_name(context),
            surface,
            selected_prop: if let Picked::Placed(name) = &self.picked { Some(name) } else { None },
            outline: prop_outline.or(self.building_outline),
            eye: self.camera.view.eye(),
            history: context.look.history(),
            shows_districts: context.look.shows_districts(),
            hint: self.hint(context),
        };
        for action in panel.show(ui, &mut self.panel) {
            self.act(action, context);
        }
    }

    /// The name of what was last clicked, which changes when it is given another scan.
    pub fn picked_name(&self, context: &GameContext) -> String {
        let picker = context.assets.picker.as_ref().filter(|_| self.has_picked);
        picker
            .map(|picker| picker.describe(&context.session.city, &self.picked))
            .unwrap_or_default()
    }

    pub fn is_looking(&self) -> bool {
        self.camera.is_looking
    }

    pub fn release_controls(&mut self, context: &mut GameContext) {
        self.camera.release_controls();
        self.drag = Drag::None;
        self.suspended.mode.release_controls(false, context);
    }

    fn hint(&self, context: &GameContext) -> String {
        let moves = ToolCamera::keys(context);
        let undo = context.profile.keys(&[Action::Rewind]);
        let task = match (&self.panel.placing, &self.picked) {
            (Some(_), _) => "click where it goes   [Escape] cancels",
            (None, Picked::Placed(_)) => "drag moves   arrows turn and scale   [Delete] removes",
            _ => "click a surface or a prop",
        };
        format!("{moves} fly   right drag looks   {task}   {undo} undoes")
    }

    fn act(&mut self, action: StudioAction, context: &mut GameContext) {
        if let Err(error) = self.try_act(action, context) {
            context.feedback.warn(error);
        }
    }

    fn try_act(&mut self, action: StudioAction, context: &mut GameContext) -> Result<()> {
        match action {
            StudioAction::Edit(edits) => context.look.edit(edits)?,
            StudioAction::Undo => context.look.undo()?,
            StudioAction::Redo => context.look.redo()?,
            StudioAction::SetSky(edit) => {
                context.forget_chosen_sky();
                context.look.edit(vec![edit])?;
                context.requests.push(super::Request::ApplyLook);
            }
            StudioAction::SwitchLook(name) => context.switch_look(name),
            StudioAction::CopyLook(name) => {
                let name =
                    context.look.current().save_copy(&context.profile.scene.folder, &name)?;
                context.switch_look(name);
            }
            StudioAction::ShowDistricts(are_shown) => context.look.show_districts(are_shown),
            StudioAction::SelectProp(name) => self.select(Picked::Placed(name), context),
            StudioAction::SetFieldOfView(degrees) => self.camera.view.degrees = degrees,
            StudioAction::LookFrom(camera) => {
                let eye = view::saved_eye(&camera);
                self.camera = ToolCamera::at(eye);
                self.camera.view.degrees = eye.field_of_view.to_degrees();
            }
        }
        Ok(())
    }

    /// Places the prop that is waiting for a spot, or else selects what is under the cursor.
    fn click(&mut self, context: &mut GameContext) {
        let (Some(pointer), Some(picker)) = (context.pointer, &context.assets.picker) else {
            return;
        };
        let city = &context.session.city;
        let Some(model) = &self.panel.placing else {
            let picked = picker.pick(city, self.ray_through(pointer));
            self.drag = Drag::PressedAt(pointer.position);
            self.select(picked, context);
            let material = self.picked_name(context);
            return context.feedback.events.log(GameEvent::Named { material });
        };
        if let Some(hit) = self.surface_under(pointer, context) {
            let (name, edits) =
                placing::place(context.look.current(), city_key(city.id), model, &hit);
            self.panel.placing = None;
            self.act(StudioAction::Edit(edits), context);
            self.select(Picked::Placed(name), context);
        }
    }

    fn select(&mut self, picked: Picked, context: &GameContext) {
        let Some(picker) = &context.assets.picker else { return };
        let city = &context.session.city;
        (self.has_picked, self.building_outline) = (true, None);
        match &picked {
            Picked::Sky => {}
            Picked::Placed(_) => self.panel.tab = Tab::Props,
            Picked::Scattered(_, district) => {
                (self.panel.tab, self.panel.district) = (Tab::Districts, Some(*district))
            }
            Picked::Surface(hit) => {
                self.building_outline = picker.outline(city, &picked);
                match self.panel.tab {
                    Tab::Districts => {
                        self.panel.district = Some(picker.style.district_at(hit.point))
                    }
                    _ => self.panel.tab = Tab::Surface,
                }
            }
        }
        self.picked = picked;
    }

    fn drag_to(&mut self, pointer: Pointer, context: &mut GameContext) {
        if matches!(self.drag, Drag::PressedAt(start) if start.distance(pointer.position) > DRAG_THRESHOLD)
        {
            self.drag = Drag::Moving;
        }
        if let (Drag::Moving, Some(name)) = (self.drag, self.selected_prop(context))
            && let Some(hit) = self.surface_under(pointer, context)
        {
            let edits = placing::move_to(city_key(context.session.city.id), name, &hit);
            self.act(StudioAction::Edit(edits), context);
        }
    }

    /// The arrows turn and scale the selected prop, or work the sliders of the light.
    fn step(&mut self, step: Step, context: &mut GameContext) {
        let (look, city) = (context.look.current(), city_key(context.session.city.id));
        let prop =
            self.selected_prop(context).and_then(|it| Some((it, placing::find(look, city, it)?)));
        let edit = match (self.panel.tab, prop, step) {
            (Tab::Props, Some((name, prop)), _) => placing::step(city, name, prop, step),
            (Tab::Light, _, Step::Down(by)) => {
                return self.panel.slider =
                    wrap_index(self.panel.slider, by, LOOK_PARAM_SPECS.len());
            }
            (Tab::Light, _, Step::Across(by)) => {
                let spec = &LOOK_PARAM_SPECS[self.panel.slider];
                Edit::number(
                    &[],
                    spec.key,
                    spec.snap(spec.get(look.params) + by as f32 * spec.step),
                )
            }
            _ => return,
        };
        self.act(StudioAction::Edit(vec![edit]), context);
    }

    /// Removes the selected prop, or resets the selected slider of the light.
    fn remove(&mut self, context: &mut GameContext) {
        let edit = match (self.panel.tab, self.selected_prop(context)) {
            (Tab::Props, Some(name)) => {
                Edit::remove_table(city_key(context.session.city.id).path("props", name))
            }
            (Tab::Light, _) => {
                let spec = &LOOK_PARAM_SPECS[self.panel.slider];
                Edit::number(&[], spec.key, spec.get(LookParams::default()))
            }
            _ => return,
        };
        self.act(StudioAction::Edit(vec![edit]), context);
    }

    /// The name of the selected prop, unless it has since been removed.
    fn selected_prop(&self, context: &GameContext) -> Option<&str> {
        let Picked::Placed(name) = &self.picked else { return None };
        placing::find(context.look.current(), city_key(context.session.city.id), name)
            .map(|_| &**name)
    }

    fn surface_under(&self, pointer: Pointer, context: &GameContext) -> Option<SurfaceHit> {
        view::surface_along(&context.session.city, self.ray_through(pointer))
    }

    fn ray_through(&self, Pointer { position, screen }: Pointer) -> Ray {
        let eye = self.camera.view.eye();
        let offset = (position - screen.center()) / screen.size() * 2.0;
        let [forward, right, up] = eye.axes(screen.aspect_ratio());
        let direction = (forward + right * offset.x - up * offset.y).as_dvec3().normalize();
        Ray { origin: eye.position.as_dvec3(), direction, length: PICK_DISTANCE }
    }
}
