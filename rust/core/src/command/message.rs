//! What is said on the radio.

use glam::Vec3;

use crate::hunt::{Cleared, HuntOrder};
use crate::perception::{Casualty, Report};
use crate::{BodyId, MessageKind, MessageView, Profile, Time, UnitId};

#[derive(Clone, Debug)]
pub struct Message {
    pub serial: u64,
    pub sender: UnitId,
    pub receiver: UnitId,
    /// Every transmission says where its sender is.
    pub sender_position: Vec3,
    pub duration: f32,
    /// Whether it is a report, to be sent one level higher if nobody acknowledges it.
    pub climbs: bool,
    pub content: Content,
    /// Where the sender knows that men have fallen, if it is about a fight.
    pub casualties: Vec<Casualty>,
    /// Whether the thief of the sender's radio is speaking.
    pub is_forged: bool,
}

#[derive(Clone, Debug)]
pub enum Content {
    StatusRequest,
    Ok(Status),
    /// An enemy sighted or a possible sighting, as its report is confirmed or not.
    Sighting(News),
    EnemyDead(BodyId),
    MemberMissing(UnitId, Option<News>),
    MemberDead(Option<UnitId>, Option<News>),
    LeaderDead(UnitId, Option<News>),
    AllClear,
    Resume(Report),
    Promotion(UnitId),
    /// It says nothing but its casualties.
    Danger,
    /// To every leader who was under him, since the chain has lost its head.
    CommanderDead(UnitId),
    Hunt(Box<HuntOrder>),
    Searched {
        cleared: Cleared,
        is_sector_clear: bool,
    },
}

impl Content {
    pub fn is_about_a_fight(&self) -> bool {
        matches!(
            self,
            Self::Sighting(_) | Self::MemberDead(..) | Self::LeaderDead(..) | Self::Danger
        )
    }
}

/// A report, and what its sender wants done about it.
#[derive(Clone, Debug)]
pub struct News {
    pub report: Report,
    pub ask: Ask,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    Nothing,
    Help,
    Go(Tasking),
}

impl Ask {
    /// What a man asks for when he reports something that he perceived himself.
    pub fn about(report: &Report) -> Self {
        if report.is_grave() {
            Self::Help
        } else {
            Self::Nothing
        }
    }
}

/// The part of an order that is meant for one receiver.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tasking {
    /// His number among those sent, which gives him his own spot and sector.
    pub ordinal: usize,
    /// A place to come in by, so as to arrive from another side.
    pub via: Option<Vec3>,
}

/// How taken up a man or a squad is. Only a graver matter takes him off a lesser one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Workload {
    #[default]
    Idle,
    Checking,
    Fighting,
}

impl Workload {
    pub fn of(report: &Report) -> Self {
        if report.confirmed {
            Self::Fighting
        } else {
            Self::Checking
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Status {
    pub workload: Workload,
    /// On an objective, under the game's orders or bound to its post.
    pub committed: bool,
    pub strength: u32,
    /// Set when it answers an order that the sender cannot take.
    pub declines: bool,
    /// Whether he has been to where an enemy was seen, and is now searching.
    pub has_lost_him: bool,
}

impl Message {
    /// The message as a game sees it, with its report as `teller` weighs it.
    pub fn view(&self, teller: &Profile, now: Time) -> MessageView {
        let hunted = match &self.content {
            Content::Hunt(order) => Some(&order.report),
            _ => None,
        };
        let (kind, subject, news) = match &self.content {
            Content::StatusRequest => (MessageKind::StatusRequest, None, None),
            Content::Ok(_) => (MessageKind::Ok, None, None),
            Content::Sighting(news) if news.report.confirmed => {
                (MessageKind::EnemySighted, None, Some(news))
            }
            Content::Sighting(news) => (MessageKind::PossibleSighting, None, Some(news)),
            Content::EnemyDead(_) => (MessageKind::EnemyDead, None, None),
            Content::MemberMissing(unit, news) => {
                (MessageKind::MemberMissing, Some(*unit), news.as_ref())
            }
            Content::MemberDead(unit, news) => (MessageKind::MemberDead, *unit, news.as_ref()),
            Content::LeaderDead(unit, news) => {
                (MessageKind::LeaderDead, Some(*unit), news.as_ref())
            }
            Content::Danger => (MessageKind::Danger, None, None),
            Content::Hunt(_) => (MessageKind::Hunt, None, None),
            Content::Searched {
                is_sector_clear: true,
                ..
            } => (MessageKind::SectorClear, None, None),
            Content::Searched { .. } => (MessageKind::Searched, None, None),
            Content::CommanderDead(unit) => (MessageKind::LeaderDead, Some(*unit), None),
            Content::AllClear => (MessageKind::AllClear, None, None),
            Content::Resume(_) => (MessageKind::Resume, None, None),
            Content::Promotion(unit) => (MessageKind::Promotion, Some(*unit), None),
        };
        MessageView {
            kind,
            sender: self.sender,
            receiver: self.receiver,
            subject,
            contact: news
                .map(|news| &news.report)
                .or(hunted)
                .map(|report| report.view(self.sender, teller, now)),
            forged: self.is_forged,
            is_order: hunted.is_some() || news.is_some_and(|news| matches!(news.ask, Ask::Go(_))),
            strength: if let Content::Ok(status) = self.content {
                status.strength
            } else {
                0
            },
            duration: self.duration,
        }
    }
}
