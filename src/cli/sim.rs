//! `grapnel sim`: plays a scenario with no window, and prints the state at each tick as a line of
//! JSON.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::output;
use crate::ambient::VisibleRope;
use crate::files::TomlFile;
use crate::records::{Playback, Scenario};
use crate::settings::load_tuning;
use crate::sim::{Aim, Hook, Phase, Rope, State};

#[derive(Args)]
pub struct Arguments {
    /// A world, a start and a script of inputs; see docs/commands.md
    #[arg(value_name = "SCENARIO.toml")]
    scenario: PathBuf,
    /// Also print the points of each visible rope
    #[arg(long)]
    rope: bool,
    /// A TOML file that overrides values of the tuning; the scenario's own overrides come on top
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Print only the last line, so that the output is one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let scenario = Scenario::load(
        &TomlFile::read(&arguments.scenario)?,
        &load_tuning(arguments.tuning.as_deref())?,
    )?;
    let mut playback = scenario.play();
    let mut ropes = arguments.rope.then(<[VisibleRope; 2]>::default);
    let mut lines = BufWriter::new(io::stdout().lock());
    loop {
        for (rope, hook) in ropes.iter_mut().flatten().zip(&playback.state.hooks) {
            rope.step(hook, &playback.state, &scenario.world, scenario.tuning.gravity as f32);
        }
        if !arguments.json || playback.is_over() {
            writeln!(lines, "{}", line(&playback, ropes.as_ref())).map_err(output::failure)?;
        }
        if !playback.advance() {
            return lines.flush().map_err(output::failure);
        }
    }
}

fn line(Playback { state, events, .. }: &Playback, ropes: Option<&[VisibleRope; 2]>) -> Value {
    let [left, right] =
        [0, 1].map(|side| hook(&state.hooks[side], state, ropes.map(|ropes| &ropes[side])));
    json!({
        "t": state.seconds(),
        "position": state.ball.position,
        "velocity": state.ball.velocity,
        "grounded": state.grounded,
        "rings": state.race.rings,
        "can_pull": state.can_pull(),
        "left": left,
        "right": right,
        "events": events,
        "hash": crate::math::hex(state.hash()),
    })
}

fn hook(hook: &Hook, state: &State, visible: Option<&VisibleRope>) -> Value {
    let rope = hook.rope();
    let mut keys = json!({
        "state": match hook.phase {
            Phase::Idle => "idle",
            Phase::Flying { .. } => "flying",
            Phase::Attached(_) if state.is_pulling() => "pulling",
            Phase::Attached(_) => "swinging",
        },
        "aim": match hook.armed() {
            Aim::None => "none",
            Aim::Ready(_) => "ready",
            Aim::Coyote { .. } => "coyote",
        },
        "anchor": rope.map(|rope| rope.anchor),
        "length": rope.map(|rope| rope.paid_out(state.ball.position)),
        "charge": rope.map(Rope::charge),
        "bends": rope.iter().flat_map(|rope| rope.bends()).collect::<Vec<_>>(),
    });
    if let Some(visible) = visible {
        keys["rope"] = json!(visible.points().collect::<Vec<_>>());
    }
    keys
}
