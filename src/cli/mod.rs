//! The command line, with one file for each command. A command parses, calls and prints, and holds
//! no rule of the game. No other module imports this one.

mod assets;
mod autopilot;
mod bench;
mod choice;
mod coach;
mod compare;
mod course_choice;
mod courses;
mod examples;
mod export;
mod film;
mod frame_source;
mod look_options;
mod options;
mod output;
mod play;
mod scores;
mod shaders;
mod shot;
mod sim;
mod tables;
mod verify;
mod view;
mod view_options;

use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::console;
use crate::platform::{set_mmap_threshold, show_error_box};

/// Swing a ball on two ropes through a generated city. With no command, it plays.
#[derive(Parser)]
#[command(name = "grapnel", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Open a run in the viewer
    Replay(play::ReplayArguments),
    /// List the courses, or check, prove and share one
    Courses(courses::Arguments),
    /// Have the autopilot fly a course
    Autopilot(autopilot::Arguments),
    /// Play a run's commands again, and check its time
    Verify(verify::Arguments),
    /// Say where a run lost time, and why
    Coach(coach::Arguments),
    /// Render a run as a video or as stills, with no window
    Film(film::Arguments),
    /// Print the scoreboard
    Scores(scores::Arguments),
    /// Render a still, with no window
    Shot(Box<shot::Arguments>),
    /// Run a scenario, and print a line of JSON for each tick
    Sim(sim::Arguments),
    /// Time frames, the solver or the menus
    #[command(subcommand)]
    Bench(bench::Command),
    /// Show the difference of two stills, or of two benchmarks
    Compare(compare::Arguments),
    /// Write the built-in shaders, to edit them and load them with --shaders
    Shaders(shaders::Arguments),
    /// Write the city as glTF
    Export(export::Arguments),
    /// Work with skies, scans and models
    #[command(subcommand)]
    Assets(assets::Command),
}

/// Runs the command that the process's arguments name. The exit code is 0 on success, 1 for an
/// error in the input or the environment, and 2 for wrong usage.
pub fn run() -> ExitCode {
    console::install_logger();
    let matches = examples::add(Cli::command(), "grapnel").try_get_matches();
    let cli =
        matches.and_then(|matches| Cli::from_arg_matches(&matches)).unwrap_or_else(|mut error| {
            if error.kind() == ErrorKind::ArgumentConflict
                && error.get(ContextKind::InvalidSubcommand).is_some()
            {
                let tip = "flags go after the command".into();
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
            }
            if error.use_stderr() && !console::has_stderr() {
                show_error_box(&error.to_string());
            }
            error.exit()
        });
    match dispatch(cli) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` closes the pipe once it has enough, which is no failure.
        Err(error) if error.is::<output::ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            if !console::has_stderr() {
                show_error_box(&format!("{error:#}"));
            }
            ExitCode::from(if error.is::<options::UsageError>() { 2 } else { 1 })
        }
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    // With the threshold fixed, a very long list of draws is mapped afresh in every frame. A benchmark
    // would count that as the cost of the draws, and so overstate what batching saves.
    if !matches!(cli.command, Some(Command::Bench(_))) {
        set_mmap_threshold();
    }
    match cli.command {
        None => play::run(cli.play),
        Some(Command::Replay(arguments)) => play::replay(arguments),
        Some(Command::Courses(arguments)) => courses::run(arguments),
        Some(Command::Autopilot(arguments)) => autopilot::run(arguments),
        Some(Command::Verify(arguments)) => verify::run(arguments),
        Some(Command::Coach(arguments)) => coach::run(arguments),
        Some(Command::Film(arguments)) => film::run(arguments),
        Some(Command::Scores(arguments)) => scores::run(arguments),
        Some(Command::Shot(arguments)) => shot::run(*arguments),
        Some(Command::Sim(arguments)) => sim::run(arguments),
        Some(Command::Bench(command)) => bench::run(command),
        Some(Command::Compare(arguments)) => compare::run(arguments),
        Some(Command::Shaders(arguments)) => shaders::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Assets(command)) => assets::run(command),
    }
}
