//! Saves a picture under the time at which it was taken.

use std::time::SystemTime;

use anyhow::Result;
use serde_json::json;

use super::Game;
use crate::files;
use crate::render::Still;
use crate::ui::Notice;

impl Game {
    pub fn keep_screenshot(&mut self, still: Result<Still>) {
        let save = |still: Still| {
            let folder = files::at_home(self.profile.folders[0].as_ref())?.join("screenshots");
            files::make_folder(&folder)?;
            let path = folder.join(
                humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace(':', "-")
                    + ".png",
            );
            crate::assets::save_picture(&path, &still.rgb()).map(|()| path)
        };
        match still.and_then(save) {
            Ok(path) => {
                self.report(json!({"event": "screenshot", "file": path.to_string_lossy()}));
                self.notice = Notice::new(format!("Saved {}", path.display()));
            }
            Err(error) => self.warn(&format!("the screenshot was not saved: {error:#}")),
        }
    }
}
