//! Compares the game's solver with Rapier on the work of `grapnel bench solver`. The two take
//! turns, each on one thread.
//!
//! Run it from the top of the project: `cargo run --release --manifest-path tools/peer/Cargo.toml
//! [GAME]`.

mod cables;
mod pendulum;
mod rays;

use std::error::Error;
use std::process::Command;

use cables::{Cables, Kind};
use rays::Rays;
use serde::Deserialize;
use serde_json::Value;

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = 5;
const DT: f32 = 1.0 / 120.0;

/// What `grapnel bench solver --work` writes.
#[derive(Deserialize)]
struct Work {
    cables: Vec<Vec<[f32; 3]>>,
    solids: Vec<rays::Solid>,
    /// The corners of each prism and beam.
    hulls: Vec<Vec<[f32; 3]>>,
    /// The height of the ground or the water under everything else.
    floor: f32,
    rays: Vec<rays::Cast>,
}

fn main() -> Outcome<()> {
    let game = std::env::args().nth(1).unwrap_or("target/debug/grapnel".into());
    let path = std::env::temp_dir().join(format!("grapnel-work-{}.json", std::process::id()));
    run(&game, &["bench", "solver", "--work", &path.to_string_lossy()])?;
    let work: Work = serde_json::from_slice(&std::fs::read(&path)?)?;
    std::fs::remove_file(path)?;

    let mut cables = [Kind::Joints, Kind::SoftBodies].map(|kind| Cables::new(kind, &work.cables));
    let rays = Rays::new(&work.solids, &work.hulls, work.floor, work.rays);
    let (mut rounds, mut stretch) = (Vec::new(), 0.0);
    for _ in 0..ROUNDS {
        let ours: Value = serde_json::from_str(&run(&game, &["bench", "solver", "--json"])?)?;
        let figure = |pointer: &str| {
            ours.pointer(pointer).and_then(Value::as_f64).ok_or("the game's report lacks a figure")
        };
        stretch = figure("/cables/stretch_percent")?;
        rounds.push([
            figure("/cables/step_ms")?,
            cables[0].step_ms(),
            cables[1].step_ms(),
            figure("/ray_ns")?,
            rays.cast_ns(),
        ]);
    }
    let [step, joints, soft, ray, peer_ray] =
        [0, 1, 2, 3, 4].map(|column| median(rounds.iter().map(|round| round[column])));
    let [drift, peer_drift] = [
        pendulum::ours(&run(&game, &["sim", "tests/scenarios/pendulum.toml"])?)?,
        pendulum::rapiers(),
    ];

    println!("{:34}{:>12}{:>12}{:>10}", "", "Grapnel", "Rapier", "ratio");
    let row = |name: &str, ours: f64, theirs: f64| {
        println!("{name:34}{ours:12.4}{theirs:12.4}{:10.1}", theirs / ours)
    };
    row("Cables as rope joints (ms a step)", step, joints);
    row("  stretch (%)", stretch, cables[0].stretch_percent());
    row("Cables as soft bodies (ms a step)", step, soft);
    row("  stretch (%)", stretch, cables[1].stretch_percent());
    row("Hook rays (ns each)", ray, peer_ray);
    row("Pendulum's worst energy drift (%)", drift * 100.0, peer_drift * 100.0);
    println!("{} of {} rays hit differently", rays.disagreements(), rays.count());
    Ok(())
}

fn run(game: &str, arguments: &[&str]) -> Outcome<String> {
    let output = Command::new(game)
        .args(arguments)
        .output()
        .map_err(|error| format!("{game}: {error}; run `cargo build` first"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
