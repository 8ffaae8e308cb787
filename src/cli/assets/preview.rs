//! `grapnel assets preview`: renders one sky, scan or prop to a picture.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use glam::UVec2;

use crate::assets::{Baker, Role, save_picture};
use crate::cli::choice::one_of;
use crate::cli::{options, output};
use crate::files;
use crate::loading::Preview;
use crate::render::Quality;

#[derive(Args)]
pub struct Arguments {
    /// A sky, a model, or a scan's folder, zip or any one of its maps
    path: PathBuf,
    /// A .png or .jpg file
    #[arg(long, value_name = "FILE", value_parser = options::picture_path)]
    out: PathBuf,
    /// What a scan is for [default: the folder that it is in, or facade]
    #[arg(long = "as", value_name = "ROLE", value_parser = one_of::<Role>())]
    role: Option<Role>,
    /// What lights it: golden, noon, dusk, night, rain, or an .hdr or .exr file
    #[arg(long, value_name = "NAME|FILE")]
    sky: Option<PathBuf>,
    /// The resolution of the texture maps
    #[arg(long, default_value = "high", value_parser = one_of::<Quality>())]
    quality: Quality,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::size)]
    size: UVec2,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { path, out, role, sky, quality, size, json }: Arguments) -> Result<()> {
    ensure!(
        role.is_none_or(|role| Role::SCANS.contains(&role)),
        options::UsageError("--as is only for a scan; name facade, road, pavement, roof or metal")
    );
    let mut preview = Preview {
        size,
        quality,
        sky: sky.as_deref(),
        role,
        baker: Baker::caching_in(files::cache_folder().as_deref()),
    };
    save_picture(&out, &preview.picture(&path)?)?;

    let problems = preview.baker.problems;
    output::warn_of(&problems);
    if json {
        return output::print(
            serde_json::json!({"file": out.to_string_lossy(), "problems": output::problems_json(&problems)}),
        );
    }
    output::print(out.display())
}
