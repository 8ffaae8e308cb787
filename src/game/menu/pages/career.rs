//! The locker, where rewards are worn, and the card that sums up a career.

use crate::city::course_count;
use crate::game::GameContext;
use crate::game::menu::{Item, MenuAction, Page};
use crate::game::progress::rewards::{self, Requirement, Reward};
use crate::records::Medal;
use crate::ui::{Card, Row};

pub fn locker_page(context: &GameContext) -> Page<'_> {
    let (career, worn) = (context.progress.career.get(), context.profile.settings.outfit());
    let item = |reward: Reward| {
        let (has, needed, noun) = reward.requirement().progress(career);
        let status = match has >= needed {
            _ if reward.worn_with(worn) == worn => "✓ Worn".into(),
            true => String::new(),
            false => format!("{needed} {noun}"),
        };
        Item::new(Row::new(reward.name()).with_value(status), MenuAction::Wear(reward))
    };
    Page::new("Locker", Reward::all().map(item).chain([Item::back()]).collect()).with_card(
        |_, item| {
            let MenuAction::Wear(reward) = item.action else { return Card::default() };
            let ((has, needed, _), is_met) =
                (reward.requirement().progress(career), reward.requirement().is_met(career));
            let text = match reward.requirement() {
                _ if is_met => "Yours to wear. It changes nothing but the look.".into(),
                Requirement::Medals(_) => {
                    format!("Win medals on the courses. You have {has} of {needed}.")
                }
                Requirement::Drills(_) => {
                    format!("Pass drills at school. You have {has} of {needed}.")
                }
                Requirement::Style(_) => {
                    format!("Score {needed} with one chain in free roam. Your best is {has}.")
                }
            };
            Card { heading: reward.name(), text, ..Card::default() }
        },
    )
}

/// The medal total, and the next thing that medals will unlock.
pub fn medal_total_card(context: &GameContext) -> Card {
    let (career, edition) = (context.progress.career.get(), context.session.city.id.edition);
    let (courses, total) = (course_count(edition), career.medal_total(edition));
    let goals = rewards::unlocks().filter_map(|(name, requirement)| match requirement {
        Requirement::Medals(needed) if needed > total => Some((needed, name)),
        _ => None,
    });
    let text = match goals.min().filter(|_| edition.layout().has_set_pieces) {
        Some((needed, name)) => format!("Win {} more for the {name}.", needed - total),
        None => "Each course has four to win.".into(),
    };
    let line = |medal: Medal| {
        let is_won = |&course: &usize| {
            career.medal(edition, course).is_some_and(|it| it.rank() >= medal.rank())
        };
        let count = (0..courses).filter(is_won).count();
        (count > 0).then(|| Row {
            medal: Some(medal),
            ..Row::new(medal.name()).with_value(count.to_string())
        })
    };
    let heading = format!("{total} of {} medals", Medal::ALL.len() * courses);
    Card { heading, text, lines: Medal::ALL.into_iter().filter_map(line).collect(), map: None }
}

/// The course that the title offers: the first open one that has no run, or else the one with the
/// least medal.
pub fn next_course(GameContext { session, progress, profile, .. }: &GameContext) -> usize {
    let edition = session.city.id.edition;
    let standing = |&index: &usize| {
        progress
            .best_entry(index)
            .map(|_| progress.career.get().medal(edition, index).map(Medal::rank))
    };
    progress.open_courses(&profile.settings).min_by_key(standing).unwrap_or(0)
}
