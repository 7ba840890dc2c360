//! Everything a user can get wrong, and the one warning that each gets.

use std::cell::RefCell;
use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use godot::prelude::*;
use squad_ai_core::{FieldError, HierarchyError};

use crate::dimension::Dimension;
use crate::tree;

/// Each text follows the name of the node or resource at fault, and ends with the fix.
#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    #[error(
        "has no body. Put it inside a CharacterBody, give it a physics body as a child, or set \
         `body`."
    )]
    NoBody,
    #[error("has no body. Make it the child of a Node2D or Node3D, or set `body`.")]
    NoParentBody,
    #[error("describes no link. Make it the child of a NavigationLink2D or NavigationLink3D.")]
    NoNavigationLink,
    #[error(
        "holds a soldier for a crossing that no script has heard of. Connect `crossing_started` \
         and call `finish_crossing`, or turn off `scripted_crossing`."
    )]
    UnscriptedCrossing,
    #[error(
        "is a door with navigation mesh straight through it, so soldiers will not open it. Put \
         the door, shut, under the navigation region, and bake again. On a tile map or a grid \
         map, use tiles with no navigation in the doorway."
    )]
    UnbakedDoor,
    #[error("shares its body with {0}, and is ignored. Give each body one rank or one target.")]
    BodyTaken(String),
    #[error("has a position that is not a finite number. Find what writes NaN or INF to it.")]
    BodyNotFinite,
    #[error(
        "is moved or turned, but the soldiers below it are not, because a plain Node such as a \
         rank lies between. Put the bodies directly under it and wire them with `superior`."
    )]
    OffsetParent,
    #[error(
        "has MOVEMENT_SLIDE, which needs a CharacterBody, so it glides instead. Change the body \
         or `movement`."
    )]
    CannotSlide,
    #[error(
        "drives a RigidBody that physics also moves. Freeze the body, or use MOVEMENT_EXTERNAL."
    )]
    LooseRigidBody,
    #[error(
        "has no collider under it, so soldiers there keep their height. Give the floor a \
         collider (`use_collision` on CSG) on a layer in the body's `collision_mask`."
    )]
    NoFloor,
    #[error(
        "is waiting for a navigation mesh. Add a NavigationRegion{0} to the level and bake it."
    )]
    NoNavigation(Dimension),
    #[error(
        "is not near any navigation mesh on its `navigation_layers`, and waits. Move it onto \
         the mesh, or match the layers."
    )]
    OffNavigation,
    #[error(
        "has a NavigationAgent with a navigation map of its own, but soldiers find paths on their \
         world's map only. Put the regions on that map, and part them by `navigation_layers`."
    )]
    OwnNavigationMap,
    #[error("is in a level with no navigation mesh. Add a NavigationRegion{0} and bake it.")]
    NoRegion(Dimension),
    #[error("has no baked navigation mesh. Give it one, and bake it from the toolbar.")]
    Unbaked,
    #[error("is under a navigation region, and will be baked into its mesh. Move it out.")]
    UnderRegion,
    #[error(
        "is in a level where nothing blocks sight. Give the walls colliders (`use_collision` on \
         CSG) on layer 1, or on a layer in a SquadAIDirector's `sight_mask`."
    )]
    BlindMask,
    #[error(
        "has no collider, so soldiers see and shoot through it. Turn on `use_collision`, or move \
         it out of the navigation region."
    )]
    NoCollider,
    #[error("cannot serve under its superior: {0}. Change `superior`.")]
    Hierarchy(HierarchyError),
    #[error(
        "has a `superior` that is not an officer. Choose a Commander, a SquadLeader, or the \
         body of one."
    )]
    NotAnOfficer,
    #[error(
        "is a rank's `{0}`, but has no waypoints. Use a Path{1} with points, or a node with \
         Marker{1} children, inside the tree."
    )]
    EmptyRoute(&'static str, Dimension),
    #[error(
        "cannot write its recording to {0}. Set `record_path` to a file in a folder that exists and has room."
    )]
    CannotRecord(String),
    #[error("will not record over {0}, which is not a recording. Choose another `record_path`.")]
    NotARecording(String),
    #[error(
        "cannot start recording in a level that is already running. Set `record_path` before \
         the level's first physics frame."
    )]
    RecordingTooLate,
    #[error("has `wait` metadata that is not a number of seconds. Make it 0 or more.")]
    BadWait,
    #[error(
        "cannot be an objective in this level. Use an ObjectivesTrigger, a SquadAITarget or a \
         Node{0}."
    )]
    NotAnObjective(Dimension),
    #[error(
        "is a trigger's area, and as an objective it is only a place to go. Set `objective` to \
         the ObjectivesTrigger itself."
    )]
    AreaAsObjective,
    #[error(
        "turns away soldiers who were sent to it, because they are of another faction. Match its \
         `faction` to theirs."
    )]
    WrongFaction,
    #[error("has an area that soldiers cannot step into. Make the area reach the navigation mesh.")]
    AreaOutOfReach,
    #[error("has no area. Give it an Area{0} as a child or parent, or set `area`.")]
    NoArea(Dimension),
    #[error("has an area that encloses nothing. Give the area a solid CollisionShape{0}.")]
    EmptyArea(Dimension),
    #[error(
        "has a step whose anchor `{0}` leads to no Node{1}, so it acts as if it had none. \
         Give the path from the trigger."
    )]
    BrokenAnchor(String, Dimension),
    #[error("has a `zone_area` that is not an Area{0}, so it is ignored. Choose one that is.")]
    NotAnArea(Dimension),
    #[error(
        "encloses nothing, so it holds no soldier in or out. Give it a solid CollisionShape{0}."
    )]
    HollowArea(Dimension),
    #[error(
        "has FORMATION_CUSTOM and no `formation_offsets`, so his men follow in a column. Give \
         each man an offset."
    )]
    NoOffsets,
    #[error("serves no soldier. Make it the child of a Commander, a SquadLeader or a Private.")]
    NoRank,
    #[error(
        "never asks for control. Give it a script that extends SquadAIBehavior and defines \
         `_get_control_level`."
    )]
    NoControlLevel,
    #[error(
        "did not give one of the LEVEL constants from `_get_control_level`, which counts as \
         LEVEL_NONE. Return one on every path."
    )]
    BadControlLevel,
    #[error(
        "has a query for markers, but no Node{1} in the level is in the group \"{0}\". Add the \
         markers to it, or correct `marker_group`."
    )]
    NoMarkers(String, Dimension),
    #[error("has an `eye` that is not a Node{0}, so he looks from his body. Choose one that is.")]
    NotAnEye(Dimension),
    #[error(
        "has a `partner` that is not another SquadAIPastime, so it is ignored. Choose one that is."
    )]
    NotAPartner,
    #[error(
        "has an `occupant` that soldiers cannot perceive anyway. Choose a SquadAITarget, a rank, or the body of one."
    )]
    NotAnOccupant,
    #[error(
        "hides an `occupant` who is far away from it. Set `occupant` to null when he comes out."
    )]
    OccupantAway,
    #[error(
        "is too far from the navigation mesh for a soldier to use. Move it to within a metre and a half of the mesh."
    )]
    FixtureOutOfReach,
    #[error("has a `taken_from` that is not a rank. Choose the fallen man's rank or his body.")]
    NotARadioOwner,
    #[error(
        "ignored `{0}`, because it holds no fallen man's radio. Set `taken_from` to a rank who is dead or knocked out, and keep him in the tree."
    )]
    NoRadio(&'static str),
    #[error(
        "ignored an order, because another peer is his multiplayer authority. Send the order to \
         that peer with an RPC."
    )]
    NotAuthority,
    #[error(
        "is one of the nodes whose names Godot made up, which are saved by the order in which \
         they were added. It is safer to give each a `save_id`, or a name of its own."
    )]
    MadeUpName,
    #[error(
        "and those like it have paths that Godot made up, and may have been loaded in each \
         other's places. Give each a `save_id`, or a name of its own."
    )]
    GuessedMatch,
    #[error(
        "has nothing to draw with. Put it under a MultiMeshInstance2D or MultiMeshInstance3D that has a MultiMesh."
    )]
    NoMultiMesh,
    #[error("has no lines. Set `bark_set`, for instance to the kit's barks/english.tres.")]
    NoBarkSet,
    #[error("has a line with no cue, \"{0}\", which is never said. Set its `cue`.")]
    NoCue(String),
    #[error(
        "ignored `say`, because no line has the cue \"{0}\". Correct it, or add one to `bark_set`."
    )]
    NoLine(String),
    #[error("has a line for the cue \"{0}\", which only `say` can give. Did you mean \"{1}\"?")]
    MistypedCue(String, &'static str),
    #[error(
        "has a line, \"{0}\", whose {1} is no blank. Use {{place}}, {{enemy}}, {{speaker}}, {{listener}} or {{subject}}."
    )]
    UnknownBlank(String, String),
    #[error("names nothing. Set `place_name` to words such as \"the gate\".")]
    NoPlaceName,
    #[error(
        "has nobody to animate. Put it in the body of a rank or a SquadAITarget, or set `agent`."
    )]
    NoAgent,
    #[error("has no {0} to drive. Put one in the same body, or set `{1}`.")]
    NoRig(&'static str, &'static str),
    #[error(
        "finds no node in its AnimationTree that matches `velocity_nodes`, so he will not walk. Give the blend space for walking a name that ends in \"Move\"."
    )]
    NoLocomotion,
    #[error(
        "finds no bone \"{1}\" to turn. Set `{0}` to a bone of the body's Skeleton3D, or clear it."
    )]
    NoBone(&'static str, String),
    #[error(
        "ignores `root_motion`, because the AnimationTree has no `root_motion_track`. Set that."
    )]
    NoRootTrack,
    #[error(
        "finds no animation \"idle\" or \"idle_down\" in its sprite's frames. Name each by an action and a direction, such as \"walk_left\"."
    )]
    NoIdleFrames,
    #[error("is a second director in one world, and its settings are ignored. Remove one.")]
    SecondDirector,
    #[error("has a value out of range: {0}. The nearest allowed value is used.")]
    FieldOutOfRange(FieldError),
    #[error("has `{0}` out of range, so the nearest allowed value is used. Keep it {1}.")]
    OutOfRange(&'static str, String),
    #[error("has a `{0}` that is none of its constants, so the default is used. Choose one.")]
    UnknownConstant(&'static str),
    #[error("ignored `{0}`, which was given {1} in a {2} level. Pass a Vector{n}.", n = .2.axes())]
    WrongPosition(&'static str, String, Dimension),
    #[error("ignored `{0}`, which was given NaN or INF. Pass a finite position.")]
    PositionNotFinite(&'static str),
    #[error("ignored `{0}`, whose radius is negative or not finite. Pass metres.")]
    BadRadius(&'static str),
    #[error("ignored `{0}`, whose `{1}` cannot be used. Pass {2}.")]
    BadArgument(&'static str, &'static str, &'static str),
    #[error("ignored `{0}`, whose `{1}` is not {2} in this level. Pass one that is.")]
    WrongNode(&'static str, &'static str, &'static str),
}

impl Mistake {
    /// What tells two mistakes of one kind apart. It leaves out values, which may change by
    /// the frame.
    fn topic(&self) -> &str {
        match self {
            Self::FieldOutOfRange(error) => error.field,
            Self::BrokenAnchor(name, _)
            | Self::NoMarkers(name, _)
            | Self::NoCue(name)
            | Self::NoLine(name)
            | Self::MistypedCue(name, _)
            | Self::UnknownBlank(name, _) => name,
            Self::EmptyRoute(name, _)
            | Self::OutOfRange(name, _)
            | Self::UnknownConstant(name)
            | Self::WrongPosition(name, ..)
            | Self::PositionNotFinite(name)
            | Self::BadRadius(name)
            | Self::BadArgument(name, ..)
            | Self::WrongNode(name, ..) => name,
            _ => "",
        }
    }
}

/// Gives each warning once. Clones share their memory, so each part of a world holds one.
#[derive(Clone, Default)]
pub struct Warnings {
    given: Rc<RefCell<Given>>,
    is_silent: bool,
}

#[derive(Default)]
struct Given {
    to_one: HashSet<(InstanceId, Discriminant<Mistake>, String)>,
    to_all: HashSet<Discriminant<Mistake>>,
}

impl Warnings {
    /// For the editor, which shows mistakes beside their nodes instead.
    pub fn silent() -> Self {
        Self {
            is_silent: true,
            ..Self::default()
        }
    }

    /// Warns, unless `culprit` has been warned of this before.
    pub fn warn(&self, culprit: InstanceId, mistake: Mistake) {
        let key = (culprit, discriminant(&mistake), mistake.topic().to_owned());
        if self.given.borrow_mut().to_one.insert(key) {
            self.warn_again(culprit, mistake);
        }
    }

    /// Warns every time, of something that is news every time.
    pub fn warn_again(&self, culprit: InstanceId, mistake: Mistake) {
        if !self.is_silent {
            godot_warn!("Squad AI: {} {mistake}", tree::describe(culprit));
        }
    }

    /// Warns of a fault in the level itself, naming only the first node that it affects.
    pub fn warn_for_all(&self, first: InstanceId, mistake: Mistake) {
        let is_new = self
            .given
            .borrow_mut()
            .to_all
            .insert(discriminant(&mistake));
        if is_new {
            self.warn(first, mistake);
        }
    }

    /// Brings a property into its range, with a warning if it was outside.
    pub fn within(
        &self,
        culprit: InstanceId,
        property: &'static str,
        value: f32,
        (min, max): (f32, f32),
    ) -> f32 {
        if (min..=max).contains(&value) {
            return value;
        }
        let range = format!("between {min} and {max}");
        self.warn(culprit, Mistake::OutOfRange(property, range));
        match value.is_nan() {
            true => 0.0_f32.clamp(min, max),
            false => value.clamp(min, max),
        }
    }

    /// Gives what a constant stands for, or the default with a warning if it stood for nothing.
    pub fn known<T: Default>(
        &self,
        culprit: InstanceId,
        property: &'static str,
        meaning: Option<T>,
    ) -> T {
        meaning.unwrap_or_else(|| {
            self.warn(culprit, Mistake::UnknownConstant(property));
            T::default()
        })
    }

    /// Forgets objects that no longer exist.
    pub fn prune(&self) {
        let mut given = self.given.borrow_mut();
        given
            .to_one
            .retain(|(culprit, ..)| culprit.lookup_validity());
    }
}
