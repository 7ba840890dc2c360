//! One man's dealings with a described link, from coming up to it until he is off it.

use glam::Vec3;

use super::blockages::Blockage;
use super::turns::{Claim, Standing, Turn};
use super::{Links, Navigator, ladders};
use crate::agent::Agent;
use crate::base::geometry::{cheapest, flat_distance};
use crate::{Event, LinkEvent, LinkId, LinkSpec, PathPoint, Time, UnitEvent};

/// Metres of his path in which he looks for a link. No queue reaches further.
const LOOK_AHEAD: f32 = 14.0;
/// This near a link he finds out whether he may use it.
const MEETING_DISTANCE: f32 = 1.5;
/// The next man may come up once he is this far from where he stepped on.
const CLEAR_OF_ENTRY: f32 = 0.7;
/// Seconds in which he must take his turn, or go to the back of the queue.
const TURN_LASTS: f32 = 8.0;
/// Heights that differ by less than this are level.
const LEVEL: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Crossing {
    /// `None` after a load, until it is found again by its ends.
    pub(super) link: Option<LinkId>,
    /// Whether the game will halt him as he steps on.
    pub(super) halts: bool,
    pub(super) entry: Vec3,
    pub(super) exit: Vec3,
    /// Where his feet were when he stepped on.
    pub(super) start: Vec3,
    pub(super) stage: Stage,
    /// When he joined the queue, or was given his turn.
    pub(super) since: Time,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Approaching,
    /// He stands before a link that he cannot use, until he has thought what to do.
    Barred,
    Waiting,
    ClosingUp,
    /// It is his turn, and he walks to the entry.
    Cleared,
    /// He has just stepped on, and the game is yet to be told.
    Entered,
    /// The game has him.
    Held,
    Carried,
    /// The crossing failed, and he is carried back to where he stepped on.
    Returning,
}

impl Stage {
    pub fn is_on_link(self) -> bool {
        matches!(
            self,
            Self::Entered | Self::Held | Self::Carried | Self::Returning
        )
    }

    /// Whether it is his turn, and the game has yet to hear of him.
    pub fn is_next(self) -> bool {
        matches!(self, Self::Cleared | Self::Entered)
    }

    pub fn is_queueing(self) -> bool {
        matches!(self, Self::Waiting | Self::ClosingUp)
    }
}

