//! Level-wide settings and reports.

use std::cell::RefCell;

use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use squad_ai_core::SavedGame;
use squad_ai_core::{Circumstance, DebugLayers, Settings};

use super::WorldLink;
use super::contact::SquadAIContact;
use crate::calls::{Call, Place, Sighting};
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{Config, DirectorConfig};
use crate::world::SaveError;
use crate::{checks, threads};

/// Optional settings for a whole level, and a way to tell its soldiers of noises and sightings.
///
/// Without one, a level runs on the defaults shown here. Use at most one in a world.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIDirector {
    /// Seeds every random choice that soldiers make.
    #[export]
    random_seed: Watched<i64>,
    /// The physics layers that block sight and muffle noise. Soldiers and mobile targets never
    /// do, whatever their layers.
    #[export(flags_3d_physics)]
    sight_mask: Watched<i64>,

    /// How many pixels make a metre. Every distance and speed is set in metres.
    #[export_group(name = "2D")]
    #[export(range = (1.0, 1024.0, 0.1, or_greater, suffix = "px/m"))]
    pixels_per_meter: Watched<f32>,
    /// The physics layers of waist-high things, which hide a crouching man but can be seen over.
    #[export(flags_2d_physics)]
    low_cover_mask: Watched<i64>,

    /// Whether cover is found along the edges of the navigation mesh, as well as at
    /// SquadAICover nodes.
    #[export_group(name = "Tactics")]
    #[export]
    geometry_cover: Watched<bool>,
    /// Metres that a unit will run for each metre that cover gains on his objective.
    #[export(range = (0.0, 5.0, 0.01))]
    objective_cover_bias: Watched<f32>,
    /// The share of an objective's team, rounded down, that may break off to fight.
    #[export(range = (0.0, 1.0, 0.01))]
    active_share: Watched<f32>,
    /// Whether `active_share` is taken of the whole faction, not of those who share the objective.
    #[export]
    cap_whole_faction: Watched<bool>,

    /// Seconds between one unit's decisions. Bodies move every physics frame regardless.
    #[export_group(name = "Budgets")]
    #[export(range = (0.01, 1.0, 0.01, suffix = "s"))]
    think_interval: Watched<f32>,
    /// Lines tested in each physics frame for cover and search spots. Looks are never held back.
    #[export(range = (4.0, 4096.0, 1.0, or_greater))]
    ray_budget: Watched<i32>,
    /// Paths found in each physics frame.
    #[export(range = (1.0, 256.0, 1.0, or_greater))]
    path_budget: Watched<i32>,

    /// Draws what soldiers see, believe and intend over the running game.
    #[export_group(name = "Debugging")]
    #[export]
    debug_draw: Watched<bool>,
    /// What `debug_draw` shows: a sum of the DEBUG constants.
    #[export(flags = (State = 1, Awareness = 2, Cones = 4, Paths = 8, Beliefs = 16, Radio = 32, Cohesion = 64, Cover = 128, Slots = 256))]
    debug_layers: Watched<i64>,
    /// A file, such as `user://bug.replay`, to record the level to, so that its soldiers'
    /// decisions can be replayed without Godot. Set it before the level's first physics frame.
    /// It replaces an earlier recording. Empty records nothing.
    #[export]
    record_path: Watched<GString>,

    load_report: RefCell<LoadReport>,
    link: WorldLink,
    base: Base<Node>,
}

#[derive(Default)]
struct LoadReport {
    missing: Vec<String>,
    added: Vec<String>,
    error: String,
}

