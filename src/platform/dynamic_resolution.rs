//! Dynamic resolution: lowers the render scale when frames come late, and now and then tries a
//! higher scale again.

use std::time::Duration;

use crate::settings::Settings;

const MIN_SCALE: f32 = 0.4;
const SCALE_STEP: f32 = 0.05;
/// Frames are judged in periods this long. Each change of scale allocates new render targets, so
/// changes must be rare.
const PERIOD: Duration = Duration::from_millis(500);
/// A period needs this many frames, so that one long stall is not blamed on the GPU.
const MIN_FRAMES: u32 = 4;
/// A frame is late if it takes more than this multiple of the target time.
const LATE_FACTOR: f32 = 1.15;
/// The fewest and the most good periods to wait before trying a higher scale.
const MIN_BACKOFF: u32 = 2;
const MAX_BACKOFF: u32 = 64;

pub struct DynamicResolution {
    /// A fraction of the render scale in the player's settings.
    pub scale: f32,
    period: Period,
    good_periods: u32,
    /// How many good periods must pass before the scale rises. Each failed rise lengthens this.
    backoff: u32,
    has_just_risen: bool,
}

/// The frames since the last decision.
#[derive(Default)]
struct Period {
    elapsed: Duration,
    frames: u32,
    late_frames: u32,
}

impl Default for DynamicResolution {
    fn default() -> Self {
        Self {
            scale: 1.0,
            period: Period::default(),
            good_periods: 0,
            backoff: MIN_BACKOFF,
            has_just_risen: false,
        }
    }
}

impl DynamicResolution {
    /// With vsync a frame is never early, so spare GPU time can be found only by raising the scale
    /// and seeing whether frames come late.
    pub fn record_frame(&mut self, frame_time: Duration, target: Duration) {
        self.period.elapsed += frame_time;
        self.period.frames += 1;
        self.period.late_frames += u32::from(frame_time > target.mul_f32(LATE_FACTOR));
        if self.period.elapsed < PERIOD || self.period.frames < MIN_FRAMES {
            return;
        }
        let Period { frames, late_frames, .. } = std::mem::take(&mut self.period);
        let had_just_risen = std::mem::take(&mut self.has_just_risen);
        if late_frames > 1 && 4 * late_frames > frames {
            if had_just_risen {
                self.backoff = (4 * self.backoff).min(MAX_BACKOFF);
            }
            let drop = if had_just_risen { SCALE_STEP } else { 2.0 * SCALE_STEP };
            self.scale = (self.scale - drop).max(MIN_SCALE);
            self.good_periods = 0;
        } else if self.good_periods >= self.backoff && self.scale < 1.0 {
            self.scale = (self.scale + SCALE_STEP).min(1.0);
            self.good_periods = 0;
            self.has_just_risen = true;
        } else {
            if had_just_risen {
                self.backoff = MIN_BACKOFF;
            }
            self.good_periods += 1;
        }
    }
}

/// The frame time to hold: the player's target, unless the frame cap or vsync forbids that rate.
pub fn target_frame_time(settings: &Settings, refresh_interval: Duration) -> Duration {
    let target = Duration::from_secs(1) / settings.target_frame_rate.0 as u32;
    let vsync_limit = if settings.vsync { refresh_interval } else { Duration::ZERO };
    target.max(settings.frame_interval()).max(vsync_limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs `frames` frames with vsync on a screen of `hertz`, on a model GPU that needs
    /// `full_scale_ms` for a frame at full scale. Returns the fraction that missed a refresh.
    fn run(resolution: &mut DynamicResolution, hertz: u32, full_scale_ms: f32, frames: u32) -> f32 {
        let refresh = Duration::from_secs(1) / hertz;
        let target = target_frame_time(&Settings::default(), refresh);
        let misses_a_refresh = |_: &u32| {
            let gpu_ms = full_scale_ms * resolution.scale * resolution.scale;
            let refreshes = (gpu_ms / (1000.0 * refresh.as_secs_f32())).ceil() as u32;
            resolution.record_frame(refresh * refreshes, target);
            refreshes > 1
        };
        (0..frames).filter(misses_a_refresh).count() as f32 / frames as f32
    }

    #[test]
    fn the_scale_drops_to_hold_the_rate_and_recovers_when_the_load_lifts() {
        let resolution = &mut DynamicResolution::default();
        resolution.record_frame(Duration::from_secs(2), Duration::from_millis(16));
        assert!(run(resolution, 60, 10.0, 60) == 0.0 && resolution.scale == 1.0);
        run(resolution, 60, 40.0, 1200);
        assert!(run(resolution, 60, 40.0, 6000) < 0.01);
        assert!((0.59..0.66).contains(&resolution.scale));
        run(resolution, 60, 10.0, 3600);
        assert_eq!(resolution.scale, 1.0);
    }

    #[test]
    fn a_gpu_that_manages_60_frames_a_second_keeps_full_scale_on_a_240_hz_screen() {
        let resolution = &mut DynamicResolution::default();
        run(resolution, 240, 15.0, 1200);
        assert_eq!(resolution.scale, 1.0);
    }

    #[test]
    fn the_target_is_never_a_rate_that_vsync_or_the_frame_cap_forbids() {
        let target_ms = |vsync, frame_cap| {
            let mut settings = Settings { vsync, ..Settings::default() };
            (settings.target_frame_rate.0, settings.frame_cap.0) = (125, frame_cap);
            target_frame_time(&settings, Duration::from_millis(16)).as_millis()
        };
        assert_eq!([target_ms(false, 0), target_ms(true, 0), target_ms(true, 50)], [8, 16, 20]);
    }
}
