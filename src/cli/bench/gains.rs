//! What each optimisation is worth: the same frame, drawn with it and without it, back to back.

use anyhow::Result;
use serde_json::{Value, json};

use super::rig::{Rig, Sample};
use crate::frame::{Effect, Frame};
use crate::math::Percentiles;

/// How many of the flight's frames are drawn again.
pub const FRAMES: u32 = 7;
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

/// For each variant, pairs of frames: tuned, and not.
#[derive(Default)]
pub struct Gains([Vec<[Sample; 2]>; VARIANTS.len()]);

impl Gains {
    pub fn measure(
        &mut self,
        rig: &mut Rig,
        frame: &(Frame, [(&'static str, f64); 2]),
    ) -> Result<()> {
        for (off, pairs) in VARIANTS.into_iter().zip(&mut self.0) {
            pairs.push([
                rig.draw(frame, rig.effects)?,
                rig.draw(frame, rig.effects.and_without(off))?,
            ]);
        }
        // The next timed frame should not pay for tidying up after the last of these.
        rig.draw(frame, rig.effects).map(drop)
    }

    pub fn as_json(&self) -> Value {
        let gain = |(off, pairs): (&[Effect], &Vec<[Sample; 2]>)| {
            let ratio = |measure: fn(&Sample) -> f64| {
                Percentiles::of(pairs.iter().map(|[tuned, plain]| measure(plain) / measure(tuned)))
                    .p50
            };
            json!({
                "name": if off == BASELINE { "baseline" } else { off[0].name() },
                "cpu_ratio": ratio(Sample::cpu_ms),
                "frame_ratio": ratio(Sample::frame_ms),
                "draw_calls": pairs.iter().map(|[_, plain]| plain.passes.total().draw_calls).max(),
            })
        };
        VARIANTS.into_iter().zip(&self.0).filter(|(_, pairs)| !pairs.is_empty()).map(gain).collect()
    }
}
