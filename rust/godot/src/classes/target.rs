//! Something for soldiers to notice that is not a soldier.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use squad_ai_core::TargetKind;

use super::WorldLink;
use crate::calls::Call;
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Appeal, Config, Life, TargetConfig};
use crate::{checks, threads};

/// Lets soldiers perceive and attack a body: the player, a turret, a force field.
///
/// Add it as a child of the body. A body that a rank drives is a target already.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAITarget {
    /// The Node2D or Node3D that is perceived. If unset, the parent.
    #[export]
    body: Watched<NodeRef>,
    /// Its side. Different factions are hostile unless a SquadAIDirector says otherwise.
    #[export]
    faction: Watched<StringName>,
    /// What sort of target it is, which decides who bothers with it: one of the KIND constants.
    #[export(enum = (Mobile = 0, Turret = 1, Obstacle = 2))]
    kind: Watched<i32>,
    /// While false, soldiers treat it as if it were not there.
    #[export]
    enabled: Watched<bool>,

    /// How much soldiers prefer it to other enemies. At 2 it counts as half as far off.
    #[export(range = (0.0, 100.0, 0.01, or_greater))]
    target_priority: Watched<f32>,
    /// The height in metres at which soldiers aim. At 0 they aim at its chest.
    #[export(range = (0.0, 20.0, 0.01, suffix = "m"))]
    target_aim_height: Watched<f32>,

    /// Light, stance and disguise: at 0 it cannot be seen, and at 1 it is in plain view.
    #[export_group(name = "Appearance")]
    #[export(range = (0.0, 1.0, 0.01))]
    visibility: Watched<f32>,
    /// Its height in metres. Lower it to crouch behind cover.
    #[export(range = (0.1, 20.0, 0.01, suffix = "m"))]
    height: Watched<f32>,
    /// An obstacle's extent across its facing, in metres.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m"))]
    width: Watched<f32>,
    /// How far its front is turned from -Z in 3D, or from +X in 2D.
    #[export(range = (-180.0, 180.0, 0.1, degrees))]
    forward_offset_degrees: Watched<f32>,
    /// Whether its corpse is where nobody will find it. Only its own side heeds the corpse.
    #[export]
    corpse_hidden: Watched<bool>,
    /// How far `report_shot` is heard, in metres. Lower it for a silenced weapon.
    #[export(range = (0.0, 500.0, 0.1, suffix = "m"))]
    reported_shot_radius: Watched<f32>,

    /// How far a turret shoots, in metres.
    #[export_group(name = "Turret")]
    #[export(range = (0.0, 500.0, 0.1, suffix = "m"))]
    threat_range: Watched<f32>,
    /// Full width of a turret's field of fire, about its facing.
    #[export(range = (0.0, 360.0, 0.1, degrees))]
    threat_arc_degrees: Watched<f32>,

    /// What `explain` calls it. If empty, the body's name.
    #[export_group(name = "Identity")]
    #[export]
    callsign: Watched<GString>,
    /// Its name in saved games, which must be the same in every run. If empty, its node path.
    #[export]
    save_id: Watched<GString>,

    link: WorldLink,
    base: Base<Node>,
}

#[godot_api]
impl SquadAITarget {
    /// A player or a creature: reported, chased and searched for. It never blocks sight.
    #[constant]
    const KIND_MOBILE: i32 = 0;
    /// Attacked only by those whom it covers or has hit.
    #[constant]
    const KIND_TURRET: i32 = 1;
    /// Attacked only by those whose way it blocks.
    #[constant]
    const KIND_OBSTACLE: i32 = 2;

    /// Makes a noise where the body stands, which its enemies hear within `radius` metres.
    /// Walls muffle it.
    #[func(gd_self)]
    fn make_noise(this: Gd<Self>, radius: f32) {
        threads::call(&this, "make_noise", |target| {
            target.link.send(Call::OwnNoise { radius })
        });
    }

    /// Says that it has fired a weapon, which is heard within `reported_shot_radius` and shows it
    /// for a second.
    #[func(gd_self)]
    fn report_shot(this: Gd<Self>) {
        threads::call(&this, "report_shot", |target| target.link.send(Call::Shot));
    }

    /// Says that it has died or been destroyed. Soldiers learn of it only by seeing it,
    /// unless it is their `objective`.
    #[func(gd_self)]
    fn report_death(this: Gd<Self>) {
        threads::call(&this, "report_death", |target| {
            target.link.change_life(Life::Dead)
        });
    }

    /// Makes it a new, living target that nobody knows of: a player who respawns, or one from a
    /// pool.
    #[func(gd_self)]
    fn reset(this: Gd<Self>) {
        threads::call(&this, "reset", |target| target.link.reset());
    }

    /// The fullest sight meter that any enemy has on it, from 0 to 1, for a HUD.
    #[func(gd_self)]
    fn get_detection(this: Gd<Self>) -> f32 {
        threads::call(&this, "get_detection", |target| {
            let detection = target.link.ask(|world, id| world.detection_of(id));
            detection.unwrap_or(0.0)
        })
    }
}

#[godot_api]
impl INode for SquadAITarget {
    fn init(base: Base<Node>) -> Self {
        let link = WorldLink::new(&base);
        let edits = link.revision();
        Self {
            body: edits.node(),
            faction: edits.property(TargetConfig::DEFAULT_FACTION.into()),
            save_id: edits.property(GString::new()),
            callsign: edits.property(GString::new()),
            kind: edits.property(Self::KIND_MOBILE),
            enabled: edits.property(true),
            target_priority: edits.property(1.0),
            target_aim_height: edits.property(0.0),
            visibility: edits.property(1.0),
            height: edits.property(1.8),
            width: edits.property(0.0),
            forward_offset_degrees: edits.property(0.0),
            corpse_hidden: edits.property(false),
            reported_shot_radius: edits.property(30.0),
            threat_range: edits.property(15.0),
            threat_arc_degrees: edits.property(90.0),
            link,
            base,
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        checks::warnings_for(self.link.node())
    }

    #[func(gd_self)]
    fn on_get(this: Gd<Self>, property: StringName) -> Option<Variant> {
        threads::read_property(this, &property)
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.link.notify(what);
    }
}

#[godot_dyn]
impl Member for SquadAITarget {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Target(TargetConfig {
            body: self.body.assignment(),
            faction: self.faction.clone(),
            save_id: self.save_id.clone(),
            callsign: self.callsign.clone(),
            kind: match *self.kind {
                Self::KIND_MOBILE => Some(TargetKind::Mobile),
                Self::KIND_TURRET => Some(TargetKind::Turret {
                    range: *self.threat_range,
                    arc_degrees: *self.threat_arc_degrees,
                }),
                Self::KIND_OBSTACLE => Some(TargetKind::Obstacle { width: *self.width }),
                _ => None,
            },
            enabled: *self.enabled,
            visibility: *self.visibility,
            height: *self.height,
            forward_offset_degrees: *self.forward_offset_degrees,
            corpse_hidden: *self.corpse_hidden,
            reported_shot_radius: *self.reported_shot_radius,
            appeal: Appeal {
                priority: *self.target_priority,
                aim_height: *self.target_aim_height,
            },
            dead: self.link.life() == Life::Dead,
        })
    }
}
