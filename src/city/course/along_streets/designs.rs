//! Defines the twelve street designs. Each is a pattern of turns and ring heights that can be
//! fitted to any city.

/// The design of a course, before it is fitted to a city's streets.
pub struct StreetDesign {
    pub name: &'static str,
    /// The line that describes the course in the menu.
    pub description: &'static str,
    /// The route, with one character for each block's length of street: a dot for no ring, or a
    /// digit that indexes [`HEIGHTS`] for a ring. `<` and `>` are turns in opposite directions.
    pub(super) route: &'static str,
    /// The height of the starting deck (m).
    pub(super) start_height: f64,
    /// The radius of the rings (m).
    pub(super) radius: f64,
}

/// The ring heights that the digits of a route stand for (m).
pub(super) const HEIGHTS: [f64; 10] =
    [13.0, 22.0, 32.0, 42.0, 54.0, 68.0, 84.0, 100.0, 118.0, 138.0];

const fn design(
    name: &'static str,
    route: &'static str,
    start_height: f64,
    radius: f64,
    description: &'static str,
) -> StreetDesign {
    StreetDesign { name, description, route, start_height, radius }
}

/// The designs, from easiest to hardest. The first starts on the gate at the foot of the main
/// avenue.
pub const DESIGNS: [StreetDesign; 12] = [
    design(
        "Grand Avenue",
        ".2.2..2..2.>..2.2>..2..2",
        34.0,
        10.0,
        "Wide rings at one height. Find your rhythm.",
    ),
    design(
        "Round the Block",
        "..3..3>..3.3>..3..3>..3...3",
        44.0,
        9.5,
        "Three turns, all the same way. Hold into each.",
    ),
    design(
        "Rolling Hills",
        "..2..4.>..2..4>...2..4>..2..3",
        40.0,
        9.0,
        "Let go late to rise, and early to drop.",
    ),
    design(
        "The Dive",
        "..7..5>..3.1>..1..2.<..2<...2",
        110.0,
        8.5,
        "Fall from the towers, and keep the speed.",
    ),
    design(
        "Corner Sling",
        "..3.>.3.<.3.>.3.>..3.>.3.<.3.>..3",
        48.0,
        8.0,
        "Seven corners. Hook the inside of each and wrap round.",
    ),
    design(
        "Low Pass",
        "..0...0..>..0.0>...0..0>..0...0",
        26.0,
        6.0,
        "Skim the traffic lights on a short rope.",
    ),
    design(
        "The Climb",
        "..0.3.>..2.5.>..4.7.>.6.9",
        24.0,
        7.5,
        "Four steep steps to the sky. Jump on the rope to pull.",
    ),
    design(
        "Express",
        "....3....3..>...3>....3...>...3..3>....3>.....3",
        50.0,
        7.0,
        "Long straights. Boost through the foot of every swing.",
    ),
    design(
        "Switchback",
        "..3.>.4>..2.<.4<..2.>.4>..2.<.<...3",
        44.0,
        6.5,
        "Hairpin after hairpin.",
    ),
    design(
        "Roller Coaster",
        "..5..1>..5.>..1..6>..1..>..6.>...1",
        60.0,
        6.5,
        "Pull up to the roofs and dive to the street, four times.",
    ),
    design(
        "Needle's Eye",
        "...4..>..2.<.5.>..2..>..4..>.1.<..3>....2",
        54.0,
        4.5,
        "The smallest rings in the city.",
    ),
    design(
        "Grand Tour",
        "...6...>..2..>..5.<..0>...3..>....6.>..1.<..>...4",
        84.0,
        6.0,
        "Everything that you have learnt, at once.",
    ),
];
