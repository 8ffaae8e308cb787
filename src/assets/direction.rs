//! `look.toml`: an artist's direction of the light, the grade, and what dresses each district.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use glam::{Quat, Vec3};
use serde::Deserialize;

use super::{Folder, Inventory, Problem};
use crate::files::{self, TomlFile};

const FILE: &str = "look.toml";

#[derive(Clone, Default, PartialEq)]
pub struct Direction {
    pub mood: Mood,
    pub districts: BTreeMap<Quarter, Choices>,
}

/// A district, as an artist names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quarter {
    Downtown,
    Avenues,
    Midtown,
    OldTown,
    Park,
}

/// The names that a district is kept to. A role of which it names none takes any.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    pub scans: Vec<String>,
    pub props: Vec<String>,
}

/// One number of the [`Mood`].
pub struct Dial {
    pub key: &'static str,
    pub range: RangeInclusive<f32>,
    pub step: f32,
    pub value: fn(&mut Mood) -> &mut f32,
}

/// Declares each number once: its default, its range and its step.
macro_rules! mood {
    ($($(#[$about:meta])* $key:ident = $default:literal, $range:expr, $step:literal;)*) => {
        /// The numbers that apply at once, with nothing to bake.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Mood {
            $($(#[$about])* pub $key: f32,)*
        }

        impl Default for Mood {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        pub const DIALS: &[Dial] = &[$(Dial { key: stringify!($key), range: $range, step: $step, value: |mood| &mut mood.$key },)*];

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written {
            $($key: Option<toml::Spanned<f32>>,)*
            #[serde(default)]
            districts: BTreeMap<Quarter, Choices>,
        }

        impl Written {
            fn numbers(&self) -> impl Iterator<Item = &Option<toml::Spanned<f32>>> {
                [$(&self.$key,)*].into_iter()
            }
        }
    };
}

mood! {
    /// Degrees from straight down the main avenue, behind a player at the start.
    sun_bearing = 8.0, -180.0..=180.0, 1.0;
    /// The least elevation of the sunlight (degrees). Much lower leaves every street in shade.
    sun_lift = 20.0, 2.0..=85.0, 1.0;
    /// These two multiply the fog's density and its height.
    fog = 1.0, 0.0..=8.0, 0.1;
    fog_height = 1.0, 0.1..=3.0, 0.05;
    /// In stops.
    exposure = 0.0, -3.0..=3.0, 0.1;
    contrast = 1.0, 0.5..=1.6, 0.02;
    saturation = 1.0, 0.0..=2.0, 0.05;
    warmth = 0.0, -1.0..=1.0, 0.05;
    grime = 1.0, 0.0..=3.0, 0.1;
    /// The share of rooms that are lit after dark.
    lit_windows = 0.3, 0.0..=1.0, 0.02;
}

impl Quarter {
    pub const ALL: [Self; 5] =
        [Self::Downtown, Self::Avenues, Self::Midtown, Self::OldTown, Self::Park];

    pub fn key(self) -> &'static str {
        ["downtown", "avenues", "midtown", "old_town", "park"][self as usize]
    }
}

impl Direction {
    /// `None` if the file has a mistake.
    pub fn read(
        folder: &Folder,
        inventory: &Inventory,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let Some(path) = folder.root().map(|root| root.join(FILE)).filter(|path| path.exists())
        else {
            return Some(Self::default());
        };
        let direction = Problem::or_default(
            TomlFile::read(&path).and_then(|file| Self::parse(&file)).map(Some),
            &path,
            problems,
        )?;
        let scans: Vec<String> = inventory
            .scans
            .iter()
            .map(|(_, scan)| scan.name.clone())
            .chain(super::builtin::names())
            .collect();
        let props: Vec<String> =
            inventory.props.iter().map(|(_, file)| super::prop::name_of(file)).collect();
        for choices in direction.districts.values() {
            problems.extend(unknown(&choices.scans, &scans, &path).chain(unknown(
                &choices.props,
                &props,
                &path,
            )));
        }
        Some(direction)
    }

    fn parse(file: &TomlFile) -> Result<Self> {
        let (written, mut mood) = (file.parse::<Written>()?, Mood::default());
        for (dial, number) in DIALS.iter().zip(written.numbers()) {
            let Some(number) = number else { continue };
            if !dial.range.contains(number.get_ref()) {
                return Err(file.fault(
                    number.span(),
                    format_args!("must be from {} to {}", dial.range.start(), dial.range.end()),
                ));
            }
            *(dial.value)(&mut mood) = *number.get_ref();
        }
        Ok(Self { mood, districts: written.districts })
    }
}

fn unknown<'a>(
    names: &'a [String],
    known: &'a [String],
    path: &'a Path,
) -> impl Iterator<Item = Problem> {
    names.iter().filter(|name| !known.contains(name)).map(|name| {
        let hint = files::nearest(name, known.iter().map(String::as_str))
            .map(|near| format!("; the nearest is `{near}`"));
        Problem::warning(
            path,
            format_args!("nothing is called `{name}`{}", hint.unwrap_or_default()),
        )
    })
}

impl Mood {
    /// How far the sky is turned from where it was baked, with its sun behind the start.
    pub fn sky_turn(&self) -> Quat {
        Quat::from_rotation_y((Self::default().sun_bearing - self.sun_bearing).to_radians())
    }

    /// The way that light comes from, for a sky whose sun is towards `sun`.
    pub fn sunward(&self, sun: Vec3) -> Vec3 {
        let (rise, level) = sun.y.asin().max(self.sun_lift.to_radians()).sin_cos();
        self.sky_turn() * (sun.with_y(0.0).normalize_or(Vec3::X) * level).with_y(rise)
    }

    /// Writes the numbers that differ from `before` into `look.toml`, and keeps all else that is in
    /// it. A file with a mistake is left as it is.
    pub fn save(mut self, mut before: Self, folder: &Folder) -> Result<PathBuf> {
        let path = folder.made()?.join(FILE);
        let file =
            if path.exists() { TomlFile::read(&path)? } else { TomlFile::from_bytes(&path, b"") };
        Direction::parse(&file)?;
        let mut document: toml_edit::DocumentMut =
            file.text().parse().map_err(|error| anyhow!("{}: {error}", path.display()))?;
        for dial in DIALS {
            let number = *(dial.value)(&mut self);
            if number != *(dial.value)(&mut before) {
                let mut value =
                    toml_edit::Value::from((f64::from(number) * 1000.0).round() / 1000.0);
                if let Some(old) = document.get(dial.key).and_then(toml_edit::Item::as_value) {
                    value.decor_mut().clone_from(old.decor());
                }
                document[dial.key] = value.into();
            }
        }
        files::write_atomically(&path, document.to_string().as_bytes()).map(|()| path)
    }
}

impl Dial {
    pub fn get(&self, mut mood: Mood) -> f32 {
        *(self.value)(&mut mood)
    }

    /// To the nearest step within its range.
    pub fn set(&self, mood: &mut Mood, value: f32) {
        let stepped = ((value / self.step).round() * self.step * 1000.0).round() / 1000.0;
        *(self.value)(mood) = stepped.clamp(*self.range.start(), *self.range.end()) + 0.0;
    }
}
