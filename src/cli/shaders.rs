//! `grapnel shaders`: writes the built-in WGSL files, so that an installed game can edit them live.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::output;
use crate::files;
use crate::render::Sources;

#[derive(Args)]
pub struct Arguments {
    /// The folder to write them to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files that have been edited
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { out, force, json }: Arguments) -> Result<()> {
    let sources = Sources::default();
    let shaders: Vec<_> =
        sources.files().into_iter().map(|(name, text)| (out.join(name), text)).collect();
    for (path, text) in shaders.iter().filter(|(path, _)| path.exists() && !force) {
        ensure!(
            files::read_text(path)?.lines().eq(text.lines()),
            "{}: it differs from the built-in shader; name another folder, or add --force to replace it",
            path.display()
        );
    }
    files::make_folder(&out)?;
    shaders.iter().try_for_each(|(path, text)| files::write_atomically(path, text.as_bytes()))?;
    if json {
        let paths: Vec<_> = shaders.iter().map(|(path, _)| path.to_string_lossy()).collect();
        return output::print(json!({"files": paths}));
    }
    output::print(format_args!(
        "{0}: {1} shaders. Play with --shaders {0}, and each edit shows when it is saved",
        out.display(),
        shaders.len()
    ))
}
