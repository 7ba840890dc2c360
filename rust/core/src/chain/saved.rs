//! How officers' knowledge and the radio are saved.

use super::inbox::Mail;
use super::incident::{Incident, Party, Standing};
use super::message::{Ask, Content, Message, News, Status, Workload};
use super::radio::Transmission;
use super::roll::{Line, Man, Roll, Subunit, Vacancy};
use super::task::{Glimpse, Task};
use super::{Desk, Inbox, Radio, Tasking, Throttle};
use crate::save::{choice, record, section};

section! {
    Radio { air, sent; unsaved jammers }
}

record! {
    Transmission { message, due, failed }
    Message { serial, sender, receiver, sender_position, duration, climbs, content }
    News { report, ask }
    Tasking { ordinal, via }
    Status { workload, committed, strength, declines }
    Inbox { mail, recent, dead_officers }
    Throttle { passed }
    Desk { roll, task, last_glimpse, incidents, closed, throttle, owes_all_clear, said_committed }
    Roll { men, squads, revision }
    Line as Calls { position, next_call, deadline, silent }
    Man { unit, line, dead }
    Subunit { squad, line, status, asking_men, vacancy }
    Vacancy { fill_at, survivors }
    Task { report, out, renewed_at }
    Glimpse { scout, time }
    Incident { report, origin, parties, calls_everyone, ordered, renewed_at }
    Party { squad, is_helper, has_confirmed, standing, knows_of, briefed_at, via }
}

choice! {
    Content {
        StatusRequest, Ok(status), Sighting(news), EnemyDead(body), MemberMissing(unit, news),
        MemberDead(unit, news), LeaderDead(unit, news), AllClear, Resume(matter), Promotion(heir),
    }
    Ask { Nothing, Help, Go(tasking) }
    Workload { Idle, Checking, Fighting }
    Mail { Received(message), Unacknowledged(message) }
    Standing { OnIt, Clear, Silent }
}
