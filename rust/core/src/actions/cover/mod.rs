//! Using cover: getting to it, rising or stepping out to fire, and knowing when to leave.
//!
//! [`score`] ranks the spots, and [`survey`] has the engine test the best few. A profile's own
//! position query takes the place of both.

mod score;
mod survey;

use glam::Vec3;

pub use score::CoverWish;
pub use survey::Candidate;

use super::{Activity, Actor, Surveyor, Weapon};
use crate::agent::Agent;
use crate::base::geometry::{flat_distance, lerp};

use crate::navigation::{Destination, Progress};
use crate::perception::cover_lines;
use crate::positions::Asker;
use crate::queries::{Blocked, Lines};
use crate::{Demand, Time};

/// A man with no urge to hide stands in the open this long before he looks for cover.
const LONGEST_BRAVADO: f32 = 0.8;
const SURVEY_PAUSE: f32 = 1.0;
/// A spot that failed him is not tried again for this long.
const SHUN_TIME: f32 = 6.0;
/// Long enough for two or three surveys.
const LINGER_TIME: f32 = 0.45;
const CHECK_INTERVAL: f32 = 1.0;
/// He gives a spot this long before he judges it, or he would dart round and round one crate.
const SHORTEST_STAY: f32 = 1.5;
/// He leaves when a friend has been in his line of fire for this long.
const LONGEST_MASKED: f32 = 1.5;
const STEP_OUT_SPEED: f32 = 3.0;
/// After this many checks in a row without a shot, the spot is no use.
const BLIND_CHECKS: u32 = 2;

#[derive(Default)]
pub struct CoverUse {
    pub(super) held: Option<Held>,
    pub(super) question: Option<Question>,
    pub(super) next_survey: Time,
    pub(super) lingers_until: Time,
    /// Spots that failed him, and until when he avoids each.
    pub(super) shunned: Vec<(Vec3, Time)>,
}

/// What he has asked the engine.
pub enum Question {
    Survey(Vec<Candidate>),
    Query,
    StillGood,
}

pub struct Held {
    pub spot: Vec3,
    pub firing_spot: Vec3,
    pub taken_at: Time,
    pub reached_at: Option<Time>,
    pub ducked: bool,
    /// When he next ducks or rises.
    pub switch_at: Time,
    pub next_check: Time,
    pub blind_checks: u32,
}

impl Held {
    fn new(me: Agent, spot: Vec3, firing_spot: Vec3) -> Self {
        Self {
            spot,
            firing_spot,
            taken_at: me.now,
            reached_at: None,
            ducked: true,
            switch_at: me.now,
            next_check: me.after(CHECK_INTERVAL),
            blind_checks: 0,
        }
    }
}

impl CoverUse {
    pub fn spot(&self) -> Option<Vec3> {
        self.held.as_ref().map(|held| held.spot)
    }

    pub fn is_reached(&self) -> bool {
        self.held
            .as_ref()
            .is_some_and(|held| held.reached_at.is_some())
    }

    /// The way from his cover to where he fires from, while he is out at the side of it.
    pub fn peek(&self) -> Option<Vec3> {
        let held = self
            .held
            .as_ref()
            .filter(|held| held.reached_at.is_some() && !held.ducked)?;
        (held.firing_spot - held.spot).try_normalize()
    }

    /// Whether he has cover or is looking for some.
    pub fn is_busy(&self) -> bool {
        self.held.is_some() || self.question.is_some()
    }

    /// Whether he has just left one spot and may be about to hear of the next. If he set off at
    /// once, he would often have to turn back.
    pub fn is_between_spots(&self, now: Time) -> bool {
        self.held.is_none() && now < self.lingers_until
    }

    pub fn was_taken_since(&self, time: Time) -> bool {
        self.held.as_ref().is_some_and(|held| held.taken_at >= time)
    }

    pub fn abandon(&mut self) {
        (self.held, self.question) = (None, None);
    }

    pub fn duck(&mut self, now: Time) {
        if let Some(held) = self.held.as_mut().filter(|held| !held.ducked) {
            held.switch_at = now;
        }
    }

    pub fn leave_if_held(&mut self, me: Agent) {
        if let Some(held) = self.held.take() {
            self.shun(me, held.spot);
            self.lingers_until = me.after(LINGER_TIME);
            self.question
                .take_if(|question| matches!(question, Question::StillGood));
        }
    }

    fn shun(&mut self, me: Agent, spot: Vec3) {
        self.shunned.push((spot, me.after(SHUN_TIME)));
    }

