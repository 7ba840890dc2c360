//! Saving the whole simulation, and loading it into a world that may have changed since.

use std::collections::BTreeSet;

use super::Simulation;
use super::roster::seat_of;
use crate::behaviour::March;
use crate::chain::{RadioState, SavedChart};
use crate::ids::SquadId;
use crate::objectives::{Objective, ObjectiveState};
use crate::recording::Input;
use crate::save::{
    BodyState, Game, Memory, Reader, Saved, SavedUnit, Working, WorldState, WorldWorking, Writer,
};
use crate::unit::Unit;
use crate::{BodyId, Event, Loaded, ObjectiveId, Pose, SaveIds, TextError, UnitId};

impl Simulation {
    /// Writes everything that soldiers know and have in hand, and where they stand, as RON.
    /// Specs, settings and the ground belong to the level and are left out.
    pub fn save_state(&self, ids: &SaveIds) -> String {
        let (shared, writer) = (&self.shared, &mut Writer::new(ids));
        let chart = SavedChart::of(&shared.chart, writer);
        let mut game = Game::new(
            WorldState::of(shared, writer),
            chart,
            RadioState::of(&shared.radio, writer),
        );
        for (squad, march) in shared
            .marches
            .iter()
            .filter(|&(squad, _)| shared.chart.squad(squad).is_some())
        {
            game.marches.insert(squad.save(writer), march.save(writer));
        }
        for (unit, name) in ids
            .units
            .iter()
            .filter_map(|(&id, name)| Some((self.units.get(id)?, name)))
        {
            let body = self.pose_of_body(unit).save(writer);
            let (memory, working) = (Memory::of(unit, writer), Some(Working::of(unit, writer)));
            game.units.insert(
                name.clone(),
                SavedUnit {
                    body,
                    memory,
                    working,
                },
            );
        }
        for (body, name) in ids
            .bodies
            .iter()
            .filter_map(|(&id, name)| Some((self.bodies.get(id)?, name)))
        {
            game.bodies
                .insert(name.clone(), BodyState::of(body, writer));
        }
        for (&id, name) in &ids.objectives {
            let state = shared
                .objectives
                .get(id)
                .map(|objective| ObjectiveState::of(objective, writer));
            game.objectives
                .extend(state.map(|state| (name.clone(), state)));
        }
        game.unmissed = self.unmissed.save(writer);
        game.working = Some(WorldWorking::of(shared, writer));
        game.write()
    }

    /// Continues from a save. It is checked whole first, and on an error nothing changes.
    pub fn load_state(&mut self, bytes: &[u8], ids: &SaveIds) -> Result<Loaded, TextError> {
        let game = Game::read(bytes)?;
        self.journal.note(|| Input::Load(game.write(), ids.clone()));
        let mut loaded = differences(&game, ids);
        let before: Vec<_> = self
            .units
            .iter()
            .map(|(id, unit)| (id, unit.conduct.clone()))
            .collect();
        let superiors: Vec<_> = self
            .units
            .keys()
            .map(|id| (id, self.shared.chart.officers_above(id).next()))
            .collect();

        let fallen = self.restore(game, &mut Reader::new(ids));
        self.reconcile_chart(&fallen, &superiors);
        for (id, was) in before {
            let unit = &mut self.units[id];
            let changes = was
                .changes_to(&unit.conduct)
                .map(|event| Event::Unit(id, event));
            self.shared.events.extend(changes);
            self.shared.events.extend(unit.mission.resume(
                id,
                unit.spec.objective,
                &self.shared.objectives,
            ));
            if ids
                .units
                .get(&id)
                .is_some_and(|name| !loaded.added.contains(name))
            {
                loaded
                    .poses
                    .extend(self.pose_of_body(&self.units[id]).map(|pose| (id, pose)));
            }
        }
        Ok(loaded)
    }

    pub(super) fn pose_of_body(&self, unit: &Unit) -> Option<Pose> {
        self.bodies.get(unit.spec.body?).map(|body| body.pose)
    }

