//! Turns arrows, the wheel and a stick into steps through a list, which repeat while they are held.

use std::time::Duration;

use crate::settings::Control;

const FIRST_REPEAT: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(70);

#[derive(Default)]
pub struct KeyRepeat {
    /// A direction that is held, and the time until it repeats.
    held: Option<(Step, Duration)>,
    /// The fraction of a wheel notch that has not made a step yet.
    wheel: f64,
}

/// One step down or across a list. The number is 1, or -1 for up or left.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Down(i32),
    Across(i32),
}

impl KeyRepeat {
    pub fn hold(&mut self, step: Step) {
        self.held = Some((step, FIRST_REPEAT));
    }

    pub fn release(&mut self, control: Control) {
        self.held.take_if(|(held, _)| Some(*held) == Step::of(control));
    }

    pub fn cancel(&mut self) {
        self.held = None;
    }

    /// Returns the step that is held, if it is due to repeat.
    pub fn repeat(&mut self, elapsed: Duration) -> Option<Step> {
        let (step, wait) = self.held.as_mut()?;
        // The time is capped, so that one slow frame does not count as a long press.
        let left = wait.checked_sub(elapsed.min(REPEAT));
        *wait = left.unwrap_or(REPEAT);
        left.is_none().then_some(*step)
    }

    pub fn scroll(&mut self, notches: f64) -> impl Iterator<Item = Step> + use<> {
        let whole = (self.wheel + notches).trunc();
        self.wheel += notches - whole;
        std::iter::repeat_n(Step::Down(-whole.signum() as i32), whole.abs() as usize)
    }
}

impl Step {
    pub fn of(control: Control) -> Option<Self> {
        match control {
            Control::ArrowUp | Control::PadUp => Some(Self::Down(-1)),
            Control::ArrowDown | Control::PadDown => Some(Self::Down(1)),
            Control::ArrowLeft | Control::PadLeft => Some(Self::Across(-1)),
            Control::ArrowRight | Control::PadRight => Some(Self::Across(1)),
            _ => None,
        }
    }
}

/// The index `by` places after `index` in a list of `count`, wrapping round its ends.
pub fn wrap_index(index: usize, by: i32, count: usize) -> usize {
    (index as i32 + by).rem_euclid(count as i32) as usize
}
