//! Runs a job on its own thread, and lets the frame loop poll for its progress and its result.
//!
//! Jobs do not go to rayon's pool. Some block on the network or last as long as a city, and two of
//! those would fill the pool on a two-core machine. A job may still use rayon for its own loops.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

/// A handle to a running job. Dropping the handle lets the job finish and discards its result.
pub struct BackgroundTask<T> {
    result: Receiver<thread::Result<T>>,
    progress_updates: Receiver<(f32, String)>,
    latest_progress: RefCell<(f32, String)>,
}

/// A job calls this with the fraction that is done and a description of its current step.
pub type ProgressReporter<'a> = &'a dyn Fn(f32, &str);

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn start(job: impl FnOnce(ProgressReporter) -> T + Send + 'static) -> Self {
        let (result_sender, result) = channel();
        let (progress_sender, progress_updates) = channel();
        thread::spawn(move || {
            // A send fails only if the handle was dropped, and then nobody wants the message.
            let report = |fraction, step: &str| _ = progress_sender.send((fraction, step.into()));
            _ = result_sender.send(panic::catch_unwind(AssertUnwindSafe(|| job(&report))));
        });
        Self { result, progress_updates, latest_progress: RefCell::default() }
    }

    /// The fraction and the step that the job last reported.
    pub fn progress(&self) -> (f32, String) {
        if let Some(update) = self.progress_updates.try_iter().last() {
            self.latest_progress.replace(update);
        }
        self.latest_progress.borrow().clone()
    }

    /// Returns the result once, when the job has finished, and never blocks. If the job panicked,
    /// the panic resumes on the calling thread.
    pub fn take(&self) -> Option<T> {
        let result = self.result.try_recv().ok()?;
        Some(result.unwrap_or_else(|payload| panic::resume_unwind(payload)))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn wait_for<T: Send + 'static>(task: &BackgroundTask<T>) -> T {
        let poll = |_| {
            thread::sleep(Duration::from_millis(10));
            task.take()
        };
        (0..6000).find_map(poll).expect("the job did not finish")
    }

    #[test]
    fn a_job_finishes_while_more_jobs_than_cores_are_blocked() {
        let blocked_job = |_| {
            let (release, released) = channel::<()>();
            (release, BackgroundTask::start(move |_| released.recv()))
        };
        let blocked: Vec<_> = (0..=rayon::current_num_threads()).map(blocked_job).collect();
        let task = BackgroundTask::start(|progress| {
            progress(0.25, "first step");
            progress(0.5, "second step");
            rayon::join(|| 1, || 2)
        });
        assert_eq!(wait_for(&task), (1, 2));
        assert_eq!(task.take(), None);
        for _ in 0..2 {
            assert_eq!(task.progress(), (0.5, "second step".into()));
        }
        assert!(blocked.iter().all(|(_, task)| task.take().is_none()));
    }

    #[test]
    #[should_panic(expected = "the job's own message")]
    fn a_panic_in_a_job_reaches_the_caller() {
        wait_for::<()>(&BackgroundTask::start(|_| panic!("the job's own message")));
    }
}
