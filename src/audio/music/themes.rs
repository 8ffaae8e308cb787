//! The five themes, written out. `notation` says how to read them.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Title,
    Street,
    Harbour,
    River,
    Master,
}

/// Eight bars in 4/4, which repeat.
pub struct Score {
    pub beats_per_minute: f32,
    /// The semitones from C to the theme's key, or to the relative major of a minor one.
    pub key: i8,
    /// Each bar's chord, and its melody in quavers.
    pub bars: [(&'static str, &'static str); 8],
    /// These patterns are one bar long, in semiquavers.
    pub bass: &'static str,
    pub arpeggio: &'static str,
    pub kick: &'static str,
    pub snare: &'static str,
    pub hi_hat: &'static str,
}

impl Theme {
    pub const CUPS: [Self; 4] = [Self::Street, Self::Harbour, Self::River, Self::Master];

    pub(in crate::audio) fn score(self) -> &'static Score {
        match self {
            Self::Title => &TITLE,
            Self::Street => &STREET,
            Self::Harbour => &HARBOUR,
            Self::River => &RIVER,
            Self::Master => &MASTER,
        }
    }

    pub(in crate::audio) fn key(self) -> f32 {
        self.score().key.into()
    }
}

/// A minor, unhurried. The tune drops and climbs again, as a swing does.
const TITLE: Score = Score {
    beats_per_minute: 104.0,
    key: 0,
    bars: [
        ("Am", "E5 -  -  A4 C5 -  E5 -"),
        ("F", "F5 -  -  E5 C5 -  A4 -"),
        ("C", "G4 -  C5 -  E5 -  G5 -"),
        ("G", "D5 -  -  -  -  .  B4 D5"),
        ("Am", "E5 -  -  A4 C5 -  E5 -"),
        ("F", "A5 -  -  G5 F5 -  E5 F5"),
        ("G", "G5 -  -  D5 B4 -  D5 -"),
        ("Em", "E5 -  -  -  -  -  .  ."),
    ],
    bass: "0-----0-2---0---",
    arpeggio: "0.2.3.2.1.2.3.2.",
    kick: "x.....x.x.......",
    snare: "....x.......x...",
    hi_hat: "..x...x...x...x.",
};

/// D major, with a bounce.
const STREET: Score = Score {
    beats_per_minute: 118.0,
    key: 2,
    bars: [
        ("D", "F#5 -  A5  -   F#5 E5  D5 ."),
        ("A", "E5  -  -   C#5 -   A4  -  ."),
        ("Bm", "D5 -  F#5 -   B5  -   A5 F#5"),
        ("G", "G5  -  -   -   D5  -   -  ."),
        ("D", "F#5 -  A5  -   F#5 E5  D5 ."),
        ("A", "E5  -  A5  -   -   C#5 E5 ."),
        ("G", "B4  D5 G5  -   F#5 -   D5 -"),
        ("A", "E5  -  -   -   -   .   A4 C#5"),
    ],
    bass: "0-.0..3.0-.0.23.",
    arpeggio: "0.12.3.20.12.3.1",
    kick: "x...x...x...x...",
    snare: "....x.......x...",
    hi_hat: "..x...x...x...xx",
};

/// G minor, syncopated like machinery.
const HARBOUR: Score = Score {
    beats_per_minute: 124.0,
    key: -2,
    bars: [
        ("Gm", "G4  . Bb4 D5  .  G5 -   F5"),
        ("Eb", "Eb5 - .   Bb4 -  .  G4  Bb4"),
        ("Bb", "D5  . F5  Bb5 .  A5 -   F5"),
        ("F", "C5   - -   -   .  A4 C5  ."),
        ("Gm", "G4  . Bb4 D5  .  G5 -   A5"),
        ("Eb", "Bb5 - .   G5  -  .  Eb5 F5"),
        ("Cm", "G5  - Eb5 -   C5 -  Eb5 G5"),
        ("F", "F5   - -   -   -  -  .   ."),
    ],
    bass: "0-.0-.0-..3.2-0.",
    arpeggio: "3..2..1.3..2..0.",
    kick: "x..x..x...x.....",
    snare: "....x.......x..x",
    hi_hat: "x.x.x.x.x.x.x.x.",
};

/// E minor, with long notes over a running bass.
const RIVER: Score = Score {
    beats_per_minute: 132.0,
    key: -5,
    bars: [
        ("Em", "B4 - -   -  E5  - F#5 G5"),
        ("C", "G5  - -   -  E5  - -   -"),
        ("G", "D5  - -   -  G5  - A5  B5"),
        ("D", "A5  - -   -  F#5 - -   ."),
        ("Em", "G5 - F#5 -  E5  - B4  -"),
        ("C", "C5  - E5  -  G5  - -   A5"),
        ("Am", "A5 - -   G5 E5  - C5  -"),
        ("Bm", "B4 - D5  -  F#5 - -   ."),
    ],
    bass: "0-0-0-3-0-0-2-3-",
    arpeggio: "0123212301232123",
    kick: "x...x...x...x...",
    snare: "....x.......x...",
    hi_hat: "..xx..xx..xx..xx",
};

/// C minor, over a breakbeat.
const MASTER: Score = Score {
    beats_per_minute: 144.0,
    key: 3,
    bars: [
        ("Cm", "C5  C5  .  Eb5 .   G5  -   ."),
        ("Cm", "G5  F5  Eb5 D5 C5  -   -   ."),
        ("Ab", "Ab4 C5  .  Eb5 .   Ab5 -   G5"),
        ("Bb", "F5  -   -  D5  Bb4 -   D5  F5"),
        ("Cm", "G5  G5  .  Eb5 .   C6  -   ."),
        ("Eb", "Bb5 -   G5 -   Eb5 F5  G5  ."),
        ("Fm", "Ab5 -   G5 F5  -   C5  F5  Ab5"),
        ("Gm", "G5  -   -  -   D5  -   Bb4 ."),
    ],
    bass: "00.030.00.030.23",
    arpeggio: "0230230230230321",
    kick: "x.x.......x..x..",
    snare: "....x..x....x...",
    hi_hat: "x.x.x.x.xxx.x.x.",
};
