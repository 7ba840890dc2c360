//! A recipe for choosing a place to stand, as a resource.

use godot::prelude::*;
use squad_ai_core::{Demand, Generator, Origin, PositionQuery};

use crate::property::{Revision, Watch, Watched};

// Each is in the order of its constants.
const GENERATORS: [Generator; 4] = [
    Generator::Cover,
    Generator::Ring,
    Generator::Ground,
    Generator::Markers,
];
const ORIGINS: [Origin; 2] = [Origin::Unit, Origin::Enemy];
const DEMANDS: [Demand; 3] = [Demand::Ignore, Demand::Prefer, Demand::Require];

/// Generates spots for a soldier to stand in, drops those outside its limits, and ranks the rest.
///
/// Pass it to a rank's `find_positions`, or make it a profile's `cover_query`. It goes only by
/// what that soldier believes. Distances are metres, in 2D too. Each weight is the score for one
/// metre, so a negative one prefers less.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct SquadAIPositionQuery {
    /// Where the spots come from: one of the GENERATOR constants.
    #[export(enum = (Cover = 0, Ring = 1, Ground = 2, Markers = 3))]
    generator: Watched<i32>,
    /// What they lie round: one of the ORIGIN constants.
    #[export(enum = (Unit = 0, Enemy = 1))]
    origin: Watched<i32>,
    /// How far from the origin they reach.
    #[export(range = (0.5, 200.0, 0.1, suffix = "m"))]
    radius: Watched<f32>,
    /// The gap between them.
    #[export(range = (0.25, 50.0, 0.05, suffix = "m"))]
    spacing: Watched<f32>,
    /// For GENERATOR_MARKERS, the group of the Node2D or Node3D nodes that mark the spots.
    #[export]
    marker_group: Watched<StringName>,

    /// Whether his enemy must be unable to see him crouch there: one of the TEST constants.
    #[export_group(name = "Sight")]
    #[export(enum = (Ignore = 0, Prefer = 1, Require = 2))]
    concealment: Watched<i32>,
    /// Whether he must see his enemy when he stands there: one of the TEST constants.
    #[export(enum = (Ignore = 0, Prefer = 1, Require = 2))]
    line_of_fire: Watched<i32>,
    /// The score for each preferred test that a spot passes.
    #[export(range = (0.0, 100.0, 0.1))]
    preference_bonus: Watched<f32>,

    /// The shortest walk there.
    #[export_group(name = "Walk")]
    #[export(range = (0.0, 1000.0, 0.1, suffix = "m"))]
    min_walk: Watched<f32>,
    /// The longest walk there.
    #[export(range = (0.0, 1000.0, 0.1, suffix = "m"))]
    max_walk: Watched<f32>,
    /// The weight of the walk's length.
    #[export(range = (-100.0, 100.0, 0.01))]
    walk_weight: Watched<f32>,
    /// The walk must keep this far from his enemy, or get no nearer than it starts.
    #[export(range = (0.0, 100.0, 0.1, suffix = "m"))]
    enemy_clearance: Watched<f32>,

    /// The least distance from his enemy.
    #[export_group(name = "Range")]
    #[export(range = (0.0, 1000.0, 0.1, suffix = "m"))]
    min_range: Watched<f32>,
    /// The greatest distance from his enemy.
    #[export(range = (0.0, 1000.0, 0.1, suffix = "m"))]
    max_range: Watched<f32>,
    /// The weight of the distance from his enemy.
    #[export(range = (-100.0, 100.0, 0.01))]
    range_weight: Watched<f32>,

    /// The least height above the origin.
    #[export_group(name = "Height")]
    #[export(range = (-100.0, 100.0, 0.1, suffix = "m"))]
    min_height: Watched<f32>,
    /// The greatest height above the origin.
    #[export(range = (-100.0, 100.0, 0.1, suffix = "m"))]
    max_height: Watched<f32>,
    /// The weight of the height.
    #[export(range = (-100.0, 100.0, 0.01))]
    height_weight: Watched<f32>,

    /// The least distance from a squadmate, or from a spot that an ally has taken.
    #[export_group(name = "Allies")]
    #[export(range = (0.0, 100.0, 0.1, suffix = "m"))]
    ally_spacing: Watched<f32>,
    /// The weight of the distance from the nearest of those, up to `radius`.
    #[export(range = (-100.0, 100.0, 0.01))]
    ally_weight: Watched<f32>,

    /// How many of the best spots are tested, at three rays each.
    #[export_group(name = "Budget")]
    #[export(range = (1.0, 256.0, 1.0))]
    max_tested: Watched<i32>,
    /// How many spots the answer holds.
    #[export(range = (1.0, 32.0, 1.0))]
    max_results: Watched<i32>,

    revision: Revision,
}

