//! Where a lost enemy may be.
//!
//! A [`Hunter`] spreads his belief over a [`FloorPlan`] from the [`Atlas`]. Reports feed it, his own
//! looks clear it, and other men's reach it only as [`Cleared`] ground, by check-in or radio.

mod atlas;
mod floor_plan;
mod order;
mod saved;
mod survey;
mod whereabouts;

pub use atlas::Atlas;
pub use floor_plan::FloorPlan;
pub use order::{HuntOrder, Sector};

use glam::Vec3;

use crate::agent::Agent;
use crate::perception::Report;
use crate::{Time, UnitId};
use atlas::PlanId;
use survey::Scope;
use whereabouts::{Trail, Whereabouts};

/// He passes on what was cleared this lately, which is long enough to cross the chain of command.
const NEWS_TIME: f32 = 15.0;

/// Ground that somebody has looked at.
#[derive(Clone, Debug)]
pub struct Cleared {
    plan: PlanId,
    /// Each cell, and the second in which it was seen.
    cells: Vec<(u32, u32)>,
}

/// Boxed because it is seldom there, and every step walks all the units.
#[derive(Default)]
pub struct Hunter(Option<Box<Quarry>>);

struct Quarry {
    trail: Trail,
    reach: f32,
    plan: PlanId,
    /// `None` until the plan is drawn.
    belief: Option<Whereabouts>,
    /// The time of the newest report that it has taken in.
    knows_of: Time,
    /// The squadmates who were searching at his last check-in, and where.
    companions: Vec<(UnitId, Vec3)>,
}

impl Hunter {
    /// Keeps a belief about the enemy of `lost`, out to `reach` on foot. `latest` may be a newer sign of him.
    pub fn follow(
        &mut self,
        me: Agent,
        lost: &Report,
        latest: &Report,
        reach: f32,
        atlas: &mut Atlas,
    ) {
        let goes_on = |quarry: &mut Quarry| {
            let is_a_sign_within = || {
                let plan = atlas.plan(quarry.plan);
                !lost.is_sighting()
                    && plan.is_some_and(|plan| plan.cell_at(lost.place(), |_| true).is_some())
            };
            quarry.reach == reach
                && ([quarry.trail.time, quarry.knows_of].contains(&lost.time) || is_a_sign_within())
        };
        if !self.0.as_deref_mut().is_some_and(goes_on) {
            let (trail, scope) = (
                Trail::of(lost),
                Scope {
                    origin: lost.place(),
                    reach,
                    layers: me.layers(),
                },
            );
            self.0 = (atlas.request(me, scope)).map(|plan| {
                Box::new(Quarry {
                    trail,
                    reach,
                    plan,
                    belief: None,
                    knows_of: lost.time,
                    companions: Vec::new(),
                })
            });
        }
        self.keep(me, atlas);

        let Some((quarry, plan)) = self
            .0
            .as_deref_mut()
            .and_then(|it| atlas.plan(it.plan).map(|plan| (it, plan)))
        else {
            return;
        };
        quarry.belief.take_if(|belief| !belief.fits(plan));
        let belief = quarry
            .belief
            .get_or_insert_with(|| Whereabouts::new(me, plan, quarry.trail));
        belief.spread(plan, quarry.trail, me.now);
        if latest.time > quarry.knows_of {
            quarry.knows_of = latest.time;
            if let Some(sign) = plan.cell_at(latest.place(), |it| {
                me.ground().is_open_between(it, latest.place())
            }) {
                belief.sharpen(plan, sign, latest.time);
            }
        }
    }

    /// Holds on to what he believes while he does something else.
    pub fn keep(&mut self, me: Agent, atlas: &mut Atlas) {
        self.0.take_if(|quarry| !atlas.renew(quarry.plan, me.now));
    }

    pub fn give_up(&mut self) {
        self.0 = None;
    }

    /// What he has to tell of the search.
    pub fn news(&self, me: Agent) -> Option<Cleared> {
        let quarry = self.0.as_ref()?;
        Some(Cleared {
            plan: quarry.plan,
            cells: quarry.belief.as_ref()?.cleared_since(me.after(-NEWS_TIME)),
        })
    }

    pub fn learn(&mut self, cleared: &Cleared) {
        if let Some(belief) = self
            .0
            .as_mut()
            .filter(|it| it.plan == cleared.plan)
            .and_then(|it| it.belief.as_mut())
        {
            belief.learn(&cleared.cells);
        }
    }

