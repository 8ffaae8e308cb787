//! Saves a screenshot in the data folder, named after the time at which it was taken.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::assets::save_picture;
use crate::files;
use crate::render::Still;

pub fn save(still: &Still, data_folder: Option<&Path>) -> Result<PathBuf> {
    let folder = files::require_home(data_folder)?.join("screenshots");
    files::make_folder(&folder)?;
    let moment = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
    let path = folder.join(moment.replace(':', "-") + ".png");
    save_picture(&path, &still.rgb()).map(|()| path)
}
