//! What he makes of the dangers that he knows of: which ground to keep off, and when to wait.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Controller, Facts, Pursuit};
use super::{TaskKind, Threat};
use crate::base::geometry::{cheapest, flat_distance};
use crate::navigation::{Caution, Deterrent};
use crate::perception::Incoming;
use crate::perception::{Hazard, KillingGround};
use crate::{Plan, PlanRole, Time};

/// He keeps this far outside a hazard, and runs twice as far once he is running.
const HAZARD_MARGIN: f32 = 0.5;
/// Newer word of his enemy this far from a killing ground means that nobody is watching it.
const WATCHING_RANGE: f32 = 25.0;
/// An enemy in view this near one is there to be fought, not waited for.
const AT_HAND: f32 = 1.0;
/// An enemy who has moved this far, or changed his level, may be within reach now.
const MOVED: f32 = 4.0;
const CHANGED_LEVEL: f32 = 1.0;
/// While he sees his enemy he tries the way again this often, since the level may have changed.
const RETRY_TIME: f32 = 6.0;

/// A man who attacks by touch waits for nothing with his enemy this near, and on his own level.
const WITHIN_A_LUNGE: f32 = 2.0;

/// Waiting out an enemy whom he cannot get at.
#[derive(Clone, Copy, Debug)]
pub struct Siege {
    /// The choke that he watches. With `None` no way leads to the enemy, and he watches him.
    pub choke: Option<Vec3>,
    /// Where he believed that the enemy was when it began.
    pub enemy: Vec3,
    pub began: Time,
}

impl Siege {
    pub(super) fn holds(&self, facts: &Facts, pursuit: &Pursuit) -> bool {
        let (me, shift) = (facts.me, pursuit.report.position - self.enemy);
        let is_seen = pursuit
            .report
            .body()
            .is_some_and(|it| facts.beliefs().sees(it, me.now));

        shift.length() < MOVED
            && shift.y.abs() < CHANGED_LEVEL
            && self
                .choke
                .map_or(!is_seen || me.since(self.began) < RETRY_TIME, |it| {
                    is_barred(facts, it)
                })
    }
}

pub(super) fn is_barred(facts: &Facts, choke: Vec3) -> bool {
    let mut deterrents = facts.navigator.deterrents().iter();
    deterrents.any(|it| it.caution == Caution::KeepOut && it.centre.distance(choke) < it.radius)
}

/// What danger has him do in place of going after his enemy, if anything.
pub(super) fn task(facts: &Facts, pursuit: &Pursuit, threat: Option<Threat>) -> Option<TaskKind> {
    let (me, part) = (facts.me, &facts.team.part);
    let can_fight =
        |it: Threat| it.is_visible && (me.profile.is_ranged() || it.reach < WITHIN_A_LUNGE);
    if facts.is_rushing() || threat.is_some_and(can_fight) {
        return None;
    }
    let is_posted =
        part.plan == Plan::Rush || (part.plan == Plan::Siege && part.role == PlanRole::Covering);
    let post = Siege {
        choke: Some(part.flank),
        enemy: pursuit.report.position,
        began: part.since,
    };
    if let Some(siege) = pursuit.siege.or(is_posted.then_some(post)) {
        return Some(TaskKind::Besiege(siege));
    }
    // A man who has his enemy placed, and cover from him, is in an ordinary fight.
    let is_news = |fire: &Incoming| {
        threat.is_none_or(|it| {
            let is_same_gun = it.position.distance(fire.origin) < MOVED;
            let has_newer_word = facts
                .beliefs()
                .of(it.body)
                .is_some_and(|it| it.report.time > fire.time);
            !(it.is_visible || has_newer_word || (is_same_gun && facts.has_cover))
        })
    };
    let fire = facts
        .perception
        .dangers()
        .fire
        .incoming(me)
        .filter(is_news)?;
    Some(TaskKind::TakeFire(fire))
}

/// The killing ground at a place, if there is one.
pub fn killing_ground_at(facts: &Facts, place: Vec3) -> Option<KillingGround> {
    let grounds = facts.killing_grounds().into_iter();
    cheapest(
        grounds.filter(|it| it.centre.distance(place) < it.radius),
        |it| it.centre.distance(place),
    )
}

/// The hazard that he must get clear of.
pub(super) fn hazard_at_hand(facts: &Facts, is_running: bool) -> Option<Hazard> {
    let (here, margin) = (
        facts.me.position(),
        if is_running { 2.0 * HAZARD_MARGIN } else { 0.0 },
    );
    let depth = |it: &Hazard| it.position.distance(here) - it.radius;
    let hazards = facts.perception.dangers().hazards.active().iter().copied();
    cheapest(hazards.filter(|it| depth(it) < margin), depth)
}

pub(super) fn deterrents(
    facts: &Facts,
    controller: Controller,
    pursuit: Option<&Pursuit>,
) -> SmallVec<[Deterrent; 2]> {
    let hazards = facts.perception.dangers().hazards.active().iter();
    // One who is running from a hazard may have to pass it to reach the door.
    let caution = if controller == Controller::Hazard {
        Caution::Skirt
    } else {
        Caution::KeepOut
    };
    let hazards = hazards.map(|it| Deterrent {
        centre: it.position,
        radius: it.radius + HAZARD_MARGIN,
        caution,
    });
    let grounds = facts.killing_grounds().into_iter().filter_map(|ground| {
        let caution = caution_at(facts, controller, pursuit, &ground)?;
        Some(Deterrent {
            centre: ground.centre,
            radius: ground.radius,
            caution,
        })
    });
    hazards.chain(grounds).collect()
}

/// Only a fight of his own choosing is given up for one. The game's orders stand.
fn caution_at(
    facts: &Facts,
    controller: Controller,
    pursuit: Option<&Pursuit>,
    ground: &KillingGround,
) -> Option<Caution> {
    let (me, part) = (facts.me, &facts.team.part);
    let mut in_view = facts
        .beliefs()
        .threats(me.profile.lost_grace, me.now)
        .filter(|it| it.is_visible(me.now));
    let sees_enemy = in_view.clone().next().is_some();
    let is_within =
        |place: Vec3, margin: f32| flat_distance(place, ground.centre) < ground.radius + margin;
    if facts.is_rushing()
        || in_view.any(|it| is_within(it.report.position, AT_HAND) || is_within(me.position(), 0.0))
    {
        return None;
    }
    let is_watched = |pursuit: &Pursuit| {
        let report = &pursuit.report;
        !report.confirmed
            || report.time <= ground.last_loss
            || is_within(report.position, WATCHING_RANGE)
    };
    Some(match controller {
        Controller::Behavior | Controller::Hazard => Caution::Skirt,
        _ if sees_enemy && me.profile.is_ranged() => Caution::Skirt,
        Controller::Pursuit if pursuit.is_some_and(is_watched) && !part.is_imposed => {
            Caution::KeepOut
        }
        _ => Caution::GoRound,
    })
}