#[godot_api]
impl SquadAIPositionQuery {
    /// SquadAICover nodes, and the edges of the navigation mesh.
    #[constant]
    const GENERATOR_COVER: i32 = 0;
    /// A circle about the origin.
    #[constant]
    const GENERATOR_RING: i32 = 1;
    /// Any ground, on any storey.
    #[constant]
    const GENERATOR_GROUND: i32 = 2;
    /// The nodes in `marker_group`.
    #[constant]
    const GENERATOR_MARKERS: i32 = 3;
    /// The soldier who asks.
    #[constant]
    const ORIGIN_UNIT: i32 = 0;
    /// Where he believes that his enemy is. With no enemy there are no spots.
    #[constant]
    const ORIGIN_ENEMY: i32 = 1;
    /// The test is not made.
    #[constant]
    const TEST_IGNORE: i32 = 0;
    /// A spot that passes scores `preference_bonus` more.
    #[constant]
    const TEST_PREFER: i32 = 1;
    /// A spot that fails is dropped.
    #[constant]
    const TEST_REQUIRE: i32 = 2;
}

/// Converts both ways, from the lists of the fields of each kind.
macro_rules! conversions {
    (choices { $($choice:ident: $all:ident),* } figures { $($figure:ident),* } counts { $($count:ident),* }) => {
        impl SquadAIPositionQuery {
            pub fn new(query: &PositionQuery) -> Self {
                let revision = Revision::default();
                Self {
                    $($choice: revision.property($all.iter().take_while(|&&it| it != query.$choice).count() as i32),)*
                    $($figure: revision.property(query.$figure),)*
                    $($count: revision.property(query.$count.cast_signed()),)*
                    marker_group: revision.property((&query.marker_group).into()),
                    revision,
                }
            }

            /// Its values as they stand, in range or not. A number that is no constant is the default.
            pub fn values(&self) -> PositionQuery {
                PositionQuery {
                    $($choice: $all.get(*self.$choice as usize).copied().unwrap_or_default(),)*
                    $($figure: *self.$figure,)*
                    $($count: u32::try_from(*self.$count).unwrap_or(0),)*
                    marker_group: self.marker_group.to_string(),
                }
            }

            /// The properties that are none of their constants.
            pub fn unknown_constants(&self) -> impl Iterator<Item = &'static str> + use<> {
                [$($all.get(*self.$choice as usize).is_none().then_some(stringify!($choice))),*].into_iter().flatten()
            }

            pub fn watch(&self) -> Watch {
                self.revision.watch()
            }
        }
    };
}

conversions! {
    choices { generator: GENERATORS, origin: ORIGINS, concealment: DEMANDS, line_of_fire: DEMANDS }
    figures {
        radius, spacing, preference_bonus, min_walk, max_walk, walk_weight, enemy_clearance,
        min_range, max_range, range_weight, min_height, max_height, height_weight, ally_spacing,
        ally_weight
    }
    counts { max_tested, max_results }
}

#[godot_api]
impl IResource for SquadAIPositionQuery {
    fn init(_base: Base<Resource>) -> Self {
        Self::new(&PositionQuery::default())
    }
}
