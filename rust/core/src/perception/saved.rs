//! How bodies, percepts and beliefs are saved.

use super::awareness::Awareness;
use super::meter::{Grade, Meter, Meters};
use super::misgivings::Misgivings;
use super::percept::Sighting;
use super::report::Target;
use super::senses::{Body, Echo, Eyes};
use super::{Beliefs, Contact, Corpse, Find, Helper, Percept, Perception, Report, Shout};
use super::{Casualties, Casualty, Cry, Dangers, Hazard, Hazards, Incoming, UnderFire, Word};
use crate::Footprint;
use crate::save::{choice, part, record, section};

part! {
    Perception {
        lasting {
            meters: meters,
            beliefs: beliefs, dangers: dangers, misgivings: misgivings,
            awareness: awareness,
            provoked_at: provoked_at,
            veils: veils,
        }
        working {
            eyes: eyes,
            percepts: percepts,
            helpers: helpers,
            hit_at: weapon.hit_at,
            last_attacker: weapon.last_attacker,
        }
    }
}

// The game gives a body's spec and pose, and each step copies the rest from its driver.
section! {
    Body {
        last_position @ Place, velocity @ Direction, fired_at, died_at, found, struck_from @ Direction, struck_at; unsaved has_surrendered, spec, pose, driver, height, visibility, is_alarmed, has_fought, removed
    }
}

record! {
    Eyes { next_look, last_look, looks }
    Shout { speaker, listener, report, ends }
    Helper { unit, position @ Place, seen_at }
    Sighting {
        position @ Place, velocity @ Direction, target, time, clarity, exposure, firing,
        is_alarmed,
    }
    Corpse { body, unit, position @ Place, just_fell, found_earlier, fell_at, struck_from @ Direction }
    Cry { speaker, listener, word, ends }
    Dangers { casualties, hazards, fire }
    Casualties { known }
    Casualty { body, position @ Place, onward @ Direction, time, fell, is_crossed, recalled_at }
    Hazards { active }
    Hazard { position @ Place, radius, until }
    UnderFire { incoming, heard @ Place, steady_at }
    Incoming { origin @ Place, place @ Place, began, time, shots, is_traced }
    Target { body, faction, kind, facing @ Direction, height, footprint, priority }
    Footprint { half_size, radius }
    Report {
        position @ Place, velocity @ Direction, target, elevation, time, source, confirmed,
        sense, witness, relays, strength, seen_from @ Place, oddness, is_forged,
    }
    Misgivings { signs }
    Find { id, position @ Place, weight, fix_time }
    Echo { percept, source @ Place, range, is_traced }
    Contact { report, seen_at, held, in_the_open, menacing, cold }
    Beliefs { contacts, dead }
    Awareness { level, wary_until, decayed_at }
    Meter { target, fill, grade, keenness, seen_at }
    Meters { meters, drained_at }
}

choice! {
    Percept {
        Enemy(sighting),
        FallenEnemy(body),
        FallenAlly(corpse),
        Squadmate { unit, position @ Place },
        Noise { position @ Place, elevation, time, is_shot, travel @ Direction },
        Evidence(find),
        Hit { attacker, toward @ Direction },
        NearMiss { attacker, toward @ Direction },
        Hazard(hazard),
        Word(word),
        Warning { from, report },
        Tip as Camera(report),
        Sensed(report),
        Helper { unit, position @ Place },
    }
    Word { Hazard(hazard), CoverMe(until), CommanderDead(commander) }
    Grade { Unnoticed, Glimpsed { report_at }, Clear }
}
