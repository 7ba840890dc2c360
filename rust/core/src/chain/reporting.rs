//! News on its way up: what a man reports, and what an officer makes of it.

use super::message::{Ask, Content, News, Tasking};
use crate::behaviour::Origin;
use crate::ids::SquadId;
use crate::knowledge::Report;
use crate::mind::Mind;
use crate::{BodyId, Rank, UnitId};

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

impl Mind<'_> {
    /// Passes on something that he perceived himself.
    pub fn raise_alarm(&mut self, report: &Report) {
        if self.is_officer() {
            let news = News {
                report: report.clone(),
                ask: ask_for(report),
            };
            return self.weigh_news(&news, Informant::Himself, Content::Sighting);
        }
        // Squadmates hear each other transmit, and do not repeat what was just said.
        let (interval, now) = (self.profile.report_interval, self.now);
        if self.unit.radio_working && self.march().net.admit(report, interval, now) {
            self.send_up(Content::Sighting(self.news_of(report)));
        }
    }

    /// Reports a corpse, with its place if that is worth a search.
    pub fn report_casualty(&mut self, unit: Option<UnitId>, place: Option<&Report>) {
        if self.is_officer() {
            let news = place.map(|report| News {
                report: report.clone(),
                ask: Ask::Help,
            });
            return self.hear_of_death(unit, news, Informant::Himself);
        }
        let news = place.map(|report| self.news_of(report));
        match unit.filter(|_| unit == self.appointed_leader()) {
            Some(leader) => self.send_up(Content::LeaderDead(leader, news)),
            None => self.send_up(Content::MemberDead(unit, news)),
        }
    }

    /// An officer's all clear waits for his men, so only a private's goes at once.
    pub fn report_all_clear(&mut self) {
        if !self.is_officer() {
            self.send_up(Content::AllClear);
        }
    }

    /// Tells his superior how he stands, unasked.
    pub fn report_back(&mut self) {
        self.send_up(Content::Ok(self.own_status()));
    }

    pub fn act_on_camera(&mut self, report: &Report) {
        if self.is_officer() {
            let news = News {
                report: report.clone(),
                ask: Ask::Help,
            };
            return self.weigh_news(&news, Informant::Outsider, Content::Sighting);
        }
        self.offer_errand(Origin::Order, report, None);
        self.raise_alarm(report);
    }

    /// Acts on a witness's shout or visible alarm.
    pub fn act_on_warning(&mut self, witness: UnitId, report: &Report) {
        let news = News {
            report: report.clone(),
            ask: Ask::Help,
        };
        let is_comrade = self.shared.chart.are_squadmates(self.id, witness);
        match self.informant(witness) {
            Some(informant) => self.weigh_news(&news, informant, Content::Sighting),
            None if self.keeps_post() || (!is_comrade && self.squad_keeps_post()) => {}
            None if self.stays_in_command() => {
                self.weigh_news(&news, Informant::Outsider, Content::Sighting)
            }
            // His own squad may go, but the witness's chain will call the help.
            None if self.is_officer() => {
                if self.can_take(report) && self.admit(report) {
                    self.lead_squad(report, None, true);
                }
            }
            None => {
                let tasking = Tasking {
                    ordinal: self.unit.serial as usize % 7,
                    via: None,
                };
                self.offer_errand(Origin::Order, report, Some(tasking));
            }
        }
    }

    /// Tells everyone concerned but `informant` that an enemy is dead.
    pub fn spread_enemy_death(&mut self, body: BodyId, informant: UnitId) {
        if !self.shared.chart.is_above(informant, self.id) {
            self.send_up(Content::EnemyDead(body));
        }
        if self.is_officer() {
            self.end_task_on(body, informant);
            self.close_incidents(|report| report.body() == Some(body), Some(informant));
        }
    }

    pub(super) fn hear_news(
        &mut self,
        news: &News,
        from: Informant,
        wrap: impl Fn(News) -> Content,
    ) {
        if self.believe(&news.report) {
            self.weigh_news(news, from, wrap);
        }
    }

    pub(super) fn hear_of_death(
        &mut self,
        unit: Option<UnitId>,
        news: Option<News>,
        from: Informant,
    ) {
        if let Some(unit) = unit {
            self.learn_ally_dead(unit);
        }
        self.hear_of_loss(news, from, |news| Content::MemberDead(unit, news));
    }

    /// A loss always goes up the chain. Its place goes with it if that calls for a search.
    pub(super) fn hear_of_loss(
        &mut self,
        news: Option<News>,
        from: Informant,
        wrap: impl Fn(Option<News>) -> Content,
    ) {
        self.unit.awareness.stay_wary(self.profile, self.now);
        let onward = news
            .filter(|news| self.believe(&news.report))
            .and_then(|news| self.act_on(&news, from));
        self.send_up(wrap(onward));
    }

    fn weigh_news(&mut self, news: &News, from: Informant, wrap: impl Fn(News) -> Content) {
        if let Some(onward) = self.act_on(news, from) {
            self.send_up(wrap(onward));
        }
    }

    /// An officer's response to news from anywhere but above. Returns what to pass up.
    fn act_on(&mut self, news: &News, from: Informant) -> Option<News> {
        // News can reach him before his first think, or his first since the chart changed.
        self.redraw_roll();
        let report = &news.report;
        let is_local = matches!(from, Informant::Himself | Informant::Man(_));
        let mut wants_help = news.ask == Ask::Help;
        if is_local && !report.is_grave() {
            wants_help = self.glimpse_needs_squad(report, from);
            if !wants_help {
                return None;
            }
        }
        let commands_squads = self.unit.desk.roll.has_squads();
        let incident = commands_squads
            .then(|| self.log_report(report, from, wants_help))
            .flatten();
        if let Informant::Man(man) = from {
            self.expect_all_clear_from(man);
        }
        let is_fresh = self.admit(report);
        if is_fresh && (is_local || !commands_squads) {
            let goes_too =
                !self.stays_in_command() || (from == Informant::Himself && report.confirmed);
            self.lead_squad(report, None, goes_too);
        }
        let covered = incident.is_some_and(|index| self.dispatch(index));
        if !is_fresh {
            return None;
        }
        self.unit.desk.owes_all_clear = true;
        let ask = if wants_help && !covered {
            Ask::Help
        } else {
            Ask::Nothing
        };
        Some(News {
            report: self.retell(report),
            ask,
        })
    }

    /// Whether he is a commander with squads to send in his place.
    pub fn stays_in_command(&self) -> bool {
        let led = self.shared.chart.squad_led_by(self.id);
        led.is_some_and(|squad| squad.rank == Rank::Commander && !squad.children.is_empty())
    }

    pub(super) fn admit(&mut self, report: &Report) -> bool {
        self.unit
            .desk
            .throttle
            .admit(report, self.profile.report_interval, self.now)
    }

    fn news_of(&self, report: &Report) -> News {
        News {
            report: self.retell(report),
            ask: ask_for(report),
        }
    }
}

fn ask_for(report: &Report) -> Ask {
    if report.is_grave() {
        Ask::Help
    } else {
        Ask::Nothing
    }
}
