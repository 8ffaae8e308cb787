//! `grapnel assets pack`: saves a look and the assets that it uses as one zip.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use crate::assets::Severity;
use crate::cli::options::{self, LoadedLook, NamedLookOption};
use crate::cli::output;
use crate::files;

/// The assets are loaded only to learn which of them work, so their maps can be small (pixels).
const MAP_SIZE: usize = 64;

#[derive(Args)]
pub struct Arguments {
    /// A .zip file
    #[arg(long, value_name = "FILE", value_parser = |text: &str| options::path_with(text, &["zip"]).ok_or("end the name with .zip"))]
    out: PathBuf,
    #[command(flatten)]
    look: NamedLookOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { out, look, json }: Arguments) -> Result<()> {
    look.read()?;
    let LoadedLook { folder, look, used, problems, .. } = look.load(MAP_SIZE)?;
    if problems.iter().any(|problem| problem.severity == Severity::Error) {
        bail!(
            "nothing was packed, because the look may lack what could not be read; mend or remove that"
        );
    }
    let name = look.name_or_stem_of(&out);
    let bytes = used.pack(&folder, &look, &name)?;
    files::write_atomically(&out, &bytes)?;

    let assets: Vec<&str> = used.assets.iter().map(|asset| asset.name.as_str()).collect();
    if json {
        return output::print(serde_json::json!({
            "file": out.to_string_lossy(),
            "look": name,
            "assets": assets,
            "bytes": bytes.len(),
            "problems": output::problems_json(&problems),
        }));
    }
    output::print(format_args!(
        "{}: the look {name:?} and {}, in {}",
        out.display(),
        output::counted(assets.len(), "asset"),
        output::megabytes(bytes.len() as u64)
    ))
}
