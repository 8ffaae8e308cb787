//! The profiler's switches for effects, optimisations and debug views.

use strum::VariantArray;

use super::Profiler;
use crate::frame::{DebugView, Effect};
use crate::game::key_repeat::wrap_index;
use crate::game::{GameContext, GameEvent, Request};

impl Profiler {
    /// The effects that make a difference at the present quality.
    pub(super) fn switches(&self) -> Vec<Effect> {
        Effect::VARIANTS
            .iter()
            .copied()
            .filter(|&it| self.quality.is_none_or(|quality| quality.offers(it)))
            .collect()
    }

    pub(super) fn select_switch(&mut self, by: i32, context: &mut GameContext) {
        self.state.switch = wrap_index(self.state.switch, by, self.switches().len());
        self.log_switch(context);
    }

    pub(super) fn flip(&mut self, switch: usize, context: &mut GameContext) {
        let Some(&effect) = self.switches().get(switch) else { return };
        let effects = &mut context.profile.scene.effects;
        *effects = effects.flipped(effect);
        context.session.show_scenery(effects.has(Effect::Scenery));
        // Part of this effect is baked into the surface maps.
        if effect == Effect::Variance {
            context.requests.push(Request::RebuildRenderer);
        }
        self.state.switch = switch;
        self.log_switch(context);
        self.restart();
    }

    pub(super) fn set_debug_view(&mut self, view: Option<DebugView>, context: &mut GameContext) {
        let before = std::mem::replace(&mut context.profile.scene.debug, view);
        if [before, view].contains(&Some(DebugView::Layers)) {
            context.requests.push(Request::ApplyLook);
        }
        self.restart();
    }

    pub(super) fn log_switch(&self, context: &mut GameContext) {
        let readings = self.frame_stats.readings();
        context.feedback.events.log(GameEvent::Profile {
            switch: self
                .switches()
                .get(self.state.switch)
                .filter(|_| self.is_shown)
                .map(|it| it.name()),
            draw_calls: readings.passes.iter().map(|pass| pass.1.draw_calls).sum(),
            frame_ms: readings.spread,
        });
    }
}
