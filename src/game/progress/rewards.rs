//! What a career unlocks: the later cups, and balls, ropes and trails to wear.

use crate::city::cups;
use crate::edition::Edition;
use crate::records::Career;
use crate::school::Drill;
use crate::settings::{Adjust, BallStyle, Outfit, RopeStyle, TrailStyle};

/// The medals that open each cup. Bronzes alone can open the first three; the last needs better medals.
pub const CUP_MEDALS: [usize; 4] = [0, 4, 10, 20];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reward {
    Ball(BallStyle),
    Rope(RopeStyle),
    Trail(TrailStyle),
}

#[derive(Clone, Copy)]
pub enum Requirement {
    /// Medals in the newest edition.
    Medals(usize),
    Drills(usize),
    /// A style score in any city.
    Style(u32),
}

impl Reward {
    pub fn all() -> impl Iterator<Item = Self> {
        let balls = BallStyle::ALL.iter().copied().map(Self::Ball);
        let ropes = RopeStyle::ALL.iter().copied().map(Self::Rope);
        balls.chain(ropes).chain(TrailStyle::ALL.iter().copied().map(Self::Trail))
    }

    pub fn name(self) -> String {
        match self {
            Self::Ball(style) => style.show() + " ball",
            Self::Rope(style) => style.show() + " ropes",
            Self::Trail(style) => style.show() + " trail",
        }
    }

    pub fn requirement(self) -> Requirement {
        use Requirement::*;
        match self {
            Self::Ball(BallStyle::Classic) | Self::Rope(RopeStyle::Classic) => Medals(0),
            Self::Trail(TrailStyle::Amber) => Medals(0),
            Self::Trail(TrailStyle::Mint) => Drills(3),
            Self::Ball(BallStyle::Scout) => Medals(1),
            Self::Rope(RopeStyle::Citrus) => Medals(6),
            Self::Ball(BallStyle::Alley) => Medals(14),
            Self::Rope(RopeStyle::Glacier) => Medals(24),
            Self::Trail(TrailStyle::Flame) => Medals(34),
            Self::Ball(BallStyle::Imp) => Medals(46),
            Self::Rope(RopeStyle::Gilded) => Medals(58),
            Self::Ball(BallStyle::Champion) => Medals(72),
            Self::Ball(BallStyle::Scholar) => Drills(Drill::ALL.len()),
            Self::Trail(TrailStyle::Comet) => Style(2_000),
            Self::Rope(RopeStyle::Lava) => Style(10_000),
            Self::Trail(TrailStyle::Rainbow) => Style(30_000),
        }
    }

    /// `outfit` with this in place of its own ball, ropes or trail.
    pub fn worn_with(self, outfit: Outfit) -> Outfit {
        match self {
            Self::Ball(ball) => Outfit { ball, ..outfit },
            Self::Rope(rope) => Outfit { rope, ..outfit },
            Self::Trail(trail) => Outfit { trail, ..outfit },
        }
    }
}

impl Requirement {
    /// What the player has, what is needed, and the noun for both.
    pub fn progress(self, career: &Career) -> (usize, usize, &'static str) {
        match self {
            Self::Medals(1) => (career.medal_total(Edition::NEWEST), 1, "medal"),
            Self::Medals(needed) => (career.medal_total(Edition::NEWEST), needed, "medals"),
            Self::Drills(needed) => (drills_passed(career), needed, "drills"),
            Self::Style(needed) => {
                (career.best_style_anywhere() as usize, needed as usize, "style")
            }
        }
    }

    pub fn is_met(self, career: &Career) -> bool {
        let (has, needed, _) = self.progress(career);
        has >= needed
    }
}

pub fn drills_passed(career: &Career) -> usize {
    Drill::ALL.iter().filter(|drill| career.has_passed(drill.key())).count()
}

/// The name of each cup and reward, with what it takes.
pub fn unlocks() -> impl Iterator<Item = (String, Requirement)> {
    let cups = cups(Edition::NEWEST).into_iter().zip(CUP_MEDALS);
    let cups = cups.map(|(cup, medals)| (cup.name.to_owned(), Requirement::Medals(medals)));
    cups.chain(Reward::all().map(|reward| (reward.name(), reward.requirement())))
}
