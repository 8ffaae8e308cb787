//! Reads a scan's maps, which may differ in size and format, into one image.

use std::path::Path;

use anyhow::Result;
use glam::{Vec2, Vec3};

use super::{FacadeKind, NormalConvention, Scan, ScanFiles, Texel, count_storeys, names};
use crate::assets::decode::{self, Content};
use crate::assets::overrides::{self, ScanOverrides};
use crate::assets::painter::Style;
use crate::assets::{Image, Role, color};

const MATT: f32 = 0.85;

impl ScanFiles {
    /// The scan, at most `most` pixels a side. `floor` is the height of a storey (m).
    pub fn load(&self, role: Role, most: usize, floor: f32) -> Result<Scan> {
        let overrides: ScanOverrides = overrides::read(&self.overrides())?;
        let read = |file: &Path, content: Content| -> Result<Image<Vec3>> {
            // Lossy EXR overshoots, and `max` also turns NaN into zero.
            let share = |pixel: Vec3| pixel.map(|value| value.max(0.0)).min(Vec3::ONE);
            Ok(decode::read(file, content)?.map(share).within(most))
        };
        let data = |file: Option<&Path>| file.map(|file| read(file, Content::Data)).transpose();
        let colors = read(&self.color, Content::Color)?;
        let normals = data(self.normal.as_ref().map(|(file, _)| file.as_path()))?;
        let roughness = data(self.roughness.as_deref())?;
        let occlusion = if self.occlusion == self.roughness {
            roughness.clone()
        } else {
            data(self.occlusion.as_deref())?
        };

        let convention =
            overrides.normal_convention.or(self.normal.as_ref().map(|normal| normal.1));
        let flip =
            Vec3::new(1.0, if convention == Some(NormalConvention::Dx) { -1.0 } else { 1.0 }, 1.0);
        let tint = overrides.tint.map_or(Vec3::ONE, color::linear);
        let texels = Image::from_uv(colors.width, colors.height, |uv| Texel {
            color: colors.sample(uv) * tint,
            normal: normals
                .as_ref()
                .map_or(Vec3::Z, |map| ((map.sample(uv) * 2.0 - 1.0) * flip).normalize_or(Vec3::Z)),
            // Green and red are right for a packed map, and for a grey one too.
            roughness: roughness.as_ref().map_or(MATT, |map| map.sample(uv).y),
            occlusion: occlusion.as_ref().map_or(1.0, |map| map.sample(uv).x),
            glass: 0.0,
        });

        let kind = FacadeKind::guess(&self.name);
        let windows = overrides.windows.or(names::is_glazed(&self.name).then_some(Style::None));
        let aspect = colors.height as f32 / colors.width as f32;
        let width = overrides.size.map_or_else(
            || match (role, kind) {
                (Role::Facade, _) if names::is_glazed(&self.name) => {
                    count_storeys(&colors) as f32 * floor / aspect
                }
                (Role::Facade, FacadeKind::Brick) | (Role::Metal, _) => 1.5,
                (Role::Facade, _) | (Role::Road, _) => 3.0,
                _ => 2.0,
            },
            |size| size.0.max(0.05),
        );
        Ok(Scan { texels, size: Vec2::new(width, width * aspect), kind, windows })
    }
}
