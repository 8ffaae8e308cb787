//! The styles of window that can be painted on a facade, as an override file names them.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WindowStyle {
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
    /// No painted windows, for a scan that has its own.
    None,
    /// A ground-floor shop front. Every facade gets one, so it cannot be chosen.
    #[serde(skip)]
    Shop,
}
