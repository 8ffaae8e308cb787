//! Reads a scan's maps, which may differ in size and format, into one image.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, anyhow};
use glam::{Vec2, Vec3, Vec4};
use rayon::prelude::*;
use serde::Deserialize;

use super::convention;
use super::facade_kind::{self, FacadeKind};
use super::files::{Channel, ScanFiles};
use super::floor_count::count_floors;
use super::maps::Scan;
use super::names::NormalConvention;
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
/// A map is flat, or black, if it varies by less than this fraction. That is above the rounding
/// noise of an 8-bit JPEG.
const NEGLIGIBLE: f32 = 0.01;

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
        let (mut texels, size) = self.colors(overrides.tint, max_side)?;
        if size > WARN_ABOVE_SIDE {
            warnings.push(format!(
                "its {size} pixels are scaled down to 2,048 at most, at `high`; a 2k download looks the same"
            ));
        }
        warnings.extend(
            self.normal()
                .is_none()
                .then(|| "no normal map is beside it, so it is drawn flat".into()),
        );
        warnings.extend(
            self.roughness()
                .is_none()
                .then(|| "no roughness map is beside it, so it is drawn matt".into()),
        );
        // Each map is merged and dropped before the next is read, to limit memory.
        let convention =
            self.add_normals(&mut texels, overrides.normal_convention, max_side, warnings)?;
        self.add_roughness_occlusion_metal(&mut texels, max_side)?;
        let (heights, emission) = (self.heights(max_side)?, self.glow(max_side)?);

        let (kind, is_glazed) = (FacadeKind::guess(&self.name), facade_kind::is_glazed(&self.name));
        let windows = overrides.windows.or(is_glazed.then_some(WindowStyle::None));
        let aspect = texels.height as f32 / texels.width as f32;
        let known_width = overrides
            .size
            .map(|size| size.single())
            .or(credit.size.map(|size| size as f32).filter(|size| (0.0..=1000.0).contains(size)));
        let width = known_width.map_or_else(
            || match (role, kind) {
                (Role::Facade, _) if windows == Some(WindowStyle::None) => {
                    count_floors(&texels.map(|texel| texel.color)) as f32 * floor_height / aspect
                }
                (Role::Facade, FacadeKind::Brick) | (Role::Metal, _) => 1.5,
                (Role::Facade, _) | (Role::Road, _) => 3.0,
                _ => 2.0,
            },
            |size| size.max(0.05),
        );
        let scan =
            Scan { texels, heights, emission, size: Vec2::new(width, width * aspect), windows };
        Ok((scan, ScanGuesses { convention, width_is_guessed: known_width.is_none() }))
    }

    /// Returns flat, matt texels in the scan's colours, and the colour map's longer side in its file.
    fn colors(&self, tint: Option<[u8; 3]>, max_side: usize) -> Result<(Image<Texel>, u32)> {
        let (colors, size) = read_clamped(&self.color, Content::Color, max_side)?;
        check_texel_memory(colors.pixels.len(), &self.color)?;
        let tint = tint.map_or(Vec3::ONE, color::linear);
        Ok((colors.map(|color| Texel::flat(color.truncate() * tint, DEFAULT_ROUGHNESS)), size))
    }

    /// Returns the normal map's convention, or `None` if there is no normal map.
    fn add_normals(
        &self,
        texels: &mut Image<Texel>,
        given: Option<NormalConvention>,
        max_side: usize,
        warnings: &mut Warnings,
    ) -> Result<Option<NormalConvention>> {
        let Some((file, named)) = self.normal() else { return Ok(None) };
        let (map, _) = read_clamped(file, Content::Data, max_side)?;
        let convention = given.or(named).unwrap_or_else(|| guess_convention(&map, warnings));
        let flip = Vec3::ONE.with_y(if convention == NormalConvention::Dx { -1.0 } else { 1.0 });
        merge(texels, &map, file, |texel, value| {
            texel.normal = ((value.truncate() * 2.0 - 1.0) * flip).normalize_or(Vec3::Z)
        })?;
        Ok(Some(convention))
    }

    /// A packed file gives several of these maps, but is read only once.
    fn add_roughness_occlusion_metal(
        &self,
        texels: &mut Image<Texel>,
        max_side: usize,
    ) -> Result<()> {
        let channels = [self.roughness_channel(), self.occlusion_channel(), self.metal_channel()];
        let files: BTreeSet<_> = channels.iter().flatten().map(|channel| channel.file).collect();
        for file in files {
            let [roughness, occlusion, metal] = channels.map(|it| it.filter(|it| it.file == file));
            let (map, _) = read_clamped(file, Content::Data, max_side)?;
            merge(texels, &map, file, |texel, value| {
                texel.roughness = roughness.map_or(texel.roughness, |it| it.of(value));
                texel.occlusion = occlusion.map_or(texel.occlusion, |it| it.of(value));
                texel.metal = metal.map_or(texel.metal, |it| it.of(value));
            })?;
        }
        Ok(())
    }

    /// A float map may be in metres or centred on zero, so it is not clamped before it is stretched.
    fn heights(&self, max_side: usize) -> Result<Option<Image<f32>>> {
        let Some(Channel { file, index, .. }) = self.height_channel() else { return Ok(None) };
        let raw = decode::read(file, Content::Data, max_side)?.image.map(|pixel| pixel[index]);
        let finite = raw.pixels.iter().filter(|height| height.is_finite());
        let (low, high) =
            finite.fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let span = high - low;
        let has_relief = span.is_finite() && span > NEGLIGIBLE * high.abs().max(low.abs());
        let stretch = |height: f32| if height.is_finite() { (height - low) / span } else { 0.0 };
        Ok(has_relief.then(|| raw.map(stretch)))
    }

    fn glow(&self, max_side: usize) -> Result<Option<Image<Vec3>>> {
        let Some(file) = self.emission() else { return Ok(None) };
        let (map, _) = read_clamped(file, Content::Color, max_side)?;
        let black = color::decode(NEGLIGIBLE);
        let is_lit = map.pixels.iter().any(|pixel| pixel.truncate().max_element() > black);
        Ok(is_lit.then(|| map.map(Vec4::truncate)))
    }
}

