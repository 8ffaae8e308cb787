//! Measures the gain of each optimisation, by drawing the same frame with it and without it.

use anyhow::Result;
use serde_json::{Value, json};

use super::runner::{FrameSample, Runner, Simulated};
use crate::cli::output;
use crate::frame::Effect;
use crate::math::{Percentiles, quantile_interval};

/// How many of the frames are redrawn to measure the gains.
pub const FRAMES: u32 = 9;
const CONFIDENCE: f64 = 0.95;
/// The optimisations that `--baseline` turns off.
pub const BASELINE: &[Effect] = &[Effect::Batching, Effect::ShadowCache];
const VARIANTS: [&[Effect]; 8] = [
    &[Effect::Batching],
    &[Effect::SharedBindings],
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
    pub fn measure(&mut self, runner: &mut Runner, frame: &Simulated) -> Result<()> {
        output::tell(format_args!("gains: frame {} of at most {FRAMES}", self.0[0].len() + 1));
        let effects = runner.source.effects;
        for (off, pairs) in VARIANTS.into_iter().zip(&mut self.0) {
            pairs.push([
                runner.draw(frame, effects)?,
                runner.draw(frame, effects.and_without(off))?,
            ]);
            // One untimed draw absorbs the cost of switching back, such as freeing the commands of
            // thousands of calls.
            runner.draw(frame, effects)?;
        }
        Ok(())
    }

    pub fn as_json(&self) -> Value {
        let gain = |(off, pairs): (&[Effect], &Vec<[FrameSample; 2]>)| {
            let [cpu, frame] = [FrameSample::cpu_ms, FrameSample::frame_ms].map(|time| {
                pairs.iter().map(|[tuned, plain]| time(plain) / time(tuned)).collect::<Vec<_>>()
            });
            let counts = || pairs.iter().map(|[_, plain]| plain.passes.total());
            json!({
                "name": if off == BASELINE { "baseline" } else { off[0].name() },
                "cpu_ratio": Percentiles::of(cpu.clone()).p50,
                "cpu_interval": quantile_interval(&cpu, 0.5, CONFIDENCE),
                "frame_ratio": Percentiles::of(frame.clone()).p50,
                "frame_interval": quantile_interval(&frame, 0.5, CONFIDENCE),
                "draw_calls": counts().map(|it| it.draw_calls).max(),
                "state_changes": counts().map(|it| it.state_changes).max(),
            })
        };
        VARIANTS.into_iter().zip(&self.0).filter(|(_, pairs)| !pairs.is_empty()).map(gain).collect()
    }
}
