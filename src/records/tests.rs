//! Tests of run files, the scoreboard, medals, the recorder and the store.

use std::sync::LazyLock;

use glam::{DVec2, DVec3};

use super::*;
use crate::city::{City, CourseId, Slot};
use crate::edition::Edition;
use crate::math::Random;
use crate::sim::{Button, Command, State, Tuning};

const FIRST: CourseId = CourseId { slot: Slot::Numbered(0), fit: 0 };

static SAMPLE: LazyLock<Run> = LazyLock::new(|| {
    Run::decode(include_bytes!("../../tests/samples/v1/runs/1-16/course01.run")).unwrap()
});

/// The sample's header, as if it had been made today under `tuning`.
fn run_in(milliseconds: u32, tuning: Tuning, practice: &[Practice]) -> Run {
    let header = Header {
        edition: Edition::NEWEST.number(),
        rules: Edition::NEWEST.rules_version(),
        layout: Edition::NEWEST.layout().version,
        tuning: tuning.entries().map(|(key, value)| (key.into(), value)).collect(),
        practice: practice.into(),
        splits: vec![milliseconds],
        ..SAMPLE.header.clone()
    };
    Run { header, ..SAMPLE.clone() }
}

fn store() -> (tempfile::TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::within(Some(home.path().into()), None, SAMPLE.header.city());
    (home, store)
}

#[test]
fn a_run_comes_back_as_it_was_written() {
    assert_eq!(Run::decode(&SAMPLE.encode().unwrap()).unwrap(), *SAMPLE);
}

#[test]
fn a_run_cut_at_any_length_or_with_any_byte_changed_is_refused() {
    let mut bytes = SAMPLE.encode().unwrap();
    let is_refused =
        |bytes: &[u8]| Run::decode(bytes).is_err_and(|error| error.to_string().contains("damaged"));
    for index in 0..bytes.len() {
        let flip = 1 + (index % 255) as u8;
        assert!(is_refused(&bytes[..index]));
        bytes[index] ^= flip;
        assert!(is_refused(&bytes));
        bytes[index] ^= flip;
    }
}

#[test]
fn a_run_with_an_endless_rope_or_no_commands_is_refused() {
    let mut endless = SAMPLE.clone();
    endless.track.0[0].ropes[0] = vec![0; track::MAX_ROPE_NUMBERS + 3].into();
    for run in [endless, Run { commands: Vec::new(), ..SAMPLE.clone() }] {
        assert!(Run::decode(&run.encode().unwrap()).is_err());
    }
}

#[test]
fn a_minute_of_frantic_play_is_under_100_kilobytes() {
    let (city, tuning, mut random) =
        (City::newest(1, 6), Tuning::default(), Random::new(1, "frantic", 0));
    // A mouse that swerves in every tick, and both hooks out most of the time.
    let (mut aim, mut swerve) = (DVec3::ONE, DVec3::ZERO);
    let command = |tick: u32| {
        swerve = swerve * 0.9 + random.direction() * 0.01;
        aim = (aim + swerve).normalize();
        let buttons = [(Button::Left, 150), (Button::Right, 190)]
            .into_iter()
            .filter(|(_, period)| tick % period > 30)
            .map(|(button, _)| button);
        Command::new(buttons.collect(), aim, DVec2::new(aim.x, aim.z).normalize())
    };
    let commands: Vec<Command> = (0..7200).map(command).collect();
    let mut samples = Vec::new();
    let look = |state: &State| DVec2::new(state.command.aim().x, state.command.aim().y);
    Recorder::replay(
        &city.numbered(0),
        &tuning,
        &commands,
        |_| DVec2::ZERO,
        |state, _| {
            samples
                .extend(state.tick.is_multiple_of(4).then(|| track::Sample::of(state, look(state))))
        },
    );
    let size =
        Run { commands, track: track::Track(samples), ..SAMPLE.clone() }.encode().unwrap().len();
    println!("{size} bytes");
    assert!(size < 100_000, "{size}");
}

