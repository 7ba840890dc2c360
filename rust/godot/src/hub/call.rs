//! What a game says to a node, kept until the next tick.

use godot::prelude::*;

use super::Life;
use crate::classes::Outlook;
use crate::space::Place;

/// A method call, with nodes as ids because any may be freed before it is acted on.
pub enum Call {
    GoTo(Place),
    Hold,
    Follow(Option<InstanceId>),
    Attack(Place),
    ClearOrders,
    Shot,
    Hit {
        attacker: Option<InstanceId>,
        from: Option<Place>,
    },
    Life(Life),
    Reset,
    /// A `net_state` from the multiplayer authority.
    Show(Outlook),
    FinishAction {
        succeeded: bool,
    },
    FinishMove {
        arrived: bool,
    },
    OwnNoise {
        radius: f32,
    },
    Noise {
        place: Place,
        radius: f32,
    },
    Sighting {
        target: Option<InstanceId>,
        place: Place,
        recipient: Option<InstanceId>,
        confirmed: bool,
    },
    SetHostile {
        a: StringName,
        b: StringName,
        hostile: bool,
    },
    ResetObjective,
}

impl Call {
    /// Whether it still means something to a node that joins a world later. A noise does not.
    pub fn is_lasting(&self) -> bool {
        self.is_order() || matches!(self, Self::SetHostile { .. } | Self::Show(_))
    }

    pub fn is_order(&self) -> bool {
        matches!(
            self,
            Self::GoTo(_) | Self::Hold | Self::Follow(_) | Self::Attack(_) | Self::ClearOrders
        )
    }
}
