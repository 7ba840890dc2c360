//! How officers' knowledge and the radio are saved.

use std::collections::VecDeque;

use glam::Vec3;

use super::inbox::Mail;
use super::incident::{Incident, Party, Standing};
use super::message::{Ask, Content, Message, News, Status, Workload};
use super::radio::Transmission;
use super::roll::{Line, Man, Roll, Subunit, Vacancy};
use super::task::{Glimpse, Task};
use super::{Desk, Inbox, Radio, Tasking, Throttle};
use crate::ids::SquadId;
use crate::knowledge::Report;
use crate::save::{choice, record, section};
use crate::{BodyId, Time, UnitId};

section! {
    RadioState of Radio { air: Vec<Transmission>, sent: u64 }
}

record! {
    Transmission { message: Message, due: Time, failed: bool }
    Message {
        serial: u64,
        sender: UnitId,
        receiver: UnitId,
        sender_position: Vec3,
        duration: f32,
        climbs: bool,
        content: Content,
    }
    News { report: Report, ask: Ask }
    Tasking { ordinal: usize, via: Option<Vec3> }
    Status { workload: Workload, committed: bool, strength: u32, declines: bool }
    Inbox { mail: Vec<Mail>, recent: VecDeque<u64>, dead_officers: Vec<UnitId> }
    Throttle { passed: Vec<(Report, Time)> }

    Desk {
        roll: Roll,
        task: Option<Box<Task>>,
        last_glimpse: Option<Glimpse>,
        incidents: Vec<Incident>,
        closed: Vec<Report>,
        throttle: Throttle,
        owes_all_clear: bool,
        said_committed: bool,
    }
    Roll { men: Vec<Man>, squads: Vec<Subunit>, revision: Option<u64> }
    Line { position: Vec3, next_call: Time, deadline: Option<Time>, silent: bool }
    Man { unit: UnitId, line: Line, dead: bool }
    Subunit {
        squad: SquadId,
        line: Line,
        status: Status,
        asking_men: bool,
        vacancy: Option<Vacancy>,
    }
    Vacancy { fill_at: Time, survivors: Vec<UnitId> }
    Task { report: Report, out: Vec<(UnitId, Time)>, renewed_at: Time }
    Glimpse { scout: Option<UnitId>, time: Time }
    Incident {
        report: Report,
        origin: Vec3,
        parties: Vec<Party>,
        calls_everyone: bool,
        ordered: bool,
        renewed_at: Time,
    }
    Party {
        squad: SquadId,
        is_helper: bool,
        has_confirmed: bool,
        standing: Standing,
        knows_of: Time,
        briefed_at: Time,
        via: Option<Vec3>,
    }
}

choice! {
    Content {
        StatusRequest,
        Ok(status: Status),
        Sighting(news: News),
        EnemyDead(body: BodyId),
        MemberMissing(unit: UnitId, news: Option<News>),
        MemberDead(unit: Option<UnitId>, news: Option<News>),
        LeaderDead(unit: UnitId, news: Option<News>),
        AllClear,
        Resume(matter: Report),
        Promotion(heir: UnitId),
    }
    Ask { Nothing, Help, Go(tasking: Tasking) }
    Workload { Idle, Checking, Fighting }
    Mail { Received(message: Message), Unacknowledged(message: Message) }
    Standing { OnIt, Clear, Silent }
}
