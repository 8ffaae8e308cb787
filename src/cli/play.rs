//! The two commands that open the window: `grapnel`, which plays, and `grapnel replay`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;

use super::choice::one_of;
use super::course_choice::{ChosenCourse, CourseOption};
use super::look_options::LookOptions;
use super::options::{ApiOption, CityOptions, UsageError};
use crate::city::{City, CityId};
use crate::game::{Destination, Launch, Opening};
use crate::records::{LastCity, Run, UserCourse};
use crate::settings::{Preset, load_tuning};
use crate::{console, files};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    course: CourseOption,
    /// Skip the menu, and roam with no rings
    #[arg(long, conflicts_with = "course")]
    roam: bool,
    /// Open the editor, on the course that --course names or on a new one
    #[arg(long, conflicts_with_all = ["roam", "ghost"])]
    edit: bool,
    /// Race this run, in its own city and on its own course; repeat it to race several
    #[arg(long, value_name = "RUN", conflicts_with_all = ["roam", "seed", "daily", "blocks", "edition", "course"])]
    ghost: Vec<PathBuf>,
    #[command(flatten)]
    window: WindowOptions,
}

#[derive(Args)]
pub struct ReplayArguments {
    /// A .run file
    run: PathBuf,
    #[command(flatten)]
    window: WindowOptions,
}

#[derive(Args)]
struct WindowOptions {
    #[command(flatten)]
    look: LookOptions,
    /// A TOML file that overrides values of the tuning; it is read again whenever it is saved
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// The controls for this launch; touching a pad always switches to the pad
    #[arg(long, value_name = "PRESET", value_parser = one_of::<Preset>())]
    controls: Option<Preset>,
    /// Fix the field of view, and turn off sway, shake, blur and streaks, for this launch
    #[arg(long)]
    comfort: bool,
    /// The name that your runs carry
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    api: ApiOption,
    /// Print a line of JSON for each thing that happens
    #[arg(long)]
    events: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let choice = arguments.course.choose(&arguments.city)?;
    let has_editor = choice.city.edition.layout().has_set_pieces;
    ensure!(has_editor || !arguments.edit, UsageError("edition 1 has no editor"));
    if !arguments.ghost.is_empty() {
        return race(&arguments.ghost, arguments.window);
    }
    let opening = match &choice.course {
        None if arguments.roam => Opening::Play(None),
        None if arguments.edit => Opening::Edit(None),
        Some(ChosenCourse::Custom(course)) if arguments.edit => Opening::Edit(Some(course.clone())),
        Some(ChosenCourse::BuiltIn(_)) if arguments.edit => {
            let copy = choice.course_in(&City::generate(choice.city))?.data.clone().rounded();
            Opening::Edit(Some(UserCourse::new(copy).into()))
        }
        // A fault in the course is reported before a window opens.
        Some(ChosenCourse::Custom(course)) => course
            .place_in(&City::generate(choice.city))
            .map(|_| Opening::Custom(course.clone()))?,
        None if !arguments.city.names_a_seed() => {
            let city = CityId { seed: last_seed().unwrap_or(choice.city.seed), ..choice.city };
            return arguments.window.open(Destination { city, opening: Opening::Title });
        }
        _ => choice.destination().opening,
    };
    arguments.window.open(Destination { city: choice.city, opening })
}

/// Races the runs at `paths`, of which there is at least one. The splits compare with the first.
fn race(paths: &[PathBuf], window: WindowOptions) -> Result<()> {
    let runs: Vec<Arc<Run>> =
        paths.iter().map(|path| Ok(Run::read(path)?.into())).collect::<Result<_>>()?;
    let course_of = |run: &Run| (run.header.city(), run.header.course_id());
    for (run, path) in runs.iter().zip(paths) {
        let first = paths[0].display();
        ensure!(
            course_of(run) == course_of(&runs[0]),
            "{}: this run is not of the same course as {first}",
            path.display()
        );
    }
    window.open(Destination { city: runs[0].header.city(), opening: Opening::Race(runs) })
}

fn last_seed() -> Option<u64> {
    let seed = LastCity::within(files::data_folder().as_deref()).read();
    seed.inspect_err(|error| console::tell(format_args!("warning: {error:#}"))).ok()?
}

pub fn replay(arguments: ReplayArguments) -> Result<()> {
    arguments.window.open(Destination::of(Run::read(&arguments.run)?, Opening::Watch))
}

impl WindowOptions {
    fn open(self, destination: Destination) -> Result<()> {
        let launch = Launch {
            scene: self.look.scene_options()?,
            quality: self.look.quality,
            tuning: load_tuning(self.tuning.as_deref())?,
            tuning_file: self.tuning,
            controls: self.controls,
            comfort: self.comfort,
            name: self.name,
            api: self.api.api,
            events: self.events,
        };
        crate::platform::play(launch, destination, self.look.size)
    }
}
