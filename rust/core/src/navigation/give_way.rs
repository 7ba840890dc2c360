//! Right of way, for doorways and corridors where swerving is not enough.
//!
//! A man who is held up asks whoever is in front to give way. The lesser in precedence steps
//! out of the lane, or backs down it, and meanwhile carries the asker's precedence. So a whole
//! queue backs out before one man, and no two can wait for each other.

use std::cmp::Reverse;

use glam::Vec3;

use super::gait::Gait;
use super::walker::{TOUCHING, Walker, allies};
use super::{Destination, Links, Navigation, Navigator, Progress, Stage};
use crate::agent::Agent;
use crate::base::geometry::{flat, flat_distance, right_of};
use crate::base::ids::after;
use crate::{Time, UnitId};

/// He is held up while he makes less than this share of the speed he wants.
const LEAST_HEADWAY: f32 = 0.4;
const HELD_UP_TIME: f32 = 0.35;
const IN_THE_WAY: f32 = 0.7;
const GIVE_WAY_TIME: f32 = 1.5;
const SETTLING_DISTANCE: f32 = 3.0;
/// A player slower than this is not going anywhere.
const WALKING_SPEED: f32 = 0.3;
/// He makes way for a player who would reach him this soon.
const NOTICE_TIME: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    #[default]
    Standing,
    /// A few steps from his goal, as when going back to a post that he was moved from.
    Settling,
    Travelling,
    /// Walking up to a link, which stands idle until he gets there.
    TakingTurn,
    /// Just off a link, or too long in one [`Jam`](super::jam::Jam).
    GettingClear,
    /// On a link, where he can neither swerve nor step back.
    Crossing,
    /// Making way for a player, who cannot be asked to wait.
    MakingWay,
}

/// Whole squads go before or after each other, so that they do not interleave in a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precedence {
    pub need: Need,
    /// The serial number of the first man in his squad. Men who are getting clear go instead by when
    /// they began to, in tenths of a second, since the first off a link is in front.
    pub squad: Reverse<u32>,
    /// Within a squad, whoever has the shortest way left, in decimetres, is the one in front.
    pub way_left: Reverse<u32>,
    pub serial: Reverse<u32>,
}

