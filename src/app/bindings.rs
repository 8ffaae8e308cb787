//! Which key or button does what. Keys go by their place, so any layout has the same shape.

use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::sim::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Goes into the command for as long as it is held.
    Hold(Button),
    /// Right and forward, as the camera faces.
    Move([i8; 2]),
    Restart,
    Pause,
    FullScreen,
}

/// Something that is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
    #[cfg(feature = "pads")]
    Pad(gilrs::Button),
}

impl Control {
    pub fn action(self) -> Option<Action> {
        use Action::{Hold, Move};
        Some(match self {
            Self::Mouse(MouseButton::Left) | Self::Key(KeyCode::KeyJ) => Hold(Button::Left),
            Self::Mouse(MouseButton::Right) | Self::Key(KeyCode::KeyK) => Hold(Button::Right),
            Self::Key(KeyCode::KeyW | KeyCode::ArrowUp) => Move([0, 1]),
            Self::Key(KeyCode::KeyS | KeyCode::ArrowDown) => Move([0, -1]),
            Self::Key(KeyCode::KeyA | KeyCode::ArrowLeft) => Move([-1, 0]),
            Self::Key(KeyCode::KeyD | KeyCode::ArrowRight) => Move([1, 0]),
            Self::Key(KeyCode::Space) => Hold(Button::Jump),
            Self::Key(KeyCode::ShiftLeft | KeyCode::ShiftRight) => Hold(Button::Boost),
            Self::Key(KeyCode::KeyE) => Hold(Button::ReelIn),
            Self::Key(KeyCode::KeyQ) => Hold(Button::ReelOut),
            Self::Key(KeyCode::KeyR) => Action::Restart,
            Self::Key(KeyCode::Escape) => Action::Pause,
            Self::Key(KeyCode::F11) => Action::FullScreen,
            #[cfg(feature = "pads")]
            Self::Pad(button) => return pad_action(button),
            _ => return None,
        })
    }
}

/// Everything that is needed in mid-swing is on the shoulders, so the thumb can stay on its stick.
#[cfg(feature = "pads")]
fn pad_action(button: gilrs::Button) -> Option<Action> {
    use gilrs::Button as Pad;
    Some(match button {
        Pad::LeftTrigger2 => Action::Hold(Button::Left),
        Pad::RightTrigger2 => Action::Hold(Button::Right),
        Pad::South | Pad::LeftTrigger => Action::Hold(Button::Jump),
        Pad::RightTrigger => Action::Hold(Button::Boost),
        Pad::DPadUp => Action::Hold(Button::ReelIn),
        Pad::DPadDown => Action::Hold(Button::ReelOut),
        Pad::North => Action::Restart,
        Pad::Start => Action::Pause,
        _ => return None,
    })
}
