//! Searching: each man takes spots that he cannot yet see and nobody else has taken.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::{Activity, Origin};
use crate::geometry::{GOLDEN_ANGLE, by_cost, direction, flat, lerp, turned};
use crate::mind::Mind;
use crate::movement::Destination;
use crate::queries::Lines;
use crate::{Line, MAX_LINES, Time};

/// Two searchers' spots, or one man's in turn, are at least this far apart.
const SPOT_GAP: f32 = 3.5;
/// The share of the full radius that a search starts with.
const FIRST_REACH: f32 = 0.45;
const OPEN_SPOTS: usize = 6;
const NOOKS_TRIED: usize = 16;
/// He looks for someone who is crouching.
const HIDER_HEIGHT: f32 = 0.7;
/// A target slower than this was not going anywhere.
const LEAST_SPEED: f32 = 0.5;
/// Men with an objective to get back to search this much of the usual time.
const HURRIED_SHARE: f32 = 0.3;

pub struct Search {
    /// The spot that he has claimed.
    pub spot: Option<Vec3>,
    pub(super) centre: Vec3,
    /// The way the target was last heading, or zero.
    pub(super) heading: Vec3,
    pub(super) radius: f32,
    pub(super) began: Time,
    pub(super) duration: f32,
    pub(super) stage: Stage,
    pub(super) visited: Vec<Vec3>,
}

pub enum Stage {
    Looking {
        until: Time,
        facing: Vec3,
    },
    /// Waiting to hear which of these are hidden from where he stands.
    Choosing(ArrayVec<Vec3, MAX_LINES>),
    Walking,
}