#[godot_api]
impl SquadAIDirector {
    /// Each unit's name and state.
    #[constant]
    const DEBUG_STATE: u32 = DebugLayers::STATE.0;
    /// His awareness and sight meter.
    #[constant]
    const DEBUG_AWARENESS: u32 = DebugLayers::AWARENESS.0;
    /// His focused and peripheral cones.
    #[constant]
    const DEBUG_CONES: u32 = DebugLayers::CONES.0;
    /// His path, and the bounds of his zone and of forbidden ground.
    #[constant]
    const DEBUG_PATHS: u32 = DebugLayers::PATHS.0;
    /// Where he believes enemies, noises and dangers are, and where a lost enemy may be.
    #[constant]
    const DEBUG_BELIEFS: u32 = DebugLayers::BELIEFS.0;
    /// Messages in the air.
    #[constant]
    const DEBUG_RADIO: u32 = DebugLayers::RADIO.0;
    /// His squad's centre.
    #[constant]
    const DEBUG_COHESION: u32 = DebugLayers::COHESION.0;
    /// The cover that he has reserved, and the spots of his position queries.
    #[constant]
    const DEBUG_COVER: u32 = DebugLayers::COVER.0;
    /// Who holds each slot of an objective, and who is bound for which fixture.
    #[constant]
    const DEBUG_SLOTS: u32 = DebugLayers::SLOTS.0;

    /// He was at his standing job. It also stands for a camera or a script.
    #[constant]
    const CIRCUMSTANCE_ROUTINE: i32 = 0;
    /// He was on his way to the place of the event before.
    #[constant]
    const CIRCUMSTANCE_RESPONDING: i32 = 1;
    /// He was searching round that place.
    #[constant]
    const CIRCUMSTANCE_SEARCHING: i32 = 2;
    /// He had a part in a hunt.
    #[constant]
    const CIRCUMSTANCE_HUNTING: i32 = 3;
    /// He was opening a hiding place.
    #[constant]
    const CIRCUMSTANCE_OPENING: i32 = 4;

    /// Makes a noise at `position` that every side hears within `radius` metres. Walls muffle it.
    #[func(gd_self)]
    fn report_noise(this: Gd<Self>, position: Variant, radius: f32) {
        threads::call(&this, "report_noise", |director| {
            let place = Place::from_argument(&position);
            director.link.send(Call::Noise { place, radius });
        });
    }

    /// The same for something that was thrown from `thrown_from`. Those who hear it land learn
    /// which way it flew, but not how far, and look that way once the trick has worn out.
    #[func(gd_self)]
    fn report_thrown_noise(this: Gd<Self>, position: Variant, radius: f32, thrown_from: Variant) {
        threads::call(&this, "report_thrown_noise", |director| {
            let [place, from] = [&position, &thrown_from].map(Place::from_argument);
            director.link.send(Call::ThrownNoise {
                place,
                radius,
                from,
            });
        });
    }

    /// How soldiers last came to detect `target_body`, the oldest event first, or nothing if they
    /// have not. Each has a `contact`, a SquadAIContact whose `relays` lead to the next event's
    /// witness, and a `circumstance`, which is what its own witness was doing: one of the CIRCUMSTANCE constants.
    #[func(gd_self)]
    fn get_detection_chain(this: Gd<Self>, target_body: NodeRef) -> Array<VarDictionary> {
        threads::call(&this, "get_detection_chain", |director| {
            let chain = director.link.ask(|world, _| {
                let clues = world
                    .simulation()
                    .detection_chain(world.body_for(target_body.0?)?);
                Some(Vec::from_iter(clues.iter().map(|clue| {
                    (world.contact(&clue.contact), clue.circumstance)
                })))
            });
            let event = |(contact, circumstance)| {
                let circumstance = match circumstance {
                    Circumstance::Routine => Self::CIRCUMSTANCE_ROUTINE,
                    Circumstance::Responding => Self::CIRCUMSTANCE_RESPONDING,
                    Circumstance::Searching => Self::CIRCUMSTANCE_SEARCHING,
                    Circumstance::Hunting => Self::CIRCUMSTANCE_HUNTING,
                    Circumstance::Opening => Self::CIRCUMSTANCE_OPENING,
                };
                vdict! { "contact" => &SquadAIContact::of(contact), "circumstance" => circumstance }
            };
            chain.into_iter().flatten().map(event).collect()
        })
    }

