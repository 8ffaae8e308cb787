//! The profiler's keys and switches.

use clap::ValueEnum;
use serde_json::json;

use super::Game;
use crate::frame::Effect;
use crate::settings::Control;
use crate::ui::Profiler;

impl Game {
    pub fn is_profiling(&self) -> bool {
        self.profiler.is_some()
    }

    pub(super) fn toggle_profiler(&mut self) {
        self.profiler = self.profiler.xor(Some(0));
        self.report_profile();
    }

    /// Whether the press was the profiler's.
    pub(super) fn press_in_profiler(&mut self, control: Control) -> bool {
        let (Some(selected), effects) = (self.profiler, Effect::value_variants()) else {
            return false;
        };
        let pointer = self.menus.pointer.filter(|_| !self.wants_cursor());
        let (selected, flips) = match (
            control.name(),
            pointer.and_then(|(place, screen)| Profiler::switch_at(screen, place)),
        ) {
            ("F5", _) => ((selected + effects.len() - 1) % effects.len(), false),
            ("F6", _) => ((selected + 1) % effects.len(), false),
            ("F7", _) => (selected, true),
            ("MouseLeft", Some(clicked)) => (clicked, true),
            _ => return false,
        };
        self.profiler = Some(selected);
        if flips {
            let now = &mut self.profile.launch.look.effects;
            *now = now.flipped(effects[selected]);
            self.session.show_scenery(now.has(Effect::Scenery));
        }
        self.report_profile();
        true
    }

    pub(super) fn paint_profiler(&self, painter: &egui::Painter) {
        if let Some(selected) = self.profiler {
            Profiler {
                readings: self.meter.readings(),
                effects: self.profile.launch.look.effects,
                selected,
            }
            .paint(painter);
        }
    }

    fn report_profile(&self) {
        let readings = self.meter.readings();
        let draw_calls: u64 = readings.passes.iter().map(|pass| pass.1.draw_calls).sum();
        let switch = self.profiler.map(|index| Effect::value_variants()[index].name());
        self.report(json!({"event": "profile", "switch": switch, "draw_calls": draw_calls, "frame_ms": readings.spread}));
    }
}
