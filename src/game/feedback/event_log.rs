//! Prints events as lines of JSON, for `--events`.

use glam::DVec3;
use serde::Serialize;

use super::GameEvent;
use crate::console;
use crate::sim::State;

pub struct EventLog {
    is_enabled: bool,
    /// The events that have not been printed yet.
    pending: Vec<GameEvent>,
    last_prompt: Option<String>,
}

/// An event, with the time and the ball's motion when it is printed.
#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    event: GameEvent,
    t: f64,
    position: DVec3,
    velocity: DVec3,
}

impl EventLog {
    pub fn new(is_enabled: bool) -> Self {
        Self { is_enabled, pending: Vec::new(), last_prompt: None }
    }

    pub fn log(&mut self, event: GameEvent) {
        if self.is_enabled {
            self.pending.push(event);
        }
    }

    /// Takes the prompt that is on screen in each frame, and logs it when it has changed.
    pub fn log_prompt(&mut self, prompt: Option<String>) {
        if prompt != self.last_prompt {
            prompt.iter().for_each(|text| self.log(GameEvent::Prompt { text: text.clone() }));
            self.last_prompt = prompt;
        }
    }

    /// Prints the pending events.
    pub fn flush(&mut self, state: &State) {
        let (t, position, velocity) = (state.seconds(), state.ball.position, state.ball.velocity);
        for event in self.pending.drain(..) {
            let line = serde_json::to_string(&Line { event, t, position, velocity });
            // A failed print is ignored, so that the game goes on when its listener has left.
            let _ = line.map(console::print);
        }
    }
}

#[test]
fn an_event_is_one_flat_object_that_starts_with_its_name() {
    let text = |event| {
        let line = Line { event, t: 0.5, position: DVec3::X, velocity: DVec3::ZERO };
        serde_json::to_string(&line).unwrap()
    };
    let motion = r#""t":0.5,"position":[1.0,0.0,0.0],"velocity":[0.0,0.0,0.0]}"#;
    for (event, start) in [
        (GameEvent::TakenOver, r#"{"event":"taken_over","#),
        (GameEvent::Started { course: None }, r#"{"event":"started","course":null,"#),
        (GameEvent::Ball(crate::sim::Event::Jumped), r#"{"event":"jumped","#),
    ] {
        assert_eq!(text(event), format!("{start}{motion}"));
    }
}
