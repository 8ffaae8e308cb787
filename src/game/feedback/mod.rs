//! The game's ways of saying what has happened: notices on screen, warnings in the terminal, the
//! `--events` log, and cues for sound and rumble.

mod cue_queue;
mod event_log;
mod game_event;
mod notices;

use std::fmt::Display;

use cue_queue::CueQueue;
use event_log::EventLog;
pub use game_event::GameEvent;
use notices::Notices;

use crate::assets::{Problem, Severity};
use crate::console;

pub struct Feedback {
    pub notices: Notices,
    pub events: EventLog,
    pub cues: CueQueue,
}

impl Feedback {
    pub fn new(prints_events: bool) -> Self {
        let events = EventLog::new(prints_events);
        Self { notices: Notices::default(), events, cues: CueQueue::default() }
    }

    /// Shows a notice, and logs an event.
    pub fn announce(&mut self, text: impl Into<String>, event: GameEvent) {
        self.notices.show(text);
        self.events.log(event);
    }

    /// Shows a warning on screen and in the terminal, and logs it. An error comes with its causes.
    pub fn warn(&mut self, warning: impl Display) {
        let message = format!("{warning:#}");
        console::tell(format_args!("warning: {message}"));
        self.announce(message.clone(), GameEvent::Warning { message });
    }

    /// The screen holds one notice, so it shows the first warning and counts the others.
    pub fn warn_of_all(&mut self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.warn(warning));
        if let [first, _, ..] = warnings {
            self.notices.show(format!("The first of {} problems: {first}", warnings.len()));
        }
    }

    /// Reports the problems of an asset load. On a scene's first load mere warnings only go to the
    /// terminal, because there may be many and the player has changed nothing.
    pub fn report_problems(&mut self, mut problems: Vec<Problem>, is_first_load: bool) {
        // Errors go last, because the last notice is the one that stays on screen.
        problems.sort_by_key(|problem| problem.severity == Severity::Error);
        for problem in problems {
            if is_first_load && problem.severity == Severity::Warning {
                console::tell(problem);
            } else {
                self.warn(problem.message);
            }
        }
    }
}
