//! One query's spots on trial: first for sight, all at once, and then for the walk, best first.

use glam::Vec3;

use crate::agent::Agent;
use crate::base::geometry::{by_cost, distance_to_segment, flat_distance};
use crate::perception::cover_lines;
use crate::queries::{Blocked, Purpose, Queries};
use crate::{Demand, PathAnswer, PathQuery, PositionQuery, SightQuery, Ticket, Time};

/// Paths are dear, so a query asks for no more than this many beyond the spots that it wants.
const SPARE_PATHS: u32 = 16;
/// A path that ends further than this from a spot, to the side or in height, does not lead there.
const AT_THE_SPOT: f32 = 0.6;
const SAME_FLOOR: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asker {
    /// With the game's number for the request.
    Game(u64),
    Cover,
    Refuge,
    Siege,
    Escape,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    AwaitsSight,
    /// It has passed for sight, and its walk is taken to be straight.
    Unmeasured,
    AwaitsPath,
    Passed,
    Failed,
}

pub struct Trial {
    pub spot: Vec3,
    pub verdict: Verdict,
    /// Without the walk.
    pub(super) score: f32,
    pub(super) walk: f32,
}

/// The part of a query that the engine's answers are held against.
pub struct Tests {
    pub concealment: Demand,
    pub line_of_fire: Demand,
    pub preference_bonus: f32,
    pub min_walk: f32,
    pub max_walk: f32,
    pub walk_weight: f32,
    pub enemy_clearance: f32,
    pub wanted: usize,
}

pub struct Inquiry {
    pub(super) asker: Asker,
    pub(super) number: u32,
    pub(super) tests: Tests,
    pub(super) start: Vec3,
    pub(super) enemy: Option<Vec3>,
    pub trials: Vec<Trial>,
    pub(super) paths_left: u32,
    pub(super) settled_at: Option<Time>,
    pub(super) is_collected: bool,
}

impl Inquiry {
    pub(super) fn open(
        me: Agent,
        asker: Asker,
        number: u32,
        query: &PositionQuery,
        enemy: Option<Vec3>,
        spots: Vec<(Vec3, f32)>,
        queries: &mut Queries,
    ) -> Self {
        let (start, demands) = (me.position(), [query.concealment, query.line_of_fire]);
        // With no enemy, every spot is hidden from him and none has a shot at him.
        let verdict = match enemy {
            Some(_) if demands != [Demand::Ignore; 2] => Verdict::AwaitsSight,
            None if query.line_of_fire == Demand::Require => Verdict::Failed,
            _ => Verdict::Unmeasured,
        };
        if let Some(enemy) = enemy.filter(|_| verdict == Verdict::AwaitsSight) {
            for (index, &(spot, _)) in spots.iter().enumerate() {
                let lines =
                    SightQuery::new(cover_lines(me.profile, spot, spot, enemy), None, spot.y);
                queries.ask_sight(
                    me.id,
                    Purpose::Trial {
                        inquiry: number,
                        index,
                    },
                    lines,
                );
            }
        }
        let trial = |(spot, score)| Trial {
            spot,
            verdict,
            score,
            walk: start.distance(spot),
        };
        let mut inquiry = Self {
            asker,
            number,
            tests: Tests {
                concealment: query.concealment,
                line_of_fire: query.line_of_fire,
                preference_bonus: query.preference_bonus,
                min_walk: query.min_walk,
                max_walk: query.max_walk,
                walk_weight: query.walk_weight,
                enemy_clearance: query.enemy_clearance,
                wanted: query.max_results as usize,
            },
            start,
            enemy,
            trials: spots.into_iter().map(trial).collect(),
            paths_left: query.max_results + SPARE_PATHS,
            settled_at: None,
            is_collected: false,
        };
        inquiry.advance(me, queries);
        inquiry
    }

    /// The spots that have passed, best first, and no more than were wanted.
    pub fn results(&self) -> Vec<Vec3> {
        let passed = self.ranked().into_iter().map(|index| &self.trials[index]);
        let passed = passed.filter(|trial| trial.verdict == Verdict::Passed);
        passed.take(self.tests.wanted).map(|it| it.spot).collect()
    }

