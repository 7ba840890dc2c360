//! Using cover: getting to it, rising or stepping out to fire, and knowing when to leave.

use glam::Vec3;

use super::cover_survey::{COVER_GAP, Candidates, CoverWish};
use super::threat::Threat;
use crate::Time;
use crate::behaviour::Activity;
use crate::geometry::{flat_distance, lerp};
use crate::ids::after;
use crate::mind::Mind;
use crate::movement::{Destination, Progress};
use crate::queries::Blocked;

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
/// Seconds up and seconds down, for the boldest man and for the most fearful.
const PEEK_TIME: (f32, f32) = (9.0, 1.5);
const DUCK_TIME: (f32, f32) = (0.3, 4.5);
/// The chance that even the boldest man ducks when hit, which makes the enemy aim afresh.
const LEAST_FLINCH: f32 = 0.5;
/// Even a timid man springs up when the enemy is this near.
const AMBUSH_DISTANCE: f32 = 7.0;
const STEP_OUT_SPEED: f32 = 3.0;
/// After this many checks in a row without a shot, the spot is no use.
const BLIND_CHECKS: u32 = 2;

#[derive(Default)]
pub struct CoverUse {
    pub(super) held: Option<Held>,
    pub(super) question: Option<Question>,
    pub(super) next_survey: Time,
    pub(super) lingers_until: Time,
    pub(super) shunned: Vec<(Vec3, Time)>,
}

/// What his probe is finding out.
pub enum Question {
    Survey(Candidates),
    StillGood,
}

pub struct Held {
    pub spot: Vec3,
    pub firing_spot: Vec3,
    pub taken_at: Time,
    pub reached_at: Option<Time>,
    pub ducked: bool,
    pub switch_at: Time,
    pub next_check: Time,
    pub blind_checks: u32,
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

    /// Whether he has cover or is looking for some.
    pub fn is_busy(&self) -> bool {
        self.held.is_some() || self.question.is_some()
    }

    /// Whether he has just left one spot and may be about to hear of the next. If he set off at
    /// once, he would often have to turn back.
    pub fn is_between_spots(&self, now: Time) -> bool {
        self.held.is_none() && now < self.lingers_until
    }

    pub fn abandon(&mut self) {
        (self.held, self.question) = (None, None);
    }

    pub(super) fn was_taken_since(&self, time: Time) -> bool {
        self.held.as_ref().is_some_and(|held| held.taken_at >= time)
    }

    pub(super) fn shuns(&self, spot: Vec3) -> bool {
        self.shunned
            .iter()
            .any(|&(bad, _)| flat_distance(bad, spot) < 0.5)
    }
}

