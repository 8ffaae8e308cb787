//! What each course is about, whatever city it is in.

pub struct Idea {
    pub name: &'static str,
    pub about: &'static str,
    /// A mark for each block's length of street: a dot, or a ring's height as an index of
    /// [`HEIGHTS`]. `<` and `>` are turns, one way and the other.
    pub(super) way: &'static str,
    /// In metres, as is the rings' radius.
    pub(super) start_height: f64,
    pub(super) radius: f64,
}

pub(super) const HEIGHTS: [f64; 10] =
    [13.0, 22.0, 32.0, 42.0, 54.0, 68.0, 84.0, 100.0, 118.0, 138.0];

const fn idea(
    name: &'static str,
    way: &'static str,
    start_height: f64,
    radius: f64,
    about: &'static str,
) -> Idea {
    Idea { name, about, way, start_height, radius }
}

/// From the gentlest to the hardest. The first starts on the gate, at the foot of the main avenue.
pub const IDEAS: [Idea; 12] = [
    idea(
        "Grand Avenue",
        ".2.2..2..2.>..2.2>..2..2",
        34.0,
        10.0,
        "Wide rings at one height. Find your rhythm.",
    ),
    idea(
        "Round the Block",
        "..3..3>..3.3>..3..3>..3...3",
        44.0,
        9.5,
        "Three turns, all the same way. Hold into each.",
    ),
    idea(
        "Rolling Hills",
        "..2..4.>..2..4>...2..4>..2..3",
        40.0,
        9.0,
        "Let go late to rise, and early to drop.",
    ),
    idea(
        "The Dive",
        "..7..5>..3.1>..1..2.<..2<...2",
        110.0,
        8.5,
        "Fall from the towers, and keep the speed.",
    ),
    idea(
        "Corner Sling",
        "..3.>.3.<.3.>.3.>..3.>.3.<.3.>..3",
        48.0,
        8.0,
        "Seven corners. Hook the inside of each and wrap round.",
    ),
    idea(
        "Low Pass",
        "..0...0..>..0.0>...0..0>..0...0",
        26.0,
        6.0,
        "Skim the traffic lights on a short rope.",
    ),
    idea(
        "The Climb",
        "..0.3.>..2.5.>..4.7.>.6.9",
        24.0,
        7.5,
        "Four steep steps to the sky. Jump on the rope to pull.",
    ),
    idea(
        "Express",
        "....3....3..>...3>....3...>...3..3>....3>.....3",
        50.0,
        7.0,
        "Long straights. Boost through the foot of every swing.",
    ),
    idea("Switchback", "..3.>.4>..2.<.4<..2.>.4>..2.<.<...3", 44.0, 6.5, "Hairpin after hairpin."),
    idea(
        "Roller Coaster",
        "..5..1>..5.>..1..6>..1..>..6.>...1",
        60.0,
        6.5,
        "Pull up to the roofs and dive to the street, four times.",
    ),
    idea(
        "Needle's Eye",
        "...4..>..2.<.5.>..2..>..4..>.1.<..3>....2",
        54.0,
        4.5,
        "The smallest rings in the city.",
    ),
    idea(
        "Grand Tour",
        "...6...>..2..>..5.<..0>...3..>....6.>..1.<..>...4",
        84.0,
        6.0,
        "Everything that you have learnt, at once.",
    ),
];
