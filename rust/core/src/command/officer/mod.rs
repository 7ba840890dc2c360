//! What an officer makes of news from below, and of orders from above.
//!
//! He keeps three things: the [`Roll`] of his men and squads, what his [`OwnSquad`] is doing, and
//! the [`Incidents`] that the squads below him are on.

mod dispatch;
mod hunting;
mod incidents;
mod own_squad;
mod reinforcements;
mod roll;
mod roll_call;
mod saved;
mod vacancies;

use glam::Vec3;

use super::channel::Channel;
use super::message::{Ask, Content, Message, News, Status, Tasking, Workload};
use super::throttle::Throttle;
use crate::agent::Agent;
use crate::base::ids::SquadId;
use crate::command::impostors::Doubts;
use crate::command::officer::reinforcements::Reserve;
use crate::perception::Report;
use crate::{BodyId, Source, UnitId};
use incidents::{Incident, Incidents, Standing};
use own_squad::OwnSquad;
use roll::Roll;

/// A matter with no news for this long is dropped, whoever has yet to report.
const LONGEST_SILENCE: f32 = 120.0;

/// Where an officer's news came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Informant {
    Himself,
    /// One of his own privates.
    Man(UnitId),
    /// Anyone in, or under, one of the squads on his roll.
    Squad(SquadId),
    /// A camera, or a stranger's shout.
    Outsider,
}

#[derive(Default)]
pub struct Officer {
    roll: Roll,
    squad: OwnSquad,
    incidents: Incidents,
    /// What he has lately acted on.
    throttle: Throttle,
    /// Whether he last told his superior that the game has given him a job.
    said_committed: bool,
    /// Whether he last told him that the enemy is lost.
    said_lost: bool,
    doubts: Doubts,
    reserve: Reserve,
}
impl Officer {
    /// As new, but for the reinforcements that he has used up.
    pub(super) fn afresh(&self) -> Self {
        Self {
            reserve: self.reserve,
            ..Self::default()
        }
    }

    /// Says whether he believes that a message is from whom it says.
    pub(super) fn vet(&mut self, channel: &mut Channel, message: &Message) -> bool {
        self.doubts.vet(channel, message)
    }

    pub fn incidents(&self) -> &[Incident] {
        &self.incidents.open
    }

    /// `losses` are the men whom he knows to be dead, and `mates` those in earshot.
    pub(super) fn attend_to_duties(
        &mut self,
        channel: &mut Channel,
        losses: &[UnitId],
        mates: &[UnitId],
    ) {
        self.call_the_roll(channel, losses, mates);
        self.roll.fill_vacancies(channel);
        self.squad.review(channel);
        self.incidents
            .review(channel, &mut self.roll, &mut self.squad);
        self.reinforce(channel);
        self.call_hunts(channel);

        let is_done =
            self.squad.is_free() && self.incidents.open.is_empty() && channel.job.pursued.is_none();
        if is_done {
            self.doubts.note_nothing_found(channel.me);
        }
        if is_done && std::mem::take(&mut self.squad.owes_all_clear) {
            channel.send_up(Content::AllClear);
        }
        let is_committed = channel.job.is_committed();
        let is_lost = channel.job.has_lost_him();
        let wants_a_hunt = !std::mem::replace(&mut self.said_lost, is_lost)
            && is_lost
            && !channel.job.is_hunting
            && channel.me.profile.hunt_time_factor > 0.0;
        if std::mem::replace(&mut self.said_committed, is_committed) != is_committed || wants_a_hunt
        {
            self.report_back(channel);
        }
    }

    /// Draws up the roll of a squad that he has just been given, and tells its men.
    pub(super) fn take_over(&mut self, channel: &mut Channel, losses: &[UnitId]) {
        let me = channel.me;
        self.roll.redraw(me);
        for man in &mut self.roll.men {
            (man.dead, man.calls.position) = (losses.contains(&man.unit), me.position());
        }
        for man in self.roll.men_present() {
            channel.send(man, Content::Promotion(me.id));
        }
        if let Some(report) = channel.job.pursued {
            self.squad.adopt(report, me.now);
        }
    }

