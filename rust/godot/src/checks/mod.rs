//! The configuration warnings that the editor shows beside a node. They read the tree alone.

mod level;
mod scene_info;

use godot::prelude::*;
use squad_ai_core::{FixtureKind, Formation, HierarchyError, Rank};

pub use scene_info::{SceneInfo, find_all, members};

use crate::dimension::Dimension;
use crate::mistakes::{Mistake, Warnings};
use crate::property::Assignment;
use crate::settings::{
    Config, DoctrineConfig, FixtureConfig, PlaceConfig, ProfileChoice, SoldierConfig, TriggerConfig,
};
use crate::{member, scene, tree};
use level::Finding;

pub fn warnings_for(node: Option<Gd<Node>>) -> PackedStringArray {
    let Some(node) = node.filter(|node| node.is_inside_tree()) else {
        return PackedStringArray::new();
    };
    let mut check = Check {
        info: SceneInfo::around(&node),
        node,
        found: PackedStringArray::new(),
    };
    match member::config_of(&check.node) {
        Some(Config::Soldier(config)) => check.rank(&config),
        Some(Config::Trigger(config)) => check.trigger(&config),
        Some(Config::Target(config)) => check.marker(config.body),
        Some(Config::Jammer(config)) => check.marker(config.body),
        Some(Config::Cover(body)) => check.marker(body),
        Some(Config::Fixture(config)) => check.fixture(&config),
        Some(Config::StolenRadio(config)) => check.marker(config.body),
        Some(Config::Concealment(config)) => check.area(config.area),
        Some(Config::Barks(config)) => config.mistakes().into_iter().for_each(|it| check.warn(it)),
        Some(Config::Place(config)) => check.place(&config),
        Some(Config::Link(_)) => check.link(),
        Some(Config::ForbiddenArea(config)) => check.area(config.area),
        Some(Config::Behavior { .. }) => check.behavior(),
        Some(Config::Director(_)) => check.director(),
        None => check.rig(),
    }
    check.found
}

/// A node that is no member of a world, and finds its own mistakes.
pub trait SelfChecking {
    fn mistakes(&self) -> Vec<Mistake>;
}

pub fn as_warning(mistake: Mistake) -> GString {
    GString::from(&format!("This node {mistake}"))
}

struct Check {
    node: Gd<Node>,
    info: Option<SceneInfo>,
    found: PackedStringArray,
}

impl Check {
    fn warn(&mut self, mistake: Mistake) {
        self.found.push(&as_warning(mistake));
    }

    fn rig(&mut self) {
        if let Ok(node) = self.node.clone().try_dynify::<dyn SelfChecking>() {
            node.dyn_bind()
                .mistakes()
                .into_iter()
                .for_each(|it| self.warn(it));
        }
    }

    fn warn_of(&mut self, other: &Gd<Node>, mistake: Mistake) {
        (self.found).push(&format!("\"{}\" {mistake}", other.get_name()));
    }

    fn dimension(&self) -> Dimension {
        (self.info.as_ref()).map_or(Dimension::Three, SceneInfo::dimension)
    }

    fn rank(&mut self, config: &SoldierConfig) {
        match scene::body_of_rank(&self.node, config) {
            Some(body) => self.body(&body),
            None if config.rank == Rank::Commander && config.body.id.is_none() => {}
            None => self.warn(Mistake::NoBody),
        }
        self.superior(config.superior);
        self.route("patrol_route", config.patrol_route);
        self.route("objective_route", config.inheritable.objective_route);
        self.objective(config.inheritable.objective);
        self.doctrine(&config.inheritable.doctrine);
        if let Some(ProfileChoice::Resource(profile)) = &config.inheritable.profile {
            for error in profile.dyn_bind().values().repair() {
                (self.found).push(&format!("Its profile {}", Mistake::FieldOutOfRange(error)));
            }
        }
        // What is wrong with the level is said once for each command, at its head.
        if scene::superior_of(&self.node, config.superior).is_none() {
            self.level(level::navigation);
            if self.directors().is_empty() {
                self.level(level::walls);
            }
        }
    }

    fn body(&mut self, body: &Gd<Node>) {
        if let Some(parent) = scene::offset_parent(body) {
            self.warn_of(&parent, Mistake::OffsetParent);
        }
        if level::is_under_region(body) {
            self.warn_of(body, Mistake::UnderRegion);
        }
    }

    fn superior(&mut self, superior: Assignment) {
        let officer = scene::superior_of(&self.node, superior);
        if superior.node().is_some() && !officer.as_ref().is_some_and(scene::is_officer) {
            return self.warn(Mistake::NotAnOfficer);
        }
        if scene::superiors(&self.node, superior).any(|(officer, _)| officer == self.node) {
            self.warn(Mistake::Hierarchy(HierarchyError::Cycle));
        }
    }

