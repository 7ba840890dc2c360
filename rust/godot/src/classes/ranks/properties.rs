//! The properties of every rank.

macro_rules! define {
    ($(#[doc = $help:tt])* $class:ident: $rank:expr) => {
        $(#[doc = $help])*
        #[derive(GodotClass)]
        #[class(tool, base = Node)]
        pub struct $class {
            /// The Node2D or Node3D that he drives. If unset: the parent, if that is a
            /// CharacterBody or RigidBody; else the first child that is a physics body or an
            /// instanced 2D or 3D scene, with no rank inside.
            #[export]
            body: Watched<NodeRef>,
            /// The officer that he serves under, or that officer's body. If unset, the nearest
            /// SquadLeader or Commander above him in the tree.
            #[export]
            superior: Watched<NodeRef>,
            /// His side. If empty, his superior's, or else "guards". Different factions are
            /// hostile unless a SquadAIDirector says otherwise.
            #[export]
            faction: Watched<StringName>,
            /// How he moves, senses and fights. If unset, his `difficulty` decides, and then his
            /// superior. With none at all he attacks by touch.
            #[export]
            profile: Watched<Option<Gd<SquadAIProfile>>>,
            /// A built-in rifleman, used when `profile` is unset and inherited like it: one of the
            /// DIFFICULTY constants.
            #[export(enum = (Inherit = 0, Easy = 1, Normal = 2, Hard = 3))]
            difficulty: Watched<i32>,
            /// While false the game has control of the body: he senses and does nothing, drops
            /// his contacts, and speaks only to answer roll calls.
            #[export]
            enabled: Watched<bool>,

            /// A Path2D or Path3D, or a node whose children are waypoints. With none he stands post
            /// where he started. An officer's route is his squad's. It is read when he enters
            /// the level and whenever this is assigned, so it may move with a parent afterwards.
            #[export_group(name = "Patrol")]
            #[export]
            patrol_route: Watched<NodeRef>,
            /// Whether he loops round the route or turns back at its ends: one of the PATROL constants.
            #[var(hint = ENUM, hint_string = "Loop,Back and Forth")]
            #[export]
            patrol_mode: Watched<i32>,
            /// Seconds spent at each waypoint. A waypoint's `wait` metadata overrides it, and he
            /// then faces as that waypoint does.
            #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
            patrol_wait: Watched<f32>,
            /// An officer's squad is never sent to help another. A private stands sentry where he
            /// started, and does not follow his leader's patrol.
            #[export]
            stay_at_post: Watched<bool>,

            /// Where he is bound: an ObjectivesTrigger, a SquadAITarget to destroy, or any Node2D
            /// or Node3D as a place. If unset, his superior's.
            #[export_group(name = "Objective")]
            #[export]
            objective: Watched<NodeRef>,
            /// Waypoints to pass on the way to the objective, given like `patrol_route`. It is
            /// inherited together with the objective.
            #[export]
            objective_route: Watched<NodeRef>,

            /// What he does about an enemy: one of the ENGAGEMENT constants. Like the rest of this
            /// group, it is inherited by those under him.
            #[export_group(name = "Standing Orders")]
            #[var(hint = ENUM, hint_string = "Inherit,Free,On the Move,Return Fire,Hold Fire,Flee")]
            #[export]
            rules_of_engagement: Watched<i32>,
            /// An Area2D or Area3D that he fights and searches within, and never leaves. Given
            /// another, he falls back to it. Only its shapes matter, and it may move.
            #[export]
            zone_area: Watched<NodeRef>,
            /// How his squad stands on the march: one of the FORMATION constants.
            #[export(enum = (Inherit = 0, Auto = 1, Column = 2, Wedge = 3, Line = 4, Ring = 5, Custom = 6))]
            squad_formation: Watched<i32>,
            /// For FORMATION_CUSTOM, each man's metres to the right of his leader and behind him.
            /// Any more men follow in a column.
            #[export]
            formation_offsets: Watched<PackedVector2Array>,
            /// His speed on an order or an objective: one of the PACE constants.
            #[export(enum = (Inherit = 0, Auto = 1, Sneak = 2, Walk = 3, Run = 4))]
            order_pace: Watched<i32>,
            /// Whether he crouches on an order or an objective: one of the STANCE constants.
            #[export(enum = (Inherit = 0, Upright = 1, Crouched = 2))]
            order_stance: Watched<i32>,

            /// How his body is moved: one of the MOVEMENT constants.
            #[export_group(name = "Movement")]
            #[export(enum = (Auto = 0, Slide = 1, Glide = 2, External = 3))]
            movement: Watched<i32>,
            /// The navigation layers whose regions and links he may use. If his body has a
            /// NavigationAgent as a child, the agent's layers are used instead.
            #[export(flags_3d_navigation)]
            navigation_layers: Watched<i64>,
            /// How far the body's front is turned from -Z in 3D, or from +X in 2D.
            #[export(range = (-180.0, 180.0, 0.1, degrees))]
            forward_offset_degrees: Watched<f32>,
            /// How his body shows the way that he faces: one of the TURNING constants. If it does
            /// not rotate, his `eye` is turned instead.
            #[export(enum = (Rotate = 0, Flip = 1, None = 2))]
            body_turning: Watched<i32>,

            /// When his leader is lost, the survivor with the highest priority is promoted. Ties
            /// go to whoever entered the level first.
            #[export_group(name = "Command")]
            #[export]
            succession_priority: Watched<i32>,
            /// Whether his radio works. Without it he neither sends nor receives, but can shout.
            #[export]
            radio_enabled: Watched<bool>,

            /// A Node2D or Node3D that he looks from, such as a head bone's attachment or a tank's
            /// turret. He looks and aims the way it faces, up and down too. If unset, he looks
            /// ahead from `eye_height`.
            #[export_group(name = "Sight")]
            #[export]
            eye: Watched<NodeRef>,
            /// Light and camouflage: at 0 his enemies cannot see him, and at 1 he is in plain view.
            #[export(range = (0.0, 1.0, 0.01))]
            visibility: Watched<f32>,
            /// Whether his corpse is where nobody will find it.
            #[export]
            corpse_hidden: Watched<bool>,
            /// How much his enemies prefer him to others. At 2 he counts as half as far off. It is
            /// his alone, so that an officer can be singled out.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            target_priority: Watched<f32>,
            /// The height in metres at which his enemies aim. At 0 they aim at his chest.
            #[export(range = (0.0, 20.0, 0.01, suffix = "m"))]
            target_aim_height: Watched<f32>,

            /// What `explain` calls him. If empty, this node's name, or the body's when this node
            /// is inside it.
            #[export_group(name = "Identity")]
            #[export]
            callsign: Watched<GString>,
            /// A name for him that stays the same from one run to the next, for saved games. If
            /// empty, his node path serves, or the order in which he was added if Godot named him.
            #[export]
            save_id: Watched<GString>,

            /// What a client needs to show him, packed into an integer for a
            /// MultiplayerSynchronizer to replicate. On a peer that is not his authority,
            /// setting it drives his getters and the signals that mark changes.
            #[var(get, set)]
            net_state: PhantomVar<i64>,

            link: WorldLink,
            base: Base<Node>,
        }

        #[godot_api]
        impl INode for $class {
            fn init(base: Base<Node>) -> Self {
                let link = WorldLink::new(&base);
                let edits = link.revision();
                Self {
                    body: edits.node(),
                    superior: edits.node(),
                    eye: edits.node(),
                    faction: edits.property(StringName::default()),
                    profile: edits.property(None),
                    difficulty: edits.property(Self::DIFFICULTY_INHERIT),
                    enabled: edits.property(true),
                    patrol_route: edits.node(),
                    patrol_mode: edits.property(Self::PATROL_LOOP),
                    patrol_wait: edits.property(1.0),
                    stay_at_post: edits.property(false),
                    objective: edits.node(),
                    objective_route: edits.node(),
                    movement: edits.property(Self::MOVEMENT_AUTO),
                    navigation_layers: edits.property(1),
                    forward_offset_degrees: edits.property(0.0),
                    body_turning: edits.property(Self::TURNING_ROTATE),
                    succession_priority: edits.property(0),
                    radio_enabled: edits.property(true),
                    visibility: edits.property(1.0),
                    corpse_hidden: edits.property(false),
                    target_priority: edits.property(1.0),
                    target_aim_height: edits.property(0.0),
                    rules_of_engagement: edits.property(Self::ENGAGEMENT_INHERIT),
                    zone_area: edits.node(),
                    squad_formation: edits.property(Self::FORMATION_INHERIT),
                    formation_offsets: edits.property(PackedVector2Array::new()),
                    order_pace: edits.property(Self::PACE_INHERIT),
                    order_stance: edits.property(Self::STANCE_INHERIT),
                    callsign: edits.property(GString::new()),
                    save_id: edits.property(GString::new()),
                    net_state: PhantomVar::default(),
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
        impl Member for $class {
            fn state(&self) -> &MemberState {
                self.link.state()
            }

            fn config(&self) -> Config {
                Config::Soldier(Box::new(self.soldier_config()))
            }
        }

        impl $class {
            fn doctrine_config(&self, unknown: &mut Vec<&'static str>) -> DoctrineConfig {
                let rules = codes::rules(*self.rules_of_engagement);
                let formation = codes::formation(*self.squad_formation, self.formation_offsets.as_slice());
                DoctrineConfig {
                    rules: known("rules_of_engagement", rules, unknown),
                    zone: self.zone_area.assignment(),
                    formation: known("squad_formation", formation, unknown),
                    pace: known("order_pace", codes::pace(*self.order_pace), unknown),
                    crouches: known("order_stance", codes::crouches(*self.order_stance), unknown),
                }
            }

            fn soldier_config(&self) -> SoldierConfig {
                let mut unknown = Vec::new();
                let preset = known("difficulty", codes::difficulty(*self.difficulty), &mut unknown);
                let resource = (self.profile.clone())
                    .map(|profile| ProfileChoice::Resource(profile.into_dyn().upcast()));
                let back_and_forth = codes::is_back_and_forth(*self.patrol_mode);
                let turning = codes::turning(*self.body_turning);
                SoldierConfig {
                    rank: $rank,
                    body: self.body.assignment(),
                    superior: self.superior.assignment(),
                    inheritable: Inherited {
                        faction: self.faction.clone(),
                        profile: resource.or(preset.map(ProfileChoice::Preset)),
                        objective: self.objective.assignment(),
                        objective_route: self.objective_route.assignment(),
                        doctrine: self.doctrine_config(&mut unknown),
                    },
                    callsign: self.callsign.clone(),
                    enabled: *self.enabled,
                    patrol_route: self.patrol_route.assignment(),
                    back_and_forth: known("patrol_mode", back_and_forth, &mut unknown),
                    patrol_wait: *self.patrol_wait,
                    stay_at_post: *self.stay_at_post,
                    movement: known("movement", codes::movement(*self.movement), &mut unknown),
                    navigation_layers: *self.navigation_layers as u32,
                    forward_offset_degrees: *self.forward_offset_degrees,
                    turning: known("body_turning", turning, &mut unknown),
                    succession_priority: *self.succession_priority,
                    radio_enabled: *self.radio_enabled,
                    visibility: *self.visibility,
                    appeal: Appeal {
                        priority: *self.target_priority,
                        aim_height: *self.target_aim_height,
                    },
                    corpse_hidden: *self.corpse_hidden,
                    eye: self.eye.assignment(),
                    save_id: self.save_id.clone(),
                    life: self.link.life(),
                    state_on_leaving: self.link.state_on_leaving(),
                    unknown_constants: unknown,
                }
            }
        }
    };
}
pub(super) use define;
