//! What a game says to a node, kept until the next tick.

use godot::prelude::*;

use crate::settings::{Life, VisibleState};
use crate::{scene, tree};

/// A position as a game gave it, before it is known which world it is for.
#[derive(Clone, Copy)]
pub enum Place {
    TwoD(Vector2),
    ThreeD(Vector3),
    /// The argument was of this other type.
    Other(VariantType),
}

impl Place {
    /// Takes a vector, or a node for where it is now.
    pub fn from_argument(argument: &Variant) -> Self {
        let of_node = || Self::of_node(&scene::spatial_node(argument.try_to().ok()?)?);
        (argument.try_to_relaxed().ok().map(Self::TwoD))
            .or_else(|| argument.try_to_relaxed().ok().map(Self::ThreeD))
            .or_else(of_node)
            .unwrap_or(Self::Other(argument.get_type()))
    }

    pub fn of_node(node: &Gd<Node>) -> Option<Self> {
        let node = tree::live_node(node.instance_id())?;
        Some(match node.try_cast::<Node3D>() {
            Ok(node) => Self::ThreeD(node.get_global_position()),
            Err(node) => Self::TwoD(node.try_cast::<Node2D>().ok()?.get_global_position()),
        })
    }
}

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
    Show(VisibleState),
    FinishAction {
        succeeded: bool,
    },
    FinishMove {
        arrived: bool,
    },
    FinishCrossing {
        unit: Option<InstanceId>,
        succeeded: bool,
    },
    OwnNoise {
        radius: f32,
    },
    Noise {
        place: Place,
        radius: f32,
    },
    Sighting(Sighting),
    SetHostile {
        a: StringName,
        b: StringName,
        hostile: bool,
    },
    ResetObjective,
}

/// The arguments of `report_sighting`.
pub struct Sighting {
    pub target: Option<InstanceId>,
    pub place: Place,
    pub recipient: Option<InstanceId>,
    pub confirmed: bool,
}

impl Call {
    /// Whether it is kept for a node that has yet to join a world. An order is; a noise is not.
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
