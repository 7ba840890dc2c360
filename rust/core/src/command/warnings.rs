//! Passing on danger: hazards, places where men fell, and the death of a commander.

use glam::Vec3;

use super::Comms;
use super::message::Content;
use crate::base::geometry::cheapest;
use crate::perception::{Casualty, Hazard, Word};
use crate::{Callout, Rank, Time, UnitId};

impl Comms<'_> {
    /// Calls out something that no ally need act on.
    pub fn call_out(mut self, callout: Callout, place: Vec3) {
        self.channel.call_out(callout, place);
    }

    /// Warns of the grenade that he is about to throw.
    pub fn warn_of_grenade(mut self, blast: Hazard) {
        self.channel.perception.learn_hazard(blast);
        self.channel.call_out(Callout::Grenade, blast.position);
        self.channel.cry(Word::Hazard(blast), None);
    }

    /// Asks the nearest squadmate to cover him while he reloads.
    pub fn ask_for_cover(mut self, until: Time) {
        let here = self.channel.me.position();
        self.channel.call_out(Callout::Reloading, here);
        let mates = self.team.mates.iter().zip(&self.team.places);
        if let Some((&mate, _)) = cheapest(mates, |(_, place)| place.distance(here)) {
            self.channel.cry(Word::CoverMe(until), Some(mate));
        }
    }

    pub(super) fn warn_of_hazard(&mut self, hazard: Hazard) {
        self.channel.call_out(Callout::Hazard, hazard.position);
        self.channel.cry(Word::Hazard(hazard), None);
    }

    pub(super) fn heed_word(&mut self, word: Word) {
        match word {
            Word::Hazard(_) => {}
            Word::CommanderDead(unit) => self.learn_commander_dead(unit, false),
            Word::CoverMe(until) => {
                if let Some(report) = self.channel.job.pursued.filter(|it| it.confirmed) {
                    self.team.covers_until = until;
                    self.channel.call_out(Callout::Covering, report.position);
                }
            }
        }
    }

    /// An officer who learns of a killing ground warns the squads that he has sent.
    pub(super) fn hear_of_casualties(&mut self, casualties: &[Casualty], informant: UnitId) {
        let (me, channel) = (self.channel.me, &mut self.channel);
        if !channel.perception.learn_casualties(me, casualties)
            || self.officer.incidents().is_empty()
        {
            return;
        }
        let known = &channel.perception.dangers().casualties;
        if known.killing_grounds(me, self.morale.aggression).is_empty() {
            return;
        }
        let helpers = self.officer.incidents().iter().flat_map(|it| it.helpers());
        for leader in helpers.filter_map(|squad| me.chart().leader_of(squad)) {
            if leader != me.id && leader != informant {
                channel.send(leader, Content::Danger);
            }
        }
    }

    /// Does nothing unless `unit` was a commander over him. The witness calls every leader who
    /// was under that man, and each leader tells his own men.
    pub(super) fn learn_commander_dead(&mut self, unit: UnitId, is_witness: bool) {
        let (me, chart) = (self.channel.me, self.channel.me.chart());
        let was_his = chart.rank(unit) == Rank::Commander && chart.is_above(unit, me.id);
        if !was_his || !self.morale.mourn_commander(me, unit) {
            return;
        }
        self.channel.inbox.stop_calling(unit);
        self.channel.perception.stay_wary(me);
        if is_witness || me.is_officer() {
            self.channel.call_out(Callout::CommanderDown, me.position());
            self.channel.cry(Word::CommanderDead(unit), None);
        }
        let leaders = is_witness
            .then(|| chart.command_of(unit))
            .into_iter()
            .flatten();
        let leaders =
            leaders.filter(|&it| chart.rank(it) > Rank::Private && it != unit && it != me.id);
        let men = chart
            .squad_led_by(me.id)
            .into_iter()
            .flat_map(|squad| &squad.privates);
        for receiver in leaders.chain(men.copied()) {
            self.channel.send(receiver, Content::CommanderDead(unit));
        }
    }
}
