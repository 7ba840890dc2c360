//! Soldiers who have no body nodes, and are drawn together.

mod buffer;
mod picking;

use std::sync::Arc;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, MultiMesh};
use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Likeness, Pose, State, UnitId, Vec3};

use super::ranks::codes;
use crate::calls::Place;
use crate::checks::{self, SelfChecking};
use crate::dimension::Dimension;
use crate::figure::Figure;
use crate::hub::Hub;
use crate::mistakes::{Mistake, Warnings};
use crate::precision::{on_ground, to_core, to_engine, to_real, vector2};
use crate::property::{NodeRef, Watch};
use crate::settings::Config;
use crate::space::Coordinates;
use crate::world::World;
use crate::{member, scene, threads, tree};
use buffer::Buffer;

/// A crouching man's share of `soldier_height`.
const CROUCH_SHARE: f32 = 0.55;

/// Draws soldiers who have no body nodes, through the MultiMeshInstance2D or 3D that it is under.
///
/// Such a man is only a rank, and wherever a body is asked for or given, the rank stands for it.
/// Set his `body` to give him a real one, where he stands, and clear it to take that away again.
///
/// Each instance's custom data is his STATE constant; his RANK constant, plus 0.5 while he
/// crouches; his speed in m/s; and how far he is through a stride, from 0 to 1.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SquadAICrowd {
    /// The ground that one cycle of a man's legs covers.
    #[export(range = (0.1, 10.0, 0.01, suffix = "m"))]
    #[init(val = 1.85)]
    stride_length: f32,
    /// How wide a man is to either side, for the queries.
    #[export(range = (0.01, 10.0, 0.01, suffix = "m"))]
    #[init(val = 0.35)]
    soldier_radius: f32,
    /// How tall he is when he stands, for the queries.
    #[export(range = (0.01, 20.0, 0.01, suffix = "m"))]
    #[init(val = 1.8)]
    soldier_height: f32,

    men: IndexMap<InstanceId, Man>,
    buffer: Buffer,
    /// Seconds of physics since it was last drawn.
    undrawn: f32,
    /// As of the last drawing.
    #[init(val = 1.0)]
    units_per_metre: f32,
    warnings: Warnings,
    base: Base<Node>,
}

struct Man {
    figure: Arc<Figure>,
    edits: Watch,
    /// Whether he is in the tree, in this crowd, and has no body of his own.
    is_shown: bool,
    unit: Option<UnitId>,
    /// As he was last drawn.
    likeness: Option<Likeness>,
    drawn_at: Vec3,
    stride: f32,
}

impl Man {
    /// Says whether he is still of this crowd.
    fn review(&mut self, id: InstanceId) -> bool {
        let Some(rank) = tree::node(id)
            .filter(|it| member::figure_of(it).is_some_and(|it| Arc::ptr_eq(&it, &self.figure)))
        else {
            return false;
        };
        let has_body = matches!(member::config_of(&rank), Some(Config::Soldier(it)) if it.body.node().is_some());
        (self.is_shown, self.unit) = (rank.is_inside_tree() && !has_body, None);
        true
    }

    /// His unit is remembered, because looking it up is most of the cost of drawing him.
    fn look_up(&mut self, id: InstanceId, world: &World) -> Option<Likeness> {
        let known = self.unit.and_then(|unit| world.simulation().likeness(unit));
        known.or_else(|| {
            // Until the world has taken his body away, his figure is still where he left it.
            if world
                .body_for(id)
                .is_some_and(|body| world.body_node(body).0 != Some(id))
            {
                return None;
            }
            self.unit = world.unit_of(id);
            let state = world.visible_state(id)?;
            Some(Likeness {
                state: state.state,
                rank: state.rank,
                crouching: state.crouching,
            })
        })
    }

    fn is_standing(&self) -> bool {
        self.is_shown
            && !self
                .likeness
                .is_some_and(|it| matches!(it.state, State::Dead | State::KnockedOut))
    }
}

#[godot_api]
impl INode for SquadAICrowd {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.mistakes()
            .into_iter()
            .map(checks::as_warning)
            .collect()
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true);
                self.base_mut().set_physics_process_internal(true);
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                self.undrawn += self.base().get_physics_process_delta_time() as f32;
            }
            NodeNotification::INTERNAL_PROCESS if self.undrawn > 0.0 => self.draw(),
            _ => {}
        }
    }
}

