//! Replacing a leader who is dead or does not answer.

use super::message::Content;
use super::roll::Vacancy;
use crate::UnitId;
use crate::ids::SquadId;
use crate::mind::Mind;

/// A man who takes over unbidden waits this many promotion delays for word from above.
const FIELD_PROMOTION_PATIENCE: f32 = 1.5;

impl Mind<'_> {
    /// A private who speaks past his leader does so in his place. The leader's own voice
    /// shows that he is not gone after all.
    pub(super) fn note_speaker(&mut self, squad: SquadId, speaker: UnitId) {
        let leader = self.shared.chart.leader_of(squad);
        if leader != Some(speaker) {
            self.open_vacancy(squad);
        }
        let Some(subunit) = self.unit.desk.roll.subunit(squad) else {
            return;
        };
        if leader == Some(speaker) {
            subunit.vacancy = None;
        } else if let Some(vacancy) = &mut subunit.vacancy {
            subunit.line.deadline = None;
            vacancy.survivors.push(speaker);
        }
    }

    /// Starts the clock, and asks the whole squad who is left.
    pub(super) fn open_vacancy(&mut self, squad: SquadId) {
        let fill_at = self.after(self.profile.promotion_delay);
        let squads = &mut self.unit.desk.roll.squads;
        let Some(index) = squads
            .iter()
            .position(|s| s.squad == squad && s.vacancy.is_none())
        else {
            return;
        };
        squads[index].vacancy = Some(Vacancy {
            fill_at,
            survivors: Vec::new(),
        });
        if let Some(leader) = self.shared.chart.leader_of(squad) {
            self.send(leader, Content::StatusRequest);
        }
        self.ask_men_of(index);
    }

    pub(super) fn fill_vacancies(&mut self) {
        let (now, next_call) = (self.now, self.after(4.0 * self.profile.radio_delay));
        for index in 0..self.unit.desk.roll.squads.len() {
            let subunit = &mut self.unit.desk.roll.squads[index];
            let Some(vacancy) = subunit.vacancy.take_if(|vacancy| vacancy.fill_at <= now) else {
                continue;
            };
            // The heir may have fallen too, so check on him soon.
            subunit.line.next_call = next_call;
            let chart = &self.shared.chart;
            let still_there = |&unit: &UnitId| chart.squad_id(unit) == Some(subunit.squad);
            if let Some(heir) = chart.heir_among(vacancy.survivors.into_iter().filter(still_there))
            {
                self.send(heir, Content::Promotion(heir));
            }
        }
    }

    pub(super) fn hear_promotion(&mut self, heir: UnitId) {
        if heir == self.id && !self.is_officer() {
            self.takes_command = true;
        }
        self.unit.morale.end_panic();
    }

    pub(super) fn consider_field_promotion(&mut self) {
        let patience = self.profile.promotion_delay * FIELD_PROMOTION_PATIENCE;
        let leader_lost = self.unit.morale.leader_lost.filter(|&(leader, _)| {
            self.profile.field_promotion
                && self
                    .appointed_leader()
                    .is_none_or(|present| present == leader)
        });
        if leader_lost.is_some_and(|(_, time)| self.since(time) >= patience) {
            let present = self.unit.team.mates().chain([self.id]);
            if self.shared.chart.heir_among(present) == Some(self.id) {
                self.hear_promotion(self.id);
            }
        }
    }

    pub fn take_command(&mut self) {
        let predecessor = self.appointed_leader();
        self.shared.chart.promote(self.id);
        self.redraw_roll();
        let (position, losses) = (self.position(), &self.unit.morale.losses);
        for man in &mut self.unit.desk.roll.men {
            man.dead = losses.contains(&man.unit);
            man.line.position = position;
        }
        let men: Vec<UnitId> = self.unit.desk.roll.men_present().collect();
        for man in men {
            self.send(man, Content::Promotion(self.id));
        }
        if let Some(post) = self.march().leaders_post.filter(|_| predecessor.is_some()) {
            self.unit.post = post;
        }
        if let Some(report) = self
            .unit
            .errand
            .as_ref()
            .map(|errand| errand.report.clone())
        {
            self.adopt_task(&report);
        }
    }
}
