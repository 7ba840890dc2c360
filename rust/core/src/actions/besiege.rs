//! Waiting out an enemy whom he cannot get at: watching the choke, or the man, from somewhere safe.

use glam::Vec3;

use super::surveyor::Surveyor;
use super::{Action, Activity, Actor, Outcome};
use crate::base::geometry::direction;
use crate::decision::{Siege, killing_ground_at};
use crate::navigation::Destination;
use crate::positions::Asker;
use crate::{Demand, Generator, Origin, PositionQuery, Situation, Time};

/// The least and the greatest distance from which he covers a choke.
const CHOKE_RANGE: (f32, f32) = (5.5, 13.0);
/// He backs this far from an enemy whom he cannot reach, and looks this far for somewhere to watch from.
const STAND_OFF: f32 = 12.0;
const VANTAGE_RADIUS: f32 = 24.0;
/// He keeps this far from an enemy whom he believes to be round the corner.
const BERTH: f32 = 5.0;
const CHOICE_PAUSE: f32 = 2.0;

#[derive(Default)]
pub struct Vigil {
    pub(super) post: Option<Vec3>,
    /// The place that the post was chosen to watch.
    pub(super) watched: Vec3,
    pub(super) chosen_at: Option<Time>,
}

pub struct Besiege<'a> {
    pub siege: Siege,
    pub vigil: &'a mut Vigil,
    pub surveyor: Surveyor<'a>,
}

impl Action for Besiege<'_> {
    fn run(mut self, actor: &mut Actor) {
        let Some(pursuit) = actor.pursuit else { return };
        let (me, facts, siege) = (actor.me, actor.facts, self.siege);
        actor.doing(if siege.choke.is_some() {
            Activity::CoveringChoke
        } else {
            Activity::StandingOff
        });
        let ground = siege
            .choke
            .and_then(|choke| killing_ground_at(&facts, choke));
        if me.since(ground.map_or(pursuit.report.time, |it| {
            it.last_loss.max(pursuit.report.time)
        })) > me.profile.siege_time
        {
            return actor.report(Outcome::SearchEnded);
        }
        let watched = siege.choke.unwrap_or(pursuit.report.position);
        actor.intent.situation = Some(Situation::CannotReach);
        actor
            .outcomes
            .extend(siege.choke.map(Outcome::WatchedChoke));
        let is_far =
            watched.distance(me.position()) > CHOKE_RANGE.1 + 1.0 && self.vigil.post.is_none();
        if siege.choke.is_some() && (facts.team.part.awaits_signal(me) || is_far) {
            // Navigation stops him at its edge.
            actor.doing(if is_far {
                Activity::Approaching
            } else {
                Activity::StackingUp
            });
            if actor
                .go(Destination::new(watched, me.profile.run_speed).loosely(CHOKE_RANGE.0))
                .is_over()
            {
                actor.face(watched);
            }
            return;
        }
        self.choose_post(actor, watched, pursuit.report.position);
        let progress = self.vigil.post.map(|post| actor.run_to(post));
        if progress.is_some_and(|it| it.has_failed()) {
            self.vigil.post = None;
        }
        if progress.is_none_or(|it| it.is_over()) {
            actor.intent.crouching = is_under_fire(actor);
            actor.face(watched);
        }
    }
}

impl Besiege<'_> {
    fn choose_post(&mut self, actor: &Actor, watched: Vec3, enemy: Vec3) {
        let (me, vigil) = (actor.me, &mut *self.vigil);
        if let Some(spots) = self.surveyor.positions.collect(Asker::Siege) {
            let is_free = |&spot: &Vec3| {
                self.surveyor
                    .rival_spots(me, spot, me.profile.cover_spacing)
                    .is_empty()
            };
            let back = || {
                me.beside(
                    me.position(),
                    direction(watched, me.position())
                        * (STAND_OFF - watched.distance(me.position())).max(0.0),
                )
            };
            vigil.post = spots
                .into_iter()
                .find(is_free)
                .or_else(|| self.siege.choke.is_none().then(back));
        }
        let is_there = vigil
            .post
            .is_some_and(|it| it.distance(me.position()) < 1.0);
        let is_on_show = self.siege.choke.is_some() && actor.facts.beliefs().holds_any_threat();
        let is_exposed =
            is_there && (is_on_show || Some(actor.facts.perception.hit_at()) > vigil.chosen_at);
        let needs_one =
            vigil.post.is_none() || is_exposed || vigil.watched.distance(watched) > BERTH;
        if needs_one
            && vigil
                .chosen_at
                .is_none_or(|time| me.since(time) >= CHOICE_PAUSE)
        {
            (vigil.watched, vigil.chosen_at) = (watched, Some(me.now));
            let (query, enemy_or_choke) = match self.siege.choke {
                Some(choke) if me.profile.is_ranged() => (choke_query(), choke),
                Some(_) => (
                    PositionQuery {
                        concealment: Demand::Require,
                        line_of_fire: Demand::Ignore,
                        ..choke_query()
                    },
                    enemy,
                ),
                None => (vantage_query(actor), enemy),
            };
            let is_safe = |spot: Vec3| {
                let is_spoilt =
                    is_exposed && spot.distance(me.position()) < me.profile.cover_spacing;
                (!is_spoilt && spot.distance(enemy).min(spot.distance(watched)) > BERTH)
                    .then_some(0.0)
            };
            self.surveyor
                .inquire(actor, Asker::Siege, &query, enemy_or_choke, is_safe);
        }
    }
}

fn is_under_fire(actor: &Actor) -> bool {
    let (me, perception) = (actor.me, actor.facts.perception);
    perception.dangers().fire.incoming(me).is_some()
        || me.since(perception.hit_at()) < me.profile.under_fire_time
}

/// On his own side of it, with a shot at whoever comes through. A man with no gun only keeps out of sight.
fn choke_query() -> PositionQuery {
    PositionQuery {
        generator: Generator::Ground,
        origin: Origin::Enemy,
        radius: CHOKE_RANGE.1,
        min_range: CHOKE_RANGE.0,
        concealment: Demand::Prefer,
        line_of_fire: Demand::Require,
        preference_bonus: 5.0,
        enemy_clearance: 2.0,
        max_walk: 2.0 * CHOKE_RANGE.1,
        max_tested: 32,
        ..PositionQuery::default()
    }
}

/// A rifleman wants a shot above all. A man who has none to take wants to be out of the enemy's.
fn vantage_query(actor: &Actor) -> PositionQuery {
    let profile = actor.me.profile;
    let must_hide = !profile.is_ranged() && is_under_fire(actor);
    PositionQuery {
        generator: if must_hide {
            Generator::Cover
        } else {
            Generator::Ground
        },
        radius: VANTAGE_RADIUS,
        spacing: 2.5,
        min_range: STAND_OFF.min(if profile.is_ranged() {
            profile.attack_range / 2.0
        } else {
            STAND_OFF
        }),
        max_range: if profile.is_ranged() {
            0.95 * profile.attack_range
        } else {
            2.0 * VANTAGE_RADIUS
        },
        concealment: if must_hide {
            Demand::Require
        } else {
            Demand::Prefer
        },
        line_of_fire: if profile.is_ranged() {
            Demand::Require
        } else {
            Demand::Prefer
        },
        max_walk: 2.0 * VANTAGE_RADIUS,
        ..PositionQuery::default()
    }
}
