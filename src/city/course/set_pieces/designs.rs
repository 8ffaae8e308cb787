//! The designs of the 24 numbered courses and of the daily, before they are fitted to a city.

use super::pieces::SetPiece::{self, *};
use crate::city::CourseSky::{self, Dusk, Golden, Night, Noon};
use crate::city::PlaceKind::*;
use crate::city::Slot;
use crate::math::Random;

#[derive(Clone, Copy)]
pub struct Design {
    /// The name also picks the course's random stream, so renaming a course changes it.
    pub name: &'static str,
    pub description: &'static str,
    pub sky: CourseSky,
    pub pieces: &'static [SetPiece],
    /// The length to aim for, or 0 if the set piece is the whole course.
    /// Streets are added before and after the set pieces to make it up (m).
    pub length: f64,
    /// The radius of a ring that has room (m).
    pub radius: f64,
    /// The mean height of the route in the streets, and how far it rises and falls from that (m).
    pub height: f64,
    pub roll: f64,
    /// The least and the most distance between two turns in the streets (m).
    pub straights: [f64; 2],
    /// Whether the route keeps to the middle of downtown.
    pub stays_downtown: bool,
    pub any_order: bool,
}

/// What the courses of each cup share. Rings shrink, hills steepen and turns come sooner.
const STREET_CUP: Design = Design {
    name: "",
    description: "",
    sky: Golden,
    pieces: &[],
    length: 1050.0,
    radius: 10.0,
    height: 30.0,
    roll: 4.0,
    straights: [190.0, 300.0],
    stays_downtown: false,
    any_order: false,
};
const HARBOUR_CUP: Design =
    Design { length: 1150.0, radius: 9.0, roll: 8.0, straights: [130.0, 270.0], ..STREET_CUP };
const RIVER_CUP: Design = Design {
    length: 1250.0,
    radius: 8.5,
    height: 38.0,
    roll: 12.0,
    straights: [130.0, 250.0],
    ..STREET_CUP
};
const MASTER_CUP: Design =
    Design { length: 1400.0, radius: 8.0, height: 42.0, roll: 13.0, ..RIVER_CUP };

