//! How the chase camera behaves. It is outside the simulation, so it never changes a run.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraSettings {
    /// Vertical, at rest and at full speed (degrees).
    pub field_of_view: [f64; 2],
    /// Behind the ball, at rest and at full speed (m).
    pub distance: [f64; 2],
    /// The most that it banks into a turn (degrees).
    pub roll: f64,
    /// How far the hardest hit shakes it (degrees).
    pub shake: f64,
    pub speed_lines: bool,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self {
            field_of_view: [62.0, 80.0],
            distance: [6.5, 7.8],
            roll: 3.0,
            shake: 0.9,
            speed_lines: true,
        }
    }
}

impl CameraSettings {
    /// Any wider, and on a 32:9 screen the near plane would not fit the sphere that the camera sweeps.
    pub const WIDEST: f64 = 92.0;

    /// For players whom motion makes queasy.
    pub fn steadied(self) -> Self {
        let fixed = self.field_of_view[0].midpoint(self.field_of_view[1]);
        Self { field_of_view: [fixed; 2], roll: 0.0, shake: 0.0, speed_lines: false, ..self }
    }
}
