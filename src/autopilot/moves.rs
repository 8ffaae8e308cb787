//! Generates the candidate commands that the search tries from a state.

use glam::{DVec2, DVec3};

use super::{CourseTask, shots};
use crate::math::Random;
use crate::sim::{Button, Buttons, Command, Event, Phase, Rope, Side, State};

/// The limits on what a pilot may do.
#[derive(Clone, Copy, PartialEq)]
pub struct Moves<'a> {
    /// The tricks that the pilot may not use.
    pub forbidden: &'a [Trick],
    /// The distance to the furthest anchor that the pilot fires at (m).
    pub reach: f64,
    /// The longest that the pilot holds a hook's button (s).
    pub longest_hold: f64,
    pub habit: Option<Habit>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Trick {
    Boost,
    Pull,
    Reel,
    /// Bending a rope round a corner
    Wrap,
    /// Hooking a line
    Line,
    /// Skipping off the water
    Skip,
}

impl Trick {
    /// Whether a tick that ended in `state` used this trick, if it is one that needs no button.
    pub(super) fn shows_in(self, state: &State, events: &[Event]) -> bool {
        match self {
            Self::Boost | Self::Pull | Self::Reel => false,
            Self::Wrap => state.ropes().any(Rope::is_bent),
            Self::Line => state.ropes().any(|rope| rope.line.is_some()),
            Self::Skip => events.iter().any(|event| matches!(event, Event::Skipped { .. })),
        }
    }
}

/// A way of playing that the rules are meant not to reward.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Habit {
    /// Pulling on every hook, and never swinging
    Pull,
    /// Pressing and letting go of boost at every other decision
    Flutter,
}

impl Habit {
    /// Rewrites `command` to follow this habit. Returns `None` if the habit rules the command out.
    fn apply(self, command: Command, state: &State) -> Option<Command> {
        let mut habitual = command;
        let hooks = Side::BOTH.map(Side::button);
        let is_hooking = hooks.iter().any(|&hook| command.holds(hook));
        let fires = hooks.iter().any(|&hook| command.holds(hook) && !state.command.holds(hook));
        let can_start = state.can_pull() && !state.command.holds(Button::Jump);
        habitual.buttons = match self {
            Self::Flutter => {
                command.buttons.set(Button::Boost, !state.command.holds(Button::Boost))
            }
            Self::Pull if !is_hooking || (state.is_pulling() && !fires) => {
                command.buttons.without(Button::Jump)
            }
            Self::Pull if can_start => command.buttons.with(Button::Jump),
            Self::Pull => return None,
        };
        Some(habitual)
    }
}

impl Moves<'_> {
    pub const ALL: Self =
        Self { forbidden: &[], reach: 115.0, longest_hold: f64::INFINITY, habit: None };
    /// No boost, pull or reel. The tricks that need no button stay allowed.
    pub const HOOKS_ONLY: Self =
        Self { forbidden: &[Trick::Boost, Trick::Pull, Trick::Reel], ..Self::ALL };

    /// The commands to try from `state`: holding on, letting go, and up to `anchors` random new
    /// shots.
    pub(super) fn candidates(
        self,
        state: &State,
        task: &CourseTask,
        anchors: usize,
        random: &mut Random,
    ) -> Vec<Command> {
        let ball = state.ball.position;
        let (along, speed) = (task.centerline.locate(state).0, state.ball.velocity.length());
        let steering = |random: &mut Random| {
            (task.centerline.point(along + 14.0 + speed * random.between(0.2, 0.7)) - ball)
                .normalize_or(DVec3::X)
        };
        let command = |buttons: Buttons, aim: DVec3, steering: DVec3| {
            Command::new(buttons, aim, DVec2::new(steering.x, steering.z).normalize_or_zero())
        };
        let held =
            Side::BOTH.into_iter().find(|&side| state.hooks[side as usize].phase != Phase::Idle);

        let mut shots = Vec::new();
        if task.style.leaves_streets {
            let aims = shots::in_the_open(state, along, self.reach, task);
            shots.extend(aims.into_iter().map(|aim| (aim, steering(random))));
        }
        for _ in 0..4 * anchors {
            let steering = steering(random);
            // With no room left for a shot, a reach of zero saves the ray.
            let reach = if shots.len() < anchors { self.reach } else { 0.0 };
            let aim = shots::at_a_wall(ball, steering, reach, task, random);
            shots.extend(aim.map(|aim| (aim, steering)));
        }
        // A command that fires nothing still aims at a wall, which saves `sim` a costly ring
        // search.
        let idle_aim = shots.first().map_or(DVec3::Y, |shot| shot.0);
        let mut commands = vec![command(Buttons::default(), idle_aim, steering(random))];
        if let Some(side) = held {
            let tricks = [Trick::Boost, Trick::Pull, Trick::Reel]
                .into_iter()
                .filter_map(|trick| self.button(trick))
                .filter(|_| !state.is_pulling());
            let holding = Buttons::default().with(side.button());
            commands.extend(
                [holding]
                    .into_iter()
                    .chain(tricks.map(|trick| holding.with(trick)))
                    .map(|buttons| command(buttons, idle_aim, steering(random))),
            );
        }
        // A button must be up before it can fire again.
        let free = if state.command.holds(Button::Left) { Button::Right } else { Button::Left };
        let firing = Buttons::default().with(free);
        commands.extend(shots.iter().map(|&(aim, steering)| command(firing, aim, steering)));
        let tricks = [Trick::Boost, Trick::Boost, Trick::Pull]
            .into_iter()
            .filter_map(|trick| self.button(trick));
        commands.extend(
            shots
                .iter()
                .zip(tricks)
                .map(|(&(aim, steering), trick)| command(firing.with(trick), aim, steering)),
        );

        if task.style.uses_both_hooks {
            let out =
                Side::BOTH.map(Side::button).into_iter().filter(|&it| state.command.holds(it));
            let out: Buttons = out.collect();
            if out.contains(Button::Left) && out.contains(Button::Right) {
                // Neither hook is free to fire.
                commands.retain(|command| !command.holds(Button::Right));
                let boosting = self.button(Trick::Boost).map(|boost| out.with(boost));
                let holds = [out, out.without(Button::Left)].into_iter().chain(boosting);
                commands.extend(holds.map(|buttons| command(buttons, idle_aim, steering(random))));
            } else if held.is_some() {
                let second_shots = shots.iter().take(2);
                commands.extend(
                    second_shots.map(|&(aim, steering)| command(out.with(free), aim, steering)),
                );
            }
            // A pull with no charge is only a hold, which is in the list already.
            commands.retain(|command| state.can_pull() || !command.holds(Button::Jump));
        }
        match self.habit {
            Some(habit) => commands.into_iter().filter_map(|it| habit.apply(it, state)).collect(),
            None => commands,
        }
    }

    /// The button for `trick`, if the trick is allowed and has one.
    fn button(self, trick: Trick) -> Option<Button> {
        match trick {
            _ if self.forbidden.contains(&trick) => None,
            Trick::Boost => Some(Button::Boost),
            Trick::Pull => Some(Button::Jump),
            Trick::Reel => Some(Button::ReelIn),
            Trick::Wrap | Trick::Line | Trick::Skip => None,
        }
    }
}