/// Calls `apply` on each texel with the map's value there. The texels keep their aspect ratio, but
/// first grow to the resolution of a finer map.
fn merge(
    texels: &mut Image<Texel>,
    map: &Image<Vec4>,
    file: &Path,
    apply: impl Fn(&mut Texel, Vec4) + Sync,
) -> Result<()> {
    let scale = map.width.max(map.height) / texels.width.max(texels.height);
    if scale > 1 {
        check_texel_memory(texels.pixels.len() * scale * scale, file)?;
        *texels =
            Image::from_uv(texels.width * scale, texels.height * scale, |uv| texels.sample(uv));
    }
    let size = texels.size().as_vec2();
    texels.pixels.par_chunks_mut(texels.width).enumerate().for_each(|(y, row)| {
        for (x, texel) in row.iter_mut().enumerate() {
            apply(texel, map.sample((Vec2::new(x as f32, y as f32) + 0.5) / size));
        }
    });
    Ok(())
}

fn check_texel_memory(count: usize, file: &Path) -> Result<()> {
    decode::check_memory(count * size_of::<Texel>())
        .map_err(|cause| anyhow!("{}: {cause}", file.display()))
}

/// Reads a map and clamps it from 0 to 1. Also returns its longer side in the file.
fn read_clamped(file: &Path, content: Content, max_side: usize) -> Result<(Image<Vec4>, u32)> {
    let decode::Picture { mut image, size, .. } = decode::read(file, content, max_side)?;
    for pixel in &mut image.pixels {
        // Lossy EXR overshoots, and `max` also turns NaN into zero.
        *pixel = pixel.map(|value| value.max(0.0)).min(Vec4::ONE);
    }
    Ok((image, size.max_element()))
}

fn guess_convention(map: &Image<Vec4>, warnings: &mut Warnings) -> NormalConvention {
    // Most sources that do not name their convention use DirectX's.
    let (convention, reason) = convention::measure(map)
        .map_or((NormalConvention::Dx, "as most are"), |found| (found, "by its slopes"));
    let name = if convention == NormalConvention::Gl { "OpenGL" } else { "DirectX" };
    warnings.push(format!("its normal map does not name its convention, and is taken for {name} {reason}; if bumps look like dents, set `normal_convention`"));
    convention
}
