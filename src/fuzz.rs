//! The fuzz targets that `tools/fuzz` runs. Each feeds bytes to one of our parsers, and then uses
//! the result as the game would. No input may cause a panic or a hang.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use crate::assets::look::Edit;
use crate::assets::{Baker, Catalogue, Look, Role, ScanFiles, Surfaces, prop};
use crate::city::City;
use crate::files::{self, TomlFile};
use crate::frame::{Effect, Effects};
use crate::play::{Session, Viewer};
use crate::records::{self, Board, CareerFile, Medal, Proof, Run, Scenario, UserCourse};
use crate::settings::{CameraSettings, Settings};
use crate::sim::Tuning;
use crate::view::{self, CityStyle, MaterialTable, PropLayout};

/// The ticks that a fuzzed scenario is played for: enough to fire a hook and swing on it.
const MAX_TICKS: usize = 90;

static CITY: LazyLock<Arc<City>> = LazyLock::new(|| City::newest(1, 1).into());

/// The fuzz target called `name`, if there is one.
pub fn target(name: &str) -> Option<fn(&[u8])> {
    match name {
        "runs" => Some(runs),
        "scores" => Some(scores),
        "scenarios" => Some(scenarios),
        "courses" => Some(courses),
        "looks" => Some(looks),
        "progress" => Some(progress),
        "names" => Some(names),
        _ => None,
    }
}

/// Decodes `bytes` as a run file, or else as a header line and a body. The second form is given a
/// valid checksum, because otherwise the checksum would reject every mutation.
fn run_from(bytes: &[u8]) -> Option<Run> {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let sealed = || Run::decode(&Run::seal(parts.next()?, parts.next()?).ok()?).ok();
    Run::decode(bytes).ok().or_else(sealed)
}

fn runs(bytes: &[u8]) {
    let Some(run) = run_from(bytes) else { return };
    let (camera, effects) = (CameraSettings::default(), Effects::without(&[Effect::Scenery]));
    let session = &mut Session::new(CITY.clone(), None, Tuning::default(), camera, effects);
    let mut viewer = Viewer::new(run.into(), session);
    for seconds in [0.05, 0.2] {
        viewer.play_to(seconds, session);
        let eye = viewer.frame(session).eye.position;
        assert!(eye.is_finite(), "the camera is at {eye}");
    }
}

/// Fuzzes the scoreboard. Each line of `bytes` is the header of one run.
fn scores(bytes: &[u8]) {
    const BODY: &[u8] =
        br#"{"commands":[[],[],[],[],[],[]],"track":[[0],[0],[0],[0],[0]],"ropes":[[[],[]]]}"#;
    let mut board = Board::default();
    for line in bytes.split(|&byte| byte == b'\n') {
        if let Some(Run { header, .. }) = run_from(&[line, b"\n", BODY].concat()) {
            board.add(PathBuf::new(), header, Proof::Holds);
        }
    }
    for course in board.courses() {
        for header in board.entries(course).iter().map(|entry| &entry.header) {
            let best = board.best(course).map_or(header, |best| &best.header);
            let line = format!(
                "{} {} {} {:?} {:?} {}",
                header.name,
                header.date,
                records::time(header.seconds()),
                header.labels(),
                Medal::won(header, best),
                records::difference(header.milliseconds(), best.milliseconds()),
            );
            assert!(!line.contains(char::is_control), "{line:?}");
        }
    }
}

/// Fuzzes scenario files, and also settings, which go through the same TOML reader.
fn scenarios(bytes: &[u8]) {
    let file = TomlFile::from_bytes(Path::new("a.toml"), bytes);
    // Skip scenarios with a seed, because generating a city is a thousand times slower than the
    // rest.
    if !file.text().contains("seed")
        && let Ok(scenario) = Scenario::load(&file, &Default::default())
    {
        let mut playback = scenario.play();
        (0..MAX_TICKS).for_each(|_| _ = playback.advance());
        let ball = playback.state.ball;
        assert!(ball.position.is_finite() && ball.velocity.is_finite(), "{ball:?}");
    }
    file.salvage::<Settings>();
}

