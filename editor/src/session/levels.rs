//! Commands on the list of levels.

use super::EditSession;
use triptych_core::SmolStr;
use triptych_core::base::format::numbered_on;
use triptych_core::model::game::Game;
use triptych_core::model::game::is_same_file;
use triptych_core::model::level::Level;

impl EditSession {
    fn open_index(&self) -> Option<usize> {
        self.document().game.levels.iter().position(|name| *name == self.open)
    }

    fn insert_level(&mut self, level: Level, label: &str) {
        let index = self.open_index().map_or(usize::MAX, |index| index + 1);
        let name = self.project.add_level(level, index);
        self.open_level(&name);
        self.commit(label);
    }

    pub fn new_level(&mut self) {
        let kind = self.tuning().kind();
        let name = format!("{} {}", kind.info().level_noun, self.document().game.levels.len() + 1);
        let mut level = match self.level().filter(|open| open.kind() == kind).cloned() {
            Some(open) => open.next_level(&name, &mut self.rng),
            None => kind.starter_level(&name, &mut self.rng),
        };
        self.dress_like_open_level(&mut level);
        self.insert_level(level, "new level");
    }

    pub fn duplicate_level(&mut self) {
        if let Some(level) = self.level() {
            self.insert_level(
                Level { name: numbered_on(&level.name).into(), ..(**level).clone() },
                "duplicate level",
            );
        }
    }

    pub fn delete_level(&mut self) {
        let (name, index) = (self.open.clone(), self.open_index().unwrap_or(0));
        self.project.history.edit().remove_level(&name);
        let document = self.project.history.edit();
        for file in document.game.levels.clone() {
            let mut named =
                document.level(&file).into_iter().flat_map(|level| level.levels_named());
            let names_it = named.any(|other| is_same_file(&other, &name));
            drop(named);
            if let Some(level) = names_it.then(|| document.level_mut(&file)).flatten() {
                level.forget_level(&name);
            }
        }
        self.commit("delete level");
        let levels = &self.document().game.levels;
        if let Some(next) = levels.get(index).or(levels.last()).cloned() {
            self.open_level(&next);
        }
    }

    /// Puts a level before the one that is now at `before`, listing it if it was not and can be.
    pub fn move_level(&mut self, name: &SmolStr, before: usize) -> Result<(), String> {
        Game::can_list(name)?;
        let levels = &mut self.project.history.edit().game_mut().levels;
        let index = levels.iter().take(before).filter(|other| *other != name).count();
        levels.retain(|other| other != name);
        levels.insert(index, name.clone());
        self.commit("order of levels");
        Ok(())
    }
}
