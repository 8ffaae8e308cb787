//! The commands that are worth trying from a state.

use glam::{DVec2, DVec3};

use super::Task;
use crate::math::{Random, Ray, Vector, trig};
use crate::sim::{Button, Buttons, Command, Phase, Side, State};

/// What a pilot allows itself.
#[derive(Clone, Copy)]
pub struct Moves<'a> {
    /// The tricks that it does without.
    pub shuns: &'a [Trick],
    /// The furthest anchor that it goes for (m).
    pub reach: f64,
    /// The longest that it holds a hook's button (s).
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
    /// `command` as a pilot with this habit would give it, if it would at all.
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
        Self { shuns: &[], reach: 115.0, longest_hold: f64::INFINITY, habit: None };
    /// Hooks wrap by themselves.
    pub const HOOKS_ONLY: Self =
        Self { shuns: &[Trick::Boost, Trick::Pull, Trick::Reel], ..Self::ALL };

    /// Holding on, letting go, and as many as `anchors` new shots.
    pub(super) fn from(
        self,
        state: &State,
        task: &Task,
        anchors: usize,
        random: &mut Random,
    ) -> Vec<Command> {
        let ball = state.ball.position;
        let (along, speed) = (task.guide.locate(state).0, state.ball.velocity.length());
        let way = |random: &mut Random| {
            (task.guide.point(along + 14.0 + speed * random.between(0.2, 0.7)) - ball)
                .normalize_or(DVec3::X)
        };
        let command = |buttons: Buttons, aim: DVec3, way: DVec3| {
            Command::new(buttons, aim, DVec2::new(way.x, way.z).normalize_or_zero())
        };
        let held =
            Side::BOTH.into_iter().find(|&side| state.hooks[side as usize].phase != Phase::Idle);

        let mut shots = Vec::new();
        for _ in 0..4 * anchors {
            let way = way(random);
            let (turn, rise) = (random.unit(), random.between(-0.1, 1.0));
            let heading = trig::rotated(
                way.level().normalize_or(DVec3::X),
                DVec3::Y,
                random.sign() * (0.1 + 0.9 * turn * turn),
            );
            let ray = Ray {
                origin: ball,
                direction: trig::raised(heading, (rise + way.y).min(1.4)),
                length: self.reach,
            };
            if shots.len() < anchors
                && task.world.hold_along(ray).is_some_and(|it| it.distance > 12.0)
            {
                shots.push((ray.direction, way));
            }
        }
        // An aim that rests on a wall spares the rules their search round it.
        let resting = shots.first().map_or(DVec3::Y, |shot| shot.0);
        let mut commands = vec![command(Buttons::default(), resting, way(random))];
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
                    .map(|buttons| command(buttons, resting, way(random))),
            );
        }
        // A button must be up before it can fire again.
        let free = if state.command.holds(Button::Left) { Button::Right } else { Button::Left };
        let firing = Buttons::default().with(free);
        commands.extend(shots.iter().map(|&(aim, way)| command(firing, aim, way)));
        let tricks = [Trick::Boost, Trick::Boost, Trick::Pull]
            .into_iter()
            .filter_map(|trick| self.button(trick));
        commands.extend(
            shots
                .iter()
                .zip(tricks)
                .map(|(&(aim, way), trick)| command(firing.with(trick), aim, way)),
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
                commands.extend(holds.map(|buttons| command(buttons, resting, way(random))));
            } else if held.is_some() {
                let seconds = shots.iter().take(2);
                commands.extend(seconds.map(|&(aim, way)| command(out.with(free), aim, way)));
            }
            // A pull with no charge is only a hold, which is in the list already.
            commands.retain(|command| state.can_pull() || !command.holds(Button::Jump));
        }
        match self.habit {
            Some(habit) => commands.into_iter().filter_map(|it| habit.apply(it, state)).collect(),
            None => commands,
        }
    }

    /// What to hold for `trick`, if it is allowed and has a button.
    fn button(self, trick: Trick) -> Option<Button> {
        match trick {
            _ if self.shuns.contains(&trick) => None,
            Trick::Boost => Some(Button::Boost),
            Trick::Pull => Some(Button::Jump),
            Trick::Reel => Some(Button::ReelIn),
            Trick::Wrap => None,
        }
    }
}
