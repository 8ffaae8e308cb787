//! The styles of window that can be painted on a facade, as an override file names them.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// A narrow white window between a stone sill and lintel.
    Sash,
    /// Wide dark casements under a transom.
    Casement,
    /// Upright strips of glass and metal between piers.
    Pier,
    /// Level bands of glass.
    Ribbon,
    /// Large deep-set squares.
    Grid,
    /// Mirror glass from edge to edge.
    Curtain,
    /// For a scan that has windows of its own.
    None,
    #[serde(skip)]
    Shop,
}
