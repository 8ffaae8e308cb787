//! Converts and formats run times, and differences between them.

/// A stored time, which is in whole milliseconds, in seconds.
pub fn to_seconds(milliseconds: u32) -> f64 {
    f64::from(milliseconds) / 1000.0
}

/// Formats a time as minutes, seconds and milliseconds.
pub fn time(seconds: f64) -> String {
    let milliseconds = (seconds * 1000.0).round() as u64;
    format!("{}:{:02}.{:03}", milliseconds / 60_000, milliseconds / 1000 % 60, milliseconds % 1000)
}

/// How far `split` is behind `best`, both in milliseconds, with its sign.
pub fn difference(split: u32, best: u32) -> String {
    format!("{:+.3}", (f64::from(split) - f64::from(best)) / 1000.0)
}
