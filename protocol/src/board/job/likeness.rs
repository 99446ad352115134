//! Playing like a player of the loaded games.

use std::sync::{Arc, OnceLock};

use outflank_player::Player;
use outflank_records::{NameQuery, Record};
use outflank_study::{Likeness, LikenessError};

use super::{Context, JobResult, Work};

/// A player whose games are studied once, when a job first needs that.
pub struct Imitated {
    name: String,
    games: Arc<[Record]>,
    likeness: OnceLock<Result<Likeness, LikenessError>>,
}

impl Imitated {
    pub fn new(name: String, games: Arc<[Record]>) -> Self {
        Self { name, games, likeness: OnceLock::new() }
    }

    pub fn is(&self, name: &str, games: &Arc<[Record]>) -> bool {
        self.name == name && Arc::ptr_eq(&self.games, games)
    }

    pub fn likeness(&self, player: &mut Player) -> &Result<Likeness, LikenessError> {
        self.likeness.get_or_init(|| {
            let people = player.settings().people.clone();
            Likeness::new(&people, player.engine_mut(), &NameQuery::whole(&self.name), &self.games)
        })
    }
}

/// The skill that is nearest to the player's.
pub fn measure(imitated: Arc<Imitated>) -> Work {
    Box::new(move |Context { player, .. }| {
        let likeness = imitated.likeness(player).as_ref().map_err(Clone::clone)?;
        Ok(Some(JobResult::Like(likeness.skill.number())))
    })
}

/// Does `work` with the player's openings, or with everyone's if their games are not loaded.
pub fn with_openings(imitated: Arc<Imitated>, mut work: Work) -> Work {
    Box::new(move |context| {
        let Ok(likeness) = imitated.likeness(context.player) else { return work(context) };
        let usual =
            std::mem::replace(&mut context.player.settings_mut().people, likeness.people.clone());
        let result = work(context);
        context.player.settings_mut().people = usual;
        result
    })
}
