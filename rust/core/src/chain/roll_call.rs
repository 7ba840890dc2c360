//! Calling the roll, and what an officer makes of answers and of silence.

use glam::Vec3;

use super::message::{Ask, Content, Message, News, Status, Workload};
use super::reporting::Informant;
use super::roll::Line;
use crate::ids::after;
use crate::knowledge::Report;
use crate::mind::Mind;
use crate::{Profile, Source, Time, UnitId};

/// Those already given up on are called this many times less often.
const SILENT_CALL_FACTOR: f32 = 2.0;

enum Turn {
    Wait,
    Call,
    TimeOut,
}

fn turn_of(line: &mut Line, profile: &Profile, now: Time) -> Turn {
    if line.deadline.take_if(|deadline| *deadline <= now).is_some() {
        return Turn::TimeOut;
    }
    if line.deadline.is_some() || now < line.next_call || profile.roll_call_interval == 0.0 {
        return Turn::Wait;
    }
    let interval = profile.roll_call_interval * if line.silent { SILENT_CALL_FACTOR } else { 1.0 };
    line.next_call = after(interval, now);
    Turn::Call
}

impl Mind<'_> {
    pub(super) fn call_the_roll(&mut self) {
        self.redraw_roll();
        // With a dead radio he knows why nobody answers.
        if !self.unit.radio_working {
            let roll = &mut self.unit.desk.roll;
            roll.men.iter_mut().for_each(|man| man.line.deadline = None);
            roll.squads
                .iter_mut()
                .for_each(|subunit| subunit.line.deadline = None);
            return;
        }
        for index in 0..self.unit.desk.roll.men.len() {
            self.call_man(index);
        }
        for index in 0..self.unit.desk.roll.squads.len() {
            self.call_squad(index);
        }
    }

    /// Where a speaker stands under him, if he does at all.
    pub(super) fn informant(&mut self, speaker: UnitId) -> Option<Informant> {
        if !self.is_officer() {
            return None;
        }
        self.redraw_roll();
        let (roll, chart) = (&mut self.unit.desk.roll, &self.shared.chart);
        if roll.man(speaker).is_some() {
            return Some(Informant::Man(speaker));
        }
        let mut lineage = chart.lineage(chart.squad_id(speaker)?);
        lineage
            .find(|&squad| roll.subunit(squad).is_some())
            .map(Informant::Squad)
    }

    /// Notes that a subordinate is alive, and where. `None` if the sender is not one.
    pub(super) fn hear_from(&mut self, message: &Message) -> Option<Informant> {
        let informant = self.informant(message.sender)?;
        let roll = &mut self.unit.desk.roll;
        match informant {
            Informant::Man(unit) => {
                let man = roll.man(unit)?;
                man.dead = false;
                man.line.hear(message.sender_position);
            }
            Informant::Squad(squad)
                if self.shared.chart.squad_id(message.sender) == Some(squad) =>
            {
                if roll.subunit(squad)?.line.silent {
                    roll.mark_stale();
                }
                roll.subunit(squad)?.line.hear(message.sender_position);
                self.note_speaker(squad, message.sender);
            }
            _ => {}
        }
        Some(informant)
    }

    /// Counts a man whom he can see or hear as having answered the roll, radio or no radio.
    pub fn find_present(&mut self, unit: UnitId, position: Vec3) {
        if let Some(man) = self.unit.desk.roll.man(unit) {
            man.line.hear(position);
        }
    }

    /// The same for a man who checks in, and so also says whether he is busy.
    pub fn find_in_earshot(&mut self, unit: UnitId, position: Vec3, is_idle: bool) {
        if self.unit.desk.men_unaccounted_for().any(|man| man == unit) {
            self.find_present(unit, position);
            if is_idle {
                self.note_idle_man(unit);
            }
        }
    }

    pub(super) fn note_status(&mut self, informant: Informant, status: Status) {
        match informant {
            Informant::Man(man) if status.workload == Workload::Idle => self.note_idle_man(man),
            Informant::Squad(squad) => self.note_squad_status(squad, status),
            _ => {}
        }
    }

    pub(super) fn note_all_clear(&mut self, informant: Informant) {
        match informant {
            Informant::Man(man) => self.release_man(man),
            Informant::Squad(squad) => self.note_squad_clear(squad),
            Informant::Himself | Informant::Outsider => {}
        }
    }

    pub fn strike_from_roll(&mut self, unit: UnitId) {
        if let Some(man) = self.unit.desk.roll.man(unit) {
            man.dead = true;
            self.release_man(unit);
        } else if let Some(squad) = self.shared.chart.squad_id(unit)
            && self
                .shared
                .chart
                .squad(squad)
                .is_some_and(|squad| squad.leader == Some(unit))
        {
            self.open_vacancy(squad);
        }
    }

    pub(super) fn own_status(&self) -> Status {
        let roll = &self.unit.desk.roll;
        let free_squads = roll
            .squads
            .iter()
            .filter(|s| !s.line.silent && !s.status.committed);
        let workloads = free_squads.map(|subunit| subunit.status.workload);
        Status {
            workload: workloads.fold(self.own_workload(), Workload::min),
            committed: self.unit.is_committed()
                || self.squad_keeps_post()
                || !self.unit.spec.enabled,
            strength: 1 + roll.men_present().count() as u32,
            declines: false,
        }
    }

    /// Says so when his command is free again, and when the game binds or frees it.
    pub(super) fn keep_superior_informed(&mut self) {
        let desk = &mut self.unit.desk;
        let is_done =
            desk.task.is_none() && desk.incidents.is_empty() && self.unit.errand.is_none();
        if is_done && std::mem::take(&mut desk.owes_all_clear) {
            self.send_up(Content::AllClear);
        }
        let committed = self.unit.is_committed();
        if std::mem::replace(&mut self.unit.desk.said_committed, committed) != committed {
            self.report_back();
        }
    }

    /// Asks a squad's privates, for when its leader does not answer.
    pub(super) fn ask_men_of(&mut self, index: usize) {
        let deadline = self.reply_deadline();
        let subunit = &mut self.unit.desk.roll.squads[index];
        (subunit.asking_men, subunit.line.deadline) = (true, Some(deadline));
        let privates = self
            .shared
            .chart
            .squad(subunit.squad)
            .map(|squad| squad.privates.clone());
        for private in privates.unwrap_or_default() {
            self.send(private, Content::StatusRequest);
        }
    }

    pub(super) fn redraw_roll(&mut self) {
        let interval = self.profile.roll_call_interval;
        self.unit
            .desk
            .roll
            .redraw(self.id, &self.shared.chart, interval, self.now);
    }

    fn reply_deadline(&self) -> Time {
        self.after(2.0 * self.profile.radio_delay + self.profile.reply_timeout)
    }

    fn call_man(&mut self, index: usize) {
        let deadline = self.reply_deadline();
        let man = &mut self.unit.desk.roll.men[index];
        let (unit, position) = (man.unit, man.line.position);
        if man.dead || self.unit.morale.losses.contains(&unit) {
            man.dead = true;
            return;
        }
        match turn_of(&mut man.line, self.profile, self.now) {
            Turn::Call => {
                man.line.deadline = Some(deadline);
                self.send(unit, Content::StatusRequest);
            }
            // His check-ins may be further apart than the time allowed for an answer.
            Turn::TimeOut if self.unit.team.mates().any(|mate| mate == unit) => {}
            Turn::TimeOut if !man.line.silent => {
                man.line.silent = true;
                let ask = if self.is_scout(unit) {
                    Ask::Help
                } else {
                    Ask::Nothing
                };
                let report = Report::new(Source::Silence, position, Some(self.id), self.now);
                let news = (!self.unit.is_fighting()).then_some(News { report, ask });
                self.release_man(unit);
                self.hear_of_loss(news, Informant::Himself, |news| {
                    Content::MemberMissing(unit, news)
                });
            }
            Turn::TimeOut | Turn::Wait => {}
        }
    }

    fn call_squad(&mut self, index: usize) {
        let deadline = self.reply_deadline();
        let subunit = &mut self.unit.desk.roll.squads[index];
        let Some(squad) = self.shared.chart.squad(subunit.squad) else {
            return;
        };
        match (
            turn_of(&mut subunit.line, self.profile, self.now),
            squad.leader,
        ) {
            (Turn::Call, Some(leader)) => {
                (subunit.asking_men, subunit.line.deadline) = (false, Some(deadline));
                self.send(leader, Content::StatusRequest);
            }
            (Turn::Call, None) => self.ask_men_of(index),
            (Turn::TimeOut, _) if !subunit.asking_men && !squad.privates.is_empty() => {
                self.ask_men_of(index)
            }
            (Turn::TimeOut, leader) if !subunit.line.silent => {
                (subunit.line.silent, subunit.vacancy) = (true, None);
                let (squad, position) = (subunit.squad, subunit.line.position);
                self.unit.desk.roll.mark_stale();
                self.investigate_silence(squad, leader, position);
            }
            (Turn::TimeOut | Turn::Wait, _) => {}
        }
    }
}