impl Crossing {
    pub fn link(&self) -> Option<LinkId> {
        self.link
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn ends(&self) -> (Vec3, Vec3) {
        (self.entry, self.exit)
    }

    /// Whether the game has been told that he is on the link.
    pub fn has_started(&self) -> bool {
        self.stage.is_on_link() && self.stage != Stage::Entered
    }

    /// When he joined the queue, or was given his turn.
    pub fn since(&self) -> Time {
        self.since
    }

    fn claim(&self, me: Agent, distance: f32) -> Option<Claim> {
        let standing = match self.stage {
            Stage::Barred => return None,
            Stage::Approaching => Standing::Approaching,
            Stage::Waiting | Stage::ClosingUp => Standing::Queueing,
            Stage::Held | Stage::Carried if me.position().distance(self.start) > CLEAR_OF_ENTRY => {
                Standing::Crossing
            }
            _ => Standing::Entering,
        };
        Some(Claim {
            unit: me.id,
            link: self.link?,
            entry: self.entry,
            exit: self.exit,
            standing,
            seconds: me.since(self.since),
            distance,
        })
    }

    fn blockage(&self, spec: &LinkSpec, now: Time) -> Blockage {
        Blockage::link(self.entry, self.exit, now, spec.retry_time)
    }

    fn leg_start(&self) -> PathPoint {
        PathPoint {
            starts_link: true,
            ..PathPoint::at(self.entry)
        }
    }
}

/// Brings his crossing up to date before he moves, and gives his claim on the link.
pub fn attend(
    me: Agent,
    navigator: &mut Navigator,
    links: &Links,
    events: &mut Vec<Event>,
) -> Option<Claim> {
    let mut report = |link, event| events.push(Event::Unit(me.id, UnitEvent::Link(link, event)));
    let old = navigator.crossing.take();
    if let Some(crossing) = old.filter(|it| it.stage.is_on_link()) {
        navigator.crossing = go_on(me, navigator, crossing, links, &mut report);
        if let Some(crossing) = navigator.crossing {
            return crossing.claim(me, 0.0);
        }
    }
    if !me.soldier.is_afield() || navigator.paused {
        return None;
    }
    let (entry, exit, distance) = link_ahead(navigator, me.position())?;
    let spec = links.between(entry, exit)?;
    let kept = old.filter(|old| {
        let has_lapsed = old.stage == Stage::Cleared && me.since(old.since) > TURN_LASTS;
        let is_same_way = old.entry.distance(entry) < old.entry.distance(exit);
        let is_over = old.stage == Stage::Barred || old.stage.is_on_link();
        old.link.is_none_or(|link| link == spec.id) && is_same_way && !has_lapsed && !is_over
    });
    let (stage, since) = kept.map_or((Stage::Approaching, me.now), |old| (old.stage, old.since));
    let mut crossing = Crossing {
        link: Some(spec.id),
        halts: spec.scripted,
        entry,
        exit,
        start: me.position(),
        stage,
        since,
    };
    let blockages = &mut navigator.blockages;
    let shuns_it = (blockages.on_leg(crossing.leg_start(), exit))
        .is_some_and(|known| blockages.hopeless.is_none() || known.was_just_tried(me.now));
    if navigator.link_exit.is_some() {
        // He is on a plain link that leads to it, and stops at the end of that.
        crossing.stage = Stage::Barred;
    } else if shuns_it || !admits(spec, me) {
        if distance > MEETING_DISTANCE {
            return None;
        }
        if !shuns_it {
            blockages.meet(crossing.blockage(spec, me.now));
            report(spec.id, LinkEvent::Refused);
        }
        crossing.stage = Stage::Barred;
    }
    navigator.crossing = Some(crossing);
    crossing.claim(me, distance)
}

pub fn take_turn(navigator: &mut Navigator, turn: Turn, now: Time) {
    let Some(crossing) = &mut navigator.crossing else {
        return;
    };
    let is_new = crossing.stage == Stage::Approaching;
    if is_new || turn == Turn::Go {
        crossing.since = now;
    }
    crossing.stage = match turn {
        Turn::Go => Stage::Cleared,
        Turn::Wait => Stage::Waiting,
        Turn::CloseUp if is_new => Stage::Approaching,
        Turn::CloseUp => Stage::ClosingUp,
    };
}

/// The game's answer to a crossing that it had taken over.
pub fn finish(me: Agent, navigator: &mut Navigator, link: &LinkSpec, succeeded: bool) {
    let is_held = |it: &&mut Crossing| it.stage == Stage::Held && it.link == Some(link.id);
    let Some(crossing) = navigator.crossing.as_mut().filter(is_held) else {
        return;
    };
    if succeeded {
        crossing.stage = Stage::Carried;
        // The mesh floats unevenly, so if the game has brought him to the far floor he keeps to it.
        let height = me.position().y;
        let is_level = |place: Vec3| (place.y - height).abs() < LEVEL;
        let far_end = cheapest(link.ends, |end| end.distance(crossing.exit));
        if far_end.is_some_and(is_level) && !is_level(crossing.start) {
            navigator.link_exit = navigator.link_exit.map(|exit| exit.with_y(height));
        }
    } else {
        crossing.stage = Stage::Returning;
        let start = crossing.start;
        navigator.blockages.meet(crossing.blockage(link, me.now));
        turn_back(navigator, start);
    }
}

/// Follows a man who is on the link. Gives `None` once he is off it.
fn go_on(
    me: Agent,
    navigator: &mut Navigator,
    mut crossing: Crossing,
    links: &Links,
    report: &mut impl FnMut(LinkId, LinkEvent),
) -> Option<Crossing> {
    let spec = match crossing.link {
        Some(id) => links.get(id),
        None => links.between(crossing.entry, crossing.exit),
    };
    let is_known = crossing.link.is_some() && crossing.has_started();
    let is_allowed = |spec: &&LinkSpec| crossing.has_started() || admits(spec, me);
    let spec = spec.filter(is_allowed).filter(|_| me.soldier.is_afield());
    let Some((spec, to)) = spec.zip(navigator.link_exit) else {
        let succeeded = navigator.link_exit.is_none() && crossing.stage != Stage::Returning;
        if succeeded {
            (navigator.blockages).retain(|it| !it.stops(crossing.leg_start(), crossing.exit));
        } else if matches!(crossing.stage, Stage::Entered | Stage::Held) {
            turn_back(navigator, crossing.start);
        }
        if let Some(link) = crossing.link.filter(|_| is_known) {
            report(link, LinkEvent::Ended { succeeded });
        }
        return None;
    };
    if !is_known {
        let from = me.position();
        report(spec.id, LinkEvent::Started { from, to });
    }
    crossing.link = Some(spec.id);
    crossing.stage = match crossing.stage {
        Stage::Entered | Stage::Held if spec.scripted => Stage::Held,
        Stage::Entered | Stage::Held => Stage::Carried,
        stage => stage,
    };
    Some(crossing)
}

fn turn_back(navigator: &mut Navigator, start: Vec3) {
    navigator.link_exit = Some(start);
    navigator.path.clear();
    navigator.replan();
}

fn admits(spec: &LinkSpec, me: Agent) -> bool {
    !spec.locked
        && !ladders::is_beyond(me, spec)
        && (spec.factions.is_empty() || spec.factions.contains(&me.faction()))
}

/// The ends of the next link on his path, and how far he has to go to it.
fn link_ahead(navigator: &Navigator, here: Vec3) -> Option<(Vec3, Vec3, f32)> {
    let (mut last, mut distance) = (here, 0.0);
    for (point, next) in navigator.path.iter().zip(navigator.corners().skip(1)) {
        distance += flat_distance(last, point.position);
        if distance > LOOK_AHEAD {
            break;
        }
        if point.starts_link {
            return Some((point.position, next, distance));
        }
        last = point.position;
    }
    None
}
