//! Tells of what happens: on the screen, in the terminal, as `--events` and by cues for the sound.

use std::fmt::Display;

use serde_json::{Value, json};

use crate::assets::{Problem, Severity};
use crate::audio::Cue;
use crate::console;
use crate::sim::State;
use crate::ui::Notice;

pub struct Herald {
    pub notice: Notice,
    /// What has happened since the window last sounded and shook for it.
    pub cues: Vec<Cue>,
    /// Those not yet printed. `None` without `--events`.
    events: Option<Vec<Value>>,
    prompt: Option<String>,
}

impl Herald {
    pub fn new(prints_events: bool) -> Self {
        let events = prints_events.then(Vec::new);
        Self { notice: Notice::default(), cues: Vec::new(), events, prompt: None }
    }

    /// On the screen alone.
    pub fn tell(&mut self, words: impl Into<String>) {
        self.notice = Notice::new(words);
    }

    pub fn announce(&mut self, words: impl Into<String>, event: Value) {
        self.tell(words);
        self.report(event);
    }

    /// On the screen, and in the terminal. An error is told with its causes.
    pub fn warn(&mut self, trouble: impl Display) {
        let message = format!("{trouble:#}");
        console::tell(format_args!("warning: {message}"));
        self.announce(&message, json!({"event": "warning", "message": message}));
    }

    /// At launch, guesses are told only in the terminal: there may be many, and none is news.
    pub fn tell_of(&mut self, mut problems: Vec<Problem>, is_launch: bool) {
        // The last one told is the one that stays on the screen.
        problems.sort_by_key(|problem| problem.severity == Severity::Error);
        for problem in problems {
            if is_launch && problem.severity == Severity::Warning {
                console::tell(problem);
            } else {
                self.warn(problem.message);
            }
        }
    }

    /// Reports the prompt when it is a new one.
    pub fn follow_prompt(&mut self, prompt: Option<String>) {
        if prompt.is_some() && prompt != self.prompt {
            self.report(json!({"event": "prompt", "text": prompt}));
        }
        self.prompt = prompt;
    }

    pub fn report(&mut self, event: impl serde::Serialize) {
        if let Some(events) = &mut self.events {
            events.push(json!(event));
        }
    }

    /// Prints what has been reported, each with where the ball is now.
    pub fn publish(&mut self, state: &State) {
        for mut event in self.events.iter_mut().flat_map(|events| events.drain(..)) {
            event["t"] = json!(state.seconds());
            event["position"] = json!(state.ball.position);
            event["velocity"] = json!(state.ball.velocity);
            // The game goes on when its listener has left.
            let _ = console::print(event);
        }
    }
}
