//! The two commands that open the window: `grapnel`, which plays, and `grapnel replay`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::choice::one_of;
use super::options::{ApiOption, CityOptions, CourseOption, LookOptions};
use crate::game::{Destination, Launch, Opening};
use crate::records::Run;
use crate::settings::{Preset, load_tuning};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    course: CourseOption,
    /// Skip the menu, and roam with no rings
    #[arg(long, conflicts_with = "course")]
    roam: bool,
    /// Race this run, in its own city and on its own course
    #[arg(long, value_name = "RUN", conflicts_with_all = ["roam", "seed", "daily", "blocks", "edition", "course"])]
    ghost: Option<PathBuf>,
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
    /// Overrides for the numbers of the feel; read again whenever it is saved
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// The controls, for this once; touching a pad switches to it by itself
    #[arg(long, value_name = "PRESET", value_parser = one_of::<Preset>())]
    controls: Option<Preset>,
    /// A fixed field of view, and no roll, shake or speed lines, for this once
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
    let opening = match arguments.course.index() {
        None if !arguments.roam => Opening::Title,
        course => Opening::Play(course),
    };
    let destination = match &arguments.ghost {
        Some(path) => Destination::of(Run::read(path)?, Opening::Race),
        None => Destination { city: arguments.city.id(), opening },
    };
    arguments.window.open(destination)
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
