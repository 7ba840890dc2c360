//! Deaths, knock-outs and revivals.

use super::Simulation;
use crate::mind::Mind;
use crate::{BodyId, Event, ObjectiveKind, UnitEvent, UnitId};

impl Simulation {
    pub(super) fn kill_body(&mut self, id: BodyId) {
        match self.bodies.get(id).and_then(|body| body.driver) {
            Some(driver) if self.units.contains_key(driver) => self.fell(driver, false),
            _ => self.drop_body(id),
        }
    }

    /// A man who is out cold can still be killed, but a dead one cannot be knocked out.
    pub(super) fn fell(&mut self, id: UnitId, knocked_out: bool) {
        let Some(unit) = self
            .units
            .get_mut(id)
            .filter(|unit| unit.alive || unit.knocked_out)
        else {
            return;
        };
        Mind::enter(id, unit, &mut self.shared, |mind| {
            mind.lose_contacts();
            mind.unit.die();
            mind.unit.knocked_out = knocked_out;
            mind.think();
        });
        let body = unit.spec.body;
        self.bodies.undo_untold_finds(id, self.shared.now);
        self.release_all_of(id);
        if let Some(body) = body {
            self.drop_body(body);
        }
    }

    pub(super) fn revive(&mut self, id: UnitId) {
        let Some(unit) = self.units.get_mut(id).filter(|unit| !unit.alive) else {
            return;
        };
        let (was_knocked_out, shown) =
            (std::mem::take(&mut unit.knocked_out), unit.conduct.clone());
        unit.alive = true;
        unit.start_afresh(&self.shared.settings, self.shared.now);
        unit.conduct = shown;
        unit.conduct.glance = None;
        if let Some(body) = unit.spec.body.and_then(|body| self.bodies.get_mut(body)) {
            body.revive();
        }
        unit.radio_working = self.shared.radio.works_for(unit);
        Mind::enter(id, unit, &mut self.shared, |mind| {
            mind.come_round(was_knocked_out);
            mind.think();
        });
    }

    fn drop_body(&mut self, id: BodyId) {
        let Some(body) = self.bodies.get_mut(id).filter(|body| body.is_alive()) else {
            return;
        };
        body.died_at = Some(self.shared.now);
        for (objective_id, objective) in &mut self.shared.objectives {
            let was_its_target = objective.spec.kind == ObjectiveKind::Destroy(id);
            if was_its_target && !std::mem::replace(&mut objective.completed, true) {
                let raiders = self
                    .units
                    .iter()
                    .filter(|(_, unit)| unit.mission.objective == Some(objective_id));
                self.shared
                    .events
                    .extend(raiders.map(|(unit, _)| Event::Unit(unit, UnitEvent::OrderCompleted)));
            }
        }
    }
}
