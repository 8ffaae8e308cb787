//! Weight and float: a heavier first downswing, and a lighter rise after letting go.

use crate::sim::Tuning;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Plain,
    /// A hook has bitten, and the ball has not begun to fall.
    Bitten,
    FirstDownswing,
    Released,
}

impl Stage {
    /// Moves on with the ball's vertical speed, and says what to multiply gravity by. Weight on
    /// every downswing would keep a swing going for ever, so it is for the first alone.
    pub fn gravity_scale(&mut self, climb: f64, tuning: &Tuning) -> f64 {
        *self = match *self {
            Self::Bitten if climb < 0.0 => Self::FirstDownswing,
            Self::FirstDownswing if climb >= 0.0 => Self::Plain,
            Self::Released if climb <= 0.0 => Self::Plain,
            stage => stage,
        };
        match self {
            Self::FirstDownswing => 1.0 + tuning.weight,
            Self::Released => 1.0 - tuning.float,
            Self::Plain | Self::Bitten => 1.0,
        }
    }
}
