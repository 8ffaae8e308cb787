//! Loads and saves settings.toml. A file with errors is used as far as it can be read, and is never
//! overwritten.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use toml_edit::{DocumentMut, Item};

use super::Settings;
use crate::files::{self, TomlFile};

const HEADING: &str = "# Grapnel's settings. One that is left out has its default.\n\
                       # Most numbers are percentages. docs/settings.md explains each key.\n\n";

#[derive(Clone)]
pub struct SettingsFile {
    path: Option<PathBuf>,
}

impl SettingsFile {
    pub fn within(folder: Option<PathBuf>) -> Self {
        Self { path: folder.map(|folder| folder.join("settings.toml")) }
    }

    pub fn exists(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.exists())
    }

    /// Returns the settings, and a warning for each line that could not be used.
    pub fn load(&self) -> (Settings, Vec<String>) {
        files::salvage_stored(self.path.as_deref(), |it: &Settings| it.version > Settings::VERSION)
    }

    /// Writes only the settings that differ between `before` and `after`. The file keeps its
    /// comments and any edits made while the game ran, and an untouched setting stays unwritten.
    pub fn save(&self, before: &Settings, after: &Settings) -> Result<()> {
        let path = files::require_home(self.path.as_ref())?;
        // The file is read again, since it may have been edited while the game ran.
        ensure!(
            self.load().1.is_empty(),
            "{} has something in it that this version cannot read, so it is left as it is; mend or delete it",
            path.display()
        );
        let text = if path.exists() {
            TomlFile::read(path)?.editable_text()?.to_owned()
        } else {
            String::new()
        };
        let mut document: DocumentMut = text.parse()?;
        let [before, after] = [before, after].map(toml::Table::try_from);
        files::set_in_toml(document.as_item_mut(), "version", i64::from(Settings::VERSION).into());
        write_changes(document.as_item_mut(), &before?, &after?)?;
        let heading = if text.is_empty() { HEADING } else { "" };
        path.parent().map_or(Ok(()), files::make_folder)?;
        files::write_atomically(path, format!("{heading}{document}").as_bytes())
    }
}

fn write_changes(table: &mut Item, before: &toml::Table, after: &toml::Table) -> Result<()> {
    for (key, value) in after.iter().filter(|&(key, value)| before.get(key) != Some(value)) {
        match (before.get(key), value) {
            (Some(toml::Value::Table(before)), toml::Value::Table(after)) => {
                write_changes(table[key].or_insert(toml_edit::table()), before, after)?
            }
            _ => files::set_in_toml(table, key, value.to_string().parse()?),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::{Action, Adjust, Control};

    const CLEAN: &str =
        "invert_y = true\nvolume = 20.0\nname = \"Zoë\"\n\n[bindings]\njump = [\"KeyW\"]\n";

    /// A temporary folder whose settings file holds `bytes`.
    fn file_with(bytes: &[u8]) -> (tempfile::TempDir, SettingsFile) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("settings.toml"), bytes).unwrap();
        let file = SettingsFile::within(Some(folder.path().into()));
        (folder, file)
    }

    #[test]
    fn what_is_saved_comes_back() {
        let (_folder, file) = file_with(CLEAN.as_bytes());
        let (mut settings, _) = file.load();
        assert!(
            settings.invert_y
                && settings.volume.0 == 20
                && settings.bindings.controls(Action::Forward).is_empty()
        );
        settings.quality.step(1);
        settings.sky = "\u{201c}赤\u{3000}壁\u{a0}\u{201d}".into();
        settings.bindings.bind(Action::Boost, Control::KeyE);
        file.save(&file.load().0, &settings).unwrap();
        assert_eq!(file.load(), (settings, Vec::new()));
    }

    #[test]
    fn a_save_writes_only_the_change_and_keeps_comments_and_edits_made_meanwhile() {
        let (folder, file) = file_with(b"# Mine\nvolume = 20 # quiet\ninvert_x = true\n");
        let (before, mut after) = (Settings::default(), Settings::default());
        after.volume.0 = 30;
        file.save(&before, &after).unwrap();
        assert_eq!(
            std::fs::read_to_string(folder.path().join("settings.toml")).unwrap(),
            "# Mine\nvolume = 30 # quiet\ninvert_x = true\nversion = 1\n"
        );
    }

    #[test]
    fn a_file_saved_any_usual_way_gives_the_same_settings() {
        let utf16: Vec<u8> =
            format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            format!("\u{feff}{CLEAN}"),
            CLEAN.replace('\n', "\r\n"),
            CLEAN.replace('\n', "\r"),
            CLEAN.replace(' ', "\u{a0}"),
            CLEAN.replace("20.0", "20"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(file_with(&bytes).1.load(), file_with(CLEAN.as_bytes()).1.load());
        }
    }

    #[test]
    fn a_key_that_is_bound_twice_costs_one_line_of_the_bindings() {
        let text = format!("{CLEAN}boost = ['KeyB']\nrewind = ['KeyW']\n");
        let (settings, errors) = file_with(text.as_bytes()).1.load();
        assert!(errors.len() == 1 && errors[0].contains("line 8"), "{errors:?}");
        assert_eq!(
            [Control::KeyW, Control::KeyB, Control::KeyZ].map(|it| settings.bindings.action(it)),
            [Action::Jump, Action::Boost, Action::Rewind].map(Some)
        );
    }

    #[test]
    fn one_bad_value_keeps_the_others_and_the_file() {
        for (right, wrong, words) in [
            ("volume", "volumm", ["line 2", "`volume`"]),
            ("20.0", "9,81", ["line 2", "9.81"]),
            ("20.0", "\"20\"", ["line 2", "quotes"]),
            ("20.0", "-5", ["line 2", "from 0 to 100"]),
            ("KeyW", "Spce", ["line 6", "`Space`"]),
            ("volume", "version = 2\nloudness", ["settings.toml", "newer version"]),
        ] {
            let text = CLEAN.replace(right, wrong);
            let (folder, file) = file_with(text.as_bytes());
            let (settings, errors) = file.load();
            assert!(settings.invert_y && settings.name == "Zoë", "{text}");
            assert!(
                errors.len() == 1 && words.iter().all(|word| errors[0].contains(word)),
                "{errors:?}"
            );
            assert!(file.save(&Settings::default(), &settings).is_err());
            assert_eq!(std::fs::read_to_string(folder.path().join("settings.toml")).unwrap(), text);
        }
    }
}
