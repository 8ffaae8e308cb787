//! The F3 profiler and frame debugger. It is not a mode: it lies over any mode, and holds that mode
//! still while a frame is frozen.

mod frame_stats;
mod frozen_frame;
mod inspector;
mod switches;

use frame_stats::FrameStats;
pub use frame_stats::milliseconds;
use frozen_frame::FrozenFrame;
use glam::{UVec2, Vec2};
use inspector::Inspector;

use super::input::InputEvent;
use super::key_repeat::Step;
use super::tool_camera::ToolCamera;
use super::{GameContext, GameEvent};
use crate::frame::Frame;
use crate::loading::GpuScene;
use crate::render::{Cost, CullCounts, EffectCost, Inspection, Quality};
use crate::settings::Control;
use crate::ui::{DrawFilter, Pointer, ProfilerAction, ProfilerPanel, ProfilerState, ProfilerTab};

#[derive(Default)]
pub struct Profiler {
    pub frame_stats: FrameStats,
    is_shown: bool,
    state: ProfilerState,
    inspector: Inspector,
    frozen: Option<FrozenFrame>,
    /// The quality of the last frame, which decides the switches that are offered.
    quality: Option<Quality>,
    cull_counts: Option<CullCounts>,
    /// Whether the player has asked to freeze the frame. The game does that, because it must pause too.
    pub(super) wants_to_freeze: bool,
}

impl Profiler {
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// How the renderer is to change the next frame.
    pub fn inspection(&self) -> Inspection {
        let Some(frozen) = &self.frozen else { return Inspection::default() };
        let (culling_eye, index) =
            (frozen.culling_eye(), self.state.draw.filter(|_| frozen.culling_eye().is_none()));
        let (shown, highlighted) = match (index, self.state.filter) {
            (None, _) => (None, None),
            (Some(index), DrawFilter::UpTo) => (Some(0..index + 1), None),
            (Some(index), DrawFilter::Only) => (Some(index..index + 1), None),
            (Some(index), DrawFilter::Highlight) => (None, Some(index)),
        };
        Inspection { shown, highlighted, culling_eye }
    }

    pub fn note_cost(&mut self, cost: &Cost, scene: &GpuScene) {
        self.frame_stats.note_cost(cost, &scene.renderer);
        self.cull_counts = cost.cull_counts;
        if self.quality.replace(scene.renderer.quality()) != self.quality {
            self.restart();
        }
    }

    /// Forgets all that has been measured, because what is drawn has changed.
    pub fn restart(&mut self) {
        self.frame_stats.restart();
        self.inspector.invalidate();
    }

    /// Reads from the renderer whatever the open tab needs. `frame` is the one that was just drawn.
    pub fn inspect(
        &mut self,
        scene: &mut GpuScene,
        frame: &Frame,
        size: UVec2,
        context: &mut GameContext,
    ) {
        if let Err(error) = self.try_inspect(scene, frame, size, context) {
            context.feedback.warn(error.context("the frame could not be inspected"));
        }
    }

    pub(super) fn toggle(&mut self, context: &mut GameContext) {
        self.unfreeze(context);
        self.is_shown ^= true;
        self.state.switch = 0;
        self.inspector.invalidate();
        self.log_switch(context);
    }

    /// Handles the profiler's own keys, which work while the cursor is captured. Returns true if
    /// `control` was one of them.
    pub(super) fn press(&mut self, control: Control, context: &mut GameContext) -> bool {
        match control {
            _ if !self.is_shown => return false,
            Control::F5 => self.select_switch(-1, context),
            Control::F6 => self.select_switch(1, context),
            Control::F7 => self.act(ProfilerAction::Flip(self.state.switch), context),
            Control::F8 => self.act(ProfilerAction::SetFrozen(self.frozen.is_none()), context),
            _ => return false,
        }
        true
    }

    pub(super) fn frozen_frame(&self) -> Option<Frame> {
        self.frozen.as_ref().map(FrozenFrame::shown)
    }

    pub(super) fn is_frozen(&self) -> bool {
        self.frozen.is_some()
    }

    pub(super) fn is_looking(&self) -> bool {
        self.frozen.iter().flat_map(|it| &it.camera).any(|camera| camera.is_looking)
    }

    pub(super) fn freeze(&mut self, frame: Frame, context: &mut GameContext) {
        self.frozen = Some(FrozenFrame { frame, camera: None });
        if self.state.tab != ProfilerTab::Effects {
            self.state.tab = ProfilerTab::Draws;
        }
        self.restart();
        context.feedback.events.log(GameEvent::Frozen { frozen: true });
    }

    pub(super) fn unfreeze(&mut self, context: &mut GameContext) {
        if self.frozen.take().is_some() {
            self.state.draw = None;
            self.inspector.unmeasured.clear();
            self.restart();
            context.feedback.events.log(GameEvent::Frozen { frozen: false });
        }
    }

