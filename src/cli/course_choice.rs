//! The `--course` flag, which names a numbered course, the daily, a file or a code.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::options::{CityOptions, UsageError};
use crate::autopilot::PilotStyle;
use crate::city::{City, CityId, Course, CourseData, CourseId, Slot, course_count};
use crate::edition::Edition;
use crate::files;
use crate::game::{Destination, Opening};
use crate::records::{Day, Run, Store, UserCourse, is_course_code, read_course_code};

#[derive(Args)]
pub struct CourseOption {
    /// A number from 1 to 24 (12 in edition 1), `daily`, a course file or code, or a run that carries a course
    #[arg(long, value_name = "COURSE", value_parser = CourseArgument::parser())]
    pub course: Option<CourseArgument>,
}

/// A course as it was written on the command line.
#[derive(Clone)]
pub enum CourseArgument {
    BuiltIn(Slot),
    Code(String),
    File(PathBuf),
}

/// The city that a command works in, and the course that was asked for, if any.
pub struct Choice {
    pub city: CityId,
    pub course: Option<ChosenCourse>,
}

pub enum ChosenCourse {
    BuiltIn(Slot),
    Custom(Arc<UserCourse>),
}

impl CourseArgument {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        OsStringValueParser::new().try_map(|written: OsString| {
            let most = course_count(Edition::NEWEST);
            match written.to_str().map(|text| (text, text.parse::<usize>())) {
                Some((_, Ok(number))) if (1..=most).contains(&number) => {
                    Ok(Self::BuiltIn(Slot::Numbered(number - 1)))
                }
                Some((_, Ok(_))) => Err(format!("a course's number is from 1 to {most}")),
                Some(("daily", _)) => Ok(Self::BuiltIn(Slot::Daily)),
                Some((text, _)) if is_course_code(text) => Ok(Self::Code(text.into())),
                _ => Ok(Self::File(written.into())),
            }
        })
    }
}

impl std::fmt::Display for CourseArgument {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::BuiltIn(Slot::Numbered(index)) => (index + 1).fmt(formatter),
            Self::BuiltIn(_) => "daily".fmt(formatter),
            Self::Code(code) => code.fmt(formatter),
            Self::File(path) => path.display().fmt(formatter),
        }
    }
}

impl CourseOption {
    pub fn choose(&self, city: &CityOptions) -> Result<Choice> {
        Choice::new(self.course.as_ref(), city)
    }
}

impl Choice {
    /// Reads a file or a code. Such a course names its own city, and the daily's is today's.
    pub fn new(course: Option<&CourseArgument>, options: &CityOptions) -> Result<Self> {
        let mut city = options.id();
        let custom = match course {
            None => return Ok(Self { city, course: None }),
            Some(&CourseArgument::BuiltIn(slot)) => {
                let is_there = match slot {
                    Slot::Numbered(index) => index < course_count(city.edition),
                    _ => city.edition.layout().has_set_pieces,
                };
                ensure!(is_there, UsageError("edition 1 has only courses 1 to 12, and no daily"));
                if slot == Slot::Daily && !options.names_a_seed() {
                    city.seed = Day::today().seed();
                }
                return Ok(Self { city, course: Some(ChosenCourse::BuiltIn(slot)) });
            }
            Some(CourseArgument::Code(code)) => UserCourse::new(read_course_code(code)?),
            Some(CourseArgument::File(path)) if files::has_extension(path, &["run"]) => {
                let carried = Run::read(path)?.header.custom_course;
                let cause = || {
                    format!(
                        "{}: this run is of a built-in course, so it carries none",
                        path.display()
                    )
                };
                UserCourse::new(CourseData::clone(&*carried.with_context(cause)?))
            }
            Some(CourseArgument::File(path)) => {
                ensure!(
                    path.exists() || path.extension().is_some(),
                    "{}: no such file; a course is a number, `daily`, a file or a code",
                    path.display()
                );
                UserCourse::read(path)?
            }
        };
        ensure!(
            options.allows(custom.data.city),
            UsageError(
                "this course names another city; leave out --seed, --daily, --blocks and --edition"
            )
        );
        Ok(Self { city: custom.data.city, course: Some(ChosenCourse::Custom(custom.into())) })
    }

    /// The chosen course, or else the first. `city` must be the chosen one.
    pub fn course_in(&self, city: &City) -> Result<Arc<Course>> {
        match &self.course {
            None => Ok(offered(Slot::Numbered(0), city)),
            Some(ChosenCourse::BuiltIn(slot)) => Ok(offered(*slot, city)),
            Some(ChosenCourse::Custom(course)) => course.place_in(city),
        }
    }

    /// Plays the chosen course, or else shows the title screen.
    pub fn destination(&self) -> Destination {
        let opening = match &self.course {
            None => Opening::Title,
            Some(ChosenCourse::BuiltIn(Slot::Numbered(index))) => Opening::Play(Some(*index)),
            Some(ChosenCourse::BuiltIn(_)) => Opening::Daily,
            Some(ChosenCourse::Custom(course)) => Opening::Custom(course.clone()),
        };
        Destination { city: self.city, opening }
    }
}

/// The autopilot's cached run of the course in `slot`.
pub fn cached_proof(slot: Slot, city: CityId) -> Option<Run> {
    Store::new(city).cached(slot, PilotStyle::of(city.edition).version)
}

/// The fit of a built-in course that has been proven on this machine, or else its first.
pub fn offered(slot: Slot, city: &City) -> Arc<Course> {
    city.course(CourseId { slot, fit: cached_proof(slot, city.id).map_or(0, |run| run.header.fit) })
}
