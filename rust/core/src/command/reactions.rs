//! What a man does about his own stimuli: what he proposes, shouts and reports.
//!
//! This is where a glimpse or a sighting becomes a radio report: see [`Comms::raise_alarm`].

use super::Resolve;
use super::message::{Ask, Content, News};
use super::officer::Informant;
use super::{Cause, Comms, Proposal, Proposals, Tasking};
use crate::perception::{Corpse, Report, Shout, Stimulus};
use crate::{BodyId, Callout, Rules, Source, UnitEvent, UnitId};

/// Men who run to a shout were given no spots, so each picks one of this many.
const UNASSIGNED_SPOTS: usize = 7;

impl Comms<'_> {
    pub fn react(mut self, stimulus: Stimulus) -> Proposals {
        self.react_to(stimulus);
        self.channel.proposals
    }

    /// Says what he is running from to an ally whom he has come up to.
    pub fn tell(mut self, listener: UnitId) {
        if let Some(report) = self.channel.job.pursued {
            self.speak(report, Some(listener));
        }
    }

    /// Stops heeding the sounds of a fight that is won.
    pub(super) fn note_victory(&mut self) {
        let (now, beliefs) = (self.channel.me.now, self.channel.perception.beliefs());
        self.team.won_at = now;
        if beliefs.threats(f32::INFINITY, now).next().is_none() {
            self.channel.proposals.push(Proposal::FightOver);
        }
    }

    /// Tells everyone concerned but `informant` that an enemy is dead.
    pub(super) fn spread_enemy_death(&mut self, body: BodyId, informant: UnitId) {
        let me = self.channel.me;
        if !me.chart().is_above(informant, me.id) {
            self.channel.send_up(Content::EnemyDead(body));
        }
        if me.is_officer() {
            self.officer
                .close_matter_of(&mut self.channel, body, informant);
        }
    }

    fn react_to(&mut self, stimulus: Stimulus) {
        if self.morale.resolve == Resolve::Surrendered {
            return;
        }
        match stimulus {
            Stimulus::Sighting { report, is_new } => self.see_enemy(&report, is_new),
            Stimulus::Glimpse(report) => self.follow_hunch(&report),
            Stimulus::UnresolvedGlimpse(report) => self.raise_alarm(&report),
            Stimulus::Noise(report) => self.follow_sign(&report),
            Stimulus::Evidence { report, .. } => {
                self.channel.call_out(Callout::Evidence, report.position);
                self.follow_sign(&report);
            }
            Stimulus::Shot {
                unseen: Some(report),
                ..
            } => self.come_under_fire(&report),
            Stimulus::Shot {
                from,
                is_hit,
                unseen: None,
            } => self
                .channel
                .proposals
                .extend(is_hit.then_some(Proposal::Glance(from))),
            Stimulus::Hazard(hazard) => self.warn_of_hazard(hazard),
            Stimulus::Word(word) => self.heed_word(word),
            Stimulus::Menace {
                report,
                is_threat,
                is_new,
            } => self.face_menace(&report, is_threat, is_new),
            Stimulus::Warning { from, report } => self.heed_warning(from, report),
            Stimulus::Tip(report) => self.heed_tip(report),
            Stimulus::EnemyDead { body, was_mobile } => {
                self.note_victory();
                if was_mobile {
                    self.spread_enemy_death(body, self.channel.me.id);
                }
            }
            Stimulus::AllyDead { corpse, fire } => {
                self.find_corpse(&corpse);
                // With no bearing, the body is all that he has to go to.
                if let Some(report) = fire.filter(|it| it.position != corpse.position) {
                    self.come_under_fire(&report);
                }
            }
            Stimulus::Squadmate { unit, position } => self.officer.find_present(unit, position),
        }
    }

    /// Passes on something that he perceived himself. A private radios it up the chain, and an
    /// officer deals with it as he would with a private's report.
    fn raise_alarm(&mut self, report: &Report) {
        let (channel, ask) = (&mut self.channel, Ask::about(report));
        if channel.me.is_officer() {
            let news = News {
                report: report.clone(),
                ask,
            };
            self.officer.hear_news(channel, &news, Informant::Himself);
        } else if channel.radio_working && channel.radio.admits(channel.me, report) {
            channel.send_up(Content::Sighting(channel.retell(report, ask)));
        }
    }

    fn shout(&mut self, report: &Report) {
        let me = self.channel.me;
        if me.profile.shout_range > 0.0
            && me.since(self.team.shouted_at) >= me.profile.shout_interval
        {
            self.speak(report, None);
        }
    }

    fn speak(&mut self, report: &Report, listener: Option<UnitId>) {
        let (me, channel) = (self.channel.me, &mut self.channel);
        self.team.shouted_at = me.now;
        channel.emit(UnitEvent::Shouted(report.view(me.id, me.profile, me.now)));
        let (report, ends) = (
            channel.perception.retell(me, report),
            me.after(me.profile.shout_time),
        );
        channel.radio.shouts.push(Shout {
            speaker: me.id,
            listener,
            report,
            ends,
        });
    }

    /// In a fight he keeps reporting only the enemy whom he is after, and newcomers.
    fn see_enemy(&mut self, report: &Report, is_new: bool) {
        let job = self.channel.job;
        self.channel.propose(Cause::Contact, report, None);
        if is_new && !job.has_own_contact {
            self.shout(report);
        }
        if is_new || !job.has_own_contact || job.pursued.and_then(Report::body) == report.body() {
            self.raise_alarm(report);
        }
    }

    fn follow_sign(&mut self, report: &Report) {
        let is_fresh_start = !self.channel.job.is_alerted();
        let trick = is_fresh_start
            .then(|| self.channel.see_through(report))
            .flatten();
        let report = trick.as_ref().unwrap_or(report);
        self.follow_hunch(report);
        if is_fresh_start {
            self.raise_alarm(report);
        }
    }

    fn come_under_fire(&mut self, report: &Report) {
        let incoming = self
            .channel
            .perception
            .dangers()
            .fire
            .incoming(self.channel.me);
        if incoming.is_some_and(|it| it.began == self.channel.me.now)
            && !self.channel.job.is_fighting()
        {
            self.channel.call_out(Callout::UnderFire, report.position);
        }
        self.follow_sign(report);
    }

    fn follow_hunch(&mut self, report: &Report) {
        self.channel
            .proposals
            .push(Proposal::Glance(report.position));
        self.channel.propose(Cause::Hunch, report, None);
    }

    fn face_menace(&mut self, report: &Report, is_threat: bool, is_new: bool) {
        let me = self.channel.me;
        let is_own = report.witness == Some(me.id);
        if is_threat {
            self.channel.propose(
                if is_own { Cause::Contact } else { Cause::Told },
                report,
                None,
            );
        }
        if is_new && is_own && me.profile.shares_obstacles {
            self.shout(report);
        }
    }

    fn heed_warning(&mut self, from: UnitId, report: Report) {
        self.channel
            .proposals
            .push(Proposal::Glance(report.position));
        if report.is_static() {
            if let Some(menace) = self.channel.perception.mark_menacing(report) {
                self.react_to(menace);
            }
        } else if self.channel.job.rules == Rules::Flee {
            self.channel.propose(Cause::Told, &report, None);
        } else if report.witness == Some(from) {
            // Only the witness himself draws men after him, or one runner would empty the base.
            self.answer_witness(from, report);
        }
    }

    fn answer_witness(&mut self, witness: UnitId, report: Report) {
        let (officer, me, channel) = (&mut *self.officer, self.channel.me, &mut self.channel);
        let news = News {
            report,
            ask: Ask::Help,
        };
        match officer.informant(me, witness) {
            Some(informant) => officer.hear_news(channel, &news, informant),
            None if me.is_sentry() || (!me.is_squadmate(witness) && me.squad_keeps_post()) => {}
            None if me.stays_in_command() => officer.hear_news(channel, &news, Informant::Outsider),
            // His own squad may go, but the witness's chain will call the help.
            None if me.is_officer() => officer.volunteer(channel, &news.report),
            None => {
                let tasking = Tasking {
                    ordinal: me.soldier.serial as usize % UNASSIGNED_SPOTS,
                    via: None,
                };
                channel.propose(Cause::Told, &news.report, Some(tasking));
            }
        }
    }

    fn heed_tip(&mut self, report: Report) {
        if self.channel.me.is_officer() {
            let news = News {
                report,
                ask: Ask::Help,
            };
            return self
                .officer
                .hear_news(&mut self.channel, &news, Informant::Outsider);
        }
        self.channel.propose(Cause::Told, &report, None);
        self.raise_alarm(&report);
    }

    fn find_corpse(&mut self, corpse: &Corpse) {
        let me = self.channel.me;
        let was_leader = corpse.unit.is_some() && corpse.unit == me.appointed_leader();
        if let Some(unit) = corpse.unit {
            self.learn_commander_dead(unit, true);
            self.learn_ally_dead(unit);
        }
        if corpse.found_earlier && !corpse.just_fell && !was_leader {
            return;
        }
        // In a fight a death needs no explaining, so it starts no search.
        let report = Report::new(Source::Body, corpse.position, Some(me.id), me.now);
        let to_search = (!self.channel.job.is_fighting()).then_some(report);
        if let Some(report) = &to_search {
            self.channel.believe(report);
            self.follow_hunch(report);
        }
        if !corpse.found_earlier {
            self.channel.emit(UnitEvent::BodyFound(corpse.body));
        }
        if !corpse.found_earlier || was_leader {
            self.report_casualty(corpse.unit, was_leader, to_search);
        }
    }

    fn report_casualty(
        &mut self,
        unit: Option<UnitId>,
        was_leader: bool,
        to_search: Option<Report>,
    ) {
        if self.channel.me.is_officer() {
            let news = to_search.map(|report| News {
                report,
                ask: Ask::Help,
            });
            return self.hear_of_death(unit, news, Informant::Himself);
        }
        let news = to_search.map(|report| self.channel.retell(&report, Ask::Help));
        self.channel.send_up(match unit {
            Some(leader) if was_leader => Content::LeaderDead(leader, news),
            _ => Content::MemberDead(unit, news),
        });
    }
}
