//! The frame debugger's flags of `shot`: a part of the draws, a highlight, a pixel and the textures.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use glam::UVec2;
use image::{RgbImage, imageops};

use crate::assets::save_picture;
use crate::cli::options::UsageError;
use crate::frame::Frame;
use crate::loading::{GpuScene, PixelDescription};
use crate::render::{Inspection, Renderer, TextureId, TextureInfo};

#[derive(Args)]
pub struct DebugOptions {
    /// Issue only the draws from A up to but not including B, or only draw A. Either end may be
    /// left out. Bloom and the tone map always run
    #[arg(long, value_name = "A..B", value_parser = draw_range)]
    draws: Option<Range<usize>>,
    /// Tint the draw with this index. Only a mesh of the scene pass can be tinted
    #[arg(long, value_name = "N")]
    highlight: Option<usize>,
    /// Name the draw, the piece and the material at this pixel, counted from the top left
    #[arg(long, value_name = "X,Y", value_parser = pixel)]
    pick: Option<UVec2>,
    /// Write the shadow map, the surface maps, the sky cube, sky visibility and bloom to this folder
    #[arg(long, value_name = "DIR")]
    dump: Option<PathBuf>,
}

impl DebugOptions {
    /// `is_many` is true if more than one frame is to be drawn.
    pub fn check(&self, is_many: bool, size: UVec2) -> Result<()> {
        let needs_one = self.pick.is_some() || self.dump.is_some();
        ensure!(
            !(is_many && needs_one),
            UsageError("--pick and --dump look at one frame; name one --view or one --time")
        );
        ensure!(
            self.pick.is_none_or(|pixel| pixel.cmplt(size).all()),
            UsageError("--pick is outside the picture; its first pixel is 0,0")
        );
        Ok(())
    }

    /// Fails if `--draws` starts, or `--highlight` points, past the last draw of `frame`.
    pub fn check_indices(&self, renderer: &mut Renderer, frame: &Frame, size: UVec2) -> Result<()> {
        let Some(index) = self.draws.as_ref().map(|range| range.start).max(self.highlight) else {
            return Ok(());
        };
        let count = renderer.capture(frame, size, 1)?.draws.len();
        ensure!(index < count, "there is no draw {index}; this frame has 0 to {}", count - 1);
        Ok(())
    }

    pub fn inspection(&self) -> Inspection {
        Inspection { shown: self.draws.clone(), highlighted: self.highlight, culling_eye: None }
    }

    pub fn pick(
        &self,
        scene: &mut GpuScene,
        frame: &Frame,
        size: UVec2,
    ) -> Result<Option<PixelDescription>> {
        let place = self.pick.map(|pixel| (pixel.as_vec2() + 0.5) / size.as_vec2());
        place.map(|place| scene.describe_pixel(frame, size, place)).transpose()
    }

    /// Writes a picture of each layer of each texture, and returns their paths.
    pub fn dump(&self, renderer: &Renderer) -> Result<Vec<String>> {
        let Some(folder) = &self.dump else { return Ok(Vec::new()) };
        crate::files::make_folder(folder)?;
        let mut paths = Vec::new();
        for texture in renderer.textures() {
            for (layer, name) in &texture.layers {
                let name = name.replace(|letter: char| !letter.is_alphanumeric(), "-");
                let suffix = if name.is_empty() { name } else { format!("-{layer:02}-{name}") };
                let path = folder.join(format!("{}{suffix}.png", texture.kind.name()));
                save_picture(&path, &mip_chain(renderer, &texture, *layer)?)?;
                paths.push(path.to_string_lossy().into());
            }
        }
        Ok(paths)
    }
}

/// The largest mip, with the others one under another at its right.
fn mip_chain(renderer: &Renderer, texture: &TextureInfo, layer: usize) -> Result<RgbImage> {
    let read = |mip| renderer.read_texture(TextureId { kind: texture.kind, layer, mip }, u32::MAX);
    let (largest, others) = (read(0)?, (1..texture.mips).map(read).collect::<Result<Vec<_>>>()?);
    let width = largest.width() + others.first().map_or(0, RgbImage::width);
    let mut chain =
        RgbImage::new(width, largest.height().max(others.iter().map(RgbImage::height).sum()));
    imageops::replace(&mut chain, &largest, 0, 0);
    let mut top = 0;
    for mip in &others {
        imageops::replace(&mut chain, mip, largest.width().into(), top);
        top += i64::from(mip.height());
    }
    Ok(chain)
}

fn draw_range(text: &str) -> Result<Range<usize>, &'static str> {
    let end = |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
    let range = match text.split_once("..") {
        Some((first, last)) => {
            end(first, 0).zip(end(last, usize::MAX)).map(|(start, end)| start..end)
        }
        None => text.parse().ok().map(|index: usize| index..index.saturating_add(1)),
    };
    range
        .filter(|range| range.start <= range.end)
        .ok_or("write one index, or a range that runs upwards, such as 0..5")
}

fn pixel(text: &str) -> Result<UVec2, &'static str> {
    let pixel = text
        .split_once(',')
        .and_then(|(x, y)| Some(UVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    pixel.ok_or("write a column and a row, such as 640,360")
}
