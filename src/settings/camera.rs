//! The chase camera's settings. The camera is outside the simulation, so they never change a run.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraSettings {
    /// The vertical field of view, at rest and at full speed (degrees).
    pub field_of_view: [f64; 2],
    /// The distance behind the ball, at rest and at full speed (m).
    pub distance: [f64; 2],
    /// The most that the camera banks into a turn (degrees).
    pub roll: f64,
    /// How far the hardest hit shakes the camera (degrees).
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
    /// The widest field of view (degrees). Any wider, and on a 32:9 screen the near plane would
    /// stick out of the sphere that keeps the camera clear of walls.
    pub const WIDEST: f64 = 92.0;

    /// The comfort camera, for players who get motion sickness.
    pub fn steadied(self) -> Self {
        let fixed = self.field_of_view[0].midpoint(self.field_of_view[1]);
        Self { field_of_view: [fixed; 2], roll: 0.0, shake: 0.0, speed_lines: false, ..self }
    }
}
