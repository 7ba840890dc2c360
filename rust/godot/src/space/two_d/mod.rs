//! A 2D world, seen from above.

mod ground;
mod outline;
mod shapes;

use godot::classes::character_body_2d::MotionMode;
use godot::classes::{
    CharacterBody2D, CollisionObject2D, NavigationAgent2D, NavigationPathQueryParameters2D,
    NavigationPathQueryResult2D, NavigationServer2D, Path2D, PhysicsRayQueryParameters2D,
    PhysicsServer2D, RigidBody2D, World2D,
};
use godot::prelude::*;
use squad_ai_core::{PathPoint, Pose, Shift, Vec3};

use super::handle::is_live;
use super::{
    AgentSettings, BodyFrame, Collider, Coordinates, CurvePoint, Dimension, Footing, Hit, HitKeys,
    Knot, NodeHandle, Outline, SlideMove, Space, Volume, is_collapsed, live, navigation,
    round_scale, trace_curve,
};
use crate::precision::{on_ground, to_f32, to_real, vector2};
use crate::settings::DirectorConfig;
use crate::tree;

pub struct Space2D {
    world: Gd<World2D>,
    coordinates: Coordinates,
    ray: Gd<PhysicsRayQueryParameters2D>,
    keys: HitKeys,
    query: Gd<NavigationPathQueryParameters2D>,
    result: Gd<NavigationPathQueryResult2D>,
}

impl Space2D {
    pub fn new(world: InstanceId) -> Self {
        let mut ray = PhysicsRayQueryParameters2D::new_gd();
        ray.set_hit_from_inside(true);
        let mut query = NavigationPathQueryParameters2D::new_gd();
        // The default limit cuts searches short on a large map, and the engine prints an error.
        query.set_path_search_max_polygons(0);
        Self {
            world: Gd::from_instance_id(world),
            coordinates: Coordinates {
                dimension: Dimension::Two,
                pixels_per_meter: DirectorConfig::default().pixels_per_meter,
            },
            ray,
            keys: HitKeys::new(),
            query,
            result: NavigationPathQueryResult2D::new_gd(),
        }
    }
}

pub(super) fn facing(transform: Transform2D, forward_offset: f32) -> Vec3 {
    let offset = forward_offset * to_f32(transform.determinant().signum());
    let (sin, cos) = (to_f32(transform.a.y.atan2(transform.a.x)) + offset).sin_cos();
    Vec3::new(cos, 0.0, sin)
}

impl Space for Space2D {
    fn coordinates(&self) -> Coordinates {
        self.coordinates
    }

    fn set_pixels_per_meter(&mut self, pixels_per_meter: f32) {
        self.coordinates.pixels_per_meter = pixels_per_meter;
    }

    fn read(&self, node: &NodeHandle, frame: BodyFrame) -> Option<(Pose, Vec3)> {
        let transform = match node {
            NodeHandle::TwoD(node) if is_live(node) => node.get_global_transform(),
            _ => return None,
        };
        let pose = Pose {
            position: self.coordinates.to_metres(transform.origin),
            facing: facing(transform, frame.forward_offset),
        };
        let scale = transform.scale();
        Some((pose, on_ground(scale).with_y(1.0).map(round_scale)))
    }

    fn gaze(&self, eye: InstanceId, forward_offset: f32) -> Option<Pose> {
        let frame = BodyFrame {
            forward_offset,
            ..BodyFrame::EXACT
        };
        self.pose(eye, frame)
    }

    fn place(&self, node: &mut NodeHandle, frame: BodyFrame, pose: Pose) {
        let node = match node {
            NodeHandle::TwoD(node) if node.is_instance_valid() && !is_collapsed(frame.scale) => {
                node
            }
            _ => return,
        };
        node.set_global_transform(Transform2D::from_angle_scale_skew_origin(
            to_real(
                pose.facing.z.atan2(pose.facing.x) - frame.forward_offset * frame.scale.z.signum(),
            ),
            vector2(frame.scale.x, frame.scale.z),
            0.0,
            self.coordinates.to_pixels(pose.position),
        ));
    }

    fn shift(&self, node: &mut NodeHandle, _: BodyFrame, position: Vec3) {
        if let NodeHandle::TwoD(node) = node
            && node.is_instance_valid()
        {
            node.set_global_position(self.coordinates.to_pixels(position));
        }
    }

    fn carry(&self, node: &mut NodeHandle, shift: &Shift, turns: bool) {
        let node = match node {
            NodeHandle::TwoD(node) if is_live(node) => node,
            _ => return,
        };
        let (mut transform, coordinates) = (node.get_global_transform(), self.coordinates);
        transform.origin =
            coordinates.to_pixels(shift.place(coordinates.to_metres(transform.origin)));
        if turns {
            [transform.a, transform.b] = [transform.a, transform.b]
                .map(|axis| coordinates.to_pixels(shift.direction(coordinates.to_metres(axis))));
        }
        node.set_global_transform(transform);
    }

    fn flip(&self, node: &mut NodeHandle, leftward: bool) {
        let node = match node {
            NodeHandle::TwoD(node) if is_live(node) => node,
            _ => return,
        };
        let transform = node.get_global_transform();
        if (transform.a.x < 0.0) != leftward && transform.a.x != 0.0 {
            node.set_global_transform(transform.scaled_local(Vector2::new(-1.0, 1.0)));
        }
    }

    fn aim(&self, eye: InstanceId, forward_offset: f32, direction: Vec3) {
        let mut frame = BodyFrame {
            forward_offset,
            ..BodyFrame::EXACT
        };
        if let Some(mut eye) = NodeHandle::of(eye)
            && let Some((mut pose, scale)) = self.read(&eye, frame)
            && !pose.facing.abs_diff_eq(direction, 1e-3)
        {
            (frame.scale, pose.facing) = (scale, direction);
            self.place(&mut eye, frame, pose);
        }
    }

