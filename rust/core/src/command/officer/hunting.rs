//! Calling a hunt for an enemy who is lost, and sharing it out.

use smallvec::SmallVec;

use super::incidents::{Incident, Party, Stage, Standing};
use super::{Officer, dispatch};
use crate::agent::Agent;
use crate::command::channel::Channel;
use crate::command::message::{Content, Workload};
use crate::command::proposal::Proposal;
use crate::hunt::{Cleared, HuntOrder, Sector};
use crate::perception::Report;
use crate::{Callout, Rank, UnitId};

/// A squad's pairs go home one by one, over this last share of the hunt.
const WINDING_DOWN: f32 = 0.25;
/// A smaller squad cannot spare a man for a way out.
const FEWEST_TO_POST: usize = 3;

impl Officer {
    /// A commander hunts any enemy whom his men have lost. One who is only holed up is not lost.
    pub(super) fn call_hunts(&mut self, channel: &mut Channel) {
        let me = channel.me;
        for index in 0..self.incidents.open.len() {
            let incident = &mut self.incidents.open[index];
            // His own men do not report it, so for them the delay must serve.
            let is_lost =
                incident.is_lost() || me.squad_id().is_some_and(|own| incident.involves(own));
            if is_lost && incident.hunt.is_none() && channel.radio_working && !incident.ordered {
                incident.hunt = new_hunt(me, &incident.report).map(Box::new);
            }
            self.share_out(channel, index);
        }
        if let Some(own) = self
            .squad
            .assignment
            .as_ref()
            .filter(|it| !it.is_hunt && !self.roll.has_squads())
            && let Some(order) = new_hunt(me, &own.report)
        {
            self.lead_hunt(
                channel,
                HuntOrder {
                    leaves_guard: !me.soldier.has_body(),
                    way_out: Some(0),
                    ..order
                },
            );
        }
    }

    /// Takes a part in a hunt from above: through the squads below him if he has any, else with his own.
    pub(in crate::command) fn join_hunt(&mut self, channel: &mut Channel, order: HuntOrder) {
        self.roll.redraw(channel.me);
        self.squad.owes_all_clear = true;
        if !self.roll.has_squads() {
            self.lead_hunt(channel, order);
        } else if let Some(index) = self.incidents.log_order(&order.report, channel.me.now) {
            self.incidents.open[index]
                .hunt
                .get_or_insert(Box::new(order));
            self.share_out(channel, index);
        }
    }

    /// Tells the other squads on a hunt what one has cleared.
    pub(in crate::command) fn pass_on_searched(
        &self,
        channel: &mut Channel,
        cleared: &Cleared,
        informant: UnitId,
    ) {
        let me = channel.me;
        let parties = self
            .incidents
            .open
            .iter()
            .flat_map(|incident| &incident.parties);
        let hunting = parties
            .filter(|party| party.stage == Stage::Hunting && party.standing == Standing::OnIt);
        for leader in hunting
            .filter_map(|party| me.chart().leader_of(party.squad))
            .filter(|it| ![me.id, informant].contains(it))
        {
            channel.send(
                leader,
                Content::Searched {
                    cleared: cleared.clone(),
                    is_sector_clear: false,
                },
            );
        }
    }

    /// Gives a sector to each squad on an incident that has none. One that comes late may go anywhere.
    fn share_out(&mut self, channel: &mut Channel, index: usize) {
        let (me, incident) = (channel.me, &mut self.incidents.open[index]);
        let Some(hunt) = incident
            .hunt
            .clone()
            .filter(|hunt| me.now < hunt.until && channel.radio_working)
        else {
            return;
        };
        let is_first = incident
            .parties
            .iter()
            .all(|party| party.stage != Stage::Hunting);
        while is_first
            && incident
                .parties
                .iter()
                .filter(|party| party.is_helper)
                .count()
                < me.profile.max_helpers as usize
            && let Some(helper) = dispatch::best_helper(me, incident, &self.roll)
        {
            incident.parties.push(Party::new(helper.squad, true));
        }
        let is_due = |party: &Party| {
            party.stage != Stage::Hunting
                && party.standing == Standing::OnIt
                && dispatch::may_march(me, party.squad, &hunt.report)
        };
        let count = incident
            .parties
            .iter()
            .filter(|party| is_due(party))
            .count();
        let is_home = |squad| !incident.involves(squad);
        let empties_base = !self
            .roll
            .squads
            .iter()
            .any(|it| !it.calls.silent && is_home(it.squad))
            && self.roll.men_present().next().is_none();
        incident.renewed_at = incident.renewed_at.max(hunt.until);

        let mut orders = SmallVec::<[_; 4]>::new();
        for (place, party) in incident
            .parties
            .iter_mut()
            .filter(|party| is_due(party))
            .enumerate()
        {
            (party.stage, party.knows_of, party.briefed_at) =
                (Stage::Hunting, hunt.report.time, me.now);
            if let Some(subunit) = self.roll.subunit(party.squad) {
                subunit.status.workload = Workload::Checking;
            }
            let order = HuntOrder {
                report: channel.perception.retell(me, &hunt.report),
                sector: if is_first {
                    hunt.sector.part(place, count)
                } else {
                    hunt.sector
                },
                way_out: (is_first && place % 2 == 0 && !(empties_base && place + 1 == count))
                    .then_some(place / 2),
                leaves_guard: is_first && empties_base && place + 1 == count,
                ..*hunt.clone()
            };
            orders.extend(
                me.chart()
                    .leader_of(party.squad)
                    .map(|leader| (leader, order)),
            );
        }
        for (leader, order) in orders {
            match leader == me.id {
                true => self.lead_hunt(channel, order),
                false => channel.send(leader, Content::Hunt(Box::new(order))),
            }
        }
    }

