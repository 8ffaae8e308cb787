//! `grapnel assets fetch`: downloads assets from Poly Haven, with a progress bar.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::assets::fetch::{
    AssetRequest, DEFAULT_TIMEOUT, DefaultSet, DownloadProgress, Fetched, Fetcher,
};
use crate::assets::{AssetFolder, Problem, Role};
use crate::cli::choice::one_of;
use crate::cli::options::{ApiOption, FolderOption};
use crate::cli::output;

#[derive(Args)]
pub struct Arguments {
    /// The end of an asset's address at polyhaven.com [default: those in scans.toml]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// What they are for [default: a guess, from the id and its categories]
    #[arg(long = "as", value_name = "ROLE", requires = "ids", value_parser = one_of::<Role>())]
    role: Option<Role>,
    #[command(flatten)]
    folder: FolderOption,
    #[command(flatten)]
    api: ApiOption,
    /// How long a server may be silent, in seconds
    #[arg(long, value_name = "S", default_value_t = DEFAULT_TIMEOUT.as_secs(), value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    // Unlike the other commands, this one accepts a folder that does not exist yet.
    let folder = match &arguments.folder.assets {
        Some(root) => AssetFolder::at(root),
        None => arguments.folder.locate()?,
    };
    let defaults = DefaultSet::of(&folder)?;
    let requests: Vec<AssetRequest> = match &arguments.ids[..] {
        [] => defaults.requests(),
        ids => {
            ids.iter().map(|id| (id.as_str(), arguments.role.or(defaults.role_of(id)))).collect()
        }
    };
    output::tell("From Poly Haven (polyhaven.com). All of its assets are CC0.");
    let fetcher = Fetcher::new(&arguments.api.api, Duration::from_secs(arguments.timeout), folder);
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes} of {total_bytes}")?;
    let bar = ProgressBar::new(0).with_style(style);
    let show = |DownloadProgress { id, done, total, .. }: DownloadProgress| {
        if done == 0 {
            bar.reset();
            bar.set_message(id.escape_debug().to_string());
        }
        bar.set_length(total);
        bar.set_position(done);
    };
    let (mut assets, mut problems) = (Vec::new(), Vec::new());
    for (id, fetched) in fetcher.fetch_each(&requests, &show) {
        bar.finish_and_clear();
        match fetched {
            Ok(Fetched { credit, folder, bytes }) => {
                let amount =
                    if bytes == 0 { "already whole".into() } else { output::megabytes(bytes) };
                output::tell(format_args!(
                    "{}: {}, by {}; {amount}",
                    folder.display(),
                    credit.name,
                    credit.authors.join(" and ")
                ));
                assets.push(json!({
                    "id": id,
                    "folder": folder.to_string_lossy(),
                    "bytes": bytes,
                    "authors": credit.authors,
                }));
            }
            Err(error) => problems.push(Problem::error(id.as_ref(), &error)),
        }
    }
    if arguments.json {
        output::print(json!({"assets": assets, "problems": output::problems_json(&problems)}))?;
    }
    output::report_problems(&problems)
}
