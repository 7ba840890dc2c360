//! How knowledge is saved.

use super::meter::{Grade, Meter};
use super::{Awareness, Beliefs, Contact, Meters, Report, Target};
use crate::Footprint;
use crate::save::{choice, record};

record! {
    Target { body, faction, kind, facing, height, footprint }
    Footprint { half_size, radius }
    Report {
        target, position, elevation, velocity, time, source, confirmed, witness, relays, strength,
    }
    Contact { report, seen_at, held, in_the_open, menacing, cold }
    Beliefs { contacts, dead }
    Awareness { level, wary_until, decayed_at }
    Meter { target, fill, grade, keenness, seen_at }
    Meters { meters, drained_at }
}

choice! {
    Grade { Unnoticed, Glimpsed { report_at }, Clear }
}
