//! How knowledge is saved.

use std::collections::VecDeque;

use glam::Vec3;
use smallvec::SmallVec;

use super::meter::{Grade, Meter};
use super::{Awareness, Beliefs, Contact, Meters, Report, Target};
use crate::save::{choice, record};
use crate::{BodyId, Faction, Source, TargetKind, Time, UnitId};

record! {
    Target { body: BodyId, faction: Faction, kind: TargetKind, facing: Vec3 }
    Report {
        target: Option<Target>,
        position: Vec3,
        velocity: Vec3,
        time: Time,
        source: Source,
        confirmed: bool,
        witness: Option<UnitId>,
        relays: SmallVec<[UnitId; 4]>,
        strength: f32,
    }
    Contact {
        report: Report,
        seen_at: Time,
        held: bool,
        in_the_open: bool,
        menacing: bool,
        cold: bool,
    }
    Beliefs { contacts: Vec<Contact>, dead: VecDeque<(BodyId, Time)> }
    Awareness { level: f32, wary_until: Time, decayed_at: Time }
    Meter { target: BodyId, fill: f32, grade: Grade, keenness: f32, seen_at: Time }
    Meters { meters: Vec<Meter>, drained_at: Time }
}

choice! {
    Grade { Unnoticed, Glimpsed { report_at: Option<Time> }, Clear }
}