    fn route(&mut self, property: &'static str, route: Assignment) {
        let is_empty = (self.info.as_ref()).is_none_or(|info| info.route(route).is_empty());
        if let Some(node) = route.node().filter(|_| is_empty) {
            self.warn_of(&node, Mistake::EmptyRoute(property, self.dimension()));
        }
    }

    fn objective(&mut self, objective: Assignment) {
        let is_usable = |node: &Gd<Node>| {
            Dimension::of(node) == Some(self.dimension())
                || scene::is_trigger(node)
                || scene::is_target(node)
        };
        if let Some(node) = objective.node().filter(|node| !is_usable(node)) {
            self.warn_of(&node, Mistake::NotAnObjective(self.dimension()));
        }
    }

    fn doctrine(&mut self, doctrine: &DoctrineConfig) {
        let dimension = self.dimension();
        match doctrine.zone.node() {
            Some(zone) if !scene::is_area(&zone) || Dimension::of(&zone) != Some(dimension) => {
                self.warn(Mistake::NotAnArea(dimension))
            }
            Some(zone) if self.is_hollow(&zone) => {
                self.warn_of(&zone, Mistake::HollowArea(dimension))
            }
            _ => {}
        }
        if doctrine.formation == Some(Formation::Offsets(Vec::new())) {
            self.warn(Mistake::NoOffsets);
        }
    }

    fn is_hollow(&self, area: &Gd<Node>) -> bool {
        self.info
            .as_ref()
            .and_then(|info| info.space.volume(area))
            .is_none()
    }

    fn area(&mut self, area: Assignment) {
        match scene::area_of(&self.node, area) {
            None => self.warn(Mistake::NoArea(self.dimension())),
            Some(area) if self.is_hollow(&area) => self.warn(Mistake::EmptyArea(self.dimension())),
            Some(_) => {}
        }
    }

    fn place(&mut self, config: &PlaceConfig) {
        self.area(config.area);
        if config.name.is_empty() {
            self.warn(Mistake::NoPlaceName);
        }
    }

    fn behavior(&mut self) {
        if scene::rank_of_behavior(&self.node).is_none() {
            self.warn(Mistake::NoRank);
        }
        if !self.node.has_method("_get_control_level") {
            self.warn(Mistake::NoControlLevel);
        }
    }

    fn level(&mut self, check: fn(&SceneInfo) -> Option<Finding>) {
        match self.info.as_ref().and_then(check) {
            Some((Some(culprit), mistake)) => self.warn_of(&culprit, mistake),
            Some((None, mistake)) => self.warn(mistake),
            None => {}
        }
    }

    fn directors(&self) -> Vec<Gd<Node>> {
        let directors = |info: &SceneInfo| find_all(&info.root, &["SquadAIDirector"]);
        self.info.as_ref().map(directors).unwrap_or_default()
    }

    fn director(&mut self) {
        match self.directors().first() {
            Some(first) if *first != self.node => self.warn(Mistake::SecondDirector),
            _ => self.level(level::walls),
        }
    }

    fn marker(&mut self, body: Assignment) {
        if scene::body_or_parent(&self.node, body).is_none() {
            self.warn(Mistake::NoParentBody);
        }
    }

    fn fixture(&mut self, config: &FixtureConfig) {
        self.marker(config.body);
        let partner = config
            .other
            .and_then(tree::node)
            .filter(|_| matches!(config.kind, FixtureKind::Pastime { .. }));
        if partner.is_some_and(|it| it == self.node || !it.is_class("SquadAIPastime")) {
            self.warn(Mistake::NotAPartner);
        }
    }

    fn link(&mut self) {
        if scene::navigation_link_of(&self.node).is_none() {
            self.warn(Mistake::NoNavigationLink);
        }
    }

    fn trigger(&mut self, config: &TriggerConfig) {
        let dimension = self.dimension();
        self.area(config.area);
        let (primary, secondaries) = config.roles(&Warnings::silent());
        let steps = primary
            .iter()
            .chain(&secondaries)
            .flat_map(|role| &role.steps);
        for step in steps.filter(|step| !step.anchor.is_empty()) {
            let anchor = self.node.get_node_or_null(&NodePath::from(&step.anchor));
            if anchor.and_then(|anchor| Dimension::of(&anchor)) != Some(dimension) {
                self.warn(Mistake::BrokenAnchor(step.anchor.clone(), dimension));
            }
        }
        self.objective(config.next_objective);
    }
}
