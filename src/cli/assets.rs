//! `grapnel assets`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Subcommand;
use serde_json::{Value, json};

use super::output;
use crate::assets::{Folder, Report, ScanFiles, Severity};
use crate::view::STOREY;

#[derive(Subcommand)]
pub enum Command {
    /// Say what the game makes of an assets folder, or of single skies and scans
    Check {
        /// [default: the assets folder]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// The assets folder
        #[arg(long, value_name = "DIR")]
        assets: Option<PathBuf>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

pub fn run(Command::Check { paths, assets, json }: Command) -> Result<()> {
    let mut report = Report::default();
    if paths.is_empty() && assets.is_none() {
        report.add_folder(&Folder::locate(None)?, STOREY);
    }
    assets.iter().chain(&paths).for_each(|path| report.add_path(path, STOREY));

    // The last error is the command's own, and is told as it ends.
    let last_error =
        report.problems.iter().rposition(|problem| problem.severity == Severity::Error);
    let others = report.problems.iter().enumerate().filter(|&(index, _)| Some(index) != last_error);
    others.for_each(|(_, problem)| output::tell(problem));
    if json {
        output::print(as_json(&report))?;
    } else {
        print(&report)?;
    }
    last_error.map_or(Ok(()), |index| Err(anyhow!("{}", report.problems[index].message)))
}

fn print(report: &Report) -> Result<()> {
    for (file, sky) in &report.skies {
        let sun = match &sky.sun {
            _ if sky.night => "night".into(),
            Some(sun) => format!(
                "sun {:.1}° up, with {:.0}% of the light",
                sun.elevation_deg,
                sun.share * 100.0
            ),
            None => "no sun, so no hard shadows".into(),
        };
        output::print(format_args!(
            "sky   {}: {}x{}, peak {:.0}, {sun}",
            file.display(),
            sky.width,
            sky.height,
            sky.peak
        ))?;
    }
    for scan in &report.scans {
        let maps = [
            Some(&scan.color),
            scan.normal.as_ref().map(|(file, _)| file),
            scan.roughness.as_ref(),
        ];
        let names: Vec<String> = maps.into_iter().flatten().map(|file| name(file)).collect();
        output::print(format_args!("scan  {}: {}", scan.name, names.join(", ")))?;
    }
    output::print(format_args!(
        "Skies: {}. Scans: {}. Whatever else is needed is built in.",
        report.skies.len(),
        report.scans.len()
    ))
}

fn as_json(report: &Report) -> Value {
    let skies = report.skies.iter().map(|(file, sky)| {
        json!({"file": file.to_string_lossy(), "width": sky.width, "height": sky.height, "peak": sky.peak, "sun": sky.sun, "night": sky.night})
    });
    let scan = |scan: &ScanFiles| {
        json!({
            "name": scan.name,
            "color": name(&scan.color),
            "normal": scan.normal.as_ref().map(|(file, _)| name(file)),
            "normal_convention": scan.normal.as_ref().map(|(_, convention)| convention),
            "roughness": scan.roughness.as_deref().map(name),
        })
    };
    let problems = report.problems.iter().map(|problem| {
        json!({"file": problem.file.to_string_lossy(), "severity": problem.severity, "message": problem.message})
    });
    json!({
        "skies": Value::from_iter(skies),
        "scans": Value::from_iter(report.scans.iter().map(scan)),
        "props": [],
        "problems": Value::from_iter(problems),
    })
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
