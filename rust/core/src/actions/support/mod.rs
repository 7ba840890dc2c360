//! What he does about an enemy whom he cannot shoot: covering fire and grenades. It comes on top of
//! his task, as reloading does.

pub mod grenade;
mod suppress;

use glam::Vec3;

use super::weapon::Weapon;
use super::{Action, Actor};
use crate::queries::{Lines, Probe, Purpose, Queries};
use crate::{BodyId, Time};
use grenade::{Lob, Throw};

#[derive(Default)]
pub struct SupportState {
    pub(super) probe: Probe,
    pub(super) question: Option<AimQuestion>,
    /// Where he last found a line to the enemy's cover from, and when he looks again.
    pub(super) clear_from: Option<Vec3>,
    pub(super) next_line: Time,
    /// Where his enemy has sat in cover, and since when.
    pub(super) sitter: Option<(Vec3, Time)>,
    pub(super) next_lob: Time,
    pub(super) throw: Option<Throw>,
}

/// What he has asked the engine.
pub enum AimQuestion {
    /// Whether he has a line of fire from here.
    Line(Vec3),
    Lobs(Vec<Lob>),
}

pub struct Support<'a> {
    pub state: &'a mut SupportState,
    pub weapon: &'a Weapon,
    pub foe: Option<BodyId>,
    /// When his squad last threw a grenade.
    pub last_grenade: &'a mut Option<Time>,
    pub queries: &'a mut Queries,
}

impl Action for Support<'_> {
    fn run(mut self, actor: &mut Actor) {
        if let Some(answers) = self.state.probe.results() {
            match self.state.question.take() {
                Some(AimQuestion::Line(from)) => {
                    self.state.clear_from =
                        answers.first().is_some_and(|it| !it[0]).then_some(from);
                }
                Some(AimQuestion::Lobs(lobs)) => self.choose_lob(actor, &lobs, &answers),
                None => {}
            }
        }
        if !self.throw_grenade(actor) {
            self.suppress(actor);
            self.answer_from_afar(actor);
        }
    }
}

impl Support<'_> {
    fn ask(
        &mut self,
        actor: &Actor,
        question: AimQuestion,
        parts: impl IntoIterator<Item = Lines>,
    ) {
        let purpose = |batch, index| Purpose::Aim { batch, index };
        (self.state.probe).start(
            actor.me.id,
            actor.me.position().y,
            parts,
            purpose,
            self.queries,
        );
        self.state.question = Some(question);
    }
}
