//! Measures the gain of each optimisation, by drawing the same frame with it and then without it.

use anyhow::Result;
use serde_json::{Value, json};

use super::runner::{FlightRunner, FrameSample};
use crate::frame::{Effect, Frame};
use crate::math::Percentiles;

/// How many of the flight's frames are redrawn to measure the gains.
pub const FRAMES: u32 = 7;
/// The optimisations that `--baseline` turns off.
pub const BASELINE: &[Effect] = &[Effect::Batching, Effect::ShadowCache];
const VARIANTS: [&[Effect]; 7] = [
    &[Effect::Batching],
    &[Effect::ShadowCache],
    &[Effect::Culling],
    &[Effect::Occlusion],
    &[Effect::Sorting],
    &[Effect::Dropping],
    BASELINE,
];

/// For each of `VARIANTS`, pairs of samples: with its optimisations on, and with them off.
#[derive(Default)]
pub struct Gains([Vec<[FrameSample; 2]>; VARIANTS.len()]);

impl Gains {
    pub fn measure(
        &mut self,
        runner: &mut FlightRunner,
        frame: &(Frame, [(&'static str, f64); 2]),
    ) -> Result<()> {
        for (off, pairs) in VARIANTS.into_iter().zip(&mut self.0) {
            pairs.push([
                runner.draw(frame, runner.effects)?,
                runner.draw(frame, runner.effects.and_without(off))?,
            ]);
        }
        // One untimed draw absorbs the cost of switching back, so the next timed frame does not pay
        // it.
        runner.draw(frame, runner.effects).map(drop)
    }

    pub fn as_json(&self) -> Value {
        let gain = |(off, pairs): (&[Effect], &Vec<[FrameSample; 2]>)| {
            let ratio = |measure: fn(&FrameSample) -> f64| {
                Percentiles::of(pairs.iter().map(|[tuned, plain]| measure(plain) / measure(tuned)))
                    .p50
            };
            json!({
                "name": if off == BASELINE { "baseline" } else { off[0].name() },
                "cpu_ratio": ratio(FrameSample::cpu_ms),
                "frame_ratio": ratio(FrameSample::frame_ms),
                "draw_calls": pairs.iter().map(|[_, plain]| plain.passes.total().draw_calls).max(),
            })
        };
        VARIANTS.into_iter().zip(&self.0).filter(|(_, pairs)| !pairs.is_empty()).map(gain).collect()
    }
}