#[test]
fn default_and_weaker_assists_rank_together_and_all_else_apart() {
    let (standard, mut board) = (Tuning::default(), Board::default());
    let mut foreign = run_in(1, standard.clone(), &[]);
    foreign.header.layout += 1;
    for run in [
        run_in(50, standard.clone(), &[]),
        run_in(40, standard.clone().without_assists(), &[]),
        run_in(
            30,
            Tuning { street_keeping: standard.street_keeping + 1.0, ..standard.clone() },
            &[],
        ),
        run_in(20, Tuning { gravity: 9.0, ..standard.clone() }, &[]),
        run_in(10, standard, &[Practice::SlowMotion, Practice::Rewind]),
        foreign,
    ] {
        board.add(Default::default(), run.header, Proof::Holds);
    }
    let listed = |(index, entry): (usize, &std::sync::Arc<Entry>)| {
        (entry.header.milliseconds(), board.rank(FIRST, index), entry.labels().join(", "))
    };
    let ranking: Vec<_> = board.entries(FIRST).iter().enumerate().map(listed).collect();
    let expected = [
        (40, Some(1), ""),
        (50, Some(2), ""),
        (10, Some(1), "slow motion, rewind"),
        (20, Some(2), "other tuning"),
        (30, Some(3), "other tuning"),
        (1, None, "other layout"),
    ];
    assert_eq!(ranking, expected.map(|(time, rank, labels)| (time, rank, labels.to_owned())));
    assert_eq!(board.best(FIRST).unwrap().header.milliseconds(), 40);
}

#[test]
fn a_practice_aid_that_a_later_version_adds_counts_as_practice() {
    let practice: Vec<Practice> = serde_json::from_str(r#"["takeover", "jet_pack"]"#).unwrap();
    let header = run_in(20, Tuning { gravity: 9.0, ..Tuning::default() }, &practice).header;
    assert_eq!(header.labels(), ["other tuning", "taken over", "practice"]);
    assert_eq!(
        serde_json::to_string(&header.reasons()).unwrap(),
        r#"["other_tuning","takeover","other"]"#
    );
}

#[test]
fn a_medal_needs_its_time_and_a_standard_run() {
    let autopilot =
        Header { medals: Some([20, 30, 40]), ..run_in(10, Tuning::default(), &[]).header };
    let won = |time: u32, practice: &[Practice]| {
        Medal::won(&run_in(time, Tuning::default(), practice).header, &autopilot)
    };
    assert_eq!(
        [10, 11, 30, 40, 41].map(|time| won(time, &[])),
        [Some(Medal::Ace), Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze), None]
    );
    assert_eq!(won(10, &[Practice::Rewind]), None);
}

#[test]
fn runs_that_finish_at_once_are_all_kept() {
    let (_home, store) = store();
    std::thread::scope(|threads| {
        for _ in 0..8 {
            threads.spawn(|| store.save(&SAMPLE).unwrap());
        }
    });
    assert_eq!(store.board().0.entries(FIRST).len(), 8);
}

#[test]
fn a_course_that_only_a_later_layout_has_is_newer_and_not_damaged() {
    let is_newer = |later: u32| {
        let mut run = run_in(1, Tuning::default(), &[]);
        (run.header.course, run.header.layout) = (99, run.header.layout + later);
        Run::decode(&run.encode().unwrap()).unwrap_err().is::<NewerRun>()
    };
    assert_eq!([0, 1].map(is_newer), [false, true]);
}

#[test]
fn a_damaged_or_newer_save_is_named_and_left_and_litter_is_ignored() {
    let (_home, store) = store();
    let folder = store.save(&SAMPLE).unwrap().with_file_name("");
    let whole = SAMPLE.encode().unwrap();
    let mut newer = whole[..whole.len() - 4].to_vec();
    newer[8] = 2;
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    let files = [
        ("cut.run", &whole[..99]),
        ("newer.run", &newer),
        ("killed.run.7.part", &whole[..99]),
        ("._a.run", b"x"),
        ("Thumbs.db", b"x"),
        ("друг (1).RUN", &whole),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());

    let (board, mut problems) = store.board();
    problems.sort();
    assert_eq!((board.entries(FIRST).len(), problems.len()), (2, 2));
    assert!(
        problems[0].contains("cut.run")
            && problems[1].contains("newer.run")
            && problems[1].contains("newer version")
    );
    assert!(files.iter().all(|(name, bytes)| std::fs::read(folder.join(name)).unwrap() == *bytes));
}

