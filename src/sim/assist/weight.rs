//! Weight, float and the dive: a heavier first downswing, a lighter rise after letting go, and a
//! heavier long fall.

use crate::math::ramp;
use crate::sim::Tuning;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Plain,
    /// A hook has bitten, and the ball has not begun to fall.
    Bitten,
    FirstDownswing,
    /// `earned` is the fraction of the float that the swing has earned.
    Released {
        earned: f64,
    },
}

impl Stage {
    /// Advances the stage from the ball's vertical speed, and returns the factor to multiply
    /// gravity by. Weight on every downswing would keep a swing going for ever, so only the first
    /// downswing gets it.
    pub fn gravity_scale(&mut self, climb: f64, tuning: &Tuning) -> f64 {
        *self = match *self {
            Self::Bitten if climb < 0.0 => Self::FirstDownswing,
            Self::FirstDownswing if climb >= 0.0 => Self::Plain,
            Self::Released { .. } if climb <= 0.0 => Self::Plain,
            stage => stage,
        };
        match *self {
            Self::FirstDownswing => 1.0 + tuning.weight,
            Self::Released { earned } => 1.0 - tuning.float * earned,
            Self::Plain | Self::Bitten => 1.0,
        }
    }
}

/// What is added to gravity for a free ball that falls at `falling` (m/s²). The hop between two
/// swings is too short to reach `dive_speed`, so only a real drop gains by it.
pub fn dive(falling: f64, tuning: &Tuning) -> f64 {
    tuning.gravity * tuning.dive * ramp(falling, tuning.dive_speed, 2.0 * tuning.dive_speed)
}
