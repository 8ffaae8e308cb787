//! The folder of courses that the player has made or pasted. Each is a file of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result};

use super::{UserCourse, course_text};
use crate::city::CourseData;
use crate::files;

#[derive(Clone)]
pub struct CourseLibrary {
    /// `None` for a user with no home folder.
    folder: Option<PathBuf>,
}

impl CourseLibrary {
    pub fn within(data: Option<&Path>) -> Self {
        Self { folder: data.map(|data| data.join("courses")) }
    }

    /// The courses in order of name, and an error for each file that could not be read.
    pub fn list(&self) -> (Vec<Arc<UserCourse>>, Vec<Error>) {
        let (mut courses, mut problems) = (Vec::new(), Vec::new());
        let paths = self.folder.as_deref().map_or(Ok(Vec::new()), files::entries);
        let paths = paths.map_err(|error| problems.push(error)).unwrap_or_default();
        for path in paths.iter().filter(|path| files::has_extension(path, &["toml"])) {
            match UserCourse::read(path) {
                Ok(course) => courses.push(Arc::new(course)),
                Err(error) => problems.push(error),
            }
        }
        courses.sort_by_cached_key(|course| (course.data.name.to_lowercase(), course.path.clone()));
        (courses, problems)
    }

    /// Saves `course` in a new file, and returns its path.
    pub fn add(&self, course: &CourseData) -> Result<PathBuf> {
        let folder = files::require_home(self.folder.as_deref())?;
        files::make_folder(folder)?;
        // Only ASCII letters and digits of the name go into the path, so no name can misdirect it.
        let words = course.name.split(|letter: char| !letter.is_ascii_alphanumeric());
        let words: String =
            words.filter(|word| !word.is_empty()).flat_map(|word| [word, "-"]).collect();
        let path =
            folder.join(format!("{}{:08x}.toml", words.to_lowercase(), rand::random::<u32>()));
        files::write_atomically(&path, course_text(course).as_bytes())?;
        Ok(path)
    }

    /// Adds `course` unless the library already has it.
    pub fn keep(&self, course: &CourseData) -> Result<()> {
        let is_kept = self.list().0.iter().any(|kept| kept.data == *course);
        if is_kept { Ok(()) } else { self.add(course).map(drop) }
    }

    /// Saves `course` over `old` in the file at `path`, and returns where it went. A file that is not
    /// exactly as the game would write `old` has been changed by hand. That file is left alone, and
    /// the course goes to a new one.
    pub fn replace(
        &self,
        path: Option<&Path>,
        old: &CourseData,
        course: &CourseData,
    ) -> Result<PathBuf> {
        let is_ours =
            |path: &&Path| std::fs::read(path).is_ok_and(|it| it == course_text(old).as_bytes());
        match path.filter(is_ours) {
            Some(path) => {
                files::write_atomically(path, course_text(course).as_bytes()).map(|()| path.into())
            }
            None => self.add(course),
        }
    }
}