impl Mind<'_> {
    /// Finds, takes and fights from cover. Returns false while he has none.
    pub fn use_cover(&mut self, threat: Threat, wish: &CoverWish) -> bool {
        if !self.profile.uses_cover {
            return false;
        }
        self.unit.intent.uses_cover = true;
        let now = self.now;
        self.unit.cover.shunned.retain(|&(_, until)| now < until);
        if let Some(results) = self.unit.probe.results() {
            match self.unit.cover.question.take() {
                Some(Question::Survey(candidates)) => {
                    self.choose_cover(&candidates, &results, wish)
                }
                Some(Question::StillGood) => {
                    self.judge_cover(results.first().copied().unwrap_or_default(), wish)
                }
                None => {}
            }
        }
        if self.unit.cover.question.is_none() {
            self.ask_about_cover(threat.position, wish);
        }
        self.occupy_cover(threat, wish)
    }

    /// Being hit may send him down early. Being hit while down means that he has been flanked.
    pub fn flinch(&mut self) {
        let flinches = self.random(0.0, 1.0) < LEAST_FLINCH + self.unit.morale.hiding;
        let is_down = self.unit.conduct.crouching && self.unit.navigator.progress().is_over();
        match &mut self.unit.cover.held {
            Some(_) if is_down => self.leave_cover(),
            Some(held) if flinches && !held.ducked => held.switch_at = self.now,
            _ => {}
        }
    }

    fn ask_about_cover(&mut self, enemy: Vec3, wish: &CoverWish) {
        let bravado = LONGEST_BRAVADO * (1.0 - self.unit.morale.hiding);
        let wants_new = match &self.unit.cover.held {
            None => self
                .unit
                .errand
                .as_ref()
                .is_none_or(|errand| self.since(errand.began) >= bravado),
            Some(held) => held
                .reached_at
                .zip(wish.move_on_after)
                .is_some_and(|(at, wait)| self.since(at) >= wait),
        };
        if wants_new && self.now >= self.unit.cover.next_survey {
            self.unit.cover.question = Some(Question::Survey(self.survey_cover(enemy, wish)));
        } else if let Some(held) = self
            .unit
            .cover
            .held
            .as_ref()
            .filter(|held| held.next_check <= self.now)
        {
            let lines = self.cover_lines(held.spot, held.firing_spot, enemy);
            self.unit
                .probe
                .start(self.id, held.spot.y, [lines], &mut self.shared.queries);
            self.unit.cover.question = Some(Question::StillGood);
        }
    }

    fn choose_cover(&mut self, candidates: &Candidates, results: &[Blocked], wish: &CoverWish) {
        for (candidate, answers) in candidates.iter().zip(results.chunks_exact(2)) {
            let spot = candidate.spot;
            match candidate.verdict(answers[0], answers[1]) {
                Some(shot)
                    if (shot.is_some() || !wish.needs_shot)
                        && self.rival_spots(spot, COVER_GAP).is_empty() =>
                {
                    self.unit.cover.held = Some(Held {
                        spot,
                        firing_spot: shot.unwrap_or(spot),
                        taken_at: self.now,
                        reached_at: None,
                        ducked: true,
                        switch_at: self.now,
                        next_check: self.after(CHECK_INTERVAL),
                        blind_checks: 0,
                    });
                    return;
                }
                _ => self.shun(spot),
            }
        }
        // Shunning these lets the next survey try the spots behind them at once.
        if candidates.is_empty() {
            self.unit.cover.next_survey = self.after(SURVEY_PAUSE);
            self.unit.cover.held.take_if(|_| wish.insists);
        }
    }

    /// Leaves cover that has been flanked, or that no longer gives him a shot.
    fn judge_cover(
        &mut self,
        [left_hidden, right_hidden, shot_blocked, _]: Blocked,
        wish: &CoverWish,
    ) {
        let (next_check, minds_being_blind) = (
            self.after(CHECK_INTERVAL),
            wish.needs_shot && !self.is_timid(),
        );
        let Some(held) = &mut self.unit.cover.held else {
            return;
        };
        held.next_check = next_check;
        held.blind_checks = if shot_blocked && minds_being_blind {
            held.blind_checks.saturating_add(1)
        } else {
            0
        };
        if !(left_hidden || right_hidden) || held.blind_checks >= BLIND_CHECKS {
            self.leave_cover();
        }
    }

    fn occupy_cover(&mut self, threat: Threat, wish: &CoverWish) -> bool {
        let Some(&Held {
            spot, reached_at, ..
        }) = self.unit.cover.held.as_ref()
        else {
            return false;
        };
        let hiding = self.unit.morale.hiding;
        let longest = (self.profile.max_cover_time * lerp(0.6, 1.0, hiding)).min(wish.longest_stay);
        let has_failed = match reached_at {
            None => self.run_for_cover(spot, wish),
            Some(time) => self.since(time) > longest || self.is_masked_for(1.5),
        };
        if has_failed {
            self.leave_cover();
        } else if reached_at.is_some() {
            self.peek_and_duck(threat);
        }
        !has_failed
    }

    /// Returns whether it turned out to be out of reach, or no longer on his way.
    fn run_for_cover(&mut self, spot: Vec3, wish: &CoverWish) -> bool {
        self.doing(wish.activity);
        self.unit.intent.holds_fire = self.is_panicked();
        let progress = self.go(Destination::new(spot, self.profile.run_speed).loosely(0.3));
        let rise_at = self.after(if self.is_timid() {
            self.duck_time()
        } else {
            0.0
        });
        if let Some(held) = self
            .unit
            .cover
            .held
            .as_mut()
            .filter(|_| progress == Progress::Arrived)
        {
            (held.reached_at, held.switch_at) = (Some(self.now), rise_at);
            held.next_check = after(SHORTEST_STAY, self.now);
        }
        let is_the_wrong_way =
            wish.activity == Activity::FallingBack && wish.progress(self.position(), spot) < -2.0;
        is_the_wrong_way
            || progress.has_failed()
            || self.way_is_longer_than(2.0 * self.profile.cover_search_radius)
    }

    fn peek_and_duck(&mut self, threat: Threat) {
        let whim = self.random(0.8, 1.2);
        let peek = lerp(PEEK_TIME.0, PEEK_TIME.1, self.unit.morale.hiding);
        let (rise_at, duck_at) = (self.after(self.duck_time() * whim), self.after(peek * whim));
        let is_ambush = threat.position.distance(self.position()) < AMBUSH_DISTANCE;
        let Some(held) = &mut self.unit.cover.held else {
            return;
        };
        if self.now >= held.switch_at || (held.ducked && is_ambush) {
            held.ducked = !held.ducked && !is_ambush;
            held.switch_at = if held.ducked { rise_at } else { duck_at };
        }
        let (ducked, place) = (
            held.ducked,
            if held.ducked {
                held.spot
            } else {
                held.firing_spot
            },
        );
        self.go(Destination::new(place, STEP_OUT_SPEED.min(self.profile.run_speed)).loosely(0.6));
        self.doing(if ducked {
            Activity::Hiding
        } else {
            Activity::FiringFromCover
        });
        (self.unit.intent.crouching, self.unit.intent.holds_fire) = (ducked, ducked);
        self.face(threat.position);
    }

    fn duck_time(&self) -> f32 {
        lerp(
            DUCK_TIME.0,
            DUCK_TIME.1,
            libm::powf(self.unit.morale.hiding, 1.5),
        )
    }

    fn leave_cover(&mut self) {
        if let Some(held) = self.unit.cover.held.take() {
            self.shun(held.spot);
            self.unit.cover.lingers_until = self.after(LINGER_TIME);
        }
        self.unit
            .cover
            .question
            .take_if(|question| matches!(question, Question::StillGood));
    }

    fn shun(&mut self, spot: Vec3) {
        let until = self.after(SHUN_TIME);
        self.unit.cover.shunned.push((spot, until));
    }
}
