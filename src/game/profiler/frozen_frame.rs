//! A frame that is held still for the debugger, and the free camera that flies round its culling.

use glam::Vec3;

use crate::frame::{Eye, Frame};
use crate::game::tool_camera::ToolCamera;

pub struct FrozenFrame {
    pub frame: Frame,
    /// `Some` while the frame is seen from outside, and culled for its own eye.
    pub camera: Option<ToolCamera>,
}

impl FrozenFrame {
    /// The frame as it is to be drawn.
    pub fn shown(&self) -> Frame {
        match &self.camera {
            Some(camera) => {
                Frame { eye: camera.view.eye(), eye_travel: Vec3::ZERO, ..self.frame.clone() }
            }
            None => self.frame.clone(),
        }
    }

    pub fn culling_eye(&self) -> Option<Eye> {
        self.camera.as_ref().map(|_| self.frame.eye)
    }

    /// The free camera starts above and behind the frame's eye, where the whole frustum shows.
    pub fn set_flying(&mut self, is_flying: bool) {
        /// Where the camera starts, and the point that it looks at, along the eye's heading and up (m).
        const START: [f32; 2] = [-90.0, 230.0];
        const TARGET: [f32; 2] = [150.0, 0.0];
        let eye = self.frame.eye;
        let heading = eye.axes(1.0)[0].with_y(0.0).normalize_or(Vec3::X);
        let [start, target] =
            [START, TARGET].map(|[ahead, up]| eye.position + heading * ahead + Vec3::Y * up);
        self.camera =
            is_flying.then(|| ToolCamera::at(Eye::looking_at(start, target, eye.field_of_view)));
    }
}
