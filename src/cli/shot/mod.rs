//! `grapnel shot`: renders stills with no window, from a standard view, a given point or a run.

mod debugging;
mod picture;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use debugging::DebugOptions;
use glam::UVec2;
use picture::Picture;
use serde_json::json;

use super::frame_source::FrameSource;
use super::options::{self, UsageError, fill_placeholder};
use super::output;
use super::view::{Sheet, StandardView, View};
use super::view_options::ViewOptions;
use crate::frame::Frame;
use crate::render::Counts;

#[derive(Args)]
pub struct Arguments {
    /// A .png or .jpg file, or an .exr file of linear light before the grade. `{view}` in the name
    /// is replaced by the view's name, so that `--view all` writes one file for each view
    #[arg(long, value_name = "FILE", value_parser = still_path)]
    out: PathBuf,
    #[command(flatten)]
    options: ViewOptions,
    /// How far into the run, in seconds. With several times, `{time}` in the file's name is
    /// replaced by each in turn
    #[arg(long, value_name = "S", value_delimiter = ',', requires = "run")]
    time: Vec<f64>,
    /// Show the frame that `bench frame` gives this number, with the same flags
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u32).range(..216_000))]
    frame: Option<u32>,
    /// Draw N by N samples for each pixel, and average them; N is from 1 to 4
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=4))]
    supersample: u32,
    #[command(flatten)]
    debugging: DebugOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Renders and saves stills, and keeps the frame with the most draw calls.
struct StillRenderer {
    source: FrameSource,
    supersample: u32,
    busiest: (Counts, Frame, UVec2),
    nonfinite_pixels: usize,
    files: Vec<String>,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    let is_many = arguments.time.len() > 1 || arguments.options.view == Some(View::ALL);
    ensure!(
        arguments.time.len() < 2 || arguments.out.to_string_lossy().contains("{time}"),
        UsageError("each --time needs a file of its own; put {time} in the name of --out")
    );
    arguments.debugging.check(is_many, arguments.options.look.picture_size())?;
    let mut source = FrameSource::load(&mut arguments.options)?;
    source.scene.renderer.inspection = arguments.debugging.inspection();
    let busiest = (Counts::default(), Frame::default(), UVec2::ONE);
    let mut stills = StillRenderer {
        source,
        supersample: arguments.supersample,
        busiest,
        nonfinite_pixels: 0,
        files: Vec::new(),
    };
    stills.save_all(&arguments)?;

    let StillRenderer {
        source: FrameSource { mut scene, session, problems, .. },
        busiest: (counts, frame, size),
        mut files,
        ..
    } = stills;
    let stills_written = files.join(", ");
    arguments.debugging.check_indices(&mut scene.renderer, &frame, size)?;
    let pick = arguments.debugging.pick(&mut scene, &frame, size)?;
    files.extend(arguments.debugging.dump(&scene.renderer)?);
    let (Counts { draw_calls, instances, triangles, state_changes }, adapter) =
        (counts, scene.renderer.gpu().name());
    if !arguments.json {
        let [draw_calls, instances, triangles] =
            [(draw_calls, "draw call"), (instances, "instance"), (triangles, "triangle")]
                .map(|(count, noun)| output::counted(count as usize, noun));
        output::print(format_args!(
            "{stills_written}: {draw_calls}, {instances}, {triangles} on {adapter}"
        ))?;
        return pick.map_or(Ok(()), output::print);
    }
    let capture = scene
        .renderer
        .supersampled(size, arguments.supersample, |it, size| it.capture(&frame, size, 1))?;
    output::print(json!({
        "files": files,
        "adapter": adapter,
        "draw_calls": draw_calls,
        "instances": instances,
        "triangles": triangles,
        "state_changes": state_changes,
        "passes": capture.passes,
        "draws": capture.draws,
        "draw_timing": capture.timing(),
        "pick": pick,
        "nonfinite_pixels": stills.nonfinite_pixels,
        "buildings": session.city.plan.buildings,
        "pieces": session.city.plan.pieces.len(),
        "problems": output::problems_json(&problems),
    }))
}

fn still_path(text: &str) -> Result<PathBuf, &'static str> {
    options::path_with(text, &["png", "jpg", "jpeg", "exr"])
        .ok_or("end the name with .png or .jpg, or with .exr")
}

impl StillRenderer {
    fn save_all(&mut self, Arguments { out, options, time, frame, .. }: &Arguments) -> Result<()> {
        let (size, source) = (options.look.picture_size(), &mut self.source);
        let swing =
            (source.is_flying() && frame.is_none()).then_some(View::Standard(StandardView::Swing));
        if let Some(view) = options.view.or(swing) {
            return self.save_views(view, out, size);
        }
        if let Some(index) = frame {
            // The benchmark does not count its first frame.
            (0..index + 2).for_each(|_| source.advance());
        } else if let Some((length, path)) = source.run_length().zip(options.run.as_ref()) {
            ensure!(
                time.iter().all(|time| (0.0..=length).contains(time)),
                "{}: --time must be from 0 to {length:.2}, where this run ends",
                path.display()
            );
            return self.save_run_stills(time.clone(), out, size);
        }
        let picture = self.render(size)?;
        self.save(out, &picture)
    }

    fn save_views(&mut self, view: View, out: &Path, size: UVec2) -> Result<()> {
        let views = if view == View::ALL && out.to_string_lossy().contains("{view}") {
            Sheet::of(&self.source.session.city.plan).tiles.into_iter().map(|tile| tile.0).collect()
        } else {
            vec![view]
        };
        for view in views {
            let picture = self.render_view(view, size)?;
            self.save(&fill_placeholder(out, "{view}", view.name()), &picture)?;
        }
        Ok(())
    }

    /// Plays the run and saves a still at each of `times`, or at its start if there are none.
    fn save_run_stills(&mut self, mut times: Vec<f64>, out: &Path, size: UVec2) -> Result<()> {
        times.sort_by(f64::total_cmp);
        times.resize(times.len().max(1), 0.0);
        for time in times {
            self.source.play_to(time);
            let picture = self.render(size)?;
            self.save(&fill_placeholder(out, "{time}", &format!("{time:08.3}")), &picture)?;
        }
        Ok(())
    }

    fn save(&mut self, path: &Path, picture: &Picture) -> Result<()> {
        self.files.push(path.to_string_lossy().into());
        picture.save(path)
    }

    fn render_view(&mut self, view: View, size: UVec2) -> Result<Picture> {
        if view != View::ALL {
            self.source.look_from(view)?;
            return self.render(size);
        }
        let mut sheet = Picture::blank(size);
        let Sheet { side: cells, tiles } = Sheet::of(&self.source.session.city.plan);
        for (view, [left, top, side]) in tiles {
            let [corner, far] = [0, side].map(|step| (UVec2::new(left, top) + step) * size / cells);
            let tile = self.render_view(view, (far - corner).max(UVec2::ONE))?;
            sheet.paste(&tile, corner);
        }
        Ok(sheet)
    }

    fn render(&mut self, size: UVec2) -> Result<Picture> {
        let frame = self.source.frame();
        let still =
            self.source.scene.renderer.supersampled_still(&frame, size, self.supersample)?;
        self.nonfinite_pixels += still.nonfinite_pixels();
        if still.counts.draw_calls > self.busiest.0.draw_calls {
            self.busiest = (still.counts, frame, size);
        }
        Ok(Picture::of(&still))
    }
}