/// Fuzzes course files and course codes. A course that loads must survive both forms unchanged.
fn courses(bytes: &[u8]) {
    let path = Path::new("a.toml");
    let parse = |bytes: &[u8]| UserCourse::parse(TomlFile::from_bytes(path, bytes), path);
    let from_code =
        || records::read_course_code(&String::from_utf8_lossy(bytes)).map(UserCourse::new);
    let Ok(course) = parse(bytes).or_else(|_| from_code()) else { return };
    let from_text = parse(records::course_text(&course.data).as_bytes()).unwrap().data;
    let from_code = records::read_course_code(&records::course_code(&course.data)).unwrap();
    assert!([from_text, from_code].iter().all(|it| it.identity() == course.data.identity()));
    if let Ok(course) = course.place_in(&CITY) {
        let (camera, effects) = (CameraSettings::default(), Effects::default());
        let mut session =
            Session::new(CITY.clone(), Some(course), Tuning::default(), camera, effects);
        let eye = session.mid_swing().eye.position;
        assert!(eye.is_finite(), "the camera is at {eye}");
    }
}

/// Fuzzes looks. One that loads must build a scene, and take an edit that undo then takes back.
fn looks(bytes: &[u8]) {
    static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
        Surfaces::bake(&[], view::bake_settings(64), &mut Baker::default()).catalogue.into()
    });
    let path = Path::new("look.toml");
    let Ok(look) = Look::parse(path, &TomlFile::from_bytes(path, bytes)) else { return };
    let style = CityStyle::new(&CITY.plan, Some(CITY.id), CATALOGUE.clone(), look.contents.clone());
    let table = &mut MaterialTable::new(&style);
    let items = view::items_for(CITY.plan.pieces.iter().step_by(8), table);
    let placed = PropLayout::new(&CITY, &style, &[], 0).placed;
    for item in items.iter().chain(placed.iter().map(|(_, item)| item)) {
        assert!(item.instance.bounds().iter().all(|corner| corner.is_finite()));
    }
    let edit = Edit::number(&["everywhere".into(), "walls".into()], "size", 2.5);
    if let Ok((edited, undo)) = look.edited(&[edit]) {
        let undone = edited.edited(&undo).unwrap().0;
        assert!(undone.params == look.params && undone.contents == look.contents);
    }
}

/// Fuzzes progress.toml. A save must either keep all that could be read, or leave the file alone.
fn progress(bytes: &[u8]) {
    let home = tempfile::tempdir().unwrap();
    let (path, file) = (home.path().join("progress.toml"), CareerFile::within(Some(home.path())));
    std::fs::write(&path, bytes).unwrap();
    let mut career = file.load().0;
    career.award(CITY.id.edition, 0, Medal::Bronze);
    if file.save(career.clone()).is_err() {
        return assert_eq!(std::fs::read(path).unwrap(), bytes);
    }
    let (saved, problems) = file.load();
    let mut merged = saved.clone();
    merged.merge(career);
    assert!(problems.is_empty() && merged == saved, "{problems:?}");
}

/// Fuzzes the code that classifies asset files by name. Each line of `bytes` is one path.
fn names(bytes: &[u8]) {
    let paths: Vec<PathBuf> = String::from_utf8_lossy(bytes).lines().map(PathBuf::from).collect();
    for path in &paths {
        _ = (
            files::is_hidden(path),
            Role::of(path),
            prop::name_of(path),
            prop::unsupported_format_error(path),
        );
    }
    for scan in ScanFiles::gather(&paths, &mut Vec::new()) {
        assert!(scan.fewest_files().into_iter().all(|file| paths.contains(file)));
    }
}

#[test]
fn every_seed_and_finding_passes() {
    let mut tried = 0;
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz").read_dir().unwrap() {
        let folder = folder.unwrap().path();
        for file in folder.read_dir().unwrap() {
            target(&files::name_of(&folder)).unwrap()(
                &std::fs::read(file.unwrap().path()).unwrap(),
            );
            tried += 1;
        }
    }
    assert!(tried >= 4 && run_from(include_bytes!("../tests/fuzz/runs/seed")).is_some());
}
