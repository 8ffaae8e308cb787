//! `grapnel shot`: renders stills with no window, from a standard view, a given point or a run.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use glam::{DVec3, UVec2};
use image::RgbImage;
use serde_json::json;

use super::options::{self, CityOptions, CourseOption, LookOptions, TuningOption};
use super::output;
use crate::assets::save_picture;
use crate::city::City;
use crate::frame::{Eye, Frame};
use crate::loading::GpuScene;
use crate::play::{Session, Viewer};
use crate::records::Run;
use crate::render::Counts;
use crate::settings::CameraSettings;

use crate::view::Viewpoint;

#[derive(Args)]
pub struct Arguments {
    /// A .png or .jpg file. `{view}` in the name is replaced by the view's name, so that `--view
    /// all` writes one file for each view
    #[arg(long, value_name = "FILE", value_parser = options::picture_path)]
    out: PathBuf,
    /// Where to look from
    #[arg(long, default_value = "swing", conflicts_with = "eye")]
    view: View,
    /// Look from here, in place of a view
    #[arg(long, value_name = "X,Y,Z", value_parser = options::point, allow_hyphen_values = true, requires = "target")]
    eye: Option<DVec3>,
    /// What `--eye` looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = options::point, allow_hyphen_values = true, requires = "eye")]
    target: Option<DVec3>,
    /// Look from the chase camera in this run, in its own city
    #[arg(long, value_name = "RUN", conflicts_with_all = ["eye", "view", "seed", "daily", "blocks", "edition", "course", "tuning"])]
    run: Option<PathBuf>,
    /// How far into the run, in seconds. With several times, `{time}` in the file's name is
    /// replaced by each in turn
    #[arg(long, value_name = "S", value_delimiter = ',', requires = "run")]
    time: Vec<f64>,
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    course: CourseOption,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    tuning: TuningOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum View {
    /// From the road, down the main avenue
    Street,
    /// From the chase camera, in mid-swing
    Swing,
    /// Over the roofs to downtown
    Roof,
    /// From the river
    Skyline,
    /// Into the sun
    Sun,
    /// A facade, from two metres
    Wall,
    /// From high above
    Aerial,
    /// A contact sheet of them all
    All,
}

/// Each view's tile on the contact sheet: left, top and size, in quarters of the sheet.
const SHEET: [(View, [u32; 3]); 7] = [
    (View::Swing, [0, 0, 2]),
    (View::Roof, [2, 0, 2]),
    (View::Street, [0, 2, 2]),
    (View::Skyline, [2, 2, 1]),
    (View::Sun, [3, 2, 1]),
    (View::Wall, [2, 3, 1]),
    (View::Aerial, [3, 3, 1]),
];

/// Renders and saves stills, and keeps the counts of the one with the most draw calls.
struct StillRenderer {
    scene: GpuScene,
    session: Session,
    worst: Counts,
    nonfinite_pixels: usize,
    files: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (size, out) = (arguments.look.picture_size(), &arguments.out);
    ensure!(
        arguments.eye.is_none() || arguments.eye != arguments.target,
        options::UsageError("--eye and --target are the same point; move one")
    );
    ensure!(
        arguments.time.len() < 2 || out.to_string_lossy().contains("{time}"),
        options::UsageError("each --time needs a file of its own; put {time} in the name of --out")
    );
    let tuning = arguments.tuning.load(arguments.city.edition)?;
    let run = arguments.run.as_deref().map(Run::read).transpose()?;
    if let Some((run, path)) = run.as_ref().zip(arguments.run.as_ref()) {
        let length = run.length();
        ensure!(
            arguments.time.iter().all(|time| (0.0..=length).contains(time)),
            "{}: --time must be from 0 to {length:.2}, where this run ends",
            path.display()
        );
    }
    let options::LoadedScene { scene, city, effects, problems } =
        arguments.look.load_scene(|| match &run {
            Some(run) => City::generate(run.header.city()),
            None => arguments.city.generate(),
        })?;
    let gpu = scene.renderer.gpu().clone();
    let session = Session::new(
        city,
        arguments.course.index().or(Some(0)),
        tuning,
        CameraSettings::default(),
        effects,
    );
    let mut stills = StillRenderer {
        scene,
        session,
        worst: Counts::default(),
        nonfinite_pixels: 0,
        files: Vec::new(),
    };

