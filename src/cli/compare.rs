//! `grapnel compare`: reports the difference between two stills, or between two benchmark results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use serde_json::{Value, json};

use super::{options, output};
use crate::assets::{Image, read_picture, save_picture};
use crate::files;

#[derive(Args)]
pub struct Arguments {
    /// A still, or the JSON of a `bench`
    before: PathBuf,
    /// The still or JSON to compare it with
    after: PathBuf,
    /// Where the difference of two stills goes
    #[arg(long, value_name = "FILE", default_value = "difference.png", value_parser = options::picture_path)]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A channel that differs by no more than this counts as unchanged, since dither alone moves it so
/// far.
const DITHER_TOLERANCE: u8 = 2;
/// The difference image is brightened by this factor.
const GAIN: u8 = 4;

pub fn run(Arguments { before, after, out, json }: Arguments) -> Result<()> {
    let [is_still, other_is] =
        [&before, &after].map(|path| files::has_extension(path, &["png", "jpg", "jpeg"]));
    ensure!(
        is_still == other_is,
        "{} and {} are not of one kind; name two stills, or two JSON files of `bench`",
        before.display(),
        after.display()
    );
    let report = if is_still {
        compare_stills(&before, &after, &out)?
    } else {
        compare_benches(&before, &after)?
    };
    if json { output::print(report) } else { output::print_tables(&report) }
}

/// Compares two stills and writes their difference image. Differences are in 8-bit levels.
fn compare_stills(before: &Path, after: &Path, out: &Path) -> Result<Value> {
    let (one, other) = (read_picture(before)?, read_picture(after)?);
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
    Ok(json!({
        "file": out.to_string_lossy(),
        "mean": channels.iter().map(|&gap| f64::from(gap)).sum::<f64>() / (3.0 * count),
        "max": channels.iter().max(),
        "changed_percent": 100.0 * gaps.pixels.iter().filter(|gap| gap.iter().any(|&channel| channel > DITHER_TOLERANCE)).count() as f64 / count,
    }))
}

/// Compares each figure that two benchmark reports share, and judges the change against their
/// noise.
fn compare_benches(before: &Path, after: &Path) -> Result<Value> {
    let (one, other) = (read_bench(before)?, read_bench(after)?);
    let [old, new] =
        [&one, &other].map(|report| numbers(report, "").into_iter().collect::<BTreeMap<_, _>>());
    let change = |(name, before): (String, f64)| {
        let after = *new.get(&name).filter(|_| !name.starts_with("noise."))?;
        let noise = [&old, &new].map(|numbers| numbers.get(&format!("noise.{name}")));
        let noise = noise[0].zip(noise[1]).map(|(one, other)| one + other);
        let verdict = match noise {
            _ if after == before => "same",
            Some(noise) if (after - before).abs() <= noise => "within noise",
            Some(_) if after < before => "faster",
            Some(_) => "slower",
            None => "noise unknown",
        };
        Some(
            json!({"name": name, "before": before, "after": after, "change": after - before, "noise": noise, "ratio": after / before, "verdict": verdict}),
        )
    };
    let changes: Vec<Value> = numbers(&one, "").into_iter().filter_map(change).collect();
    ensure!(
        !changes.is_empty(),
        "{} and {} have no figure in common; name two of `bench frame`, or two of `bench solver`",
        before.display(),
        after.display()
    );
    Ok(
        json!({"same_adapter": one["adapter"] == other["adapter"], "same_flight": one["hash"] == other["hash"], "changes": changes}),
    )
}

fn read_bench(path: &Path) -> Result<Value> {
    let report = serde_json::from_str(&files::read_text(path)?)
        .ok()
        .filter(|report: &Value| report["noise"].is_object());
    report.ok_or_else(|| {
        anyhow!(
            "{}: not what `grapnel bench` prints with --json; save that output whole",
            path.display()
        )
    })
}

/// Flattens a report into numbers keyed by dotted path. A list entry's key is its `name` field.
fn numbers(value: &Value, path: &str) -> Vec<(String, f64)> {
    let within = |key: &str, inner: &Value| {
        numbers(inner, &if path.is_empty() { key.into() } else { format!("{path}.{key}") })
    };
    match value {
        Value::Object(entries) => {
            entries.iter().flat_map(|(key, inner)| within(key, inner)).collect()
        }
        Value::Array(entries) => entries
            .iter()
            .flat_map(|entry| within(entry["name"].as_str().unwrap_or_default(), entry))
            .collect(),
        _ => value.as_f64().map(|number| (path.to_owned(), number)).into_iter().collect(),
    }
}
