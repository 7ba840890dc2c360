//! A 3D world.

mod character;
mod ground;
mod outline;
mod shapes;

use godot::classes::{
    CharacterBody3D, CollisionObject3D, NavigationAgent3D, NavigationPathQueryParameters3D,
    NavigationPathQueryResult3D, NavigationServer3D, Path3D, PhysicsDirectSpaceState3D,
    PhysicsRayQueryParameters3D, RigidBody3D, World3D,
};
use godot::prelude::*;
use squad_ai_core::glam::{Vec2, Vec3Swizzles};
use squad_ai_core::{PathPoint, Pose, Shift, Vec3};

use super::handle::is_live;
use super::{
    AgentSettings, BodyFrame, Collider, Coordinates, CurvePoint, Dimension, Footing, Hit, HitKeys,
    Knot, NodeHandle, Outline, SlideMove, Space, Volume, is_collapsed, live, navigation,
    round_scale, trace_curve,
};
use crate::precision::{to_core, to_engine, to_f32, to_real};
use crate::tree;

/// Radians below which an eye is left as it is.
const LEAST_TURN: f32 = 1e-3;

pub struct Space3D {
    world: Gd<World3D>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    /// What `ray` is set to, so that only changes cross to the engine.
    aim: Option<(Vec3, u32)>,
    physics: Option<Gd<PhysicsDirectSpaceState3D>>,
    keys: HitKeys,
    query: Gd<NavigationPathQueryParameters3D>,
    result: Gd<NavigationPathQueryResult3D>,
}

impl Space3D {
    pub fn new(world: InstanceId) -> Self {
        let mut ray = PhysicsRayQueryParameters3D::new_gd();
        ray.set_hit_from_inside(true);
        let mut query = NavigationPathQueryParameters3D::new_gd();
        // The default limit cuts searches short on a large map, and the engine prints an error.
        query.set_path_search_max_polygons(0);
        Self {
            world: Gd::from_instance_id(world),
            ray,
            aim: None,
            physics: None,
            keys: HitKeys::new(),
            query,
            result: NavigationPathQueryResult3D::new_gd(),
        }
    }
}

/// Nearly every body has no offset, and every body is read in every frame.
fn sin_cos(forward_offset: f32) -> (f32, f32) {
    match forward_offset {
        0.0 => (0.0, 1.0),
        _ => forward_offset.sin_cos(),
    }
}

fn front(basis: Basis, forward_offset: f32) -> Vec3 {
    let (sin, cos) = sin_cos(forward_offset);
    Vec3::from_array(
        basis
            .rows
            .map(|row| -to_f32(row.x) * sin - to_f32(row.z) * cos),
    )
}

pub(super) fn facing(basis: Basis, forward_offset: f32) -> Vec3 {
    (front(basis, forward_offset).with_y(0.0)).normalize_or(Vec3::NEG_Z)
}

/// `Basis::get_scale` negates all three axes of a mirrored basis, which would turn a body over.
fn scale_of(basis: Basis) -> Vec3 {
    let [x, y, z] = basis.rows.map(to_core);
    let lengths = (x * x + y * y + z * z).map(|squared| round_scale(squared.sqrt()));
    match (x.dot(y.cross(z)) < 0.0, y.y < 0.0) {
        (false, _) => lengths,
        (true, false) => lengths.with_x(-lengths.x),
        (true, true) => lengths.with_y(-lengths.y),
    }
}

impl Space for Space3D {
    fn coordinates(&self) -> Coordinates {
        Coordinates {
            dimension: Dimension::Three,
            pixels_per_meter: 1.0,
        }
    }

    fn set_pixels_per_meter(&mut self, _: f32) {}

    fn read(&self, node: &NodeHandle, frame: BodyFrame) -> Option<(Pose, Vec3)> {
        let transform = match node {
            NodeHandle::ThreeD(node) if is_live(node) => node.get_global_transform(),
            _ => return None,
        };
        let pose = Pose {
            position: to_core(transform.origin) - Vec3::Y * frame.feet_depth,
            facing: facing(transform.basis, frame.forward_offset),
        };
        Some((pose, scale_of(transform.basis)))
    }

