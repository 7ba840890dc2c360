//! The node that drives an AnimationTree.

use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::classes::animation_node_one_shot::OneShotRequest;
use godot::classes::notify::NodeNotification;
use godot::classes::{AnimationTree, Engine, Skeleton3D};
use godot::prelude::*;

use super::gaze::Gaze;
use super::inputs::{Eased, Input, Inputs};
use super::parameters::{Parameter, Parameters};
use super::subject::{Deed, Subject, find_agent, find_part};
use crate::calls::Call;
use crate::checks::{self, SelfChecking};
use crate::mistakes::{Mistake, Warnings};
use crate::precision::{to_engine, to_f32};
use crate::property::{NodeRef, Revision, Watch, Watched};
use crate::threads;

/// `down` waits this long, so that the fall has faded in over it first.
const FALL_LEAD: f32 = 0.3;

/// Drives an AnimationTree and a skeleton from a rank or a SquadAITarget, with no code.
///
/// Put it in the body. It sets each node of the tree whose name matches one of the patterns below,
/// at any depth: a blend space's position, a blend's amount, a time scale, a transition's choice of
/// its first two inputs, or a state machine's condition and its `not_` twin. In a pattern, `*`
/// stands for any letters, and case is ignored.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIAnimator {
    /// The rank or SquadAITarget to show. If unset, that of the body that this is in.
    #[export]
    agent: Watched<NodeRef>,
    /// If unset, the first AnimationTree in or below the parent.
    #[export]
    animation_tree: Watched<NodeRef>,
    /// How long a change of pose takes.
    #[export(range = (0.0, 2.0, 0.01, suffix = "s"))]
    blend_time: f32,
    /// Whether the tree's root motion sets how fast he moves. He still chooses where.
    #[export]
    root_motion: Watched<bool>,
    /// The bone that turns fully to what he aims at, and partly to what he looks at. Empty for none.
    #[export]
    chest_bone: Watched<GString>,
    /// The bone that turns to what he looks at. Empty for none.
    #[export]
    head_bone: Watched<GString>,

    /// His velocity in m/s, with X to his right and Y ahead. A node that takes one number gets his speed.
    #[export_group(name = "Blends")]
    #[export]
    velocity_nodes: Watched<GString>,
    /// How fast he turns to his right, in radians a second.
    #[export]
    turn_nodes: Watched<GString>,
    /// 1 while he crouches.
    #[export]
    crouch_nodes: Watched<GString>,
    /// 1 while his weapon is up. A 2D blend space gets his aim's yaw as X and its pitch as Y.
    #[export]
    aim_nodes: Watched<GString>,
    /// From -1 for straight down to 1 for straight up.
    #[export]
    aim_pitch_nodes: Watched<GString>,
    /// From -1 for square to his left to 1 for square to his right.
    #[export]
    aim_yaw_nodes: Watched<GString>,
    /// From 0 at ease to 1 when he knows of an enemy.
    #[export]
    alertness_nodes: Watched<GString>,
    /// -1 while he leans out of cover to his left, and 1 to his right.
    #[export]
    lean_nodes: Watched<GString>,
    /// 1 while he is on a ladder.
    #[export]
    climb_nodes: Watched<GString>,
    /// How fast he rises, in m/s.
    #[export]
    climb_rate_nodes: Watched<GString>,
    /// 1 while he works at a keypad, an alarm or a locker.
    #[export]
    work_nodes: Watched<GString>,
    /// 1 while he tends a man on the ground.
    #[export]
    tend_nodes: Watched<GString>,
    /// 1 while he is at a SquadAIPastime.
    #[export]
    rest_nodes: Watched<GString>,
    /// 1 once he has given himself up.
    #[export]
    surrender_nodes: Watched<GString>,
    /// 1 while he is stunned.
    #[export]
    stunned_nodes: Watched<GString>,
    /// 1 while he is dead or knocked out.
    #[export]
    down_nodes: Watched<GString>,

    /// Fired at each shot, and at each blow if `strike_nodes` matches nothing.
    #[export_group(name = "One-shots")]
    #[export]
    fire_nodes: Watched<GString>,
    /// Fired at each blow of a man who fights by touch.
    #[export]
    strike_nodes: Watched<GString>,
    /// Fired as he starts to reload.
    #[export]
    reload_nodes: Watched<GString>,
    /// Fired as he throws a grenade.
    #[export]
    throw_nodes: Watched<GString>,
    /// Fired at `report_hit`.
    #[export]
    hit_nodes: Watched<GString>,
    /// Fired at `report_stun`.
    #[export]
    stun_nodes: Watched<GString>,
    /// Fired as he dies or is knocked out.
    #[export]
    death_nodes: Watched<GString>,

    edits: Watch,
    rig: Option<Rig>,
    overrides: Vec<(Input, f32)>,
    warnings: Warnings,
    base: Base<Node>,
}