    /// Says that a grenade, a fire or gas makes the ground within `radius` metres of `position` deadly
    /// for `duration` seconds. Those of any side who notice it shout, get clear and go round it.
    /// It does no damage. Another report of the same place and radius replaces it.
    #[func(gd_self)]
    fn report_danger(this: Gd<Self>, position: Variant, radius: f32, duration: f32) {
        threads::call(&this, "report_danger", |director| {
            director
                .link
                .send(Call::danger(&position, radius, duration))
        });
    }

    /// Reports that a camera or a script saw `target_body` at `position`. It is told to the rank
    /// `recipient`, or else to every top officer who is hostile to the target. With a null
    /// target only the place is known; unless `confirmed`, it counts as a possible sighting.
    #[func(gd_self)]
    fn report_sighting(
        this: Gd<Self>,
        target_body: NodeRef,
        position: Variant,
        #[opt(default = NodeRef(None))] recipient: NodeRef,
        #[opt(default = true)] confirmed: bool,
    ) {
        threads::call(&this, "report_sighting", |director| {
            director.link.send(Call::Sighting(Sighting {
                target: target_body.0,
                place: Place::from_argument(&position),
                recipient: recipient.0,
                confirmed,
            }));
        });
    }

    /// Makes factions `a` and `b` enemies or friends. Different factions start as enemies.
    /// Neither need have joined yet, so a misspelt name is not reported.
    #[func(gd_self)]
    fn set_hostile(this: Gd<Self>, a: StringName, b: StringName, hostile: bool) {
        threads::call(&this, "set_hostile", |director| {
            director.link.send(Call::SetHostile { a, b, hostile });
        });
    }

    /// Whether factions `a` and `b` are enemies.
    #[func(gd_self)]
    fn is_hostile(this: Gd<Self>, a: StringName, b: StringName) -> bool {
        threads::call(&this, "is_hostile", |director| {
            let just_set = director.link.find_pending(|call| match call {
                Call::SetHostile {
                    a: x,
                    b: y,
                    hostile,
                } => ((x, y) == (&a, &b) || (x, y) == (&b, &a)).then_some(*hostile),
                _ => None,
            });
            let settled = || director.link.ask(|world, _| world.is_hostile(&a, &b));
            a != b && just_set.or_else(settled).unwrap_or(true)
        })
    }

    /// Keeps everyone in `faction` at least this aware, from 0 to 1: quicker to detect, looking
    /// about more, and searching for longer. It tells them nothing of where an enemy is.
    #[func(gd_self)]
    fn set_alert_level(this: Gd<Self>, faction: StringName, level: f32) {
        threads::call(&this, "set_alert_level", |director| {
            director.link.send(Call::SetAlertLevel { faction, level });
        });
    }

    /// What `set_alert_level` last gave `faction`, or 0.
    #[func(gd_self)]
    fn get_alert_level(this: Gd<Self>, faction: StringName) -> f32 {
        threads::call(&this, "get_alert_level", |director| {
            let just_set = director.link.find_pending(|call| match call {
                Call::SetAlertLevel {
                    faction: named,
                    level,
                } if *named == faction && (0.0..=f32::MAX).contains(level) => Some(level.min(1.0)),
                _ => None,
            });
            just_set
                .or_else(|| director.link.ask(|world, _| world.alert_level(&faction)))
                .unwrap_or(0.0)
        })
    }