pub const DESIGNS: [Design; 24] = [
    // `along_streets` lays out this course. The design is only used if that has to be fitted again.
    Design {
        name: "Grand Avenue",
        description: "Wide rings at one height. Find your rhythm.",
        roll: 0.0,
        ..STREET_CUP
    },
    Design {
        name: "Flatiron",
        description: "Cut across the grid on the diagonal avenue, past the wedge.",
        sky: Noon,
        pieces: &[Place(Flatiron)],
        ..STREET_CUP
    },
    Design {
        name: "Market Day",
        description: "Over the flags of the square, and round its bell tower.",
        pieces: &[Place(Square)],
        ..STREET_CUP
    },
    Design {
        name: "Steel Grove",
        description: "Twice across the park, between the steel trees.",
        sky: Dusk,
        pieces: &[Place(Park), Place(Park)],
        ..STREET_CUP
    },
    Design {
        name: "Terminus",
        description: "In at one end of the station's hall, and out at the other.",
        sky: Noon,
        pieces: &[Place(Station)],
        ..STREET_CUP
    },
    Design {
        name: "Big Wheel",
        description: "Between the spokes, round a balloon, and back again.",
        sky: Dusk,
        pieces: &[Place(Wheel)],
        ..STREET_CUP
    },
    Design {
        name: "Harp Strings",
        description: "Along the river, through the cables of two bridges.",
        sky: Noon,
        pieces: &[Place(StayedBridge), Place(ArchBridge)],
        ..HARBOUR_CUP
    },
    Design {
        name: "Crane to Crane",
        description: "Out under the booms, round the bow, and home along the quay.",
        pieces: &[Place(Harbour)],
        ..HARBOUR_CUP
    },
    Design {
        name: "Victory Lap",
        description: "Once round the stadium's roof, and down to the centre spot.",
        sky: Night,
        pieces: &[Place(Stadium)],
        ..HARBOUR_CUP
    },
    Design {
        name: "Catapult",
        description: "Hook the middle of each line, and let it throw you to the next.",
        pieces: &[Catapult],
        length: 0.0,
        ..HARBOUR_CUP
    },
    Design {
        name: "The Elevated",
        description: "Race the trains, over the gantries and down beside the track.",
        sky: Noon,
        pieces: &[Place(Railway)],
        ..HARBOUR_CUP
    },
    Design {
        name: "Night Run",
        description: "Low through downtown, by the light of its windows.",
        sky: Night,
        length: 1400.0,
        height: 27.0,
        stays_downtown: true,
        ..HARBOUR_CUP
    },
    Design {
        name: "Keyhole",
        description: "Thread the tower, go round the block, and thread it again.",
        pieces: &[Place(HoleTower), Place(HoleTower)],
        ..RIVER_CUP
    },
    Design {
        name: "High Life",
        description: "Far above the streets, from one tower's shoulder to the next.",
        sky: Dusk,
        pieces: &[Skyline],
        radius: 9.5,
        length: 0.0,
        ..RIVER_CUP
    },
    Design {
        name: "The Dive",
        description: "Roll off beside the spire, fall through the flat rings, and keep the speed.",
        sky: Noon,
        pieces: &[Dive],
        ..RIVER_CUP
    },
    Design {
        name: "Skipping Stones",
        description: "Let go low and fast, and skip across the water to each bridge.",
        sky: Dusk,
        pieces: &[Skips],
        radius: 10.5,
        length: 0.0,
        ..RIVER_CUP
    },
    Design {
        name: "Iron Tunnel",
        description: "Cross the river inside the girder bridge.",
        sky: Dusk,
        pieces: &[Place(TrussBridge)],
        ..RIVER_CUP
    },
    Design {
        name: "Free Choice",
        description: "Take the rings in any order. The best route is yours to find.",
        sky: Noon,
        length: 1500.0,
        stays_downtown: true,
        any_order: true,
        ..RIVER_CUP
    },
    // The passage is hard enough for this cup without its smaller rings.
    Design {
        name: "Over and Under",
        description: "Through the tower of the great bridge, and then beneath its deck.",
        pieces: &[Place(SuspensionBridge)],
        ..RIVER_CUP
    },
    Design {
        name: "Maypole",
        description: "Wind down round the radio mast, among its guys.",
        sky: Noon,
        pieces: &[Place(Mast)],
        ..MASTER_CUP
    },
    Design {
        name: "Steel Frame",
        description: "Cut two corners through the girders of an unfinished tower.",
        sky: Noon,
        pieces: &[Place(BuildingSite), Place(BuildingSite)],
        ..MASTER_CUP
    },
    Design {
        name: "Chimney",
        description: "Straight up the twin towers. Hook high and pull; each ring refills it.",
        sky: Night,
        pieces: &[Chimney],
        length: 800.0,
        ..MASTER_CUP
    },
    Design {
        name: "Corkscrew",
        description: "Spiral up the round tower to its observation deck.",
        pieces: &[Corkscrew],
        length: 950.0,
        ..MASTER_CUP
    },
    Design {
        name: "Grand Tour",
        description: "Three of the city's sights in one long flight.",
        sky: Dusk,
        pieces: &[Any, Any, Any],
        length: 2600.0,
        ..MASTER_CUP
    },
];

/// The design of a numbered course, or else of the daily of the city with this seed.
pub fn design_of(slot: Slot, seed: u64) -> Design {
    if let Slot::Numbered(index) = slot {
        return DESIGNS[index];
    }
    let random = &mut Random::new(seed, "daily design", 0);
    Design {
        name: "Daily",
        sky: random.pick(&[Golden, Golden, Noon, Noon, Dusk, Night]),
        pieces: &[Any, Any],
        length: random.between(1300.0, 1700.0),
        ..random.pick(&[HARBOUR_CUP, RIVER_CUP])
    }
}
