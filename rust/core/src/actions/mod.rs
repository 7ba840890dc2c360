//! Carrying out a task. Each action is one file that implements [`Action`].
//!
//! An action reads facts and its own state. It gives an [`Intent`] for navigation and the weapon,
//! and any [`Outcome`]s that the layers above should hear of.

mod actor;
mod advance;
mod approach;
mod besiege;
mod breach;
mod cover;
mod do_chore;
mod escort;
mod evade;
mod fight;
mod flee;
mod follow_order;
mod formation;
mod intent;
mod lookout;
mod march;
mod obey;
mod patrol;
mod play_role;
mod reload;
mod reposition;
mod saved;
mod search;
mod support;
mod surveyor;
mod take_fire;
mod watch;
mod weapon;

use glam::Vec3;

pub use intent::{Activity, Intent, Outcome, Outcomes};
pub use march::March;
pub use weapon::turns::share_turns;
pub use weapon::{Friends, Weapon};

use crate::UnitEvent;
use crate::actions::do_chore::DoChore;
use crate::actions::lookout::Lookout;
use crate::agent::Agent;
use crate::base::geometry::direction;
use crate::decision::{Facts, Focus, Task, TaskKind};
use crate::hunt::SearchMap;
use crate::navigation::Gaze;
use crate::objectives::{Cue, Objectives};
use crate::perception::Beliefs;
use crate::positions::Positions;
use crate::queries::{Blocked, Probe, Queries};
use crate::terrain::Reservations;
use crate::{Rules, Time};
use actor::Actor;
use advance::Advance;
use approach::Approach;
use besiege::{Besiege, Vigil};
use breach::Breach;
use cover::{CoverUse, TakeCover};
use evade::Evade;
use fight::{Fight, FightState};
use flee::{Flee, FleeState};
use follow_order::FollowOrder;
use march::RouteWalk;
use obey::Obey;
use patrol::Patrol;
use play_role::PlayRole;
use reload::Reload;
use reposition::{TakePlace, Withdraw};
use search::{Search, SearchState};
use support::{Support, SupportState};
use surveyor::Surveyor;
use take_fire::TakeFire;
use watch::Watch;

/// How far up and down a man looks while he is after something, in radians.
const STEEPEST_SCAN: f32 = 1.1;
/// Out of step with the sideways scan, so that between them they cover everything.
const NOD_PERIOD: f64 = 3.1;

/// One way of spending a think. It borrows the state that it needs, and no more.
trait Action {
    fn run(self, actor: &mut Actor);
}

/// What the actions remember from think to think.
#[derive(Default)]
pub struct ActionState {
    intent: Intent,
    weapon: Weapon,
    cover: CoverUse,
    fight: FightState,
    search: SearchState,
    flee: FleeState,
    vigil: Vigil,
    /// Where he is running from a hazard to.
    escape: Option<Vec3>,
    /// Boxed because few men ever have it.
    support: Option<Box<SupportState>>,
    lookout: Option<Box<Lookout>>,
    probe: Probe,
    /// His place on a route of his own, if he has one apart from his squad's.
    own_route: RouteWalk,
}

/// What an action may need that is not his own.
pub struct Resources<'a> {
    /// His squad's.
    pub march: &'a mut March,
    pub objectives: &'a Objectives,
    /// What his role asks of him, if he is to play one.
    pub cue: Option<Cue>,
    /// Where he thinks that a lost enemy may be.
    pub map: Option<SearchMap<'a>>,
    pub reservations: &'a Reservations,
    pub positions: &'a mut Positions,
    pub queries: &'a mut Queries,
    pub rng: &'a mut fastrand::Rng,
}

impl ActionState {
    /// What his last think decided.
    pub fn intent(&self) -> &Intent {
        &self.intent
    }

    /// Which way he wants to face, unless it is the way that he is going.
    /// He follows his target between thinks too, or his aim would trail a runner in jerks.
    pub fn gaze(&self, me: Agent, beliefs: &Beliefs) -> Option<Gaze> {
        let target = self
            .weapon
            .target()
            .and_then(|body| beliefs.of(body))
            .filter(|_| !me.soldier.is_stunned(me.now));
        let tracked =
            target.map(|it| direction(me.position(), it.nearest_part(me.position(), me.now)));
        Some(Gaze {
            direction: tracked.or(self.intent.gaze)?,
            is_urgent: self.is_armed() || self.intent.situation.is_some(),
        })
    }

    /// See [`CoverUse::peek`].
    pub fn peek(&self) -> Option<Vec3> {
        self.cover.peek()
    }

    pub fn weapon(&self) -> &Weapon {
        &self.weapon
    }

    /// The cover that he has reserved.
    pub fn cover_spot(&self) -> Option<Vec3> {
        self.cover.spot()
    }

    pub fn is_in_cover(&self) -> bool {
        self.cover.is_reached()
    }

