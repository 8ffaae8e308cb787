//! The causes of lost time that the coach knows, and its advice for each.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Mistake {
    LetGoEarly,
    LetGoLate,
    RopeTooShort,
    ScrapedAWall,
    WideLine,
    Landed,
    Splashed,
    MissedRing,
    MissedHook,
    Pulled,
    Coasted,
    /// Nothing stands out, so the ball was just slower.
    LowSpeed,
}

impl Mistake {
    pub fn name(self) -> &'static str {
        match self {
            Self::LetGoEarly => "Let go early",
            Self::LetGoLate => "Let go late",
            Self::RopeTooShort => "Rope too short",
            Self::ScrapedAWall => "Scraped a wall",
            Self::WideLine => "Wide line",
            Self::Landed => "Touched down",
            Self::Splashed => "Splashed",
            Self::MissedRing => "Went back",
            Self::MissedHook => "Missed a hook",
            Self::Pulled => "Pulled at speed",
            Self::Coasted => "Coasted",
            Self::LowSpeed => "Low speed",
        }
    }

    /// What happened, and what to do instead. `figure` is the measure that [`super::telemetry`] or
    /// [`super::diagnosis`] took of it.
    pub(super) fn advice(self, figure: f64) -> String {
        let percent = 100.0 * figure;
        match self {
            Self::LetGoEarly => format!(
                "You let go too soon, and got {percent:.0}% of a full fling. Hold on until the circle is full and turns green."
            ),
            Self::LetGoLate => format!(
                "You held on until you were climbing at {figure:.0}°, which spent your speed on height. Let go as soon as the circle turns green."
            ),
            Self::RopeTooShort => format!(
                "Your rope was only {figure:.0} m long, so the swing was over before it could charge. Aim higher and further ahead."
            ),
            Self::ScrapedAWall => format!(
                "A wall took {figure:.0} m/s from you. Steer away from the wall that you hook, or swap hands."
            ),
            Self::WideLine => format!(
                "You flew {figure:.0} m further than you needed to. Steer for the ring sooner, and cut closer to the corners."
            ),
            Self::Landed => "The ground took your speed. Hook again sooner, and higher.".into(),
            Self::Splashed => {
                "You sank. Hook again sooner, or meet the water fast and flat to skip.".into()
            }
            Self::MissedRing => {
                "You had to go back to the last ring. Line up for a ring one swing before it."
                    .into()
            }
            Self::MissedHook => {
                "Your hook found nothing to bite. Fire when its half of the crosshair is an arc."
                    .into()
            }
            Self::Pulled => "A pull is slower than a swing. Keep it for climbing.".into(),
            Self::Coasted => format!(
                "You flew {figure:.1} s too long with no rope, while the air slowed you. Start the next swing sooner."
            ),
            Self::LowSpeed => format!(
                "You were {figure:.0} m/s slower here, with no one mistake. Longer, fuller swings will close the gap."
            ),
        }
    }
}
