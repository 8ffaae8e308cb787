//! The F3 profiler: its frame statistics, and its switches for effects and optimisations.

mod frame_stats;

use frame_stats::FrameStats;
pub use frame_stats::milliseconds;
use strum::VariantArray;

use super::key_repeat::wrap_index;
use super::{GameContext, GameEvent};
use crate::frame::Effect;
use crate::settings::Control;
use crate::ui::ProfilerPanel;

#[derive(Default)]
pub struct Profiler {
    pub frame_stats: FrameStats,
    /// The index of the selected switch. `None` while the profiler is hidden.
    selected: Option<usize>,
}

impl Profiler {
    pub fn is_shown(&self) -> bool {
        self.selected.is_some()
    }

    pub(super) fn toggle(&mut self, context: &mut GameContext) {
        self.selected = self.selected.xor(Some(0));
        self.log(context);
    }

    /// Handles the keys that work the switches, which are usable while the cursor is captured.
    /// Returns true if `control` was one of them.
    pub(super) fn press(&mut self, control: Control, context: &mut GameContext) -> bool {
        let Some(selected) = self.selected else { return false };
        match control {
            Control::F5 | Control::F6 => {
                let by = if control == Control::F5 { -1 } else { 1 };
                self.selected = Some(wrap_index(selected, by, Effect::VARIANTS.len()));
                self.log(context);
            }
            Control::F7 => self.flip(selected, context),
            _ => return false,
        }
        true
    }

    pub(super) fn paint(&mut self, ui: &egui::Ui, context: &mut GameContext) {
        let Some(selected) = self.selected else { return };
        let (readings, effects) = (self.frame_stats.readings(), context.profile.scene.effects);
        if let Some(clicked) = (ProfilerPanel { readings, effects, selected }).show(ui) {
            self.flip(clicked, context);
        }
    }

    fn flip(&mut self, switch: usize, context: &mut GameContext) {
        let effects = &mut context.profile.scene.effects;
        *effects = effects.flipped(Effect::VARIANTS[switch]);
        context.session.show_scenery(effects.has(Effect::Scenery));
        self.selected = Some(switch);
        self.log(context);
    }

    fn log(&self, context: &mut GameContext) {
        let readings = self.frame_stats.readings();
        context.feedback.events.log(GameEvent::Profile {
            switch: self.selected.map(|index| Effect::VARIANTS[index].name()),
            draw_calls: readings.passes.iter().map(|pass| pass.1.draw_calls).sum(),
            frame_ms: readings.spread,
        });
    }
}
