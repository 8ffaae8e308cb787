//! The editor's menu: tests, the course's name, sky and order, and sharing it.

use strum::VariantArray;

use super::{EditorMode, TestKind, names};
use crate::city::CourseSky;
use crate::game::key_repeat::wrap_index;
use crate::game::menu::{Item, MenuAction, Page, Screen};
use crate::game::{GameContext, Opening};
use crate::records::UserCourse;
use crate::ui::{Card, Row};

#[derive(Clone, Copy)]
pub enum EditorAction {
    /// Steps the ring that a test starts from.
    StepTestRing,
    /// Opens the box to type a name in, or steps to a suggested one.
    Name,
    StepSky,
    StepOrder,
    Undo,
    Redo,
}

impl EditorMode {
    pub fn page<'a>(&'a self, context: &'a GameContext) -> Page<'a> {
        let course = self.course();
        let stepper = |label: &str, value: &str, action| {
            Item::new(Row::new(label).with_stepper(value), MenuAction::Edit(action))
        };
        let mut items = vec![
            Item::action("Resume", MenuAction::Back),
            Item::action("Test from the start", MenuAction::Test(TestKind::FromStart)),
        ];
        if let TestKind::FromRing(index) = self.ring_test() {
            items.push(stepper(
                "Test from ring",
                &(index + 1).to_string(),
                EditorAction::StepTestRing,
            ));
        }
        let order = if course.any_order { "any order" } else { "in order" };
        items.extend([
            Item::action("Swing and drop rings", MenuAction::Test(TestKind::DropRings)),
            stepper("Name", &course.name, EditorAction::Name),
            stepper("Sky", course.sky.name(), EditorAction::StepSky),
            stepper("Rings", order, EditorAction::StepOrder),
            Item::action("Undo", MenuAction::Edit(EditorAction::Undo)),
            Item::action("Redo", MenuAction::Edit(EditorAction::Redo)),
        ]);
        let shareable = self.draft.playable.as_ref().map(|it| UserCourse::new(it.data.clone()));
        items.extend(
            shareable.map(|it| Item::action("Copy its code", MenuAction::CopyCode(it.into()))),
        );
        items.extend([
            Item::link("Your courses", Screen::UserCourses),
            Item::link("Settings", Screen::Settings),
            Item::open("Title screen", Opening::Title),
            Item::quit(),
        ]);
        Page::new("Editor", items).with_card(|_, item| {
            let text = match (&item.action, &self.draft.path) {
                (MenuAction::Edit(EditorAction::Name), _) => {
                    "Choose this to type a name, or step it for a suggestion.".into()
                }
                (_, Some(path)) => {
                    format!("{}\n\nSaved in {}", self.status(context).0, path.display())
                }
                (_, None) => self.status(context).0,
            };
            let map = Some((context.session.city.clone(), self.playable()));
            Card { heading: course.name.clone(), text, map, lines: Vec::new() }
        })
    }

    /// The test that the menu's "Test from ring" starts.
    pub fn ring_test(&self) -> TestKind {
        TestKind::from_ring(self.test_ring, self.course())
    }

    /// `by` is 0 if the row was chosen, and 1 or -1 if its value was stepped.
    pub fn run_action(&mut self, action: EditorAction, by: i32, context: &mut GameContext) {
        let (course, step) = (&mut self.draft.course, if by == 0 { 1 } else { by });
        match action {
            EditorAction::StepTestRing => {
                self.test_ring = wrap_index(self.test_ring, by, course.rings.len() - 1)
            }
            EditorAction::Name if by == 0 && !context.profile.on_pad => {
                self.naming = Some(String::new())
            }
            EditorAction::Name => course.name = names::suggestion(),
            EditorAction::StepSky => {
                course.sky = CourseSky::VARIANTS
                    [wrap_index(course.sky as usize, step, CourseSky::VARIANTS.len())]
            }
            EditorAction::StepOrder => course.any_order ^= true,
            EditorAction::Undo => self.draft.undo(context),
            EditorAction::Redo => self.draft.redo(context),
        }
        self.draft.commit(None, context);
    }
}
