//! Squadmates calling to each other. It is not radio, and a missed call raises no alarm.

use std::sync::Arc;

use glam::Vec3;
use smallvec::SmallVec;

use super::Outlook;
use super::plans::{self, Briefing, Part};
use super::{Cause, CommandState, Comms, Proposals, cohesion};
use crate::Callout;
use crate::agent::Agent;
use crate::base::geometry::cheapest;
use crate::base::ids::LONG_AGO;
use crate::hunt::Cleared;
use crate::navigation::Blockage;
use crate::perception::Casualty;
use crate::perception::Report;
use crate::{Plan, Profile, Source, Time, UnitId};

/// A man who saw an enemy this lately has a fight of his own.
const OWN_FIGHT_TIME: f32 = 5.0;

/// What he gathered at his last check-in.
pub struct Team {
    pub centre: Option<Vec3>,
    /// Whether the squad has spread too far and is closing in.
    pub closing: bool,
    pub part: Part,
    /// The plan that he made, if he leads.
    pub(super) briefing: Option<Box<Briefing>>,
    pub(super) mates: SmallVec<[UnitId; 8]>,
    /// Where they said they were.
    pub places: Vec<Vec3>,
    /// The men of other squads whom he heard fighting.
    pub(super) allies_fighting: usize,
    pub(super) next_check_in: Time,
    pub(super) shouted_at: Time,
    /// When he last learned that an enemy fell. The sounds of fighting before then are over.
    pub(super) won_at: Time,
    /// Until when he covers a man who is reloading.
    pub covers_until: Time,
    /// How many of them, himself included, are held up at a choke.
    pub(super) besiegers: usize,
}

impl Team {
    pub(super) fn new(first_check_in: Time) -> Self {
        Self {
            centre: None,
            closing: false,
            part: Part::default(),
            briefing: None,
            mates: SmallVec::new(),
            places: Vec::new(),
            allies_fighting: 0,
            next_check_in: first_check_in,
            shouted_at: LONG_AGO,
            won_at: LONG_AGO,
            covers_until: LONG_AGO,
            besiegers: 0,
        }
    }

    pub fn is_check_in_due(&self, now: Time) -> bool {
        self.next_check_in <= now
    }

    pub(super) fn friends_nearby(&self) -> usize {
        self.mates.len() + self.allies_fighting
    }
}

/// What one man calls out.
pub struct CheckIn {
    pub(super) unit: UnitId,
    pub(super) position: Vec3,
    pub(super) leads: bool,
    pub(super) is_detached: bool,
    pub(super) is_pursuing: bool,
    pub(super) losses: SmallVec<[UnitId; 4]>,
    pub(super) briefing: Option<(Briefing, Arc<Profile>)>,
    blockages: Vec<Blockage>,
    casualties: Vec<Casualty>,
    is_besieging: bool,
    cleared: Option<Cleared>,
}
impl CheckIn {
    /// Adds the ground that he knows to have been searched, if he is searching.
    pub fn searching(self, cleared: Option<Cleared>) -> Self {
        Self { cleared, ..self }
    }

    /// Who he is, where, and what he has to tell of a search.
    pub fn search_news(&self) -> Option<(UnitId, Vec3, &Cleared)> {
        Some((self.unit, self.position, self.cleared.as_ref()?))
    }

    /// Adds a warning of the blocked ways that he knows of, and of where men were hit.
    pub fn warning_of(self, blockages: Vec<Blockage>, casualties: &[Casualty]) -> Self {
        Self {
            blockages,
            casualties: casualties.to_vec(),
            ..self
        }
    }

    /// Adds whether he is waiting at a choke.
    pub fn besieging(self, is_besieging: bool) -> Self {
        Self {
            is_besieging,
            ..self
        }
    }

    pub fn blockages(&self) -> &[Blockage] {
        &self.blockages
    }
}

/// The sound of an ally who fired or was hit.
pub struct Gunfire {
    pub position: Vec3,
    pub time: Time,
    pub is_squadmate: bool,
}

impl CommandState {
    /// A scout or a posted man `is_detached`: he neither pulls the squad nor is pulled by it.
    pub fn check_in(
        &self,
        me: Agent,
        leads: bool,
        is_detached: bool,
        is_pursuing: bool,
    ) -> CheckIn {
        CheckIn {
            unit: me.id,
            position: me.position(),
            leads,
            is_detached,
            is_pursuing,
            losses: self.morale.losses.clone(),
            briefing: (self.team.briefing.as_deref().filter(|_| leads))
                .map(|briefing| (briefing.clone(), Arc::clone(&me.soldier.spec.profile))),
            blockages: Vec::new(),
            casualties: Vec::new(),
            is_besieging: false,
            cleared: None,
        }
    }
}