    fn shuns(&self, spot: Vec3) -> bool {
        self.shunned
            .iter()
            .any(|&(bad, _)| flat_distance(bad, spot) < 0.5)
    }
}

/// The part of an action that finds cover and fights from it.
pub struct TakeCover<'a> {
    pub state: &'a mut CoverUse,
    pub surveyor: Surveyor<'a>,
    pub weapon: &'a Weapon,
}

impl TakeCover<'_> {
    /// Says whether he has cover. While he has none, the action must do something else with him.
    pub fn take(&mut self, actor: &mut Actor, enemy: Vec3, wish: &CoverWish) -> bool {
        let me = actor.me;
        if !me.profile.uses_cover {
            return false;
        }
        actor.intent.uses_cover = true;
        self.state.shunned.retain(|&(_, until)| me.now < until);
        if let Some(Question::Query) = self.state.question {
            self.take_queried(me, wish);
        } else if let Some(answers) = self.surveyor.answers() {
            match self.state.question.take() {
                Some(Question::Survey(candidates)) => self.choose(me, &candidates, &answers, wish),
                Some(Question::StillGood) => {
                    self.judge(actor, answers.first().copied().unwrap_or_default(), wish)
                }
                Some(Question::Query) | None => {}
            }
        }
        if self.state.question.is_none() {
            self.state.question = self.ask(actor, enemy, wish);
        }
        self.occupy(actor, enemy, wish)
    }

    fn ask(&mut self, actor: &Actor, enemy: Vec3, wish: &CoverWish) -> Option<Question> {
        let (me, state) = (actor.me, &*self.state);
        let bravado = LONGEST_BRAVADO * (1.0 - actor.facts.morale.hiding);
        let wants_new = match &state.held {
            None => actor
                .pursuit
                .is_none_or(|pursuit| me.since(pursuit.began) >= bravado),
            Some(held) => held
                .reached_at
                .zip(wish.move_on_after)
                .is_some_and(|(at, wait)| me.since(at) >= wait),
        };
        if wants_new && me.now >= state.next_survey {
            if let Some(query) = &me.profile.cover_query {
                let bonus = |spot| {
                    wish.bonus(me.position(), spot)
                        .filter(|_| !state.shuns(spot))
                };
                self.surveyor
                    .inquire(actor, Asker::Cover, query, enemy, bonus);
                return Some(Question::Query);
            }
            let candidates = survey::start(actor, &mut self.surveyor, enemy, wish, |spot| {
                state.shuns(spot)
            });
            return Some(Question::Survey(candidates));
        }
        let held = state
            .held
            .as_ref()
            .filter(|held| held.next_check <= me.now)?;
        let lines = Lines::from_iter(cover_lines(me.profile, held.spot, held.firing_spot, enemy));
        self.surveyor.ask(me, held.spot.y, [lines]);
        Some(Question::StillGood)
    }

    /// Takes the first candidate that passed. Shunning the rest lets the next survey try others.
    fn choose(
        &mut self,
        me: Agent,
        candidates: &[Candidate],
        answers: &[Blocked],
        wish: &CoverWish,
    ) {
        for (candidate, answers) in candidates.iter().zip(answers.chunks_exact(2)) {
            let (spot, firing_spot) = (
                candidate.spot,
                candidate.firing_spot(answers[0], answers[1]),
            );
            if Candidate::hides(answers[0])
                && (firing_spot.is_some() || !wish.needs_shot)
                && self
                    .surveyor
                    .rival_spots(me, spot, me.profile.cover_spacing)
                    .is_empty()
            {
                self.state.held = Some(Held::new(me, spot, firing_spot.unwrap_or(spot)));
                return;
            }
            self.state.shun(me, spot);
        }
        if candidates.is_empty() {
            self.find_none(me, wish);
        }
    }

    fn take_queried(&mut self, me: Agent, wish: &CoverWish) {
        if let Some(spots) = self.surveyor.positions.collect(Asker::Cover) {
            let is_free = |&spot: &Vec3| {
                self.surveyor
                    .rival_spots(me, spot, me.profile.cover_spacing)
                    .is_empty()
            };
            match spots.into_iter().find(is_free) {
                Some(spot) => self.state.held = Some(Held::new(me, spot, spot)),
                None => self.find_none(me, wish),
            }
        }
        if !self.surveyor.positions.is_awaited(Asker::Cover) {
            self.state.question = None;
        }
    }

    fn find_none(&mut self, me: Agent, wish: &CoverWish) {
        self.state.next_survey = me.after(SURVEY_PAUSE);
        self.state.held.take_if(|_| wish.insists);
    }

    /// Leaves cover that has been flanked, or that no longer gives him a shot.
    fn judge(
        &mut self,
        actor: &Actor,
        [left_hidden, right_hidden, shot_blocked, _]: Blocked,
        wish: &CoverWish,
    ) {
        let Some(held) = &mut self.state.held else {
            return;
        };
        let minds_being_blind = wish.needs_shot && !actor.facts.morale.is_timid;
        held.next_check = actor.me.after(CHECK_INTERVAL);
        held.blind_checks = if shot_blocked && minds_being_blind {
            held.blind_checks.saturating_add(1)
        } else {
            0
        };
        let must_hide = (actor.me.profile.cover_query.as_ref())
            .is_none_or(|query| query.concealment == Demand::Require);
        if (must_hide && !(left_hidden || right_hidden)) || held.blind_checks >= BLIND_CHECKS {
            self.state.leave_if_held(actor.me);
        }
    }

    fn occupy(&mut self, actor: &mut Actor, enemy: Vec3, wish: &CoverWish) -> bool {
        let Some(held) = &mut self.state.held else {
            return false;
        };
        let (me, hiding) = (actor.me, actor.facts.morale.hiding);
        let longest = (me.profile.max_cover_time * lerp(0.6, 1.0, hiding)).min(wish.longest_stay);
        let is_usable = match held.reached_at {
            _ if !actor.may_go(held.spot) => false,
            None => run_for_cover(actor, held, wish),
            Some(time)
                if me.since(time) > longest || self.weapon.is_masked_for(me, LONGEST_MASKED) =>
            {
                false
            }
            Some(_) => {
                peek_and_duck(
                    actor,
                    held,
                    enemy,
                    wish.keeps_down
                        || self.weapon.magazine.is_reloading()
                        || actor.facts.is_pinned(),
                );
                true
            }
        };
        if !is_usable {
            self.state.leave_if_held(me);
        }
        is_usable
    }
}

