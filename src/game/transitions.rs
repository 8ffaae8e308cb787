//! Changes of mode, and opening and closing menus.

use super::editor::{EditorMode, Test, TestKind};
use super::menu::Screen;
use super::play::{Activity, PlayMode};
use super::replay::ReplayMode;
use super::studio::{StudioMode, Suspended};
use super::title::TitleMode;
use super::{Destination, Game, GameEvent, Mode, Opening, Request, Transition};
use crate::city::Slot;

impl Game {
    pub(super) fn apply(&mut self, transition: Option<Transition>) {
        match transition {
            None => {}
            Some(Transition::ShowMenu(screen)) => self.show(screen),
            Some(Transition::Restart) => self.restart(),
            Some(Transition::Open(opening)) => self.open(opening),
            Some(Transition::Practise(tip)) => self.practise(tip),
            Some(Transition::Test(kind)) => self.test(kind),
            Some(Transition::BackToEditor) => self.back_to_editor(),
            Some(Transition::TakeOver) => self.take_over(),
            Some(Transition::CloseStudio) => self.close_tools(),
        }
    }

    pub(super) fn go_to(&mut self, destination: Destination) {
        if destination.city == self.context.session.city.id {
            self.open(destination.opening);
        } else {
            self.close_tools();
            // Runs that are opened together are all raced, so they share one request.
            if let Some(Request::Travel(Destination { city, opening: Opening::Race(runs) })) =
                self.context.requests.last_mut()
                && let (true, Opening::Race(more)) =
                    (*city == destination.city, &destination.opening)
            {
                return runs.extend(more.iter().cloned());
            }
            self.context.requests.push(Request::Travel(destination));
        }
    }

    /// Closes every menu, and enters the mode that `opening` names.
    pub(super) fn open(&mut self, opening: Opening) {
        self.close_tools();
        let custom = match &opening {
            Opening::Custom(course) => Some(course.place_in(&self.context.session.city)),
            _ => None,
        };
        // A course with a fault opens in the editor, which shows where the fault is.
        if let (Some(Err(error)), Opening::Custom(course)) = (&custom, &opening) {
            self.context.feedback.warn(error);
            return self.open(Opening::Edit(Some(course.clone())));
        }
        self.close_menus();
        let context = &mut self.context;
        if matches!(opening, Opening::Title | Opening::Play(_)) {
            context.progress.remember_city();
        }
        context.coaching = None;
        let input = std::mem::take(&mut self.mode).into_input();
        self.mode = match opening {
            Opening::Title => Mode::Title(TitleMode::enter(context)),
            Opening::Play(index) => {
                let course = index.map(|index| context.progress.course(Slot::Numbered(index)));
                Mode::Play(PlayMode::start(course, input, context))
            }
            Opening::Daily => {
                let course = context.progress.course(Slot::Daily);
                Mode::Play(PlayMode::start(Some(course), input, context))
            }
            Opening::Custom(_) => {
                Mode::Play(PlayMode::start(custom.and_then(Result::ok), input, context))
            }
            Opening::Edit(course) => Mode::Editor(EditorMode::enter(course, context).into()),
            Opening::Race(runs) => Mode::Play(PlayMode::race(runs, input, context)),
            Opening::Drill(lesson) => Mode::Play(PlayMode::drill(lesson, input, context)),
            Opening::Watch(run) => Mode::Replay(ReplayMode::enter(run, context)),
        };
        if matches!(self.mode, Mode::Title(_)) {
            self.show(if self.context.profile.is_new { Screen::Welcome } else { Screen::Title });
        }
        // An asset that has not been given a role yet is asked about again, so that it is not lost.
        for _ in 0..self.context.imports.awaiting_role.len() {
            self.show(Screen::Install);
        }
    }

    pub(super) fn restart(&mut self) {
        match &mut self.mode {
            &mut Mode::Play(PlayMode { activity: Activity::Test(Test { kind, .. }), .. }) => {
                self.test(kind)
            }
            Mode::Play(play @ PlayMode { activity: Activity::Drill(_), .. }) => {
                play.restart_drill(&mut self.context);
                self.close_menus();
            }
            Mode::Play(PlayMode { activity: Activity::Practice(practice), .. }) => {
                let tip = practice.tip;
                self.practise(tip)
            }
            _ => self.open(Opening::playing(self.context.session.course.as_deref())),
        }
    }