impl Comms<'_> {
    /// Learns who is there and who is dead. `calls` includes his own.
    pub fn hear_check_ins(mut self, calls: &[CheckIn], gunfire: &[Gunfire]) {
        let me = self.channel.me;
        for &loss in calls.iter().flat_map(|call| &call.losses) {
            if !self.morale.losses.contains(&loss)
                && calls.iter().all(|call| call.unit != loss)
                && me.is_squadmate(loss)
            {
                self.learn_ally_dead(loss);
            }
        }
        for call in calls {
            self.learn_ally_alive(call.unit);
            if call.unit != me.id {
                self.hear_of_casualties(&call.casualties, call.unit);
            }
            self.officer
                .find_in_earshot(me, call.unit, call.position, !call.is_pursuing);
        }
        if calls.iter().any(|call| call.leads) {
            self.morale.end_panic();
        }
        let (team, is_panicked) = (self.team, self.morale.is_panicked(me));
        let interval = if is_panicked {
            me.profile.panic_check_in_interval
        } else {
            me.profile.check_in_interval
        };
        team.next_check_in = me.after(interval);
        let mates = calls.iter().filter(|call| call.unit != me.id);
        team.mates = mates.clone().map(|call| call.unit).collect();
        team.besiegers = calls.iter().filter(|call| call.is_besieging).count();
        team.places.clear();
        team.places.extend(mates.map(|call| call.position));
        for sound in gunfire.iter().filter(|sound| sound.is_squadmate) {
            self.channel.perception.provoke(sound.time);
        }
        team.allies_fighting = gunfire.iter().filter(|sound| !sound.is_squadmate).count();
        cohesion::update(team, me.id, calls, is_panicked, me.profile);
    }

    /// Makes the plan or takes his part in it, and heeds any fighting in earshot.
    pub fn agree_plan(
        mut self,
        calls: &[CheckIn],
        gunfire: &[Gunfire],
        outlook: Outlook,
    ) -> Proposals {
        let (me, job, team) = (self.channel.me, self.channel.job, &mut *self.team);
        let last = team.briefing.take();
        let heard = calls.iter().find_map(|call| call.briefing.as_ref());
        // A plan that the game has forced on him stands with no leader to call it.
        let is_overruled =
            |plan| heard.is_none_or(|(briefing, _)| ![plan, Plan::Custom].contains(&briefing.plan));
        let briefing = if me.is_officer() || job.mission.directives.plan.is_some_and(is_overruled) {
            let roster = calls.iter().map(|call| call.unit).collect();
            let beliefs = self.channel.perception.beliefs();
            team.briefing = plans::brief(
                me,
                job,
                beliefs,
                self.morale,
                Outlook {
                    besiegers: team.besiegers,
                    ..outlook
                },
                roster,
                last.as_deref(),
            )
            .map(Box::new);
            team.briefing.as_deref().map(|own| (own, me.profile))
        } else {
            heard.map(|(briefing, profile)| (briefing, &**profile))
        };
        let is_for_him = |(briefing, _): &(&Briefing, _)| {
            (job.pursued.is_some() || briefing.plan == Plan::Custom) && !self.morale.is_panicked(me)
        };
        let part = team.part.next(me, briefing.filter(is_for_him));
        let was_rushing = std::mem::replace(&mut team.part, part).plan == Plan::Rush;
        if part.plan == Plan::Rush && !was_rushing && me.is_officer() {
            self.channel.call_out(Callout::Rush, part.flank);
        }
        self.march_to_the_guns(gunfire);
        self.channel.proposals
    }

    fn march_to_the_guns(&mut self, gunfire: &[Gunfire]) {
        let (me, channel) = (self.channel.me, &mut self.channel);
        let is_tied = me.is_sentry() || me.stays_in_command() || channel.job.is_committed();
        if is_tied
            || channel
                .perception
                .beliefs()
                .saw_enemy_within(OWN_FIGHT_TIME, me.now)
        {
            return;
        }
        let sounds = (gunfire.iter())
            .filter(|sound| sound.time > self.team.won_at)
            .filter(|sound| sound.is_squadmate || !me.squad_keeps_post());
        if let Some(sound) = cheapest(sounds, |sound| sound.position.distance(me.position())) {
            let report = Report::new(Source::Noise, sound.position, Some(me.id), sound.time);
            channel.believe(&report);
            channel.propose(Cause::Gunfire, &report, None);
        }
    }
}