impl Precedence {
    /// His own, or that of the man he is giving way to.
    pub fn of(me: Agent, navigator: &Navigator, gait: &Gait) -> Self {
        let here = me.position();
        let need = match navigator.destination() {
            _ if navigator.is_on_described_link() => Need::Crossing,
            _ if gait.wish == Vec3::ZERO => Need::Standing,
            _ if navigator.stage() == Some(Stage::Cleared) => Need::TakingTurn,
            Some(goal) if goal.distance(here) >= SETTLING_DISTANCE => match gait.jam {
                Some(jam) if jam.is_overdue(me.now) => Need::GettingClear,
                _ => Need::Travelling,
            },
            _ => Need::Settling,
        };
        let lengths = navigator
            .stretches_ahead(here)
            .map(|(from, to)| from.distance(to));
        let way_left = Reverse((lengths.sum::<f32>() * 10.0) as u32);
        let own = Self {
            need,
            squad: Reverse(match gait.jam.filter(|_| need == Need::GettingClear) {
                Some(jam) => (jam.overdue_at * 10.0) as u32,
                None => me.chart().seniority_of_squad(me.id),
            }),
            way_left,
            serial: Reverse(me.soldier.serial),
        };
        let borrowed = gait.giving_way.map(|request| request.precedence);
        own.max(borrowed.unwrap_or(own))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asker {
    Unit(UnitId),
    /// A friend whom we do not move, and the way that he was last seen to be going.
    Player {
        heading: Vec3,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct GivingWay {
    pub to: Asker,
    pub precedence: Precedence,
    pub until: Time,
}

fn blockers<'a>(me: &'a Walker, others: &'a [Walker]) -> impl Iterator<Item = &'a Walker> {
    allies(others).filter(|other| {
        me.touches(other) || (me.gap_to(other) < IN_THE_WAY && me.is_heading_for(other))
    })
}

/// Keeps count of how long allies have been in his way, and says when it is long enough.
/// One who is giving way has somebody waiting, and so has no patience of his own.
pub fn is_held_up(
    me: &Walker,
    velocity: Vec3,
    others: &[Walker],
    gait: &mut Gait,
    delta: f32,
) -> bool {
    let is_slowed = velocity.dot(me.wish) < LEAST_HEADWAY * me.wish.length_squared();
    let is_blocked = is_slowed && blockers(me, others).next().is_some();
    let change = if is_blocked { delta } else { -delta / 2.0 };
    gait.held_up = (gait.held_up + change).clamp(0.0, 2.0 * HELD_UP_TIME);
    is_blocked && (is_out_of_patience(gait) || gait.is_giving_way())
}

pub fn is_out_of_patience(gait: &Gait) -> bool {
    gait.held_up >= HELD_UP_TIME
}

/// Settles for where he is if that is near enough; else asks those in front to give way.
pub fn settle_or_ask(
    me: &Walker,
    others: &[Walker],
    Navigation { navigator, gait }: &mut Navigation,
    now: Time,
    requests: &mut Vec<(UnitId, GivingWay)>,
) {
    gait.crowded_at = now;
    let (goal, asked) = (navigator.destination, gait.giving_way);
    let is_near =
        goal.is_some_and(|goal| flat_distance(goal.position, me.position) < goal.slack + me.radius);
    let will_stay_blocked =
        blockers(me, others).all(|other| other.precedence.need < Need::Travelling);
    if is_near && will_stay_blocked && asked.is_none() {
        return navigator.end(Progress::Arrived, me.position, now);
    }

    let Some(to) = me.unit.map(Asker::Unit) else {
        return;
    };
    // A request that is passed on expires with the first, or a ring of men could keep it alive.
    let until = asked.map_or(after(GIVE_WAY_TIME, now), |request| request.until);
    let request = GivingWay {
        to,
        precedence: me.precedence,
        until,
    };
    for other in blockers(me, others) {
        if other.precedence <= me.precedence
            && other.unit.map(Asker::Unit) != asked.map(|request| request.to)
        {
            requests.extend(other.unit.map(|lesser| (lesser, request)));
        }
    }
}

/// Has a man in a crowd settle for where he is, if his goal is a few steps off in the mouth of a
/// link. He would be turned out of it by everyone who crossed. One who needs the very spot waits.
pub fn stop_short_of_link(me: Agent, navigator: &mut Navigator, links: &Links) {
    let Some(goal) = navigator
        .destination
        .filter(|_| navigator.crossing.is_none())
    else {
        return;
    };
    let way_left = navigator.path_length(me.position(), goal.position);
    if goal.slack >= Destination::USUAL_SLACK
        && way_left.is_some_and(|metres| metres < SETTLING_DISTANCE)
        && links.is_in_mouth(goal.position)
    {
        navigator.end(Progress::Arrived, me.position(), me.now);
    }
}

/// The request that a player makes just by walking at him, or a man who is backing out before one.
pub fn request_of_player(me: &Walker, others: &[Walker], now: Time) -> Option<GivingWay> {
    let passes_it_on = me.precedence.need < Need::MakingWay;
    let has_the_right = |other: &&Walker| {
        other.unit.is_none() || (passes_it_on && other.precedence.need == Need::MakingWay)
    };
    let (to, precedence) = allies(others).filter(has_the_right).find_map(|player| {
        let (heading, speed) = player.velocity.normalize_and_length();
        let offset = flat(me.position - player.position);
        let is_coming = speed > WALKING_SPEED
            && offset.dot(heading) > 0.0
            && me.gap_to(player) < speed * NOTICE_TIME
            && right_of(heading).dot(offset).abs() < me.radius + player.radius;
        // One who is pressed against him cannot move, so his velocity says nothing.
        let is_pushing = player.unit.is_none() && me.gap_to(player) < -TOUCHING;
        let heading = if is_coming {
            heading
        } else {
            offset.normalize_or_zero()
        };
        (is_coming || is_pushing).then(|| {
            (
                player.unit.map_or(Asker::Player { heading }, Asker::Unit),
                player.precedence,
            )
        })
    })?;
    let precedence = Precedence {
        need: Need::MakingWay,
        ..precedence
    };
    Some(GivingWay {
        to,
        precedence,
        until: after(GIVE_WAY_TIME, now),
    })
}

/// Gets him out of the way of a man on a link. He keeps to his own path while that does it.
pub fn clear_way_for(crosser: &Walker, me: &mut Walker, gait: &mut Gait, now: Time) {
    let is_leaving = me.precedence.need >= Need::Travelling
        && !is_out_of_patience(gait)
        && !gait.is_giving_way();
    me.precedence = me.precedence.max(crosser.precedence);
    if let Some(unit) = crosser.unit.filter(|_| !is_leaving) {
        gait.give_way(GivingWay {
            to: Asker::Unit(unit),
            precedence: crosser.precedence,
            until: after(GIVE_WAY_TIME, now),
        });
    }
}

pub fn players(others: &[Walker]) -> impl Iterator<Item = &Walker> {
    others.iter().filter(|other| other.is_player())
}

/// Whether a man who has just been in a jam should let more oncoming traffic through first.
/// Near his goal he lets all traffic through, until he is overdue: it may be waiting for him.
pub fn must_wait(me: &Walker, others: &[Walker], gait: &Gait, now: Time) -> bool {
    let is_overdue = gait.jam.is_some_and(|jam| jam.is_overdue(now));
    let can_wait = me.precedence.need == Need::Settling && !is_overdue;
    allies(others).any(|other| {
        let (mine, theirs) = (me.precedence, other.precedence);
        let is_oncoming = other.wish.dot(me.wish) < 0.0 && me.is_heading_for(other);
        theirs.need >= Need::Travelling
            && (theirs.need, theirs.squad) > (mine.need, mine.squad)
            && (is_oncoming || can_wait)
    })
}
