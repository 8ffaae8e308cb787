//! `grapnel assets`: the commands for artists.

mod check;
mod fetch;
mod pack;
mod preview;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Say what the game makes of an assets folder, or of single skies, scans and models
    Check(check::Arguments),
    /// Picture a scan with its painted maps, a sky with its sun marked, or a prop beside the ball
    Preview(preview::Arguments),
    /// Download CC0 assets from Poly Haven: the default set, or assets by id
    Fetch(fetch::Arguments),
    /// Pack a look into one zip, with the assets that it uses and their credits
    Pack(pack::Arguments),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Check(arguments) => check::run(arguments),
        Command::Preview(arguments) => preview::run(arguments),
        Command::Fetch(arguments) => fetch::run(arguments),
        Command::Pack(arguments) => pack::run(arguments),
    }
}