    /// A leader who has been replaced forgets what he kept as one.
    pub(super) fn resign(&mut self) {
        if self.roll.is_drawn_up() {
            *self = self.afresh();
        }
    }

    /// His answer to a roll call. A private's is the same, with nobody under him.
    pub(super) fn status(&self, channel: &Channel) -> Status {
        let me = channel.me;
        let free_squads = self
            .roll
            .squads
            .iter()
            .filter(|squad| !squad.calls.silent && !squad.status.committed);
        let workloads = free_squads.map(|squad| squad.status.workload);
        Status {
            workload: workloads.fold(self.squad.workload(channel.job), Workload::min),
            committed: channel.job.is_committed()
                || me.squad_keeps_post()
                || !me.soldier.spec.enabled,
            strength: 1 + self.roll.men_present().count() as u32,
            declines: false,
            has_lost_him: channel.job.has_lost_him()
                || self.incidents.open.iter().any(Incident::is_lost),
        }
    }

    pub(super) fn report_back(&self, channel: &mut Channel) {
        channel.send_up(Content::Ok(self.status(channel)));
    }

    /// Where a speaker stands under him, if he does at all.
    pub(super) fn informant(&mut self, me: Agent, speaker: UnitId) -> Option<Informant> {
        self.roll.informant(me, speaker)
    }

    /// Notes that a subordinate is alive, and where. `None` if the sender is not one.
    pub(super) fn hear_from(
        &mut self,
        channel: &mut Channel,
        message: &Message,
    ) -> Option<Informant> {
        self.roll.hear_from(channel, message)
    }

