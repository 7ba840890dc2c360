//! What is drawn over a scene in the editor, as lines and labels in the core's frame.

use std::f32::consts::TAU;

use godot::prelude::*;
use squad_ai_core::glam::Quat;
use squad_ai_core::{DebugShape, FixtureKind, Pose, Rank, Role, TargetKind, Vec3};

use crate::checks::SceneInfo;
use crate::mistakes::Warnings;
use crate::settings::{Config, SoldierConfig, TargetConfig, TriggerConfig};
use crate::space::BodyFrame;
use crate::{member, scene};

const SIGHT: Color = Color::from_rgba(1.0, 0.87, 0.35, 0.9);
/// Not blue, in which the editor draws the navigation mesh.
const ROUTE: Color = Color::from_rgb(1.0, 0.45, 0.75);
const COMMAND: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.7);
const OBJECTIVE: Color = Color::from_rgb(0.45, 1.0, 0.55);
const JAMMING: Color = Color::from_rgb(0.85, 0.5, 1.0);
const THREAT: Color = Color::from_rgb(1.0, 0.4, 0.35);
const ARC_SEGMENTS: u8 = 40;
const ARROW_SIZE: f32 = 0.45;
/// Lines of command run between men's chests, clear of the routes at their feet.
const CHEST: Vec3 = Vec3::new(0.0, 1.3, 0.0);

/// Sight cones and tethers would swamp a level, so they show only on and below `selection`.
pub fn shapes(info: &SceneInfo, members: &[Gd<Node>], selection: &[Gd<Node>]) -> Vec<DebugShape> {
    let mut gizmos = Gizmos::default();
    for member in members {
        let Some(config) = member::config_of(member) else {
            continue;
        };
        let body = scene::body_or_area(member, &config);
        let is_selected = (selection.iter()).any(|it| it == member || Some(it) == body.as_ref());
        let is_chosen = is_selected || selection.iter().any(|it| it.is_ancestor_of(member));
        let place = body.as_ref().and_then(|body| info.pose(body));
        match (config, body.zip(place)) {
            (Config::Soldier(config), Some((body, _))) => {
                // A squad's cones nearly coincide, so its leader's stands for them all.
                let is_follower = config.rank == Rank::Private
                    && !config.stay_at_post
                    && scene::superior_of(member, config.superior).is_some();
                let shows_sight = is_selected || (is_chosen && !is_follower);
                gizmos.rank(info, member, &body, *config, shows_sight);
            }
            (Config::Trigger(config), Some((area, _))) => {
                gizmos.trigger(info, member, &area, &config, is_chosen);
            }
            (Config::Target(config), Some((_, pose))) => gizmos.target(&config, pose),
            (Config::Jammer(config), Some((_, pose))) => {
                gizmos.circle(pose.position, config.radius, JAMMING);
            }
            (Config::Fixture(config), Some((_, pose))) => {
                let label = match config.kind {
                    FixtureKind::HidingPlace { .. } => "hiding place",
                    FixtureKind::Evidence { .. } => "evidence",
                    FixtureKind::Alarm { .. } => "alarm",
                    FixtureKind::Pastime { .. } => "pastime",
                };
                gizmos.spot(pose.position, label.into());
                if is_chosen {
                    gizmos.circle(pose.position, config.reach, JAMMING);
                }
            }
            (Config::Cover(_), Some((_, pose))) => gizmos.spot(pose.position, "cover".into()),
            _ => {}
        }
    }
    gizmos.shapes
}

#[derive(Default)]
struct Gizmos {
    shapes: Vec<DebugShape>,
}

impl Gizmos {
    fn rank(
        &mut self,
        info: &SceneInfo,
        rank: &Gd<Node>,
        body: &Gd<Node>,
        config: SoldierConfig,
        shows_sight: bool,
    ) {
        let frame = BodyFrame {
            feet_depth: info.space.outline(body, Vec3::NEG_Z).feet_depth,
            forward_offset: config.forward_offset_degrees.to_radians(),
            ..BodyFrame::EXACT
        };
        let Some(pose) = info.space.pose(body.instance_id(), frame) else {
            return;
        };
        let officer = scene::superior_of(rank, config.superior);
        if let Some(officer) = officer.and_then(|officer| info.position(&officer)) {
            self.arrow(officer + CHEST, pose.position + CHEST, COMMAND);
        }
        let mut patrol = info.route(config.patrol_route);
        if config.back_and_forth {
            let return_trip = patrol.iter().rev().skip(1).copied().collect::<Vec<_>>();
            patrol.extend(return_trip);
        } else {
            patrol.extend(patrol.first().copied());
        }
        self.arrows(&patrol, ROUTE);
        let own = &config.inheritable;
        if let Some(goal) = (own.objective.node()).and_then(|goal| info.position(&goal)) {
            let stops = [
                vec![pose.position],
                info.route(own.objective_route),
                vec![goal],
            ];
            self.arrows(&stops.concat(), OBJECTIVE);
        }
        if shows_sight {
            let profile = scene::inherited(rank, &config).profile_values();
            let side_range = profile.sight_range * profile.peripheral_acuity;
            self.cone(
                pose,
                profile.sight_range,
                profile.focus_angle_degrees,
                SIGHT,
            );
            self.cone(
                pose,
                side_range,
                profile.peripheral_angle_degrees,
                SIGHT.with_alpha(0.4),
            );
        }
    }

