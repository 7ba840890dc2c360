//! The node that drives an AnimatedSprite2D.

use std::f32::consts::TAU;

use godot::classes::notify::NodeNotification;
use godot::classes::{AnimatedSprite2D, Engine, SpriteFrames};
use godot::prelude::*;

use super::inputs::{Input, Inputs};
use super::subject::{Deed, Subject, find_agent, find_part};
use crate::calls::Call;
use crate::checks::{self, SelfChecking};
use crate::mistakes::{Mistake, Warnings};
use crate::precision::to_f32;
use crate::property::{NodeRef, Revision, Watch, Watched};
use crate::threads;

/// Clockwise on the screen, each with its two spellings.
const DIRECTIONS: [[&str; 2]; 8] = [
    ["right", "e"],
    ["down_right", "se"],
    ["down", "s"],
    ["down_left", "sw"],
    ["left", "w"],
    ["up_left", "nw"],
    ["up", "n"],
    ["up_right", "ne"],
];
const DOWN: usize = 2;
/// He must face this far past the edge of a direction to leave it, or he would flicker along it.
const STICKINESS: f32 = 0.12;
const MOVING_SPEED: f32 = 0.2;
/// Seconds over which his speed is averaged, so that one slow frame does not stop his walk.
const SPEED_LAG: f32 = 0.08;

/// Drives an AnimatedSprite2D from a rank or a SquadAITarget, with no code.
///
/// Put it in the body. Name each animation by an action and a direction, as in "walk_up_left" or
/// "walk_nw". A missing direction is mirrored or taken from the nearest, and a missing action is
/// replaced by a simpler one. It keeps the sprite upright as the body turns.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAISpriteAnimator {
    /// The rank or SquadAITarget to show. If unset, that of the body that this is in.
    #[export]
    agent: Watched<NodeRef>,
    /// If unset, the first AnimatedSprite2D in or below the parent.
    #[export]
    sprite: Watched<NodeRef>,
    /// Faster than this he is shown running.
    #[export(range = (0.0, 20.0, 0.1, suffix = "m/s"))]
    run_threshold: f32,

    edits: Watch,
    puppet: Option<Puppet>,
    warnings: Warnings,
    base: Base<Node>,
}

/// What an animator has found to drive.
struct Puppet {
    subject: Subject,
    sprite: Gd<AnimatedSprite2D>,
    speed: f32,
    /// The heading by which his direction was last chosen, in radians.
    heading: Option<f32>,
    one_shot: Option<OneShot>,
}

struct OneShot {
    action: String,
    seconds_left: f32,
    /// Whether a step of his role is waiting for it.
    is_awaited: bool,
}

/// An animation, and how it is shown.
#[derive(PartialEq)]
struct View {
    name: StringName,
    is_mirrored: bool,
}

