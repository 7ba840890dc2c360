//! Searching by the map: going wherever the enemy is likeliest, and looking into what is passed.

use glam::Vec3;

use super::score::{Prospect, prospect_worth};
use crate::actions::actor::Actor;
use crate::actions::intent::{Activity, Outcome};
use crate::actions::surveyor::Surveyor;
use crate::base::geometry::{by_cost, direction, lerp, turned};
use crate::hunt::{HuntOrder, SearchMap, Sector};
use crate::navigation::Destination;
use crate::{Pose, Time};

/// He holds each look for this long, which is enough for a glimpse.
const LOOK_TIME: f32 = 0.5;
/// A cell is worth a turn of the head with this share of his goal's.
const WORTH_A_LOOK: f32 = 0.4;
/// He stops to look further round than this cosine from his way.
const OVER_HIS_SHOULDER: f32 = -0.3;
/// Ground with a smaller share than this is as good as cleared.
const NEGLIGIBLE: f32 = 0.02;
/// A sector is clear when all of it has been seen, and its likeliest cell has a smaller share than this.
const SECTOR_CLEAR: f32 = 0.5;
/// How much ground he gives up on round a place that he cannot get to.
const OUT_OF_REACH: f32 = 8.0;
/// For this share of a hunt they jog, and then they walk.
const KEEN_SHARE: f32 = 0.6;
/// How far behind his partner a man keeps.
const COVERING_GAP: f32 = 3.0;
/// How far from straight ahead he may incline, in radians, so that no two searches are the same.
const WHIM: f32 = 0.7;
const REPORT_INTERVAL: f32 = 6.0;
/// With no orders, men divide the ground among this many.
const MOST_SHARERS: usize = 4;

#[derive(Default)]
pub struct SweepState {
    /// The cell that he is bound for, and its share when he chose it.
    pub goal: Option<(usize, f32)>,
    pub glance: Option<Vec3>,
    pub next_look: Time,
    /// The sector that he last worked out, and the ranks of its cells.
    pub beat: Option<(Sector, (usize, usize))>,
    pub is_beat_clear: bool,
    /// The way out that he watches.
    pub post: Option<Pose>,
    pub next_report: Time,
}

pub struct Sweep<'a, 'b> {
    pub state: &'a mut SweepState,
    pub map: SearchMap<'a>,
    pub order: Option<&'a HuntOrder>,
    pub surveyor: &'a Surveyor<'b>,
}

impl Sweep<'_, '_> {
    /// Gives where he is bound, or `None` if the map has nothing left to offer.
    pub fn run(mut self, actor: &mut Actor) -> Option<Vec3> {
        let me = actor.me;
        self.state
            .goal
            .take_if(|&mut (index, _)| index >= self.map.plan.cells().len());
        let partner = self
            .order
            .and_then(|order| self.map.place_of(order.partner?));
        if me.now >= self.state.next_look {
            self.state.next_look = me.after(LOOK_TIME);
            self.take_beat(actor);
            self.look(actor, partner.is_none() && self.state.post.is_none());
        }
        if self.order.is_some() && me.is_officer() && me.now >= self.state.next_report {
            self.state.next_report = me.after(REPORT_INTERVAL);
            actor.report(Outcome::Searched {
                is_sector_clear: false,
            });
        }

        if let Some(Pose { position, facing }) = self.state.post {
            actor.doing(Activity::WatchingWayOut);
            actor.stand_at(
                Destination::new(position, actor.stalking_speed()).loosely(1.0),
                facing,
            );
            Some(position)
        } else if let Some(partner) = partner {
            self.cover(actor, partner);
            Some(me.position())
        } else {
            self.advance(actor)
        }
    }

    /// Works out his sector and his post, if his part has changed.
    fn take_beat(&mut self, actor: &Actor) {
        let (me, plan) = (actor.me, self.map.plan);
        let sector = self.order.map(|order| order.sector).unwrap_or_else(|| {
            let sharers = me
                .squad()
                .map_or(1, |squad| squad.members().count())
                .clamp(1, MOST_SHARERS);
            let place = me
                .squad()
                .and_then(|squad| squad.members().position(|it| it == me.id));
            Sector::WHOLE.part(place.unwrap_or(0) % sharers, sharers)
        });
        if self.state.beat.is_some_and(|(known, _)| known == sector) {
            return;
        }
        let post_at = |index: usize| Pose {
            position: plan.cells()[index].position,
            facing: plan.inward(index),
        };
        let way_out = self.order.and_then(|order| {
            plan.ways_out()
                .map(post_at)
                .filter(|it| actor.may_go(it.position))
                .nth(order.way_out?)
        });
        *self.state = SweepState {
            beat: Some((sector, self.map.ranks_of(me, sector))),
            post: way_out,
            next_look: self.state.next_look,
            ..SweepState::default()
        };
    }

