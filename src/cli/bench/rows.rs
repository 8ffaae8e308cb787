//! Writes the frames of `bench frame` as CSV, with a row for each.

use super::runner::{FrameSample, Runner};

/// The columns of a second configuration follow those of the first, and start with `against_`.
pub fn csv(runners: &[Runner]) -> String {
    let mut table = vec![(
        "frame".to_owned(),
        (0..runners[0].samples.len()).map(|index| index as f64).collect(),
    )];
    for (runner, prefix) in runners.iter().zip(["", "against_"]) {
        table.extend(
            columns(runner)
                .into_iter()
                .map(|(name, values)| (format!("{prefix}{}", name.replace(' ', "_")), values)),
        );
    }
    let header = table.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
    let row = |index: usize| {
        table.iter().map(|(_, values)| ((values[index] * 1e4).round() / 1e4).to_string()).collect()
    };
    [header]
        .into_iter()
        .chain((0..runners[0].samples.len()).map(row))
        .map(|cells| cells.join(",") + "\n")
        .collect()
}

fn columns(runner: &Runner) -> Vec<(String, Vec<f64>)> {
    type Figure = fn(&FrameSample) -> f64;
    let totals: [(&str, Figure); 6] = [
        ("frame_ms", FrameSample::frame_ms),
        ("cpu_ms", FrameSample::cpu_ms),
        ("draw_calls", |it| it.passes.total().draw_calls as f64),
        ("instances", |it| it.passes.total().instances as f64),
        ("triangles", |it| it.passes.total().triangles as f64),
        ("state_changes", |it| it.passes.total().state_changes as f64),
    ];
    let stages =
        runner.stage_names().map(|name| (format!("{name}_cpu_ms"), runner.stage_times(name)));
    let passes = runner
        .pass_names()
        .filter_map(|name| Some((format!("{name}_gpu_ms"), runner.pass_times(name)?)));
    totals
        .into_iter()
        .map(|(name, figure)| (name.into(), runner.each(figure)))
        .chain(stages)
        .chain(passes)
        .collect()
}
