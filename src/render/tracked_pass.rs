//! Records draws into a render pass, with only the changes of state that each one needs.

use super::draw_call::{Batching, Counts, DrawCall};
use crate::frame::Instance;

/// A render pass that knows what is bound in it.
pub struct TrackedPass<'a> {
    pub raw: wgpu::RenderPass<'a>,
    pipeline: Option<wgpu::RenderPipeline>,
    vertices: Option<wgpu::Buffer>,
    instances: Option<wgpu::Buffer>,
    /// The changes of state that no draw has been charged with yet.
    changes: u64,
}

impl<'a> TrackedPass<'a> {
    pub fn new(mut raw: wgpu::RenderPass<'a>, bind_group: &wgpu::BindGroup) -> Self {
        raw.set_bind_group(0, bind_group, &[]);
        Self { raw, pipeline: None, vertices: None, instances: None, changes: 1 }
    }

    pub fn draw(&mut self, draw: &DrawCall, batching: Batching) -> Counts {
        if self.pipeline.as_ref() != Some(&draw.pipeline.raw) {
            self.raw.set_pipeline(self.pipeline.insert(draw.pipeline.raw.clone()));
            self.changes += 1;
        }
        let DrawCall { elements, instances, .. } = draw.clone();
        let count = instances.len() as u64;
        let draw_calls = match (draw.mesh, batching) {
            (None, _) => {
                if let Some(buffer) = draw.instance_buffer {
                    self.raw.set_vertex_buffer(0, buffer.slice(..));
                    (self.vertices, self.changes) = (None, self.changes + 1);
                }
                self.raw.draw(elements, instances);
                1
            }
            (Some(mesh), Batching::Instanced) => {
                self.bind_shared(mesh, draw);
                self.raw.draw_indexed(elements, 0, instances);
                1
            }
            (Some(mesh), Batching::CallForEach) => {
                self.bind_shared(mesh, draw);
                instances.for_each(|it| self.raw.draw_indexed(elements.clone(), 0, it..it + 1));
                count
            }
            (Some(mesh), Batching::BindingsForEach(groups)) => {
                instances.for_each(|instance| self.draw_alone(mesh, draw, instance, groups));
                count
            }
        };
        let state_changes = std::mem::take(&mut self.changes);
        Counts {
            draw_calls,
            instances: count,
            triangles: count * draw.triangles_each(),
            state_changes,
        }
    }

    fn bind_shared(&mut self, mesh: [&wgpu::Buffer; 2], draw: &DrawCall) {
        if self.vertices.as_ref() != Some(mesh[0]) {
            self.bind_mesh(mesh, draw);
        }
        if self.instances.as_ref() != draw.instance_buffer {
            self.bind_instances(draw, 0);
        }
    }

    fn draw_alone(
        &mut self,
        mesh: [&wgpu::Buffer; 2],
        draw: &DrawCall,
        instance: u32,
        groups: &[wgpu::BindGroup],
    ) {
        if let Some(group) = groups.get(instance as usize % groups.len().max(1)) {
            self.raw.set_bind_group(0, group, &[]);
            self.changes += 1;
        }
        self.bind_mesh(mesh, draw);
        self.bind_instances(draw, instance);
        self.raw.draw_indexed(draw.elements.clone(), 0, 0..1);
    }

    /// A prop's material is bound with its mesh, because each of its meshes has one of its own.
    fn bind_mesh(&mut self, [vertices, indices]: [&wgpu::Buffer; 2], draw: &DrawCall) {
        self.raw.set_vertex_buffer(0, self.vertices.insert(vertices.clone()).slice(..));
        self.raw.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        draw.material.iter().for_each(|&material| self.raw.set_bind_group(1, material, &[]));
        self.changes += 2 + u64::from(draw.material.is_some());
    }

    fn bind_instances(&mut self, draw: &DrawCall, first: u32) {
        let Some(buffer) = draw.instance_buffer else { return };
        self.raw
            .set_vertex_buffer(1, buffer.slice(u64::from(first) * size_of::<Instance>() as u64..));
        (self.instances, self.changes) = ((first == 0).then(|| buffer.clone()), self.changes + 1);
    }
}