    fn outline(&self, body: &Gd<Node>, facing: Vec3) -> Outline {
        let body = live::<CollisionObject2D>(body.instance_id());
        (body.and_then(|body| outline::measure(&body, facing, self.coordinates)))
            .unwrap_or_default()
    }

    fn collider(&self, body: &Gd<Node>) -> Option<Collider> {
        let object = body.clone().try_cast::<CollisionObject2D>().ok()?;
        let rigid = body.clone().try_cast::<RigidBody2D>();
        Some(Collider {
            rid: object.get_rid(),
            mask: object.get_collision_mask(),
            is_character: object.try_cast::<CharacterBody2D>().is_ok(),
            is_loose: rigid.is_ok_and(|body| !body.is_freeze_enabled()),
        })
    }

    fn slide(&self, body: InstanceId, step: SlideMove) -> Footing {
        // Disabling a body's processing takes it out of physics.
        let is_in_physics = |body: &Gd<CharacterBody2D>| {
            (PhysicsServer2D::singleton().body_get_space(body.get_rid())).is_valid()
        };
        if let Some(mut body) = live(body).filter(is_in_physics) {
            // The default mode would take every northward face for a floor, and cling to it.
            body.set_motion_mode(MotionMode::FLOATING);
            body.set_velocity(self.coordinates.to_pixels(step.velocity));
            body.move_and_slide();
        }
        Footing::Floor
    }

    fn halt(&self, body: InstanceId) {
        if let Some(mut body) = live::<CharacterBody2D>(body) {
            body.set_velocity(Vector2::ZERO);
        }
    }

    fn cast(&mut self, from: Vec3, to: Vec3, mask: u32) -> Option<Hit> {
        let (start, end) = (
            self.coordinates.to_pixels(from),
            self.coordinates.to_pixels(to),
        );
        if start == end {
            return (from.y > 0.0 && to.y < 0.0).then_some(Hit {
                position: from.with_y(0.0),
                normal: Vec3::Y,
                rid: Rid::Invalid,
                collider: None,
            });
        }
        self.ray.set_from(start);
        self.ray.set_to(end);
        self.ray.set_collision_mask(mask);
        let found = self
            .world
            .get_direct_space_state()?
            .intersect_ray(&self.ray);
        (self.keys).read(&found, |pixels| self.coordinates.to_metres(pixels))
    }

    fn ignore(&mut self, colliders: &Array<Rid>) {
        self.ray.set_exclude(colliders);
    }

    fn find_path(&mut self, from: Vec3, to: Vec3, layers: u32) -> Vec<PathPoint> {
        let mut server = NavigationServer2D::singleton();
        let coordinates = self.coordinates;
        self.query.set_map(self.world.get_navigation_map());
        self.query.set_start_position(coordinates.to_pixels(from));
        self.query.set_target_position(coordinates.to_pixels(to));
        self.query.set_navigation_layers(layers);
        server.query_path(&self.query, &self.result);
        let types = self.result.get_path_types();
        if navigation::crosses_closed_link(types.as_slice(), || self.result.get_path_rids(), self) {
            return Vec::new();
        }
        let corners = self.result.get_path();
        navigation::mark_links(
            (corners.as_slice().iter().map(|&p| coordinates.to_metres(p))).collect(),
            types.as_slice(),
            || self.result.get_path_rids(),
            |link| {
                let start = coordinates.to_metres(server.link_get_start_position(link));
                (
                    start,
                    coordinates.to_metres(server.link_get_end_position(link)),
                )
            },
        )
    }

    fn has_ground(&self, owner: &Gd<Node>) -> bool {
        ground::exists(owner)
    }

    fn agent_of(&self, body: &Gd<Node>) -> Option<InstanceId> {
        let agent = tree::children(body).find(tree::is::<NavigationAgent2D>);
        agent.map(|agent| agent.instance_id())
    }

    fn agent(&self, agent: InstanceId) -> Option<AgentSettings> {
        live::<NavigationAgent2D>(agent).map(|agent| AgentSettings {
            layers: agent.get_navigation_layers(),
            arrival_distance: to_f32(agent.get_target_desired_distance())
                / self.coordinates.pixels_per_meter,
        })
    }

    fn has_own_map(&self, agent: InstanceId) -> bool {
        live::<NavigationAgent2D>(agent).is_some_and(|agent| {
            let map = agent.get_navigation_map();
            map.is_valid() && map != self.world.get_navigation_map()
        })
    }

    fn aim_agent(&self, agent: InstanceId, target: Vec3) {
        if let Some(mut agent) = live::<NavigationAgent2D>(agent) {
            agent.set_target_position(self.coordinates.to_pixels(target));
        }
    }

    fn curve(&self, path: &Gd<Node>) -> Option<Vec<CurvePoint>> {
        let path = live::<Path2D>(path.instance_id())?;
        let (curve, transform) = (path.get_curve()?, path.get_global_transform());
        let knot = |index| {
            let position = curve.get_point_position(index);
            let in_world = |handle| self.coordinates.to_metres(transform * (position + handle));
            Knot {
                before: in_world(curve.get_point_in(index)),
                position: in_world(Vector2::ZERO),
                after: in_world(curve.get_point_out(index)),
            }
        };
        let knots: Vec<Knot> = (0..curve.get_point_count()).map(knot).collect();
        Some(trace_curve(&knots))
    }

    fn volume(&self, area: &Gd<Node>) -> Option<Volume> {
        shapes::volume(&live(area.instance_id())?, self.coordinates)
    }
}
