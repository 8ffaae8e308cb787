//! What the command line asks of a game: its options, and where it starts.

use std::path::PathBuf;
use std::sync::Arc;

use crate::city::{CityId, Course, CourseSky, Slot, sky_of};
use crate::loading::SceneOptions;
use crate::records::{Day, Run, UserCourse};
use crate::render::Quality;
use crate::school::{Drill, SCHOOL_CITY};
use crate::settings::Preset;
use crate::sim::TuningOverrides;

/// The command line's options. They are only read, to start the first game. An option that is also
/// a setting overrides it for this launch, and is not saved.
#[derive(Clone, Default)]
pub struct Launch {
    pub scene: SceneOptions,
    pub quality: Option<Quality>,
    pub tuning: TuningOverrides,
    /// The file that `tuning` came from, which is watched for changes.
    pub tuning_file: Option<PathBuf>,
    pub controls: Option<Preset>,
    pub comfort: bool,
    pub name: Option<String>,
    /// The address of the service that the title screen downloads scans from.
    pub api: String,
    /// Whether to print a line of JSON for each event.
    pub events: bool,
}

/// A city, and what to do on getting there.
#[derive(Clone)]
pub struct Destination {
    pub city: CityId,
    pub opening: Opening,
}

/// The mode that a game opens in.
#[derive(Clone)]
pub enum Opening {
    Title,
    /// Plays a numbered course, counted from 0, or free roam for `None`.
    Play(Option<usize>),
    /// Plays the city's daily course.
    Daily,
    /// Plays a player's course.
    Custom(Arc<UserCourse>),
    /// Edits a course, or a new one for `None`.
    Edit(Option<Arc<UserCourse>>),
    /// Plays a course against the ghosts of its runs, of which there is at least one.
    Race(Vec<Arc<Run>>),
    /// Plays a drill. The city must be the school's.
    Drill(Lesson),
    Watch(Arc<Run>),
}

/// A drill, and where the player goes after school.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub drill: Drill,
    /// The city that the player came from.
    pub home: CityId,
    /// True for the drills of a first launch, which lead on to course 1.
    pub is_introduction: bool,
}

impl Opening {
    pub fn racing(run: Arc<Run>) -> Self {
        Self::Race(vec![run])
    }

    /// Plays `course` from its start, or free roam for `None`.
    pub fn playing(course: Option<&Course>) -> Self {
        match course.map(|course| (course.id.slot, &course.data)) {
            None => Self::Play(None),
            Some((Slot::Numbered(index), _)) => Self::Play(Some(index)),
            Some((Slot::Daily, _)) => Self::Daily,
            Some((Slot::Custom(_), data)) => Self::Custom(UserCourse::new(data.clone()).into()),
        }
    }
}

impl Destination {
    pub fn of(run: Run, opening: fn(Arc<Run>) -> Opening) -> Self {
        Self { city: run.header.city(), opening: opening(run.into()) }
    }

    pub fn playing(course: Arc<UserCourse>) -> Self {
        Self { city: course.data.city, opening: Opening::Custom(course) }
    }

    pub fn editing(course: Arc<UserCourse>) -> Self {
        Self { city: course.data.city, opening: Opening::Edit(Some(course)) }
    }

    pub fn drill(lesson: Lesson) -> Self {
        Self { city: SCHOOL_CITY, opening: Opening::Drill(lesson) }
    }

    pub fn daily() -> Self {
        Self { city: Day::today().city(), opening: Opening::Daily }
    }

    /// The sky of the course that the game opens on, so that the scene is loaded with it at once.
    pub fn sky(&self) -> CourseSky {
        let sky_of_run = |run: &Run| match &run.header.custom_course {
            Some(course) => course.sky,
            None => sky_of(self.city, run.header.course_id().slot),
        };
        match &self.opening {
            Opening::Title | Opening::Play(None) | Opening::Edit(None) | Opening::Drill(_) => {
                CourseSky::default()
            }
            Opening::Play(Some(index)) => sky_of(self.city, Slot::Numbered(*index)),
            Opening::Daily => sky_of(self.city, Slot::Daily),
            Opening::Custom(course) | Opening::Edit(Some(course)) => course.data.sky,
            Opening::Race(runs) => sky_of_run(&runs[0]),
            Opening::Watch(run) => sky_of_run(run),
        }
    }
}
