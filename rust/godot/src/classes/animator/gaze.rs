//! Turning a skeleton's chest and head toward what a man aims at, with the engine's modifiers.

use std::f32::consts::FRAC_PI_2;

use godot::builtin::Vector3Axis;
use godot::classes::node::InternalMode;
use godot::classes::skeleton_modifier_3d::BoneAxis;
use godot::classes::{LookAtModifier3D, Skeleton3D};
use godot::prelude::*;

use super::inputs::{Input, Inputs};
use crate::precision::to_real;

/// The point that they turn to is this far off, so that both turn alike.
const DISTANCE: f32 = 50.0;
/// How much the chest joins in a look that is not an aim.
const CHEST_SHARE: f32 = 0.3;
/// Neither turns further to either side than this.
const WIDEST_TURN: f32 = 1.2;

/// The nodes that it has added to a skeleton. They are freed with it.
pub struct Gaze {
    mark: Gd<Node3D>,
    chest: Option<Gd<LookAtModifier3D>>,
    head: Option<Gd<LookAtModifier3D>>,
}

impl Gaze {
    /// `facing` is the way that the body faces now, which shows the front of each bone.
    pub fn attach(
        skeleton: &mut Gd<Skeleton3D>,
        [chest, head]: [&GString; 2],
        facing: Vector3,
    ) -> Self {
        let mut mark = Node3D::new_alloc();
        mark.set_as_top_level(true);
        skeleton
            .add_child_ex(&mark)
            .internal(InternalMode::BACK)
            .done();
        let [chest, head] = [chest, head].map(|bone| add_modifier(skeleton, bone, &mark, facing));
        Self { mark, chest, head }
    }

    pub fn is_gone(&self) -> bool {
        !self.mark.is_instance_valid()
    }

    pub fn update(&mut self, inputs: &Inputs, facing: Vector3) {
        let parent = self.mark.get_parent().filter(|it| it.is_inside_tree());
        let Some(skeleton) = parent.and_then(|it| it.try_cast::<Node3D>().ok()) else {
            return;
        };
        let yaw = (inputs[Input::AimYaw] * FRAC_PI_2).clamp(-WIDEST_TURN, WIDEST_TURN);
        let pitch = (inputs[Input::AimPitch] * FRAC_PI_2).clamp(-WIDEST_TURN, WIDEST_TURN);
        let [yaw, pitch] = [yaw, pitch].map(to_real);
        let direction = facing.rotated(Vector3::UP, -yaw) * pitch.cos() + Vector3::UP * pitch.sin();
        self.mark
            .set_global_position(skeleton.get_global_position() + direction * to_real(DISTANCE));

        let busy = [
            Input::Down,
            Input::Climb,
            Input::Tend,
            Input::Work,
            Input::Stunned,
        ];
        let freedom = 1.0 - busy.into_iter().map(|it| inputs[it]).fold(0.0, f32::max);
        let chest_share = CHEST_SHARE + (1.0 - CHEST_SHARE) * inputs[Input::Aim];
        for (modifier, share) in [(&mut self.chest, chest_share), (&mut self.head, 1.0)] {
            if let Some(modifier) = modifier {
                modifier.set_influence(to_real(share * freedom));
            }
        }
    }
}

impl Drop for Gaze {
    fn drop(&mut self) {
        let modifiers = [self.chest.take(), self.head.take()].into_iter().flatten();
        for mut node in modifiers.filter(Gd::is_instance_valid) {
            node.queue_free();
        }
        if !self.is_gone() {
            self.mark.queue_free();
        }
    }
}

fn add_modifier(
    skeleton: &mut Gd<Skeleton3D>,
    bone: &GString,
    mark: &Gd<Node3D>,
    facing: Vector3,
) -> Option<Gd<LookAtModifier3D>> {
    let index = Some(skeleton.find_bone(bone)).filter(|&index| index >= 0)?;
    // Rigs differ in which axis of a bone is its front, and which its top.
    let to_bone =
        (skeleton.get_global_basis() * skeleton.get_bone_global_rest(index).basis).transposed();
    let (front, top) = (to_bone * facing, to_bone * Vector3::UP);
    let axis = front.abs().max_axis().unwrap_or(Vector3Axis::Z);
    let forward = BoneAxis::from_ord(2 * axis.ord() + i32::from(front[axis] < 0.0));

    let mut modifier = LookAtModifier3D::new_alloc();
    skeleton
        .add_child_ex(&modifier)
        .internal(InternalMode::BACK)
        .done();
    modifier.set_bone_name(bone);
    modifier.set_forward_axis(forward);
    modifier.set_primary_rotation_axis(top.abs().max_axis().unwrap_or(Vector3Axis::Y));
    let path = modifier.get_path_to(mark);
    modifier.set_target_node(&path);
    modifier.set_influence(0.0);
    Some(modifier)
}
