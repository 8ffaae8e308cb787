//! `grapnel bench game`: times the menus and the replay viewer, with no window or GPU.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use egui::{RawInput, Rect, pos2};
use serde_json::json;

use crate::city::City;
use crate::cli::output;
use crate::files;
use crate::game::{Carryover, Folders, Game, Launch, Opening, milliseconds};
use crate::math::{Percentiles, Random};
use crate::records::{Run, Store};
use crate::settings::Control;
use crate::ui::Pointer;

#[derive(Args)]
pub struct Arguments {
    /// A .run file: the scoreboards are filled with copies of it, and it is the run to seek in
    run: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

const FEW_RUNS: usize = 50;
const MANY_RUNS: usize = 5000;
const MENU_STEPS: usize = 400;
const SEEKS: usize = 100;
const FRAME: Duration = Duration::from_micros(16_667);
const SCREEN: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(960.0, 540.0));

pub fn run(arguments: Arguments) -> Result<()> {
    let run = Arc::new(Run::read(&arguments.run)?);
    let city = Arc::new(City::generate(run.header.city()));
    let [few, many] = time_menu_steps(&arguments.run, &run, &city)?;
    let [unverified, verified] = time_seeks(&run, &city)?;
    if arguments.json {
        return output::print(json!({
            "menu_step_ms": {"few_runs": few, "many_runs": many},
            "menu_ratio": many.p50 / few.p50,
            "seek_ms": {"unverified": unverified, "verified": verified},
            "noise": {},
        }));
    }
    output::print(format_args!(
        "A menu step takes {:.3} ms with {FEW_RUNS} stored runs and {:.3} ms with {MANY_RUNS}: \
         {:.2} times as long.\n\
         The slowest of {SEEKS} seeks in this {:.0} s run takes {:.2} ms while it is being verified, \
         and {:.2} ms after.",
        few.p50,
        many.p50,
        many.p50 / few.p50,
        run.length(),
        unverified.max,
        verified.max,
    ))
}

/// Steps down the scoreboard in two games by turns, so that both see the same load on the machine.
fn time_menu_steps(path: &Path, run: &Run, city: &Arc<City>) -> Result<[Percentiles; 2]> {
    let mut games = Vec::new();
    for count in [FEW_RUNS, MANY_RUNS] {
        let mut bench = HeadlessGame::new(
            city,
            Opening::playing(Some(&run.header.course_in(city))),
            |folder| {
                (0..count)
                    .try_for_each(|copy| files::copy(path, &folder.join(format!("{copy}.run"))))
            },
        )?;
        bench.tap(Control::Tab);
        bench.wait_for_verdicts();
        games.push((bench, Vec::new()));
    }
    for _ in 0..MENU_STEPS {
        for (bench, times) in &mut games {
            times.push(bench.time_frame(|bench| bench.tap(Control::ArrowDown)));
        }
    }
    Ok([0, 1].map(|index| Percentiles::of(games[index].1.iter().copied())))
}

/// Clicks at random places on the timeline, first as soon as the run opens and then once it has been
/// verified. Each time is that of the click and of the frame that shows it.
fn time_seeks(run: &Arc<Run>, city: &Arc<City>) -> Result<[Percentiles; 2]> {
    let mut bench = HeadlessGame::new(city, Opening::Watch(run.clone()), |_| Ok(()))?;
    let (mut random, mut furthest_tick) = (Random::new(1, "seeks", 0), 0);
    let mut seeks = |bench: &mut HeadlessGame| {
        let seek = |_| {
            let x = random.integer(0, SCREEN.width() as u32) as f32;
            bench.game.point(Pointer { position: pos2(x, SCREEN.bottom() - 50.0), screen: SCREEN });
            let time = bench.time_frame(|bench| bench.tap(Control::MouseLeft));
            furthest_tick = furthest_tick.max(bench.game.context.session.state.tick);
            time
        };
        Percentiles::of((0..SEEKS).map(seek))
    };
    let unverified = seeks(&mut bench);
    bench.wait_for_verdicts();
    let verified = seeks(&mut bench);
    // Only in a run that holds can a seek move the ball itself, and not its ghost, far into the run.
    ensure!(
        furthest_tick as usize > run.commands.len() / 2,
        "this run does not hold; name one that does"
    );
    Ok([unverified, verified])
}

/// A game with a temporary home folder, whose interface is laid out but never shown.
struct HeadlessGame {
    game: Game,
    egui: egui::Context,
    _home: tempfile::TempDir,
}

impl HeadlessGame {
    /// `store_runs` fills the city's folder of runs before the game reads it.
    fn new(
        city: &Arc<City>,
        opening: Opening,
        store_runs: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Self> {
        let home = tempfile::tempdir()?;
        let folders = Folders { data: Some(home.path().into()), ..Folders::default() };
        Store::within(folders.data.clone(), None, city.id)
            .runs_folder()
            .as_deref()
            .map_or(Ok(()), store_runs)?;
        let carryover = Carryover::new(&Launch::default(), folders, city.id);
        let game = Game::new(city.clone(), carryover, opening);
        Ok(Self { game, egui: crate::ui::egui_context(), _home: home })
    }

    fn tap(&mut self, control: Control) {
        self.game.press(control, true);
        self.game.press(control, false);
    }

    fn wait_for_verdicts(&mut self) {
        while self.game.is_verifying() {
            std::thread::sleep(FRAME);
            self.game.advance(Duration::ZERO);
        }
    }

    /// The time (ms) of `input` and of all the game's work in the frame that follows it.
    fn time_frame(&mut self, input: impl FnOnce(&mut Self)) -> f64 {
        let began = Instant::now();
        input(self);
        self.game.advance(FRAME);
        self.game.context.feedback.cues.clear();
        std::hint::black_box(self.game.frame());
        let input = RawInput { screen_rect: Some(SCREEN), ..RawInput::default() };
        self.egui.run_ui(input, |ui| self.game.paint(ui)).textures_delta.clear();
        milliseconds(began.elapsed())
    }
}
