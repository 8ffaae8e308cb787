//! The set pieces that a course can be about, and the choice of a passage through each.

use glam::DVec3;

use super::{open_air, towers};
use crate::city::plan::{Passage, Position};
use crate::city::{City, Obstacle, PlaceKind};
use crate::math::Random;
use crate::world::Line;

#[derive(Clone, Copy, PartialEq)]
pub enum SetPiece {
    Place(PlaceKind),
    Dive,
    Corkscrew,
    Chimney,
    Skips,
    Catapult,
    Skyline,
    /// Any place or tower that the course has not visited yet.
    Any,
}

/// What a course adds to the city, besides its rings.
#[derive(Default)]
pub struct Fixtures {
    pub grapple_points: Vec<DVec3>,
    pub lines: Vec<Line>,
    pub obstacles: Vec<Obstacle>,
}

/// Picks a piece for each `Any`, and a passage through every piece. `None` if the city lacks one of them.
pub fn choose(
    wanted: &[SetPiece],
    city: &City,
    fixtures: &mut Fixtures,
    random: &mut Random,
) -> Option<(Vec<SetPiece>, Vec<Passage>)> {
    let (mut pieces, mut passages) = (Vec::new(), Vec::<Passage>::new());
    for (index, &piece) in wanted.iter().enumerate() {
        let (piece, passage) = if piece == SetPiece::Any {
            let is_last = index + 1 == wanted.len();
            any_piece(&pieces, passages.last(), is_last, city, random)?
        } else {
            (piece, piece.passage(city, fixtures, random)?)
        };
        pieces.push(piece);
        passages.push(passage);
    }
    Some((pieces, passages))
}

/// One sentence that names the pieces in order.
pub fn describe(pieces: &[SetPiece]) -> String {
    let names: Vec<&str> = pieces.iter().map(|piece| piece.name()).collect();
    match names.is_empty() {
        true => "Today's course keeps to the streets.".into(),
        false => format!("Today: {}.", names.join(", and then ")),
    }
}

/// Of a few random pieces that fit after `previous`, the one that begins nearest to its end.
fn any_piece(
    visited: &[SetPiece],
    previous: Option<&Passage>,
    is_last: bool,
    city: &City,
    random: &mut Random,
) -> Option<(SetPiece, Passage)> {
    const SAMPLES: u32 = 3;
    let places = city.plan.places.iter().map(|place| SetPiece::Place(place.kind));
    let towers = [SetPiece::Dive, SetPiece::Corkscrew, SetPiece::Chimney];
    // The building site is too tight to meet in the middle of a long course.
    let is_new_and_fair =
        |it: &SetPiece| !visited.contains(it) && *it != SetPiece::Place(PlaceKind::BuildingSite);
    let options: Vec<SetPiece> = places.chain(towers).filter(is_new_and_fair).collect();
    let samples = (0..SAMPLES).filter(|_| !options.is_empty()).filter_map(|_| {
        let piece = random.pick(&options);
        let passage = piece.passage(city, &mut Fixtures::default(), random)?;
        let fits = match passage.position {
            Position::Anywhere => true,
            Position::Start => previous.is_none(),
            Position::Finish => is_last,
        };
        fits.then_some((piece, passage))
    });
    let end = previous.and_then(|passage| passage.waypoints.last()).map(|waypoint| waypoint.1);
    let gap = |it: &(SetPiece, Passage)| end.map_or(0.0, |end| end.distance(it.1.waypoints[0].1));
    samples.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

impl SetPiece {
    fn passage(self, city: &City, fixtures: &mut Fixtures, random: &mut Random) -> Option<Passage> {
        match self {
            Self::Place(kind) => {
                let passages = &city.plan.place(kind)?.passages;
                let last = passages.len().checked_sub(1)?;
                Some(passages[random.integer(0, last as u32) as usize].clone())
            }
            Self::Dive => towers::dive(city, random),
            Self::Corkscrew => towers::corkscrew(city, random),
            Self::Chimney => towers::chimney(city, random),
            Self::Skips => open_air::skips(city, fixtures, random),
            Self::Catapult => open_air::catapult(city, fixtures, random),
            Self::Skyline => open_air::skyline(city, random),
            Self::Any => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Place(PlaceKind::SuspensionBridge) => "the suspension bridge",
            Self::Place(PlaceKind::ArchBridge) => "the arch bridge",
            Self::Place(PlaceKind::StayedBridge) => "the stayed bridge",
            Self::Place(PlaceKind::TrussBridge) => "the girder bridge",
            Self::Place(PlaceKind::Harbour) => "the harbour",
            Self::Place(PlaceKind::Railway) => "the railway",
            Self::Place(PlaceKind::BuildingSite) => "the building site",
            Self::Place(PlaceKind::HoleTower) => "the tower with a hole",
            Self::Place(PlaceKind::Stadium) => "the stadium",
            Self::Place(PlaceKind::Wheel) => "the big wheel",
            Self::Place(PlaceKind::Mast) => "the radio mast",
            Self::Place(PlaceKind::Station) => "the station",
            Self::Place(PlaceKind::Park) => "the park",
            Self::Place(PlaceKind::Square) => "the market square",
            Self::Place(PlaceKind::Flatiron) => "the diagonal avenue",
            Self::Dive => "a dive from the spire",
            Self::Corkscrew => "a spiral up the round tower",
            Self::Chimney => "a climb up the twin towers",
            Self::Skips | Self::Catapult | Self::Skyline | Self::Any => "the open air",
        }
    }
}
