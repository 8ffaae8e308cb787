//! Changes to a look's text, one key at a time. Everything else in the text is kept, comments too.

use anyhow::{Result, anyhow};
use glam::Vec3;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::{CityKey, DistrictName, Look};
use crate::files::TomlFile;

/// Sets or removes one key.
#[derive(Clone)]
pub struct Edit {
    /// The tables that lead to the key, and then the key.
    pub path: Vec<String>,
    /// `Item::None` removes the key.
    item: Item,
}

/// The part of the city that a style applies to.
#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    Everywhere,
    District(DistrictName),
    Building(CityKey, String),
}

impl Scope {
    /// The path of the style's table.
    pub fn path(&self) -> Vec<String> {
        match self {
            Self::Everywhere => vec!["everywhere".into()],
            Self::District(district) => vec!["districts".into(), district.key().into()],
            Self::Building(city, building) => city.path("buildings", building),
        }
    }
}

impl CityKey {
    /// The path of the table `name` in one of the city's `buildings`, `props` or `cameras`.
    pub fn path(self, list: &str, name: &str) -> Vec<String> {
        vec!["cities".into(), self.to_string(), list.into(), name.into()]
    }
}

impl Edit {
    pub fn set(table: &[String], key: &str, value: impl Into<Value>) -> Self {
        Self { item: Item::Value(value.into()), ..Self::remove(table, key) }
    }

    pub fn remove(table: &[String], key: &str) -> Self {
        Self::remove_table([table, &[key.into()]].concat())
    }

    pub fn remove_table(path: Vec<String>) -> Self {
        Self { path, item: Item::None }
    }

    pub fn number(table: &[String], key: &str, number: f32) -> Self {
        Self::set(table, key, rounded(number))
    }

    pub fn point(table: &[String], key: &str, point: Vec3) -> Self {
        Self::set(table, key, Value::from_iter(point.to_array().map(rounded)))
    }

    pub fn color(table: &[String], key: &str, color: [u8; 3]) -> Self {
        Self::set(table, key, color_value(color))
    }

    pub fn colors(table: &[String], key: &str, colors: &[[u8; 3]]) -> Self {
        Self::list(table, key, colors.iter().copied().map(color_value))
    }

    /// Sets a list, or removes its key if the list is empty.
    pub fn list(
        table: &[String],
        key: &str,
        values: impl IntoIterator<Item = impl Into<Value>>,
    ) -> Self {
        let values = toml_edit::Array::from_iter(values);
        if values.is_empty() { Self::remove(table, key) } else { Self::set(table, key, values) }
    }
}

impl Look {
    /// Returns the look after `edits`, and the edits that undo them.
    pub fn edited(&self, edits: &[Edit]) -> Result<(Self, Vec<Edit>)> {
        let mut document: DocumentMut =
            self.text.parse().map_err(|error| anyhow!("{}: {error}", self.path.display()))?;
        let apply = |edit: &Edit| {
            if edit.item.is_none() {
                keep_comments_of(&mut document, &edit.path);
            }
            let item = replace(document.as_table_mut(), &edit.path, edit.item.clone());
            Edit { path: edit.path.clone(), item }
        };
        let mut undo: Vec<Edit> = edits.iter().map(apply).collect();
        undo.reverse();
        let file = TomlFile::from_bytes(&self.path, document.to_string().as_bytes());
        Ok((Self::parse(&self.path, &file)?, undo))
    }
}

/// Puts `item` at `path` under `table`, and returns what was there. Tables are made as they are
/// needed, and a table that is left with nothing in it is removed.
fn replace(table: &mut dyn TableLike, path: &[String], mut item: Item) -> Item {
    match path {
        [] => Item::None,
        [key] if item.is_none() => table.remove(key).unwrap_or_default(),
        [key] => match table.get_mut(key) {
            Some(old) => {
                if let (Item::Value(old), Item::Value(new)) = (&*old, &mut item) {
                    new.decor_mut().clone_from(old.decor());
                }
                std::mem::replace(old, item)
            }
            None => table.insert(key, item).unwrap_or_default(),
        },
        [key, rest @ ..] => {
            if !table.contains_key(key) {
                let mut new = Table::new();
                new.set_implicit(true);
                table.insert(key, Item::Table(new));
            }
            let Some(inner) = table.get_mut(key) else { return Item::None };
            let has_comment = inner.as_table().is_some_and(has_comment);
            let Some(inner) = inner.as_table_like_mut() else { return Item::None };
            let old = replace(inner, rest, item);
            if inner.is_empty() && !has_comment {
                table.remove(key);
            }
            old
        }
    }
}

/// Comments above a key or beside its value would be removed with it, so they are copied to above the
/// table's next value, or else to the end of the text.
fn keep_comments_of(document: &mut DocumentMut, path: &[String]) -> Option<()> {
    let (name, tables) = path.split_last()?;
    let table = tables
        .iter()
        .try_fold(document.as_table_mut(), |table, key| table.get_mut(key)?.as_table_mut())?;
    let (key, item) = table.get_key_value(name)?;
    let text = |raw: Option<&toml_edit::RawString>| {
        raw.and_then(|it| it.as_str()).unwrap_or_default().to_owned()
    };
    let (above, beside) =
        (text(key.leaf_decor().prefix()), text(item.as_value()?.decor().suffix()));
    let comments = if beside.contains('#') { format!("{above}{}\n", beside.trim()) } else { above };
    if !comments.contains('#') {
        return None;
    }
    let next = table
        .iter_mut()
        .skip_while(|(key, _)| key.get() != name)
        .skip(1)
        .find(|(_, item)| item.is_value());
    if let Some((mut key, _)) = next {
        let own = text(key.leaf_decor().prefix());
        key.leaf_decor_mut().set_prefix(comments + &own);
    } else {
        let trailing = text(Some(document.trailing()));
        document.set_trailing(comments + &trailing);
    }
    Some(())
}

fn has_comment(table: &Table) -> bool {
    let around = [table.decor().prefix(), table.decor().suffix()];
    around.into_iter().flatten().any(|text| text.as_str().is_some_and(|text| text.contains('#')))
}

/// Rounds to a thousandth. Adding zero turns -0.0 into 0.0.
fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0 + 0.0
}

fn color_value(color: [u8; 3]) -> Value {
    Value::from_iter(color.map(i64::from))
}

#[test]
fn removing_a_key_keeps_its_comments() {
    let path = std::path::Path::new("look.toml");
    let look = Look::parse(
        path,
        &TomlFile::from_bytes(path, b"# Notes\nsky = \"night\" # dark\nfog = 2\n"),
    )
    .unwrap();
    let without = |keys: &[&str]| {
        look.edited(&Vec::from_iter(keys.iter().map(|key| Edit::remove(&[], key)))).unwrap().0.text
    };
    assert_eq!(
        [without(&["sky"]), without(&["sky", "fog"])],
        ["# Notes\n# dark\nfog = 2\n", "# Notes\n# dark\n"]
    );
}