    /// Whether he is looking for an ally to run to.
    pub fn seeks_help(&self) -> bool {
        self.flee.seeks_help()
    }

    /// Runs the action for a task. Hand on its outcomes, then call [`Self::settle`].
    pub fn perform(
        &mut self,
        task: Task,
        facts: Facts,
        focus: Focus,
        resources: Resources,
    ) -> Outcomes {
        let Resources {
            march,
            objectives,
            cue,
            map,
            reservations,
            positions,
            queries,
            rng,
        } = resources;
        let Self {
            weapon,
            cover,
            fight,
            search,
            flee,
            vigil,
            escape,
            support,
            lookout,
            probe,
            own_route,
            ..
        } = self;
        lookout.take_if(|_| !matches!(task.kind, TaskKind::Patrol));
        escape.take_if(|_| !matches!(task.kind, TaskKind::Evade(_)));
        if !focus.is_searching() {
            search.clear();
        }
        if focus.pursuit.is_none() {
            (*flee, *vigil) = Default::default();
        }
        let mut actor = Actor::new(facts, focus.pursuit, task.leash, rng);
        let surveyor = Surveyor {
            probe,
            positions,
            queries,
            reservations,
        };
        match task.kind {
            TaskKind::Nothing => {}
            TaskKind::Patrol => Patrol {
                own_route,
                march,
                lookout,
                surveyor,
            }
            .run(&mut actor),
            TaskKind::Chore(chore) => DoChore { chore }.run(&mut actor),
            TaskKind::FollowOrder => FollowOrder { march }.run(&mut actor),
            TaskKind::Advance(threat) => {
                let cover = TakeCover {
                    state: cover,
                    surveyor,
                    weapon,
                };
                Advance {
                    objectives,
                    march,
                    threat,
                    cover,
                }
                .run(&mut actor);
            }
            TaskKind::PlayRole => PlayRole { cue }.run(&mut actor),
            TaskKind::Approach => Approach { search }.run(&mut actor),
            TaskKind::Search => Search {
                state: search,
                surveyor,
                map,
            }
            .run(&mut actor),
            TaskKind::WatchFrom(post) => Watch { post, search }.run(&mut actor),
            TaskKind::Flee => Flee {
                state: flee,
                surveyor,
            }
            .run(&mut actor),
            TaskKind::Withdraw => {
                let is_in_lane = task.leash.is_in_lane(facts.me.position());
                Withdraw { is_in_lane }.run(&mut actor);
            }
            TaskKind::TakePlace(place) => TakePlace { place }.run(&mut actor),
            TaskKind::Obey => Obey.run(&mut actor),
            TaskKind::TakeFire(incoming) => {
                let cover = TakeCover {
                    state: cover,
                    surveyor,
                    weapon,
                };
                TakeFire { incoming, cover }.run(&mut actor);
            }
            TaskKind::Besiege(siege) => Besiege {
                siege,
                vigil,
                surveyor,
            }
            .run(&mut actor),
            TaskKind::Evade(hazard) => Evade {
                hazard,
                spot: escape,
                surveyor,
            }
            .run(&mut actor),
            TaskKind::Surrender => {
                actor.doing(Activity::Surrendering);
                (actor.intent.crouching, actor.intent.holds_fire) = (true, true);
            }
            TaskKind::Fight(threat) => {
                let cover = TakeCover {
                    state: cover,
                    surveyor,
                    weapon,
                };
                let objective = facts.mission.objective_place(objectives);
                Fight {
                    threat,
                    objective,
                    state: fight,
                    cover,
                }
                .run(&mut actor);
            }
        }
        if let TaskKind::FollowOrder | TaskKind::Advance(_) | TaskKind::PlayRole = task.kind {
            actor.intent.crouching |= facts.me.doctrine().crouches;
        }
        if !matches!(task.kind, TaskKind::Nothing | TaskKind::Surrender) {
            Reload {
                weapon,
                has_foe: focus.foe.is_some(),
            }
            .run(&mut actor);
        }
        let profile = facts.me.profile;
        let is_fighting = matches!(
            task.kind,
            TaskKind::Fight(_)
                | TaskKind::Approach
                | TaskKind::Besiege(_)
                | TaskKind::WatchFrom(_)
                | TaskKind::Search
        ) && !facts.is_panicked();
        if is_fighting && (profile.suppressive_fire_time > 0.0 || profile.grenades > 0) {
            let (state, last_grenade) = (support.get_or_insert_default(), &mut march.last_grenade);
            Support {
                state,
                weapon,
                foe: focus.foe,
                last_grenade,
                queries,
            }
            .run(&mut actor);
        } else if let Some(state) = support {
            state.throw = None;
        }
        if let Some(obstacle) = task.obstacle {
            Breach { obstacle }.run(&mut actor);
        }
        self.intent = actor.intent;
        actor.outcomes
    }

