//! The report of `bench frame` on one configuration.

use anyhow::Result;
use serde_json::{Value, json};

use super::gains::Gains;
use super::runner::{FrameSample, Runner, duration_ms};
use crate::cli::output;
use crate::math::{Percentiles, hex};
use crate::render::{Capture, Counts};

/// The times of the draws are the medians of this many captures.
const CAPTURES: usize = 5;

pub fn of(runner: &mut Runner, gains: &Gains) -> Result<Value> {
    let (objects_made, size, repeats) =
        (runner.objects_made(), runner.size(), CAPTURES.min(runner.samples.len()));
    let capture = runner.source.scene.renderer.capture(&runner.busiest.1, size, repeats)?;
    Ok(assemble(runner, gains, &capture, objects_made))
}

/// The report of the frames so far, without its draws. It draws nothing, so it does not disturb a
/// benchmark that is under way.
pub fn so_far(runner: &Runner) -> Value {
    assemble(runner, &Gains::default(), &Capture::default(), runner.objects_made())
}

fn assemble(runner: &Runner, gains: &Gains, capture: &Capture, objects_made: u64) -> Value {
    let (renderer, samples) = (&runner.source.scene.renderer, &runner.samples);
    let [frame_ms, cpu_ms] =
        [FrameSample::frame_ms, FrameSample::cpu_ms].map(|time| runner.each(time));
    let stage =
        |name| json!({"name": name, "cpu_ms": Percentiles::of(runner.stage_times(name)).p50});
    let totals = greatest(samples.iter().map(|sample| sample.passes.total()));
    json!({
        "adapter": renderer.gpu().name(),
        "software": renderer.gpu().is_software(),
        "settings": settings(runner),
        "frames": samples.len(),
        "frame_ms": Percentiles::of(frame_ms.clone()),
        "cpu_ms": Percentiles::of(cpu_ms.clone()),
        "draw_calls": totals.draw_calls,
        "state_changes": totals.state_changes,
        "stages": Value::from_iter(runner.stage_names().map(stage)),
        "passes": Value::from_iter(runner.pass_names().enumerate().map(|(index, name)| pass(runner, index, name))),
        "captured": {"frame": runner.busiest.0, "passes": capture.passes},
        "draws": capture.draws,
        "draw_timing": capture.timing(),
        "gains": gains.as_json(),
        "objects_made": objects_made,
        "startup_ms": runner.startup.iter().map(|(_, time)| duration_ms(time)).sum::<f64>(),
        "gpu_mb": renderer.memory().iter().map(|(_, bytes)| bytes).sum::<u64>() >> 20,
        "peak_mb": peak_megabytes(),
        "hash": hex(runner.source.session.state.hash()),
        "worst_frame": worst_frame(runner, &frame_ms),
        "noise": {"frame_ms.p50": Percentiles::noise(&frame_ms), "cpu_ms.p50": Percentiles::noise(&cpu_ms)},
        "problems": output::problems_json(&runner.source.problems),
    })
}

/// The report as a person reads it, with the costliest draw first.
pub fn shortened(mut report: Value) -> Value {
    let time = |draw: &Value| draw["gpu_ms"].as_f64().unwrap_or_default();
    report["draws"]
        .as_array_mut()
        .into_iter()
        .for_each(|draws| draws.sort_by(|a, b| time(b).total_cmp(&time(a))));
    let passes = report["captured"]["passes"].as_array().into_iter().flatten();
    let (frame, total) = (&report["captured"]["frame"], passes.map(time).sum::<f64>());
    report["captured"] =
        format!("the draws are those of frame {frame}, drawn again in {total:.3} ms").into();
    report["problems"] = json!([]);
    report
}

fn settings(runner: &Runner) -> Value {
    let (renderer, session) = (&runner.source.scene.renderer, &runner.source.session);
    let mut settings = Value::from(runner.options.settings(session.city.id));
    settings["frames"] = runner.samples.len().into();
    settings["shader_hash"] = hex(renderer.shader_hash()).into();
    settings["adapter"] = renderer.gpu().name().into();
    settings["driver"] = renderer.gpu().adapter.get_info().driver_info.into();
    settings["version"] = env!("CARGO_PKG_VERSION").into();
    settings["debug_assertions"] = cfg!(debug_assertions).into();
    settings
}

/// The median GPU time and the greatest counts of a render pass.
fn pass(runner: &Runner, index: usize, name: &str) -> Value {
    let Counts { draw_calls, instances, triangles, state_changes } =
        greatest(runner.samples.iter().map(|it| it.passes.0[index].1));
    json!({
        "name": name,
        "gpu_ms": runner.pass_times(name).map(|times| Percentiles::of(times).p50),
        "draw_calls": draw_calls,
        "instances": instances,
        "triangles": triangles,
        "state_changes": state_changes,
    })
}

fn greatest(counts: impl Iterator<Item = Counts>) -> Counts {
    counts.fold(Counts::default(), |most, it| Counts {
        draw_calls: most.draw_calls.max(it.draw_calls),
        instances: most.instances.max(it.instances),
        triangles: most.triangles.max(it.triangles),
        state_changes: most.state_changes.max(it.state_changes),
    })
}

/// The slowest frame, and the command that shows it.
fn worst_frame(runner: &Runner, frame_ms: &[f64]) -> Value {
    let (index, time) =
        frame_ms.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).unwrap_or((0, &0.0));
    let flags = runner.options.flags(runner.source.session.city.id);
    let flags = shlex::try_join(flags.iter().map(String::as_str)).unwrap_or_default();
    json!({"frame": index, "frame_ms": time, "command": format!("grapnel shot --frame {index} {flags} --out worst.png")})
}

/// The process's peak resident memory, or `None` on a system without Linux's `/proc`.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
}
