//! Writes a benchmark in Chrome's trace event format. Every span is at the time that it really took
//! place, so a gap on the GPU's track is time in which the GPU was idle.

use std::ops::Range;
use std::time::Instant;

use serde_json::{Value, json};

use super::runner::Runner;

const CPU: u32 = 1;
const GPU: u32 = 2;
const MICROSECONDS: f64 = 1e6;

/// Each configuration is shown as a process.
pub fn chrome(runners: &[Runner]) -> Value {
    let origin = runners[0].startup[0].1.start;
    let named = (1..).zip(runners.iter().zip(["grapnel", "against"]));
    let events = named.flat_map(|(process, (runner, name))| events(runner, process, name, origin));
    json!({"traceEvents": Value::from_iter(events), "displayTimeUnit": "ms"})
}

fn events(runner: &Runner, process: u32, name: &str, origin: Instant) -> Vec<Value> {
    let seconds = |time: Instant| (time - origin).as_secs_f64();
    let label = |kind: &str, track: u32, name: &str| json!({"ph": "M", "name": kind, "pid": process, "tid": track, "args": {"name": name}});
    let span = |track: u32, name: &str, Range { start, end }: Range<f64>| {
        let [start, length] = [start, end - start].map(|seconds| seconds * MICROSECONDS);
        json!({"ph": "X", "name": name, "pid": process, "tid": track, "ts": start, "dur": length})
    };
    let on_cpu =
        |name: &str, time: &Range<Instant>| span(CPU, name, seconds(time.start)..seconds(time.end));

    let mut events = vec![
        label("process_name", CPU, name),
        label("thread_name", CPU, "CPU"),
        label("thread_name", GPU, "GPU"),
    ];
    let startup = &runner.startup;
    events.push(on_cpu("start-up", &(startup[0].1.start..startup[startup.len() - 1].1.end)));
    events.extend(startup.iter().map(|(name, time)| on_cpu(name, time)));

    // The GPU has a clock of its own. No frame can end on it after the CPU has seen it finished, so the
    // frame that was seen soonest gives the offset between the two.
    let offsets =
        runner.samples.iter().filter_map(|it| Some(seconds(it.wait.end) - it.gpu.0.last()?.1.end));
    let offset = offsets.fold(f64::INFINITY, f64::min);
    for (index, sample) in runner.samples.iter().enumerate() {
        let began = sample.stages[0].1.start;
        let mut frame = on_cpu("frame", &(began..sample.wait.end));
        frame["args"] = json!({"frame": index});
        events.push(frame);
        events.extend(sample.stages.iter().map(|(name, time)| on_cpu(name, time)));
        events.push(on_cpu("wait", &sample.wait));
        events.extend(
            sample
                .gpu
                .0
                .iter()
                .map(|(name, time)| span(GPU, name, time.start + offset..time.end + offset)),
        );
        for (name, count) in json!(sample.passes.total()).as_object().into_iter().flatten() {
            let (time, values) = (seconds(began) * MICROSECONDS, json!({"count": count}));
            events
                .push(json!({"ph": "C", "name": name, "pid": process, "ts": time, "args": values}));
        }
    }
    events
}
