//! How a journey is saved.

use std::cmp::Reverse;
use std::collections::VecDeque;

use glam::Vec3;

use super::give_way::{GivingWay, Need, Precedence};
use super::navigator::{DeadEnd, Ending};
use super::stuck::StuckWatch;
use super::ways::Way;
use super::{Destination, Gait, Navigator, Progress, Ways};
use crate::ids::SquadId;
use crate::save::{Of, Reader, Saved, Writer, choice, record};
use crate::{Motion, PathPoint, Time, UnitId};

record! {
    Navigator {
        destination: Option<Destination>,
        planned_for: Option<Vec3>,
        path: VecDeque<PathPoint>,
        last_corner: Vec3,
        ending: Option<Ending>,
        dead_end: Option<DeadEnd>,
        request: u32,
        awaiting_path: bool,
        next_request: Time,
        announced: Option<Vec3>,
        watch: StuckWatch,
        link_exit: Option<Vec3>,
        lacks_mesh: bool,
        paused: bool,
    }
    Destination { position: Vec3, speed: f32, slack: f32 }
    DeadEnd { end: Vec3, beyond: Vec3 }
    Ending { progress: Progress, position: Vec3, time: Time }
    StuckWatch {
        checkpoint: Vec3,
        passed_at: Time,
        watched_at: Time,
        stuck_at: Vec3,
        tries: u32,
        detour_until: Time,
    }
    Gait {
        motion: Motion,
        next_steer: Time,
        precedence: Precedence,
        wish: Vec3,
        yielding: Vec3,
        held_up: f32,
        crowded_at: Time,
        giving_way: Option<GivingWay>,
    }
    Way {
        asker: UnitId,
        request: u32,
        layers: u32,
        from: Vec3,
        goal: Vec3,
        found_at: Option<Time>,
        points: Vec<PathPoint>,
    }
    GivingWay { to: UnitId, precedence: Precedence, until: Time }
    Precedence { need: Need, squad: Reverse<u32>, way_left: Reverse<u32>, serial: Reverse<u32> }
}

choice! {
    Progress { Underway, Arrived, Unreachable, Stuck }
    Need { Standing, Settling, Travelling }
}

/// Squads get new handles on loading, so they are put in order by a man of each.
impl Saved for Ways {
    type Record = Vec<(String, Of<Vec<Way>>)>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let mut squads = Vec::from_iter(self.by_squad.clone());
        squads.sort_by_key(|(_, ways)| ways.first().map(|way| (way.asker, way.request)));
        squads.save(writer)
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        let squads: Vec<(SquadId, Vec<Way>)> = Saved::load(record, reader);
        Self {
            by_squad: squads.into_iter().collect(),
        }
    }
}
