//! The styles of window that can be painted on a facade, as looks and override files name them.

use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum WindowStyle {
    /// No painted windows: a blank wall, or a scan that has its own.
    None,
    /// A narrow white window between a stone sill and lintel.
    Sash,
    /// Wide dark casements under a transom.
    Casement,
    /// Vertical strips of glass and metal between piers.
    Pier,
    /// Horizontal bands of glass.
    Ribbon,
    /// Large deep-set squares.
    Grid,
    /// Mirror glass from edge to edge.
    Curtain,
    /// A ground-floor shop front. Every facade gets one, so it cannot be chosen.
    #[serde(skip)]
    Shop,
}