impl Mind<'_> {
    pub(super) fn begin_search(&mut self, centre: Vec3) {
        let keenness = 0.5 + self.unit.awareness.level();
        // Each draws his own length, so that they give up one by one.
        let whim = self.random(0.85, 1.25);
        let (stage, hurried) = (self.looking(), self.unit.is_committed());
        let Some(errand) = &mut self.unit.errand else {
            return;
        };
        let is_slight = errand.origin <= Origin::Hunch && !errand.report.is_grave();
        let share = if hurried {
            HURRIED_SHARE
        } else if is_slight {
            0.5
        } else {
            1.0
        };
        let velocity = flat(errand.report.velocity);
        errand.search = Some(Search {
            spot: None,
            centre,
            heading: if velocity.length() > LEAST_SPEED {
                velocity.normalize()
            } else {
                Vec3::ZERO
            },
            radius: self.profile.search_radius * keenness * share.max(0.5),
            began: self.now,
            duration: self.profile.search_time * keenness * share * whim,
            stage,
            visited: vec![centre],
        });
    }

    pub(super) fn search(&mut self) {
        let Some(mut search) = self
            .unit
            .errand
            .as_mut()
            .and_then(|errand| errand.search.take())
        else {
            return;
        };
        self.doing(Activity::LookingAround);
        if self.since(search.began) >= search.duration {
            return self.end_search();
        }
        match &search.stage {
            &Stage::Looking { until, facing } if self.now < until => {
                self.keep_watch(facing);
                self.unit.intent.crouching = self.is_timid();
            }
            Stage::Looking { .. } => search.stage = self.survey_spots(&search),
            Stage::Choosing(candidates) => {
                if let Some(results) = self.unit.probe.results() {
                    search.spot =
                        self.choose_spot(candidates, &results.first().copied().unwrap_or_default());
                    search.stage = if search.spot.is_some() {
                        Stage::Walking
                    } else {
                        self.looking()
                    };
                }
            }
            Stage::Walking => self.walk_to_spot(&mut search),
        }
        if let Some(errand) = &mut self.unit.errand {
            errand.search = Some(search);
        }
    }

    /// In place of a search, watches where he lost his enemy for as long as one would take.
    pub(super) fn watch_from(&mut self, post: Vec3) {
        let Some(errand) = &self.unit.errand else {
            return;
        };
        let place = errand.report.place();
        match &errand.search {
            Some(search) if self.since(search.began) >= search.duration => {
                return self.end_search();
            }
            Some(_) => {}
            None => self.begin_search(place),
        }
        self.doing(Activity::Holding);
        let facing = direction(post, place).normalize_or(self.unit.pose.facing);
        self.stand_at(Destination::new(post, self.profile.walk_speed), facing);
    }

    fn end_search(&mut self) {
        let errand = self.unit.errand.take();
        if errand.is_some_and(|errand| errand.origin != Origin::Fight) {
            self.report_all_clear();
        }
    }

    fn looking(&self) -> Stage {
        let pause = self.profile.look_around_time * (0.5 + self.unit.awareness.level());
        let pause = if self.is_timid() { 2.0 * pause } else { pause };
        Stage::Looking {
            until: self.after(pause),
            facing: self.unit.pose.facing,
        }
    }

    fn walk_to_spot(&mut self, search: &mut Search) {
        let Some(spot) = search.spot else { return };
        let haste = 0.35 * self.unit.awareness.level() * (1.0 - self.unit.morale.stealth);
        let speed = lerp(self.profile.walk_speed, self.profile.run_speed, haste);
        self.doing(Activity::Searching);
        let arrived = self.go(Destination::new(spot, speed)).is_over();
        if arrived {
            search.stage = self.looking();
        } else if self.way_is_longer_than(3.0 * search.radius + 5.0) {
            search.stage = Stage::Looking {
                until: self.now,
                facing: self.unit.pose.facing,
            };
            search.spot = None;
        } else {
            return;
        }
        search.visited.push(spot);
    }

    /// Picks the likeliest few spots, and asks which of them he cannot see from here.
    fn survey_spots(&mut self, search: &Search) -> Stage {
        let share = (2.0 * self.since(search.began) / search.duration).min(1.0);
        let reach = search.radius * lerp(FIRST_REACH, 1.0, share);
        let focus = self.beside(search.centre, search.heading * reach / 2.0);
        let ordinal = self
            .unit
            .errand
            .as_ref()
            .map_or(0, |errand| errand.tasking.ordinal);
        let lead = search.heading.normalize_or(self.unit.pose.facing);
        let sector = turned(lead, ordinal as f32 * GOLDEN_ANGLE);

        let nooks = self.shared.terrain.nooks_near(focus, reach, true);
        let mut spots: Vec<Vec3> = self
            .unit
            .rng
            .choose_multiple(nooks, NOOKS_TRIED)
            .iter()
            .map(|n| n.position)
            .collect();
        for _ in 0..OPEN_SPOTS {
            let offset = turned(Vec3::X, self.random(0.0, std::f32::consts::TAU))
                * reach
                * self.random(0.5, 1.0);
            spots.push(self.beside(focus, offset));
        }
        let rivals = self.rival_spots(focus, reach + SPOT_GAP);
        let here = self.position();
        spots.retain(|&spot| {
            is_clear_of(spot, &rivals)
                && is_clear_of(spot, &search.visited)
                && is_clear_of(spot, &[here])
                && self.ground().are_joined(here, spot)
        });
        let cost = |&spot: &Vec3| {
            let outward = direction(search.centre, spot);
            let likelihood = 1.2 * outward.dot(search.heading) + 0.6 * outward.dot(sector);
            let widening =
                spot.distance(search.centre) - 0.5 * spot.distance(here) - self.straying(spot);
            -likelihood - widening / reach
        };

        let mut candidates = ArrayVec::<Vec3, MAX_LINES>::new();
        for spot in by_cost(spots, cost) {
            if !candidates.is_full()
                && candidates
                    .iter()
                    .all(|other| other.distance(spot) > SPOT_GAP / 2.0)
            {
                candidates.push(spot);
            }
        }
        if candidates.is_empty() {
            return self.looking();
        }
        let (eye, lift) = (
            here + Vec3::Y * self.profile.eye_height,
            HIDER_HEIGHT - self.mesh_float(),
        );
        let lines: Lines = candidates
            .iter()
            .map(|&spot| Line {
                from: eye,
                to: spot + Vec3::Y * lift,
            })
            .collect();
        self.unit
            .probe
            .start(self.id, here.y, [lines], &mut self.shared.queries);
        Stage::Choosing(candidates)
    }

    /// The best hidden spot that is still free, else the best in the open.
    fn choose_spot(&self, candidates: &[Vec3], hidden: &[bool]) -> Option<Vec3> {
        let is_free = |spot: Vec3| self.rival_spots(spot, SPOT_GAP).is_empty();
        let mut free = candidates
            .iter()
            .copied()
            .zip(hidden)
            .filter(|&(spot, _)| is_free(spot));
        free.clone()
            .find(|&(_, &hidden)| hidden)
            .or_else(|| free.next())
            .map(|(spot, _)| spot)
    }
}

fn is_clear_of(spot: Vec3, others: &[Vec3]) -> bool {
    others.iter().all(|other| other.distance(spot) >= SPOT_GAP)
}
