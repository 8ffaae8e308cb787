//! Compares two stills.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::assets::{Image, read_picture, save_picture};

/// A channel that differs by no more than this counts as unchanged, since dither alone moves it so
/// far.
const DITHER_TOLERANCE: u8 = 2;
/// The difference image is brightened by this factor.
const GAIN: u8 = 4;

/// Compares two stills and writes their difference image. Differences are in 8-bit levels.
pub fn compare(before: &Path, after: &Path, out: &Path) -> Result<Value> {
    let (one, other) = (read_picture(before)?, read_picture(after)?);
    let is_out = |path: &Path| out.exists() && path.canonicalize().ok() == out.canonicalize().ok();
    ensure!(
        !is_out(before) && !is_out(after),
        "{}: the difference would replace a still that is being compared; name another --out",
        out.display()
    );
    ensure!(
        one.size() == other.size(),
        "{} is {}x{} and {} is {}x{}; render both at one --size",
        before.display(),
        one.width,
        one.height,
        after.display(),
        other.width,
        other.height
    );
    let gaps = Image::from_fn(one.width, one.height, |x, y| {
        [0, 1, 2].map(|channel| one.at(x, y)[channel].abs_diff(other.at(x, y)[channel]))
    });
    save_picture(out, &gaps.to_rgb(|gap| gap.map(|channel| channel.saturating_mul(GAIN))))?;
    let (channels, count) = (gaps.pixels.as_flattened(), gaps.pixels.len() as f64);
    let changed = gaps.pixels.iter().filter(|gap| gap.iter().any(|&it| it > DITHER_TOLERANCE));
    Ok(json!({
        "file": out.to_string_lossy(),
        "mean": channels.iter().map(|&gap| f64::from(gap)).sum::<f64>() / (3.0 * count),
        "max": channels.iter().max(),
        "changed_percent": 100.0 * changed.count() as f64 / count,
    }))
}
