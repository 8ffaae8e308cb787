//! The play mode's menus: the pause screen and the results.

use super::{Activity, PlayMode};
use crate::city::{Slot, course_count};
use crate::game::menu::{Item, MenuAction, Page, Screen, pages};
use crate::game::{GameContext, Opening, title};
use crate::records::UserCourse;
use crate::settings::Adjust;
use crate::ui::Row;

impl PlayMode {
    pub fn pause_page<'a>(&self, context: &'a GameContext) -> Page<'a> {
        let restart = Item::action("Restart", MenuAction::Restart);
        match &self.activity {
            Activity::Race => pages::pause([vec![restart], race_items(context)].concat(), context),
            Activity::Roam(_) => {
                pages::pause(vec![restart, Item::link("Map", Screen::Map)], context)
            }
            Activity::Drill(drill) => drill.pause_page(),
            Activity::Practice(practice) => practice.pause_page(context),
            Activity::Test(_) => {
                let back = Item::action("Back to the editor", MenuAction::BackToEditor);
                Page::new("Paused", vec![Item::action("Resume", MenuAction::Back), restart, back])
            }
        }
    }

    pub fn results_page<'a>(&'a self, context: &'a GameContext) -> Page<'a> {
        match &self.activity {
            Activity::Drill(drill) => return drill.results_page(),
            Activity::Practice(practice) => return practice.results_page(context),
            _ => {}
        }
        let course = &context.session.start;
        let mut items = vec![Item::action("Go again", MenuAction::Restart)];
        if matches!(self.activity, Activity::Test(_)) {
            items.insert(0, Item::action("Back to the editor", MenuAction::BackToEditor));
        } else {
            let next =
                course.id.slot.number().filter(|&it| it < course_count(course.data.city.edition));
            items.extend(
                next.map(|next| pages::courses::play_item(Row::new("Next course"), next, context)),
            );
            let is_todays = course.id.slot == Slot::Daily
                && course.data.city == context.progress.daily.day.city();
            items.extend(is_todays.then(title::pages::copy_daily_item));
            if let Some(run) = &self.attempt.finished {
                items.extend([
                    Item::open("Watch this run", Opening::Watch(run.clone())),
                    pages::coach::link(context),
                    Item::action("Export", MenuAction::Export(run.clone())),
                ]);
            }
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

/// The pause screen's rows about the course that is being raced.
fn race_items(GameContext { session, progress, profile, .. }: &GameContext) -> Vec<Item> {
    let course = &session.start;
    let rival = match &progress.challengers[..] {
        [] => profile.settings.ghost.show(),
        [run] => run.header.name.clone(),
        [run, others @ ..] => format!("{} and {} more", run.header.name, others.len()),
    };
    let medals = Row::new("Medal ghost").with_stepper(profile.settings.medal_ghosts.show());
    let mut items = vec![
        Item::new(Row::new("Ghost").with_stepper(rival), MenuAction::StepGhost),
        Item::new(medals, MenuAction::StepMedalGhosts),
        Item::link("Scoreboard", Screen::Scoreboard(course.clone())),
    ];
    let ace_run = progress.medal_worker.ace_run(course.id.slot).run().cloned();
    items.extend(ace_run.map(|run| Item::open("Watch the autopilot", Opening::Watch(run))));
    if course.data.city.edition.layout().has_set_pieces {
        let copy = UserCourse::new(course.data.clone().rounded());
        items.push(Item::open("Edit a copy", Opening::Edit(Some(copy.into()))));
    }
    items
}
