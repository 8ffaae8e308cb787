//! Scenarios: a world, a start and a script of inputs. They test moves and reproduce bugs.

use anyhow::Result;
use glam::{DVec2, DVec3};
use toml::Spanned;

use super::scenario_format::{Document, Length, Player, Point};
use super::scenario_world::build_world;
use crate::files::TomlFile;
use crate::sim::{
    self, BALL_RADIUS, Button, Command, DT, Event, Phase, Rope, Side, State, Tuning,
    TuningOverrides,
};
use crate::world::{Layers, World};

pub struct Scenario {
    pub world: World,
    pub tuning: Tuning,
    start: State,
    ticks: u32,
    /// The inputs in order of time. The first is at tick 0.
    inputs: Vec<Input>,
}

struct Input {
    tick: u32,
    hold: Vec<Button>,
    aim_at: Option<DVec3>,
    movement: DVec2,
}

/// A scenario being played.
pub struct Playback<'a> {
    scenario: &'a Scenario,
    pub state: State,
    /// What happened in the last tick.
    pub events: Vec<Event>,
}

/// A written length or position may be out by this much, as people round them (m).
const ROUNDING: f64 = 0.01;

impl Scenario {
    /// Reads `file`. Its edition's tuning is changed by `overrides`, and then by its own table.
    pub fn load(file: &TomlFile, overrides: &TuningOverrides) -> Result<Self> {
        let document: Document = file.parse()?;
        let mut base = overrides.in_edition(document.edition);
        if document.tuning.assists == Some(true) {
            base = base.assisted(document.edition);
        }
        let tuning = document.tuning.laid_over(base);
        let (world, home) = build_world(&document, file)?;
        let start = place_player(&document.player, home, &world, file)?;

        // A hook that starts attached is held until the first input.
        let hooked = Side::BOTH.map(Side::button).into_iter().filter(|&it| start.command.holds(it));
        let mut inputs =
            vec![Input { tick: 0, hold: hooked.collect(), aim_at: None, movement: DVec2::ZERO }];
        let mut latest = 0.0;
        for input in &document.input {
            let at = input.at.get_ref().0;
            if at < latest {
                return Err(file.error_at(input.at.span(), "inputs must be in order of time"));
            }
            // An input that the next one replaces at the same instant is never held.
            inputs.truncate(inputs.len() - usize::from(at == latest));
            latest = at;
            inputs.push(Input {
                tick: ticks(at),
                hold: input.hold.clone(),
                aim_at: input.aim_at.map(|point| point.0),
                movement: input.r#move.map_or(DVec2::ZERO, |movement| movement.0),
            });
        }
        Ok(Self { world, tuning, start, ticks: ticks(document.seconds.0), inputs })
    }

    pub fn play(&self) -> Playback<'_> {
        Playback { scenario: self, state: self.start.clone(), events: Vec::new() }
    }
}

impl Playback<'_> {
    pub fn is_over(&self) -> bool {
        self.state.tick >= self.scenario.ticks
    }

    /// Plays one more tick, if there is one.
    pub fn advance(&mut self) -> bool {
        let Scenario { world, tuning, inputs, .. } = self.scenario;
        if self.is_over() {
            return false;
        }
        // An input that begins and ends within this tick still acts, as a quick click does in play.
        let end = inputs.partition_point(|input| input.tick <= self.state.tick);
        let first = inputs.partition_point(|input| input.tick < self.state.tick).min(end - 1);
        let held = || inputs[first..end].iter().rev();
        let aim_at = held().find_map(|input| input.aim_at);
        let command = Command::new(
            held().flat_map(|input| input.hold.iter().copied()).collect(),
            aim_at.map_or(DVec3::NEG_Y, |point| point - self.state.ball.position),
            inputs[end - 1].movement,
        );
        sim::step(&mut self.state, command, world, tuning, &mut self.events);
        true
    }
}

fn ticks(seconds: f64) -> u32 {
    (seconds / DT).round() as u32
}

fn place_player(player: &Player, home: DVec3, world: &World, file: &TomlFile) -> Result<State> {
    let position = player.position.as_ref().map_or(home, |point| point.get_ref().0);
    if world.nearest_surface(position, BALL_RADIUS - ROUNDING, Layers::SOLID).is_some() {
        let span = player.position.as_ref().map_or(0..0, Spanned::span);
        return Err(file.error_at(
            span,
            "the ball, of radius 0.5 m, starts inside a solid or the ground; move it clear",
        ));
    }
    let mut state =
        State::new(position, player.velocity.map_or(DVec3::ZERO, |velocity| velocity.0), world);
    let written =
        [(&player.left_anchor, &player.left_length), (&player.right_anchor, &player.right_length)];
    let mut held: Vec<Button> = Vec::new();
    for (side, (anchor, length)) in Side::BOTH.into_iter().zip(written) {
        match (anchor, length) {
            (Some(anchor), _) => {
                state.hooks[side as usize].phase =
                    Phase::Attached(tie(anchor, length.as_ref(), position, world, file)?);
                held.push(side.button());
            }
            (None, Some(length)) => {
                return Err(
                    file.error_at(length.span(), "a length needs an anchor on the same side")
                );
            }
            (None, None) => {}
        }
    }
    state.command.buttons = held.into_iter().collect();
    Ok(state)
}

fn tie(
    anchor: &Spanned<Point>,
    length: Option<&Spanned<Length>>,
    ball: DVec3,
    world: &World,
    file: &TomlFile,
) -> Result<Rope> {
    let point = anchor.get_ref().0;
    let distance = point.distance(ball);
    if distance < BALL_RADIUS {
        return Err(file.error_at(anchor.span(), "the anchor is inside the ball; move it away"));
    }
    if world.obstacle(point, ball).is_some() {
        return Err(file.error_at(
            anchor.span(),
            "a solid stands between the anchor and the ball; start them in sight",
        ));
    }
    if let Some(length) = length.filter(|length| length.get_ref().0 < distance - ROUNDING) {
        return Err(file.error_at(
            length.span(),
            format!("too short: the anchor is {distance:.2} m from the ball"),
        ));
    }
    let surface = world.nearest_surface(point, ROUNDING, Layers::MASSIVE);
    let mut rope = Rope::new(point, surface.map_or(DVec3::ZERO, |surface| surface.normal));
    rope.length = length.map_or(distance, |length| length.get_ref().0.max(distance));
    Ok(rope)
}
