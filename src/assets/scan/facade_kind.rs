//! Guesses from a scan's name what kind of facade it is.

use crate::assets::naming::match_keywords;

/// A facade's material, which decides its windows and the buildings that use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum FacadeKind {
    Brick,
    Stone,
    Concrete,
    Tile,
    Cladding,
}

impl FacadeKind {
    pub const ALL: [Self; 5] =
        [Self::Brick, Self::Stone, Self::Concrete, Self::Tile, Self::Cladding];

    pub fn guess(name: &str) -> Self {
        let keywords = [
            ("brick", Self::Brick),
            ("tile terracotta", Self::Tile),
            ("concrete plaster", Self::Concrete),
            ("stone rock marble granite travertine", Self::Stone),
            ("cladding metal steel panel facade glass", Self::Cladding),
        ];
        match_keywords(name, keywords.map(|(words, kind)| (kind, words))).unwrap_or(Self::Concrete)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Whether `name` is one of ambientCG's facades that include their windows, such as `Facade001`.
pub fn is_glazed(name: &str) -> bool {
    name.to_lowercase()
        .strip_prefix("facade")
        .is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}