    /// Flies the editor's course, or starts a test again. The editor waits inside the play mode.
    pub(super) fn test(&mut self, kind: TestKind) {
        let (editor, input) = match std::mem::take(&mut self.mode) {
            Mode::Editor(editor) => (editor, Default::default()),
            Mode::Play(PlayMode { activity: Activity::Test(test), input, .. }) => {
                (test.editor, input)
            }
            other => return self.mode = other,
        };
        self.close_menus();
        self.mode = match editor.course_for(kind, &self.context) {
            Ok(course) => {
                Mode::Play(PlayMode::test(course, Test { editor, kind }, input, &mut self.context))
            }
            Err(fault) => {
                self.context.feedback.notices.show(format!("Not yet: {fault}"));
                Mode::Editor(editor)
            }
        };
    }

    pub(super) fn back_to_editor(&mut self) {
        let Mode::Play(play) = &mut self.mode else { return };
        let Some(Test { mut editor, kind }) = play.take_test() else { return };
        editor.resume(kind, &mut self.context);
        self.mode = Mode::Editor(editor);
        self.close_menus();
    }

    /// Puts the player back in the coached run, a moment before the tip with this index.
    pub(super) fn practise(&mut self, tip: usize) {
        if let Some(play) = PlayMode::practice(tip, &mut self.context) {
            self.mode = Mode::Play(play);
            self.close_menus();
        }
    }

    /// Hands the run that is being watched to the player, who gets ready on the pause screen.
    pub(super) fn take_over(&mut self) {
        let Mode::Replay(replay) = &mut self.mode else { return };
        if replay.hand_over(&mut self.context) {
            self.mode = Mode::Play(PlayMode::take_over(&mut self.context));
            self.close_menus();
            self.context.feedback.events.log(GameEvent::TakenOver);
            self.pause();
        }
    }

    /// Freezes the frame for the profiler, if it has asked. The game pauses under it.
    pub(super) fn freeze_if_asked(&mut self) {
        if std::mem::take(&mut self.profiler.wants_to_freeze) {
            self.profiler.freeze(self.frame(), &mut self.context);
            self.mode.release_controls(true, &mut self.context);
            self.pause();
        }
    }

    pub(super) fn toggle_studio(&mut self) {
        self.profiler.unfreeze(&mut self.context);
        if matches!(self.mode, Mode::Studio(_)) {
            return self.close_tools();
        }
        self.pause();
        self.key_repeat.cancel();
        let eye = self.frame().eye;
        let suspended = Suspended {
            mode: std::mem::take(&mut self.mode),
            menus: std::mem::take(&mut self.menus),
        };
        self.mode = Mode::Studio(StudioMode::enter(eye, suspended).into());
        self.context.feedback.events.log(GameEvent::Studio { open: true });
    }

    /// Lets a frozen frame go, and goes back to the mode and menus that the studio was opened from.
    pub(super) fn close_tools(&mut self) {
        self.profiler.unfreeze(&mut self.context);
        match std::mem::take(&mut self.mode) {
            Mode::Studio(studio) => {
                Suspended { mode: self.mode, menus: self.menus } = studio.leave(&mut self.context);
                self.key_repeat.cancel();
                self.context.feedback.events.log(GameEvent::Studio { open: false });
            }
            other => self.mode = other,
        }
    }

    /// Opens the pause menu, unless a menu or the studio already holds the game.
    pub(super) fn pause(&mut self) {
        if !self.menus.is_open() && !matches!(self.mode, Mode::Studio(_)) {
            self.show(Screen::Pause);
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        if !self.menus.is_open() {
            // A pause in mid-swing does not drop the rope, but a finish does.
            self.mode.release_controls(!matches!(screen, Screen::Results), &mut self.context);
        }
        if matches!(screen, Screen::UserCourses) {
            let (courses, problems) = self.context.library().list();
            self.context.user_courses = courses;
            problems.into_iter().for_each(|problem| self.context.feedback.warn(problem));
        }
        self.menus.push(screen);
        self.log_menu();
    }

    /// Closes the top menu, if it is one that can be closed.
    pub(super) fn back(&mut self) {
        let Some(closed) = self.menus.pop() else { return };
        if matches!(closed, Screen::Install) {
            self.context.imports.awaiting_role.pop();
        }
        self.key_repeat.cancel();
        self.log_menu();
    }

    /// An arrow that was held in a menu must not go on repeating in the mode.
    fn close_menus(&mut self) {
        self.menus.clear();
        self.key_repeat.cancel();
    }

    pub(super) fn log_menu(&mut self) {
        let event = self.menu().map_or(GameEvent::Resumed, |menu| menu.event());
        self.context.feedback.events.log(event);
    }
}
