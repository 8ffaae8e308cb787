//! Verifies the stored runs that have never been replayed, on a background task.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use crate::city::City;
use crate::game::feedback::Feedback;
use crate::loading::BackgroundTask;
use crate::records::{Board, Fingerprint, Store};

pub struct RunVerifier {
    /// Each file that has been replayed, and whether its run holds.
    results: Receiver<(Fingerprint, PathBuf, bool)>,
    remaining: usize,
}

impl RunVerifier {
    pub fn start(board: &Board, store: Store, city: Arc<City>) -> Self {
        let (pending, (sender, results)) = (board.pending(), channel());
        let remaining = pending.len();
        if remaining > 0 {
            // Sending fails once the player has left the city, which ends the task.
            BackgroundTask::start(move |_| {
                pending.into_iter().try_for_each(|(fingerprint, path)| {
                    let holds = store.verify(&path, fingerprint, &city);
                    sender.send((fingerprint, path, holds))
                })
            });
        }
        Self { results, remaining }
    }

    pub fn is_busy(&self) -> bool {
        self.remaining > 0
    }

    /// Puts the verdicts that have arrived on `board`, and warns of each run that does not hold.
    /// Returns whether there were any.
    pub fn poll(&mut self, board: &mut Board, feedback: &mut Feedback) -> bool {
        let before = self.remaining;
        for (fingerprint, path, holds) in self.results.try_iter() {
            self.remaining -= 1;
            board.settle(fingerprint, holds);
            if !holds {
                feedback.warn(format_args!(
                    "{}: this run does not hold, so it is not ranked; `grapnel verify` says why",
                    path.display()
                ));
            }
        }
        self.remaining < before
    }
}