    /// Lets go of whatever this think did not ask for, and decides where his eyes and weapon point.
    pub fn settle(
        &mut self,
        facts: &Facts,
        focus: Focus,
        reservations: &mut Reservations,
        rng: &mut fastrand::Rng,
    ) {
        let (me, intent) = (facts.me, &mut self.intent);
        if !intent.uses_cover {
            self.cover.abandon();
        }
        let searched = self.search.spot().filter(|_| focus.is_searching());
        let post = self.vigil.post.filter(|_| {
            matches!(
                intent.activity,
                Activity::CoveringChoke | Activity::StandingOff | Activity::Throwing
            )
        });
        let steered_to = || Some(facts.mission.directives.behavior()?.steering.goal?.0);
        match (self
            .cover
            .spot()
            .or(searched)
            .or(self.flee.refuge())
            .or(post))
        .or_else(steered_to)
        {
            Some(spot) => reservations.claim(me.id, me.faction(), spot),
            None => reservations.release(me.id),
        }
        // A man who holds his fire out of cover is busy with something, such as a keypad.
        let is_absorbed = intent.holds_fire && self.cover.spot().is_none();
        let is_directed =
            (facts.mission.directives.behavior()).is_some_and(|it| it.steering.gaze.is_some());
        let glance = (focus.glance.or_else(|| watched(facts, focus)))
            .filter(|_| !is_absorbed && !is_directed && focus.foe.is_none());
        let aim = self.weapon.take_aim(facts, intent, focus.foe, rng);
        if let Some(place) = aim.or(glance).filter(|_| !me.soldier.is_stunned(me.now)) {
            intent.face(me, place);
        }
        if intent.pitch.is_none() && focus.pursuit.is_some() {
            intent.pitch = Some(actor::swing(me, NOD_PERIOD) * STEEPEST_SCAN);
        }
    }

    /// Being hit may send him down early. Being hit while down means that he has been flanked.
    pub fn flinch(&mut self, facts: &Facts, rng: &mut fastrand::Rng) {
        let flinches = rng.f32() < facts.me.profile.flinch_chance + facts.morale.hiding;
        if self.intent.crouching && facts.navigator.progress().is_over() {
            self.cover.leave_if_held(facts.me);
        } else if flinches {
            self.cover.duck(facts.me.now);
        }
    }

    /// Whether [`Self::fire`] may have anything to give.
    pub fn is_armed(&self) -> bool {
        self.weapon.target().is_some()
            || self.intent.suppresses.is_some()
            || self.intent.activity == Activity::Throwing
    }

    /// The attack, the warning or the throw that is due in this step, if any.
    pub fn fire(
        &mut self,
        facts: &Facts,
        delta: f32,
        friends: &impl Friends,
        rng: &mut fastrand::Rng,
    ) -> Option<UnitEvent> {
        let throw =
            (self.support.as_mut()).and_then(|it| it.release(facts.me, &mut self.weapon, friends));
        throw.or_else(|| self.weapon.fire(facts, &self.intent, delta, friends, rng))
    }

    pub fn set_turn(&mut self, me: crate::agent::Agent, is_held: bool, rng: &mut fastrand::Rng) {
        self.weapon.set_turn(me, is_held, rng);
    }

    pub fn set_weapon_ready(&mut self, is_ready: bool) {
        self.weapon.magazine.is_withheld = !is_ready;
    }

    pub fn answer_aim(&mut self, batch: u32, index: usize, blocked: Blocked) {
        if let Some(support) = &mut self.support {
            support.probe.answer(batch, index, blocked);
        }
    }

    /// Keeps a man who attacks by touch facing his target between thinks. At arm's length it can
    /// go round him faster than he thinks.
    pub fn track_target(&mut self, facts: &Facts) {
        if !facts.me.profile.is_ranged()
            && let Some(place) = self.weapon.aim_point(facts)
        {
            self.intent.gaze = direction(facts.me.position(), place).try_normalize();
        }
    }

    pub fn note_shot(&mut self, now: Time) {
        self.weapon.fired_at = now;
    }

    pub fn answer_probe(&mut self, batch: u32, index: usize, blocked: Blocked) {
        self.probe.answer(batch, index, blocked);
    }

    pub fn die(&mut self) {
        (self.weapon, self.fight, self.support) = Default::default();
    }

    /// As new, but for his place on his route.
    pub fn afresh(&self) -> Self {
        Self {
            own_route: self.own_route,
            ..Self::default()
        }
    }
}

/// A man who may not fire keeps his eyes on an enemy, if he has nowhere to go.
fn watched(facts: &Facts, focus: Focus) -> Option<Vec3> {
    let report = &focus.pursuit?.report;
    let is_idle = facts.rules() == Rules::HoldFire && facts.navigator.destination().is_none();
    (is_idle && facts.beliefs().sees(report.body()?, facts.me.now)).then_some(report.position)
}