    fn gaze(&self, eye: InstanceId, forward_offset: f32) -> Option<Pose> {
        let transform = live::<Node3D>(eye)?.get_global_transform();
        Some(Pose {
            position: to_core(transform.origin),
            facing: front(transform.basis, forward_offset).normalize_or(Vec3::NEG_Z),
        })
    }

    fn place(&self, node: &mut NodeHandle, frame: BodyFrame, pose: Pose) {
        let node = match node {
            NodeHandle::ThreeD(node) if node.is_instance_valid() && !is_collapsed(frame.scale) => {
                node
            }
            _ => return,
        };
        // Scaling or mirroring a body moves its front too.
        let (sin, cos) = sin_cos(frame.forward_offset);
        let offset = Vec2::new(sin * frame.scale.x, cos * frame.scale.z).normalize();
        let back = -pose.facing;
        let sin = back.x * offset.y - back.z * offset.x;
        let cos = back.z * offset.y + back.x * offset.x;
        let basis = Basis::from_cols(
            to_engine(Vec3::new(cos, 0.0, -sin) * frame.scale.x),
            to_engine(Vec3::Y * frame.scale.y),
            to_engine(Vec3::new(sin, 0.0, cos) * frame.scale.z),
        );
        let origin = to_engine(pose.position + Vec3::Y * frame.feet_depth);
        node.set_global_transform(Transform3D::new(basis, origin));
    }

    fn shift(&self, node: &mut NodeHandle, frame: BodyFrame, position: Vec3) {
        if let NodeHandle::ThreeD(node) = node
            && node.is_instance_valid()
            && !is_collapsed(frame.scale)
        {
            node.set_global_position(to_engine(position + Vec3::Y * frame.feet_depth));
        }
    }

    fn carry(&self, node: &mut NodeHandle, shift: &Shift, turns: bool) {
        let node = match node {
            NodeHandle::ThreeD(node) if is_live(node) => node,
            _ => return,
        };
        let Transform3D { mut basis, origin } = node.get_global_transform();
        if turns {
            let [x, y, z] = [basis.col_a(), basis.col_b(), basis.col_c()]
                .map(|axis| to_engine(shift.direction(to_core(axis))));
            basis = Basis::from_cols(x, y, z);
        }
        node.set_global_transform(Transform3D::new(
            basis,
            to_engine(shift.place(to_core(origin))),
        ));
    }

    fn flip(&self, _: &mut NodeHandle, _: bool) {}

    fn aim(&self, eye: InstanceId, forward_offset: f32, direction: Vec3) {
        let Some(mut eye) = live::<Node3D>(eye) else {
            return;
        };
        let basis = eye.get_global_basis();
        let turn = (direction.xz()).angle_to(facing(basis, forward_offset).xz());
        if turn.abs() > LEAST_TURN && !is_collapsed(scale_of(basis)) {
            eye.global_rotate(Vector3::UP, to_real(turn));
        }
    }

    fn outline(&self, body: &Gd<Node>, facing: Vec3) -> Outline {
        let body = live::<Node3D>(body.instance_id());
        body.map_or_else(Outline::default, |body| outline::measure(&body, facing))
    }

    fn collider(&self, body: &Gd<Node>) -> Option<Collider> {
        let object = body.clone().try_cast::<CollisionObject3D>().ok()?;
        let rigid = body.clone().try_cast::<RigidBody3D>();
        Some(Collider {
            rid: object.get_rid(),
            mask: object.get_collision_mask(),
            is_character: object.try_cast::<CharacterBody3D>().is_ok(),
            is_loose: rigid.is_ok_and(|body| !body.is_freeze_enabled()),
        })
    }

    fn slide(&self, body: InstanceId, step: SlideMove) -> Footing {
        live(body).map_or(Footing::Air, |body| character::slide(body, step))
    }

