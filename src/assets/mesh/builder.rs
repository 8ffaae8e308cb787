//! Triangles, and the few ways in which the meshes add them.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from outside.
    pub indices: Vec<u32>,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub paint: Paint,
}

/// Each byte is a share from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Paint {
    /// In sRGB.
    pub color: [u8; 3],
    /// How much of the instance's tint it takes.
    pub tinted: u8,
    pub roughness: u8,
    /// How far it follows the instance's pose, as a wing tip does.
    pub flex: u8,
    pub glow: u8,
    /// How much sunlight comes through it from behind.
    pub translucency: u8,
}

/// The different ones among `corners`, and which of them each corner is.
pub fn weld<T: Pod + Default>(corners: &[T]) -> (Vec<T>, Vec<u32>) {
    let (count, places) = meshopt::generate_vertex_remap(corners, None);
    (meshopt::remap_vertex_buffer(corners, count, &places), places)
}

impl Paint {
    /// Takes its whole colour from the instance.
    pub const TINTED: Self = Self { tinted: 255, ..Self::fixed([255; 3], 150) };

    pub const fn fixed(color: [u8; 3], roughness: u8) -> Self {
        Self { color, tinted: 0, roughness, flex: 0, glow: 0, translucency: 0 }
    }
}

impl Mesh {
    /// A convex polygon, anticlockwise from outside.
    pub fn polygon(&mut self, corners: &[Vertex]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.indices.extend(
            (2..corners.len() as u32).flat_map(|last| [first, first + last - 1, first + last]),
        );
    }

    /// A flat convex polygon that faces away from `inside`.
    pub fn facet(&mut self, corners: &[Vec3], inside: Vec3, paint: Paint) {
        let winding = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        let outward = winding.dot(corners[0] - inside).signum();
        let mut vertices: Vec<Vertex> = corners
            .iter()
            .map(|&position| Vertex { position, normal: winding * outward, paint })
            .collect();
        if outward < 0.0 {
            vertices.reverse();
        }
        self.polygon(&vertices);
    }

    /// A polygon that is seen from both sides.
    pub fn sheet(&mut self, corners: &[Vertex]) {
        self.polygon(corners);
        self.polygon(&corners.iter().rev().copied().collect::<Vec<_>>());
    }

    /// The sides that join two outlines with as many corners as each other.
    pub fn loft(&mut self, from: &[Vec3], to: &[Vec3], paint: impl Fn(usize) -> Paint) {
        let inside = from.iter().chain(to).sum::<Vec3>() / (2 * from.len()) as f32;
        for side in 0..from.len() {
            let next = (side + 1) % from.len();
            self.facet(&[from[side], from[next], to[next], to[side]], inside, paint(side));
        }
    }

    /// A closed solid between two outlines.
    pub fn prism(&mut self, from: &[Vec3], to: &[Vec3], paint: Paint) {
        self.loft(from, to, |_| paint);
        self.facet(from, to[0], paint);
        self.facet(to, from[0], paint);
    }

    pub fn cuboid(&mut self, min: Vec3, max: Vec3, paint: Paint) {
        let outline = |y: f32| {
            [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)]
                .map(|(x, z)| Vec3::new(x, y, z))
        };
        self.prism(&outline(min.y), &outline(max.y), paint);
    }

    /// A band of a solid of revolution about y. Each end is a radius and a height, with a normal
    /// in the same plane; the outside is on the right, going from the first to the second.
    pub fn band(&mut self, ends: [(Vec2, Vec2); 2], sides: u32, paint: impl Fn(u32) -> Paint) {
        for side in 0..sides {
            let corner = |end: usize, step: u32| {
                let around = Vec2::from_angle(TAU * ((side + step) % sides) as f32 / sides as f32);
                let turned = |flat: Vec2| Vec3::new(around.x * flat.x, flat.y, around.y * flat.x);
                Vertex {
                    position: turned(ends[end].0),
                    normal: turned(ends[end].1),
                    paint: paint(side),
                }
            };
            match ends.map(|(place, _)| place.x.abs() < 1e-6) {
                [true, _] => self.polygon(&[corner(0, 0), corner(1, 0), corner(1, 1)]),
                [_, true] => self.polygon(&[corner(0, 0), corner(1, 0), corner(0, 1)]),
                _ => self.polygon(&[corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]),
            }
        }
    }

    /// The part of a sphere between two latitudes (degrees).
    pub fn zone(
        &mut self,
        radius: f32,
        [south, north]: [f32; 2],
        sides: u32,
        paint: impl Fn(u32) -> Paint,
    ) {
        let steps = ((north - south) / 360.0 * sides as f32).ceil() as u32;
        for step in 0..steps {
            let ends = [step, step + 1].map(|step| {
                let normal = Vec2::from_angle(
                    (south + (north - south) * step as f32 / steps as f32).to_radians(),
                );
                (normal * radius, normal)
            });
            self.band(ends, sides, &paint);
        }
    }

    /// Adds `other`, stretched by `size` and moved to `center`.
    pub fn place(&mut self, other: &Self, center: Vec3, size: Vec3) {
        let first = self.vertices.len() as u32;
        self.indices.extend(other.indices.iter().map(|index| first + index));
        self.vertices.extend(other.vertices.iter().map(|vertex| Vertex {
            position: center + vertex.position * size,
            normal: (vertex.normal / size).normalize(),
            ..*vertex
        }));
    }

    /// Gives all the corners at one place the mean of their normals.
    pub fn smooth(&mut self) {
        let facets = self.vertices.clone();
        for vertex in &mut self.vertices {
            let meeting = facets.iter().filter(|other| other.position == vertex.position);
            vertex.normal = meeting.map(|other| other.normal).sum::<Vec3>().normalize();
        }
    }

    /// The same triangles, with equal vertices shared so that each is transformed once.
    pub fn welded(self) -> Self {
        let corners: Vec<Vertex> =
            self.indices.iter().map(|&index| self.vertices[index as usize]).collect();
        let (vertices, indices) = weld(&corners);
        Self { vertices, indices }
    }
}
