//! What each row of a menu does when it is chosen or stepped.

use std::path::PathBuf;
use std::sync::Arc;

use glam::DVec3;

use super::Screen;
use super::setting_rows::SettingRow;
use crate::assets::Role;
use crate::city::Slot;
use crate::game::editor::{EditorAction, TestKind};
use crate::game::progress::rewards::Reward;
use crate::game::{Destination, Opening};
use crate::records::{Run, UserCourse};
use crate::settings::{Action, Preset};

#[derive(Clone)]
pub enum MenuAction {
    Show(Screen),
    Back,
    Open(Opening),
    GoTo(Destination),
    Restart,
    Test(TestKind),
    BackToEditor,
    /// A row of the editor's own menu.
    Edit(EditorAction),
    CopyCode(Arc<UserCourse>),
    CopyDailyResult,
    /// Opens the course whose code is on the clipboard.
    Paste,
    /// Reads a run file, and opens it to be watched or raced.
    OpenRun(PathBuf, fn(Arc<Run>) -> Opening),
    TakeOver,
    /// Saves a copy of a run, or of a run's file, where the player can find it.
    Export(Arc<Run>),
    ExportFile(PathBuf),
    /// Practises the stretch of the coach's tip with this index.
    Practise(usize),
    /// Wears a reward, if it has been earned.
    Wear(Reward),
    /// For a course whose cup needs this many more medals.
    Locked(usize),
    SetWaypoint(DVec3),
    EditName,
    /// Sets the controls at a first launch, and starts school.
    ChoosePreset(Preset),
    StepSetting(&'static SettingRow),
    StepGhost,
    StepMedalGhosts,
    StepSky,
    StepLook,
    Rebind(Action),
    ResetBindings,
    /// Steps the scoreboard from this course to the next or the previous one.
    StepCourse(Slot),
    /// Steps the list of courses from the cup with this index.
    StepCup(usize),
    /// Steps the number in the seed box, or travels to it when chosen.
    Seed,
    AddDigit,
    EraseDigit,
    /// Travels to the city with this seed.
    Travel(u64),
    /// Travels to a city with a random seed.
    TravelAnywhere,
    /// Travels to the same city in another edition.
    StepEdition,
    /// Installs the asset that was last dropped, in this role.
    Install(Role),
    Download,
    OpenFile,
    OpenFolder,
    Quit,
    /// For a row that only informs.
    Nothing,
}