/// Says whether the spot is still within reach, and on his way.
fn run_for_cover(actor: &mut Actor, held: &mut Held, wish: &CoverWish) -> bool {
    let me = actor.me;
    actor.doing(wish.activity);
    actor.intent.holds_fire = actor.facts.is_panicked();
    let progress = actor.go(Destination::new(held.spot, me.profile.run_speed).loosely(0.3));
    if progress == Progress::Arrived {
        let wait = if actor.facts.morale.is_timid {
            duck_time(actor)
        } else {
            0.0
        };
        (held.reached_at, held.switch_at, held.next_check) =
            (Some(me.now), me.after(wait), me.after(SHORTEST_STAY));
    }
    let longest_run = (me.profile.cover_query.as_ref())
        .map_or(2.0 * me.profile.cover_search_radius, |query| query.max_walk);
    let is_the_wrong_way =
        wish.activity == Activity::FallingBack && wish.progress(me.position(), held.spot) < -2.0;
    !(is_the_wrong_way || progress.has_failed() || actor.is_path_longer_than(longest_run))
}

fn peek_and_duck(actor: &mut Actor, held: &mut Held, enemy: Vec3, keeps_down: bool) {
    let (me, profile) = (actor.me, actor.me.profile);
    let whim = actor.random(0.8, 1.2);
    let is_ambush = enemy.distance(me.position()) < profile.ambush_range;
    let stays_up = is_ambush || me.now < actor.facts.team.covers_until;
    if keeps_down {
        (held.ducked, held.switch_at) = (true, me.now);
    } else if me.now >= held.switch_at || (held.ducked && stays_up) {
        held.ducked = !held.ducked && !stays_up;
        let peek_time = lerp(
            profile.bold_peek_time,
            profile.timid_peek_time,
            actor.facts.morale.hiding,
        );
        held.switch_at = me.after(
            if held.ducked {
                duck_time(actor)
            } else {
                peek_time
            } * whim,
        );
    }
    let place = if held.ducked {
        held.spot
    } else {
        held.firing_spot
    };
    actor.go(Destination::new(place, STEP_OUT_SPEED.min(profile.run_speed)).loosely(0.6));
    actor.doing(if held.ducked {
        Activity::Hiding
    } else {
        Activity::FiringFromCover
    });
    (actor.intent.crouching, actor.intent.holds_fire) = (held.ducked, held.ducked);
    actor.face(enemy);
}

fn duck_time(actor: &Actor) -> f32 {
    let profile = actor.me.profile;
    lerp(
        profile.bold_duck_time,
        profile.timid_duck_time,
        libm::powf(actor.facts.morale.hiding, 1.5),
    )
}