    fn look(&mut self, actor: &mut Actor, needs_goal: bool) {
        let (glance, plan) = (self.map.look(actor.me), self.map.plan);
        let is_spent = |&mut (goal, share): &mut (usize, f32)| {
            !needs_goal
                || plan
                    .neighbours(goal)
                    .chain([goal])
                    .all(|it| self.map.share(it) < share / 2.0)
        };
        self.state.goal.take_if(is_spent);
        if needs_goal && self.state.goal.is_none() {
            self.choose_goal(actor);
        }
        let least = WORTH_A_LOOK * self.state.goal.map_or(1.0, |(_, share)| share.min(1.0));
        self.state.glance = glance
            .filter(|&it| self.map.share(it) > least)
            .map(|it| plan.cells()[it].position);
    }

    fn choose_goal(&mut self, actor: &mut Actor) {
        let (me, map, cells) = (actor.me, &self.map, self.map.plan.cells());
        let here = map.plan.cell_at(me.position(), |it| {
            me.ground().is_open_between(me.position(), it)
        });
        let walks = here.map(|here| map.plan.distances_from(here, f32::INFINITY));
        let (first, end) = self.state.beat.map_or((0, usize::MAX), |(_, ranks)| ranks);
        let is_his = |index: usize| (first..end).contains(&cells[index].rank);

        let open: Vec<usize> = (0..cells.len())
            .filter(|&it| map.share(it) > NEGLIGIBLE)
            .collect();
        let has_spread = cells
            .len()
            .checked_sub(1)
            .is_some_and(|last| map.has_reached(last));
        let is_clear = has_spread
            && open.iter().all(|&it| {
                let is_ruled_out = map.has_been_seen(it) && map.share(it) < SECTOR_CLEAR;
                !is_his(it) || is_ruled_out || !actor.may_go(cells[it].position)
            });
        if is_clear
            && !std::mem::replace(&mut self.state.is_beat_clear, true)
            && self.order.is_some()
        {
            actor.report(Outcome::Searched {
                is_sector_clear: true,
            });
        }

        let (priors, inclination) = (
            map.priors(me),
            turned(me.facing(), actor.random(-WHIM, WHIM)),
        );
        let worth = |&index: &usize| {
            let position = cells[index].position;
            prospect_worth(Prospect {
                prior: priors[index],
                share: map.share(index),
                walk: walks
                    .as_ref()
                    .map_or_else(|| position.distance(me.position()), |walks| walks[index]),
                ahead: direction(me.position(), position).dot(inclination),
                is_in_sector: is_his(index) || self.state.is_beat_clear,
                is_he_in_sector: here.is_some_and(is_his),
            })
        };
        let is_free = |place: Vec3| {
            actor.may_go(place)
                && self
                    .surveyor
                    .rival_spots(me, place, me.profile.search_spot_spacing)
                    .is_empty()
        };
        let best = by_cost(open, |index| -worth(index))
            .into_iter()
            .find(|&it| is_free(cells[it].position));
        self.state.goal = best.map(|index| (index, map.share(index)));
    }

    fn advance(&mut self, actor: &mut Actor) -> Option<Vec3> {
        let (me, (goal, _)) = (actor.me, self.state.goal?);
        let place = self.map.plan.cells()[goal].position;
        let way = direction(
            me.position(),
            actor.facts.navigator.corners().next().unwrap_or(place),
        );
        if let Some(glance) = self
            .state
            .glance
            .filter(|&it| direction(me.position(), it).dot(way) < OVER_HIS_SHOULDER)
        {
            actor.doing(Activity::LookingAround);
            actor.face(glance);
            return Some(place);
        }
        actor.doing(Activity::Searching);
        let progress = actor.go(Destination::new(place, self.pace(actor)).loosely(1.0));
        if let Some(glance) = self.state.glance {
            actor.face(glance);
        }
        if progress.is_over() {
            self.map.write_off(
                me,
                goal,
                if progress.has_failed() {
                    OUT_OF_REACH
                } else {
                    0.0
                },
            );
            self.choose_goal(actor);
        }
        Some(place)
    }

    /// Keeps a few steps behind his partner, and looks where that man has not.
    fn cover(&self, actor: &mut Actor, partner: Vec3) {
        let (me, gap) = (actor.me, partner.distance(actor.me.position()));
        actor.doing(Activity::CoveringPartner);
        if gap > COVERING_GAP / 2.0 || !me.ground().is_open_between(me.position(), partner) {
            let speed = (self.pace(actor) * gap / COVERING_GAP).clamp(0.0, me.profile.run_speed);
            actor.go(
                Destination::new(partner, speed.max(me.profile.walk_speed / 2.0))
                    .loosely(COVERING_GAP / 2.0),
            );
        }
        if let Some(glance) = self.state.glance {
            actor.face(glance);
        }
    }

    fn pace(&self, actor: &Actor) -> f32 {
        let haste = match self.order {
            Some(order) if order.progress(actor.me.now) < KEEN_SHARE => 0.35,
            Some(_) => 0.0,
            None => 0.35 * actor.facts.perception.awareness(),
        };
        lerp(
            actor.me.profile.walk_speed,
            actor.me.profile.run_speed,
            haste * (1.0 - actor.facts.morale.stealth),
        )
    }
}