#[godot_api]
impl INode for SquadAISpriteAnimator {
    fn init(base: Base<Node>) -> Self {
        let edits = Revision::default();
        Self {
            agent: edits.node(),
            sprite: edits.node(),
            run_threshold: 3.0,
            edits: edits.watch(),
            puppet: None,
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
                // After the soldiers have been turned, so that the sprite is upright when it is drawn.
                self.base_mut().set_process_internal(true);
                self.base_mut().set_physics_process_internal(true);
            }
            NodeNotification::INTERNAL_PROCESS => {
                if let Some(puppet) = self
                    .puppet
                    .as_mut()
                    .filter(|it| it.sprite.is_instance_valid())
                {
                    puppet.sprite.set_global_rotation(0.0);
                }
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                let (delta, run_threshold) = (
                    self.base().get_physics_process_delta_time() as f32,
                    self.run_threshold,
                );
                self.keep_wired();
                if let Some(mut puppet) = self.puppet.take() {
                    // The sprite's signals may reach a script that calls this node.
                    let reentrant = self.base_mut();
                    puppet.animate(run_threshold, delta);
                    drop(reentrant);
                    self.puppet = Some(puppet);
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SquadAISpriteAnimator {
    /// Plays an action once, in the direction that he faces, and says whether the sprite has it.
    /// A role's action plays the one of its name by itself, and finishes when that does.
    #[func]
    fn play_one_shot(&mut self, action: GString) -> bool {
        threads::allows(&self.base(), "play_one_shot")
            && self
                .puppet
                .as_mut()
                .is_some_and(|it| it.begin(&action.to_string(), false))
    }
}

#[godot_dyn]
impl SelfChecking for SquadAISpriteAnimator {
    fn mistakes(&self) -> Vec<Mistake> {
        let node = self.to_gd().upcast::<Node>();
        let is_placed = !Engine::singleton().is_editor_hint() || self.agent.0.is_some();
        let lacks_agent = is_placed && find_agent(&node, self.agent.assignment()).is_none();
        let has_idle = |sprite: Gd<AnimatedSprite2D>| {
            sprite
                .get_sprite_frames()
                .is_some_and(|frames| view_of(&frames, "idle", 0.0).is_some())
        };
        let of_sprite = match find_part(&node, *self.sprite).map(has_idle) {
            None => Some(Mistake::NoRig("AnimatedSprite2D", "sprite")),
            Some(has_idle) => (!has_idle).then_some(Mistake::NoIdleFrames),
        };
        lacks_agent
            .then_some(Mistake::NoAgent)
            .into_iter()
            .chain(of_sprite)
            .collect()
    }
}

impl SquadAISpriteAnimator {
    /// Looks for its parts again after an edit, or if one has been freed.
    fn keep_wired(&mut self) {
        let is_whole = |it: &Puppet| !it.subject.is_gone() && it.sprite.is_instance_valid();
        if !self.edits.take_edit() && self.puppet.as_ref().is_some_and(is_whole) {
            return;
        }
        if self.puppet.take().is_some_and(|it| it.subject.is_gone()) {
            self.warnings = Warnings::silent();
        }
        let node = self.to_gd().upcast::<Node>();
        for mistake in self.mistakes() {
            self.warnings.warn(node.instance_id(), mistake);
        }
        let subject = find_agent(&node, self.agent.assignment()).and_then(Subject::new);
        self.puppet = subject
            .zip(find_part(&node, *self.sprite))
            .map(|(subject, sprite)| Puppet {
                subject,
                sprite,
                speed: 0.0,
                heading: None,
                one_shot: None,
            });
    }
}

impl Puppet {
    fn animate(&mut self, run_threshold: f32, delta: f32) {
        let Some((inputs, deeds)) = (delta > 0.0)
            .then(|| self.subject.read(false, delta))
            .flatten()
        else {
            return;
        };
        self.speed += (to_f32(inputs.velocity.length()) - self.speed) * delta / (delta + SPEED_LAG);
        let over = self.one_shot.take_if(|shot| {
            shot.seconds_left -= delta;
            shot.seconds_left <= 0.0 || inputs.is_on(Input::Down)
        });
        if over.is_some_and(|shot| shot.is_awaited) {
            self.subject.send(Call::FinishAction { succeeded: true });
        }
        deeds.into_iter().for_each(|deed| self.show(deed));
        let mut standing = actions_for(&inputs, self.speed, run_threshold);
        let one_shot = self.one_shot.as_ref().map(|shot| shot.action.clone());
        let view = one_shot.and_then(|action| self.view(&action));
        if let Some(view) = view.or_else(|| standing.find_map(|action| self.view(action))) {
            self.play(&view);
        }
    }

    fn show(&mut self, deed: Deed) {
        match deed {
            Deed::Strike if self.begin("strike", false) => {}
            Deed::Fire | Deed::Strike => drop(self.begin("fire", false)),
            Deed::Reload => drop(self.begin("reload", false)),
            Deed::Throw => drop(self.begin("throw", false)),
            Deed::Hit => drop(self.begin("hit", false)),
            Deed::Action(name) => drop(self.begin(&name.to_string(), true)),
            Deed::Cancel(_) | Deed::Stun | Deed::Death => self.one_shot = None,
        }
    }

    /// Says whether the sprite has the action. None cuts off one that a role is waiting for.
    fn begin(&mut self, action: &str, is_awaited: bool) -> bool {
        let Some((view, frames)) = self
            .view(action)
            .and_then(|view| Some((view, self.sprite.get_sprite_frames()?)))
        else {
            return false;
        };
        if !self.one_shot.as_ref().is_some_and(|shot| shot.is_awaited) {
            let ticks: f32 = (0..frames.get_frame_count(&view.name))
                .map(|frame| frames.get_frame_duration(&view.name, frame))
                .sum();
            let rate =
                frames.get_animation_speed(&view.name) as f32 * self.sprite.get_speed_scale();
            self.one_shot = Some(OneShot {
                action: action.into(),
                seconds_left: ticks / rate.max(1.0),
                is_awaited,
            });
            if self.sprite.get_animation() == view.name {
                self.sprite.stop();
                self.sprite.play();
            }
        }
        true
    }

    /// The animation for an action. He keeps his direction until another is clearly better.
    fn view(&mut self, action: &str) -> Option<View> {
        let frames = self
            .sprite
            .is_instance_valid()
            .then(|| self.sprite.get_sprite_frames())??;
        let facing = (!self.subject.is_gone()).then(|| self.subject.facing())??;
        let heading = facing.z.atan2(facing.x);
        let best = view_of(&frames, action, heading)?;
        let old = *self.heading.get_or_insert(heading);
        let kept = view_of(
            &frames,
            action,
            heading + turn_between(heading, old).clamp(-STICKINESS, STICKINESS),
        )?;
        if kept == best {
            self.heading = Some(heading);
            return Some(best);
        }
        Some(kept)
    }

    /// A change of direction keeps the stride.
    fn play(&mut self, view: &View) {
        self.sprite.set_flip_h(view.is_mirrored);
        let old = self.sprite.get_animation();
        if old == view.name
            && (self.sprite.is_playing()
                || self.sprite.get_frame() > 0
                || self.sprite.get_frame_progress() > 0.0)
        {
            return;
        }
        let (frame, progress) = (self.sprite.get_frame(), self.sprite.get_frame_progress());
        self.sprite.play_ex().name(&view.name).done();
        if action_of(&old.to_string()) == action_of(&view.name.to_string()) {
            self.sprite.set_frame_and_progress(frame, progress);
        }
    }
}

/// The actions that would show him, the best first.
fn actions_for(
    inputs: &Inputs,
    speed: f32,
    run_threshold: f32,
) -> impl Iterator<Item = &'static str> + use<> {
    let (is_moving, is_crouching) = (speed > MOVING_SPEED, inputs.is_on(Input::Crouch));
    let actions = [
        ("death", inputs.is_on(Input::Down)),
        ("stun", inputs.is_on(Input::Stunned)),
        ("surrender", inputs.is_on(Input::Surrender)),
        ("climb", inputs.is_on(Input::Climb)),
        (
            "work",
            inputs.is_on(Input::Work) || inputs.is_on(Input::Tend),
        ),
        ("rest", inputs.is_on(Input::Rest) && !is_moving),
        ("crouch_walk", is_crouching && is_moving),
        ("run", speed > run_threshold),
        ("walk", is_moving),
        ("crouch", is_crouching),
        ("aim", inputs.is_on(Input::Aim)),
        ("alert", inputs.is_on(Input::Alertness)),
        ("idle", true),
    ];
    actions
        .into_iter()
        .filter_map(|(action, fits)| fits.then_some(action))
}

/// The nearest to `heading` that the frames have of an action. One with no direction serves for all.
fn view_of(frames: &Gd<SpriteFrames>, action: &str, heading: f32) -> Option<View> {
    let has = |name: &String| frames.has_animation(name);
    let drawn = |index: usize| {
        DIRECTIONS[index]
            .map(|it| format!("{action}_{it}"))
            .into_iter()
            .find(has)
    };
    let error = |index: usize| turn_between(heading, index as f32 * TAU / 8.0).abs();
    let mut nearest: Vec<usize> = (0..DIRECTIONS.len()).collect();
    nearest.sort_by(|&a, &b| error(a).total_cmp(&error(b)));
    let view = |index: usize| {
        let mirror = || drawn((2 * DOWN + 8 - index) % 8).map(|name| (name, true));
        let (name, is_mirrored) = drawn(index).map(|name| (name, false)).or_else(mirror)?;
        Some(View {
            name: StringName::from(&name),
            is_mirrored,
        })
    };
    let plain = || {
        frames.has_animation(action).then(|| View {
            name: action.into(),
            is_mirrored: false,
        })
    };
    nearest.into_iter().find_map(view).or_else(plain)
}

/// An animation's name without its direction.
fn action_of(name: &str) -> &str {
    let actions = DIRECTIONS
        .as_flattened()
        .iter()
        .filter_map(|it| name.strip_suffix(it)?.strip_suffix('_'));
    actions.min_by_key(|action| action.len()).unwrap_or(name)
}

fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0
}
