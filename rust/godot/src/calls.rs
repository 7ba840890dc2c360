//! What a game says to a node, kept until the next tick.

use godot::prelude::*;
use squad_ai_core::{Claim, Pace, Plan, PlanRole, PositionQuery};

use crate::dimension::Dimension;
use crate::figure::Figure;
use crate::precision::{to_engine, vector2};
use crate::reply::Reply;
use crate::settings::{Life, Speech, VisibleState};
use crate::{member, scene, tree};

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

    /// The same for an argument that may be null.
    pub fn from_optional(argument: &Variant) -> Option<Self> {
        (!argument.is_nil()).then(|| Self::from_argument(argument))
    }

    pub fn of_figure(figure: &Figure) -> Self {
        let position = figure.pose().position;
        match figure.dimension {
            Dimension::Two => Self::TwoD(vector2(position.x, position.z)),
            Dimension::Three => Self::ThreeD(to_engine(position)),
        }
    }

    pub fn of_node(node: &Gd<Node>) -> Option<Self> {
        let node = tree::live_node(node.instance_id())?;
        if let Some(figure) = Dimension::of(&node)
            .is_none()
            .then(|| member::figure_of(&node))
            .flatten()
        {
            return Some(Self::of_figure(&figure));
        }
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
    /// A hit, or else a near miss.
    ShotAt {
        attacker: Option<InstanceId>,
        from: Option<Place>,
        is_hit: bool,
    },
    Danger {
        place: Place,
        radius: f32,
        duration: f32,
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
    ThrownNoise {
        place: Place,
        radius: f32,
        from: Place,
    },
    Forge(Forgery),
    Sighting(Sighting),
    SetHostile {
        a: StringName,
        b: StringName,
        hostile: bool,
    },
    ResetObjective,
    /// From an animator, for a rank: the speed of his animation, for the next step.
    RootMotion(f32),
    /// From a SquadAIBarks.
    Say {
        speaker: Option<InstanceId>,
        cue: String,
    },
    /// From a SquadAIBarks on a client.
    ShowSpeeches(Vec<Speech>),
    Direct(Directive),
    SetAlertLevel {
        faction: StringName,
        level: f32,
    },
    /// From a behaviour.
    Steer(Steering),
    /// From the ticker, for a rank: the behaviour that now wants control of him.
    Claim(Option<Claim>),
}

/// What a script lays on a rank, or adds to him.
pub enum Directive {
    Stun {
        seconds: f32,
    },
    /// `None` for a number that is no plan.
    ForcePlan(Option<Plan>),
    Focus(Option<InstanceId>),
    WeaponReady(bool),
    SetVisibility {
        target: Option<InstanceId>,
        factor: f32,
    },
    Perceive {
        sense: String,
        place: Place,
        strength: f32,
        target: Option<InstanceId>,
    },
    FindPositions {
        query: Box<PositionQuery>,
        around: Option<Place>,
        reply: Reply,
    },
}

/// A behaviour's instruction. A pace or a role is `None` for a number that is none.
pub enum Steering {
    Go(Place, Option<Pace>),
    Halt,
    Face(Option<Place>),
    Crouch(bool),
    Attack(Option<InstanceId>),
    HoldFire(bool),
    Role {
        unit: Option<InstanceId>,
        role: Option<PlanRole>,
        place: Option<Place>,
    },
}

/// What is said on a stolen radio.
pub enum Forgery {
    Answer,
    Sighting { place: Place, confirmed: bool },
}

/// The arguments of `report_sighting`.
pub struct Sighting {
    pub target: Option<InstanceId>,
    pub place: Place,
    pub recipient: Option<InstanceId>,
    pub confirmed: bool,
}

impl Call {
    /// `attacker` is a Variant, because a shooter may be freed while his bullet flies.
    pub fn shot_at(attacker: &Variant, is_hit: bool) -> Self {
        let body = attacker
            .try_to::<Gd<Node>>()
            .ok()
            .and_then(scene::spatial_node);
        Self::ShotAt {
            from: body.as_ref().and_then(Place::of_node),
            attacker: body.map(|body| body.instance_id()),
            is_hit,
        }
    }

    pub fn danger(position: &Variant, radius: f32, duration: f32) -> Self {
        Self::Danger {
            place: Place::from_argument(position),
            radius,
            duration,
        }
    }

    /// Whether it is kept for a node that has yet to join a world. An order is; a noise is not.
    pub fn is_lasting(&self) -> bool {
        self.needs_unit()
            || matches!(
                self,
                Self::SetHostile { .. }
                    | Self::SetAlertLevel { .. }
                    | Self::Show(_)
                    | Self::Danger { .. }
            )
    }

    /// Whether it stands until it is taken back, and so waits for its rank to have a unit.
    pub fn needs_unit(&self) -> bool {
        use Directive::{Focus, ForcePlan, SetVisibility, WeaponReady};
        self.is_order()
            || matches!(
                self,
                Self::Direct(ForcePlan(_) | Focus(_) | WeaponReady(_) | SetVisibility { .. })
            )
    }

    pub fn is_order(&self) -> bool {
        matches!(
            self,
            Self::GoTo(_) | Self::Hold | Self::Follow(_) | Self::Attack(_) | Self::ClearOrders
        )
    }
}
