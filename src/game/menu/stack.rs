//! The stack of open menu screens, and the selection in each.

use std::sync::Arc;

use super::page::ItemId;
use super::setting_rows::SettingsGroup;
use super::{Menu, Page, SeedBox, pages};
use crate::city::{CityId, Course};
use crate::game::{GameContext, Mode, title};
use crate::records::{Entry, UserCourse};
use crate::settings::Action;

#[derive(Clone)]
pub enum Screen {
    /// The title screen of a first launch.
    Welcome,
    Title,
    /// The courses of the cup with this index.
    Courses(usize),
    /// The list of the player's own courses, and the page of one of them.
    UserCourses,
    UserCourse(Arc<UserCourse>),
    City,
    /// The list of drills, for a player who came from this city.
    School(CityId),
    Locker,
    /// The coach's tips.
    Coach,
    /// Free roam's map.
    Map,
    Pause,
    Results,
    Scoreboard(Arc<Course>),
    /// One run of a scoreboard.
    Run(Arc<Entry>),
    Settings,
    SettingsGroup(SettingsGroup),
    Bindings,
    /// Offers the system's file dialogs, for desktops where dropping a file does not work.
    Open,
    /// Asks what the asset that was last dropped is for.
    Install,
    Download,
}

#[derive(Default)]
pub struct MenuStack {
    /// The action that the next press will be bound to.
    pub rebinding: Option<Action>,
    pub seed: SeedBox,
    /// The player's name, while it is being typed.
    pub typed_name: Option<String>,
    /// The time since the top screen changed, which drives its transition (s).
    pub age: f32,
    screens: Vec<(Screen, Selection)>,
}

/// The selected row of a screen. The default is the first row.
#[derive(Clone, Default)]
pub struct Selection {
    pub index: usize,
    /// The selection follows the row with this id if its index changes.
    pub id: Option<ItemId>,
    /// The index of the row that is scrolled to the top.
    pub scroll: usize,
}

impl MenuStack {
    /// `seed` is the number that the seed box starts with.
    pub fn new(seed: u64) -> Self {
        Self { seed: SeedBox { number: seed, ..SeedBox::default() }, ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Whether the top screen holds the game still. Behind the results, the ball flies on.
    pub fn is_pausing(&self) -> bool {
        self.screens.last().is_some_and(|(screen, _)| !matches!(screen, Screen::Results))
    }

    pub fn push(&mut self, screen: Screen) {
        self.screens.push((screen, Selection::default()));
        (self.seed.is_typing, self.rebinding, self.age) = (false, None, 0.0);
    }

    /// Closes the top screen. The title and the results stay, since there is nothing to go back to.
    pub fn pop(&mut self) -> Option<Screen> {
        self.rebinding = None;
        let can_close = |(screen, _): &mut (Screen, Selection)| {
            !matches!(screen, Screen::Welcome | Screen::Title | Screen::Results)
        };
        self.screens.pop_if(can_close).map(|(screen, _)| screen).inspect(|_| self.age = 0.0)
    }

    pub fn clear(&mut self) {
        self.screens.clear();
        (self.rebinding, self.typed_name) = (None, None);
    }

    pub fn select(&mut self, selection: Selection) {
        if let Some((_, current)) = self.screens.last_mut() {
            *current = selection;
        }
    }

    /// The top screen as it is now, if one is open.
    pub fn menu<'a>(&'a self, mode: &'a Mode, context: &'a GameContext) -> Option<Menu<'a>> {
        let (screen, selection) = self.screens.last()?;
        let page = self.page(screen, mode, context)?;
        let followed = selection.id.as_ref().and_then(|id| page.find(id, selection.index));
        Some(Menu {
            selected: followed.unwrap_or(selection.index.min(page.len - 1)),
            scroll: selection.scroll,
            age: self.age,
            is_over_play: matches!(
                (mode, screen),
                (Mode::Play(_), Screen::Pause | Screen::Results)
            ),
            is_rebinding: self.rebinding.is_some(),
            page,
            screen,
            context,
        })
    }

    fn page<'a>(
        &'a self,
        screen: &'a Screen,
        mode: &'a Mode,
        context: &'a GameContext,
    ) -> Option<Page<'a>> {
        Some(match screen {
            Screen::Welcome => title::pages::welcome(context),
            Screen::Title => title::pages::title(context),
            Screen::City => title::pages::city(&self.seed),
            Screen::Pause | Screen::Results | Screen::Map => mode.page(screen, context)?,
            Screen::School(home) => pages::school::page(*home, context),
            Screen::Locker => pages::career::locker_page(context),
            Screen::Coach => pages::coach::page(context),
            Screen::Courses(cup) => pages::courses::page(*cup, context),
            Screen::UserCourses => pages::user_courses::page(context),
            Screen::UserCourse(course) => pages::user_courses::course_page(course),
            Screen::Scoreboard(course) => pages::scoreboard::page(course, context),
            Screen::Run(entry) => pages::scoreboard::run_page(entry, context),
            Screen::Settings => pages::settings::page(context),
            Screen::SettingsGroup(group) => pages::settings::group_page(*group, context),
            Screen::Bindings => pages::settings::bindings_page(self.rebinding, context),
            Screen::Open => pages::imports::open_page(),
            Screen::Install => pages::imports::install_page(context),
            Screen::Download => pages::imports::download_page(context),
        })
    }
}
