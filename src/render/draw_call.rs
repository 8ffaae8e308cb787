//! One draw as plain data, and the counts of the work that it takes.

use std::ops::Range;

use super::options::Options;
use super::pipeline::Pipeline;
use crate::frame::{Effect, Model, Shading};

#[derive(Clone)]
pub struct DrawCall<'a> {
    pub subject: Subject<'a>,
    pub pipeline: &'a Pipeline,
    /// A prop's own textures, for the second bind group.
    pub material: Option<&'a wgpu::BindGroup>,
    /// The vertex buffer and the index buffer. Without them, the vertex shader makes the corners.
    pub mesh: Option<[&'a wgpu::Buffer; 2]>,
    pub instance_buffer: Option<&'a wgpu::Buffer>,
    /// The indices to draw, or the vertices if there is no mesh.
    pub elements: Range<u32>,
    pub instances: Range<u32>,
}

/// What a draw is of.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Batch(Shading, Model),
    /// Every instance of a mesh, with no shading.
    Mesh(Model),
    /// The part of a prop that has this name.
    Prop(&'a str),
    Named(&'static str),
    /// A step of the bloom, and the level that it draws into.
    Level(&'static str, usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Counts {
    pub draw_calls: u64,
    pub instances: u64,
    pub triangles: u64,
    /// The pipelines, bind groups and buffers that were set.
    pub state_changes: u64,
}

/// How the instances of a mesh are drawn.
#[derive(Clone, Copy)]
pub enum Batching<'a> {
    Instanced,
    CallForEach,
    /// Each instance also binds its buffers, and the next of these copies of the first bind group, as
    /// separate meshes would. There are copies because wgpu skips a group that is already bound.
    BindingsForEach(&'a [wgpu::BindGroup]),
}

impl<'a> Batching<'a> {
    /// `groups` are copies of the pass's bind group, for each piece to bind in turn.
    pub fn new(options: Options, groups: &'a [wgpu::BindGroup]) -> Self {
        match (options.has(Effect::SharedBindings), options.has(Effect::Batching)) {
            (false, _) => Self::BindingsForEach(groups),
            (true, false) => Self::CallForEach,
            (true, true) => Self::Instanced,
        }
    }
}

impl<'a> DrawCall<'a> {
    /// One triangle over the whole target.
    pub fn fullscreen(subject: Subject<'a>, pipeline: &'a Pipeline) -> Self {
        Self {
            subject,
            pipeline,
            material: None,
            mesh: None,
            instance_buffer: None,
            elements: 0..3,
            instances: 0..1,
        }
    }

    /// A strip of two triangles for each of `count` instances.
    pub fn quads(
        name: &'static str,
        pipeline: &'a Pipeline,
        instances: &'a wgpu::Buffer,
        count: usize,
    ) -> Self {
        let (instance_buffer, instances) = (Some(instances), 0..count as u32);
        Self {
            instance_buffer,
            elements: 0..4,
            instances,
            ..Self::fullscreen(Subject::Named(name), pipeline)
        }
    }

    pub fn mesh_name(&self) -> &'a str {
        match self.subject {
            Subject::Batch(_, model) | Subject::Mesh(model) => model.into(),
            Subject::Prop(name) => name,
            _ if self.instance_buffer.is_some() => "quad",
            _ => "fullscreen",
        }
    }

    /// A name that is the same in every frame, and that no other draw of the pass has.
    pub fn name(&self) -> String {
        match self.subject {
            Subject::Batch(shading, _) => format!("{}/{}", <&str>::from(shading), self.mesh_name()),
            Subject::Prop(name) => format!("prop/{name}"),
            Subject::Mesh(_) => self.mesh_name().into(),
            Subject::Named(name) => name.into(),
            Subject::Level(step, level) => format!("{step}-{level}"),
        }
    }

    /// The triangles of one instance.
    pub fn triangles_each(&self) -> u64 {
        let count = self.elements.len() as u64;
        if self.mesh.is_some() { count / 3 } else { count - 2 }
    }
}

impl std::ops::Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            draw_calls: self.draw_calls + other.draw_calls,
            instances: self.instances + other.instances,
            triangles: self.triangles + other.triangles,
            state_changes: self.state_changes + other.state_changes,
        }
    }
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), std::ops::Add::add)
    }
}
