//! The play mode's menus: the pause screen and the results.

use super::PlayMode;
use crate::city::{Slot, course_count};
use crate::game::menu::{Item, MenuAction, Page, Screen, pages};
use crate::game::{GameContext, Opening, title};
use crate::records::UserCourse;
use crate::settings::Adjust;
use crate::ui::Row;

impl PlayMode {
    pub fn pause_page<'a>(&self, context: &'a GameContext) -> Page<'a> {
        let mut items = vec![Item::action("Restart", MenuAction::Restart)];
        if self.test.is_some() {
            items.insert(0, Item::action("Resume", MenuAction::Back));
            items.push(Item::action("Back to the editor", MenuAction::BackToEditor));
            return Page::new("Paused", items);
        }
        if let Some(course) = &context.session.course {
            let progress = &context.progress;
            let challenger = progress.challenge.as_ref().map(|run| run.header.name.clone());
            let rival = challenger.unwrap_or_else(|| context.profile.settings.ghost.show());
            items.push(Item::new(Row::new("Ghost").with_stepper(rival), MenuAction::StepGhost));
            items.push(Item::link("Scoreboard", Screen::Scoreboard(course.clone())));
            let ace_run = progress.medal_worker.ace_run(course.id.slot).run().cloned();
            items.extend(ace_run.map(|run| Item::open("Watch the autopilot", Opening::Watch(run))));
            if course.data.city.edition.layout().has_set_pieces {
                let copy = UserCourse::new(course.data.clone().rounded());
                items.push(Item::open("Edit a copy", Opening::Edit(Some(copy.into()))));
            }
        }
        pages::pause(items, context)
    }

    pub fn results_page<'a>(&'a self, context: &'a GameContext) -> Page<'a> {
        let course = &context.session.start;
        let mut items = vec![Item::action("Go again", MenuAction::Restart)];
        if self.test.is_some() {
            items.insert(0, Item::action("Back to the editor", MenuAction::BackToEditor));
        } else {
            let next =
                course.id.slot.number().filter(|&it| it < course_count(course.data.city.edition));
            items.extend(next.map(|next| Item::play(Row::new("Next course"), Some(next))));
            let is_todays = course.id.slot == Slot::Daily
                && course.data.city == context.progress.daily.day.city();
            items.extend(is_todays.then(title::pages::copy_daily_item));
            let finished = self.attempt.finished.clone();
            items.extend(finished.map(|run| Item::open("Watch this run", Opening::Watch(run))));
            items.extend([
                Item::link("Scoreboard", Screen::Scoreboard(course.clone())),
                pages::courses::link(context),
                Item::open("Title screen", Opening::Title),
            ]);
        }
        items[0].row.is_major = true;
        Page::new("Finished", items).with_results(self.results(context))
    }
}
