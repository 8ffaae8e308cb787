//! Measures what one effect costs, by drawing a frame with it and without it in turn. Most effects are
//! a part of some shader and have no pass of their own, so no timestamp could tell.

use std::time::Instant;

use anyhow::Result;
use glam::UVec2;

use crate::frame::{Effect, Frame};
use crate::math::{median, quantile_interval};
use crate::render::renderer::Renderer;

const PAIRS: usize = 12;
const CONFIDENCE: f64 = 0.99;

/// What an effect adds to a frame, from the start of its culling until the GPU has finished it (ms).
/// An optimisation's cost is negative.
#[derive(Clone, Copy)]
pub struct EffectCost {
    pub cost_ms: f64,
    pub interval: Option<[f64; 2]>,
}

impl EffectCost {
    /// Whether the cost cannot be told from none.
    pub fn is_noise(self) -> bool {
        self.interval.is_none_or(|[low, high]| (low..=high).contains(&0.0))
    }
}

impl Renderer {
    /// This builds a second set of pipelines, so it stalls the game.
    pub fn effect_cost(
        &mut self,
        frame: &Frame,
        size: UVec2,
        effect: Effect,
    ) -> Result<EffectCost> {
        let (effects, output) = (self.options.effects, self.output(size)?);
        let (inspection, timer) = (std::mem::take(&mut self.inspection), self.timer.take());
        let mut flipped = self.configuration_for(effects.flipped(effect));
        let sign = if effects.has(effect) { 1.0 } else { -1.0 };
        let pair = |_| -> Result<f64> {
            let [as_set, other] = [(); 2].map(|()| {
                let began = Instant::now();
                self.draw(frame, &output);
                let took = self.gpu().finish().map(|()| began.elapsed().as_secs_f64() * 1000.0);
                self.exchange(&mut flipped);
                took
            });
            Ok(sign * (as_set? - other?))
        };
        let costs: Result<Vec<f64>> = (0..=PAIRS).map(pair).collect();
        (self.inspection, self.timer) = (inspection, timer);
        // The first pair also compiles shaders and draws a shadow map.
        let costs = &costs?[1..];
        Ok(EffectCost {
            cost_ms: median(costs),
            interval: quantile_interval(costs, 0.5, CONFIDENCE),
        })
    }
}