/// What an animator has found to drive.
struct Rig {
    subject: Subject,
    tree: Gd<AnimationTree>,
    parameters: Parameters,
    velocity: Vec<Parameter>,
    inputs: Vec<(Input, Parameter)>,
    gaze: Option<Gaze>,
    /// `None` until he has been read once.
    eased: Option<Eased>,
    /// Seconds until `down` may follow a fall.
    fall_lead: f32,
    /// The one-shot that a step of his role is waiting for.
    action: Option<Parameter>,
}

#[godot_api]
impl INode for SquadAIAnimator {
    fn init(base: Base<Node>) -> Self {
        let edits = Revision::default();
        let text = |text: &str| edits.property(GString::from(text));
        Self {
            agent: edits.node(),
            animation_tree: edits.node(),
            blend_time: 0.3,
            root_motion: edits.property(false),
            chest_bone: text(""),
            head_bone: text(""),
            velocity_nodes: text("*Move"),
            turn_nodes: text("*Turn"),
            crouch_nodes: text("*Crouch"),
            aim_nodes: text("*Aim"),
            aim_pitch_nodes: text("*Pitch"),
            aim_yaw_nodes: text("*Yaw"),
            alertness_nodes: text("*Alertness"),
            lean_nodes: text("*Lean"),
            climb_nodes: text("Climb"),
            climb_rate_nodes: text("ClimbRate"),
            work_nodes: text("Work"),
            tend_nodes: text("Tend"),
            rest_nodes: text("Rest"),
            surrender_nodes: text("Surrender"),
            stunned_nodes: text("Stunned"),
            down_nodes: text("Down"),
            fire_nodes: text("Fire"),
            strike_nodes: text("Strike"),
            reload_nodes: text("Reload"),
            throw_nodes: text("Throw"),
            hit_nodes: text("Hit"),
            stun_nodes: text("Stun"),
            death_nodes: text("Death"),
            edits: edits.watch(),
            rig: None,
            overrides: Vec::new(),
            warnings: Warnings::default(),
            base,
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.mistakes()
            .into_iter()
            .map(checks::as_warning)
            .collect()
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                self.base_mut().set_physics_process_internal(true);
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                let delta = self.base().get_physics_process_delta_time() as f32;
                self.keep_wired();
                if delta > 0.0 {
                    self.animate(delta);
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SquadAIAnimator {
    /// Fires the tree's one-shots whose names match, and says whether there were any. A role's
    /// action fires the one-shot of its name by itself, and finishes when that does.
    #[func]
    fn play_one_shot(&mut self, pattern: GString) -> bool {
        threads::allows(&self.base(), "play_one_shot")
            && self
                .rig
                .as_mut()
                .is_some_and(|rig| rig.request(&pattern, OneShotRequest::FIRE).is_some())
    }

    /// Sets an input in place of what the agent gives, as for a player's aim. `input` is the name
    /// of one of the blends without `_nodes`, such as "aim_pitch". Null takes it back.
    #[func]
    fn override_input(&mut self, input: GString, value: Variant) {
        let Some(input) = self.input_named(&input, "override_input") else {
            return;
        };
        self.overrides.retain(|(other, _)| *other != input);
        match value.try_to_relaxed::<f32>() {
            Ok(value) if value.is_finite() => self.overrides.push((input, value)),
            _ if value.is_nil() => {}
            _ => self.warn(Mistake::BadArgument(
                "override_input",
                "value",
                "a finite number or null",
            )),
        }
    }

    /// The value that the tree is being given for an input, named as in `override_input`.
    #[func]
    fn get_input(&self, input: GString) -> f32 {
        let eased = self.rig.as_ref().and_then(|rig| rig.eased.as_ref());
        (self.input_named(&input, "get_input").zip(eased))
            .map_or(0.0, |(input, eased)| eased.now[input])
    }
}

#[godot_dyn]
impl SelfChecking for SquadAIAnimator {
    fn mistakes(&self) -> Vec<Mistake> {
        let node = self.to_gd().upcast::<Node>();
        // A model's own scene has no rank until it is put in a level.
        let is_placed = !Engine::singleton().is_editor_hint() || self.agent.0.is_some();
        let lacks_agent = is_placed && find_agent(&node, self.agent.assignment()).is_none();
        let mut found = Vec::from_iter(lacks_agent.then_some(Mistake::NoAgent));
        let Some(tree) = find_part::<AnimationTree>(&node, *self.animation_tree) else {
            found.push(Mistake::NoRig("AnimationTree", "animation_tree"));
            return found;
        };
        if !self.velocity_nodes.is_empty()
            && Parameters::of(&tree)
                .values(&self.velocity_nodes)
                .is_empty()
        {
            found.push(Mistake::NoLocomotion);
        }
        if *self.root_motion && tree.get_root_motion_track().is_empty() {
            found.push(Mistake::NoRootTrack);
        }
        let skeleton = skeleton_of(&tree);
        for (property, bone) in [
            ("chest_bone", &*self.chest_bone),
            ("head_bone", &*self.head_bone),
        ] {
            if !bone.is_empty() && skeleton.as_ref().is_none_or(|it| it.find_bone(bone) < 0) {
                found.push(Mistake::NoBone(property, bone.to_string()));
            }
        }
        found
    }
}

impl SquadAIAnimator {
    fn warn(&self, mistake: Mistake) {
        self.warnings.warn(self.base().instance_id(), mistake);
    }

    fn input_named(&self, name: &GString, method: &'static str) -> Option<Input> {
        let input = Input::named(&name.to_string());
        if input.is_none() {
            self.warn(Mistake::BadArgument(
                method,
                "input",
                "a blend's name, such as \"aim_pitch\"",
            ));
        }
        input
    }

    fn pattern_for(&self, input: Input) -> &GString {
        match input {
            Input::Turn => &self.turn_nodes,
            Input::Crouch => &self.crouch_nodes,
            Input::Aim => &self.aim_nodes,
            Input::AimPitch => &self.aim_pitch_nodes,
            Input::AimYaw => &self.aim_yaw_nodes,
            Input::Alertness => &self.alertness_nodes,
            Input::Lean => &self.lean_nodes,
            Input::Climb => &self.climb_nodes,
            Input::ClimbRate => &self.climb_rate_nodes,
            Input::Work => &self.work_nodes,
            Input::Tend => &self.tend_nodes,
            Input::Rest => &self.rest_nodes,
            Input::Surrender => &self.surrender_nodes,
            Input::Stunned => &self.stunned_nodes,
            Input::Down => &self.down_nodes,
        }
    }

    /// Looks for its parts again after an edit, or if one has been freed.
    fn keep_wired(&mut self) {
        let is_whole = |rig: &Rig| {
            !rig.subject.is_gone()
                && rig.tree.is_instance_valid()
                && !rig.gaze.as_ref().is_some_and(Gaze::is_gone)
        };
        if self.edits.take_edit() || !self.rig.as_ref().is_some_and(is_whole) {
            // A rank that is freed with his body left behind is no mistake.
            if self.rig.take().is_some_and(|rig| rig.subject.is_gone()) {
                self.warnings = Warnings::silent();
            }
            self.mistakes()
                .into_iter()
                .for_each(|mistake| self.warn(mistake));
            self.rig = self.wire();
        }
    }

    fn wire(&self) -> Option<Rig> {
        let node = self.to_gd().upcast::<Node>();
        let tree = find_part::<AnimationTree>(&node, *self.animation_tree)?;
        let subject = Subject::new(find_agent(&node, self.agent.assignment())?)?;
        let parameters = Parameters::of(&tree);
        let bound = |(input, _)| {
            parameters
                .values(self.pattern_for(input))
                .into_iter()
                .map(move |it| (input, it))
        };
        let bones = [&*self.chest_bone, &*self.head_bone];
        let skeleton = skeleton_of(&tree).filter(|_| bones.iter().any(|bone| !bone.is_empty()));
        let gaze = skeleton
            .zip(facing_of(&subject))
            .map(|(mut skeleton, facing)| Gaze::attach(&mut skeleton, bones, facing));
        Some(Rig {
            velocity: parameters.values(&self.velocity_nodes),
            inputs: Input::ALL.into_iter().flat_map(bound).collect(),
            subject,
            tree,
            parameters,
            gaze,
            eased: None,
            fall_lead: 0.0,
            action: None,
        })
    }

    fn animate(&mut self, delta: f32) {
        let Some(mut rig) = self.rig.take() else {
            return;
        };
        let uses_root_motion = *self.root_motion
            && rig.tree.is_active()
            && !rig.tree.get_root_motion_track().is_empty();
        if let Some((mut goal, deeds)) = rig.subject.read(uses_root_motion, delta) {
            for &(input, value) in &self.overrides {
                goal[input] = value;
            }
            deeds.into_iter().for_each(|deed| self.show(&mut rig, deed));
            rig.pose(&goal, self.blend_time, delta);
            rig.finish_action();
            if uses_root_motion {
                rig.subject.send(Call::RootMotion(root_speed(&rig.tree)));
            }
        }
        self.rig = Some(rig);
    }

    fn show(&self, rig: &mut Rig, deed: Deed) {
        let pattern = match &deed {
            Deed::Strike if !rig.parameters.one_shots(&self.strike_nodes).is_empty() => {
                &self.strike_nodes
            }
            Deed::Fire | Deed::Strike => &self.fire_nodes,
            Deed::Reload => &self.reload_nodes,
            Deed::Throw => &self.throw_nodes,
            Deed::Hit => &self.hit_nodes,
            Deed::Stun => &self.stun_nodes,
            Deed::Death => &self.death_nodes,
            Deed::Action(name) => {
                rig.action = rig.request(&name.into(), OneShotRequest::FIRE);
                return;
            }
            Deed::Cancel(name) => {
                rig.action = None;
                rig.request(&name.into(), OneShotRequest::FADE_OUT);
                return;
            }
        };
        if rig.request(pattern, OneShotRequest::FIRE).is_some() && deed == Deed::Death {
            rig.fall_lead = FALL_LEAD;
        }
    }
}

impl Rig {
    /// Gives the first of the one-shots that were asked.
    fn request(&mut self, pattern: &GString, request: OneShotRequest) -> Option<Parameter> {
        let shots = self.parameters.one_shots(pattern).into_iter();
        let shots: Vec<Parameter> = shots.filter(|_| self.tree.is_instance_valid()).collect();
        shots
            .iter()
            .for_each(|shot| shot.request(&mut self.tree, request));
        shots.into_iter().next()
    }

    fn pose(&mut self, goal: &Inputs, blend_time: f32, delta: f32) {
        let mut heading_for = *goal;
        self.fall_lead -= delta;
        let eased = self.eased.get_or_insert_with(|| Eased::starting_at(*goal));
        if self.fall_lead > 0.0 {
            heading_for[Input::Down] = 0.0;
        }
        eased.follow(&heading_for, blend_time, delta);
        for parameter in &self.velocity {
            parameter.set_velocity(&mut self.tree, eased.now.velocity);
        }
        for (input, parameter) in &self.inputs {
            parameter.set_input(&mut self.tree, *input, &eased.now, goal);
        }
        if let Some((gaze, facing)) = self.gaze.as_mut().zip(facing_of(&self.subject)) {
            gaze.update(&eased.now, facing);
        }
    }

    fn finish_action(&mut self) {
        if self
            .action
            .take_if(|shot| !shot.is_playing(&self.tree))
            .is_some()
        {
            self.subject.send(Call::FinishAction { succeeded: true });
        }
    }
}

fn facing_of(subject: &Subject) -> Option<Vector3> {
    Some(to_engine(subject.facing()?))
}

/// The first skeleton among the nodes that a tree animates.
fn skeleton_of(tree: &Gd<AnimationTree>) -> Option<Gd<Skeleton3D>> {
    let root = tree.get_node_or_null(&tree.get_root_node())?;
    std::iter::once(root.clone())
        .chain(crate::tree::descendants(&root))
        .find_map(|node| node.try_cast().ok())
}

/// Metres a second over the ground, as of the tree's last update.
fn root_speed(tree: &Gd<AnimationTree>) -> f32 {
    let span = match tree.get_callback_mode_process() {
        AnimationCallbackModeProcess::IDLE => tree.get_process_delta_time(),
        _ => tree.get_physics_process_delta_time(),
    };
    let basis = skeleton_of(tree).map_or(Basis::IDENTITY, |it| it.get_global_basis());
    let step = (basis * tree.get_root_motion_position()).slide(Vector3::UP);
    to_f32(step.length()) / span as f32
}
