//! How bodies and percepts are saved.

use super::{Body, Corpse, Eyes, Percept, Shout, Sighting};
use crate::save::{choice, record, section};

// The game gives a body's spec and pose, and each step copies the rest from its driver.
section! {
    Body {
        velocity, last_position, fired_at, died_at, found;
        unsaved spec, pose, driver, height, visibility, is_alarmed, has_fought, removed
    }
}

record! {
    Eyes { next_look, last_look, looks }
    Shout { speaker, report, ends }
    Sighting { target, position, velocity, time, clarity, exposure, firing }
    Corpse { body, unit, position, just_fell, found_earlier }
}

choice! {
    Percept {
        Enemy(sighting), FallenEnemy(body), FallenAlly(corpse), Squadmate { unit, position },
        Noise { position, elevation, time },
        Hit { attacker, toward }, Warning { from, report }, Camera(report),
    }
}
