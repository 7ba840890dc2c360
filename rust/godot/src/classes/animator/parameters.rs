//! Finding an AnimationTree's parameters by the names of its nodes, and setting them.

use godot::classes::AnimationTree;
use godot::classes::animation_node_one_shot::OneShotRequest;
use godot::prelude::*;

use super::inputs::{Input, Inputs};
use crate::precision::{to_f32, vector2};

/// Slower than this he is standing, as far as a state machine's condition goes.
const MOVING_SPEED: f32 = 0.2;

#[derive(Clone)]
enum Kind {
    Number,
    /// The position in a 2D blend space.
    Point,
    Condition,
    NegatedCondition,
    /// A Transition.
    Switch {
        /// The names of its inputs for off and for on.
        inputs: [GString; 2],
        current_state: StringName,
    },
    OneShot {
        active: StringName,
    },
}

/// Something in a tree that can be set.
#[derive(Clone)]
pub struct Parameter {
    path: StringName,
    /// That of its node or its condition.
    name: GString,
    kind: Kind,
}

/// Every parameter of a tree that an animator knows how to set.
#[derive(Default)]
pub struct Parameters(Vec<Parameter>);

impl Parameters {
    pub fn of(tree: &Gd<AnimationTree>) -> Self {
        let properties = tree.get_property_list();
        let read = |property: VarDictionary| {
            let path: GString = property.get("name")?.try_to_relaxed().ok()?;
            let text = path.to_string();
            let mut steps = text.strip_prefix("parameters/")?.rsplit('/');
            let (leaf, node) = (steps.next()?, steps.next()?);
            let is_point =
                property.get("type")?.try_to::<i32>().ok()? == VariantType::VECTOR2.ord();
            let sibling = |name: &str| StringName::from(&path.get_base_dir().path_join(name));
            let (name, kind) = match (node, leaf) {
                ("conditions", _) => match leaf.strip_prefix("not_") {
                    Some(name) => (name, Kind::NegatedCondition),
                    None => (leaf, Kind::Condition),
                },
                (_, "blend_position") if is_point => (node, Kind::Point),
                (_, "blend_position" | "blend_amount" | "add_amount" | "scale") => {
                    (node, Kind::Number)
                }
                (_, "transition_request") => {
                    let hint = property.get("hint_string")?.to_string();
                    let mut inputs = hint
                        .split(',')
                        .filter(|it| !it.is_empty())
                        .map(GString::from);
                    let inputs = [inputs.next()?, inputs.next()?];
                    let current_state = sibling("current_state");
                    (
                        node,
                        Kind::Switch {
                            inputs,
                            current_state,
                        },
                    )
                }
                (_, "request") => (
                    node,
                    Kind::OneShot {
                        active: sibling("active"),
                    },
                ),
                _ => return None,
            };
            Some(Parameter {
                path: StringName::from(&path),
                name: name.into(),
                kind,
            })
        };
        Self(properties.iter_shared().filter_map(read).collect())
    }

    /// Those that hold a value, and whose names match a pattern.
    pub fn values(&self, pattern: &GString) -> Vec<Parameter> {
        let matching = self
            .0
            .iter()
            .filter(|it| !it.is_one_shot() && it.name.matchn_glob(pattern));
        matching.cloned().collect()
    }

    pub fn one_shots(&self, pattern: &GString) -> Vec<Parameter> {
        let matching = self
            .0
            .iter()
            .filter(|it| it.is_one_shot() && it.name.matchn_glob(pattern));
        matching.cloned().collect()
    }
}

impl Parameter {
    pub fn set_velocity(&self, tree: &mut Gd<AnimationTree>, velocity: Vector2) {
        self.set(
            tree,
            to_f32(velocity.length()),
            velocity,
            to_f32(velocity.length()) > MOVING_SPEED,
        );
    }

    /// A blend goes by the `eased` inputs, and a condition or a switch by the `goal` that they
    /// are heading for.
    pub fn set_input(
        &self,
        tree: &mut Gd<AnimationTree>,
        input: Input,
        eased: &Inputs,
        goal: &Inputs,
    ) {
        let point = match input {
            Input::Aim | Input::AimPitch | Input::AimYaw => {
                vector2(eased[Input::AimYaw], eased[Input::AimPitch])
            }
            _ => vector2(eased[input], 0.0),
        };
        self.set(tree, eased[input], point, goal.is_on(input));
    }

    fn set(&self, tree: &mut Gd<AnimationTree>, number: f32, point: Vector2, is_on: bool) {
        let value = match &self.kind {
            Kind::Number => number.to_variant(),
            Kind::Point => point.to_variant(),
            Kind::Condition => is_on.to_variant(),
            Kind::NegatedCondition => (!is_on).to_variant(),
            Kind::Switch {
                inputs,
                current_state,
            } => {
                let wanted = inputs[usize::from(is_on)].to_variant();
                // Asking for the input that it is on may start that again.
                if tree.get(current_state).stringify() == wanted.stringify() {
                    return;
                }
                wanted
            }
            Kind::OneShot { .. } => return,
        };
        tree.set(&self.path, &value);
    }

    pub fn request(&self, tree: &mut Gd<AnimationTree>, request: OneShotRequest) {
        tree.set(&self.path, &request.ord().to_variant());
    }

    /// Whether a one-shot is playing, or has been asked to.
    pub fn is_playing(&self, tree: &Gd<AnimationTree>) -> bool {
        let Kind::OneShot { active } = &self.kind else {
            return false;
        };
        tree.get(&self.path).booleanize() || tree.get(active).booleanize()
    }

    fn is_one_shot(&self) -> bool {
        matches!(self.kind, Kind::OneShot { .. })
    }
}
