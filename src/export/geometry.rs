//! The game's meshes, with the texture coordinates and colours that its shaders would work out.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use super::Glb;
use crate::assets::{color, prop};
use crate::frame::{LEVEL, Model};
use crate::render::mesh_of;

/// A list that is empty is left out.
#[derive(Default)]
pub struct Geometry {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    tangents: Vec<[f32; 4]>,
    uvs: Vec<[f32; 2]>,
    colors: Vec<[f32; 3]>,
    indices: Vec<u32>,
}

impl Geometry {
    /// In the unit cube.
    pub fn painted(model: Model, tint: [u8; 3]) -> Self {
        let mesh = mesh_of(model);
        let mut geometry = Self { indices: mesh.indices.clone(), ..Self::default() };
        for vertex in &mesh.vertices {
            let tint = Vec3::ONE.lerp(color::linear(tint), f32::from(vertex.paint.tinted) / 255.0);
            geometry.add(vertex.position, vertex.normal);
            geometry.colors.push((color::linear(vertex.paint.color) * tint).min(Vec3::ONE).into());
        }
        geometry
    }

    /// The top of a piece, or all the rest of it, at its real `size`. Its maps `repeat` in metres,
    /// from the lower left corner of each face, as in shaders/pieces.wgsl.
    pub fn textured(model: Model, size: Vec3, is_top: bool, repeat: Vec2) -> Self {
        let (mesh, mut geometry) = (mesh_of(model), Self::default());
        let triangles = mesh
            .indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|index| mesh.vertices[index as usize]));
        for triangle in triangles.filter(|triangle| (triangle[0].normal.y > LEVEL) == is_top) {
            let middle: Vec3 = triangle.iter().map(|vertex| vertex.position).sum();
            for vertex in triangle {
                let (offset, normal) = (vertex.position * size, vertex.normal);
                let right = if normal.y.abs() < LEVEL {
                    Vec3::Y.cross(normal).normalize()
                } else {
                    Vec3::X.reject_from(normal).normalize()
                };
                let mut place = Vec2::from(
                    [right, normal.cross(right)]
                        .map(|axis| offset.dot(axis) + size.dot(axis.abs()) / 2.0),
                );
                if model != Model::Box && normal.y.abs() < LEVEL {
                    // Measured from its triangle's middle, so that none spans the seam.
                    let bearing = middle.z.atan2(middle.x);
                    let turn = (offset.z.atan2(offset.x) - bearing + PI).rem_euclid(TAU) - PI;
                    place.x = (PI - bearing - turn) * size.x / 2.0;
                }
                geometry.indices.push(geometry.positions.len() as u32);
                geometry.add(offset, normal);
                geometry.tangents.push(right.extend(1.0).into());
                geometry.uvs.push([place.x / repeat.x, -place.y / repeat.y]);
            }
        }
        geometry
    }

    pub fn of_prop(part: &prop::Part) -> Self {
        let mut geometry = Self { indices: part.indices.clone(), ..Self::default() };
        for &prop::Vertex { position, normal, uv, color: [red, green, blue, _] } in &part.vertices {
            geometry.add(position, normal);
            geometry.uvs.push(uv.into());
            geometry.colors.push(color::linear([red, green, blue]).into());
        }
        geometry
    }

    /// As a primitive with no material.
    pub fn write(&self, glb: &mut Glb) -> Value {
        fn listed<const N: usize>(
            glb: &mut Glb,
            name: &str,
            values: &[[f32; N]],
        ) -> Option<(String, Value)> {
            (!values.is_empty()).then(|| (name.into(), glb.attribute(values).into()))
        }
        let attributes = [
            listed(glb, "POSITION", &self.positions),
            listed(glb, "NORMAL", &self.normals),
            listed(glb, "TANGENT", &self.tangents),
            listed(glb, "TEXCOORD_0", &self.uvs),
            listed(glb, "COLOR_0", &self.colors),
        ];
        json!({"attributes": Value::Object(attributes.into_iter().flatten().collect()), "indices": glb.indices(&self.indices)})
    }

    fn add(&mut self, position: Vec3, normal: Vec3) {
        self.positions.push(position.into());
        self.normals.push(normal.normalize_or(Vec3::Y).into());
    }
}
