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

/// The windows are a skin this far in front of their wall (m).
const WINDOW_LIFT: f32 = 0.02;

/// The faces of a textured piece that one primitive holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Faces {
    /// Every face but the top.
    Sides,
    Top,
    Windows,
}

impl Faces {
    fn include(self, normal: Vec3) -> bool {
        match self {
            Self::Sides => normal.y <= LEVEL,
            Self::Top => normal.y > LEVEL,
            Self::Windows => normal.y.abs() <= LEVEL,
        }
    }
}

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

    /// Some faces of a piece, at its real `size`. `to_uv` is given a point's metres from the lower left
    /// corner of its face, as in shaders/textured.wgsl, and the face's width.
    pub fn textured(
        mesh: &Mesh,
        is_round: bool,
        size: Vec3,
        faces: Faces,
        to_uv: impl Fn(Vec2, f32) -> Vec2,
    ) -> Self {
        let mut geometry = Self::default();
        let triangles = mesh
            .indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|index| mesh.vertices[index as usize]));
        for triangle in triangles.filter(|triangle| faces.include(triangle[0].normal)) {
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
                let mut width = size.dot(right.abs());
                if is_round && normal.y.abs() < LEVEL {
                    // On a round wall, u is arc length. The angle is measured from the triangle's
                    // centroid, so that no triangle spans the seam.
                    let bearing = centroid.z.atan2(centroid.x);
                    let turn = (offset.z.atan2(offset.x) - bearing + PI).rem_euclid(TAU) - PI;
                    metres.x = (PI - bearing - turn) * size.x / 2.0;
                    width = PI * size.x;
                }
                geometry.indices.push(geometry.positions.len() as u32);
                let lift = if faces == Faces::Windows { WINDOW_LIFT } else { 0.0 };
                geometry.add_vertex(offset + normal * lift, normal);
                // The tangent follows u, which a turned scan does not have along the face.
                let along = |step: Vec2| to_uv(metres + step, width).x - to_uv(metres, width).x;
                let tangent = right * along(Vec2::X) + normal.cross(right) * along(Vec2::Y);
                geometry.tangents.push(tangent.normalize_or(right).extend(1.0).into());
                geometry.uvs.push((to_uv(metres, width) * Vec2::new(1.0, -1.0)).into());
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

    pub fn vertex_count(&self) -> usize {
        self.positions.len()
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
