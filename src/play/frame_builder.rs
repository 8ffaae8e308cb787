//! Builds the `Frame` that shows a session. Every mode, still and benchmark draws through here.

use glam::DVec3;

use super::Session;
use crate::frame::{Eye, Frame};
use crate::records::Pose;
use crate::sim::DT;
use crate::view;

/// The shaders' clock wraps round after this long, so that an f32 holds it precisely (s).
const CLOCK_PERIOD: f64 = 3600.0;

/// What a mode chooses about its picture. The default is the chase camera, with nothing added.
#[derive(Default)]
pub struct FrameOptions {
    /// A camera to use in place of the chase camera.
    pub eye: Option<Eye>,
    pub ghost: Option<Pose>,
    /// The positions of the finds to mark.
    pub finds: Vec<DVec3>,
}

impl Session {
    /// The picture from the chase camera.
    pub fn frame(&self) -> Frame {
        self.frame_with(&FrameOptions::default())
    }

    pub fn frame_from(&self, eye: Eye) -> Frame {
        self.frame_with(&FrameOptions { eye: Some(eye), ..FrameOptions::default() })
    }

    pub fn frame_with(&self, options: &FrameOptions) -> Frame {
        let mut frame = Frame {
            eye: options.eye.unwrap_or_else(|| self.camera.eye()),
            seconds: ((self.seconds + self.blend * DT) % CLOCK_PERIOD) as f32,
            ..Frame::default()
        };
        if options.eye.is_none() {
            frame.speed_lines = self.camera.speed_lines();
        }

        let (ball, blend) = (self.ball().position, self.blend as f32);
        let swing = self.state.swing_charge(&self.tuning).unwrap_or_default();
        let glow = self.stored_boost().max(swing.level as f32);
        view::add_ball(&mut frame, ball, self.ambient.spin.rotation(blend), glow);
        view::add_rings(&mut frame, &self.world.rings[self.state.race.rings..]);
        if let Some(ring) = self.next_ring() {
            view::add_turns(&mut frame, &self.start().corners[self.state.race.rings], ring.center);
        }
        let plucks = &self.ambient.plucks;
        view::add_steel_cables(&mut frame, &self.city.plan.cables, plucks, blend);
        if let Some(scenery) = &self.ambient.scenery {
            view::add_scenery(&mut frame, scenery, plucks, ball, blend);
        }
        self.ambient.ropes.iter().for_each(|rope| view::add_rope(&mut frame, rope.points(blend)));
        options.ghost.iter().for_each(|ghost| view::add_ghost(&mut frame, ghost));
        options.finds.iter().for_each(|&find| view::add_find(&mut frame, find));
        frame
    }
}