#[godot_api]
impl SquadAICrowd {
    /// Stands a rank in the crowd, at a global Transform2D or Transform3D. He must also be added to
    /// the tree. Called again, it moves him there.
    #[func]
    fn place_soldier(&mut self, rank: NodeRef, transform: Variant) {
        const METHOD: &str = "place_soldier";
        if !threads::allows(&self.base(), METHOD) {
            return;
        }
        let Some(rank) = rank.get().filter(scene::is_rank) else {
            return self.warn(Mistake::WrongNode(METHOD, "rank", "a rank"));
        };
        let Some(dimension) = self.dimension() else {
            return self.warn(Mistake::NoMultiMesh);
        };
        let Some(pose) = pose_in(&transform, dimension).filter(|&it| crate::space::is_finite(it))
        else {
            let wanted = ["a finite Transform2D", "a finite Transform3D"]
                [usize::from(dimension == Dimension::Three)];
            return self.warn(Mistake::BadArgument(METHOD, "transform", wanted));
        };
        if let Some(man) = self.men.get(&rank.instance_id()).filter(|_| {
            member::figure_of(&rank).is_some_and(|it| it.crowd == self.base().instance_id())
        }) {
            return man.figure.set_pose(pose);
        }
        let figure = Arc::new(Figure::new(self.base().instance_id(), dimension, pose));
        let edits = member::with_state(&rank, |state| {
            state.join_crowd(Arc::clone(&figure));
            state.revision().watch()
        });
        // Out of step with each other.
        let stride = (self.men.len() as f32 * 0.618).fract();
        self.men.extend(edits.map(|edits| {
            let mut man = Man {
                figure,
                edits,
                is_shown: false,
                unit: None,
                likeness: None,
                drawn_at: pose.position,
                stride,
            };
            man.review(rank.instance_id());
            (rank.instance_id(), man)
        }));
    }

    /// The global Transform2D or Transform3D of a man's place in the crowd, or null if he has none.
    #[func]
    fn get_soldier_transform(&self, rank: NodeRef) -> Variant {
        let Some(man) = rank.0.and_then(|id| self.men.get(&id)) else {
            return Variant::nil();
        };
        let Pose {
            position: at,
            facing: to,
        } = man.figure.pose();
        match man.figure.dimension {
            Dimension::Two => {
                Transform2D::from_angle_origin(to_real(to.z.atan2(to.x)), vector2(at.x, at.z))
                    .to_variant()
            }
            Dimension::Three => {
                let basis = Basis::from_axis_angle(Vector3::UP, to_real((-to.x).atan2(-to.z)));
                Transform3D::new(basis, to_engine(at)).to_variant()
            }
        }
    }

    /// The ranks who are on their feet within `radius` metres of a position or a node, the nearest first.
    #[func]
    fn get_soldiers_near(&self, position_or_node: Variant, radius: f32) -> Array<Gd<Node>> {
        let Some(centre) = self.point(&position_or_node, "get_soldiers_near") else {
            return Array::new();
        };
        let gap = |feet: Vec3, height: f32| {
            centre.distance(feet.with_y(centre.y.clamp(feet.y, feet.y + height)))
                - self.soldier_radius
        };
        let mut near: Vec<_> = self
            .standing()
            .map(|(id, feet, height)| (id, gap(feet, height)))
            .filter(|(_, gap)| *gap <= radius)
            .collect();
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        near.into_iter()
            .filter_map(|(id, _)| tree::live_node(id))
            .collect()
    }

    /// The first rank on his feet whom a line meets, or null. It knows nothing of walls, so end it
    /// where a physics ray does. It passes through a man whom it starts in.
    #[func]
    fn get_soldier_along(&self, from: Variant, to: Variant) -> Option<Gd<Node>> {
        let (from, to) = (
            self.point(&from, "get_soldier_along")?,
            self.point(&to, "get_soldier_along")?,
        );
        let met = self.standing().filter_map(|(id, feet, height)| {
            let entry = picking::entry(from, to, feet, self.soldier_radius, height);
            Some((entry.filter(|&share| share > 0.0)?, tree::live_node(id)?))
        });
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rank)| rank)
    }
}

