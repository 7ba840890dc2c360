//! Describing soldiers before they join a world.

use std::sync::Arc;

use squad_ai_core::{
    Faction, ObjectiveId, Pose, Profile, Rank, Rules, TerritoryId, UnitId, UnitSpec, Vec3, Waypoint,
};

use crate::{EAST, World};

/// The side that soldiers are on unless told otherwise.
pub const GUARDS: Faction = Faction(0);
/// The side that the player is on.
pub const INTRUDERS: Faction = Faction(1);

/// A soldier who has yet to be [added](World::add). He faces east and stands post.
#[derive(Clone, Debug)]
pub struct Recruit {
    pub(crate) spec: UnitSpec,
    pub(crate) pose: Option<Pose>,
    pub(crate) superior: Option<UnitId>,
    pub(crate) tunings: Vec<fn(&mut Profile)>,
    pub(crate) profile: Option<Arc<Profile>>,
}

/// A private standing at `position`.
pub fn private(position: Vec3) -> Recruit {
    Recruit::new(Rank::Private, Some(position))
}

/// A squad leader standing at `position`.
pub fn leader(position: Vec3) -> Recruit {
    Recruit::new(Rank::Leader, Some(position))
}

/// A commander standing at `position`, or with `None` commanding from off the map.
pub fn commander(position: impl Into<Option<Vec3>>) -> Recruit {
    Recruit::new(Rank::Commander, position.into())
}

impl Recruit {
    fn new(rank: Rank, position: Option<Vec3>) -> Self {
        Self {
            spec: UnitSpec::new("", rank, GUARDS),
            pose: position.map(|position| Pose {
                position,
                facing: EAST,
            }),
            superior: None,
            tunings: Vec::new(),
            profile: None,
        }
    }

    /// Puts him under an officer, whose side he takes.
    pub fn under(mut self, superior: UnitId) -> Self {
        self.superior = Some(superior);
        self
    }

    /// Turns him.
    pub fn facing(mut self, direction: Vec3) -> Self {
        if let Some(pose) = &mut self.pose {
            pose.facing = direction.normalize();
        }
        self
    }

    /// Names him. Otherwise he is called by his rank and number.
    pub fn named(self, name: &str) -> Self {
        self.with(|spec| spec.name = name.into())
    }

    /// Puts him on another side.
    pub fn side(self, faction: Faction) -> Self {
        self.with(|spec| spec.faction = faction)
    }

    /// Gives him a loop to walk without waiting.
    pub fn route(self, stops: &[Vec3]) -> Self {
        let waypoint = |&position| Waypoint {
            position,
            wait: 0.0,
            facing: None,
        };
        self.with(|spec| spec.route.waypoints = stops.iter().map(waypoint).collect())
    }

    /// Keeps him at his post: a private as a sentry, an officer with his squad.
    pub fn posted(self) -> Self {
        self.with(|spec| spec.stay_at_post = true)
    }

    /// Gives him rules of engagement.
    pub fn rules(self, rules: Rules) -> Self {
        self.with(|spec| spec.doctrine.rules = Some(rules))
    }

    /// Keeps him to a zone.
    pub fn zone(self, zone: TerritoryId) -> Self {
        self.with(|spec| spec.doctrine.zone = Some(zone))
    }

    /// Sends him to an objective.
    pub fn bound_for(self, objective: ObjectiveId) -> Self {
        self.with(|spec| spec.objective = Some(objective))
    }

    /// Gives him this profile instead of the world's.
    pub fn profile(mut self, profile: Profile) -> Self {
        self.profile = Some(Arc::new(profile));
        self
    }

    /// Changes part of his profile.
    pub fn tuned(mut self, tuning: fn(&mut Profile)) -> Self {
        self.tunings.push(tuning);
        self
    }

    /// Changes anything else.
    pub fn with(mut self, change: impl FnOnce(&mut UnitSpec)) -> Self {
        change(&mut self.spec);
        self
    }
}

/// A leader and his privates, as they were when added.
#[derive(Clone, Debug)]
pub struct Squad {
    /// The leader.
    pub leader: UnitId,
    /// The privates, in the order that they joined.
    pub privates: Vec<UnitId>,
}

impl Squad {
    /// The leader, then the privates.
    pub fn men(&self) -> Vec<UnitId> {
        [&[self.leader], &self.privates[..]].concat()
    }
}

impl World {
    /// Adds a leader, and `privates` men in two files behind him who share his profile, doctrine and objective.
    pub fn squad(&mut self, leader: Recruit, privates: usize) -> Squad {
        const SPACING: f32 = 1.5;
        let pose = leader.pose.expect("a squad's leader has a body");
        let leader = self.add(leader);
        let model = self.spec(leader).clone();
        let mut add_private = |index: usize| {
            let behind = pose.facing * -((index / 2 + 1) as f32);
            let aside = pose.facing.cross(Vec3::Y) * ((index % 2) as f32 - 0.5);
            let recruit = private(pose.position + (behind + aside) * SPACING)
                .facing(pose.facing)
                .under(leader)
                .with(|spec| {
                    spec.objective = model.objective;
                    spec.doctrine.clone_from(&model.doctrine);
                    spec.objective_route.clone_from(&model.objective_route);
                });
            let profile = Some(Arc::clone(&model.profile));
            self.add(Recruit { profile, ..recruit })
        };
        let privates = (0..privates).map(&mut add_private).collect();
        Squad { leader, privates }
    }
}