    /// Everything that this world's soldiers know and are doing, and where their bodies stand, as
    /// versioned RON text. Health and the like are the game's to save. If two nodes share a
    /// `save_id`, it prints an error and gives an empty string.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> GString {
        threads::call(&this, "save_state", |director| {
            let saved = director.link.act(|world| world.save());
            let text = saved
                .unwrap_or(Err(SaveError::NoWorld))
                .unwrap_or_else(|error| {
                    godot_error!("Squad AI: cannot save: {error}.");
                    String::new()
                });
            GString::from(&text)
        })
    }

    /// Restores what `save_state` gave, at once, to the nodes that are in the tree: it creates
    /// none. The ranks' `_changed` signals and `action_started` follow in the next physics frame;
    /// contact, slot and progress signals do not. On an error it prints the line and the cause,
    /// and changes nothing. See also `get_load_report`.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, text: GString) -> Error {
        let outcome = threads::try_call(&this, "load_state", |director| {
            let opening: String = text.chars().iter().take(SavedGame::OPENING).collect();
            let loaded = director.link.act(|world| {
                SavedGame::screen(&opening, text.len())?;
                world.load(&text.to_string())
            });
            let mut report = LoadReport::default();
            let code = match loaded.unwrap_or(Err(SaveError::NoWorld)) {
                Ok(loaded) => {
                    (report.missing, report.added) = (loaded.missing, loaded.added);
                    Error::OK
                }
                Err(error) => {
                    godot_error!("Squad AI: cannot load the save: {error}.");
                    report.error = error.to_string();
                    match error {
                        SaveError::NoWorld => Error::ERR_UNCONFIGURED,
                        SaveError::DuplicateId(_) => Error::ERR_ALREADY_EXISTS,
                        SaveError::Text(_) => Error::ERR_PARSE_ERROR,
                    }
                }
            };
            director.load_report.replace(report);
            code
        });
        outcome.unwrap_or(Error::ERR_UNAVAILABLE)
    }

    /// How the last `load_state` went. `missing` lists the save ids that no node has now, `added`
    /// those of nodes that the save did not know, and `error` is empty unless it failed.
    #[func(gd_self)]
    fn get_load_report(this: Gd<Self>) -> VarDictionary {
        threads::call(&this, "get_load_report", |director| {
            let report = director.load_report.borrow();
            let list = |ids: &[String]| PackedStringArray::from_iter(ids.iter().map(GString::from));
            vdict! {
                "missing" => &list(&report.missing),
                "added" => &list(&report.added),
                "error" => report.error.as_str(),
            }
        })
    }
}

#[godot_api]
impl INode for SquadAIDirector {
    fn init(base: Base<Node>) -> Self {
        let link = WorldLink::new(&base);
        let edits = link.revision();
        let defaults = DirectorConfig::default();
        let settings = defaults.settings;
        Self {
            random_seed: edits.property(settings.seed.cast_signed()),
            sight_mask: edits.property(defaults.sight_mask.into()),
            pixels_per_meter: edits.property(defaults.pixels_per_meter),
            low_cover_mask: edits.property(defaults.low_cover_mask.into()),
            geometry_cover: edits.property(settings.geometry_cover),
            objective_cover_bias: edits.property(settings.objective_cover_bias),
            active_share: edits.property(settings.active_share),
            cap_whole_faction: edits.property(settings.cap_whole_faction),
            think_interval: edits.property(settings.think_interval),
            ray_budget: edits.property(settings.ray_budget.cast_signed()),
            path_budget: edits.property(settings.path_budget.cast_signed()),
            debug_draw: edits.property(false),
            debug_layers: edits.property(DebugLayers::ALL.0.into()),
            record_path: edits.property(GString::new()),
            load_report: RefCell::default(),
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
impl Member for SquadAIDirector {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Director(DirectorConfig {
            settings: Settings {
                seed: self.random_seed.cast_unsigned(),
                think_interval: *self.think_interval,
                ray_budget: u32::try_from(*self.ray_budget).unwrap_or(0),
                path_budget: u32::try_from(*self.path_budget).unwrap_or(0),
                geometry_cover: *self.geometry_cover,
                objective_cover_bias: *self.objective_cover_bias,
                active_share: *self.active_share,
                cap_whole_faction: *self.cap_whole_faction,
            },
            sight_mask: *self.sight_mask as u32,
            low_cover_mask: *self.low_cover_mask as u32,
            pixels_per_meter: *self.pixels_per_meter,
            overlay: self
                .debug_draw
                .then_some(DebugLayers(*self.debug_layers as u32)),
            record_path: self.record_path.to_string(),
        })
    }
}
