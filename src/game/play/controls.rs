//! What a key, a button or the mouse does during play.

use std::borrow::Cow;

use super::{Activity, PlayMode};
use crate::game::input::InputEvent;
use crate::game::menu::Screen;
use crate::game::{GameContext, Transition};
use crate::school::Drill;
use crate::settings::{Action, Control};
use crate::sim::Buttons;

impl PlayMode {
    pub fn handle(&mut self, event: InputEvent, context: &mut GameContext) -> Option<Transition> {
        match event {
            // Whatever the bindings say, Esc gives the cursor back.
            InputEvent::Press(Control::Escape, _) => return self.press(Action::Pause, context),
            InputEvent::Press(control, Some(action)) => {
                if let Some(transition) = self.press(action, context) {
                    return Some(transition);
                }
                self.set_control(control, true, context)
            }
            InputEvent::Release(control) => self.set_control(control, false, context),
            InputEvent::MouseMotion(counts) => self.input.move_mouse(counts),
            InputEvent::Scroll(notches) => self.input.scroll(notches),
            InputEvent::Press(_, None) | InputEvent::PointerMoved(_) | InputEvent::Step { .. } => {}
        }
        None
    }

    pub fn release_controls(&mut self, keeps_ropes: bool, context: &GameContext) {
        let held = context.session.state.command.buttons;
        self.input.reset(if keeps_ropes { held } else { Buttons::default() });
    }

    fn set_control(&mut self, control: Control, down: bool, context: &GameContext) {
        let mut settings = Cow::Borrowed(&context.profile.settings);
        // One-button play never has two ropes out, so that drill gives each hook its own button.
        if matches!(&self.activity, Activity::Drill(drill) if drill.lesson.drill == Drill::TwoHooks)
        {
            settings.to_mut().one_button = false;
        }
        self.input.set(control, down, &settings);
    }

    fn press(&mut self, action: Action, context: &mut GameContext) -> Option<Transition> {
        let is_whole_run = self.is_whole_run();
        match (action, &mut self.activity) {
            (Action::Restart, _) => return Some(Transition::Restart),
            (Action::Pause, Activity::Test(_)) => return Some(Transition::BackToEditor),
            (Action::Pause, _) => return Some(Transition::ShowMenu(Screen::Pause)),
            (Action::Map, Activity::Roam(_)) => return Some(Transition::ShowMenu(Screen::Map)),
            (Action::Map, Activity::Race) => {
                context.feedback.notices.show("The map is for free roam")
            }
            (Action::Interact, Activity::Roam(roam)) => return roam.start_course(),
            (Action::Scoreboard, _) if is_whole_run => {
                return Some(Transition::ShowMenu(Screen::Scoreboard(
                    context.session.start.clone(),
                )));
            }
            (Action::DropRing, Activity::Test(test)) => test.drop_ring(context),
            _ => self.stop_waiting(),
        }
        None
    }
}
