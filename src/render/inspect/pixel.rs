//! Finds the draw and the instance that a pixel shows, by drawing the frame again into that one pixel.
//! Of the draws that pass the depth test there, the last is the nearest.

use anyhow::Result;
use glam::{UVec2, Vec2};

use crate::frame::{Frame, Instance};
use crate::render::draw_log::{DrawLog, DrawRow, Probe};
use crate::render::renderer::Renderer;

/// Each round of the search for an instance splits the candidates into this many runs.
const RUNS: usize = 256;

#[derive(Clone, Default)]
pub struct PixelReport {
    /// The draws that passed the depth test, in order. Those after `draw` were blended over it.
    pub history: Vec<DrawRow>,
    /// The draw whose surface the pixel shows, and its instance if it draws a mesh.
    pub draw: Option<DrawRow>,
    pub instance: Option<Instance>,
}

impl Renderer {
    /// `place` runs from (0, 0) at the picture's top left to (1, 1). Draws that the inspection hides
    /// are left out.
    pub fn inspect_pixel(
        &mut self,
        frame: &Frame,
        size: UVec2,
        place: Vec2,
    ) -> Result<PixelReport> {
        let (gpu, output) = (self.gpu().clone(), self.output(size)?);
        let drawn_size = self.options.quality.render_size(size, self.scale);
        let pixel = (place * drawn_size.as_vec2()).as_uvec2().min(drawn_size - 1);
        let mut probe = |probe: Probe| -> Result<(DrawLog, Vec<u64>)> {
            let mut log = DrawLog::probing(&gpu, probe, self.inspection.shown.clone());
            self.draw_logged(frame, &output, Some(&mut log));
            log.read_queries(&gpu).map(|samples| (log, samples))
        };

        let (log, samples) = probe(Probe::Pixel(pixel))?;
        let passed = log.queried.iter().zip(samples).filter(|&(_, samples)| samples > 0);
        let history: Vec<DrawRow> = passed.map(|(&index, _)| log.draws[index].clone()).collect();
        let draw =
            history.iter().rfind(|draw| draw.instance_range.is_some()).or(history.first()).cloned();
        let Some(DrawRow { index, instance_range: Some(mut range), .. }) = draw.clone() else {
            return Ok(PixelReport { history, draw, instance: None });
        };
        while range.len() > 1 {
            let step = range.len().div_ceil(RUNS);
            let starts = range.clone().step_by(step);
            let runs: Vec<_> =
                starts.map(|start| start..range.end.min(start + step as u32)).collect();
            let (_, samples) = probe(Probe::Instances { pixel, index, runs: runs.clone() })?;
            range = runs[samples.iter().rposition(|&count| count > 0).unwrap_or(0)].clone();
        }
        Ok(PixelReport { history, draw, instance: self.passes.scene.drawn_instance(range.start) })
    }

    /// The name of the scan that a material of the scene is made from.
    pub fn material_name(&self, material: u8) -> &str {
        let layer =
            self.resident.city.materials.get(usize::from(material)).map_or(0, |it| it.layer);
        &self.resident.surfaces.layers[usize::from(layer)].name
    }
}