    fn target(&mut self, config: &TargetConfig, pose: Pose) {
        let facing =
            Quat::from_rotation_y(config.forward_offset_degrees.to_radians()) * pose.facing;
        match config.kind {
            Some(TargetKind::Turret { range, arc_degrees }) => {
                self.cone(Pose { facing, ..pose }, range, arc_degrees, THREAT);
            }
            Some(TargetKind::Obstacle { width }) => {
                let half = facing.cross(Vec3::Y) * width / 2.0;
                self.line(pose.position - half, pose.position + half, THREAT);
            }
            Some(TargetKind::Mobile) | None => {}
        }
    }

    /// Numbers each slot at its post, in the order that the slots are filled.
    fn trigger(
        &mut self,
        info: &SceneInfo,
        trigger: &Gd<Node>,
        area: &Gd<Node>,
        config: &TriggerConfig,
        is_chosen: bool,
    ) {
        let Some(volume) = info.space.volume(area) else {
            return;
        };
        let centre = volume
            .centre
            .with_y(volume.bottom.max(volume.centre.y - 1.0));
        let (primary, secondaries) = config.roles(&Warnings::silent());
        let bare = Role {
            tether: 0.0,
            ..Role::default()
        };
        let roles = std::iter::once(primary.unwrap_or(bare)).chain(secondaries);
        for (slot, role) in roles.enumerate() {
            let anchor = |path: &String| trigger.get_node_or_null(&NodePath::from(path));
            let steps =
                (role.steps.iter()).filter(|step| step.kind != squad_ai_core::StepKind::Face);
            let stops: Vec<Vec3> = (steps.filter_map(|step| anchor(&step.anchor)))
                .filter_map(|anchor| info.position(&anchor))
                .collect();
            let post = stops.last().copied().unwrap_or(centre);
            self.arrows(&stops, OBJECTIVE);
            let name = match slot {
                0 => "primary".into(),
                _ if role.pinned => format!("slot {slot}, pinned"),
                _ => format!("slot {slot}"),
            };
            self.spot(post, name);
            if is_chosen && role.may_fight && role.tether > 0.0 {
                self.circle(post, role.tether, OBJECTIVE.with_alpha(0.4));
            }
        }
        if let Some(next) = (config.next_objective.node()).and_then(|next| info.position(&next)) {
            self.arrow(centre, next, OBJECTIVE);
        }
    }

    fn arrows(&mut self, stops: &[Vec3], color: Color) {
        for leg in stops.windows(2) {
            self.arrow(leg[0], leg[1], color);
        }
    }

    /// A line with a head past its middle, so that the heads of opposite arrows do not meet.
    fn arrow(&mut self, from: Vec3, to: Vec3, color: Color) {
        let Some(along) = (to - from).try_normalize() else {
            return;
        };
        let (tip, aside) = (from.lerp(to, 0.6), along.cross(Vec3::Y) * 0.5);
        self.line(from, to, color);
        for aside in [aside, -aside] {
            self.line(tip, tip + (aside - along) * ARROW_SIZE, color);
        }
    }

    fn cone(&mut self, pose: Pose, range: f32, degrees: f32, color: Color) {
        let ends = self.arc(
            pose.position,
            pose.facing * range,
            degrees.to_radians(),
            color,
        );
        for end in ends {
            self.line(pose.position, end, color);
        }
    }

    fn circle(&mut self, centre: Vec3, radius: f32, color: Color) {
        self.arc(centre, Vec3::X * radius, TAU, color);
    }

    /// An arc about the direction `middle`. Gives its two ends.
    fn arc(&mut self, centre: Vec3, middle: Vec3, width: f32, color: Color) -> [Vec3; 2] {
        let point = |index: u8| {
            let turn = (f32::from(index) / f32::from(ARC_SEGMENTS) - 0.5) * width;
            centre + Quat::from_rotation_y(turn) * middle
        };
        for index in 0..ARC_SEGMENTS {
            self.line(point(index), point(index + 1), color);
        }
        [point(0), point(ARC_SEGMENTS)]
    }

    /// A place for one man to stand.
    fn spot(&mut self, position: Vec3, text: String) {
        self.circle(position, 0.4, OBJECTIVE);
        let colour = channels(OBJECTIVE);
        self.shapes.push(DebugShape::Label {
            position,
            text,
            colour,
        });
    }

    fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        let colour = channels(color);
        self.shapes.push(DebugShape::Line { from, to, colour });
    }
}

fn channels(Color { r, g, b, a }: Color) -> [f32; 4] {
    [r, g, b, a]
}
