//! `grapnel bench frame`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::rig::{Rig, Sample};
use super::{gains, trace};
use crate::app::milliseconds;
use crate::cli::options::{CityOptions, CourseOption, LookOptions, TuningOption};
use crate::cli::output;
use crate::files;
use crate::math::Percentiles;

#[derive(Args)]
pub struct Arguments {
    /// How many to time
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=216_000))]
    frames: u32,
    /// Draw each piece by itself, and the shadows every frame
    #[arg(long)]
    baseline: bool,
    /// Also draw some of the frames without each optimisation in turn, and give the ratios
    #[arg(long, conflicts_with = "baseline")]
    gains: bool,
    /// Write a trace for chrome://tracing or Perfetto
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    course: CourseOption,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    tuning: TuningOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (began, tuning) = (Instant::now(), arguments.tuning.load()?);
    let mut rig =
        Rig::new(&arguments.city, arguments.course.index().unwrap_or(0), &arguments.look, tuning)?;
    let (effects, gpu) = (
        rig.effects.and_without(if arguments.baseline { gains::BASELINE } else { &[] }),
        rig.stage.renderer.gpu().clone(),
    );
    // The first frame makes the targets, and is where a driver may finish compiling.
    let first = rig.advance();
    rig.draw(&first, effects)?;
    let (startup_ms, made_before) = (milliseconds(began.elapsed()), gpu.objects_made());

    let (mut samples, mut gains) = (Vec::new(), gains::Gains::default());
    for index in 0..arguments.frames {
        let frame = rig.advance();
        samples.push(rig.draw(&frame, effects)?);
        if arguments.gains && index.is_multiple_of(arguments.frames.div_ceil(gains::FRAMES)) {
            gains.measure(&mut rig, &frame)?;
        }
    }
    if let Some(path) = &arguments.trace {
        files::write_atomically(path, trace::chrome(&samples).to_string().as_bytes())?;
    }

    let [frame_ms, cpu_ms] = [Sample::frame_ms, Sample::cpu_ms]
        .map(|measure| samples.iter().map(measure).collect::<Vec<_>>());
    let median =
        |measure: &dyn Fn(&Sample) -> f64| Percentiles::of(samples.iter().map(measure)).p50;
    let stages = samples[0].stages.iter().enumerate().map(|(index, (name, _))| json!({"name": name, "cpu_ms": median(&|sample| sample.stages[index].1)}));
    let passes = samples[0].passes.0.iter().enumerate().map(|(index, (name, _))| {
        let most = |count: fn(crate::render::Counts) -> u64| samples.iter().map(|sample| count(sample.passes.0[index].1)).max();
        let gpu_ms = samples[0].gpu.milliseconds(name).map(|_| median(&|sample| sample.gpu.milliseconds(name).unwrap_or_default()));
        json!({"name": name, "gpu_ms": gpu_ms, "draw_calls": most(|it| it.draw_calls), "instances": most(|it| it.instances), "triangles": most(|it| it.triangles)})
    });
    let report = json!({
        "adapter": gpu.name(),
        "software": gpu.is_software(),
        "frames": samples.len(),
        "frame_ms": Percentiles::of(frame_ms.clone()),
        "cpu_ms": Percentiles::of(cpu_ms.clone()),
        "draw_calls": samples.iter().map(|sample| sample.passes.total().draw_calls).max(),
        "stages": Value::from_iter(stages),
        "passes": Value::from_iter(passes),
        "gains": gains.as_json(),
        "objects_made": gpu.objects_made() - made_before,
        "startup_ms": startup_ms,
        "gpu_mb": rig.stage.renderer.memory().iter().map(|(_, bytes)| bytes).sum::<u64>() >> 20,
        "peak_mb": peak_megabytes(),
        "hash": crate::math::hex(rig.session.state.hash()),
        "noise": {"frame_ms.p50": Percentiles::noise(&frame_ms), "cpu_ms.p50": Percentiles::noise(&cpu_ms)},
    });
    if arguments.json { output::print(report) } else { output::print_tables(&report) }
}

/// Only Linux tells it this simply.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
}
