//! Work on another thread, which says how far it has got.
//!
//! Threads are used again. Each new one would get a heap of its own from the allocator, and leave
//! tens of megabytes in it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

pub struct BackgroundTask<T> {
    outcome: Arc<Mutex<Option<thread::Result<T>>>>,
    progress: Arc<Mutex<(f32, String)>>,
}

/// Is told the share that is done, and what is being done now.
pub type ProgressReporter<'a> = &'a dyn Fn(f32, &str);

type Runner = Sender<Box<dyn FnOnce() + Send>>;

static IDLE: Mutex<Vec<Runner>> = Mutex::new(Vec::new());

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn start(work: impl FnOnce(ProgressReporter) -> T + Send + 'static) -> Self {
        let task = Self { outcome: Arc::default(), progress: Arc::default() };
        let (outcome, progress) = (task.outcome.clone(), task.progress.clone());
        let runner = lock(&IDLE).pop().unwrap_or_else(new_runner);
        let same_runner = runner.clone();
        let job = move || {
            let tell = |share: f32, doing: &str| *lock(&progress) = (share, doing.to_owned());
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&tell)));
            lock(&IDLE).push(same_runner);
            *lock(&outcome) = Some(result);
        };
        runner.send(Box::new(job)).expect("a runner lasts as long as there is a way to reach it");
        task
    }

    pub fn progress(&self) -> (f32, String) {
        lock(&self.progress).clone()
    }

    /// Its result, once, when there is one. It never waits.
    pub fn take(&self) -> Option<T> {
        let result = lock(&self.outcome).take()?;
        Some(result.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }
}

fn new_runner() -> Runner {
    let (runner, jobs): (Runner, _) = mpsc::channel();
    thread::spawn(|| jobs.into_iter().for_each(|job| job()));
    runner
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
