//! Lowers the render scale when frames come late, and tries a higher one now and then.

use std::time::Duration;

const LEAST: f32 = 0.4;
const STEP: f32 = 0.05;
/// Frames are judged over this long. Each change makes new targets, so there are few.
const SPELL: Duration = Duration::from_millis(500);
/// The most spells that it waits before it tries a scale that failed again.
const MOST_PATIENCE: u32 = 64;

pub struct DynamicResolution {
    /// The share of the player's own render scale.
    pub scale: f32,
    elapsed: Duration,
    frames: u32,
    late: u32,
    /// Spells with no trouble, and how many it wants before it steps up.
    calm: u32,
    patience: u32,
    has_just_risen: bool,
}

impl Default for DynamicResolution {
    fn default() -> Self {
        Self {
            scale: 1.0,
            elapsed: Duration::ZERO,
            frames: 0,
            late: 0,
            calm: 0,
            patience: 2,
            has_just_risen: false,
        }
    }
}

impl DynamicResolution {
    /// With vsync a frame is never early, so room to spare can be found only by trying.
    pub fn note(&mut self, frame: Duration, target: Duration) {
        (self.elapsed, self.frames) = (self.elapsed + frame, self.frames + 1);
        self.late += u32::from(frame > target.mul_f32(1.15));
        // One long stall is not the GPU's doing.
        if self.elapsed < SPELL || self.frames < 4 {
            return;
        }
        let has_risen = std::mem::take(&mut self.has_just_risen);
        if self.late > 1 && 4 * self.late > self.frames {
            self.patience =
                if has_risen { (4 * self.patience).min(MOST_PATIENCE) } else { self.patience };
            (self.scale, self.calm) =
                ((self.scale - if has_risen { STEP } else { 2.0 * STEP }).max(LEAST), 0);
        } else if self.calm >= self.patience && self.scale < 1.0 {
            (self.scale, self.calm, self.has_just_risen) = ((self.scale + STEP).min(1.0), 0, true);
        } else {
            self.patience = if has_risen { 2 } else { self.patience };
            self.calm += 1;
        }
        (self.elapsed, self.frames, self.late) = (Duration::ZERO, 0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of frames that miss a 60 Hz screen, on a GPU that takes `whole` ms at full scale.
    fn missed(dynamic_resolution: &mut DynamicResolution, whole: f32, frames: u32) -> f32 {
        let refresh = Duration::from_secs(1) / 60;
        let is_late = |_: &u32| {
            let refreshes =
                (whole * dynamic_resolution.scale * dynamic_resolution.scale / 16.67).ceil() as u32;
            dynamic_resolution.note(refresh * refreshes, refresh);
            refreshes > 1
        };
        (0..frames).filter(is_late).count() as f32 / frames as f32
    }

    #[test]
    fn it_finds_the_scale_that_holds_the_rate_and_recovers_when_the_load_lifts() {
        let dynamic_resolution = &mut DynamicResolution::default();
        dynamic_resolution.note(Duration::from_secs(2), Duration::from_millis(16));
        assert!(missed(dynamic_resolution, 10.0, 60) == 0.0 && dynamic_resolution.scale == 1.0);
        missed(dynamic_resolution, 40.0, 1200);
        assert!(
            missed(dynamic_resolution, 40.0, 6000) < 0.01
                && (0.59..0.66).contains(&dynamic_resolution.scale)
        );
        missed(dynamic_resolution, 10.0, 3600);
        assert_eq!(dynamic_resolution.scale, 1.0);
    }
}
