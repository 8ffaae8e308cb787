//! The chase camera's settings. The camera is outside the simulation, so they never change a run.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraSettings {
    /// The vertical field of view, at rest and at full speed (degrees).
    pub field_of_view: [f64; 2],
    /// The most that the camera banks into a turn (degrees).
    pub roll: f64,
    /// How far the hardest hit shakes the camera (degrees).
    pub shake: f64,
    /// Whether the camera lags through an arc, and kicks on a fling.
    pub lags: bool,
    /// Whether speed brings wind streaks, loose paper and motion blur.
    pub shows_speed: bool,
    /// Whether aiming high raises the crosshair on the screen, so that the view tilts less.
    pub raises_crosshair: bool,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self::at(62.0)
    }
}

impl CameraSettings {
    /// The widest field of view (degrees). Any wider, and on a 32:9 screen the near plane would
    /// stick out of the sphere that keeps the camera clear of walls.
    pub const WIDEST: f64 = 92.0;

    /// The camera whose field of view at rest is `at_rest` degrees.
    pub fn at(at_rest: f64) -> Self {
        Self {
            field_of_view: [at_rest, (at_rest + 24.0).min(Self::WIDEST)],
            roll: 4.0,
            shake: 0.9,
            lags: true,
            shows_speed: true,
            raises_crosshair: true,
        }
    }

    /// The comfort camera, for players who get motion sickness.
    pub fn steadied(self) -> Self {
        let fixed = self.field_of_view[0].midpoint(self.field_of_view[1]);
        Self {
            field_of_view: [fixed; 2],
            roll: 0.0,
            shake: 0.0,
            lags: false,
            shows_speed: false,
            ..self
        }
    }
}
