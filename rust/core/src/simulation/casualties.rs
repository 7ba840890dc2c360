//! Deaths, knock-outs, stuns and revivals.

use glam::Vec3;

use super::Simulation;
use super::unit::Unit;
use crate::base::ids::{LONG_AGO, after};
use crate::perception::Percept;
use crate::{BodyId, Event, ObjectiveKind, UnitEvent, UnitId};

const LONGEST_STUN: f32 = 86_400.0;

impl Simulation {
    pub(super) fn kill_body(&mut self, id: BodyId) {
        match self.bodies.get(id).and_then(|body| body.driver) {
            Some(driver) if self.units.contains_key(driver) => self.strike_down(driver, false),
            _ => self.drop_body(id),
        }
    }

    /// A man who is out cold can still be killed, but a dead one cannot be knocked out.
    pub(super) fn strike_down(&mut self, id: UnitId, knocked_out: bool) {
        let Some(unit) = self
            .units
            .get_mut(id)
            .filter(|unit| unit.soldier.alive || unit.soldier.knocked_out)
        else {
            return;
        };
        (unit.soldier.alive, unit.soldier.knocked_out) = (false, knocked_out);
        unit.soldier.stunned_until = LONG_AGO;
        let (me, pipeline) = unit.split(id, &self.common);
        pipeline.die(me, &mut self.outbox);
        pipeline.think(me, &mut self.claims, &mut self.outbox);
        let body = unit.soldier.spec.body;
        self.bodies.undo_untold_finds(id, self.common.now);
        self.release_all_of(id);
        if let Some(body) = body {
            self.drop_body(body);
        }
    }

    /// It cuts off whatever he was saying. A shorter stun does not end a longer one.
    pub(super) fn stun(&mut self, id: UnitId, seconds: f32) {
        let is_sound = seconds > 0.0 && seconds.is_finite();
        if let Some(Unit { soldier, pipeline }) = self.units.get_mut(id)
            && soldier.is_afield()
            && is_sound
        {
            soldier.stunned_until = soldier
                .stunned_until
                .max(after(seconds.min(LONGEST_STUN), self.common.now));
            pipeline.next_think = self.common.now;
            self.outbox.radio.silence(id);
        }
    }

    pub(super) fn revive(&mut self, id: UnitId) {
        let Some(unit) = self.units.get_mut(id).filter(|unit| !unit.soldier.alive) else {
            return;
        };
        let was_knocked_out = std::mem::take(&mut unit.soldier.knocked_out);
        unit.soldier.alive = true;
        let old = unit.start_afresh(&self.common);
        if let Some(body) = unit
            .soldier
            .spec
            .body
            .and_then(|body| self.bodies.get_mut(body))
        {
            body.revive();
        }
        let (me, pipeline) = unit.split(id, &self.common);
        (pipeline.announced, pipeline.actions) = (old.announced, old.actions.afresh());
        pipeline.perception.take_settings_from(old.perception);
        pipeline.command.take_record_from(&old.command);
        self.outbox.radio.reissue(id);
        pipeline.command.check_radio(me.soldier, &self.outbox.radio);
        pipeline.comms(me, &mut self.outbox).report_back();
        if was_knocked_out {
            // He comes round knowing only that something happened here.
            pipeline.perception.receive(Percept::Hit {
                attacker: None,
                toward: Vec3::ZERO,
            });
        }
        pipeline.think(me, &mut self.claims, &mut self.outbox);
    }

    fn drop_body(&mut self, id: BodyId) {
        let Some(body) = self.bodies.get_mut(id).filter(|body| body.is_alive()) else {
            return;
        };
        body.died_at = Some(self.common.now);
        for (objective_id, objective) in &mut self.claims.objectives {
            let was_its_target = objective.spec.kind == ObjectiveKind::Destroy(id);
            if was_its_target && !std::mem::replace(&mut objective.completed, true) {
                let raiders = self.units.iter().filter(|(_, unit)| {
                    unit.pipeline.mission.active_objective() == Some(objective_id)
                });
                self.outbox
                    .events
                    .extend(raiders.map(|(unit, _)| Event::Unit(unit, UnitEvent::OrderCompleted)));
            }
        }
    }
}