    fn halt(&self, body: InstanceId) {
        if let Some(mut body) = live::<CharacterBody3D>(body) {
            body.set_velocity(Vector3::ZERO);
        }
    }

    fn cast(&mut self, from: Vec3, to: Vec3, mask: u32) -> Option<Hit> {
        let last = self.aim.replace((from, mask));
        if last.is_none_or(|last| last.0 != from) {
            self.ray.set_from(to_engine(from));
        }
        if last.is_none_or(|last| last.1 != mask) {
            self.ray.set_collision_mask(mask);
        }
        self.ray.set_to(to_engine(to));
        if self.physics.is_none() {
            self.physics = self.world.get_direct_space_state();
        }
        let found = self.physics.as_mut()?.intersect_ray(&self.ray);
        self.keys.read(&found, to_core)
    }

    fn ignore(&mut self, colliders: &Array<Rid>) {
        self.ray.set_exclude(colliders);
    }

    fn find_path(&mut self, from: Vec3, to: Vec3, layers: u32) -> Vec<PathPoint> {
        let mut server = NavigationServer3D::singleton();
        self.query.set_map(self.world.get_navigation_map());
        self.query.set_start_position(to_engine(from));
        self.query.set_target_position(to_engine(to));
        self.query.set_navigation_layers(layers);
        server.query_path(&self.query, &self.result);
        let types = self.result.get_path_types();
        if navigation::crosses_closed_link(types.as_slice(), || self.result.get_path_rids(), self) {
            return Vec::new();
        }
        let corners = self.result.get_path();
        navigation::mark_links(
            corners.as_slice().iter().copied().map(to_core).collect(),
            types.as_slice(),
            || self.result.get_path_rids(),
            |link| {
                let start = server.link_get_start_position(link);
                (to_core(start), to_core(server.link_get_end_position(link)))
            },
        )
    }

    fn has_ground(&self, owner: &Gd<Node>) -> bool {
        ground::exists(owner)
    }

    fn agent_of(&self, body: &Gd<Node>) -> Option<InstanceId> {
        let agent = tree::children(body).find(tree::is::<NavigationAgent3D>);
        agent.map(|agent| agent.instance_id())
    }

    fn agent(&self, agent: InstanceId) -> Option<AgentSettings> {
        live::<NavigationAgent3D>(agent).map(|agent| AgentSettings {
            layers: agent.get_navigation_layers(),
            arrival_distance: to_f32(agent.get_target_desired_distance()),
        })
    }

    fn has_own_map(&self, agent: InstanceId) -> bool {
        live::<NavigationAgent3D>(agent).is_some_and(|agent| {
            let map = agent.get_navigation_map();
            map.is_valid() && map != self.world.get_navigation_map()
        })
    }

    fn aim_agent(&self, agent: InstanceId, target: Vec3) {
        if let Some(mut agent) = live::<NavigationAgent3D>(agent) {
            agent.set_target_position(to_engine(target));
        }
    }

    fn curve(&self, path: &Gd<Node>) -> Option<Vec<CurvePoint>> {
        let path = live::<Path3D>(path.instance_id())?;
        let (curve, transform) = (path.get_curve()?, path.get_global_transform());
        let knot = |index| {
            let position = curve.get_point_position(index);
            let in_world = |handle| to_core(transform * (position + handle));
            Knot {
                before: in_world(curve.get_point_in(index)),
                position: in_world(Vector3::ZERO),
                after: in_world(curve.get_point_out(index)),
            }
        };
        let mut knots: Vec<Knot> = (0..curve.get_point_count()).map(knot).collect();
        if curve.is_closed() && knots.len() > 1 {
            knots.push(knots[0]);
        }
        Some(trace_curve(&knots))
    }

    fn volume(&self, area: &Gd<Node>) -> Option<Volume> {
        shapes::volume(&live(area.instance_id())?)
    }
}
