//! `grapnel bench`: the benchmarks of the renderer, the solver and the menus.

mod against;
mod frame;
mod gains;
mod game;
mod report;
mod rows;
mod runner;
mod solver;
mod trace;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Time the frames of a flight down the main avenue, of a run or of one view
    Frame(Box<frame::Arguments>),
    /// Time cables, rays and ticks
    Solver(solver::Arguments),
    /// Time a menu step with few and with many stored runs, and seeks in a run
    Game(game::Arguments),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Frame(arguments) => frame::run(*arguments),
        Command::Solver(arguments) => solver::run(arguments),
        Command::Game(arguments) => game::run(arguments),
    }
}
