//! The one arbiter of what a soldier does.
//!
//! Proposals go in. It keeps at most one [`Pursuit`], ranks that against his standing job in
//! [`priority`], and gives a [`Task`] at each think.

mod caution;
mod chores;
mod facts;
mod leash;
mod priority;
mod pursuit;
mod saved;
mod targeting;
mod task;

use glam::Vec3;

pub use caution::{Siege, killing_ground_at};
pub use chores::{Bookings, Chore, ChoreKind, Chores, Site};
pub use facts::Facts;
pub use leash::Leash;
pub use priority::{Controller, wants_to_break_off};
pub use pursuit::Pursuit;
pub use targeting::{RANGE_LEEWAY, Threat};
pub use task::{Focus, Obstacle, Task, TaskKind};

use crate::base::geometry::cheapest;
use crate::base::random;
use crate::command::Outlook;
use crate::command::{Cause, Job, Proposal, Tasking};
use crate::navigation::Deterrent;
use crate::objectives::{Behavior, Mission};
use crate::perception::Report;
use crate::{BodyId, Event, Rules, Time};
use priority::Verdict;
use smallvec::SmallVec;

#[derive(Default)]
pub struct Arbiter {
    controller: Controller,
    /// Whether a behaviour has control. One that gives him a role leaves him to play it.
    is_scripted: bool,
    /// Boxed because it is large and seldom there, and every step walks all the units.
    pursuit: Option<Box<Pursuit>>,
    /// A place to look at, and until when.
    glance: Option<(Vec3, Time)>,
    /// The visible enemy whom he has chosen to attack.
    foe: Option<BodyId>,
    /// The enemy, visible or not, whom he was manoeuvring against at his last think.
    opponent: Option<BodyId>,
    pub chores: Chores,
}

impl Arbiter {
    /// Whose claim won at his last think.
    pub fn controller(&self) -> Controller {
        self.controller
    }

    pub fn pursuit(&self) -> Option<&Pursuit> {
        self.pursuit.as_deref()
    }

    pub fn foe(&self) -> Option<BodyId> {
        self.foe
    }

