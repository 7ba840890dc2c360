//! The floor plans that searches are using. They hold only the lie of the land, so all may share them.

use super::floor_plan::FloorPlan;
use super::survey::{Scope, Survey};
use crate::Time;
use crate::agent::Agent;
use crate::base::ids::since;
use crate::terrain::Terrain;

const MOST_PLANS: usize = 16;
const CELLS_PER_STEP: usize = 64;
/// How long a plan takes to draw. A searcher spends it looking round.
const DRAWING_TIME: f32 = 0.5;
/// Men who lost him this near to each other use one plan, and so can tell each other what they have cleared.
const SAME_ORIGIN: f32 = 3.0;
const KEPT_UNUSED: f32 = 3.0;

pub type PlanId = u32;

pub struct Sheet {
    pub(super) id: PlanId,
    pub(super) scope: Scope,
    pub(super) ready_at: Time,
    pub(super) used_at: Time,
    pub(super) plan: Option<FloorPlan>,
    /// Work done ahead of `ready_at`. The plan is of the terrain as it is then, so this need not be saved.
    pub(super) survey: Option<Box<Survey>>,
}

#[derive(Default)]
pub struct Atlas {
    pub(super) sheets: Vec<Sheet>,
    pub(super) issued: PlanId,
}

impl Atlas {
    /// Finds a plan that will serve, or has one drawn. `None` if there are too many.
    pub(super) fn request(&mut self, me: Agent, scope: Scope) -> Option<PlanId> {
        let serves = |Sheet { scope: known, .. }: &&Sheet| {
            (known.reach, known.layers) == (scope.reach, scope.layers)
                && known.origin.distance(scope.origin) < SAME_ORIGIN
                && (known.origin == scope.origin
                    || me.ground().is_open_between(known.origin, scope.origin))
        };
        if let Some(sheet) = self.sheets.iter().find(serves) {
            return Some(sheet.id);
        } else if self.sheets.len() >= MOST_PLANS {
            return None;
        }
        let queued = self
            .sheets
            .iter()
            .filter(|sheet| sheet.plan.is_none())
            .count();
        self.issued = self.issued.wrapping_add(1);
        let ready_at = me.after(DRAWING_TIME * (1 + queued) as f32);
        self.sheets.push(Sheet {
            id: self.issued,
            scope,
            ready_at,
            used_at: me.now,
            plan: None,
            survey: None,
        });
        Some(self.issued)
    }

    /// Keeps a plan from being dropped, and says whether it is still there.
    pub(super) fn renew(&mut self, id: PlanId, now: Time) -> bool {
        self.sheets
            .iter_mut()
            .find(|sheet| sheet.id == id)
            .map(|sheet| sheet.used_at = now)
            .is_some()
    }

    pub(super) fn plan(&self, id: PlanId) -> Option<&FloorPlan> {
        self.sheets
            .iter()
            .find(|sheet| sheet.id == id)?
            .plan
            .as_ref()
    }

    /// Does one step's share of the drawing, and drops the plans that nobody uses.
    pub fn advance(&mut self, terrain: &Terrain, now: Time) {
        self.sheets
            .retain(|sheet| since(sheet.used_at, now) < KEPT_UNUSED);
        let mut budget = CELLS_PER_STEP;
        for sheet in self.sheets.iter_mut().filter(|sheet| sheet.plan.is_none()) {
            let begun = sheet
                .survey
                .take()
                .filter(|survey| survey.revision == terrain.revision());
            let mut survey = begun.unwrap_or_else(|| Box::new(Survey::new(sheet.scope, terrain)));
            if now >= sheet.ready_at {
                sheet.plan = Some(survey.finish(terrain));
            } else {
                survey.advance(terrain, &mut budget);
                sheet.survey = Some(survey);
            }
        }
    }

    pub fn cell_count(&self) -> usize {
        self.sheets
            .iter()
            .filter_map(|sheet| sheet.plan.as_ref())
            .map(|plan| plan.cells.len())
            .sum()
    }
}
