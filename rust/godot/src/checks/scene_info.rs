//! What can be learned of a scene without running it.

use godot::classes::Viewport;
use godot::prelude::*;
use squad_ai_core::{Pose, Vec3};

use crate::dimension::Dimension;
use crate::mistakes::Warnings;
use crate::property::Assignment;
use crate::settings::{Config, DirectorConfig};
use crate::space::{BodyFrame, RouteCopy, Space, WorldKey};
use crate::{member, scene, tree};

/// The classes of the nodes that join worlds.
const MEMBERS: [&str; 19] = [
    "Commander",
    "SquadLeader",
    "Private",
    "SquadAITarget",
    "ObjectivesTrigger",
    "SquadAIDirector",
    "SquadAIJammer",
    "SquadAICover",
    "SquadAILink",
    "SquadAIForbiddenArea",
    "SquadAIBehavior",
    "SquadAIHidingPlace",
    "SquadAIEvidence",
    "SquadAIAlarm",
    "SquadAIPastime",
    "SquadAIConcealment",
    "SquadAIStolenRadio",
    "SquadAIBarks",
    "SquadAIPlace",
];

/// The nodes of some classes at or below `root`.
pub fn find_all(root: &Gd<Node>, classes: &[&str]) -> Vec<Gd<Node>> {
    let mut found = Vec::new();
    for &class in classes {
        found.extend(root.is_class(class).then(|| root.clone()));
        let below = root.find_children_ex("*").type_(class).owned(false).done();
        found.extend(below.iter_shared());
    }
    found
}

pub fn members(root: &Gd<Node>) -> Vec<Gd<Node>> {
    find_all(root, &MEMBERS)
}

/// One scene, seen in one dimension.
pub struct SceneInfo {
    pub root: Gd<Node>,
    pub space: Box<dyn Space>,
    pub settings: DirectorConfig,
}

impl SceneInfo {
    /// The scene that a node in the tree is part of. `None` if nothing in it is 2D or 3D.
    pub fn around(node: &Gd<Node>) -> Option<Self> {
        let above = tree::ancestors(node).take_while(|above| !tree::is::<Viewport>(above));
        let root = above.last().unwrap_or_else(|| node.clone());
        let anchor = scene::spatial_node(node.clone()).into_iter();
        let dimension = (anchor.chain(tree::ancestors(node).take_while(|it| *it != root)))
            .chain([root.clone()])
            .chain(tree::descendants(&root))
            .find_map(|relative| Dimension::of(&relative))?;
        let director = find_all(&root, &["SquadAIDirector"]).into_iter().next();
        let settings = match director.as_ref().and_then(member::config_of) {
            Some(Config::Director(settings)) if settings.pixels_per_meter > 0.0 => settings,
            _ => DirectorConfig::default(),
        };
        let mut space = WorldKey::around(node, dimension)?.open();
        space.set_pixels_per_meter(settings.pixels_per_meter);
        Some(Self {
            root,
            space,
            settings,
        })
    }

    pub fn dimension(&self) -> Dimension {
        self.space.coordinates().dimension
    }

    pub fn pose(&self, node: &Gd<Node>) -> Option<Pose> {
        self.space.pose(node.instance_id(), BodyFrame::EXACT)
    }

    /// Where one of our nodes, or any other, stands.
    pub fn position(&self, node: &Gd<Node>) -> Option<Vec3> {
        Some(self.pose(&scene::spatial_node(node.clone())?)?.position)
    }

    pub fn route(&self, route: Assignment) -> Vec<Vec3> {
        let mut copy = RouteCopy::default();
        copy.follow(route, &*self.space, &Warnings::silent());
        copy.positions()
    }
}
