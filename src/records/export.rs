//! Saves a copy of a run under a name that a person can read, for sending to a friend.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Run;
use crate::files;

/// Writes `run` into `folder`, and returns its path. It never replaces another file.
pub fn export_run(run: &Run, course_name: &str, folder: Option<&Path>) -> Result<PathBuf> {
    let folder = files::require_home(folder)?;
    files::make_folder(folder)?;
    // Names are the users' own text, and must not reach another folder or be illegal on Windows.
    let safe = |text: &str| -> String {
        let kept = text.chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
        kept.take(24).collect::<String>().trim().into()
    };
    let (course, player, seconds) =
        (safe(course_name), safe(&run.header.name), run.header.seconds());
    let stem = format!("Grapnel - {course} - {seconds:.3} - {player}");
    let mut path = folder.join(format!("{stem}.run"));
    for copy in 2.. {
        if !path.exists() || Run::read(&path).is_ok_and(|there| there == *run) {
            break;
        }
        path = folder.join(format!("{stem} ({copy}).run"));
    }
    run.write(&path).map(|()| path)
}

#[test]
fn an_export_stays_in_its_folder_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut run =
        Run::decode(include_bytes!("../../tests/samples/v1/runs/1-16/course01.run")).unwrap();
    run.header.name = "../Zoë:*".into();
    let export = |run: &Run| export_run(run, "A/B?", Some(folder.path())).unwrap();
    let first = export(&run);
    assert!(
        first.parent() == Some(folder.path()) && files::name_of(&first).ends_with(" - Zoë.run")
    );
    assert_eq!(export(&run), first);
    run.header.date = "2027-01-01".into();
    assert!(files::name_of(&export(&run)).ends_with("Zoë (2).run"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
