//! The coach's page: the places where a run lost most time, each of which can be practised.

use crate::coach::Tip;
use crate::game::GameContext;
use crate::game::coaching::Coaching;
use crate::game::menu::{Item, MenuAction, Page, Screen};
use crate::records::time;
use crate::ui::{Card, Row};

pub fn page(context: &GameContext) -> Page<'_> {
    let (coaching, tips) = (context.coaching.as_ref(), context.tips());
    let study = coaching.and_then(Coaching::study);
    let item = |(index, tip): (usize, &Tip)| {
        let row = Row::new(format!("{}  {}", index + 1, tip.cause.name()));
        Item::new(row.with_value(format!("+{:.2}", tip.lost)), MenuAction::Practise(index))
    };
    let mut items: Vec<Item> = tips.iter().enumerate().map(item).collect();
    let status = match study {
        Some(_) => "No stretch lost any time",
        None if coaching.is_some_and(Coaching::is_busy) => "Studying the run…",
        None => "Nothing to compare it with",
    };
    items.extend(tips.is_empty().then(|| Item::action(status, MenuAction::Nothing)));
    items.push(Item::back());
    Page::new("Coach", items).with_card(move |index, _| {
        let Some((mut card, study)) = tips.get(index).map(card).zip(study) else {
            return Card::default();
        };
        let against = Row::new(format!("In all, against {}", study.against.header.name));
        card.lines.push(against.with_value(format!("{:+.2} s", study.report.behind)));
        card.text += "\n\nChoose it to practise that stretch.";
        card
    })
}

/// The row that leads to the page, which shows the first tip.
pub fn link(context: &GameContext) -> Item {
    let first = context.tips().first().map(|tip| format!("{}, +{:.1}", tip.cause.name(), tip.lost));
    Item::new(
        Row::new("Coach").with_value(first.unwrap_or_default()),
        MenuAction::Show(Screen::Coach),
    )
}

pub fn card(tip: &Tip) -> Card {
    let lines = vec![
        Row::new(format!("Before ring {}", tip.ring)).with_value(time(tip.seconds)),
        Row::new("Time lost").with_value(format!("{:.2} s", tip.lost)),
    ];
    Card { heading: tip.cause.name().into(), text: tip.text.clone(), lines, map: None }
}