    pub(super) fn collect(&mut self) -> Option<Vec<Vec3>> {
        self.settled_at?;
        (!std::mem::replace(&mut self.is_collected, true)).then(|| self.results())
    }

    pub(super) fn answer_sight(
        &mut self,
        me: Agent,
        index: usize,
        blocked: Blocked,
        queries: &mut Queries,
    ) {
        let (Some(trial), [left, right, shot, _]) = (self.trials.get_mut(index), blocked) else {
            return;
        };
        trial.verdict = Verdict::Unmeasured;
        for test in [
            (self.tests.concealment, left && right),
            (self.tests.line_of_fire, !shot),
        ] {
            match test {
                (Demand::Prefer, true) => trial.score += self.tests.preference_bonus,
                (Demand::Require, false) => trial.verdict = Verdict::Failed,
                _ => {}
            }
        }
        self.advance(me, queries);
    }

    pub(super) fn answer_path(
        &mut self,
        me: Agent,
        index: usize,
        answer: &PathAnswer,
        queries: &mut Queries,
    ) {
        let points = answer.sound_points().unwrap_or_default();
        self.measure(
            me,
            index,
            &Vec::from_iter(points.iter().map(|it| it.position)),
        );
        self.advance(me, queries);
    }

    /// Measures the best spots until enough have passed, waiting for the engine wherever it must.
    fn advance(&mut self, me: Agent, queries: &mut Queries) {
        let is_open = |it: &Trial| matches!(it.verdict, Verdict::AwaitsSight | Verdict::AwaitsPath);
        while self.settled_at.is_none() && !self.trials.iter().any(is_open) {
            let mut best = self.ranked();
            best.truncate(self.tests.wanted);
            best.retain(|&index| self.trials[index].verdict == Verdict::Unmeasured);
            if best.is_empty() {
                self.settled_at = Some(me.now);
            }
            for index in best {
                self.try_walk(me, index, queries);
            }
        }
    }

    fn try_walk(&mut self, me: Agent, index: usize, queries: &mut Queries) {
        let (from, to, layers) = (self.start, self.trials[index].spot, me.layers());
        if me.ground().is_straight_walk(from, to, layers) {
            self.measure(me, index, &[to]);
        } else if self.paths_left == 0 {
            self.trials[index].verdict = Verdict::Failed;
        } else {
            self.paths_left -= 1;
            self.trials[index].verdict = Verdict::AwaitsPath;
            let query = PathQuery {
                ticket: Ticket::default(),
                unit: me.id,
                from,
                to,
                layers,
            };
            queries.ask_path(
                Purpose::Trial {
                    inquiry: self.number,
                    index,
                },
                query,
            );
        }
    }

    /// Judges a spot by the corners of the way there.
    fn measure(&mut self, me: Agent, index: usize, corners: &[Vec3]) {
        let Some(trial) = self.trials.get_mut(index) else {
            return;
        };
        let mut legs = std::iter::once(&self.start).chain(corners).zip(corners);
        trial.walk = legs.clone().map(|(from, to)| from.distance(*to)).sum();
        let gets_there = corners.last().is_some_and(|&end| {
            flat_distance(end, trial.spot) < AT_THE_SPOT
                && (end.y - trial.spot.y).abs() < SAME_FLOOR
        });
        let is_barred = |(&from, &to)| {
            let passes_enemy = self.enemy.is_some_and(|enemy| {
                let now = flat_distance(self.start, enemy) - AT_THE_SPOT;
                distance_to_segment(enemy, from, to) < self.tests.enemy_clearance.min(now)
            });
            passes_enemy || me.bounds().and_then(|it| it.trespass(from, to)).is_some()
        };
        let passes = gets_there
            && (self.tests.min_walk..=self.tests.max_walk).contains(&trial.walk)
            && !legs.any(is_barred);
        trial.verdict = if passes {
            Verdict::Passed
        } else {
            Verdict::Failed
        };
    }

    /// The trials that have not failed, best first.
    fn ranked(&self) -> Vec<usize> {
        let standing =
            (0..self.trials.len()).filter(|&it| self.trials[it].verdict != Verdict::Failed);
        by_cost(standing.collect(), |&index| {
            let Trial { score, walk, .. } = self.trials[index];
            -score - self.tests.walk_weight * walk
        })
    }
}