    /// Takes in a check-in: who is searching, where he is and what he has cleared.
    pub fn hear<'a>(&mut self, calls: impl Iterator<Item = (UnitId, Vec3, &'a Cleared)> + Clone) {
        if let Some(quarry) = &mut self.0 {
            quarry.companions = calls
                .clone()
                .map(|(unit, position, _)| (unit, position))
                .collect();
            calls.for_each(|(.., cleared)| self.learn(cleared));
        }
    }

    /// His belief and its plan, once he has both.
    pub fn map<'a>(&'a mut self, atlas: &'a Atlas) -> Option<SearchMap<'a>> {
        let Quarry {
            trail,
            plan,
            belief,
            companions,
            ..
        } = self.0.as_deref_mut()?;
        let plan = atlas.plan(*plan)?;
        Some(SearchMap {
            plan,
            trail: *trail,
            belief: belief.as_mut().filter(|it| it.fits(plan))?,
            companions,
        })
    }

    /// Each place where he thinks that the enemy may be, with its chance as a share of the best.
    pub fn chances(&self, me: Agent, atlas: &Atlas) -> Option<Vec<(Vec3, f32)>> {
        let quarry = self.0.as_ref()?;
        let plan = atlas.plan(quarry.plan)?;
        let belief = quarry.belief.as_ref().filter(|it| it.fits(plan))?;
        let priors = whereabouts::priors(me, plan, quarry.trail);
        let chances = priors
            .iter()
            .enumerate()
            .map(|(index, prior)| prior * belief.share(index));
        let best = chances.clone().fold(f32::MIN_POSITIVE, f32::max);
        Some(
            plan.cells()
                .iter()
                .zip(chances)
                .map(|(cell, chance)| (cell.position, chance / best))
                .collect(),
        )
    }
}

/// What a searcher works from.
pub struct SearchMap<'a> {
    pub plan: &'a FloorPlan,
    trail: Trail,
    belief: &'a mut Whereabouts,
    companions: &'a [(UnitId, Vec3)],
}

impl SearchMap<'_> {
    /// Clears what he sees. Gives the cell that would most repay turning his head.
    pub fn look(&mut self, me: Agent) -> Option<usize> {
        self.belief.look(me, self.plan)
    }

    /// How far a cell is from being ruled out: 0 just after a look, and 1 if nothing speaks against it.
    pub fn share(&self, index: usize) -> f32 {
        self.belief.share(index)
    }

    /// Whether he knows of anyone who has looked at a cell.
    pub fn has_been_seen(&self, index: usize) -> bool {
        self.belief.known_at[index] > 0
    }

    /// Whether the enemy has had time to get to a cell.
    pub fn has_reached(&self, index: usize) -> bool {
        index < self.belief.front
    }

    /// How likely each cell was before anyone looked.
    pub fn priors(&self, me: Agent) -> Vec<f32> {
        whereabouts::priors(me, self.plan, self.trail)
    }

    /// Rules out the ground within a walk of a cell, because he can do no more about it.
    pub fn write_off(&mut self, me: Agent, index: usize, reach: f32) {
        for (index, distance) in self
            .plan
            .distances_from(index, reach)
            .into_iter()
            .enumerate()
        {
            if distance.is_finite() {
                self.belief.clear(index, me.now);
            }
        }
    }

    /// The ranks of the cells in a sector. Equal sectors hold equal chances of finding him.
    pub fn ranks_of(&self, me: Agent, Sector { from, to }: Sector) -> (usize, usize) {
        let (start, mut chances) = (
            Whereabouts::new(me, self.plan, self.trail),
            vec![0.0; self.plan.cells().len()],
        );
        for ((cell, prior), share) in self
            .plan
            .cells()
            .iter()
            .zip(self.priors(me))
            .zip(start.shares)
        {
            chances[cell.rank] = prior * share * share;
        }
        let total: f32 = chances.iter().sum();
        let rank_at = |share: f32| {
            let before = chances.iter().scan(0.0, |sum, chance| {
                Some(std::mem::replace(sum, *sum + chance))
            });
            before.take_while(|&sum| sum < share * total).count()
        };
        (rank_at(from), rank_at(to))
    }

    /// Where a squadmate last said he was, if he was searching.
    pub fn place_of(&self, mate: UnitId) -> Option<Vec3> {
        self.companions
            .iter()
            .find(|&&(unit, _)| unit == mate)
            .map(|&(_, place)| place)
    }
}
