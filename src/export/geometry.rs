//! Converts the game's meshes to glTF vertex data, with the texture coordinates and colours that
//! the shaders would otherwise compute.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::glb::GlbBuilder;
use crate::assets::mesh::Mesh;
use crate::assets::{color, prop};
use crate::frame::LEVEL;

/// The vertex data of one primitive. An attribute whose list is empty is left out of the file.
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
    /// A mesh that is coloured by its vertices and `tint`. It fills the unit cube.
    pub fn painted(mesh: &Mesh, tint: [u8; 3]) -> Self {
        let mut geometry = Self { indices: mesh.indices.clone(), ..Self::default() };
        for vertex in &mesh.vertices {
            let tint = Vec3::ONE.lerp(color::linear(tint), f32::from(vertex.paint.tinted) / 255.0);
            geometry.add_vertex(vertex.position, vertex.normal);
            geometry.colors.push((color::linear(vertex.paint.color) * tint).min(Vec3::ONE).into());
        }
        geometry
    }

    /// The top of a piece, or all its other faces, at its real `size`. Textures repeat every
    /// `tile_size` metres from the lower left corner of each face, as in shaders/textured.wgsl.
    pub fn textured(
        mesh: &Mesh,
        is_round: bool,
        size: Vec3,
        is_top: bool,
        tile_size: Vec2,
    ) -> Self {
        let mut geometry = Self::default();
        let triangles = mesh
            .indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|index| mesh.vertices[index as usize]));
        for triangle in triangles.filter(|triangle| (triangle[0].normal.y > LEVEL) == is_top) {
            let centroid: Vec3 = triangle.iter().map(|vertex| vertex.position).sum();
            for vertex in triangle {
                let (offset, normal) = (vertex.position * size, vertex.normal);
                let right = if normal.y.abs() < LEVEL {
                    Vec3::Y.cross(normal).normalize()
                } else {
                    Vec3::X.reject_from(normal).normalize()
                };
                let mut metres = Vec2::from(
                    [right, normal.cross(right)]
                        .map(|axis| offset.dot(axis) + size.dot(axis.abs()) / 2.0),
                );
                if is_round && normal.y.abs() < LEVEL {
                    // On a round wall, u is arc length. The angle is measured from the triangle's
                    // centroid, so that no triangle spans the seam.
                    let bearing = centroid.z.atan2(centroid.x);
                    let turn = (offset.z.atan2(offset.x) - bearing + PI).rem_euclid(TAU) - PI;
                    metres.x = (PI - bearing - turn) * size.x / 2.0;
                }
                geometry.indices.push(geometry.positions.len() as u32);
                geometry.add_vertex(offset, normal);
                geometry.tangents.push(right.extend(1.0).into());
                geometry.uvs.push([metres.x / tile_size.x, -metres.y / tile_size.y]);
            }
        }
        geometry
    }

    pub fn of_prop(part: &prop::Part) -> Self {
        let mut geometry = Self { indices: part.indices.clone(), ..Self::default() };
        for &prop::PropVertex { position, normal, uv, color: [red, green, blue, _] } in
            &part.vertices
        {
            geometry.add_vertex(position, normal);
            geometry.uvs.push(uv.into());
            geometry.colors.push(color::linear([red, green, blue]).into());
        }
        geometry
    }

    /// Adds the vertices and indices to the file, and returns a primitive with no material.
    pub fn add_to(&self, glb: &mut GlbBuilder) -> Primitive {
        let attributes = [
            (Semantic::Positions, glb.add_attribute(&self.positions)),
            (Semantic::Normals, glb.add_attribute(&self.normals)),
            (Semantic::Tangents, glb.add_attribute(&self.tangents)),
            (Semantic::TexCoords(0), glb.add_attribute(&self.uvs)),
            (Semantic::Colors(0), glb.add_attribute(&self.colors)),
        ];
        Primitive {
            attributes: attributes
                .into_iter()
                .filter_map(|(semantic, accessor)| Some((Valid(semantic), accessor?)))
                .collect(),
            indices: Some(glb.add_indices(&self.indices)),
            mode: Valid(Mode::Triangles),
            material: None,
            targets: None,
            extensions: None,
            extras: Default::default(),
        }
    }

    fn add_vertex(&mut self, position: Vec3, normal: Vec3) {
        self.positions.push(position.into());
        self.normals.push(normal.normalize_or(Vec3::Y).into());
    }
}
