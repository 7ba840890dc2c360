//! Squadmates calling to each other. It is not radio, and a missed call raises no alarm.

use glam::Vec3;
use smallvec::SmallVec;

use super::plans::{Briefing, Part};
use crate::behaviour::{Activity, Origin};
use crate::geometry::cheapest;
use crate::ids::{LONG_AGO, since};
use crate::knowledge::Report;
use crate::mind::{Mind, Shared};
use crate::senses::Bodies;
use crate::unit::{Unit, Units};
use crate::{PlanRole, Source, Time, UnitId};

/// A man who saw an enemy this lately has a fight of his own.
const OWN_FIGHT_TIME: f32 = 5.0;

/// What he gathered at his last check-in.
pub struct Team {
    pub centre: Option<Vec3>,
    /// Whether the squad has spread too far and is closing in.
    pub closing: bool,
    pub part: Part,
    pub shouted_at: Time,
    /// When he last learned that an enemy fell. The sounds of fighting before then are over.
    pub won_at: Time,
    /// The plan that he made, if he leads.
    pub(super) briefing: Option<Box<Briefing>>,
    pub(super) mates: SmallVec<[UnitId; 8]>,
    pub(super) allies_fighting: usize,
    pub(super) next_check_in: Time,
}

impl Team {
    pub fn new(first_check_in: Time) -> Self {
        Self {
            centre: None,
            closing: false,
            part: Part::default(),
            shouted_at: LONG_AGO,
            won_at: LONG_AGO,
            briefing: None,
            mates: SmallVec::new(),
            allies_fighting: 0,
            next_check_in: first_check_in,
        }
    }

    pub fn mates(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.mates.iter().copied()
    }

    pub fn friends_nearby(&self) -> usize {
        self.mates.len() + self.allies_fighting
    }
}

/// What one man calls out.
pub(super) struct Word {
    pub unit: UnitId,
    pub position: Vec3,
    pub leads: bool,
    /// A scout or a posted man, who neither pulls nor is pulled.
    pub is_detached: bool,
    pub is_on_errand: bool,
    losses: SmallVec<[UnitId; 4]>,
    briefing: Option<Briefing>,
}

/// The sound of an ally who fired or was hit.
struct Din {
    position: Vec3,
    time: Time,
    is_squadmate: bool,
}

/// Holds the check-ins that are due.
pub fn check_in(units: &mut Units, bodies: &Bodies, shared: &mut Shared) {
    let now = shared.now;
    let is_due = |unit: &Unit| unit.is_afield() && unit.team.next_check_in <= now;
    let due: SmallVec<[UnitId; 32]> = units
        .iter()
        .filter(|(_, unit)| is_due(unit))
        .map(|(id, _)| id)
        .collect();
    for id in due {
        let words = words_in_earshot(id, units, shared);
        let dins = dins_in_earshot(id, units, bodies, shared);
        Mind::enter(id, &mut units[id], shared, |mind| {
            mind.hear_check_in(&words, &dins)
        });
    }
}

/// His own word, and those of the squadmates whom he can hear.
fn words_in_earshot(id: UnitId, units: &Units, shared: &Shared) -> SmallVec<[Word; 8]> {
    let (Some(squad), listener) = (shared.chart.squad_of(id), &units[id]) else {
        return SmallVec::new();
    };
    let word = |member: UnitId| {
        let unit = units.get(member).filter(|unit| unit.is_afield())?;
        if unit.pose.position.distance(listener.pose.position) > listener.spec.profile.earshot {
            return None;
        }
        let leads = squad.leader == Some(member);
        let has_own_beat = member != squad.founder && !unit.spec.route.waypoints.is_empty();
        let is_detached = (!leads && (unit.spec.stay_at_post || has_own_beat))
            || unit
                .errand
                .as_ref()
                .is_some_and(|errand| errand.origin == Origin::Hunch)
            || unit.mission.duty.is_some()
            || unit.team.part.role == PlanRole::Flanker
            || matches!(
                unit.intent.activity,
                Activity::ReturningToPost | Activity::Holding
            );
        Some(Word {
            unit: member,
            position: unit.pose.position,
            leads,
            is_detached,
            is_on_errand: unit.errand.is_some(),
            losses: unit.morale.losses.clone(),
            briefing: unit.team.briefing.as_deref().filter(|_| leads).cloned(),
        })
    };
    squad.members().filter_map(word).collect()
}

