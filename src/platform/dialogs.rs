//! The operating system's own dialogs: a file picker and an error box.

use std::path::PathBuf;

use rfd::{AsyncFileDialog, FileHandle, MessageDialog, MessageLevel};
use winit::window::Window;

use crate::loading::BackgroundTask;

/// Lets the player choose the files that could otherwise be dropped on the window. Wayland needs
/// this, because winit reports no dropped files there.
#[derive(Default)]
pub struct FilePicker {
    /// Waits for the dialog, while one is open.
    task: Option<BackgroundTask<Vec<FileHandle>>>,
}

impl FilePicker {
    pub fn pick_files(&mut self, parent: &Window) {
        self.show(parent, |dialog| {
            let files =
                dialog.set_title("Open a course, a run, a sky, a scan or a model").pick_files();
            async { files.await.unwrap_or_default() }
        });
    }

    pub fn pick_folder(&mut self, parent: &Window) {
        self.show(parent, |dialog| {
            let folder = dialog.set_title("Open the folder of a scan or a model").pick_folder();
            async { Vec::from_iter(folder.await) }
        });
    }

    /// Returns the chosen paths once, after the dialog has closed.
    pub fn take_paths(&mut self) -> Vec<PathBuf> {
        let Some(chosen) = self.task.as_ref().and_then(BackgroundTask::take) else {
            return Vec::new();
        };
        self.task = None;
        chosen.into_iter().map(PathBuf::from).collect()
    }

    /// Shows a dialog, unless one is already open. macOS needs it to be created on the main thread,
    /// so only the wait for its answer is in the background.
    fn show<Answer>(&mut self, parent: &Window, open: impl FnOnce(AsyncFileDialog) -> Answer)
    where
        Answer: Future<Output = Vec<FileHandle>> + Send + 'static,
    {
        self.task.get_or_insert_with(|| {
            let answer = open(AsyncFileDialog::new().set_parent(parent));
            BackgroundTask::start(|_| pollster::block_on(answer))
        });
    }
}

/// Shows an error to a player who has no terminal, and waits until the box is closed.
pub fn show_error_box(message: &str) {
    let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("Grapnel");
    dialog.set_description(message).show();
}
