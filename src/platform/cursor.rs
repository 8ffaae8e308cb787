//! Captures and hides the cursor while the mouse turns the view, and frees it again.

use std::sync::Arc;

use anyhow::Result;
use glam::DVec2;
use winit::dpi::PhysicalPosition;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Window};

use crate::settings::Settings;

/// How long to wait before asking again for a capture that the desktop refused (frames).
const RETRY_FRAMES: u32 = 30;
/// A captured cursor is centred again once it is this fraction of the way to an edge.
const RECENTRE_AT: f64 = 0.6;

/// Where the motion that turns the view comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MotionSource {
    /// The mouse's own counts.
    Raw,
    /// Differences between cursor positions. This is for virtual machines, whose mice can report
    /// absolute positions as if they were raw motion.
    CursorPosition,
}

pub struct Cursor {
    window: Arc<Window>,
    transparent_image: CustomCursor,
    /// Whether the desktop can both confine a cursor and move it, as `CursorPosition` needs.
    can_confine_and_warp: bool,
    capture: Capture,
    tracker: PositionTracker,
}

#[derive(Debug, PartialEq)]
pub struct CursorMove {
    /// How far the player moved the cursor (pixels).
    pub motion: DVec2,
    /// The event reports that the game centred the cursor.
    pub is_warp: bool,
}

impl Cursor {
    pub fn new(event_loop: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let transparent_image = CustomCursor::from_rgba([0; 4], 1, 1, 0, 0)?;
        // macOS cannot confine a cursor, and Wayland cannot move a confined one. Both always report
        // relative motion, even in a virtual machine.
        let can_confine_and_warp = !matches!(
            window.window_handle()?.as_raw(),
            RawWindowHandle::AppKit(_) | RawWindowHandle::Wayland(_)
        );
        Ok(Self {
            window,
            transparent_image: event_loop.create_custom_cursor(transparent_image),
            can_confine_and_warp,
            capture: Capture::default(),
            tracker: PositionTracker::default(),
        })
    }

    pub fn motion_source(&self, settings: &Settings) -> MotionSource {
        match !settings.raw_mouse && self.can_confine_and_warp {
            true => MotionSource::CursorPosition,
            false => MotionSource::Raw,
        }
    }

    /// Captures the cursor for the `wanted` source, or frees it. Call this every frame.
    pub fn set_capture(&mut self, wanted: Option<MotionSource>) {
        let Self { window, transparent_image, capture, tracker, .. } = self;
        capture.update(wanted, |request| {
            match request {
                Request::Grab(mode) => return window.set_cursor_grab(mode).is_ok(),
                Request::Centre => warp_to_centre(window, tracker),
                Request::Hide => window.set_cursor_visible(false),
                Request::MakeTransparent => window.set_cursor(transparent_image.clone()),
                Request::Show => {
                    window.set_cursor(CursorIcon::Default);
                    window.set_cursor_visible(true);
                }
            }
            true
        });
    }

    /// Records the cursor's new position. If positions turn the view, this also keeps the cursor
    /// away from the window's edges, where it would stop.
    pub fn track(&mut self, position: DVec2) -> CursorMove {
        let cursor_move = self.tracker.move_to(position);
        let off_centre = (position / centre_of(&self.window) - 1.0).abs().max_element();
        if self.capture.held_for == Some(MotionSource::CursorPosition)
            && off_centre > RECENTRE_AT
            && self.tracker.pending_warp.is_none()
        {
            warp_to_centre(&self.window, &mut self.tracker);
        }
        cursor_move
    }
}

fn centre_of(window: &Window) -> DVec2 {
    let size = window.inner_size();
    DVec2::new((size.width / 2).into(), (size.height / 2).into())
}

fn warp_to_centre(window: &Window, tracker: &mut PositionTracker) {
    let centre = centre_of(window);
    let warp = window.set_cursor_position(PhysicalPosition::new(centre.x, centre.y));
    tracker.pending_warp = warp.is_ok().then_some(centre);
}

/// One thing that [`Capture`] asks the desktop to do to the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Request {
    Centre,
    Grab(CursorGrabMode),
    Hide,
    MakeTransparent,
    Show,
}

/// Decides which requests capture or free the cursor. Each desktop refuses some kinds of grab.
#[derive(Default)]
struct Capture {
    held_for: Option<MotionSource>,
    frames_until_retry: u32,
}

