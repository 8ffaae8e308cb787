//! `grapnel`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{CityOptions, LookOptions};
use crate::app::{self, Launch};
use crate::settings::{CameraSettings, Preset, load_tuning};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    look: LookOptions,
    /// Overrides for the numbers of the feel; read again whenever it is saved
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// The controls; touching a pad switches to it by itself
    #[arg(long, value_name = "PRESET", default_value = "mouse")]
    controls: Preset,
    /// A fixed field of view, and no roll, shake or speed lines
    #[arg(long)]
    comfort: bool,
    /// Print a line of JSON for each thing that happens
    #[arg(long)]
    events: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    app::play(Launch {
        seed: arguments.city.seed,
        blocks: arguments.city.blocks,
        look: arguments.look.look()?,
        quality: arguments.look.quality,
        size: arguments.look.size,
        tuning: load_tuning(arguments.tuning.as_deref())?,
        tuning_file: arguments.tuning,
        controls: arguments.controls,
        camera: if arguments.comfort {
            CameraSettings::comfort()
        } else {
            CameraSettings::default()
        },
        events: arguments.events,
    })
}
