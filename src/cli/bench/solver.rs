//! `grapnel bench solver`: times cable steps, ray casts and whole ticks, with no GPU.

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use glam::DVec3;
use serde_json::{Value, json};

use crate::ambient::Cables;
use crate::city::{Cable, City};
use crate::cli::options::{CityOptions, TuningOption, path_json};
use crate::cli::output;
use crate::files;
use crate::frame::Effects;
use crate::math::{Percentiles, Random, Ray, Shape, median};
use crate::play::{BenchPilot, Session};
use crate::settings::CameraSettings;
use crate::sim::Tuning;
use crate::verlet::LINKS;
use crate::world::{Layers, Solid};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    tuning: TuningOption,
    /// Write the cables, solids, rays and hits as JSON, so that another engine can do the same work
    #[arg(long, value_name = "FILE")]
    work: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Each figure is the median of this many rounds.
const ROUNDS: usize = 9;
const CHAINS: u32 = 1024;
const STEPS_PER_ROUND: usize = 60;
const RAYS: usize = 20_000;
const TICKS_PER_ROUND: usize = 1200;

pub fn run(arguments: Arguments) -> Result<()> {
    let (tuning, city) =
        (arguments.tuning.load(arguments.city.id().edition)?, Arc::new(arguments.city.generate()));
    let (spans, rays) = (spans(), hook_rays(&city));
    let [mut cables, mut one_lane] = [(); 2].map(|()| Cables::new(&spans));
    [&mut cables, &mut one_lane].into_iter().for_each(Cables::wake_all);
    one_lane.lanes = 1;
    let mut stretch: f32 = 0.0;
    let steps = rounds(1e3, || {
        let took = seconds_each(STEPS_PER_ROUND, |_| cables.sway(DVec3::ZERO));
        stretch = cables.lines.iter().map(|line| line.chain.stretch()).fold(stretch, f32::max);
        took
    });
    let single_steps = rounds(1e3, || seconds_each(5, |_| one_lane.sway(DVec3::ZERO)));
    let cast = |index: usize| _ = black_box(city.world.ray(rays[index], Layers::MASSIVE));
    let casts = rounds(1e9, || seconds_each(RAYS, cast));
    let [ticks, all_awake_ticks] = [true, false].map(|sleeps| tick_times(&city, &tuning, sleeps));

    if let Some(path) = &arguments.work {
        files::write_atomically(path, work_json(&city, &spans, &rays).to_string().as_bytes())?;
    }
    let gain = |name, plain, tuned| json!({"name": name, "ratio": median(plain) / median(tuned)});
    let report = json!({
        "cables": {
            "chains": CHAINS,
            "links": LINKS,
            "step_ms": median(&steps),
            "stretch_percent": stretch * 100.0,
        },
        "ray_ns": median(&casts),
        "tick_us": median(&ticks),
        "gains": [
            gain("eight lanes", &single_steps, &steps),
            gain("sleeping cables", &all_awake_ticks, &ticks),
        ],
        "settings": {
            "version": env!("CARGO_PKG_VERSION"),
            "seed": city.id.seed,
            "blocks": city.id.blocks,
            "edition": city.id.edition,
            "tuning": path_json(&arguments.tuning.tuning),
        },
        "noise": {
            "cables.step_ms": Percentiles::noise(&steps),
            "ray_ns": Percentiles::noise(&casts),
            "tick_us": Percentiles::noise(&ticks),
        },
    });
    if arguments.json { output::print(report) } else { output::print_tables(&report) }
}

/// Calls `round` `ROUNDS` times, and returns each result multiplied by `scale`.
fn rounds(scale: f64, mut round: impl FnMut() -> f64) -> Vec<f64> {
    (0..ROUNDS).map(|_| round() * scale).collect()
}

fn seconds_each(count: usize, work: impl FnMut(usize)) -> f64 {
    let began = Instant::now();
    (0..count).for_each(work);
    began.elapsed().as_secs_f64() / count as f64
}

/// The mean time of a tick in each round of the fixed flight (µs), including the rules, the scenery
/// and the recording.
fn tick_times(city: &Arc<City>, tuning: &Tuning, sleeps: bool) -> Vec<f64> {
    let mut session = Session::new(
        city.clone(),
        Some(city.numbered(0)),
        tuning.clone(),
        CameraSettings::default(),
        Effects::default(),
    );
    rounds(1e6, || {
        let mut bench_pilot = BenchPilot::starting(&mut session);
        if !sleeps {
            session.wake_all_cables();
        }
        seconds_each(TICKS_PER_ROUND, |_| bench_pilot.tick(&mut session))
    })
}

/// A grid of test cables, each with a span of 30 m and 3% of slack.
fn spans() -> Vec<Cable> {
    let start =
        |index: u32| DVec3::new(f64::from(index % 32) * 40.0, 40.0, f64::from(index / 32) * 40.0);
    (0..CHAINS)
        .map(|index| Cable::slack([start(index), start(index) + DVec3::Z * 30.0], 30.9, false))
        .collect()
}

/// Random rays as long as a hook's reach, from open places among the buildings.
fn hook_rays(city: &City) -> Vec<Ray> {
    let (mut random, edge) = (Random::new(0, "benchmark", 0), city.plan.half_width);
    let ray = || Ray {
        origin: DVec3::new(
            random.between(-edge, edge),
            random.between(2.0, 100.0),
            random.between(-edge, edge),
        ),
        direction: random.direction(),
        length: 120.0,
    };
    std::iter::repeat_with(ray)
        .filter(|ray| city.world.nearest_surface(ray.origin, 0.5, Layers::SOLID).is_none())
        .take(RAYS)
        .collect()
}

/// The benchmark's cables, solids and rays as JSON, for `tools/peer` to give to another engine.
fn work_json(city: &City, spans: &[Cable], rays: &[Ray]) -> Value {
    let (mut solids, mut hulls) = (Vec::new(), Vec::new());
    for Solid { shape, .. } in city.plan.solids().filter(|it| Layers::MASSIVE.contains(it.layer)) {
        let kind = match shape {
            Shape::Box(_) => "box",
            Shape::Cylinder { .. } => "cylinder",
            Shape::Sphere { .. } => "sphere",
            Shape::Prism(_) | Shape::Beam(_) => {
                let corners = shape.edges().flat_map(|edge| [edge.start, edge.at(edge.length)]);
                hulls.push(Value::from_iter(corners.map(|corner| json!(corner))));
                continue;
            }
        };
        solids.push(json!([kind, shape.bounds().center(), shape.bounds().size()]));
    }
    let rays = rays.iter().map(|&ray| {
        json!([
            ray.origin,
            ray.direction,
            ray.length,
            city.world.ray(ray, Layers::MASSIVE).map(|strike| strike.distance)
        ])
    });
    let cables = Cables::new(spans)
        .lines
        .into_iter()
        .map(|line| Value::from_iter((0..=LINKS).map(|index| json!(line.chain.point(index)))));
    json!({"cables": Value::from_iter(cables), "solids": solids, "hulls": hulls, "floor": city.plan.water_level.unwrap_or(0.0), "rays": Value::from_iter(rays)})
}
