//! The list of the school's drills.

use crate::city::CityId;
use crate::game::menu::{Item, MenuAction, Page, Screen};
use crate::game::progress::rewards::drills_passed;
use crate::game::{Destination, GameContext, Lesson};
use crate::school::Drill;
use crate::ui::{Card, Row};

/// `home` is the city that leaving school goes back to.
pub fn page(home: CityId, context: &GameContext) -> Page<'_> {
    let item = |&drill: &Drill| {
        let is_passed = context.progress.career.get().has_passed(drill.key());
        let row = Row::new(drill.text().name).with_value(if is_passed { "✓ Learnt" } else { "" });
        Item::new(
            row,
            MenuAction::GoTo(Destination::drill(Lesson { drill, home, is_introduction: false })),
        )
    };
    let items = Drill::ALL.iter().map(item).chain([Item::back()]).collect();
    Page::new("School", items)
        .with_card(|index, _| Drill::ALL.get(index).copied().map(card).unwrap_or_default())
}

pub fn card(drill: Drill) -> Card {
    let text = drill.text();
    Card { heading: text.name.into(), ..Card::note(text.purpose) }
}

pub fn link(context: &GameContext) -> Item {
    let tally =
        format!("{} of {} learnt", drills_passed(context.progress.career.get()), Drill::ALL.len());
    Item::new(
        Row::new("School").with_value(tally),
        MenuAction::Show(Screen::School(context.session.city.id)),
    )
}
