//! What an action gives.

use glam::Vec3;
use smallvec::SmallVec;

use crate::agent::Agent;
use crate::base::geometry::{direction, flat};
use crate::navigation::Destination;
use crate::{BodyId, OrderFailure, Situation, UnitId};

/// What he is doing, in enough detail to explain it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    AtPost,
    ReturningToPost,
    WalkingRoute,
    PausingOnRoute,
    KeepingFormation,
    Listening,
    Approaching,
    Searching,
    LookingAround,
    Closing,
    Attacking,
    Sidestepping,
    StakingOut,
    Cowering,
    Wandering,
    Flanking,
    FallingBack,
    MovingToCover,
    FiringFromCover,
    Hiding,
    Breaching,
    Travelling,
    Holding,
    Escorting,
    Sweeping,
    Waiting,
    Working,
    Guarding,
    Acting,
    /// He is as near to a trigger as he can get, and it has not taken him in.
    ShutOut,
    FetchingHelp,
    Fleeing,
    Withdrawing,
    TakingPlace,
    GoingToGround,
    Dashing,
    CoveringChoke,
    StackingUp,
    StandingOff,
    Evading,
    Circling,
    Reloading,
    Suppressing,
    Throwing,
    Surrendering,
    CoveringPartner,
    WatchingWayOut,
    RunningToAlarm,
    SoundingAlarm,
    Opening,
    Waking,
    Fixing,
    Strolling,
    Idling,
}

/// What he means to do with his body until his next think.
#[derive(Default)]
pub struct Intent {
    pub activity: Activity,
    pub destination: Option<Destination>,
    /// Which way to face. With `None` he faces the way he is going.
    pub gaze: Option<Vec3>,
    /// Radians above level at which he also looks, when he has reason to.
    pub pitch: Option<f32>,
    /// The place that he faces, if his gaze is on one.
    pub watched: Option<Vec3>,
    pub crouching: bool,
    /// Whether he is reaching over something that his enemy stands on.
    pub leaning: bool,
    pub uses_cover: bool,
    pub holds_fire: bool,
    /// An obstacle that comes before any enemy.
    pub must_attack: Option<BodyId>,
    /// An objective to attack when there is no enemy in view.
    pub may_attack: Option<BodyId>,
    /// An enemy in hiding, and the place to fire at to keep him there.
    pub suppresses: Option<(BodyId, Vec3)>,
    /// How his fight stands, if he is in one.
    pub situation: Option<Situation>,
}

impl Intent {
    /// Whether he keeps his path, but stands.
    pub fn is_paused(&self) -> bool {
        self.activity == Activity::Breaching
    }

    /// Faces one way, at nothing in particular.
    pub(super) fn look_along(&mut self, gaze: Option<Vec3>) {
        (self.gaze, self.watched) = (gaze, None);
    }

    pub(super) fn face(&mut self, me: Agent, place: Vec3) {
        self.watched = Some(place);
        let offset = place - me.position();
        self.gaze = direction(me.position(), place).try_normalize();
        self.pitch = Some(libm::atan2f(offset.y, flat(offset).length()));
    }
}

/// Something that an action found or finished, and that another layer keeps track of.
#[derive(Clone, Copy)]
pub enum Outcome {
    SearchBegan,
    SearchEnded,
    /// He has stood where this enemy was, and found nothing.
    TrailCold(BodyId),
    /// He cannot get at his enemy, and has an objective to go back to.
    GaveUpOnEnemy,
    /// This obstacle blocks his way.
    Obstructed(BodyId),
    PassedWaypoint,
    StoppedInCover,
    /// He is where his order or objective sent him, or as near as he can get.
    Arrived,
    /// He is at the mark of his role's step.
    AtMark {
        has_turned: bool,
    },
    AwayFromMark,
    /// He has stopped short of where his order or objective sent him.
    FellShort(OrderFailure),
    ReachedWaypoint {
        index: usize,
        position: Vec3,
    },
    /// He has been to the place that his role gave him.
    TookPlace,
    /// He has come up to this ally, to tell him what he is running from.
    FoundHelp(UnitId),
    /// He has hidden for long enough.
    Calmed,
    /// He has got as near as he can to where the shots came from.
    TracedFire,
    /// He dare not pass this choke, or with `None` no way leads to his enemy.
    Besieged(Option<Vec3>),
    /// He is keeping watch on this choke.
    WatchedChoke(Vec3),
    /// This choke lies across his shortest way.
    MetChoke(Vec3),
    /// It will end at that time.
    BeganReload(crate::Time),
    WarnedOfGrenade(crate::perception::Hazard),
    /// It is time to say on the radio what he has cleared.
    Searched {
        is_sector_clear: bool,
    },
    /// He is at work on his chore.
    AtChore,
    ChoreOutOfReach,
}

pub type Outcomes = SmallVec<[Outcome; 2]>;