#[godot_dyn]
impl SelfChecking for SquadAICrowd {
    fn mistakes(&self) -> Vec<Mistake> {
        Vec::from_iter(self.multimesh().is_none().then_some(Mistake::NoMultiMesh))
    }
}

impl SquadAICrowd {
    fn warn(&self, mistake: Mistake) {
        self.warnings.warn(self.base().instance_id(), mistake);
    }

    fn dimension(&self) -> Option<Dimension> {
        Dimension::of(&self.base().get_parent()?)
    }

    fn multimesh(&self) -> Option<Gd<MultiMesh>> {
        self.base().get_parent()?.get("multimesh").try_to().ok()
    }

    /// An argument as a point in metres.
    fn point(&self, argument: &Variant, method: &'static str) -> Option<Vec3> {
        let coordinates = Coordinates {
            dimension: self.dimension()?,
            pixels_per_meter: self.units_per_metre,
        };
        coordinates
            .position(Place::from_argument(argument), method)
            .map_err(|it| self.warn(it))
            .ok()
    }

    /// Each man who is on his feet, with where those are and his height, in metres.
    fn standing(&self) -> impl Iterator<Item = (InstanceId, Vec3, f32)> {
        self.men
            .iter()
            .filter(|(_, man)| man.is_standing())
            .map(|(&id, man)| {
                let share = if man.likeness.is_some_and(|it| it.crouching) {
                    CROUCH_SHARE
                } else {
                    1.0
                };
                (
                    id,
                    man.figure.pose().position / self.units_per_metre,
                    self.soldier_height.max(0.0) * share,
                )
            })
    }

    fn draw(&mut self) {
        let seconds = std::mem::take(&mut self.undrawn);
        let Some((mut multimesh, dimension)) = self.multimesh().zip(self.dimension()) else {
            return self.warn(Mistake::NoMultiMesh);
        };
        // One who is not shown is looked at each time, because nothing says when his body is freed.
        self.men
            .retain(|&id, man| (!man.edits.take_edit() && man.is_shown) || man.review(id));
        let anyone = self
            .men
            .iter()
            .find(|(_, man)| man.is_shown)
            .map(|(&id, _)| id);
        if let Some((hub, anyone)) = Hub::current().zip(anyone) {
            hub.read(anyone, |world| {
                self.fill(world, seconds);
                Some(())
            });
        }
        self.buffer.submit(&mut multimesh, dimension);
        if let Some(parent) = self.base().get_parent() {
            pin_to_origin(parent);
        }
    }

    fn fill(&mut self, world: &World, seconds: f32) {
        self.units_per_metre = world.coordinates().pixels_per_meter;
        for (&id, man) in self.men.iter_mut().filter(|(_, man)| man.is_shown) {
            man.likeness = man.look_up(id, world);
            let Some(Likeness {
                state,
                rank,
                crouching,
            }) = man.likeness
            else {
                continue;
            };
            let pose = man.figure.pose();
            let step = std::mem::replace(&mut man.drawn_at, pose.position).distance(pose.position)
                / self.units_per_metre;
            man.stride = (man.stride + step / self.stride_length.max(0.1)).fract();
            let rank = codes::rank(rank) as f32 + if crouching { 0.5 } else { 0.0 };
            self.buffer.push(
                man.figure.dimension,
                pose,
                [codes::state(state) as f32, rank, step / seconds, man.stride],
            );
        }
    }
}

/// Poses are global, so whatever draws them must not move them again.
fn pin_to_origin(instance: Gd<Node>) {
    match instance.try_cast::<Node3D>() {
        Ok(mut node) => node.set_global_transform(Transform3D::IDENTITY),
        Err(node) => node
            .try_cast::<Node2D>()
            .into_iter()
            .for_each(|mut it| it.set_global_transform(Transform2D::IDENTITY)),
    }
}

fn pose_in(transform: &Variant, dimension: Dimension) -> Option<Pose> {
    let (position, facing) = match dimension {
        Dimension::Two => {
            let Transform2D { a, origin, .. } = transform.try_to().ok()?;
            (on_ground(origin), on_ground(a))
        }
        Dimension::Three => {
            let Transform3D { basis, origin } = transform.try_to().ok()?;
            (to_core(origin), -to_core(basis.col_c()).with_y(0.0))
        }
    };
    Some(Pose {
        position,
        facing: facing.normalize_or(Vec3::NEG_Z),
    })
}
