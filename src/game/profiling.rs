//! The profiler's keys and switches.

use serde_json::{Value, json};
use strum::VariantArray;

use super::frame_stats::FrameStats;
use super::key_repeat::wrap_index;
use crate::frame::{Effect, Effects};
use crate::settings::Control;
use crate::ui::{Pointer, Profiler};

#[derive(Default)]
pub struct Profiling {
    pub frame_stats: FrameStats,
    /// The switch that is selected, while the profiler shows.
    selected: Option<usize>,
}

impl Profiling {
    pub fn is_shown(&self) -> bool {
        self.selected.is_some()
    }

    pub fn toggle(&mut self) {
        self.selected = self.selected.xor(Some(0));
    }

    /// Says whether the press was the profiler's.
    pub fn press(
        &mut self,
        control: Control,
        pointer: Option<Pointer>,
        effects: &mut Effects,
    ) -> bool {
        let (Some(selected), switches) = (self.selected, Effect::VARIANTS) else {
            return false;
        };
        let under_pointer =
            pointer.and_then(|Pointer { place, screen }| Profiler::switch_at(screen, place));
        let (selected, flips) = match (control, under_pointer) {
            (Control::F5, _) => (wrap_index(selected, -1, switches.len()), false),
            (Control::F6, _) => (wrap_index(selected, 1, switches.len()), false),
            (Control::F7, _) => (selected, true),
            (Control::MouseLeft, Some(clicked)) => (clicked, true),
            _ => return false,
        };
        self.selected = Some(selected);
        if flips {
            *effects = effects.flipped(switches[selected]);
        }
        true
    }

    pub fn overlay(&self, effects: Effects) -> Option<Profiler<'_>> {
        self.selected.map(|selected| Profiler {
            readings: self.frame_stats.readings(),
            effects,
            selected,
        })
    }

    /// As an event.
    pub fn summary(&self) -> Value {
        let readings = self.frame_stats.readings();
        json!({
            "event": "profile",
            "switch": self.selected.map(|index| Effect::VARIANTS[index].name()),
            "draw_calls": readings.passes.iter().map(|pass| pass.1.draw_calls).sum::<u64>(),
            "frame_ms": readings.spread,
        })
    }
}
