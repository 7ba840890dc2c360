//! Saving the whole simulation, and loading it into a world that may have changed since.

use std::collections::{BTreeMap, BTreeSet};

use super::Simulation;
use super::moving_ground::Cargo;
use super::shared::{Claims, Outbox};
use super::unit::Unit;
use crate::agent::Common;
use crate::base::ids::{LONG_AGO, SquadId};
use crate::decision::{Chore, Site};
use crate::objectives::Objective;
use crate::recording::Input;
use crate::save::schema::{self, Game};
use crate::save::{Part, Reader, Saved, SavedGame, Section, Writer, extended};
use crate::{
    BodyId, Event, FixtureEvent, GroundMove, Loaded, ObjectiveId, Placement, SaveIds, TextError,
    UnitEvent, UnitId,
};

/// Only a damaged save has a platform further than this from the origin.
const FURTHEST: f32 = 1e7;

impl SavedGame {
    /// The names of the units, bodies and objectives in it.
    pub fn names(&self) -> Vec<String> {
        differences(&self.0, &SaveIds::default()).missing
    }
}

impl Simulation {
    /// Writes everything that soldiers know and have in hand, and where they stand, as RON.
    /// Specs, settings and the ground belong to the level and are left out.
    pub fn save_state(&self, ids: &SaveIds) -> String {
        // No `..` here, so that a new field does not compile until it is saved or passed over.
        let Self {
            bodies,
            hazards,
            fixtures,
            units,
            common:
                Common {
                    now,
                    factions,
                    chart,
                    settings: _,
                    terrain: _,
                },
            claims:
                Claims {
                    reservations,
                    marches,
                    paths,
                    // They belong to the level. Each man saves his own place in a queue.
                    links: _,
                    objectives,
                    bookings,
                    atlas,
                },
            // A load announces its own changes.
            outbox:
                Outbox {
                    radio,
                    queries,
                    events: _,
                    casebook,
                    finished_chores: _,
                },
            joined,
            unmissed,
            // These are worked out again.
            crowd: _,
            bystanders: _,
            keenest_hearing: _,
            // A recording runs on through saves and loads.
            journal: _,
        } = self;
        let writer = &mut Writer::new(ids);
        let mut game = Game {
            squad_ai_save: schema::FORMAT,
            chart: chart.save(writer),
            world: schema::World {
                now: now.save(writer),
                joined: *joined,
                factions: factions.save(writer),
                shouts: Vec::new(),
                cries: Vec::new(),
                hazards: hazards.save(writer),
                fixtures: fixtures.save(writer),
                bookings: bookings.save(writer),
                atlas: atlas.save(writer),
                casebook: casebook.save(writer),
            },
            radio: schema::Radio::default(),
            marches: extended(
                (marches.0.iter())
                    .filter(|&(squad, _)| chart.squad(squad).is_some())
                    .map(|(squad, march)| (squad.save(writer), march.save(writer))),
            ),
            units: by_name(&ids.units, |id| {
                let (mut memory, mut working) = Default::default();
                units.get(id)?.save(&mut memory, &mut working, writer);
                Some(schema::Unit {
                    body: self.pose_of(id).save(writer),
                    memory,
                    working: Some(working),
                })
            }),
            bodies: by_name(&ids.bodies, |id| Some(bodies.get(id)?.save(writer))),
            objectives: by_name(&ids.objectives, |id| Some(objectives.get(id)?.save(writer))),
            unmissed: unmissed.save(writer),
            platforms: extended(ids.platforms.iter().map(|(name, platform)| {
                let record = schema::Platform {
                    placement: platform.placement.save(writer),
                    has_moved: platform.has_moved,
                };
                (name.clone(), record)
            })),
            working: Some(schema::WorldWorking {
                queries: queries.save(writer),
                reservations: reservations.save(writer),
                ways: paths.save(writer),
            }),
        };
        radio.save(&mut game, chart, writer);
        game.write()
    }

    /// Continues from a save. It is checked whole first, and on an error nothing changes.
    pub fn load_state(&mut self, bytes: &[u8], ids: &SaveIds) -> Result<Loaded, TextError> {
        Ok(self.load(SavedGame::read(bytes)?, ids))
    }

