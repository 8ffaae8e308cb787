//! The flags that `shot` and `bench frame` share: what is drawn, from where, and how.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use glam::DVec3;
use serde_json::{Map, Value, json};

use super::course_choice::{CourseArgument, CourseOption};
use super::look_options::LookOptions;
use super::options::{self, CityOptions, TuningOption, UsageError};
use super::view::View;
use crate::city::{CityId, Slot};
use crate::frame::Eye;
use crate::view::{city_key, saved_eye};

/// The vertical field of view of `--eye` (degrees).
const EYE_DEGREES: f32 = 60.0;

#[derive(Args)]
pub struct ViewOptions {
    /// Where to look from [default: swing for a still, and a flight for a benchmark]
    #[arg(long, conflicts_with = "eye", value_parser = View::parser())]
    pub view: Option<View>,
    /// Show each place from the chase camera, as the ball swings at it
    #[arg(long, conflicts_with_all = ["eye", "run"])]
    pub chase: bool,
    /// Look from this point, in metres, in place of a view
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "target")]
    eye: Option<DVec3>,
    /// The point that --eye looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "eye")]
    target: Option<DVec3>,
    /// Look from a camera that the look has saved, in its own city unless another is named
    #[arg(long, value_name = "NAME", conflicts_with_all = ["eye", "view", "chase", "run"])]
    camera: Option<String>,
    /// The vertical field of view, in degrees from 1 to 170
    #[arg(long, value_name = "DEGREES", value_parser = degrees)]
    pub fov: Option<f32>,
    /// Leave out the ball, its ropes, the rings and the rest of the course
    #[arg(long)]
    pub clean: bool,
    /// Look from the chase camera in this run, in its own city
    #[arg(long, value_name = "RUN", conflicts_with_all = ["eye", "view", "seed", "daily", "blocks", "edition", "course", "tuning"])]
    pub run: Option<PathBuf>,
    #[command(flatten)]
    pub city: CityOptions,
    #[command(flatten)]
    pub course: CourseOption,
    #[command(flatten)]
    pub look: LookOptions,
    #[command(flatten)]
    pub tuning: TuningOption,
}

impl ViewOptions {
    /// The eye that `--eye` or `--camera` names. A camera's city is chosen too, if no flag names one.
    pub fn fixed_eye(&mut self) -> Result<Option<Eye>> {
        if let Some((eye, target)) = self.eye.zip(self.target) {
            ensure!(eye != target, UsageError("--eye and --target are the same point; move one"));
            return Ok(Some(Eye::looking_at(
                eye.as_vec3(),
                target.as_vec3(),
                EYE_DEGREES.to_radians(),
            )));
        }
        let Some(name) = &self.camera else { return Ok(None) };
        let (look, here) = (self.look.named.read()?, city_key(self.city.id()));
        let cities = &look.contents.cities;
        let having = cities.iter().filter_map(|(&key, city)| Some((key, city.cameras.get(name)?)));
        let (key, camera) = having.min_by_key(|&(key, _)| key != here).with_context(|| {
            let names: Vec<&str> =
                cities.values().flat_map(|it| it.cameras.keys()).map(String::as_str).collect();
            let has = if names.is_empty() {
                "none; save one in the studio".into()
            } else {
                names.join(", ")
            };
            format!("{}: it has no camera called {name:?}; it has {has}", look.path.display())
        })?;
        let is_numbered =
            |course: &CourseArgument| matches!(course, CourseArgument::BuiltIn(Slot::Numbered(_)));
        if !self.city.names_a_city() && self.course.course.as_ref().is_none_or(is_numbered) {
            self.city.set(key).with_context(|| look.path.display().to_string())?;
        }
        Ok(Some(saved_eye(camera)))
    }

    /// The value of each flag, by its name, with the defaults filled in. `city` is the one in use.
    pub fn settings(&self, city: CityId) -> Map<String, Value> {
        let point = |point: Option<DVec3>| point.map(|it| format!("{},{},{}", it.x, it.y, it.z));
        let own = [
            ("seed", json!(city.seed)),
            ("blocks", json!(city.blocks)),
            ("edition", json!(city.edition)),
            ("course", json!(self.course.course.as_ref().map(ToString::to_string))),
            ("tuning", options::path_json(&self.tuning.tuning)),
            ("run", options::path_json(&self.run)),
            ("view", json!(self.view.map(View::name))),
            ("chase", json!(self.chase)),
            ("eye", json!(point(self.eye))),
            ("target", json!(point(self.target))),
            ("camera", json!(self.camera)),
            ("fov", json!(self.fov)),
            ("clean", json!(self.clean)),
        ];
        own.into_iter()
            .chain(self.look.settings())
            .map(|(name, value)| (name.into(), value))
            .collect()
    }

    /// Flags that give these same options.
    pub fn flags(&self, city: CityId) -> Vec<String> {
        let is_from_run =
            |name: &str| self.run.is_some() && ["seed", "blocks", "edition"].contains(&name);
        let flag = |(name, value): (String, Value)| match value {
            _ if is_from_run(&name) => Vec::new(),
            Value::Null | Value::Bool(false) => Vec::new(),
            Value::Bool(true) => vec![format!("--{name}")],
            Value::String(text) => vec![format!("--{name}"), text],
            number => vec![format!("--{name}"), number.to_string()],
        };
        self.settings(city).into_iter().flat_map(flag).collect()
    }
}

fn degrees(text: &str) -> Result<f32, String> {
    crate::math::within(text.parse().map_err(|_| "write a number, such as 50")?, &(1.0..=170.0))
}

fn point(text: &str) -> Result<DVec3, &'static str> {
    let parts: Option<Vec<f64>> = text
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|it: &f64| it.abs() <= 1e5))
        .collect();
    let point = parts.and_then(|parts| parts.try_into().ok()).map(DVec3::from_array);
    point.ok_or("write three numbers of metres, each within 100 km of 0, such as 0,50,-120")
}
