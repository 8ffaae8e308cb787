//! A prop's model in memory: indexed meshes, one for each material.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::material::Material;

/// Positions are in metres, relative to the centre of the model's bounds.
#[derive(Clone, Serialize, Deserialize)]
pub struct PropModel {
    /// There is one part for each material.
    pub parts: Vec<Part>,
    pub size: Vec3,
    pub authored: SourceGeometry,
}

/// The triangle count and bounds in the file, before scaling and simplifying.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SourceGeometry {
    pub triangles: usize,
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub vertices: Vec<PropVertex>,
    /// Three indices a triangle, anticlockwise when seen from the front.
    pub indices: Vec<u32>,
    pub material: Material,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize, Deserialize)]
pub struct PropVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// The colour in sRGB. Alpha is 255 if the triangle is double-sided, and 0 if not.
    pub color: [u8; 4],
}
