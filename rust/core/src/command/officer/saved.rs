//! How an officer's knowledge is saved.

use super::Officer;
use super::incidents::{Incident, Incidents, Party, Stage, Standing};
use super::own_squad::{Assignment, Glimpse, OwnSquad};
use super::reinforcements::Reserve;
use super::roll::{Calls, Man, Roll, Subunit, Vacancy};
use crate::save::{choice, part, record};

part! {
    Officer {
        lasting { roll: desk.roll, throttle: desk.throttle, said_committed: desk.said_committed, said_lost: desk.said_lost, doubts: desk.doubts, reserve: desk.reserve }
        parts { squad, incidents }
    }
    OwnSquad {
        lasting {
            assignment: desk.task,
            last_glimpse: desk.last_glimpse,
            owes_all_clear: desk.owes_all_clear,
        }
    }
    Incidents {
        lasting { open: desk.incidents, closed: desk.closed }
    }
}

record! {
    Roll { men, squads, revision }
    Calls { position @ Place, next_call, deadline, silent }
    Man { unit, calls as line, dead }
    Subunit { squad, calls as line, status, asking_men, vacancy }
    Vacancy { fill_at, survivors }
    Assignment as Task { report, out, renewed_at, is_hunt }
    Reserve { called, called_at, newest_man }
    Glimpse { scout, time }
    Incident { report, origin @ Place, parties, calls_everyone, ordered, renewed_at, hunt }
    Party { squad, is_helper, has_confirmed, standing, knows_of, briefed_at, via @ Place, stage }
}

choice! {
    Standing { OnIt, Clear, Silent }
    Stage as PartyStage { Responding, Searching, Hunting, Recalled }
}