    /// Continues from a save that has been read.
    pub fn load(&mut self, SavedGame(game): SavedGame, ids: &SaveIds) -> Loaded {
        self.journal.note(|| Input::Load(game.write(), ids.clone()));
        let mut loaded = differences(&game, ids);
        let before: Vec<_> = self
            .units
            .iter()
            .map(|(id, unit)| (id, unit.pipeline.announced))
            .collect();
        let superiors: Vec<_> = self
            .units
            .keys()
            .map(|id| (id, self.common.chart.officers_above(id).next()))
            .collect();
        let reader = &mut Reader::new(ids);
        let mut called_off = self.crossings_called_off();
        called_off.extend(self.chore_events(FixtureEvent::UseEnded { completed: false }));
        let moves = moves_since(&game, ids, reader);
        let fallen = self.restore(game, reader);
        self.follow_platforms(&moves, ids, &loaded.added);
        called_off.extend(self.chore_events(FixtureEvent::UseStarted));
        self.outbox.events.extend(called_off);
        self.release_if_no_links();
        self.reconcile_chart(&fallen, &superiors);
        for (id, was) in before {
            self.common.chart.restate(id, &self.units[id].soldier.spec);
            let (me, pipeline) = self.units[id].split(id, &self.common);
            let events = &mut self.outbox.events;
            events.extend(
                was.changes_to(pipeline.announced)
                    .map(|event| Event::Unit(id, event)),
            );
            pipeline
                .mission
                .reconcile(me, &self.claims.objectives, events);
            if ids
                .units
                .get(&id)
                .is_some_and(|name| !loaded.added.contains(name))
            {
                loaded.poses.extend(self.pose_of(id).map(|pose| (id, pose)));
            }
        }
        loaded.factions = reader.factions();
        loaded
    }

    /// One for each man who is at work at a fixture.
    fn chore_events(&self, event: FixtureEvent) -> impl Iterator<Item = Event> {
        self.units.iter().filter_map(move |(id, unit)| {
            match unit.pipeline.arbiter.chores.current()? {
                Chore {
                    site: Site::Fixture(fixture),
                    begun_at: Some(_),
                    ..
                } => Some(Event::Unit(id, UnitEvent::Fixture(*fixture, event))),
                _ => None,
            }
        })
    }

    /// Gives the units who were dead in the save and are not in the world.
    fn restore(&mut self, game: Game, reader: &mut Reader) -> BTreeSet<UnitId> {
        self.common.chart = reader.load(game.chart.clone());
        self.outbox.radio.restore(&game, &self.common.chart, reader);
        self.outbox.events.clear();
        let Game {
            world,
            marches,
            units,
            unmissed,
            bodies,
            objectives,
            working,
            platforms: _,
            chart: _,
            radio: _,
            squad_ai_save: _,
        } = game;
        (self.common.now, self.common.factions) =
            (reader.load(world.now), reader.load(world.factions));
        (self.joined, self.unmissed) = (world.joined, reader.load(unmissed));
        self.hazards = reader.load(world.hazards);
        self.fixtures.restore(world.fixtures, reader);
        (self.claims.bookings, self.claims.atlas) =
            (reader.load(world.bookings), reader.load(world.atlas));
        self.outbox.casebook = reader.load(world.casebook);
        self.restore_working(working, reader);

        self.claims.marches.0.clear();
        for (name, march) in marches {
            let squad = SquadId::load(name, reader);
            if self.common.chart.squad(squad).is_some() {
                self.claims.marches.0.insert(squad, reader.load(march));
            }
        }
        for objective in self.claims.objectives.values_mut() {
            *objective = Objective::new(objective.spec.clone());
        }
        for (name, state) in objectives {
            if let Some(objective) = self
                .claims
                .objectives
                .get_mut(ObjectiveId::load(name, reader))
            {
                objective.restore(state, reader);
            }
        }
        self.bodies.forget_history();
        for (name, state) in bodies {
            if let Some(body) = self.bodies.get_mut(BodyId::load(name, reader)) {
                body.restore(state, reader);
            }
        }
        self.restore_units(units, reader)
    }

