//! Logs each draw as it is recorded, leaves out those that are not to be shown, and wraps the others
//! in occlusion queries, which count the samples that pass the depth test.

use std::ops::Range;

use anyhow::Result;
use glam::UVec2;

use super::draw_call::{Batching, Counts, DrawCall, Subject};
use super::gpu::Gpu;
use super::pass_spec::PassSpec;
use super::read_back::read_buffer;
use super::tracked_pass::TrackedPass;
use crate::frame::Shading;

/// One draw of a frame. With batching off, it stands for a call for each of its instances.
#[derive(Clone, serde::Serialize)]
pub struct DrawRow {
    pub name: String,
    pub index: usize,
    pub pass: &'static str,
    /// The name of the fragment shader's entry point, or of the vertex shader's if there is none.
    pub pipeline: &'static str,
    pub mesh: String,
    #[serde(flatten)]
    pub counts: Counts,
    /// The pixels that passed the depth test, and the time. Only a capture measures these.
    pub pixels: Option<u64>,
    pub gpu_ms: Option<f64>,
    /// Its instances in the draw list, if it draws a mesh.
    #[serde(skip)]
    pub(super) instance_range: Option<Range<u32>>,
    #[serde(skip)]
    pub(super) samples_per_pixel: u32,
    #[serde(skip)]
    pub shading: Option<Shading>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Probe {
    #[default]
    None,
    /// Each draw has a render pass and a query of its own.
    EachDraw,
    /// Each draw of the scene is limited to one pixel, and has a query.
    Pixel(UVec2),
    /// Only one draw has queries, at one pixel: one for each of these runs of its instances.
    Instances { pixel: UVec2, index: usize, runs: Vec<Range<u32>> },
}

#[derive(Default)]
pub struct DrawLog {
    pub draws: Vec<DrawRow>,
    pub shown: Option<Range<usize>>,
    pub probe: Probe,
    pub queries: Option<wgpu::QuerySet>,
    /// The index of the draw that each query so far is of.
    pub(super) queried: Vec<usize>,
}

impl DrawLog {
    pub fn probing(gpu: &Gpu, probe: Probe, shown: Option<Range<usize>>) -> Self {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("draws"),
            ty: wgpu::QueryType::Occlusion,
            count: wgpu::QUERY_SET_MAX_QUERIES,
        };
        Self {
            probe,
            shown,
            queries: Some(gpu.device.create_query_set(&descriptor)),
            ..Self::default()
        }
    }

    /// Logs `draw`, and records it unless it is hidden. Returns what was issued.
    pub fn draw(&mut self, pass: &mut TrackedPass, spec: &PassSpec, draw: &DrawCall) -> Counts {
        let index = self.draws.len();
        let is_shown =
            spec.is_auxiliary || self.shown.as_ref().is_none_or(|shown| shown.contains(&index));
        let counts = if is_shown { self.issue(pass, spec, draw) } else { Counts::default() };
        // A pass with only one draw gives that draw its own name.
        let name = if draw.name() == spec.name {
            draw.name()
        } else {
            format!("{}/{}", spec.name, draw.name())
        };
        self.draws.push(DrawRow {
            name,
            index,
            pass: spec.name,
            pipeline: draw.pipeline.name,
            mesh: draw.mesh_name().into(),
            counts,
            pixels: None,
            samples_per_pixel: spec.color.as_ref().map_or(1, |it| it.view.texture().sample_count()),
            gpu_ms: None,
            shading: match draw.subject {
                Subject::Batch(shading, _) => Some(shading),
                Subject::Prop(_) => Some(Shading::Prop),
                _ => None,
            },
            instance_range: draw.mesh.map(|_| draw.instances.clone()),
        });
        counts
    }

    /// Waits for the GPU, and returns the result of each query.
    pub fn read_queries(&self, gpu: &Gpu) -> Result<Vec<u64>> {
        let count = self.queried.len() as u32;
        let Some(queries) = self.queries.as_ref().filter(|_| count > 0) else {
            return Ok(Vec::new());
        };
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let resolved = gpu.buffer("query results", usage, &vec![0_u64; self.queried.len()]);
        let bytes = read_buffer(gpu, resolved.size(), |encoder, readable| {
            encoder.resolve_query_set(queries, 0..count, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, readable, 0, None);
        })?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }

    fn issue(&mut self, pass: &mut TrackedPass, spec: &PassSpec, draw: &DrawCall) -> Counts {
        let is_scene = spec.color.is_some() && !spec.is_auxiliary;
        if let (true, Probe::Pixel(pixel) | Probe::Instances { pixel, .. }) =
            (is_scene, &self.probe)
        {
            pass.raw.set_scissor_rect(pixel.x, pixel.y, 1, 1);
        }
        match self.probe.clone() {
            Probe::EachDraw => self.query(pass, draw, spec.batching),
            Probe::Pixel(_) if is_scene => self.query(pass, draw, spec.batching),
            Probe::Instances { index, runs, .. } if index == self.draws.len() => {
                let run = |instances| {
                    self.query(pass, &DrawCall { instances, ..draw.clone() }, spec.batching)
                };
                runs.into_iter().map(run).sum()
            }
            _ => pass.draw(draw, spec.batching),
        }
    }

    fn query(&mut self, pass: &mut TrackedPass, draw: &DrawCall, batching: Batching) -> Counts {
        if self.queried.len() as u32 == wgpu::QUERY_SET_MAX_QUERIES {
            return pass.draw(draw, batching);
        }
        pass.raw.begin_occlusion_query(self.queried.len() as u32);
        self.queried.push(self.draws.len());
        let counts = pass.draw(draw, batching);
        pass.raw.end_occlusion_query();
        counts
    }
}
