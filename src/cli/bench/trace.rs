//! Writes frame samples in Chrome's trace event format. The frames are laid end to end, with the
//! CPU's stages on one track and the GPU's passes on another.

use serde_json::{Value, json};

use super::runner::FrameSample;

const CPU: u32 = 1;
const GPU: u32 = 2;

pub fn chrome(samples: &[FrameSample]) -> Value {
    let track = |(id, name): (u32, &str)| json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": id, "args": {"name": name}});
    let span = |track: u32, name: &str, start: f64, length: f64| json!({"ph": "X", "name": name, "pid": 1, "tid": track, "ts": start * 1000.0, "dur": length * 1000.0});
    let (mut events, mut now) = (Vec::from([(CPU, "CPU"), (GPU, "GPU")].map(track)), 0.0);
    for sample in samples {
        events.push(span(CPU, "frame", now, sample.frame_ms()));
        for &(name, took) in &sample.stages {
            events.push(span(CPU, name, now, took));
            now += took;
        }
        // The CPU and GPU clocks are unrelated, so assume that the first pass starts on submission.
        let origin = sample.gpu.0.first().map_or(0.0, |(_, time)| time.start);
        events.extend(sample.gpu.0.iter().map(|(name, time)| {
            span(GPU, name, now + (time.start - origin) * 1000.0, (time.end - time.start) * 1000.0)
        }));
        now += sample.waited;
    }
    json!({"traceEvents": events, "displayTimeUnit": "ms"})
}
