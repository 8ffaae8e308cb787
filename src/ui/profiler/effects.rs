//! The profiler's list of the effects, with what each adds to the time of the frame.

use egui::{RichText, Ui};
use strum::EnumMessage;

use super::{ProfilerAction, ProfilerPanel};
use crate::frame::Effect;
use crate::render::EffectCost;
use crate::ui::style::{GREY, WHITE};

impl ProfilerPanel<'_> {
    pub(super) fn effects_tab(&self, ui: &mut Ui) -> Option<ProfilerAction> {
        // The scenery is in the frame, and the renderer cannot turn it off. Its draws are listed.
        let effects = || self.switches.iter().copied().filter(|&it| it != Effect::Scenery);
        ui.label("A click draws the frame with an effect and without it, by turns. This stalls the game. A grey cost may be noise.");
        let mut chosen = ui.button("Measure all").clicked().then(|| effects().collect());
        ui.colored_label(GREY, format!(" {:19}{:>8}{:>22}", "effect", "cost ms", "99% interval"));
        ui.spacing_mut().button_padding.y = 0.0;
        for effect in effects() {
            let cost = self.effect_costs.iter().find(|it| it.0 == effect).map(|it| it.1);
            let figures = cost.map_or(format!("{:>8}", "-"), |EffectCost { cost_ms, interval }| {
                let interval = interval.map(|[low, high]| format!("{low:+.2} to {high:+.2}"));
                format!("{cost_ms:+8.2}{:>22}", interval.unwrap_or_default())
            });
            let color = if cost.is_some_and(EffectCost::is_noise) { GREY } else { WHITE };
            let text = RichText::new(format!("{:19}{figures}", effect.name())).color(color);
            let row = ui.selectable_label(false, text);
            if row.on_hover_text(effect.get_documentation().unwrap_or_default()).clicked() {
                chosen = Some(vec![effect]);
            }
        }
        chosen.map(ProfilerAction::MeasureEffects)
    }
}
