//! `grapnel bench frame`: times the frames of a fixed flight, by CPU stage and by GPU pass.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::runner::{FlightRunner, FrameSample};
use super::{gains, trace};
use crate::cli::course_choice::CourseOption;
use crate::cli::options::{CityOptions, LookOptions, TuningOption};
use crate::cli::output;
use crate::files;
use crate::game::milliseconds;
use crate::math::Percentiles;
use crate::render::Counts;

#[derive(Args)]
pub struct Arguments {
    /// How many frames to time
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
    let (began, tuning) = (Instant::now(), arguments.tuning.load(arguments.city.edition)?);
    let mut runner =
        FlightRunner::new(&arguments.course.choose(&arguments.city)?, &arguments.look, tuning)?;
    let (effects, gpu) = (
        runner.effects.and_without(if arguments.baseline { gains::BASELINE } else { &[] }),
        runner.scene.renderer.gpu().clone(),
    );
    // The first frame counts as start-up: it creates the render targets, and a driver may finish
    // compiling shaders during it.
    let first = runner.advance();
    runner.draw(&first, effects)?;
    let (startup_ms, made_before) = (milliseconds(began.elapsed()), gpu.objects_made());

    let (mut samples, mut gains) = (Vec::new(), gains::Gains::default());
    for index in 0..arguments.frames {
        let frame = runner.advance();
        samples.push(runner.draw(&frame, effects)?);
        if arguments.gains && index.is_multiple_of(arguments.frames.div_ceil(gains::FRAMES)) {
            gains.measure(&mut runner, &frame)?;
        }
    }
    if let Some(path) = &arguments.trace {
        files::write_atomically(path, trace::chrome(&samples).to_string().as_bytes())?;
    }

    let [frame_ms, cpu_ms] = [FrameSample::frame_ms, FrameSample::cpu_ms]
        .map(|measure| samples.iter().map(measure).collect::<Vec<_>>());

    let mut report = json!({
        "adapter": gpu.name(),
        "software": gpu.is_software(),
        "frames": samples.len(),
        "frame_ms": Percentiles::of(frame_ms.clone()),
        "cpu_ms": Percentiles::of(cpu_ms.clone()),
        "draw_calls": samples.iter().map(|sample| sample.passes.total().draw_calls).max(),
        "stages": stages(&samples),
        "passes": passes(&samples),
        "gains": gains.as_json(),
        "objects_made": gpu.objects_made() - made_before,
        "startup_ms": startup_ms,
        "gpu_mb": runner.scene.renderer.memory().iter().map(|(_, bytes)| bytes).sum::<u64>() >> 20,
        "peak_mb": peak_megabytes(),
        "hash": crate::math::hex(runner.session.state.hash()),
        "noise": {"frame_ms.p50": Percentiles::noise(&frame_ms), "cpu_ms.p50": Percentiles::noise(&cpu_ms)},
    });
    if !arguments.json {
        return output::print_tables(&report);
    }
    report["problems"] = output::problems_json(&runner.problems);
    output::print(report)
}

/// The median CPU time of each stage. Every sample lists the same stages in the same order.
fn stages(samples: &[FrameSample]) -> Value {
    let stage = |(index, (name, _)): (usize, &(&str, f64))| {
        let times = Percentiles::of(samples.iter().map(|sample| sample.stages[index].1));
        json!({"name": name, "cpu_ms": times.p50})
    };
    samples[0].stages.iter().enumerate().map(stage).collect()
}

/// The median GPU time and the greatest counts of each render pass.
fn passes(samples: &[FrameSample]) -> Value {
    let pass = |(index, &(name, _)): (usize, &(&str, Counts))| {
        let counts = || samples.iter().map(|sample| sample.passes.0[index].1);
        let times: Vec<f64> = samples.iter().filter_map(|it| it.gpu.milliseconds(name)).collect();
        json!({
            "name": name,
            "gpu_ms": (!times.is_empty()).then(|| Percentiles::of(times).p50),
            "draw_calls": counts().map(|it| it.draw_calls).max(),
            "instances": counts().map(|it| it.instances).max(),
            "triangles": counts().map(|it| it.triangles).max(),
        })
    };
    samples[0].passes.0.iter().enumerate().map(pass).collect()
}

/// The process's peak resident memory, or `None` on a system without Linux's `/proc`.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
}