    /// Leaves a guard, posts a man, and sends the rest in pairs, each with a part of his sector.
    fn lead_hunt(&mut self, channel: &mut Channel, order: HuntOrder) {
        let me = channel.me;
        // Men who were ordered to attack sweep the level already.
        if channel.job.mission.order().is_some()
            || me.squad_keeps_post()
            || !self.squad.take_hunt(channel, &self.roll, &order)
        {
            return;
        }
        let goes_too = me.soldier.has_body() && !me.stays_in_command();
        let is_mobile = |&man: &UnitId| !me.chart().seat(man).is_some_and(|seat| seat.stay_at_post);
        let has_sentry = !self.roll.men_present().all(|man| is_mobile(&man));
        let mut men: Vec<UnitId> = goes_too
            .then_some(me.id)
            .into_iter()
            .chain(self.roll.men_present().filter(is_mobile))
            .collect();
        if order.leaves_guard
            && !has_sentry
            && men.len() > 1
            && let Some(guard) = men.pop()
        {
            channel.send(guard, Content::Resume(order.report.clone()));
        }
        let watcher = order
            .way_out
            .filter(|_| men.len() >= FEWEST_TO_POST)
            .and_then(|_| men.pop());
        channel.call_out(Callout::Hunt, order.report.position);

        let (pairs, length) = ((men.len() / 2).max(1), order.until - order.began);
        let report = channel.perception.retell(me, &order.report);
        let order = HuntOrder {
            report,
            way_out: order.way_out.filter(|_| watcher.is_some()),
            leaves_guard: false,
            partner: None,
            ..order
        };
        let parts = men.iter().enumerate().map(|(place, &man)| {
            // An odd man goes with the last pair, and covers its second.
            let pair = (place / 2).min(pairs - 1);
            let until = order.until - length * f64::from(WINDING_DOWN * pair as f32 / pairs as f32);
            (
                man,
                HuntOrder {
                    sector: order.sector.part(pair, pairs),
                    until,
                    way_out: None,
                    partner: (place > 2 * pair).then(|| men[place - 1]),
                    ..order.clone()
                },
            )
        });
        for (man, part) in parts.chain(watcher.map(|man| (man, order.clone()))) {
            if man == me.id {
                channel.proposals.push(Proposal::Hunt(Box::new(part)));
            } else {
                self.squad.expect_all_clear_from(man, me.now);
                channel.send(man, Content::Hunt(Box::new(part)));
            }
        }
    }
}

fn new_hunt(me: Agent, report: &Report) -> Option<HuntOrder> {
    let length = me.profile.hunt_time_factor * me.profile.search_time;
    let is_lost =
        report.confirmed && !report.is_static() && me.since(report.time) >= me.profile.hunt_delay;
    (is_lost && length > 0.0 && me.chart().rank(me.id) == Rank::Commander).then(|| HuntOrder {
        report: report.clone(),
        began: me.now,
        until: me.after(length),
        sector: Sector::WHOLE,
        way_out: None,
        leaves_guard: false,
        partner: None,
    })
}

impl Incident {
    pub(super) fn is_lost(&self) -> bool {
        self.parties
            .iter()
            .any(|party| party.stage == Stage::Searching)
    }

    /// A new sighting makes it a fight again.
    pub(super) fn end_hunt(&mut self) {
        self.hunt = None;
        for party in self
            .parties
            .iter_mut()
            .filter(|party| party.stage != Stage::Responding)
        {
            party.stage = Stage::Recalled;
        }
    }
}
