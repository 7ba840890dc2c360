//! The fake engine: it holds the truth, and tells the simulation only what an engine would.

mod acting;
mod clock;
mod reading;
mod saving;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use slotmap::SecondaryMap;
use squad_ai_core::{
    BodyId, BodySpec, ObjectiveId, Pose, Profile, Settings, Simulation, TargetKind, UnitId,
    UnitSpec, Vec3,
};

use crate::arms::{Arms, FULL_HEALTH};
use crate::navigation::Navigation;
use crate::{INTRUDERS, Level, Log, Recruit, WEST};

pub use clock::TICK;

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub spec: BodySpec,
    pub pose: Pose,
    pub unit: Option<UnitId>,
    pub health: f32,
    pub moving: bool,
    /// How many looks have found a clear line to it.
    exposures: u32,
    /// Whether it stays where it is, whatever its unit wants.
    rooted: bool,
    /// Where a script is walking it, and how fast.
    stops: VecDeque<Vec3>,
    speed: f32,
}

/// A level, the bodies in it, and the simulation under test.
pub struct World {
    /// The simulation, for whatever the world has no word for.
    pub sim: Simulation,
    /// Everything that has happened.
    pub log: Log,
    /// The scenery.
    pub level: Level,
    /// While false, every path query is told that there is no mesh yet.
    pub navigation_ready: bool,
    /// Seconds in one tick, [`TICK`] at first.
    pub tick_length: f32,
    pub(crate) bodies: SecondaryMap<BodyId, Body>,
    pub(crate) arms: Option<Arms>,
    pub(crate) grenades: Vec<crate::arms::Grenade>,
    pub(crate) seed: u64,
    units: SecondaryMap<UnitId, UnitSpec>,
    /// Those requested in the last tick, which land in the next.
    attacks: Vec<(UnitId, BodyId)>,
    objectives: BTreeMap<ObjectiveId, String>,
    navigation: Navigation,
    profile: Arc<Profile>,
}

/// A soldier or a body.
pub trait Who: Copy {
    /// His body.
    fn body(self, world: &World) -> BodyId;
}

impl Who for BodyId {
    fn body(self, _: &World) -> BodyId {
        self
    }
}

impl Who for UnitId {
    fn body(self, world: &World) -> BodyId {
        world.spec(self).body.expect("this unit has a body")
    }
}

impl World {
    /// A world with the default settings, in which attacks do no harm.
    pub fn new(level: Level) -> Self {
        Self::with_settings(level, Settings::default())
    }

    /// The same with other settings. Their seed also seeds the rifles.
    pub fn with_settings(level: Level, settings: Settings) -> Self {
        let navigation = Navigation::bake(&level);
        let seed = settings.seed;
        let mut sim = Simulation::new(settings);
        sim.set_ground(navigation.polygons());
        Self {
            sim,
            log: Log::default(),
            level,
            navigation_ready: true,
            tick_length: TICK,
            objectives: BTreeMap::new(),
            bodies: SecondaryMap::new(),
            arms: None,
            grenades: Vec::new(),
            seed,
            units: SecondaryMap::new(),
            attacks: Vec::new(),
            navigation,
            profile: Arc::default(),
        }
    }

    /// Sets the profile of the soldiers who are added from now on.
    pub fn profile(mut self, profile: Profile) -> Self {
        self.profile = Arc::new(profile);
        self
    }

    /// Changes part of that profile.
    pub fn tuned(mut self, tuning: impl FnOnce(&mut Profile)) -> Self {
        tuning(Arc::make_mut(&mut self.profile));
        self
    }

    /// Swaps the scenery, as when a level is rebaked.
    pub fn rebuild(&mut self, level: Level) {
        self.navigation = Navigation::bake(&level);
        self.sim.set_ground(self.navigation.polygons());
        self.level = level;
    }

    /// Adds a soldier.
    pub fn add(&mut self, recruit: Recruit) -> UnitId {
        let mut spec = recruit.spec;
        if spec.name.is_empty() {
            spec.name = format!("{:?}{}", spec.rank, self.units.len());
        }
        if let Some(superior) = recruit.superior {
            spec.faction = self.spec(superior).faction;
        }
        spec.profile = recruit.profile.unwrap_or_else(|| self.profile.clone());
        for tuning in recruit.tunings {
            tuning(Arc::make_mut(&mut spec.profile));
        }
        let body_spec = BodySpec::new(&spec.name, spec.faction);
        spec.body = recruit.pose.map(|pose| self.add_body(body_spec, pose));

        let unit = self.sim.add_unit(spec.clone());
        if let Some(body) = spec.body {
            self.bodies[body].unit = Some(unit);
        }
        self.log.enrol(unit, &spec.name);
        self.units.insert(unit, spec);
        if recruit.superior.is_some() {
            let wired = self.sim.set_superior(unit, recruit.superior);
            wired.expect("a newcomer closes no cycle");
        }
        unit
    }

    /// Adds an enemy with no mind of his own, like a player.
    pub fn intruder(&mut self, position: Vec3) -> BodyId {
        self.target(TargetKind::Mobile, position, WEST)
    }

    /// Adds any kind of target on the intruders' side.
    pub fn target(&mut self, kind: TargetKind, position: Vec3, facing: Vec3) -> BodyId {
        let mut spec = BodySpec::new("Intruder", INTRUDERS);
        spec.kind = kind;
        self.add_body(spec, Pose { position, facing })
    }

    fn add_body(&mut self, spec: BodySpec, pose: Pose) -> BodyId {
        let id = self.sim.add_body(spec.clone(), pose);
        let body = Body {
            spec,
            pose,
            unit: None,
            health: FULL_HEALTH,
            moving: false,
            exposures: 0,
            rooted: false,
            stops: VecDeque::new(),
            speed: 0.0,
        };
        self.bodies.insert(id, body);
        id
    }

    /// Takes a soldier and his body out of the world, which is not a death.
    pub fn remove(&mut self, unit: UnitId) {
        self.sim.remove_unit(unit);
        if let Some(body) = self.units.remove(unit).and_then(|spec| spec.body) {
            self.remove_body(body);
        }
    }

    /// Takes a body out of the world, which is not a death.
    pub fn remove_body(&mut self, body: BodyId) {
        self.sim.remove_body(body);
        self.bodies.remove(body);
    }
}
