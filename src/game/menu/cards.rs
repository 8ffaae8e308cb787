//! What the card beside a menu says.

use super::Pages;
use crate::game::medal_worker::AceRun;
use crate::records::{Header, Medal, difference, time};
use crate::settings::Action;
use crate::ui::{Card, Row};

impl Pages<'_> {
    pub(super) fn bindings_card(&self, selected: usize) -> Card {
        let controls = Action::ALL
            .get(selected)
            .map_or(&[][..], |&action| self.profile.settings.bindings.controls(action));
        let lines = controls.iter().map(|&control| {
            Row::new(format!("{:?}", control.device())).valued(self.profile.labels.of(control))
        });
        Card {
            lines: lines.collect(),
            ..Card::note("Choose an action, then press a key or a button for it. Esc cancels.")
        }
    }

    pub(super) fn dropped_asset_card(&self) -> Card {
        let heading = self
            .asset_imports
            .dropped_assets
            .last()
            .map(|dropped| dropped.name.clone())
            .unwrap_or_default();
        Card {
            heading,
            ..Card::note(
                "What is it for? It is copied into your assets folder, and appears in a moment.",
            )
        }
    }

    pub(super) fn download_card(&self) -> Card {
        let about = "A photographed sky and scanned brick, concrete and asphalt, all CC0, from polyhaven.com. They appear as they arrive, and you can play meanwhile. Poly Haven does not endorse this game.";
        Card { heading: "From Poly Haven".into(), ..Card::note(about) }
    }

    /// Past the last course, it is free roam's.
    pub(super) fn course_card(&self, course: usize) -> Card {
        let city = &self.session.city;
        let Some(idea) = city.courses.get(course).map(|course| course.idea) else {
            return Card {
                heading: "Free roam".into(),
                map: Some((city.clone(), None)),
                ..Card::note("No rings and no clock. Follow the green beams.")
            };
        };
        let ace_run = self.progress.medal_worker.ace_run(course);
        let lines = match ace_run.run().and_then(|run| Medal::times(&run.header)) {
            Some(medals) => medals
                .map(|(medal, limit)| Row {
                    medal: Some(medal),
                    ..Row::new(medal.name()).valued(time(f64::from(limit) / 1000.0))
                })
                .into(),
            None if matches!(ace_run, AceRun::Unfinished) => {
                vec![Row::new("No medals: the autopilot could not finish")]
            }
            None => vec![Row::new("Timing the medals…")],
        };
        Card {
            heading: idea.name.into(),
            lines,
            map: Some((city.clone(), Some(course))),
            ..Card::note(idea.about)
        }
    }

    pub(super) fn results_card(&self) -> Card {
        let Some(run) = &self.attempt.finished else {
            return Card {
                heading: time(self.session.state.race.seconds),
                ..Card::note("This run was not kept.")
            };
        };
        let (run, ace_run) =
            (&run.header, self.progress.medal_worker.ace_run(run.header.course - 1));
        let medals = ace_run.run().and_then(|autopilot| Medal::times(&autopilot.header));
        let next = medals.iter().flatten().rfind(|&&(_, limit)| limit < run.milliseconds());
        let verdict = match ace_run.medal_for(run) {
            _ if !run.labels().is_empty() => format!("Ranked apart: {}.", run.labels().join(", ")),
            _ if matches!(ace_run, AceRun::Unfinished) => {
                "No medals here: the autopilot could not finish.".into()
            }
            _ if medals.is_none() => "The medals are still being timed.".into(),
            medal => {
                let next = next.map(|&(medal, limit)| {
                    format!("{} is {}.", medal.name(), time(f64::from(limit) / 1000.0))
                });
                medal.map(|medal| format!("{} medal! ", medal.name())).unwrap_or_default()
                    + &next.unwrap_or_default()
            }
        };
        let is_record = run.labels().is_empty()
            && self
                .attempt
                .best
                .as_ref()
                .is_none_or(|best| run.milliseconds() < best.milliseconds());
        Card {
            heading: time(run.seconds()),
            lines: splits(run, self.attempt.best.as_ref()),
            ..Card::note(&format!("{}{verdict}", if is_record { "Your best yet. " } else { "" }))
        }
    }

    pub(super) fn run_card(&self, course: usize, place: usize) -> Option<Card> {
        let run = &self.progress.board.ranking(course).nth(place)?.2.header;
        let best = self.progress.best(course).filter(|&best| best != run);
        let about = [run.name.as_str(), &run.date]
            .into_iter()
            .chain(run.labels_in(self.session.city.id.edition))
            .collect::<Vec<_>>()
            .join(", ");
        Some(Card { heading: time(run.seconds()), lines: splits(run, best), ..Card::note(&about) })
    }
}

fn splits(run: &Header, best: Option<&Header>) -> Vec<Row> {
    let split = |(ring, &split): (usize, &u32)| {
        let against = best
            .and_then(|best| best.splits.get(ring))
            .map(|&best| format!("{}    ", difference(split, best)));
        Row::new(format!("Ring {}", ring + 1))
            .valued(against.unwrap_or_default() + &time(f64::from(split) / 1000.0))
    };
    run.splits.iter().take(8).enumerate().map(split).collect()
}
