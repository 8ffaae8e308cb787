//! Sorts the lights near the eye into clusters, for shaders/lights.wgsl.
//!
//! The clusters are a grid in the world that follows the eye, and not slices of the frustum,
//! because nearly all of a city's lights lie in its streets. They are kept in a texture, which
//! OpenGL can read where it has no storage buffers. The texture holds, in this order:
//!
//! 1. a texel for each cluster, with the range of its entries;
//! 2. three texels for each light;
//! 3. the entries, four to a texel. Each is the index of a light's first texel.

use glam::{IVec2, UVec3, Vec3, Vec3Swizzles, Vec4};

use super::culling::ViewFrustum;
use super::gpu::Gpu;
use super::textures::TextureUpload;
use crate::frame::Light;

/// The side of a cluster (m). It is a power of two, so that the GPU divides by it as the CPU does.
pub const CLUSTER_SIZE: f32 = 8.0;
pub const CLUSTERS_PER_SIDE: i32 = 64;
/// The heights that divide the three levels of clusters (m).
pub const CLUSTER_TOPS: [f32; 2] = [12.0, 40.0];
pub const WIDTH: usize = 256;
const HEIGHT: usize = 256;
const CLUSTERS: usize = (CLUSTER_TOPS.len() + 1) * CLUSTERS_PER_SIDE.pow(2) as usize;
/// How far the clusters reach from the eye (m).
pub const REACH: f32 = CLUSTER_SIZE * CLUSTERS_PER_SIDE as f32 / 2.0;

pub struct LightGrid {
    pub texture: wgpu::TextureView,
    /// How many lights the grid holds.
    count: usize,
    texels: Vec<Vec4>,
    /// A cluster and the first texel of a light, for each light that reaches a cluster.
    pairs: Vec<[u32; 2]>,
}

impl LightGrid {
    pub fn new(gpu: &Gpu) -> Self {
        let (size, format) =
            (UVec3::new(WIDTH as u32, HEIGHT as u32, 1), wgpu::TextureFormat::Rgba32Float);
        let texture =
            TextureUpload::new(gpu, "light grid", wgpu::TextureViewDimension::D2, size, 1, format)
                .into_view();
        Self { texture, count: 0, texels: Vec::new(), pairs: Vec::new() }
    }

    /// Lists those of `lights` that reach into the view. Any that the texture has no room for are left out.
    pub fn fill<'a>(
        &mut self,
        gpu: &Gpu,
        frustum: &ViewFrustum,
        lights: impl Iterator<Item = &'a Light>,
    ) {
        self.texels.clear();
        self.texels.resize(CLUSTERS, Vec4::ZERO);
        self.pairs.clear();
        for light in
            lights.filter(|it| frustum.intersects([it.position - it.range, it.position + it.range]))
        {
            let (before, first) = (self.pairs.len(), self.texels.len() as u32);
            self.pairs.extend(clusters_of(light, frustum.eye).map(|cluster| [cluster, first]));
            if self.texels.len() + 3 + self.pairs.len().div_ceil(4) > WIDTH * HEIGHT {
                self.pairs.truncate(before);
            } else if self.pairs.len() > before {
                self.texels.extend([
                    light.position.extend(light.range),
                    light.intensity.extend(light.radius),
                    light.direction.extend(light.cutoff),
                ]);
            }
        }
        let count_before = std::mem::replace(&mut self.count, (self.texels.len() - CLUSTERS) / 3);
        if count_before + self.count > 0 {
            self.sort_entries();
            self.upload(gpu);
        }
    }

    /// A counting sort, in which each cluster's y counts its entries and then steps through them.
    fn sort_entries(&mut self) {
        self.pairs.iter().for_each(|&[cluster, _]| self.texels[cluster as usize].y += 1.0);
        let mut next = 4.0 * self.texels.len() as f32;
        for cluster in &mut self.texels[..CLUSTERS] {
            (cluster.x, cluster.y, next) = (next, next, next + cluster.y);
        }
        self.texels.resize((next as usize).div_ceil(4).next_multiple_of(WIDTH), Vec4::ZERO);
        for &[cluster, light] in &self.pairs {
            let entry = self.texels[cluster as usize].y as usize;
            self.texels[entry / 4][entry % 4] = light as f32;
            self.texels[cluster as usize].y += 1.0;
        }
    }

    fn upload(&self, gpu: &Gpu) {
        let size = wgpu::Extent3d {
            width: WIDTH as u32,
            height: (self.texels.len() / WIDTH) as u32,
            depth_or_array_layers: 1,
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some((WIDTH * size_of::<Vec4>()) as u32),
            ..Default::default()
        };
        gpu.queue.write_texture(
            self.texture.texture().as_image_copy(),
            bytemuck::cast_slice(&self.texels),
            layout,
            size,
        );
    }
}

/// The index of each cluster that the light's bounding sphere touches.
fn clusters_of(light: &Light, eye: Vec3) -> impl Iterator<Item = u32> {
    // A narrow cone fits in a smaller sphere that lies ahead of the light.
    let shift = if light.cutoff > 0.7 { light.range / (2.0 * light.cutoff) } else { 0.0 };
    let (center, radius) =
        (light.position + light.direction * shift, if shift > 0.0 { shift } else { light.range });
    let cell_at = |point: glam::Vec2| (point / CLUSTER_SIZE).floor().as_ivec2();
    let origin = cell_at(eye.xz()) - CLUSTERS_PER_SIDE / 2;
    let first = (cell_at(center.xz() - radius) - origin).max(IVec2::ZERO);
    let last = (cell_at(center.xz() + radius) - origin).min(IVec2::splat(CLUSTERS_PER_SIDE - 1));
    let levels = [f32::NEG_INFINITY, CLUSTER_TOPS[0], CLUSTER_TOPS[1], f32::INFINITY];
    (0..=CLUSTER_TOPS.len()).flat_map(move |level| {
        let spare =
            radius * radius - (center.y.clamp(levels[level], levels[level + 1]) - center.y).powi(2);
        let rows = if spare > 0.0 { first.y..last.y + 1 } else { 0..0 };
        let cells = rows.flat_map(move |z| (first.x..last.x + 1).map(move |x| IVec2::new(x, z)));
        let is_reached = move |&cell: &IVec2| {
            let corner = (cell + origin).as_vec2() * CLUSTER_SIZE;
            center.xz().clamp(corner, corner + CLUSTER_SIZE).distance_squared(center.xz()) < spare
        };
        cells.filter(is_reached).map(move |cell| {
            ((level as i32 * CLUSTERS_PER_SIDE + cell.y) * CLUSTERS_PER_SIDE + cell.x) as u32
        })
    })
}
