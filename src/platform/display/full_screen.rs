//! Keeps the full-screen setting and the window's real state equal, whichever of them changed.

/// The setting and the window's state as they were last seen.
#[derive(Default)]
pub struct FullScreenSync {
    setting: bool,
    window: bool,
}

#[derive(Debug, PartialEq)]
pub enum FullScreenChange {
    SetWindow(bool),
    SetSetting(bool),
}

impl FullScreenSync {
    /// Only a change is acted on, because a desktop may take several frames to grant a request.
    pub fn update(&mut self, setting: bool, window: bool) -> Option<FullScreenChange> {
        let last = std::mem::replace(self, Self { setting, window });
        if setting != last.setting {
            Some(FullScreenChange::SetWindow(setting))
        } else if window != last.window && window != setting {
            self.setting = window;
            Some(FullScreenChange::SetSetting(window))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::FullScreenChange::{SetSetting, SetWindow};
    use super::*;

    #[test]
    fn the_window_follows_the_setting_and_the_setting_follows_the_desktop() {
        let mut sync = FullScreenSync::default();
        for (what_happened, setting, window, change) in [
            ("F11 is pressed", true, false, Some(SetWindow(true))),
            ("the desktop has not answered yet", true, false, None),
            ("the desktop grants it", true, true, None),
            ("the desktop's own button is clicked", true, false, Some(SetSetting(false))),
            ("the game has stored that", false, false, None),
            ("one press of F11 goes back", true, false, Some(SetWindow(true))),
        ] {
            assert_eq!(sync.update(setting, window), change, "{what_happened}");
        }
    }
}
