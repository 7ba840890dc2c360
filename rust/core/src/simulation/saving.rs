//! Saving the whole simulation, and loading it into a world that may have changed since.

use std::collections::{BTreeMap, BTreeSet};

use super::roster::seat_of;
use super::{Simulation, saved_unit};
use crate::ids::SquadId;
use crate::mind::Shared;
use crate::objectives::Objective;
use crate::recording::Input;
use crate::save::schema::{self, Game};
use crate::save::{self, Reader, Saved, Section, Writer, extended};
use crate::unit::Unit;
use crate::{BodyId, Event, Loaded, ObjectiveId, Pose, SaveIds, TextError, UnitId};

impl Simulation {
    /// Writes everything that soldiers know and have in hand, and where they stand, as RON.
    /// Specs, settings and the ground belong to the level and are left out.
    pub fn save_state(&self, ids: &SaveIds) -> String {
        let Self {
            bodies,
            units,
            shared,
            unmissed,
            // Rebuilt in every step.
            crowd: _,
            // A recording runs on through saves and loads.
            journal: _,
        } = self;
        let Shared {
            now,
            joined,
            factions,
            shouts,
            chart,
            radio,
            marches,
            objectives,
            queries,
            reservations,
            ways,
            // These come from the level.
            keenest_hearing: _,
            settings: _,
            terrain: _,
            // A load announces its own changes.
            events: _,
        } = shared;
        let writer = &mut Writer::new(ids);
        let game = Game {
            squad_ai_save: schema::FORMAT,
            chart: chart.save(writer),
            world: schema::World {
                now: now.save(writer),
                joined: *joined,
                factions: factions.save(writer),
                shouts: shouts.save(writer),
            },
            radio: radio.save(writer),
            marches: extended(
                (marches.iter())
                    .filter(|&(squad, _)| chart.squad(squad).is_some())
                    .map(|(squad, march)| (squad.save(writer), march.save(writer))),
            ),
            units: by_name(&ids.units, |id| {
                let unit = units.get(id)?;
                Some(saved_unit::save(unit, self.pose_of_body(unit), writer))
            }),
            bodies: by_name(&ids.bodies, |id| Some(bodies.get(id)?.save(writer))),
            objectives: by_name(&ids.objectives, |id| Some(objectives.get(id)?.save(writer))),
            unmissed: unmissed.save(writer),
            working: Some(schema::WorldWorking {
                queries: queries.save(writer),
                reservations: reservations.save(writer),
                ways: ways.save(writer),
            }),
        };
        game.write()
    }

    /// Continues from a save. It is checked whole first, and on an error nothing changes.
    pub fn load_state(&mut self, bytes: &[u8], ids: &SaveIds) -> Result<Loaded, TextError> {
        let game = save::read(bytes)?;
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
        let Game {
            squad_ai_save: _,
            world,
            chart,
            radio,
            marches,
            units,
            unmissed,
            bodies,
            objectives,
            working,
        } = game;
        let schema::World {
            now,
            joined,
            factions,
            shouts,
        } = world;
        let shared = &mut self.shared;
        shared.chart = reader.load(chart);
        shared.now = reader.load(now);
        shared.joined = joined;
        shared.factions = reader.load(factions);
        shared.shouts = reader.load(shouts);
        shared.radio.restore(radio, reader);
        (
            shared.queries,
            shared.reservations,
            shared.marches,
            shared.ways,
            shared.events,
        ) = Default::default();
        if let Some(working) = working {
            let schema::WorldWorking {
                queries,
                reservations,
                ways,
            } = working;
            shared.queries = reader.load(queries);
            shared.reservations = reader.load(reservations);
            shared.ways = reader.load(ways);
        }
        let is_present = |unit| self.units.contains_key(unit);
        shared.reservations.retain(is_present);
        shared.queries.retain(is_present);
        shared.ways.retain_askers(is_present);
        for (name, march) in marches {
            let squad = SquadId::load(name, reader);
            if shared.chart.squad(squad).is_some() {
                shared.marches.insert(squad, reader.load(march));
            }
        }
        self.unmissed = reader.load(unmissed);

        for objective in shared.objectives.values_mut() {
            *objective = Objective::new(objective.spec.clone());
        }
        for (name, state) in objectives {
            if let Some(objective) = shared.objectives.get_mut(ObjectiveId::load(name, reader)) {
                objective.restore(state, reader);
            }
        }
        self.bodies.forget_history();
        for (name, state) in bodies {
            if let Some(body) = self.bodies.get_mut(BodyId::load(name, reader)) {
                body.restore(state, reader);
            }
        }

        for unit in self.units.values_mut() {
            unit.start_afresh(&shared.settings, shared.now);
        }
        let mut fallen = BTreeSet::new();
        for (name, saved) in units {
            let id = UnitId::load(name, reader);
            let Some(unit) = self.units.get_mut(id) else {
                fallen.extend((!saved.memory.alive).then_some(id));
                continue;
            };
            let pose = saved_unit::restore(unit, saved, reader);
            if let Some((body, pose)) = unit.spec.body.zip(pose) {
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

/// The record of each named thing that still exists.
fn by_name<Id: Copy, Record>(
    names: &BTreeMap<Id, String>,
    mut save: impl FnMut(Id) -> Option<Record>,
) -> BTreeMap<String, Record> {
    let mut records = BTreeMap::new();
    for (&id, name) in names {
        records.extend(save(id).map(|record| (name.clone(), record)));
    }
    records
}

fn differences(game: &Game, ids: &SaveIds) -> Loaded {
    let saved = (game.units.keys())
        .chain(game.bodies.keys())
        .chain(game.objectives.keys());
    let present = (ids.units.values())
        .chain(ids.bodies.values())
        .chain(ids.objectives.values());
    let (saved, present) = (extended(saved), extended(present));
    let only_in = |a: &BTreeSet<&String>, b| a.difference(b).map(|&name| name.clone()).collect();
    Loaded {
        poses: Vec::new(),
        missing: only_in(&saved, &present),
        added: only_in(&present, &saved),
    }
}
