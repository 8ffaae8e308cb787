//! Reads a scan's maps, which may differ in size and format, into one image.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec4};
use serde::Deserialize;

use super::convention;
use super::files::ScanFiles;
use super::maps::Scan;
use super::names::{self, FacadeKind, NormalConvention};
use super::storeys::count_storeys;
use super::texel::Texel;
use crate::assets::bakery::Notes;
use crate::assets::credit::Credit;
use crate::assets::decode::{self, Content};
use crate::assets::image::Image;
use crate::assets::role::Role;
use crate::assets::window_style::Style;
use crate::assets::{color, overrides};
use crate::math::Within;

const MATT: f32 = 0.85;
/// A larger map only makes loading slow (pixels).
const WASTEFUL: u32 = 4096;

/// The keys of a scan's override file.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScanOverrides {
    /// The width of the scan (m).
    size: Option<Within<0, 1000>>,
    tint: Option<[u8; 3]>,
    normal_convention: Option<NormalConvention>,
    windows: Option<Style>,
}

/// What was worked out about a scan while it was read.
pub struct Findings {
    pub convention: Option<NormalConvention>,
    pub width_is_guessed: bool,
}

impl ScanFiles {
    /// The scan, at most `most` pixels a side. `floor` is the height of a storey (m).
    pub fn load(
        &self,
        role: Role,
        most: usize,
        floor: f32,
        notes: &mut Notes,
    ) -> Result<(Scan, Findings)> {
        let overrides: ScanOverrides = overrides::read(self.override_file())?;
        let credit: Credit = overrides::read(Credit::beside(&self.color))?;
        let (colors, size) = shares(&self.color, Content::Color, most)?;
        if size > WASTEFUL {
            notes.push(format!(
                "its {size} pixels are scaled down to 1024 at most; a 1k download looks the same"
            ));
        }
        let (normal, roughness) = (self.normal(), self.roughness());
        let files =
            [normal.map(|it| it.0), roughness.map(|it| it.0), self.occlusion(), self.metal()];
        // A packed map is read once.
        let mut data: BTreeMap<&PathBuf, Image<Vec4>> = BTreeMap::new();
        for file in files.into_iter().flatten() {
            if !data.contains_key(file) {
                data.insert(file, shares(file, Content::Data, most)?.0);
            }
        }
        let [normals, rough, occlusion, metal] = files.map(|file| data.get(file?));
        notes.extend(
            normals.is_none().then(|| "no normal map is beside it, so it is drawn flat".into()),
        );
        notes.extend(
            rough.is_none().then(|| "no roughness map is beside it, so it is drawn matt".into()),
        );

        let named = overrides.normal_convention.or(normal.and_then(|it| it.1));
        let convention = normals.map(|map| named.unwrap_or_else(|| guess_convention(map, notes)));
        let flip =
            Vec3::ONE.with_y(if convention == Some(NormalConvention::Dx) { -1.0 } else { 1.0 });
        let (tint, is_gloss) =
            (overrides.tint.map_or(Vec3::ONE, color::linear), roughness.is_some_and(|it| it.1));
        // The finest map sets the detail, and the colour map the shape.
        let finest = data.values().map(|map| map.width.max(map.height)).fold(0, usize::max);
        let scale = (finest / colors.width.max(colors.height)).max(1);
        let texels = Image::from_uv(colors.width * scale, colors.height * scale, |uv| Texel {
            color: colors.sample(uv).truncate() * tint,
            normal: normals.map_or(Vec3::Z, |map| {
                ((map.sample(uv).truncate() * 2.0 - 1.0) * flip).normalize_or(Vec3::Z)
            }),
            // Red, green and blue are right for a packed map, and for a grey one too.
            occlusion: occlusion.map_or(1.0, |map| map.sample(uv).x),
            roughness: rough.map_or(MATT, |map| {
                let value = map.sample(uv).y;
                if is_gloss { 1.0 - value } else { value }
            }),
            metal: metal.map_or(0.0, |map| map.sample(uv).z),
            glass: 0.0,
        });

        let (kind, is_glazed) = (FacadeKind::guess(&self.name), names::is_glazed(&self.name));
        let windows = overrides.windows.or(is_glazed.then_some(Style::None));
        let aspect = colors.height as f32 / colors.width as f32;
        let known = overrides
            .size
            .map(|size| size.single())
            .or(credit.size.map(|size| size as f32).filter(|size| (0.0..=1000.0).contains(size)));
        let width = known.map_or_else(
            || match (role, kind) {
                (Role::Facade, _) if windows == Some(Style::None) => {
                    count_storeys(&colors.map(Vec4::truncate)) as f32 * floor / aspect
                }
                (Role::Facade, FacadeKind::Brick) | (Role::Metal, _) => 1.5,
                (Role::Facade, _) | (Role::Road, _) => 3.0,
                _ => 2.0,
            },
            |size| size.max(0.05),
        );
        let scan = Scan { texels, size: Vec2::new(width, width * aspect), kind, windows };
        Ok((scan, Findings { convention, width_is_guessed: known.is_none() }))
    }
}

/// A map with every value from 0 to 1, and its longer side in the file.
fn shares(file: &std::path::Path, content: Content, most: usize) -> Result<(Image<Vec4>, u32)> {
    let picture = decode::read(file, content, most)?;
    // Lossy EXR overshoots, and `max` also turns NaN into zero.
    Ok((
        picture.image.map(|pixel| pixel.map(|value| value.max(0.0)).min(Vec4::ONE)),
        picture.size.max_element(),
    ))
}

fn guess_convention(map: &Image<Vec4>, notes: &mut Notes) -> NormalConvention {
    // Most sources that do not say are DirectX.
    let (convention, reason) = convention::measure(map)
        .map_or((NormalConvention::Dx, "as most are"), |found| (found, "by its slopes"));
    let name = if convention == NormalConvention::Gl { "OpenGL" } else { "DirectX" };
    notes.push(format!("its normal map does not name its convention, and is taken for {name} {reason}; if bumps look like dents, set `normal_convention`"));
    convention
}
