//! What to press, in the words of each preset.

use crate::settings::Preset;

/// What a newcomer needs for the first swing.
pub fn first_swing(controls: Preset) -> &'static str {
    match controls {
        Preset::Mouse => {
            "Aim high on a wall ahead and hold a mouse button to swing. Let go on the way up."
        }
        Preset::Pad => "Push forward and hold a trigger to swing. Let go on the way up.",
        Preset::Trackpad => "Hold W, and hold J or K to swing. Let go on the way up.",
    }
}

pub fn again(controls: Preset) -> &'static str {
    if controls == Preset::Pad { "North button: go again" } else { "R: go again" }
}

/// Each action, and its control.
pub fn table(controls: Preset) -> impl Iterator<Item = (&'static str, &'static str)> {
    let hooks = if controls == Preset::Trackpad { "J, K" } else { "Left, right button" };
    let rows = [
        ("Hooks (hold)", hooks, "Triggers"),
        ("Roll, steer, pump", "W A S D", "Left stick"),
        ("Jump; pull when hooked", "Space", "South, left bumper"),
        ("Slack boost (hold)", "Shift", "Right bumper"),
        ("Reel in, out", "Wheel; E, Q", "D-pad up, down"),
        ("Restart", "R", "North"),
        ("Play on", "Click, Esc", "Start"),
        ("Quit", "Q", "Q on the keyboard"),
    ];
    rows.into_iter()
        .map(move |(action, keys, pad)| (action, if controls == Preset::Pad { pad } else { keys }))
}
