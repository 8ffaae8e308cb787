//! Adds the examples that end each command's `--help`.

use clap::Command;

const EXAMPLES: &[&str] = &[
    "grapnel --seed 7 --sky dusk",
    "grapnel --edition 1 --course 4",
    "grapnel --ghost pilot.run",
    "grapnel --course daily",
    "grapnel --course mine.toml --edit",
    "grapnel courses --seed 7",
    "grapnel courses 15 --out dive.toml",
    "grapnel courses mine.toml --prove --json",
    "grapnel replay pilot.run",
    "grapnel autopilot --course 3 --out pilot.run",
    "grapnel verify pilot.run",
    "grapnel coach mine.run",
    "grapnel coach mine.run --against friend.run --json",
    "grapnel film pilot.run --out pilot.mp4 --camera trackside",
    "grapnel film pilot.run --from 4 --to 6 --fps 10 --out still-{frame}.png",
    "grapnel scores --course 3",
    "grapnel shot --view all --out sheet.png",
    "grapnel shot --course 19 --view course --out bridge.png",
    "grapnel shot --run pilot.run --time 4.5 --out frame.png",
    "grapnel shot --look town --camera hero --clean --supersample 2 --out hero.exr",
    "grapnel shot --draws 0..5 --pick 640,360 --dump textures --out part.png",
    "grapnel sim tests/scenarios/pendulum.toml",
    "grapnel bench frame --quality low --size 640x360 --gains",
    "grapnel bench frame --run pilot.run --rows frames.csv --trace trace.json",
    "grapnel bench frame --view street --against '--off fog'",
    "grapnel bench solver --json",
    "grapnel bench game tests/cases/hour.run",
    "grapnel compare before.json after.json --fail-over draw_calls=0,frame_ms.p50=5%",
    "grapnel compare before.png after.png --out difference.png",
    "grapnel shaders --out my-shaders",
    "grapnel export --out city.glb",
    "grapnel assets check my-assets",
    "grapnel assets preview bricks.zip --out bricks.png",
    "grapnel assets fetch red_brick",
    "grapnel assets pack --look town --out town.zip",
];

/// Adds examples to `command` and, recursively, to its subcommands. `words` is the command line
/// that invokes it, such as `grapnel bench`.
pub fn add(command: Command, words: &str) -> Command {
    let own: Vec<&str> = EXAMPLES.iter().copied().filter(|line| line.starts_with(words)).collect();
    command.after_help(format!("Examples:\n  {}", own.join("\n  "))).mut_subcommands(|inner| {
        let words = format!("{words} {}", inner.get_name());
        add(inner, &words)
    })
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::cli::Cli;

    fn check(command: &Command) {
        let name = command.get_name();
        assert!(command.get_after_help().unwrap().to_string().contains(name), "{name}");
        for flag in command.get_arguments() {
            assert!(flag.get_help().is_some(), "{name} {}", flag.get_id());
        }
        command.get_subcommands().for_each(check);
    }

    #[test]
    fn every_command_has_an_example_that_parses_and_every_flag_is_explained() {
        check(&add(Cli::command(), "grapnel"));
        for example in EXAMPLES {
            assert!(Cli::try_parse_from(shlex::split(example).unwrap()).is_ok(), "{example}");
        }
    }
}
