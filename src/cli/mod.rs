//! The command line: one file a command. It parses, calls and prints, and holds no rule of the game.

mod assets;
mod autopilot;
mod bench;
mod choice;
mod compare;
mod examples;
mod export;
mod options;
mod output;
mod play;
mod scores;
mod shot;
mod sim;
mod tables;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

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
    /// Have the autopilot fly a course
    Autopilot(autopilot::Arguments),
    /// Play a run's commands again, and check its time
    Verify(verify::Arguments),
    /// Print the scoreboard
    Scores(scores::Arguments),
    /// Render a still, with no window
    Shot(shot::Arguments),
    /// Run a scenario, and print a line of JSON a tick
    Sim(sim::Arguments),
    /// Time frames, or the solver
    #[command(subcommand)]
    Bench(bench::Command),
    /// Show the difference of two stills, or of two benchmarks
    Compare(compare::Arguments),
    /// Write the city as glTF
    Export(export::Arguments),
    /// Work with skies, scans and models
    #[command(subcommand)]
    Assets(assets::Command),
}

/// Exits with 0 on success, 1 for a fault in the input or the surroundings, and 2 for a wrong call.
pub fn run() -> ExitCode {
    let cli = Cli::from_arg_matches(&examples::add(Cli::command(), "grapnel").get_matches());
    match dispatch(cli.unwrap_or_else(|error| error.exit())) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has had all that it wanted.
        Err(error) if error.is::<output::ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<options::UsageError>() { 2 } else { 1 })
        }
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    match cli.command {
        None => play::run(cli.play),
        Some(Command::Replay(arguments)) => play::replay(arguments),
        Some(Command::Autopilot(arguments)) => autopilot::run(arguments),
        Some(Command::Verify(arguments)) => verify::run(arguments),
        Some(Command::Scores(arguments)) => scores::run(arguments),
        Some(Command::Shot(arguments)) => shot::run(arguments),
        Some(Command::Sim(arguments)) => sim::run(arguments),
        Some(Command::Bench(command)) => bench::run(command),
        Some(Command::Compare(arguments)) => compare::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Assets(command)) => assets::run(command),
    }
}
