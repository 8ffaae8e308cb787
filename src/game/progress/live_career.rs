//! The player's career as it stands. It saves each change, and announces what that unlocks.

use anyhow::Context;

use super::{BackgroundSaves, rewards};
use crate::edition::Edition;
use crate::game::GameEvent;
use crate::game::feedback::Feedback;
use crate::records::{Career, CareerFile};

pub struct LiveCareer {
    career: Career,
    file: CareerFile,
    saves: BackgroundSaves,
}

impl LiveCareer {
    /// `so_far` is the career in the last city, which may hold what could not be saved. Also returns
    /// a message for each mistake in the file.
    pub fn load(file: CareerFile, so_far: Career) -> (Self, Vec<String>) {
        let (mut career, problems) = file.load();
        career.merge(so_far);
        (Self { career, file, saves: BackgroundSaves::default() }, problems)
    }

    pub fn get(&self) -> &Career {
        &self.career
    }

    pub fn update(&mut self, feedback: &mut Feedback, change: impl FnOnce(&mut Career)) {
        let before = self.career.clone();
        change(&mut self.career);
        if self.career == before {
            return;
        }
        let (file, career) = (self.file.clone(), self.career.clone());
        self.saves.start(move || file.save(career).context("your progress was not saved"));

        let totals =
            Edition::ALL.map(|it| [&before, &self.career].map(|career| career.medal_total(it)));
        for [_, total] in totals.into_iter().filter(|[before, total]| total > before) {
            feedback.events.log(GameEvent::Medals { total });
        }
        let unlocked =
            rewards::unlocks().filter(|(_, it)| it.is_met(&self.career) && !it.is_met(&before));
        let names: Vec<String> = unlocked.map(|(name, _)| name).collect();
        if !names.is_empty() {
            feedback.notices.show(format!("Unlocked: {}", names.join(", ")));
        }
        names.into_iter().for_each(|name| feedback.events.log(GameEvent::Unlocked { name }));
    }

    pub fn poll(&mut self, feedback: &mut Feedback) {
        self.saves.poll(feedback);
    }
}