    /// The behaviour that has control.
    pub fn behavior<'a>(&self, mission: &'a Mission) -> Option<&'a Behavior> {
        mission.directives.behavior().filter(|_| self.is_scripted)
    }

    /// What he is doing, for command to go by.
    pub fn job<'a>(&'a self, mission: &'a Mission, rules: Rules) -> Job<'a> {
        let pursuit = self.pursuit();
        Job {
            mission,
            rules,
            roles: self
                .behavior(mission)
                .map_or(&[], |behavior| &behavior.steering.roles),
            pursued: pursuit.map(|pursuit| &pursuit.report),
            has_own_contact: pursuit.is_some_and(Pursuit::is_own_contact),
            is_searching: pursuit.is_some_and(|pursuit| pursuit.is_searching),
            is_hunting: pursuit.is_some_and(|pursuit| pursuit.hunt.is_some()),
        }
    }

    /// The enemy who is fresh and near enough to fight, rather than run to or search for.
    pub fn threat(&self, facts: &Facts) -> Option<Threat> {
        targeting::threat(facts, self.pursuit()?, self.opponent)
    }

    /// The floor under the enemy who most concerns him, or else the place that he is checking.
    pub fn believed_enemy(&self, facts: &Facts) -> Option<Vec3> {
        let beliefs = facts.beliefs();
        let freshest = || {
            cheapest(beliefs.threats(f32::INFINITY, facts.me.now), |it| {
                facts.me.since(it.report.time)
            })
        };
        let enemy = (self.foe.and_then(|foe| beliefs.of(foe))).or_else(freshest);
        (enemy.map(|contact| &contact.report))
            .or(self.pursuit().map(|it| &it.report))
            .map(Report::place)
    }

    pub fn weigh(&mut self, proposal: Proposal, facts: &Facts, rng: &mut fastrand::Rng) {
        let me = facts.me;
        match proposal {
            Proposal::Pursue {
                cause,
                report,
                tasking,
            } => self.weigh_pursuit(facts, cause, report, tasking),
            Proposal::Glance(place) => self.glance_at(facts, place),
            Proposal::Hunt(order) => {
                self.weigh_pursuit(facts, Cause::Told, order.report.clone(), None);
                if let Some(pursuit) = self.pursuit.as_mut().filter(|_| !facts.is_committed()) {
                    pursuit.join_hunt(order);
                }
            }
            Proposal::StandDown(matter) => {
                // Each man has a pause of his own, so that they do not all turn on one beat.
                let ends_at = me.after(random::between(rng, 0.0, me.profile.stand_down_time));
                if let Some(pursuit) = &mut self.pursuit {
                    pursuit.wind_down(&matter, ends_at);
                }
            }
            Proposal::FightOver => {
                _ = self
                    .pursuit
                    .take_if(|pursuit| pursuit.cause == Cause::Gunfire)
            }
        }
    }

    /// Picks his foe, turns his pursuit to the enemy who matters most, and ends one that has lost
    /// its point.
    pub fn review(&mut self, facts: &Facts) {
        let quarry = self.pursuit().and_then(|pursuit| pursuit.report.body());
        self.foe = targeting::foe(facts, self.foe.or(quarry));
        let Some(pursuit) = self.pursuit() else {
            return;
        };
        let is_void = !facts.perception.is_live_matter(facts.me, &pursuit.report);
        let is_spent_turret = pursuit.report.is_static() && self.threat(facts).is_none();
        if is_spent_turret
            || pursuit.has_ended(facts.me.now)
            || priority::is_shelved(pursuit, self.controller, facts)
        {
            self.pursuit = None;
        } else if pursuit.report.confirmed || is_void {
            match targeting::better_quarry(facts, self.foe, quarry, is_void) {
                Some((cause, report)) => {
                    self.begin_pursuit(facts, cause, report.clone(), Tasking::default())
                }
                None if is_void => self.pursuit = None,
                None => {}
            }
        }
    }

    /// Settles what he does until his next think.
    pub fn choose(
        &mut self,
        facts: &Facts,
        bookings: &mut Bookings,
        rng: &mut fastrand::Rng,
        events: &mut Vec<Event>,
    ) -> Task {
        let (me, behavior) = (facts.me, facts.mission.directives.behavior());
        let hazard = caution::hazard_at_hand(facts, self.controller == Controller::Hazard);
        self.controller = priority::controller(
            self.pursuit(),
            behavior.map(|it| it.claim.level),
            hazard.is_some(),
            facts,
        );
        self.is_scripted = self.controller == Controller::Behavior;
        let has_role =
            |behavior: &Behavior| behavior.steering.roles.iter().any(|it| it.unit == me.id);
        if self.is_scripted && behavior.is_some_and(has_role) {
            self.controller = priority::controller(self.pursuit(), None, false, facts);
        }
        let leash = Leash::of(facts, self.controller);
        let kind = match self.controller {
            Controller::Dead | Controller::Game => {
                (self.pursuit, self.foe) = (None, None);
                TaskKind::Nothing
            }
            Controller::OffMap | Controller::Stunned => {
                self.foe = None;
                TaskKind::Nothing
            }
            Controller::Hazard => hazard.map_or(TaskKind::Nothing, TaskKind::Evade),
            Controller::Surrendered => {
                (self.pursuit, self.foe) = (None, None);
                TaskKind::Surrender
            }
            Controller::Behavior => TaskKind::Obey,
            Controller::Pursuit | Controller::Order if leash.recalls(me, self.controller) => {
                TaskKind::Withdraw
            }
            Controller::Pursuit if facts.rules() == Rules::Flee => TaskKind::Flee,
            Controller::Pursuit => self.pursue(facts),
            Controller::Objective if facts.mission.duty().is_some() => TaskKind::PlayRole,
            Controller::Objective => TaskKind::Advance(self.threat(facts)),
            Controller::Order => TaskKind::FollowOrder,
            Controller::Patrol => facts
                .team
                .part
                .place
                .map_or(TaskKind::Patrol, TaskKind::TakePlace),
        };
        let chore = self
            .chores
            .choose(facts, kind, self.pursuit.as_deref(), bookings, rng, events);
        Task {
            kind: chore.map_or(kind, TaskKind::Chore),
            leash,
            obstacle: Obstacle::across_path(facts)
                .filter(|_| facts.rules().allow_fire() && hazard.is_none()),
        }
    }

    /// The ground that he would rather keep off, given who controls him.
    pub fn deterrents(&self, facts: &Facts) -> SmallVec<[Deterrent; 2]> {
        caution::deterrents(facts, self.controller, self.pursuit())
    }

    /// How his fight stands, for a plan to be made by.
    pub fn outlook(&self, facts: &Facts) -> Outlook {
        let is_held_up = self.controller == Controller::Pursuit
            && self.foe.is_none_or(|_| !facts.me.profile.is_ranged());
        let choke = self
            .pursuit()
            .and_then(|it| it.choke)
            .filter(|_| is_held_up);
        Outlook {
            enemy: self.threat(facts).map(|enemy| enemy.place),
            choke: choke.and_then(|it| killing_ground_at(facts, it)),
            besiegers: 0,
        }
    }

    /// Has him wait at a choke, or with `None` for an enemy to whom no way leads.
    pub fn besiege(&mut self, choke: Option<Vec3>, now: Time) {
        if let Some(pursuit) = &mut self.pursuit {
            pursuit.siege = Some(Siege {
                choke,
                enemy: pursuit.report.position,
                began: now,
            });
            pursuit.choke = choke.or(pursuit.choke);
        }
    }

    pub fn go_round(&mut self, choke: Vec3) {
        if let Some(pursuit) = &mut self.pursuit {
            pursuit.choke = Some(choke);
        }
    }

    pub fn focus(&self, now: Time) -> Focus<'_> {
        let glance = self.glance.filter(|&(_, until)| now < until);
        Focus {
            pursuit: self.pursuit(),
            foe: self.foe,
            glance: glance.map(|(place, _)| place),
        }
    }

    /// Notes that he has got to the place of his pursuit.
    pub fn begin_search(&mut self) {
        if let Some(pursuit) = &mut self.pursuit {
            pursuit.is_searching = true;
        }
    }

    pub fn end_pursuit(&mut self) {
        self.pursuit = None;
    }

    fn pursue(&mut self, facts: &Facts) -> TaskKind {
        let threat = self.threat(facts);
        self.opponent = threat.map(|threat| threat.body);
        let Some(pursuit) = &mut self.pursuit else {
            return TaskKind::Nothing;
        };
        pursuit.review_entry_point(facts);
        pursuit.is_searching &= threat.is_none();
        let part = &facts.team.part;
        if let Some(place) = part.place.filter(|_| !part.is_in_place) {
            return TaskKind::TakePlace(place);
        }
        pursuit.siege = pursuit.siege.filter(|siege| siege.holds(facts, pursuit));
        pursuit.choke = pursuit
            .choke
            .filter(|&choke| caution::is_barred(facts, choke));
        if let Some(task) = caution::task(facts, pursuit, threat) {
            return task;
        }
        match (threat, facts.held_position()) {
            (Some(threat), _) => TaskKind::Fight(threat),
            (None, Some(post)) => TaskKind::WatchFrom(post),
            (None, None) if pursuit.is_searching => TaskKind::Search,
            (None, None) => TaskKind::Approach,
        }
    }

    fn weigh_pursuit(
        &mut self,
        facts: &Facts,
        cause: Cause,
        report: Report,
        tasking: Option<Tasking>,
    ) {
        if !facts.me.soldier.has_body() {
            return;
        }
        if priority::only_glances(cause, &report, facts) {
            return self.glance_at(facts, report.position);
        }
        match priority::verdict(self.pursuit(), cause, &report) {
            Verdict::Ignore => {}
            Verdict::TakeUp => {
                self.begin_pursuit(facts, cause, report, tasking.unwrap_or_default())
            }
            Verdict::Refresh => {
                // Told where the man he lost has gone, he runs there like anyone else who was told.
                let is_redirected =
                    cause == Cause::Told && report.confirmed && self.threat(facts).is_none();
                if let Some(pursuit) = &mut self.pursuit {
                    pursuit.refresh(facts.me, cause, &report, tasking, is_redirected);
                }
            }
        }
    }

    fn begin_pursuit(&mut self, facts: &Facts, cause: Cause, report: Report, tasking: Tasking) {
        // A change of enemy in mid-fight is still the same fight.
        let fight = self.pursuit().filter(|pursuit| pursuit.is_fight());
        let began = fight.map_or(facts.me.now, |fight| fight.began);
        self.pursuit = Some(Box::new(Pursuit::new(cause, report, tasking, began)));
    }

    fn glance_at(&mut self, facts: &Facts, place: Vec3) {
        self.glance = Some((place, facts.me.after(facts.me.profile.glance_time)));
    }
}