    /// Handles input while a frame is frozen.
    pub(super) fn handle(&mut self, event: InputEvent, context: &mut GameContext) {
        let Some(frozen) = &mut self.frozen else { return };
        match event {
            InputEvent::Press(Control::Escape | Control::PadEast, _) => self.unfreeze(context),
            InputEvent::Press(Control::MouseLeft, _) if frozen.culling_eye().is_none() => {
                let place = |Pointer { position, screen }| {
                    Vec2::from(<[f32; 2]>::from((position - screen.min) / screen.size()))
                };
                self.inspector.click = context.pointer.map(place);
            }
            InputEvent::Step { step: Step::Down(by) | Step::Across(by), .. } => {
                self.step(by, context)
            }
            _ => frozen.camera.iter_mut().for_each(|camera| camera.handle(event, context)),
        }
    }

    /// The camera that is being flown round a frozen frame.
    pub(super) fn camera(&mut self) -> Option<&mut ToolCamera> {
        self.frozen.as_mut()?.camera.as_mut()
    }

    pub(super) fn paint(&mut self, ui: &egui::Ui, context: &mut GameContext) {
        if !self.is_shown {
            return;
        }
        let panel = ProfilerPanel {
            readings: self.frame_stats.readings(),
            switches: &self.switches(),
            effects: context.profile.scene.effects,
            debug: context.profile.scene.debug,
            capture: &self.inspector.capture,
            effect_costs: &self.inspector.effect_costs,
            textures: &self.inspector.textures,
            pixel: self.inspector.pixel.as_ref().map(ToString::to_string),
            is_frozen: self.frozen.is_some(),
            cull_counts: self.cull_counts.filter(|_| self.inspection().culling_eye.is_some()),
            flying_keys: ToolCamera::keys(context),
        };
        if let Some(action) = panel.show(ui, &mut self.state) {
            self.act(action, context);
        }
    }

    fn act(&mut self, action: ProfilerAction, context: &mut GameContext) {
        match action {
            ProfilerAction::Flip(switch) => self.flip(switch, context),
            ProfilerAction::SetDebugView(view) => self.set_debug_view(view, context),
            ProfilerAction::SetFrozen(true) => self.wants_to_freeze = true,
            ProfilerAction::SetFrozen(false) => self.unfreeze(context),
            ProfilerAction::SetFlying(is_on) => {
                self.frozen.iter_mut().for_each(|it| it.set_flying(is_on))
            }
            ProfilerAction::SelectDraw(index) => {
                self.select_draw(index, context);
                self.wants_to_freeze = self.frozen.is_none();
            }
            ProfilerAction::MeasureEffects(effects) => {
                self.inspector.unmeasured = effects.into();
                self.wants_to_freeze = self.frozen.is_none();
            }
        }
    }

    /// Selects the next draw or the one before. The first step goes to an end of the list.
    fn step(&mut self, by: i32, context: &mut GameContext) {
        let Some(last) = self.inspector.capture.draws.len().checked_sub(1) else { return };
        let first_step = if by > 0 { 0 } else { last };
        self.select_draw(
            self.state
                .draw
                .map_or(first_step, |it| it.saturating_add_signed(by as isize).min(last)),
            context,
        );
    }

    fn select_draw(&mut self, index: usize, context: &mut GameContext) {
        let Some(draw) = self.inspector.capture.draws.get(index) else { return };
        (self.state.tab, self.state.draw) = (ProfilerTab::Draws, Some(index));
        context.feedback.events.log(GameEvent::Draw { index, name: draw.name.clone() });
    }

    fn try_inspect(
        &mut self,
        scene: &mut GpuScene,
        frame: &Frame,
        size: UVec2,
        context: &mut GameContext,
    ) -> anyhow::Result<()> {
        let is_list_hidden =
            self.inspection().culling_eye.is_some() && self.state.tab == ProfilerTab::Draws;
        if !self.is_shown || is_list_hidden {
            return Ok(());
        }
        let selected = self
            .state
            .draw
            .and_then(|index| Some(self.inspector.capture.draws.get(index)?.name.clone()));
        if self.inspector.refresh(&mut self.state, scene, frame, size, self.frozen.is_some())? {
            // A new capture may have other draws, so the selection follows its name.
            self.state.draw = selected.and_then(|name| {
                self.inspector.capture.draws.iter().position(|it| it.name == name)
            });
            self.frame_stats.skip_frame();
            if self.frozen.is_some() && self.state.tab == ProfilerTab::Draws {
                context
                    .feedback
                    .events
                    .log(GameEvent::Captured { draws: self.inspector.capture.draws.len() });
            }
        }
        if self.frozen.is_some()
            && let Some((effect, cost)) = self.inspector.measure_effect(scene, frame, size)?
        {
            self.frame_stats.skip_frame();
            let (name, EffectCost { cost_ms, interval }) = (effect.name(), cost);
            context.feedback.events.log(GameEvent::EffectCost { name, cost_ms, interval });
        }
        if let Some(place) = self.inspector.click.take() {
            let pixel = scene.describe_pixel(frame, size, place)?;
            let (draw, piece, material) =
                (pixel.draw.clone(), pixel.piece.clone(), pixel.material.clone());
            context.feedback.events.log(GameEvent::Picked { draw, piece, material });
            // A click must not hide the rest of the picture, unless the player is already stepping.
            if self.state.draw.is_none() || self.state.filter == DrawFilter::Highlight {
                (self.state.draw, self.state.filter) = (pixel.index, DrawFilter::Highlight);
            }
            (self.state.tab, self.inspector.pixel) = (ProfilerTab::Draws, Some(pixel));
        }
        Ok(())
    }
}
