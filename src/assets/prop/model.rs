//! A prop's model in memory: indexed meshes, one for each material.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::material::Material;

/// In metres, about the middle of its bounds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    /// One for each material.
    pub parts: Vec<Part>,
    pub size: Vec3,
    pub authored: Authored,
}

/// As it is in the file.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Authored {
    pub triangles: usize,
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from the front.
    pub indices: Vec<u32>,
    pub material: Material,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize, Deserialize)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// In sRGB, and then 255 if it is seen from behind too, else 0.
    pub color: [u8; 4],
}
