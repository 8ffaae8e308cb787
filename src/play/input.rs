//! Collects key, mouse and stick input between ticks, and turns it into one command for each tick.

use glam::{DVec2, DVec3};

use crate::settings::{Action, Control, Settings};
use crate::sim::{Button, Buttons, Command};
use crate::view::FreeCamera;

/// One notch of the wheel reels for this many ticks.
const NOTCH: f64 = 18.0;
/// At most this many notches are queued.
const MAX_NOTCHES: f64 = 6.0;
/// At a sensitivity of 100%: degrees for each count of the mouse, and each second at full tilt.
const MOUSE_TURN: f64 = 0.1;
const STICK_TURN: f64 = 200.0;

#[derive(Default)]
pub struct Input {
    /// The left stick, then the right. Each axis runs from -1 to 1, with right and up positive.
    pub sticks: [DVec2; 2],
    held: Vec<(Control, Action)>,
    /// Presses and releases that no tick has seen yet, oldest first.
    changes: Vec<(Button, bool)>,
    /// The buttons as they will be once every change has been seen.
    wanted: Buttons,
    /// The buttons as the last tick saw them.
    buttons: Buttons,
    /// In one-button play, whether it is the right hook's turn.
    right_hand: bool,
    /// Ticks of reeling that the wheel has queued. Positive reels in.
    wheel: f64,
    /// Mouse motion that has not turned the camera yet, in counts right and down.
    motion: DVec2,
}

impl Input {
    /// Forgets all that is held, except the hooks among `kept`: those stay out until they are next
    /// pressed and released. The sticks are kept, since a pad only reports them when they move.
    pub fn reset(&mut self, kept: Buttons) {
        let hooks: Buttons =
            [Button::Left, Button::Right].into_iter().filter(|&hook| kept.contains(hook)).collect();
        let right_hand = hooks.contains(Button::Right);
        *self = Self {
            sticks: self.sticks,
            wanted: hooks,
            buttons: hooks,
            right_hand,
            ..Self::default()
        };
    }

    pub fn set(&mut self, control: Control, down: bool, settings: &Settings) {
        let Some(action) = settings.bindings.action(control) else { return };
        let before = self.holds(action);
        self.held.retain(|&(other, _)| other != control);
        self.held.extend(down.then_some((control, action)));
        let (button, toggles) = match action {
            _ if self.holds(action) == before => return,
            Action::LeftHook | Action::RightHook if settings.one_button => {
                (self.next_hand(down), settings.toggle_hooks)
            }
            Action::LeftHook => (Button::Left, settings.toggle_hooks),
            Action::RightHook => (Button::Right, settings.toggle_hooks),
            Action::Boost => (Button::Boost, settings.toggle_boost),
            Action::Jump => (Button::Jump, false),
            Action::ReelIn => (Button::ReelIn, false),
            Action::ReelOut => (Button::ReelOut, false),
            Action::LastRing => (Button::Back, false),
            _ => return,
        };
        self.want(button, if toggles { self.wanted.contains(button) != down } else { down });
    }

    /// Releases `button`, so that a toggled hook that has let go by itself fires on the next press.
    pub fn release(&mut self, button: Button) {
        self.want(button, false);
    }

    pub fn scroll(&mut self, notches: f64) {
        // Turning the wheel back cancels what is queued in the other direction.
        let owed = if self.wheel * notches < 0.0 { 0.0 } else { self.wheel };
        self.wheel = (owed + notches * NOTCH).clamp(-MAX_NOTCHES * NOTCH, MAX_NOTCHES * NOTCH);
    }

    pub fn move_mouse(&mut self, counts: DVec2) {
        self.motion += counts;
    }

    /// The camera's turn in degrees right and up since the last call, which was `seconds` ago.
    pub fn take_turn(&mut self, seconds: f64, settings: &Settings) -> DVec2 {
        let stick = apply_dead_zone(self.sticks[1], settings.look_dead_zone.fraction());
        // The tilt is squared, so that a small one aims finely.
        let by_stick =
            stick * stick.length() * (STICK_TURN * settings.stick_sensitivity.fraction() * seconds);
        let by_mouse = std::mem::take(&mut self.motion)
            * DVec2::new(1.0, -1.0)
            * (MOUSE_TURN * settings.mouse_sensitivity.fraction());
        (by_mouse + by_stick)
            * DVec2::from(
                [settings.invert_x, settings.invert_y]
                    .map(|inverted| if inverted { -1.0 } else { 1.0 }),
            )
    }

    /// The direction that the keys and the left stick hold, as right and forward.
    pub fn direction(&self, settings: &Settings) -> DVec2 {
        let axis = |plus: Action, minus: Action| {
            f64::from(self.holds(plus)) - f64::from(self.holds(minus))
        };
        DVec2::new(axis(Action::Right, Action::Left), axis(Action::Forward, Action::Backward))
            + apply_dead_zone(self.sticks[0], settings.move_dead_zone.fraction())
    }

    /// Moves a free camera on by `seconds`, four times as far with boost held.
    pub fn fly(&mut self, camera: &mut FreeCamera, seconds: f64, settings: &Settings) {
        let rise = f64::from(self.holds(Action::ReelIn)) - f64::from(self.holds(Action::ReelOut));
        let speed = if self.holds(Action::Boost) { 4.0 } else { 1.0 };
        let way = self.direction(settings).extend(rise) * speed;
        camera.fly(self.take_turn(seconds, settings), way, seconds);
    }

    /// The next tick's command. Each button changes at most once a tick, so a click that came and
    /// went between two ticks is still seen, once.
    pub fn take_command(
        &mut self,
        aim: DVec3,
        heading: DVec3,
        auto_aim: bool,
        settings: &Settings,
    ) -> Command {
        let mut changed = Buttons::default();
        self.changes.retain(|&(button, down)| {
            let waits = changed.contains(button);
            if !waits {
                self.buttons = self.buttons.set(button, down);
            }
            changed = changed.with(button);
            waits
        });
        let mut buttons = self.buttons.set(Button::AutoAim, auto_aim);
        if self.wheel.abs() >= 1.0 {
            buttons = buttons.with(if self.wheel > 0.0 { Button::ReelIn } else { Button::ReelOut });
            self.wheel -= self.wheel.signum();
        }
        let way = self.direction(settings);
        let movement = heading.cross(DVec3::Y) * way.x + heading * way.y;
        Command::new(buttons, aim, DVec2::new(movement.x, movement.z))
    }

    pub fn holds(&self, action: Action) -> bool {
        self.held.iter().any(|&(_, held)| held == action)
    }

    fn want(&mut self, button: Button, down: bool) {
        if self.wanted.contains(button) != down {
            self.wanted = self.wanted.set(button, down);
            self.changes.push((button, down));
        }
    }

    /// One-button play alternates the hooks, so that it never waits for one to come back.
    fn next_hand(&mut self, down: bool) -> Button {
        self.right_hand ^=
            down && !self.wanted.contains(Button::Left) && !self.wanted.contains(Button::Right);
        if self.right_hand { Button::Right } else { Button::Left }
    }
}

/// A radial dead zone: the result is zero inside it, and rises linearly from its edge.
fn apply_dead_zone(stick: DVec2, dead_zone: f64) -> DVec2 {
    let (way, tilt) = stick.normalize_and_length();
    way * ((tilt - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