#[test]
fn a_name_stays_plain_text_and_out_of_file_names() {
    let ((_home, store), mut run) = (store(), SAMPLE.clone());
    run.header.name = "\u{1b}[2J../<b>Zoë\u{202e}\n".into();
    let path = store.save(&run).unwrap();
    assert_eq!(Header::read(&path).unwrap().0.name, "[2J../<b>Zoë");
    assert!(
        path.file_name()
            .unwrap()
            .as_encoded_bytes()
            .iter()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(byte))
    );
}

#[test]
fn a_full_cache_drops_its_oldest_runs_of_custom_courses_and_no_others() {
    let cache = tempfile::tempdir().unwrap();
    let store = Store::within(None, Some(cache.path().into()), SAMPLE.header.city());
    let names = ["1-16-course02-v2.2.1", "gold-1-16-custom-0a-v2.2.1", "1-16-custom-0b-v2.2.1"];
    let paths = names.map(|name| cache.path().join(format!("{name}.run")));
    for (day, path) in (0..).zip(&paths) {
        let file = std::fs::File::create(path).unwrap();
        file.set_len(store::MAX_CUSTOM_CACHE_BYTES * 2 / 3).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_hours(24 * day))
            .unwrap();
    }
    store.cache(&SAMPLE, 1).unwrap();
    assert_eq!(paths.map(|path| path.exists()), [true, false, true]);
    assert!(store.cached(FIRST.slot, 1).is_some());
}

#[test]
fn a_verdict_is_cached_until_the_file_changes() {
    let (home, city) = (tempfile::tempdir().unwrap(), City::generate(SAMPLE.header.city()));
    let store = Store::within(Some(home.path().into()), Some(home.path().join("cache")), city.id);
    let path = store.runs_folder().unwrap().join("friend.run");
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut forged = SAMPLE.clone();
    *forged.header.splits.last_mut().unwrap() -= 1;

    for (run, holds) in [(&*SAMPLE, true), (&forged, false)] {
        run.write(&path).unwrap();
        let (board, _) = store.board();
        assert!(
            board.best(FIRST).is_none() && board.entries(FIRST)[0].labels() == ["being checked"]
        );
        let [(fingerprint, _)] = board.pending()[..] else { panic!("one run is pending") };
        assert_eq!(store.verify(&path, fingerprint, &city), holds);

        let (board, _) = store.board();
        assert!(board.pending().is_empty());
        assert_eq!(board.best(FIRST).is_some(), holds);
    }
}

#[test]
fn rewind_goes_back_smoothly_after_more_than_an_hour() {
    let (world, tuning) = (crate::world::World::new(Vec::new()), Tuning::default());
    let mut state = State::resting_on(DVec3::ZERO, &world);
    let (mut recorder, mut events) = (Recorder::new(&state, DVec2::ZERO), Vec::new());
    let (wanted_tick, mut wanted) = (recorder::MAX_TICKS + 1000, None);
    while state.tick < wanted_tick + 75 {
        let direction = DVec2::X * if state.tick % 480 < 240 { 1.0 } else { -1.0 };
        let command = Command::new(Default::default(), DVec3::X, direction);
        crate::sim::step(&mut state, command, &world, &tuning, &mut events);
        recorder.record(&state, &events, DVec2::ZERO);
        if state.tick == wanted_tick {
            wanted = Some(state.clone());
        }
    }
    assert_eq!(Some(recorder.rewind(wanted_tick, &world, &tuning)), wanted);
    assert!(recorder.is_too_long());
}

#[test]
fn a_refit_in_one_edition_does_not_change_the_course_of_another() {
    let mut header = crate::tests::gameplay::FIRST_RUN.header.clone();
    header.fit = 2;
    let fits = Edition::ALL.map(|edition| {
        let board = Board::new(edition, [(Default::default(), header.clone(), Proof::Holds)]);
        board.latest_fit(FIRST.slot).fit
    });
    assert_eq!(fits, [0, 2]);
}
