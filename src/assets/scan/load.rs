//! Reads a scan's maps, which may differ in size and format, into one image.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec4};
use serde::Deserialize;

use super::convention;
use super::floor_count::count_floors;
use super::grouping::ScanFiles;
use super::maps::Scan;
use super::names::{self, FacadeKind, NormalConvention};
use super::texel::Texel;
use crate::assets::baker::Warnings;
use crate::assets::credit::Credit;
use crate::assets::decode::{self, Content};
use crate::assets::image::Image;
use crate::assets::role::Role;
use crate::assets::window_style::WindowStyle;
use crate::assets::{color, overrides};
use crate::math::Within;

const DEFAULT_ROUGHNESS: f32 = 0.85;
/// A map with a longer side only makes loading slow, and gets a warning (pixels).
const WARN_ABOVE_SIDE: u32 = 4096;

/// The keys of a scan's override file.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScanOverrides {
    /// The width of the scan (m).
    size: Option<Within<0, 1000>>,
    tint: Option<[u8; 3]>,
    normal_convention: Option<NormalConvention>,
    windows: Option<WindowStyle>,
}

/// What had to be worked out about a scan while it was read.
pub struct ScanGuesses {
    pub convention: Option<NormalConvention>,
    pub width_is_guessed: bool,
}

impl ScanFiles {
    /// Loads the scan, at most `max_side` pixels a side. `floor_height` is in metres.
    pub fn load(
        &self,
        role: Role,
        max_side: usize,
        floor_height: f32,
        warnings: &mut Warnings,
    ) -> Result<(Scan, ScanGuesses)> {
        let overrides: ScanOverrides = overrides::read(self.override_file())?;
        let credit: Credit = overrides::read(Credit::beside(&self.color))?;
        let (colors, size) = read_clamped(&self.color, Content::Color, max_side)?;
        if size > WARN_ABOVE_SIDE {
            warnings.push(format!(
                "its {size} pixels are scaled down to 1024 at most; a 1k download looks the same"
            ));
        }
        let (normal, roughness) = (self.normal(), self.roughness());
        let files =
            [normal.map(|it| it.0), roughness.map(|it| it.0), self.occlusion(), self.metal()];
        // A packed map serves as several maps, but is read only once.
        let mut data: BTreeMap<&PathBuf, Image<Vec4>> = BTreeMap::new();
        for file in files.into_iter().flatten() {
            if !data.contains_key(file) {
                data.insert(file, read_clamped(file, Content::Data, max_side)?.0);
            }
        }
        let [normals, rough, occlusion, metal] = files.map(|file| data.get(file?));
        warnings.extend(
            normals.is_none().then(|| "no normal map is beside it, so it is drawn flat".into()),
        );
        warnings.extend(
            rough.is_none().then(|| "no roughness map is beside it, so it is drawn matt".into()),
        );

        let named_convention = overrides.normal_convention.or(normal.and_then(|it| it.1));
        let convention =
            normals.map(|map| named_convention.unwrap_or_else(|| guess_convention(map, warnings)));
        let flip =
            Vec3::ONE.with_y(if convention == Some(NormalConvention::Dx) { -1.0 } else { 1.0 });
        let (tint, is_gloss) =
            (overrides.tint.map_or(Vec3::ONE, color::linear), roughness.is_some_and(|it| it.1));
        // The result has the resolution of the finest map, and the aspect ratio of the colour map.
        let finest = data.values().map(|map| map.width.max(map.height)).fold(0, usize::max);
        let scale = (finest / colors.width.max(colors.height)).max(1);
        let texels = Image::from_uv(colors.width * scale, colors.height * scale, |uv| Texel {
            color: colors.sample(uv).truncate() * tint,
            normal: normals.map_or(Vec3::Z, |map| {
                ((map.sample(uv).truncate() * 2.0 - 1.0) * flip).normalize_or(Vec3::Z)
            }),
            // A packed map has occlusion, roughness and metal in red, green and blue. A grey map
            // has its value in all three, so the same channels work for it.
            occlusion: occlusion.map_or(1.0, |map| map.sample(uv).x),
            roughness: rough.map_or(DEFAULT_ROUGHNESS, |map| {
                let value = map.sample(uv).y;
                if is_gloss { 1.0 - value } else { value }
            }),
            metal: metal.map_or(0.0, |map| map.sample(uv).z),
            glass: 0.0,
        });

        let (kind, is_glazed) = (FacadeKind::guess(&self.name), names::is_glazed(&self.name));
        let windows = overrides.windows.or(is_glazed.then_some(WindowStyle::None));
        let aspect = colors.height as f32 / colors.width as f32;
        let known_width = overrides
            .size
            .map(|size| size.single())
            .or(credit.size.map(|size| size as f32).filter(|size| (0.0..=1000.0).contains(size)));
        let width = known_width.map_or_else(
            || match (role, kind) {
                (Role::Facade, _) if windows == Some(WindowStyle::None) => {
                    count_floors(&colors.map(Vec4::truncate)) as f32 * floor_height / aspect
                }
                (Role::Facade, FacadeKind::Brick) | (Role::Metal, _) => 1.5,
                (Role::Facade, _) | (Role::Road, _) => 3.0,
                _ => 2.0,
            },
            |size| size.max(0.05),
        );
        let scan = Scan { texels, size: Vec2::new(width, width * aspect), kind, windows };
        Ok((scan, ScanGuesses { convention, width_is_guessed: known_width.is_none() }))
    }
}

/// Reads a map and clamps it from 0 to 1. Also returns its longer side in the file.
fn read_clamped(
    file: &std::path::Path,
    content: Content,
    max_side: usize,
) -> Result<(Image<Vec4>, u32)> {
    let picture = decode::read(file, content, max_side)?;
    // Lossy EXR overshoots, and `max` also turns NaN into zero.
    Ok((
        picture.image.map(|pixel| pixel.map(|value| value.max(0.0)).min(Vec4::ONE)),
        picture.size.max_element(),
    ))
}

fn guess_convention(map: &Image<Vec4>, warnings: &mut Warnings) -> NormalConvention {
    // Most sources that do not name their convention use DirectX's.
    let (convention, reason) = convention::measure(map)
        .map_or((NormalConvention::Dx, "as most are"), |found| (found, "by its slopes"));
    let name = if convention == NormalConvention::Gl { "OpenGL" } else { "DirectX" };
    warnings.push(format!("its normal map does not name its convention, and is taken for {name} {reason}; if bumps look like dents, set `normal_convention`"));
    convention
}