    /// Returns the units who were dead in the save and are not in the world.
    fn restore(&mut self, game: Game, reader: &mut Reader) -> BTreeSet<UnitId> {
        let shared = &mut self.shared;
        shared.chart = game.chart.restore(reader);
        game.world.restore(shared, reader);
        game.radio.restore(&mut shared.radio, reader);
        (
            shared.queries,
            shared.reservations,
            shared.marches,
            shared.ways,
            shared.events,
        ) = Default::default();
        if let Some(working) = game.working {
            working.restore(shared, reader);
        }
        let is_present = |unit| self.units.contains_key(unit);
        shared.reservations.retain(is_present);
        shared.queries.retain(is_present);
        shared.ways.retain_askers(is_present);
        for (name, march) in game.marches {
            let squad = SquadId::load(name, reader);
            if shared.chart.squad(squad).is_some() {
                shared.marches.insert(squad, March::load(march, reader));
            }
        }
        self.unmissed = Saved::load(game.unmissed, reader);

        for objective in shared.objectives.values_mut() {
            *objective = Objective::new(objective.spec.clone());
        }
        for (name, state) in game.objectives {
            if let Some(objective) = shared.objectives.get_mut(ObjectiveId::load(name, reader)) {
                state.restore(objective, reader);
            }
        }
        self.bodies.forget_history();
        for (name, state) in game.bodies {
            if let Some(body) = self.bodies.get_mut(BodyId::load(name, reader)) {
                state.restore(body, reader);
            }
        }

        for unit in self.units.values_mut() {
            unit.start_afresh(&shared.settings, shared.now);
        }
        let mut fallen = BTreeSet::new();
        for (name, saved) in game.units {
            let id = UnitId::load(name, reader);
            let Some(unit) = self.units.get_mut(id) else {
                fallen.extend((!saved.memory.is_alive()).then_some(id));
                continue;
            };
            saved.memory.restore(unit, reader);
            unit.gait.motion.facing = unit.pose.facing;
            if let Some(working) = saved.working {
                working.restore(unit, reader);
            }
            if let Some((body, pose)) = unit.spec.body.zip(Saved::load(saved.body, reader)) {
                self.bodies.set_pose(body, pose);
            }
        }
        fallen
    }

    /// Unseats those who are gone, and seats newcomers under the superiors they had.
    fn reconcile_chart(
        &mut self,
        fallen: &BTreeSet<UnitId>,
        superiors: &[(UnitId, Option<UnitId>)],
    ) {
        self.unmissed
            .retain(|&(id, _)| !self.units.contains_key(id));
        self.unmissed
            .extend(fallen.iter().map(|&id| (id, self.shared.now)));
        let is_gone = |id: &UnitId| {
            !self.units.contains_key(*id) && self.unmissed.iter().all(|(dead, _)| dead != id)
        };
        for id in self
            .shared
            .chart
            .seated()
            .filter(is_gone)
            .collect::<Vec<_>>()
        {
            self.shared.chart.discharge(id);
        }
        let is_new = |&&(id, _): &&(UnitId, _)| self.shared.chart.seat(id).is_none();
        let newcomers: Vec<_> = superiors.iter().filter(is_new).copied().collect();
        for &(id, _) in &newcomers {
            self.units[id].serial = self.shared.next_serial();
            self.shared
                .chart
                .enlist(id, self.units[id].spec.rank, seat_of(&self.units[id]));
        }
        for (id, superior) in newcomers {
            // He had this superior a moment ago. If the saved chain has no room for him, he serves alone.
            self.seat_under(id, superior).ok();
        }
    }
}

fn differences(game: &Game, ids: &SaveIds) -> Loaded {
    let saved: BTreeSet<&String> = game
        .units
        .keys()
        .chain(game.bodies.keys())
        .chain(game.objectives.keys())
        .collect();
    let present: BTreeSet<&String> = ids
        .units
        .values()
        .chain(ids.bodies.values())
        .chain(ids.objectives.values())
        .collect();
    let only_in = |a: &BTreeSet<&String>, b| a.difference(b).map(|&name| name.clone()).collect();
    Loaded {
        poses: Vec::new(),
        missing: only_in(&saved, &present),
        added: only_in(&present, &saved),
    }
}
