//! From a game's calls to the simulation's commands.

use godot::prelude::*;
use squad_ai_core::{BarkCue, Command, Order, Remark, Simulation, UnitId, Vec3};

use super::bodies::Bodies;
use super::directives;
use super::directory::Directory;
use super::factions::Factions;
use super::level::Level;
use super::links::link_id;
use crate::calls::{Call, Forgery, Sighting, Steering};
use crate::mistakes::{Mistake, Warnings};
use crate::reply::Reply;
use crate::settings::{Life, Speech, VisibleState};
use crate::space::Space;
use crate::{scene, tree};

/// What a call comes to. Most are commands; the rest change what the world holds.
pub enum Effect {
    Command(Command),
    /// A command whose answer a script is waiting for.
    Question(Command, UnitId, Reply),
    /// It counts only if the behaviour that gave it is running.
    Steer(Steering),
    Forge(Forgery),
    Life(Life),
    Reset,
    Show(VisibleState),
    RootMotion(f32),
    Say(Remark),
    ShowSpeeches(Vec<Speech>),
}

#[derive(Default)]
pub struct Calls {
    pending: Vec<(InstanceId, Call)>,
    /// Units under `order_follow`, and the nodes that they follow.
    followers: Vec<(UnitId, InstanceId)>,
    warnings: Warnings,
}

impl Calls {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn post(&mut self, id: InstanceId, call: Call) {
        self.pending.push((id, call));
    }

    pub fn take_pending(&mut self) -> Vec<(InstanceId, Call)> {
        std::mem::take(&mut self.pending)
    }

    pub fn retain(&mut self, keep: impl Fn(InstanceId) -> bool) {
        self.pending.retain(|&(id, _)| keep(id));
    }

    /// `None` for a call that is mistaken, must wait, or is about something that has gone.
    pub fn translate(
        &mut self,
        id: InstanceId,
        call: Call,
        directory: Directory,
        level: &mut Level,
        factions: &mut Factions,
    ) -> Option<Effect> {
        let soldier = directory.roster.get(id);
        if call.needs_unit() && soldier.is_some_and(|soldier| soldier.is_puppet()) {
            self.warnings.warn(id, Mistake::NotAuthority);
            return None;
        }
        if call.needs_unit() && directory.roster.unit_of(id).is_none() {
            // He has no body yet. It waits for him, and of his orders only the latest.
            let is_replaced =
                |(other, old): &(_, Call)| *other == id && old.is_order() && call.is_order();
            self.pending.retain(|old| !is_replaced(old));
            self.post(id, call);
            return None;
        }
        let effect = self.effect(id, call, directory, level, factions);
        effect
            .map_err(|mistake| self.warnings.warn(id, mistake))
            .ok()?
    }

