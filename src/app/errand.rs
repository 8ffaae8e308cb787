//! Work on another thread, which says how far it has got.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

pub struct Errand<T> {
    work: JoinHandle<T>,
    progress: Arc<Mutex<(f32, String)>>,
}

/// Is told the share that is done, and what is being done now.
pub type Progress<'a> = &'a dyn Fn(f32, &str);

impl<T: Send + 'static> Errand<T> {
    pub fn start(work: impl FnOnce(Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Mutex::default());
        let shared = Arc::clone(&progress);
        let tell = move |share: f32, doing: &str| {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = (share, doing.to_owned())
        };
        Self { work: thread::spawn(move || work(&tell)), progress }
    }

    pub fn progress(&self) -> (f32, String) {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_finished(&self) -> bool {
        self.work.is_finished()
    }

    pub fn finish(self) -> T {
        self.work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
