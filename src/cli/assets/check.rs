//! `grapnel assets check`: loads assets, and prints how each was read and what is wrong with it.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use crate::assets::{PropReport, Report, ScanReport, Verdict};
use crate::cli::options::FolderOption;
use crate::cli::output;
use crate::files::name_of;
use crate::view::FACADE_GRID;

#[derive(Args)]
pub struct Arguments {
    /// Folders, zips or single files [default: the assets folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    folder: FolderOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { paths, folder, json }: Arguments) -> Result<()> {
    let mut report = Report::default();
    if paths.is_empty() || folder.assets.is_some() {
        report.add_folder(&folder.locate()?, FACADE_GRID);
    }
    paths.iter().for_each(|path| report.add(path, FACADE_GRID));
    let printed = if json { output::print(as_json(&report)) } else { print(&report) };
    // The problems go to stderr even if stdout has been closed.
    printed.and(output::report_problems(&report.problems))
}

fn print(report: &Report) -> Result<()> {
    for (file, sky) in &report.skies {
        let sun = match &sky.sun {
            _ if sky.night => "night".into(),
            Some(sun) => format!(
                "sun {:.1}° up, with {:.0}% of the light",
                sun.elevation_deg,
                sun.light_fraction * 100.0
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
    for ScanReport { files, width, width_is_guessed, .. } in &report.scans {
        let mut names: Vec<String> =
            files.maps().into_iter().map(|(_, file)| name_of(file)).collect();
        names.dedup();
        let guess = if *width_is_guessed { " (a guess: set `size`)" } else { "" };
        output::print(format_args!(
            "scan  {}: {width:.2} m wide{guess}; {}",
            files.name,
            names.join(", ")
        ))?;
    }
    for PropReport { file, authored, size } in &report.props {
        output::print(format_args!(
            "prop  {}: {}, {size:.2} m",
            file.display(),
            output::counted(authored.triangles, "triangle")
        ))?;
    }
    for (file, verdict) in &report.files.0 {
        let (label, text) = match verdict {
            Verdict::Used(purpose) => ("used  ", purpose),
            Verdict::Unused(reason) => ("unused", reason),
        };
        output::print(format_args!("{label} {}: {text}", file.display()))?;
    }
    output::print(format_args!(
        "Skies: {}. Scans: {}. Props: {}. Whatever else is needed is built in.",
        report.skies.len(),
        report.scans.len(),
        report.props.len()
    ))
}

fn as_json(report: &Report) -> Value {
    let skies = report.skies.iter().map(|(file, sky)| {
        json!({"file": file.to_string_lossy(), "width": sky.width, "height": sky.height, "peak": sky.peak, "sun": sky.sun, "night": sky.night})
    });
    let scan = |ScanReport { files, convention, width, width_is_guessed }: &ScanReport| {
        let name = |file: Option<&PathBuf>| file.map(|file| name_of(file));
        json!({
            "name": files.name,
            "color": name_of(&files.color),
            "normal": name(files.normal().map(|it| it.0)),
            "normal_convention": convention,
            "roughness": name(files.roughness().map(|it| it.0)),
            "occlusion": name(files.occlusion()),
            "metal": name(files.metal()),
            "height": name(files.height()),
            "emission": name(files.emission()),
            "pixels": files.side(),
            "size": width,
            "size_guessed": width_is_guessed,
        })
    };
    let props = report.props.iter().map(|PropReport { file, authored, size }| {
        json!({"file": file.to_string_lossy(), "triangles": authored.triangles, "min": authored.min, "max": authored.max, "size": size})
    });
    let files = report.files.0.iter().map(|(file, verdict)| match verdict {
        Verdict::Used(purpose) => json!({"file": file.to_string_lossy(), "use": purpose}),
        Verdict::Unused(reason) => json!({"file": file.to_string_lossy(), "reason": reason}),
    });
    json!({
        "skies": Value::from_iter(skies),
        "scans": Value::from_iter(report.scans.iter().map(scan)),
        "props": Value::from_iter(props),
        "files": Value::from_iter(files),
        "problems": output::problems_json(&report.problems),
    })
}