    fn effect(
        &mut self,
        id: InstanceId,
        call: Call,
        directory: Directory,
        level: &mut Level,
        factions: &mut Factions,
    ) -> Result<Option<Effect>, Mistake> {
        let (coordinates, bodies) = (level.coordinates(), directory.bodies);
        let (unit, body) = (directory.roster.unit_of(id), bodies.of_owner(id));
        let command = match call {
            Call::Life(life) => return Ok(Some(Effect::Life(life))),
            Call::Reset => return Ok(Some(Effect::Reset)),
            Call::Forge(forgery) => return Ok(Some(Effect::Forge(forgery))),
            Call::Show(state) => return Ok(Some(Effect::Show(state))),
            Call::Steer(steering) => return Ok(Some(Effect::Steer(steering))),
            Call::RootMotion(speed) => return Ok(Some(Effect::RootMotion(speed))),
            Call::Say { speaker, cue } => {
                return Ok(remark(speaker, &cue, directory)?.map(Effect::Say));
            }
            Call::ShowSpeeches(speeches) => return Ok(Some(Effect::ShowSpeeches(speeches))),
            Call::Direct(directive) => match unit {
                Some(unit) => {
                    return directives::translate(
                        (id, unit),
                        directive,
                        directory,
                        level,
                        &self.warnings,
                    );
                }
                None => None,
            },
            Call::Claim(claim) => unit.map(|unit| Command::Claim { unit, claim }),
            Call::SetAlertLevel { faction, level } => Some(Command::SetAlertLevel {
                faction: factions.number(&faction),
                level: directives::amount(level, "set_alert_level", "level")?,
            }),
            Call::GoTo(place) => {
                let order = Order::GoTo(coordinates.position(place, "order_goto")?);
                self.order(unit, Some(order), None)
            }
            Call::Attack(place) => {
                let order = Order::Attack(coordinates.position(place, "order_attack")?);
                self.order(unit, Some(order), None)
            }
            // It is nobody's mistake if the node was freed, or lost its body, since the call.
            Call::Follow(Some(node)) if has_vanished(node, directory) => None,
            Call::Follow(node) => {
                let followed = node.and_then(tree::node).and_then(scene::spatial_node);
                let followed = followed.map(|node| node.instance_id());
                let position = followed.and_then(|node| position_of(node, bodies, level.space()));
                let mistake = Mistake::WrongNode("order_follow", "node", "a Node2D or Node3D");
                self.order(
                    unit,
                    Some(Order::Follow(position.ok_or(mistake)?)),
                    followed,
                )
            }
            Call::Hold => self.order(unit, Some(Order::Hold), None),
            Call::ClearOrders => self.order(unit, None, None),
            Call::Shot => body.map(|body| Command::Shot { body }),
            Call::ShotAt {
                attacker,
                from,
                is_hit,
            } => {
                let attacker = attacker.and_then(|attacker| bodies.find(attacker));
                let from = from.and_then(|from| coordinates.position(from, "report_hit").ok());
                unit.map(|unit| match is_hit {
                    true => Command::Hit {
                        unit,
                        attacker,
                        from,
                    },
                    false => Command::NearMiss {
                        unit,
                        attacker,
                        from,
                    },
                })
            }
            Call::Danger {
                place,
                radius,
                duration,
            } => Some(Command::Hazard {
                position: coordinates.position(place, "report_danger")?,
                radius: checked_radius(radius, "report_danger")?,
                duration: directives::amount(duration, "report_danger", "duration")?,
            }),
            Call::FinishAction { succeeded } => {
                unit.map(|unit| Command::FinishAction { unit, succeeded })
            }
            Call::FinishMove { arrived } => unit.map(|unit| Command::FinishMove { unit, arrived }),
            // It is nobody's mistake if he was freed since the call.
            Call::FinishCrossing {
                unit: Some(node), ..
            } if !node.lookup_validity() => None,
            Call::FinishCrossing { unit, succeeded } => {
                let rank = unit
                    .and_then(tree::node)
                    .and_then(|node| scene::rank_for(&node));
                let rank = rank.ok_or(Mistake::WrongNode("finish_crossing", "unit", "a rank"))?;
                (directory.roster.unit_of(rank.instance_id())).map(|unit| Command::FinishCrossing {
                    unit,
                    link: link_id(id),
                    succeeded,
                })
            }
            Call::OwnNoise { radius } => {
                let radius = checked_radius(radius, "make_noise")?;
                let pose = body.and_then(|body| bodies.pose(body));
                pose.map(|pose| Command::Noise {
                    position: pose.position,
                    elevation: level.elevation(pose.position),
                    radius,
                    source: body,
                })
            }
            Call::Noise { place, radius } => {
                let position = coordinates.position(place, "report_noise")?;
                Some(Command::Noise {
                    position,
                    radius: checked_radius(radius, "report_noise")?,
                    elevation: level.elevation(position),
                    source: None,
                })
            }
            Call::ThrownNoise {
                place,
                radius,
                from,
            } => {
                const METHOD: &str = "report_thrown_noise";
                let position = coordinates.position(place, METHOD)?;
                Some(Command::ThrownNoise {
                    position,
                    radius: checked_radius(radius, METHOD)?,
                    elevation: level.elevation(position),
                    travel: position - coordinates.position(from, METHOD)?,
                })
            }
            Call::Sighting(report) => Some(sighting(report, directory, level)?),
            Call::SetHostile { a, b, hostile } => Some(Command::SetHostile {
                a: factions.number(&a),
                b: factions.number(&b),
                hostile,
            }),
            Call::ResetObjective => (directory.objectives.id_of(id))
                .map(|objective| Command::ResetObjective { objective }),
        };
        Ok(command.map(Effect::Command))
    }

