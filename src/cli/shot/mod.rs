//! `grapnel shot`: renders stills with no window, from a standard view, a given point or a run.

mod picture;
mod view;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use glam::{DVec3, UVec2};
use picture::Picture;
use serde_json::json;
use view::{Sheet, StandardView, View};

use super::course_choice::CourseOption;
use super::options::{self, CityOptions, LookOptions, TuningOption, fill_placeholder};
use super::output;
use crate::city::PlaceKind;
use crate::frame::{Eye, Frame};
use crate::game::{Destination, Opening};
use crate::loading::GpuScene;
use crate::play::{FrameOptions, Session, Viewer};
use crate::records::Run;
use crate::render::Counts;
use crate::settings::CameraSettings;
use crate::view::{Viewpoint, city_key, eye_on_place, saved_eye};

#[derive(Args)]
pub struct Arguments {
    /// A .png or .jpg file, or an .exr of linear light before the grade. `{view}` in the name is replaced by the view's name, so that `--view
    /// all` writes one file for each view
    #[arg(long, value_name = "FILE", value_parser = still_path)]
    out: PathBuf,
    /// Where to look from
    #[arg(long, default_value = "swing", conflicts_with = "eye", value_parser = View::parser())]
    view: View,
    /// Show each place from the chase camera, as the ball swings at it
    #[arg(long, conflicts_with_all = ["eye", "run"])]
    chase: bool,
    /// Look from here, in place of a view
    #[arg(long, value_name = "X,Y,Z", value_parser = options::point, allow_hyphen_values = true, requires = "target")]
    eye: Option<DVec3>,
    /// What `--eye` looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = options::point, allow_hyphen_values = true, requires = "eye")]
    target: Option<DVec3>,
    /// Look from a camera that the look has saved, in its own city unless another is named
    #[arg(long, value_name = "NAME", conflicts_with_all = ["eye", "view", "chase", "run"])]
    camera: Option<String>,
    /// The vertical field of view, in degrees from 1 to 170
    #[arg(long, value_name = "DEGREES", value_parser = degrees)]
    fov: Option<f32>,
    /// Leave out the ball, its ropes, the rings and the rest of the course
    #[arg(long)]
    clean: bool,
    /// Draw this many times the pixels each way, and average them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=4))]
    supersample: u32,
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

/// Renders and saves stills, and keeps the counts of the one with the most draw calls.
struct StillRenderer {
    scene: GpuScene,
    session: Session,
    /// Whether places are shown from the chase camera.
    chase: bool,
    /// The field of view that replaces each frame's own (rad).
    field_of_view: Option<f32>,
    is_clean: bool,
    supersample: u32,
    worst: Counts,
    nonfinite_pixels: usize,
    files: Vec<String>,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    let camera =
        arguments.camera.clone().map(|name| saved_camera(&name, &mut arguments)).transpose()?;
    let (size, out) = (arguments.look.picture_size(), &arguments.out);
    ensure!(
        arguments.eye.is_none() || arguments.eye != arguments.target,
        options::UsageError("--eye and --target are the same point; move one")
    );
    ensure!(
        arguments.time.len() < 2 || out.to_string_lossy().contains("{time}"),
        options::UsageError("each --time needs a file of its own; put {time} in the name of --out")
    );
    let choice = arguments.course.choose(&arguments.city)?;
    let tuning = arguments.tuning.load(choice.city.edition)?;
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
        arguments.look.load_scene(&match &run {
            Some(run) => Destination::of(run.clone(), Opening::Watch),
            None => choice.destination(),
        })?;
    let course = choice.course_in(&city)?;
    let gpu = scene.renderer.gpu().clone();
    let session = Session::new(city, Some(course), tuning, CameraSettings::default(), effects);
    let mut stills = StillRenderer {
        scene,
        session,
        chase: arguments.chase,
        field_of_view: arguments.fov.map(f32::to_radians),
        is_clean: arguments.clean,
        supersample: arguments.supersample,
        worst: Counts::default(),
        nonfinite_pixels: 0,
        files: Vec::new(),
    };

