//! The kinds of controls, and how fast they look around.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    /// Free aim; the mouse buttons are the hooks
    #[default]
    Mouse,
    /// Auto-aim and a following camera; the triggers are the hooks
    Pad,
    /// Auto-aim and a following camera; J and K are the hooks
    Trackpad,
}

impl Preset {
    /// Whether it turns on auto-aim, and a camera that follows the travel.
    pub fn is_guided(self) -> bool {
        self != Self::Mouse
    }
}

#[derive(Clone, Copy, Debug)]
pub struct LookSettings {
    /// Degrees for each count of mouse motion.
    pub mouse_sensitivity: f64,
    /// Degrees a second at full tilt.
    pub stick_sensitivity: f64,
    /// The share of a stick's travel that reads as zero.
    pub dead_zone: f64,
}

impl Default for LookSettings {
    fn default() -> Self {
        Self { mouse_sensitivity: 0.1, stick_sensitivity: 200.0, dead_zone: 0.18 }
    }
}