    fn order(
        &mut self,
        unit: Option<UnitId>,
        order: Option<Order>,
        followed: Option<InstanceId>,
    ) -> Option<Command> {
        let unit = unit?;
        self.followers.retain(|(follower, _)| *follower != unit);
        self.followers.extend(followed.map(|node| (unit, node)));
        Some(Command::Order { unit, order })
    }

    /// Tells each follower where his node is now. If it is freed, he stays where it last was.
    pub fn update_followers(
        &mut self,
        bodies: &Bodies,
        space: &dyn Space,
        simulation: &mut Simulation,
    ) {
        self.followers.retain(|&(unit, node)| {
            if let Some(position) = position_of(node, bodies, space) {
                let body = bodies.of_node(node);
                simulation.apply(Command::MoveFollowed {
                    unit,
                    position,
                    body,
                });
            } else if !node.lookup_validity() {
                simulation.apply(Command::LoseFollowed { unit });
            }
            node.lookup_validity() && simulation.status(unit).is_some()
        });
    }
}

fn sighting(report: Sighting, directory: Directory, level: &mut Level) -> Result<Command, Mistake> {
    const METHOD: &str = "report_sighting";
    let body = |node| {
        let mistake = Mistake::WrongNode(METHOD, "target_body", "a rank's or a target's body");
        directory.bodies.find(node).ok_or(mistake)
    };
    let unit = |node| {
        let rank = tree::node(node).and_then(|node| scene::rank_for(&node));
        let unit = rank.and_then(|rank| directory.roster.unit_of(rank.instance_id()));
        unit.ok_or(Mistake::WrongNode(METHOD, "recipient", "a rank"))
    };
    // One that was freed after the call leaves only a place.
    let target = report.target.filter(|target| target.lookup_validity());
    let position = level.coordinates().position(report.place, METHOD)?;
    Ok(Command::Sighting {
        position,
        target: target.map(body).transpose()?,
        recipient: report.recipient.map(unit).transpose()?,
        elevation: level.elevation(position),
        confirmed: report.confirmed,
    })
}

/// A remark of the game's own, about where the speaker stands.
fn remark(
    speaker: Option<InstanceId>,
    cue: &str,
    directory: Directory,
) -> Result<Option<Remark>, Mistake> {
    if speaker.is_some_and(|it| !it.lookup_validity()) {
        return Ok(None);
    }
    let rank = speaker
        .and_then(tree::node)
        .and_then(|node| scene::rank_for(&node));
    let rank = rank
        .ok_or(Mistake::WrongNode("say", "speaker", "a rank"))?
        .instance_id();
    let pose = (directory.bodies.of_owner(rank)).and_then(|body| directory.bodies.pose(body));
    let unit = directory.roster.unit_of(rank);
    Ok(unit.map(|unit| Remark::new(BarkCue::named(cue), unit, pose.map(|it| it.position))))
}

fn has_vanished(node: InstanceId, directory: Directory) -> bool {
    let had_body = (directory.roster.get(node)).is_some_and(|soldier| soldier.has_had_body());
    tree::live_node(node).is_none() || had_body && directory.bodies.of_owner(node).is_none()
}

/// Where a node stands: a body's feet, or else its origin.
fn position_of(node: InstanceId, bodies: &Bodies, space: &dyn Space) -> Option<Vec3> {
    let pose = bodies.of_node(node).and_then(|body| bodies.pose(body));
    Some(pose.or_else(|| space.finite_pose(node))?.position)
}

fn checked_radius(radius: f32, method: &'static str) -> Result<f32, Mistake> {
    let is_valid = radius.is_finite() && radius >= 0.0;
    is_valid.then_some(radius).ok_or(Mistake::BadRadius(method))
}
