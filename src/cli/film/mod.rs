//! `grapnel film`: renders a run with no window, as numbered stills or as a video with sound.

mod video;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use glam::DVec2;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use video::Video;

use super::choice::one_of;
use super::look_options::{LoadedScene, LookOptions};
use super::options::{UsageError, fill_placeholder, picture_path};
use super::output;
use crate::assets::save_picture;
use crate::game::{Destination, Opening};
use crate::play::{Camera, Director, Session, Viewer, soundtrack};
use crate::records::Run;
use crate::settings::CameraSettings;
use crate::sim::Tuning;

#[derive(Args)]
pub struct Arguments {
    /// A .run file
    run: PathBuf,
    /// A video, such as run.mp4, run.webm or run.gif, which needs ffmpeg; or a .png or .jpg name with
    /// `{frame}` in it, for numbered stills
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Where to start, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0)]
    from: f64,
    /// Where to stop, in seconds [default: the run's end]
    #[arg(long, value_name = "S")]
    to: Option<f64>,
    /// Frames a second, from 1 to 240
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: u32,
    /// The camera that films the run
    #[arg(long, default_value = "chase", value_parser = one_of::<Camera>())]
    camera: Camera,
    #[command(flatten)]
    look: LookOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { ref out, from, fps, .. } = arguments;
    let name = out.to_string_lossy();
    let is_stills = name.contains("{frame}");
    ensure!(
        is_stills == picture_path(&name).is_ok(),
        UsageError(
            "for stills, --out needs {frame} in it and must end with .png or .jpg; a video has neither"
        )
    );
    let run = Arc::new(Run::read(&arguments.run)?);
    let (length, size) = (run.length(), arguments.look.picture_size());
    let to = arguments.to.unwrap_or(length);
    ensure!(
        0.0 <= from && from < to && from < length,
        "{}: --from must be at least 0, and before both --to and {length:.2}, where this run ends",
        arguments.run.display()
    );
    // The margin keeps a rounding error from adding a frame.
    let frames = ((to.min(length) - from) * f64::from(fps) - 1e-6).ceil().max(1.0) as u32;
    let seconds = f64::from(frames) / f64::from(fps);
    let mut video = (!is_stills).then(|| Video::prepare(out)).transpose()?;

    let LoadedScene { mut scene, city, effects, problems, .. } =
        arguments.look.load_scene(&Destination::of(Run::clone(&run), Opening::Watch))?;
    let tuning = Tuning::of(city.id.edition);
    let session = &mut Session::new(city, None, tuning, CameraSettings::default(), effects);
    if let Some(video) = &mut video {
        let (viewer, span) = (&mut Viewer::new(run.clone(), session), from..from + seconds);
        soundtrack(viewer, session, span, video::SAMPLE_RATE, |samples| video.add_sound(samples))?;
        video.start(size, fps)?;
    }
    let (mut viewer, mut director) = (Viewer::new(run, session), Director::new(arguments.camera));
    if viewer.is_only_a_ghost() {
        let cause = "this run cannot be replayed, so only its ghost is filmed";
        output::tell(format_args!("warning: {}: {cause}", arguments.run.display()));
    }

    let (progress, mut files) = (Progress::new(frames)?, Vec::new());
    for frame in 0..frames {
        viewer.play_to(from + f64::from(frame) / f64::from(fps), session);
        director.advance(&viewer, session, DVec2::ZERO, 1.0 / f64::from(fps));
        let picture = scene.adapt(session.frame_with(&director.frame_options(&viewer)));
        let picture = scene.renderer.still(&picture, size)?.rgb();
        match &mut video {
            Some(video) => video.add_frame(&picture)?,
            None => {
                let path = fill_placeholder(out, "{frame}", &format!("{frame:05}"));
                save_picture(&path, &picture)?;
                files.push(path.to_string_lossy().into_owned());
            }
        }
        progress.show(frame + 1);
    }
    if let Some(video) = video {
        video.finish()?;
        files.push(name.to_string());
    }
    progress.bar.finish_and_clear();
    output::print(match arguments.json {
        true => {
            let problems = output::problems_json(&problems);
            json!({"files": files, "frames": frames, "seconds": seconds, "problems": problems})
                .to_string()
        }
        false => format!("{name}: {frames} frames, {seconds:.2} s"),
    })
}

/// A bar in a terminal, and a line for each tenth of the film anywhere else.
struct Progress {
    bar: ProgressBar,
    frames: u32,
}

impl Progress {
    fn new(frames: u32) -> Result<Self> {
        let style = ProgressStyle::with_template("frame {pos} of {len} {wide_bar} {eta} left")?;
        Ok(Self { bar: ProgressBar::new(frames.into()).with_style(style), frames })
    }

    fn show(&self, done: u32) {
        self.bar.set_position(done.into());
        if !std::io::stderr().is_terminal()
            && 10 * done / self.frames > 10 * (done - 1) / self.frames
        {
            output::tell(format_args!("frame {done} of {}", self.frames));
        }
    }
}
