//! Reads the JSON of benchmarks, and finds the figures and the settings in which two differ.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::change::Change;
use crate::files;
use crate::math::median;

/// The parts of a report that hold no figure of the benchmark as a whole.
const NOT_FIGURES: [&str; 8] =
    ["noise", "settings", "draws", "captured", "worst_frame", "against", "changes", "problems"];
/// The last word in the name of each figure that is counted, and so has no noise.
const COUNTS: [&str; 10] = [
    "frames",
    "draw_calls",
    "instances",
    "triangles",
    "state_changes",
    "objects_made",
    "gpu_mb",
    "chains",
    "links",
    "stretch_percent",
];
/// The last word in the name of each figure that is a median time.
const MEDIAN_TIMES: [&str; 6] = ["p50", "gpu_ms", "cpu_ms", "step_ms", "ray_ns", "tick_us"];

/// Reads the reports in a file, of which there is at least one.
pub fn read(path: &Path) -> Result<Vec<Value>> {
    let text = files::read_text(path)?;
    let reports: Option<Vec<Value>> =
        serde_json::Deserializer::from_str(&text).into_iter().map(Result::ok).collect();
    let reports =
        reports.filter(|all| !all.is_empty() && all.iter().all(|it| it["noise"].is_object()));
    reports.with_context(|| {
        format!(
            "{}: not what `grapnel bench` prints with --json; save that output whole",
            path.display()
        )
    })
}

/// The change in each figure that both sets of runs have. A pass that one lacks has counts of zero.
pub fn changes(before: &[Value], after: &[Value]) -> Vec<Change> {
    let [old, new] = [before, after].map(|runs| {
        let mut values: BTreeMap<String, Vec<f64>> = BTreeMap::new();
        runs.iter()
            .flat_map(figures)
            .for_each(|(name, value)| values.entry(name).or_default().push(value));
        values
    });
    let added = figures(&after[0]).into_iter().filter(|(name, _)| !old.contains_key(name));
    let change = |(name, _): (String, f64)| {
        let (owner, kind) = name.rsplit_once('.').unwrap_or(("", &name));
        let middle = |values: &BTreeMap<String, Vec<f64>>| {
            let lacks_pass = owner.starts_with("passes.")
                && values.contains_key("draw_calls")
                && !values.contains_key(&format!("{owner}.draw_calls"));
            values
                .get(&name)
                .map(|runs| median(runs))
                .or((lacks_pass && COUNTS.contains(&kind)).then_some(0.0))
        };
        let (before, after) = (middle(&old)?, middle(&new)?);
        Some(match kind {
            _ if COUNTS.contains(&kind) => Change::exact(name, before, after),
            _ if MEDIAN_TIMES.contains(&kind) => {
                Change::of_runs(name.clone(), &old[&name], &new[&name])
            }
            _ => Change::of_unknown_noise(name, before, after),
        })
    };
    figures(&before[0]).into_iter().chain(added).filter_map(change).collect()
}

/// The settings that both reports record, and in which they differ.
pub fn different_settings(before: &Value, after: &Value) -> Vec<Value> {
    let difference = |(name, old): (&String, &Value)| {
        let new = after["settings"].get(name).filter(|&new| new != old)?;
        Some(json!({"name": name, "before": old, "after": new}))
    };
    before["settings"].as_object().into_iter().flatten().filter_map(difference).collect()
}

/// The numbers in a report, by their dotted paths. A list entry's key is its `name`.
pub fn figures(report: &Value) -> Vec<(String, f64)> {
    let entries = report
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !NOT_FIGURES.contains(&key.as_str()));
    entries.flat_map(|(key, value)| numbers(key.clone(), value)).collect()
}

fn numbers(path: String, value: &Value) -> Vec<(String, f64)> {
    let within = |key: &str, inner: &Value| numbers(format!("{path}.{key}"), inner);
    match value {
        Value::Object(entries) => {
            entries.iter().flat_map(|(key, inner)| within(key, inner)).collect()
        }
        Value::Array(entries) => entries
            .iter()
            .filter_map(|it| Some(within(it["name"].as_str()?, it)))
            .flatten()
            .collect(),
        _ => value.as_f64().map(|number| (path, number)).into_iter().collect(),
    }
}
