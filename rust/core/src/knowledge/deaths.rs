//! Learning that someone is dead. Nobody knows until he sees it or is told.

use glam::Vec3;

use super::Report;
use crate::behaviour::Proposal;
use crate::mind::Mind;
use crate::senses::{Corpse, Percept};
use crate::{BodyId, Source, UnitEvent, UnitId};

impl Mind<'_> {
    pub(super) fn see_enemy_dead(&mut self, body: BodyId) {
        let was_mobile = self
            .unit
            .beliefs
            .of(body)
            .is_some_and(|c| !c.report.is_fixture());
        if self.learn_enemy_dead(body) && was_mobile {
            self.spread_enemy_death(body, self.id);
        }
    }

    /// Drops everything to do with a dead enemy, and says whether his death was news.
    pub fn learn_enemy_dead(&mut self, body: BodyId) -> bool {
        if !self.unit.beliefs.learn_dead(body, self.now) {
            return false;
        }
        self.unit.meters.discard(body);
        let lost = self
            .unit
            .beliefs
            .forget(|contact| contact.report.body() == Some(body));
        self.announce_lost(&lost);
        self.unit.team.won_at = self.now;
        if self
            .unit
            .beliefs
            .threats(f32::INFINITY, self.now)
            .next()
            .is_none()
        {
            self.proposals.push(Proposal::FightOver);
        }
        true
    }

    pub(super) fn see_ally_dead(&mut self, corpse: &Corpse) {
        self.unit.beliefs.learn_dead(corpse.body, self.now);
        let was_leader = corpse.unit.is_some() && corpse.unit == self.appointed_leader();
        if let Some(unit) = corpse.unit {
            self.learn_ally_dead(unit);
        }
        if corpse.found_earlier && !corpse.just_fell && !was_leader {
            return;
        }
        // In a fight a death needs no explaining, so it starts no search.
        let report = Report::new(Source::Body, corpse.position, Some(self.id), self.now);
        let mystery = !self.unit.is_fighting();
        if mystery {
            self.follow_hunch(&report);
        }
        if !corpse.found_earlier {
            self.emit(UnitEvent::BodyFound(corpse.body));
        }
        if !corpse.found_earlier || was_leader {
            self.report_casualty(corpse.unit, mystery.then_some(&report));
        }
    }

    /// Takes back what he thought of a man who turns out to be alive.
    pub fn learn_ally_alive(&mut self, unit: UnitId) {
        let morale = &mut self.unit.morale;
        morale.losses.retain(|&mut loss| loss != unit);
        morale
            .leader_lost
            .take_if(|&mut (leader, _)| leader == unit);
        self.unit.inbox.resume_calling(unit);
    }

    /// He comes round knowing only that something happened here.
    pub fn come_round(&mut self, was_knocked_out: bool) {
        self.report_back();
        if was_knocked_out {
            self.unit.percepts.push(Percept::Hit {
                attacker: None,
                toward: Vec3::ZERO,
            });
        }
    }

    pub fn learn_ally_dead(&mut self, unit: UnitId) {
        self.unit.awareness.stay_wary(self.profile, self.now);
        self.strike_from_roll(unit);
        if self.shared.chart.are_squadmates(self.id, unit) {
            self.mourn(unit);
        } else if self.shared.chart.is_above(unit, self.id) {
            self.unit.inbox.stop_calling(unit);
        }
    }
}
