//! Moving everything that stands, or is remembered, on ground that has moved.

use super::Simulation;
use super::shared::{Claims, Outbox};
use super::unit::Units;
use crate::agent::Common;
use crate::recording::Input;
use crate::save::carry_field;
use crate::terrain::{Ground, MovingGround};
use crate::{GroundMove, RegionId, UnitId, Vec3};

/// Whose places are moved.
pub(super) enum Cargo<'a> {
    Everything,
    /// What a save has just restored. Of the units, that is those for whom this holds.
    Loaded(&'a dyn Fn(UnitId) -> bool),
}

impl Simulation {
    /// What [`Self::move_ground`] would do to each place, for an engine to move what it holds.
    pub fn moving_ground(&self, moves: &[GroundMove], is_whole_level: bool) -> MovingGround<'_> {
        moving_ground(
            &self.common.terrain.ground,
            &self.units,
            moves,
            is_whole_level,
        )
    }

    /// Moves platforms, with every place on them that the simulation holds. Give all of a frame's
    /// moves at once, and before its poses. `is_whole_level` says that no ground has stood still.
    ///
    /// Links, fixtures, jammers and stolen radios are left where they were last said to be.
    pub fn move_ground(&mut self, moves: &[GroundMove], is_whole_level: bool) {
        (self.journal).note(|| Input::GroundMoves(moves.to_vec(), is_whole_level));
        self.carry(moves, is_whole_level, Cargo::Everything);
    }

    /// The region that a man at `feet` is on.
    pub fn region_under(&self, feet: Vec3) -> Option<RegionId> {
        self.common.terrain.ground.region_under(feet)
    }

    pub(super) fn carry(&mut self, moves: &[GroundMove], is_whole_level: bool, cargo: Cargo) {
        // No `..` here, so that a new field does not compile until it is carried or passed over.
        let Self {
            bodies,
            hazards,
            fixtures: _,
            units,
            common:
                Common {
                    terrain,
                    chart,
                    now: _,
                    settings: _,
                    factions: _,
                },
            claims:
                Claims {
                    reservations,
                    marches,
                    paths,
                    objectives,
                    links: _,
                    bookings: _,
                    atlas,
                },
            outbox:
                Outbox {
                    radio,
                    queries,
                    events: _,
                    casebook,
                    finished_chores: _,
                },
            crowd: _,
            bystanders: _,
            journal: _,
            joined: _,
            keenest_hearing: _,
            unmissed: _,
        } = self;
        let ground = moving_ground(&terrain.ground, units, moves, is_whole_level);
        let carrier = &mut ground.carrier(matches!(cargo, Cargo::Everything));
        for (id, unit) in units {
            if let Cargo::Loaded(was_saved) = cargo {
                if !was_saved(id) {
                    continue;
                }
                if let Some(body) = unit.soldier.spec.body.and_then(|body| bodies.get_mut(body)) {
                    let pose = &mut body.pose;
                    carry_field!(pose, carrier);
                }
            }
            let (position, carrier) = (unit.soldier.pose.position, &mut { *carrier });
            unit.pipeline.navigation.ground_moves(&ground, position);
            carrier.stand_at(position);
            carry_field!(unit, carrier);
        }
        paths.forget_parted(&ground);
        let marches = &mut marches.0;
        carry_field!(bodies, carrier);
        carry_field!(chart, carrier);
        carry_field!(hazards, carrier);
        carry_field!(reservations, carrier);
        carry_field!(marches, carrier);
        carry_field!(paths, carrier);
        carry_field!(objectives, carrier);
        carry_field!(radio, carrier);
        carry_field!(atlas, carrier);
        carry_field!(casebook, carrier);
        carry_field!(queries, carrier);
        let markers = terrain.carried_markers(carrier);
        if let Some(markers) = markers {
            terrain.set_markers(&markers);
        }
        terrain.move_ground(moves);
    }
}

fn moving_ground<'a>(
    ground: &'a Ground,
    units: &Units,
    moves: &[GroundMove],
    is_whole_level: bool,
) -> MovingGround<'a> {
    let mut moving = MovingGround::new(ground, moves, is_whole_level);
    for unit in units.values() {
        if let Some(ends) = unit.pipeline.navigation.navigator().link_ends() {
            moving.note_man_on_link(unit.soldier.pose.position, ends);
        }
    }
    moving
}