fn dins_in_earshot(id: UnitId, units: &Units, bodies: &Bodies, shared: &Shared) -> Vec<Din> {
    let (listener, mut dins) = (&units[id], Vec::new());
    let (profile, side) = (&listener.spec.profile, listener.spec.faction);
    let range = profile.earshot * profile.hearing.max(1.0);
    bodies.visit_near(listener.pose.position, range, |_, figure| {
        if let Some(ally) = figure
            .driver
            .filter(|&ally| figure.has_fought && ally != id)
            && !shared.factions.are_hostile(side, figure.faction)
        {
            dins.extend(din_of(ally, id, units, shared));
        }
    });
    dins
}

fn din_of(ally: UnitId, id: UnitId, units: &Units, shared: &Shared) -> Option<Din> {
    let (fighter, listener) = (units.get(ally).filter(|ally| ally.is_afield())?, &units[id]);
    let (profile, time) = (&listener.spec.profile, fighter.weapon.fought_at());
    if since(time, shared.now) >= profile.join_fight_window {
        return None;
    }
    let is_squadmate = shared.chart.are_squadmates(id, ally);
    let range = profile.earshot * if is_squadmate { 1.0 } else { profile.hearing };
    let is_heard = fighter.pose.position.distance(listener.pose.position) < range;
    is_heard.then_some(Din {
        position: fighter.pose.position,
        time,
        is_squadmate,
    })
}

impl Mind<'_> {
    fn hear_check_in(&mut self, words: &[Word], dins: &[Din]) {
        for &loss in words.iter().flat_map(|word| &word.losses) {
            if !self.unit.morale.losses.contains(&loss)
                && words.iter().all(|word| word.unit != loss)
                && self.shared.chart.are_squadmates(self.id, loss)
            {
                self.learn_ally_dead(loss);
            }
        }
        for word in words {
            self.learn_ally_alive(word.unit);
            self.find_in_earshot(word.unit, word.position, !word.is_on_errand);
        }
        let leader = words.iter().find(|word| word.leads);
        if leader.is_some() {
            self.unit.morale.end_panic();
        }
        let profile = self.profile;
        let interval = if self.is_panicked() {
            profile.panic_check_in_interval
        } else {
            profile.check_in_interval
        };
        let (id, next_check_in) = (self.id, self.after(interval));
        let team = &mut self.unit.team;
        team.next_check_in = next_check_in;
        team.mates = words
            .iter()
            .map(|word| word.unit)
            .filter(|&unit| unit != id)
            .collect();
        team.allies_fighting = dins.iter().filter(|din| !din.is_squadmate).count();

        self.keep_together(words);
        let plan = self.is_officer().then(|| self.make_plan(words)).flatten();
        self.unit.team.briefing = plan.map(Box::new);
        let own = self.unit.team.briefing.clone();
        self.take_part(if self.is_officer() {
            own.as_deref()
        } else {
            leader.and_then(|word| word.briefing.as_ref())
        });
        self.march_to_the_guns(dins);
    }

    fn march_to_the_guns(&mut self, dins: &[Din]) {
        let is_tied = self.keeps_post() || self.stays_in_command() || self.unit.is_committed();
        if is_tied || self.unit.beliefs.saw_enemy_within(OWN_FIGHT_TIME, self.now) {
            return;
        }
        let calls = dins
            .iter()
            .filter(|din| din.time > self.unit.team.won_at)
            .filter(|din| din.is_squadmate || !self.squad_keeps_post());
        if let Some(din) = cheapest(calls, |din| din.position.distance(self.position())) {
            let report = Report::new(Source::Noise, din.position, Some(self.id), din.time);
            self.believe(&report);
            self.offer_errand(Origin::Fight, &report, None);
        }
    }
}