    /// Takes what was restored from where the save had each platform to where that is now.
    fn follow_platforms(&mut self, moves: &[GroundMove], ids: &SaveIds, newcomers: &[String]) {
        if moves.is_empty() {
            return;
        }
        self.common
            .terrain
            .move_ground(&Vec::from_iter(moves.iter().map(GroundMove::reversed)));
        let was_saved = |id| ids.units.get(&id).is_some_and(|it| !newcomers.contains(it));
        let is_whole_level = ids.has_only_platforms && moves.len() == ids.platforms.len();
        self.carry(moves, is_whole_level, Cargo::Loaded(&was_saved));
    }

    fn restore_working(&mut self, working: Option<schema::WorldWorking>, reader: &mut Reader) {
        let (claims, queries) = (&mut self.claims, &mut self.outbox.queries);
        (*queries, claims.reservations, claims.paths) =
            working.map_or_else(Default::default, |working| {
                (
                    reader.load(working.queries),
                    reader.load(working.reservations),
                    reader.load(working.ways),
                )
            });
        let is_present = |unit| self.units.contains_key(unit);
        queries.retain(is_present);
        claims.reservations.retain(is_present);
        claims.paths.retain_askers(is_present);
    }

    fn restore_units(
        &mut self,
        records: BTreeMap<String, schema::Unit>,
        reader: &mut Reader,
    ) -> BTreeSet<UnitId> {
        for unit in self.units.values_mut() {
            let old = unit.start_afresh(&self.common);
            unit.soldier.stunned_until = LONG_AGO;
            // A corpse that the save does not mention stays one.
            if let Unit { soldier, pipeline } = unit
                && !soldier.alive
            {
                (pipeline.announced, pipeline.arbiter, pipeline.actions) =
                    (old.announced, old.arbiter, old.actions.afresh());
            }
        }
        let mut fallen = BTreeSet::new();
        for (
            name,
            schema::Unit {
                body,
                memory,
                working,
            },
        ) in records
        {
            let id = UnitId::load(name, reader);
            let Some(unit) = self.units.get_mut(id) else {
                fallen.extend((!memory.alive).then_some(id));
                continue;
            };
            unit.restore(&memory, working.as_ref(), reader);
            if let Some((body, pose)) = unit.soldier.spec.body.zip(reader.load(body)) {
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
            .extend(fallen.iter().map(|&id| (id, self.common.now)));
        let is_gone = |id: &UnitId| {
            !self.units.contains_key(*id) && self.unmissed.iter().all(|(dead, _)| dead != id)
        };
        for id in self
            .common
            .chart
            .seated()
            .filter(is_gone)
            .collect::<Vec<_>>()
        {
            self.common.chart.discharge(id);
        }
        let is_new = |&&(id, _): &&(UnitId, _)| self.common.chart.seat(id).is_none();
        let newcomers: Vec<_> = superiors.iter().filter(is_new).copied().collect();
        for &(id, _) in &newcomers {
            self.units[id].soldier.serial = self.next_serial();
            self.common
                .chart
                .enlist(id, self.units[id].soldier.spec.rank, self.units[id].seat());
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

/// A name whose platform has never moved, yet stands elsewhere, is that of another piece of level.
fn moves_since(game: &Game, ids: &SaveIds, reader: &mut Reader) -> Vec<GroundMove> {
    let moves = ids.platforms.iter().filter_map(|(name, now)| {
        let then = game.platforms.get(name)?;
        let to: Placement = reader.load(then.placement.clone());
        let is_sound = to.origin.abs().max_element() < FURTHEST && to.axis.is_normalized();
        let platform = now.clone();
        (is_sound && to != now.placement && (then.has_moved || now.has_moved))
            .then(|| GroundMove { platform, to }.reversed())
    });
    moves.collect()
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
        factions: BTreeMap::new(),
        missing: only_in(&saved, &present),
        added: only_in(&present, &saved),
    }
}