impl Capture {
    /// `send` makes a request, and returns whether the desktop granted it.
    fn update(&mut self, wanted: Option<MotionSource>, mut send: impl FnMut(Request) -> bool) {
        self.frames_until_retry = self.frames_until_retry.saturating_sub(1);
        if self.held_for.is_some() && self.held_for != wanted {
            send(Request::Grab(CursorGrabMode::None));
            send(Request::Show);
            *self = Self::default();
        }
        let Some(source) = wanted else { return };
        if self.held_for.is_some() || self.frames_until_retry > 0 {
            return;
        }
        // Windows and macOS lock the cursor wherever it is, even outside the window.
        send(Request::Centre);
        // A locked cursor reports no positions, so a lock suits only raw motion.
        let is_raw = source == MotionSource::Raw;
        if (is_raw && send(Request::Grab(CursorGrabMode::Locked)))
            || send(Request::Grab(CursorGrabMode::Confined))
        {
            // On Windows, winit pins a confined cursor to one pixel if it is hidden.
            send(if is_raw { Request::Hide } else { Request::MakeTransparent });
            self.held_for = wanted;
        }
        self.frames_until_retry = RETRY_FRAMES;
    }
}

/// Turns cursor positions into motion, leaving out the jumps that the game itself causes.
#[derive(Default)]
struct PositionTracker {
    last: Option<DVec2>,
    /// Where the cursor has been sent. Events from before the warp may still be on their way.
    pending_warp: Option<DVec2>,
}

impl PositionTracker {
    fn move_to(&mut self, position: DVec2) -> CursorMove {
        let last = self.last.replace(position);
        // The desktop may merge the warp with the player's next move, so the first position that is
        // nearer to the warp's target than to the last position is taken to come after the warp.
        let warp = self.pending_warp.take_if(|target| {
            last.is_none_or(|last| position.distance(*target) <= position.distance(last))
        });
        let motion = position - warp.or(last).unwrap_or(position);
        CursorMove { motion, is_warp: warp == Some(position) }
    }
}

#[cfg(test)]
mod tests {
    use CursorGrabMode::{Confined, Locked};
    use Request::*;

    use super::*;

    /// The requests of one frame, on a desktop that grants only the grabs in `granted`.
    fn requests(
        capture: &mut Capture,
        wanted: Option<MotionSource>,
        granted: &[CursorGrabMode],
    ) -> Vec<Request> {
        let mut requests = Vec::new();
        capture.update(wanted, |request| {
            requests.push(request);
            matches!(request, Grab(mode) if granted.contains(&mode))
        });
        requests
    }

    #[test]
    fn the_cursor_is_centred_before_it_is_locked_and_can_be_freed_at_once() {
        let (capture, raw) = (&mut Capture::default(), Some(MotionSource::Raw));
        assert_eq!(requests(capture, raw, &[Locked]), [Centre, Grab(Locked), Hide]);
        assert_eq!(requests(capture, raw, &[Locked]), []);
        assert_eq!(requests(capture, None, &[]), [Grab(CursorGrabMode::None), Show]);
    }

    #[test]
    fn a_refused_lock_falls_back_to_confinement_and_is_tried_again() {
        let (capture, raw) = (&mut Capture::default(), Some(MotionSource::Raw));
        assert_eq!(requests(capture, raw, &[]), [Centre, Grab(Locked), Grab(Confined)]);
        assert!((1..RETRY_FRAMES).all(|_| requests(capture, raw, &[Confined]).is_empty()));
        assert_eq!(
            requests(capture, raw, &[Confined]),
            [Centre, Grab(Locked), Grab(Confined), Hide]
        );
    }

    #[test]
    fn a_cursor_whose_positions_turn_the_view_is_neither_locked_nor_hidden() {
        let wanted = Some(MotionSource::CursorPosition);
        assert_eq!(
            requests(&mut Capture::default(), wanted, &[Locked, Confined]),
            [Centre, Grab(Confined), MakeTransparent]
        );
    }

    #[test]
    fn a_warp_is_not_motion_even_when_it_is_merged_with_a_move() {
        let mut tracker = PositionTracker::default();
        tracker.move_to(DVec2::X * 180.0);
        tracker.pending_warp = Some(DVec2::X * 100.0);
        let motions = [185.0, 103.0, 110.0].map(|x| tracker.move_to(DVec2::X * x).motion.x);
        assert_eq!(motions, [5.0, 3.0, 7.0]);
    }
}