    match (run, arguments.eye.zip(arguments.target)) {
        (Some(run), _) => stills.save_run_stills(run, arguments.time.clone(), out, size)?,
        (None, Some((eye, target))) => {
            let eye = Eye::looking_at(eye.as_vec3(), target.as_vec3(), 60_f32.to_radians());
            let picture = stills.render_frame(stills.session.frame_from(eye), size)?;
            stills.save(out, &picture)?;
        }
        (None, None) => {
            let one_file_per_view =
                arguments.view == View::All && out.to_string_lossy().contains("{view}");
            let views = if one_file_per_view {
                &SHEET.map(|(view, _)| view)[..]
            } else {
                &[arguments.view]
            };
            for &view in views {
                let name = view.to_possible_value().unwrap_or_default();
                let picture = stills.render_view(view, size)?;
                stills.save(&fill_placeholder(out, "{view}", name.get_name()), &picture)?;
            }
        }
    }

    let StillRenderer {
        worst: Counts { draw_calls, instances, triangles, .. },
        session,
        nonfinite_pixels,
        files,
        ..
    } = stills;
    if !arguments.json {
        return output::print(format_args!(
            "{}: {draw_calls} draw calls, {instances} instances, {triangles} triangles on {}",
            out.display(),
            gpu.name()
        ));
    }
    output::print(json!({
        "files": files,
        "adapter": gpu.name(),
        "draw_calls": draw_calls,
        "instances": instances,
        "triangles": triangles,
        "nonfinite_pixels": nonfinite_pixels,
        "buildings": session.city.plan.buildings,
        "pieces": session.city.plan.pieces.len(),
        "problems": output::problems_json(&problems),
    }))
}

/// Replaces a placeholder such as `{view}` in a file name.
fn fill_placeholder(path: &Path, placeholder: &str, with: &str) -> PathBuf {
    path.to_str().map_or(path.into(), |name| name.replace(placeholder, with).into())
}

impl StillRenderer {
    fn render_view(&mut self, view: View, size: UVec2) -> Result<RgbImage> {
        let viewpoint = match view {
            View::All => return self.contact_sheet(size),
            View::Swing => {
                let frame = self.session.mid_swing();
                return self.render_frame(frame, size);
            }
            View::Street => Viewpoint::Street,
            View::Roof => Viewpoint::Roof,
            View::Skyline => Viewpoint::Skyline,
            View::Sun => Viewpoint::Sun,
            View::Wall => Viewpoint::Wall,
            View::Aerial => Viewpoint::Aerial,
        };
        self.session.begin(self.session.course, self.session.tuning.clone());
        let frame = self
            .session
            .frame_from(viewpoint.eye(&self.session.city, self.scene.renderer.to_sun()));
        self.render_frame(frame, size)
    }

    /// Plays `run` and saves a still at each of `times`, or at its start if there are none.
    fn save_run_stills(
        &mut self,
        run: Run,
        mut times: Vec<f64>,
        out: &Path,
        size: UVec2,
    ) -> Result<()> {
        let mut viewer = Viewer::new(run.into(), &mut self.session);
        times.sort_by(f64::total_cmp);
        times.resize(times.len().max(1), 0.0);
        for time in times {
            viewer.play_to(time, &mut self.session);
            let picture = self.render_frame(viewer.frame(&self.session), size)?;
            self.save(&fill_placeholder(out, "{time}", &format!("{time:08.3}")), &picture)?;
        }
        Ok(())
    }

    fn save(&mut self, path: &Path, picture: &RgbImage) -> Result<()> {
        self.files.push(path.to_string_lossy().into());
        save_picture(path, picture)
    }

    fn contact_sheet(&mut self, size: UVec2) -> Result<RgbImage> {
        let mut sheet = RgbImage::new(size.x, size.y);
        for (view, [left, top, side]) in SHEET {
            let [corner, far] = [0, side].map(|step| (UVec2::new(left, top) + step) * size / 4);
            let tile = self.render_view(view, (far - corner).max(UVec2::ONE))?;
            image::imageops::replace(&mut sheet, &tile, corner.x.into(), corner.y.into());
        }
        Ok(sheet)
    }

    fn render_frame(&mut self, frame: Frame, size: UVec2) -> Result<RgbImage> {
        let frame = self.scene.adapt(frame);
        let still = self.scene.renderer.still(&frame, size)?;
        self.nonfinite_pixels += still.nonfinite_pixels();
        if still.counts.draw_calls > self.worst.draw_calls {
            self.worst = still.counts;
        }
        Ok(still.rgb())
    }
}