    let given = arguments.eye.zip(arguments.target);
    let given = given
        .map(|(eye, target)| Eye::looking_at(eye.as_vec3(), target.as_vec3(), 60_f32.to_radians()));
    match (run, camera.or(given)) {
        (Some(run), _) => stills.save_run_stills(run, arguments.time.clone(), out, size)?,
        (None, Some(eye)) => {
            let picture = stills.render_frame(stills.session.frame_from(eye), size)?;
            stills.save(out, &picture)?;
        }
        (None, None) => {
            let one_file_per_view =
                arguments.view == View::ALL && out.to_string_lossy().contains("{view}");
            let views = if one_file_per_view {
                Sheet::of(&stills.session.city.plan).tiles.into_iter().map(|tile| tile.0).collect()
            } else {
                vec![arguments.view]
            };
            for view in views {
                let picture = stills.render_view(view, size)?;
                stills.save(&fill_placeholder(out, "{view}", view.name()), &picture)?;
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

/// Finds the look's camera `name`. If no flag names a city, they are set to name the camera's.
fn saved_camera(name: &str, arguments: &mut Arguments) -> Result<Eye> {
    let (look, here) = (arguments.look.named.read()?, city_key(arguments.city.id()));
    let cities = &look.contents.cities;
    let having = cities.iter().filter_map(|(&key, city)| Some((key, city.cameras.get(name)?)));
    let (key, camera) = having.min_by_key(|&(key, _)| key != here).with_context(|| {
        let names: Vec<&str> =
            cities.values().flat_map(|it| it.cameras.keys()).map(String::as_str).collect();
        let has =
            if names.is_empty() { "none; save one in the studio".into() } else { names.join(", ") };
        format!("{}: it has no camera called {name:?}; it has {has}", look.path.display())
    })?;
    if !arguments.city.names_a_city() {
        arguments.city.set(key).with_context(|| look.path.display().to_string())?;
    }
    Ok(saved_eye(camera))
}

fn still_path(text: &str) -> Result<PathBuf, &'static str> {
    options::path_with(text, &["png", "jpg", "jpeg", "exr"])
        .ok_or("end the name with .png or .jpg, or with .exr")
}

fn degrees(text: &str) -> Result<f32, String> {
    crate::math::within(text.parse().map_err(|_| "write a number, such as 50")?, &(1.0..=170.0))
}

impl StillRenderer {
    fn render_view(&mut self, view: View, size: UVec2) -> Result<Picture> {
        let view = match view {
            View::Standard(view) => view,
            View::Place(kind) => return self.render_place(kind, size),
        };
        let viewpoint = match view {
            StandardView::All => return self.contact_sheet(size),
            StandardView::Swing => {
                let frame = self.session.mid_swing();
                return self.render_frame(frame, size);
            }
            StandardView::Course => {
                let frame =
                    self.session.frame_with(&FrameOptions::flyover(&self.session.start, 0.0));
                return self.render_frame(frame, size);
            }
            StandardView::Street => Viewpoint::Street,
            StandardView::Roof => Viewpoint::Roof,
            StandardView::Skyline => Viewpoint::Skyline,
            StandardView::Sun => Viewpoint::Sun,
            StandardView::Wall => Viewpoint::Wall,
            StandardView::Aerial => Viewpoint::Aerial,
        };
        self.session.restart();
        let frame = self
            .session
            .frame_from(viewpoint.eye(&self.session.city, self.scene.renderer.to_sun()));
        self.render_frame(frame, size)
    }

    fn render_place(&mut self, kind: PlaceKind, size: UVec2) -> Result<Picture> {
        let city = self.session.city.clone();
        let place = city.plan.place(kind).with_context(|| {
            let names: Vec<&str> = city.plan.places.iter().map(|it| it.kind.name()).collect();
            let has = if names.is_empty() { "no places".into() } else { names.join(", ") };
            format!("this city has no {}; it has {has}. A city of the default size in edition 2 has them all", kind.name())
        })?;
        let frame = if self.chase {
            self.session.swing_at(place)
        } else {
            self.session.begin(None, self.session.tuning.clone());
            self.session.frame_from(eye_on_place(place, &city))
        };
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

    fn save(&mut self, path: &Path, picture: &Picture) -> Result<()> {
        self.files.push(path.to_string_lossy().into());
        picture.save(path)
    }

    fn contact_sheet(&mut self, size: UVec2) -> Result<Picture> {
        let mut sheet = Picture::blank(size);
        let Sheet { side: cells, tiles } = Sheet::of(&self.session.city.plan);
        for (view, [left, top, side]) in tiles {
            let [corner, far] = [0, side].map(|step| (UVec2::new(left, top) + step) * size / cells);
            let tile = self.render_view(view, (far - corner).max(UVec2::ONE))?;
            sheet.paste(&tile, corner);
        }
        Ok(sheet)
    }

    fn render_frame(&mut self, mut frame: Frame, size: UVec2) -> Result<Picture> {
        frame.eye.field_of_view = self.field_of_view.unwrap_or(frame.eye.field_of_view);
        if self.is_clean {
            frame = self.session.clean_frame(frame.eye);
        }
        let frame = self.scene.adapt(frame);
        let still = self.scene.renderer.supersampled_still(&frame, size, self.supersample)?;
        self.nonfinite_pixels += still.nonfinite_pixels();
        if still.counts.draw_calls > self.worst.draw_calls {
            self.worst = still.counts;
        }
        Ok(Picture::of(&still))
    }
}
