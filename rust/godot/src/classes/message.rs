//! A radio message, as the game sees it.

use godot::prelude::*;
use squad_ai_core::MessageKind;

use super::SquadAIContact;
use crate::property::NodeRef;
use crate::world::MessageSnapshot;

/// One radio message over one link of the chain of command.
///
/// It is a read-only snapshot. A node that has since been freed reads as null.
///
/// A rank signals KIND_DANGER, KIND_HUNT, KIND_SEARCHED and KIND_SECTOR_CLEAR only if the project
/// setting `squad_ai/compatibility/extended_constants` is on.
#[derive(GodotClass)]
#[class(no_init)]
pub struct SquadAIMessage {
    /// What it says: one of the KIND constants.
    #[var(no_set)]
    kind: i32,
    /// The rank who speaks.
    #[var(no_set)]
    sender: NodeRef,
    /// The rank that it is for.
    #[var(no_set)]
    receiver: NodeRef,
    /// The rank who is missing, dead or promoted, or null.
    #[var(no_set)]
    subject: NodeRef,
    /// The sighting or place that it is about, as the sender knows it, or null.
    #[var(no_set)]
    contact: Option<Gd<SquadAIContact>>,
    /// Whether it travels down the chain and gives the receiver a task.
    #[var(no_set)]
    is_order: bool,
    /// In KIND_OK, the men that the sender counts in his squad.
    #[var(no_set)]
    strength: u32,
    /// Seconds that it spends in the air.
    #[var(no_set)]
    duration: f32,
    /// Whether the thief of the sender's radio is speaking.
    #[var(no_set)]
    is_forged: bool,
}

#[godot_api]
impl SquadAIMessage {
    /// A roll call.
    #[constant]
    const KIND_STATUS_REQUEST: i32 = 0;
    /// The reply to a roll call.
    #[constant]
    const KIND_OK: i32 = 1;
    /// A confirmed enemy.
    #[constant]
    const KIND_ENEMY_SIGHTED: i32 = 2;
    /// A glimpse, a noise or anything else uncertain.
    #[constant]
    const KIND_POSSIBLE_SIGHTING: i32 = 3;
    /// An enemy was seen dead.
    #[constant]
    const KIND_ENEMY_DEAD: i32 = 4;
    /// The subject missed a roll call.
    #[constant]
    const KIND_MEMBER_MISSING: i32 = 5;
    /// The sender's leader is dead.
    #[constant]
    const KIND_LEADER_DEAD: i32 = 6;
    /// The sender's search found nothing.
    #[constant]
    const KIND_ALL_CLEAR: i32 = 7;
    /// The receiver is to go back to his standing job.
    #[constant]
    const KIND_RESUME: i32 = 8;
    /// The subject was seen dead.
    #[constant]
    const KIND_MEMBER_DEAD: i32 = 9;
    /// The subject now leads the squad.
    #[constant]
    const KIND_PROMOTION: i32 = 10;
    /// Men have fallen at a place that the receiver is being sent toward.
    #[constant]
    const KIND_DANGER: i32 = 11;
    /// The receiver is to hunt for an enemy who has been lost.
    #[constant]
    const KIND_HUNT: i32 = 12;
    /// The ground that has lately been searched. Each squad on a hunt sends it every few seconds.
    #[constant]
    const KIND_SEARCHED: i32 = 13;
    /// The sender has searched all of his sector.
    #[constant]
    const KIND_SECTOR_CLEAR: i32 = 14;
}

impl SquadAIMessage {
    pub fn of(snapshot: MessageSnapshot) -> Gd<Self> {
        Gd::from_object(Self {
            kind: match snapshot.kind {
                MessageKind::StatusRequest => Self::KIND_STATUS_REQUEST,
                MessageKind::Ok => Self::KIND_OK,
                MessageKind::EnemySighted => Self::KIND_ENEMY_SIGHTED,
                MessageKind::PossibleSighting => Self::KIND_POSSIBLE_SIGHTING,
                MessageKind::EnemyDead => Self::KIND_ENEMY_DEAD,
                MessageKind::MemberMissing => Self::KIND_MEMBER_MISSING,
                MessageKind::LeaderDead => Self::KIND_LEADER_DEAD,
                MessageKind::AllClear => Self::KIND_ALL_CLEAR,
                MessageKind::Resume => Self::KIND_RESUME,
                MessageKind::MemberDead => Self::KIND_MEMBER_DEAD,
                MessageKind::Promotion => Self::KIND_PROMOTION,
                MessageKind::Danger => Self::KIND_DANGER,
                MessageKind::Hunt => Self::KIND_HUNT,
                MessageKind::Searched => Self::KIND_SEARCHED,
                MessageKind::SectorClear => Self::KIND_SECTOR_CLEAR,
            },
            contact: snapshot.contact.map(SquadAIContact::of),
            sender: snapshot.sender,
            receiver: snapshot.receiver,
            subject: snapshot.subject,
            is_order: snapshot.is_order,
            strength: snapshot.strength,
            duration: snapshot.duration,
            is_forged: snapshot.is_forged,
        })
    }
}