    /// His men whom he is calling, or has given up on.
    pub(super) fn men_unaccounted_for(&self) -> impl Iterator<Item = UnitId> + '_ {
        let men = self.roll.men.iter();
        men.filter(|man| !man.dead && (man.calls.deadline.is_some() || man.calls.silent))
            .map(|man| man.unit)
    }

    /// Counts a man whom he can see or hear as having answered the roll, radio or no radio.
    pub(super) fn find_present(&mut self, unit: UnitId, position: Vec3) {
        if let Some(man) = self.roll.man(unit) {
            man.calls.hear(position);
        }
    }

    /// The same for a man who checks in, and so also says whether he is busy.
    pub(super) fn find_in_earshot(
        &mut self,
        me: Agent,
        unit: UnitId,
        position: Vec3,
        is_idle: bool,
    ) {
        if self.men_unaccounted_for().any(|man| man == unit) {
            self.find_present(unit, position);
            if is_idle {
                self.squad.note_idle(me, unit);
            }
        }
    }

    pub(super) fn note_status(&mut self, me: Agent, from: Informant, status: Status) {
        match from {
            Informant::Man(man) if status.workload == Workload::Idle => {
                self.squad.note_idle(me, man)
            }
            Informant::Squad(squad) => {
                self.incidents
                    .note_status(me, &mut self.roll, squad, status)
            }
            Informant::Man(_) | Informant::Himself | Informant::Outsider => {}
        }
    }

    pub(super) fn note_all_clear(&mut self, from: Informant) {
        match from {
            Informant::Man(man) => self.squad.release(man),
            Informant::Squad(squad) => {
                self.roll.note_idle(squad);
                self.incidents.set_standing(squad, Standing::Clear);
            }
            Informant::Himself | Informant::Outsider => {}
        }
    }

    pub(super) fn strike_from_roll(&mut self, channel: &mut Channel, unit: UnitId) {
        if channel.me.is_officer() {
            self.doubts.note_death(unit);
        }
        let chart = channel.me.chart();
        if let Some(man) = self.roll.man(unit) {
            man.dead = true;
            self.squad.release(unit);
        } else if let Some(squad) = chart
            .squad_id(unit)
            .filter(|&squad| chart.leader_of(squad) == Some(unit))
        {
            self.roll.open_vacancy(channel, squad);
        }
    }

    /// Acts on a sighting from anywhere but above, and passes it up.
    pub(super) fn hear_news(&mut self, channel: &mut Channel, news: &News, from: Informant) {
        if let Some(onward) = self.act_on(channel, news, from) {
            channel.send_up(Content::Sighting(onward));
        }
    }

    /// A loss always goes up the chain, as `wrap` puts it. Its place goes too if it calls for a search.
    pub(super) fn hear_of_loss(
        &mut self,
        channel: &mut Channel,
        news: Option<News>,
        from: Informant,
        wrap: impl Fn(Option<News>) -> Content,
    ) {
        channel.perception.stay_wary(channel.me);
        let news = news.filter(|news| channel.believe(&news.report));
        let onward = news.and_then(|news| self.act_on(channel, &news, from));
        channel.send_up(wrap(onward));
    }

    /// Takes an order from above: through a squad below him if he has one free, else himself.
    pub(super) fn obey(
        &mut self,
        channel: &mut Channel,
        report: &Report,
        tasking: Tasking,
        superior: UnitId,
    ) {
        self.roll.redraw(channel.me);
        let is_taken = if self.roll.has_squads() {
            let incident = self.incidents.log_order(report, channel.me.now);
            incident.is_some_and(|index| self.dispatch(channel, index))
        } else if self.squad.can_take(channel, &self.roll, report) && !channel.me.squad_keeps_post()
        {
            if self.admit(channel.me, report) || self.squad.is_free() {
                self.squad
                    .send(channel, &self.roll, report, tasking.via, true);
            }
            true
        } else {
            false
        };
        if is_taken {
            self.squad.owes_all_clear = true;
        } else {
            channel.send(
                superior,
                Content::Ok(Status {
                    declines: true,
                    ..self.status(channel)
                }),
            );
        }
    }

    /// Takes his own squad to a stranger's alarm, if it is free.
    pub(super) fn volunteer(&mut self, channel: &mut Channel, report: &Report) {
        if self.squad.can_take(channel, &self.roll, report) && self.admit(channel.me, report) {
            self.squad.send(channel, &self.roll, report, None, true);
        }
    }

    /// Obeys "resume": whoever he sent after this matter goes back, unless he has contact.
    pub(super) fn stand_down(&mut self, channel: &mut Channel, matter: &Report) {
        let is_over = |incident: &Incident, _: &Channel| incident.report.is_settled_by(matter);
        self.incidents
            .close_where(channel, &mut self.roll, &mut self.squad, None, is_over);
        self.squad.stand_down(channel, matter);
    }

    /// Ends everything to do with a dead enemy, and tells everyone on it but `informant`.
    pub(super) fn close_matter_of(
        &mut self,
        channel: &mut Channel,
        enemy: BodyId,
        informant: UnitId,
    ) {
        for man in self.roll.men_present().filter(|&man| man != informant) {
            channel.send(man, Content::EnemyDead(enemy));
        }
        self.squad.forget(enemy);
        let is_over = |incident: &Incident, _: &Channel| incident.report.body() == Some(enemy);
        self.incidents.close_where(
            channel,
            &mut self.roll,
            &mut self.squad,
            Some(informant),
            is_over,
        );
    }

    /// Sends his own squad, or others, or nobody. Gives what to pass up.
    fn act_on(&mut self, channel: &mut Channel, news: &News, from: Informant) -> Option<News> {
        let trick = matches!(from, Informant::Man(_) | Informant::Squad(_))
            .then(|| channel.see_through(&news.report))
            .flatten();
        let (me, report) = (channel.me, trick.as_ref().unwrap_or(&news.report));
        // News can reach him before his first think, or his first since the chart changed.
        self.roll.redraw(me);
        let is_local = matches!(from, Informant::Himself | Informant::Man(_));
        let is_slight = is_local && !report.is_grave();
        if is_slight
            && !self
                .squad
                .needs_more_than_a_scout(me, report, from == Informant::Himself)
            && !channel.perception.is_one_too_many(me, report)
        {
            return None;
        }
        let wants_help = is_slight || trick.is_some() || news.ask == Ask::Help;
        let commands_squads = self.roll.has_squads();
        let incident = commands_squads.then(|| {
            self.incidents
                .log_report(me, &mut self.roll, report, from, wants_help)
        });
        if let Informant::Man(man) = from {
            self.squad.expect_all_clear_from(man, me.now);
        }
        let is_fresh = self.admit(me, report);
        if is_fresh && (is_local || !commands_squads) {
            let goes_too =
                !me.stays_in_command() || (from == Informant::Himself && report.confirmed);
            self.squad.send(channel, &self.roll, report, None, goes_too);
        }
        let has_help = incident
            .flatten()
            .is_some_and(|index| self.dispatch(channel, index));
        self.squad.owes_all_clear |= is_fresh;
        is_fresh.then(|| {
            channel.retell(
                report,
                if wants_help && !has_help {
                    Ask::Help
                } else {
                    Ask::Nothing
                },
            )
        })
    }

    fn admit(&mut self, me: Agent, report: &Report) -> bool {
        self.throttle
            .admit(report, me.profile.report_interval, me.now)
    }

    fn dispatch(&mut self, channel: &mut Channel, index: usize) -> bool {
        dispatch::dispatch(
            channel,
            &mut self.incidents.open,
            index,
            &mut self.roll,
            &mut self.squad,
        )
    }

    fn call_the_roll(&mut self, channel: &mut Channel, losses: &[UnitId], mates: &[UnitId]) {
        self.roll.redraw(channel.me);
        if !channel.radio_working {
            // He knows why nobody answers.
            return self.roll.hang_up();
        }
        for index in 0..self.roll.men.len() {
            if let Some((man, position)) = self.roll.call_man(channel, index, losses, mates) {
                self.miss_man(channel, man, position);
            }
        }
        for index in 0..self.roll.squads.len() {
            if let Some((squad, position)) = self.roll.call_squad(channel, index) {
                self.miss_squad(channel, squad, position);
            }
        }
    }

    fn miss_man(&mut self, channel: &mut Channel, man: UnitId, last_heard_at: Vec3) {
        let report = Report::new(
            Source::Silence,
            last_heard_at,
            Some(channel.me.id),
            channel.me.now,
        );
        let ask = if self.squad.is_scout(man) {
            Ask::Help
        } else {
            Ask::Nothing
        };
        let news = (!channel.job.is_fighting()).then_some(News { report, ask });
        self.squad.release(man);
        self.hear_of_loss(channel, news, Informant::Himself, |news| {
            Content::MemberMissing(man, news)
        });
    }

    /// A squad that was on an incident is looked for there. Any other opens one of its own.
    fn miss_squad(&mut self, channel: &mut Channel, squad: SquadId, last_heard_at: Vec3) {
        let me = channel.me;
        let report = Report::new(Source::Silence, last_heard_at, Some(me.id), me.now);
        channel.believe(&report);
        let mut has_help = false;
        for index in self.incidents.set_standing(squad, Standing::Silent) {
            has_help |= self.dispatch(channel, index);
        }
        if !has_help && let Some(index) = self.incidents.file(&report, last_heard_at, true, me.now)
        {
            has_help = self.dispatch(channel, index);
        }
        if let Some(leader) = me.chart().leader_of(squad) {
            let news = (!has_help).then(|| channel.retell(&report, Ask::Help));
            self.squad.owes_all_clear |= !has_help;
            channel.send_up(Content::MemberMissing(leader, news));
        }
    }
}

/// An order sent after this time may not have arrived when a reply that he hears now was sent.
fn crossed_in_the_air(me: Agent) -> crate::Time {
    me.after(-(2.0 * me.profile.radio_delay + me.profile.reply_timeout / 2.0))
}
