//! An indexed triangle mesh, with methods that add polygons, lofts and solids of revolution to it.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3};

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three indices a triangle, anticlockwise when seen from outside.
    pub indices: Vec<u32>,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub paint: Paint,
}

/// A vertex's material. Each byte is a fraction, with 255 for 1.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Paint {
    /// The colour in sRGB.
    pub color: [u8; 3],
    /// How much of the instance's tint the vertex takes.
    pub tinted: u8,
    pub roughness: u8,
    /// How far the vertex moves with the instance's pose. A wing tip moves most.
    pub flex: u8,
    pub glow: u8,
    /// How much sunlight passes through from behind.
    pub translucency: u8,
}

/// Merges equal vertices. Returns the distinct vertices, and the index of each of `corners`.
pub fn weld<T: Pod + Default>(corners: &[T]) -> (Vec<T>, Vec<u32>) {
    let (count, remap) = meshopt::generate_vertex_remap(corners, None);
    (meshopt::remap_vertex_buffer(corners, count, &remap), remap)
}

impl Paint {
    /// A paint that takes its whole colour from the instance's tint.
    pub const TINTED: Self = Self { tinted: 255, ..Self::fixed([255; 3], 150) };

    pub const fn fixed(color: [u8; 3], roughness: u8) -> Self {
        Self { color, tinted: 0, roughness, flex: 0, glow: 0, translucency: 0 }
    }
}

impl Mesh {
    /// Adds a convex polygon, whose corners run anticlockwise when seen from outside.
    pub fn polygon(&mut self, corners: &[Vertex]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.indices.extend(
            (2..corners.len() as u32).flat_map(|last| [first, first + last - 1, first + last]),
        );
    }

    /// Adds a flat-shaded convex polygon that faces away from the point `inside`.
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

    /// Adds a polygon that is visible from both sides.
    pub fn double_sided_polygon(&mut self, corners: &[Vertex]) {
        self.polygon(corners);
        self.polygon(&corners.iter().rev().copied().collect::<Vec<_>>());
    }

    /// Adds the quads that join two outlines with equally many corners. `paint` gets each quad's
    /// index.
    pub fn loft(&mut self, from: &[Vec3], to: &[Vec3], paint: impl Fn(usize) -> Paint) {
        let inside = from.iter().chain(to).sum::<Vec3>() / (2 * from.len()) as f32;
        for side in 0..from.len() {
            let next = (side + 1) % from.len();
            self.facet(&[from[side], from[next], to[next], to[side]], inside, paint(side));
        }
    }

    /// Adds a loft between two outlines, and caps both ends.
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

    /// Adds one band of a solid of revolution about y. Each end is a point (radius, height) and its
    /// normal in that plane. Going from the first end to the second, the outside is on the right.
    pub fn revolved_band(
        &mut self,
        ends: [(Vec2, Vec2); 2],
        sides: u32,
        paint: impl Fn(u32) -> Paint,
    ) {
        for side in 0..sides {
            let corner = |end: usize, step: u32| {
                let around = Vec2::from_angle(TAU * ((side + step) % sides) as f32 / sides as f32);
                let turned = |profile: Vec2| {
                    Vec3::new(around.x * profile.x, profile.y, around.y * profile.x)
                };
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

    /// Adds the part of a sphere between two latitudes (degrees).
    pub fn sphere_zone(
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
            self.revolved_band(ends, sides, &paint);
        }
    }

    /// Adds `other`, stretched by `size` and moved to `center`.
    pub fn append_transformed(&mut self, other: &Self, center: Vec3, size: Vec3) {
        let first = self.vertices.len() as u32;
        self.indices.extend(other.indices.iter().map(|index| first + index));
        self.vertices.extend(other.vertices.iter().map(|vertex| Vertex {
            position: center + vertex.position * size,
            normal: (vertex.normal / size).normalize(),
            ..*vertex
        }));
    }

    /// Adds `other`, turned about the origin.
    pub fn append_turned(&mut self, other: &Self, rotation: Quat) {
        let first = self.vertices.len();
        self.append_transformed(other, Vec3::ZERO, Vec3::ONE);
        for Vertex { position, normal, .. } in &mut self.vertices[first..] {
            (*position, *normal) = (rotation * *position, rotation * *normal);
        }
    }

    /// Gives all the vertices at one position the mean of their normals.
    pub fn smooth_normals(&mut self) {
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
