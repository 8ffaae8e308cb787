//! `grapnel courses`: lists a city's courses, or checks one course and writes its file and its code.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::course_choice::{Choice, CourseArgument, cached_proof, offered};
use super::options::{CityOptions, UsageError};
use super::output;
use crate::autopilot::PilotStyle;
use crate::city::{City, CityId, Course, Slot, course_count, cups};
use crate::files;
use crate::play::autopilot_run::{self, NEVER_CANCEL};
use crate::records::{Store, course_code, course_text, time};

#[derive(Args)]
pub struct Arguments {
    /// One course: a file, a code, a run that carries a course, a number or `daily`
    #[arg(value_name = "COURSE", value_parser = CourseArgument::parser())]
    course: Option<CourseArgument>,
    #[command(flatten)]
    city: CityOptions,
    /// Have the autopilot fly each course first, and fit again any built-in one that it cannot finish
    #[arg(long)]
    prove: bool,
    /// Write the course as a TOML file, to edit or to share
    #[arg(long, value_name = "FILE", requires = "course")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A course, with what is known of the autopilot's flight of it.
struct Listing {
    course: Arc<Course>,
    /// The autopilot's time (s), or the index of the ring that it could not reach.
    proof: Option<Result<f64, usize>>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let choice = Choice::new(arguments.course.as_ref(), &arguments.city)?;
    let (city, edition) = (City::generate(choice.city), choice.city.edition);
    let can_share = edition.layout().has_set_pieces;
    ensure!(can_share || arguments.out.is_none(), UsageError("edition 1 has no course files"));
    let courses: Vec<Arc<Course>> = match choice.course {
        Some(_) => vec![choice.course_in(&city)?],
        None => {
            (0..course_count(edition)).map(|index| offered(Slot::Numbered(index), &city)).collect()
        }
    };
    let listings: Vec<Listing> =
        courses.into_par_iter().map(|it| Listing::new(it, &city, arguments.prove)).collect();
    if let Some(path) = &arguments.out {
        files::write_atomically(
            path,
            course_text(&listings[0].course.data.clone().rounded()).as_bytes(),
        )?;
    }

    let code =
        (choice.course.is_some() && can_share).then(|| course_code(&listings[0].course.data));
    let printed = if arguments.json {
        let mut courses: Vec<Value> = listings.iter().map(Listing::json).collect();
        if let Some(code) = code {
            courses[0]["code"] = code.into();
        }
        let CityId { seed, blocks, .. } = city.id;
        output::print(
            json!({"seed": seed, "blocks": blocks, "edition": edition, "courses": courses}),
        )
    } else {
        listings.iter().map(Listing::line).chain(code).try_for_each(output::print)
    };
    // A closed pipe counts as success, so it must not hide a course that was not finished.
    for Listing { course, proof } in &listings {
        if let Some(Err(ring)) = proof {
            bail!("{}: the autopilot could not reach ring {}", course.data.name, ring + 1);
        }
    }
    printed
}

impl Listing {
    fn new(course: Arc<Course>, city: &City, proves: bool) -> Self {
        let cached = cached_proof(course.id.slot, city.id);
        if cached.is_some() || !proves {
            return Self { course, proof: cached.map(|run| Ok(run.header.seconds())) };
        }
        let (course, flight) = autopilot_run::prove(course, city, NEVER_CANCEL);
        if let Some(run) = &flight.run {
            // A run that cannot be cached is just planned again.
            let _ = Store::new(city.id).cache(run, PilotStyle::of(city.id.edition).version);
        }
        let proof = flight.run.map(|run| run.header.seconds()).ok_or(flight.end.race.first_left);
        Self { course, proof: Some(proof) }
    }

    fn line(&self) -> String {
        let (id, data) = (self.course.id, &self.course.data);
        let proof =
            self.proof.and_then(Result::ok).map(|seconds| format!("  proven in {}", time(seconds)));
        let (sky, length) = (data.sky.name(), self.course.length());
        let rings = output::counted(data.rings.len(), "ring");
        format!(
            "{:>2}  {:16} {sky:6} {rings:7} {length:5.0} m{}",
            id.slot,
            data.name,
            proof.unwrap_or_default()
        )
    }

    fn json(&self) -> Value {
        let (id, data) = (self.course.id, &self.course.data);
        let has_cups = data.city.edition.layout().has_set_pieces;
        let index = id.slot.number().filter(|_| has_cups).map(|number| number - 1);
        let cup = cups(data.city.edition)
            .into_iter()
            .find(|cup| index.is_some_and(|it| cup.courses.contains(&it)));
        let rings = data
            .rings
            .iter()
            .map(|it| json!({"center": it.center, "normal": it.normal, "radius": it.radius}));
        json!({
            "course": id.slot,
            "fit": id.fit,
            "name": data.name,
            "description": data.description,
            "cup": cup.map(|cup| cup.name),
            "sky": data.sky,
            "any_order": data.any_order,
            "start": self.course.start,
            "length": self.course.length(),
            "rings": Value::from_iter(rings),
            "grapple_points": data.grapple_points,
            "proven": self.proof.map(|proof| proof.is_ok()),
            "seconds": self.proof.and_then(Result::ok),
        })
    }
}
