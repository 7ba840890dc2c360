//! The methods of every rank.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Sends him and everyone under him to `position`, to stay there until other orders.
            #[func(gd_self)]
            fn order_goto(this: Gd<Self>, position: Variant) {
                threads::call(&this, "order_goto", |rank| {
                    rank.link.send(Call::GoTo(Place::from_argument(&position)));
                });
            }

            /// Makes him and everyone under him stay where they are. They are not sent to help.
            #[func(gd_self)]
            fn order_hold(this: Gd<Self>) {
                threads::call(&this, "order_hold", |rank| rank.link.send(Call::Hold));
            }

            /// Makes him and everyone under him keep near `node` as it moves.
            #[func(gd_self)]
            fn order_follow(this: Gd<Self>, node: NodeRef) {
                threads::call(&this, "order_follow", |rank| {
                    rank.link.send(Call::Follow(node.0))
                });
            }

            /// Makes him and everyone under him fight their way to a position, or to where a node
            /// is now, and then sweep the level until `clear_orders`.
            #[func(gd_self)]
            fn order_attack(this: Gd<Self>, position_or_node: Variant) {
                threads::call(&this, "order_attack", |rank| {
                    let place = Place::from_argument(&position_or_node);
                    rank.link.send(Call::Attack(place));
                });
            }

            /// Returns him and everyone under him to their patrols, posts or objectives.
            #[func(gd_self)]
            fn clear_orders(this: Gd<Self>) {
                threads::call(&this, "clear_orders", |rank| {
                    rank.link.send(Call::ClearOrders)
                });
            }

            /// Says that he has fired. Enemies may hear it, and allies come to the fight.
            #[func(gd_self)]
            fn report_shot(this: Gd<Self>) {
                threads::call(&this, "report_shot", |rank| rank.link.send(Call::Shot));
            }

            /// Says that he was hit by `attacker`: a body, or null if there is none. It alarms him
            /// whoever did it. An attacker whom he cannot see gives him only a direction.
            #[func(gd_self)]
            fn report_hit(this: Gd<Self>, attacker: Variant) {
                threads::call(&this, "report_hit", |rank| {
                    rank.link.send(Call::shot_at(&attacker, true))
                });
            }

            /// Says that he has died. The others learn of it only by seeing it, finding the body
            /// or missing him. Nothing is freed.
            #[func(gd_self)]
            fn report_death(this: Gd<Self>) {
                threads::call(&this, "report_death", |rank| {
                    rank.link.change_life(Life::Dead)
                });
            }

            /// Leaves him mute and still until `revive`. To the others he is a body.
            #[func(gd_self)]
            fn knock_out(this: Gd<Self>) {
                threads::call(&this, "knock_out", |rank| {
                    rank.link.change_life(Life::KnockedOut)
                });
            }

            /// Brings him round, or back from the dead. If he has been replaced as leader, he is
            /// now a private.
            #[func(gd_self)]
            fn revive(this: Gd<Self>) {
                threads::call(&this, "revive", |rank| rank.link.change_life(Life::Alive));
            }

            /// Makes him a newcomer, for a soldier from a pool: alive, of his starting rank, with
            /// no memory or orders, and posted where his body is in the next physics frame.
            #[func(gd_self)]
            fn reset(this: Gd<Self>) {
                threads::call(&this, "reset", |rank| rank.link.reset());
            }

            /// Hands his body to the game, as for a cutscene. It sets `enabled` to false.
            #[func]
            fn take_control(&mut self) {
                self.enabled.set(false);
            }

            /// Gives his body back to him, and he resumes his job. It sets `enabled` to true.
            #[func]
            fn release_control(&mut self) {
                self.enabled.set(true);
            }

            /// Ends the KIND_ACTION step that he is waiting on. A failed one is tried again.
            #[func(gd_self)]
            fn finish_action(this: Gd<Self>, #[opt(default = true)] succeeded: bool) {
                threads::call(&this, "finish_action", |rank| {
                    rank.link.send(Call::FinishAction { succeeded });
                });
            }

            /// With MOVEMENT_EXTERNAL, says that the game has brought him to his destination.
            #[func(gd_self)]
            fn report_arrival(this: Gd<Self>) {
                threads::call(&this, "report_arrival", |rank| {
                    rank.link.send(Call::FinishMove { arrived: true });
                });
            }

            /// With MOVEMENT_EXTERNAL, says that the game cannot bring him to his destination.
            #[func(gd_self)]
            fn report_move_failed(this: Gd<Self>) {
                threads::call(&this, "report_move_failed", |rank| {
                    rank.link.send(Call::FinishMove { arrived: false });
                });
            }

            /// What he is doing, why, and how he knows, in a plain sentence or two.
            #[func(gd_self)]
            fn explain(this: Gd<Self>) -> GString {
                threads::call(&this, "explain", |rank| {
                    let text = rank.link.ask(|world, id| world.explain(id));
                    GString::from(text.as_deref().unwrap_or("He has not joined a level yet."))
                })
            }

            /// What he is doing: one of the STATE constants.
            #[func(gd_self)]
            fn get_state(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_state", |rank| {
                    codes::state(rank.visible_state().state)
                })
            }

            /// His present rank: one of the RANK constants. Promotion changes it, but not the node.
            #[func(gd_self)]
            fn get_rank(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_rank", |rank| {
                    codes::rank(rank.visible_state().rank)
                })
            }

            /// The body that he drives, whether assigned or found, or null.
            #[func(gd_self)]
            fn get_driven_body(this: Gd<Self>) -> Option<Gd<Node>> {
                threads::call(&this, "get_driven_body", |rank| {
                    let known = rank
                        .link
                        .ask(|world, id| world.driven_body(id, rank.body.assignment()));
                    known
                        .or_else(|| scene::body_of_rank(&rank.link.node()?, &rank.soldier_config()))
                })
            }

            /// The profile that he uses, whether his own or inherited. For a `difficulty` or the
            /// defaults it is a new copy each time, which he does not read.
            #[func(gd_self)]
            fn get_effective_profile(this: Gd<Self>) -> Gd<SquadAIProfile> {
                threads::call(&this, "get_effective_profile", |rank| {
                    profile_resource(inherited(&rank.link, rank.soldier_config()))
                })
            }

            /// The side that he is on, whether his own or inherited.
            #[func(gd_self)]
            fn get_effective_faction(this: Gd<Self>) -> StringName {
                threads::call(&this, "get_effective_faction", |rank| {
                    inherited(&rank.link, rank.soldier_config()).faction_or_default()
                })
            }

            /// The nearest living officer above him, or null.
            #[func(gd_self)]
            fn get_acting_superior(this: Gd<Self>) -> Option<Gd<Node>> {
                threads::call(&this, "get_acting_superior", |rank| {
                    one_rank(&rank.link, |s| s.acting_superior)
                })
            }

            /// His direct, living subordinates.
            #[func(gd_self)]
            fn get_subordinates(this: Gd<Self>) -> Array<Gd<Node>> {
                threads::call(&this, "get_subordinates", |rank| {
                    many_ranks(&rank.link, Simulation::subordinates)
                })
            }

            /// Who leads his squad, which may be himself, or null.
            #[func(gd_self)]
            fn get_squad_leader(this: Gd<Self>) -> Option<Gd<Node>> {
                threads::call(&this, "get_squad_leader", |rank| {
                    one_rank(&rank.link, |s| s.squad_leader)
                })
            }

            /// The other living members of his squad, its leader included.
            #[func(gd_self)]
            fn get_squadmates(this: Gd<Self>) -> Array<Gd<Node>> {
                threads::call(&this, "get_squadmates", |rank| {
                    many_ranks(&rank.link, Simulation::squadmates)
                })
            }

            /// Whether his radio is on and not jammed.
            #[func(gd_self)]
            fn is_radio_working(this: Gd<Self>) -> bool {
                threads::call(&this, "is_radio_working", |rank| {
                    status(&rank.link).map_or(*rank.radio_enabled, |s| s.radio_working)
                })
            }

            /// What he believes about enemies and suspicious places, the most trusted first.
            #[func(gd_self)]
            fn get_contacts(this: Gd<Self>) -> Array<Gd<SquadAIContact>> {
                threads::call(&this, "get_contacts", |rank| {
                    let contacts = ask(&rank.link, |world, simulation, unit| {
                        let views = simulation.contacts(unit).into_iter();
                        Some((views.map(|view| SquadAIContact::of(world.contact(&view)))).collect())
                    });
                    contacts.unwrap_or_default()
                })
            }

            /// How alert he is, from 0 to 1. It speeds detection and lengthens searches.
            #[func(gd_self)]
            fn get_awareness(this: Gd<Self>) -> f32 {
                threads::call(&this, "get_awareness", |rank| {
                    rank.visible_state().awareness
                })
            }

            /// His fullest sight meter, from 0 to 1. At 1 he has a clear sighting.
            #[func(gd_self)]
            fn get_detection(this: Gd<Self>) -> f32 {
                threads::call(&this, "get_detection", |rank| {
                    rank.visible_state().detection
                })
            }

            /// His sight meter for one body, from 0 to 1.
            #[func(gd_self)]
            fn get_detection_of(this: Gd<Self>, target_body: NodeRef) -> f32 {
                threads::call(&this, "get_detection_of", |rank| {
                    let detection = ask(&rank.link, |world, simulation, unit| {
                        let target = world.body_for(target_body.0?)?;
                        Some(simulation.detection_by(unit, target))
                    });
                    detection.unwrap_or(0.0)
                })
            }

            /// How sure he is that an enemy is about: one of the SUSPICION constants.
            #[func(gd_self)]
            fn get_suspicion(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_suspicion", |rank| {
                    codes::suspicion(rank.visible_state().suspicion)
                })
            }

            /// His boldness after the losses and odds that he knows of, from 0 to 1.
            #[func(gd_self)]
            fn get_aggression(this: Gd<Self>) -> f32 {
                threads::call(&this, "get_aggression", |rank| {
                    status(&rank.link).map_or(0.0, |s| s.aggression)
                })
            }

            /// His urge to take cover, from 0 to 1. It rises as his aggression falls.
            #[func(gd_self)]
            fn get_hiding(this: Gd<Self>) -> f32 {
                threads::call(&this, "get_hiding", |rank| {
                    status(&rank.link).map_or(0.0, |s| s.hiding)
                })
            }

            /// His care not to be noticed, from 0 to 1. It rises as his aggression falls.
            #[func(gd_self)]
            fn get_stealth(this: Gd<Self>) -> f32 {
                threads::call(&this, "get_stealth", |rank| {
                    status(&rank.link).map_or(0.0, |s| s.stealth)
                })
            }

            /// Whether he is in panic at the death of his leader.
            #[func(gd_self)]
            fn is_panicked(this: Gd<Self>) -> bool {
                threads::call(&this, "is_panicked", |rank| rank.visible_state().panicked)
            }

            /// False while he has left his objective, order or patrol for something that he met.
            #[func(gd_self)]
            fn is_following_orders(this: Gd<Self>) -> bool {
                threads::call(&this, "is_following_orders", |rank| {
                    status(&rank.link).is_none_or(|s| s.following_orders)
                })
            }

            /// Whether he is crouching.
            #[func(gd_self)]
            fn is_crouching(this: Gd<Self>) -> bool {
                threads::call(&this, "is_crouching", |rank| rank.visible_state().crouching)
            }

            /// Whether he has reached the cover that he chose.
            #[func(gd_self)]
            fn is_in_cover(this: Gd<Self>) -> bool {
                threads::call(&this, "is_in_cover", |rank| rank.visible_state().in_cover)
            }

            /// The body of the enemy that he has chosen, or null.
            #[func(gd_self)]
            fn get_attack_target(this: Gd<Self>) -> Option<Gd<Node>> {
                threads::call(&this, "get_attack_target", |rank| {
                    let target = status(&rank.link)?.attack_target?;
                    rank.link.ask(|world, _| world.body_node(target).get())
                })
            }

            /// His squad's goal: one of the GOAL constants.
            #[func(gd_self)]
            fn get_squad_goal(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_squad_goal", |rank| {
                    codes::goal(rank.visible_state().goal)
                })
            }

            /// The plan that he is following: one of the PLAN constants.
            #[func(gd_self)]
            fn get_plan(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_plan", |rank| {
                    codes::plan($crate::compatibility::plan(rank.visible_state().plan))
                })
            }

            /// His part in the plan: one of the PLAN_ROLE constants.
            #[func(gd_self)]
            fn get_plan_role(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_plan_role", |rank| {
                    codes::plan_role(rank.visible_state().plan_role)
                })
            }

            /// His way of fighting: one of the METASTATE constants.
            #[func(gd_self)]
            fn get_metastate(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_metastate", |rank| {
                    codes::metastate(rank.visible_state().metastate)
                })
            }

            /// His slot at an ObjectivesTrigger: 0 for the primary, or -1 if he holds none.
            #[func(gd_self)]
            fn get_slot(this: Gd<Self>) -> i32 {
                threads::call(&this, "get_slot", |rank| {
                    let slot = status(&rank.link).and_then(|s| s.slot);
                    slot.and_then(|slot| slot.try_into().ok()).unwrap_or(-1)
                })
            }

            /// The position that he is going to, or null.
            #[func(gd_self)]
            fn get_destination(this: Gd<Self>) -> Variant {
                threads::call(&this, "get_destination", |rank| {
                    let destination = ask(&rank.link, |world, simulation, unit| {
                        Some(
                            world
                                .coordinates()
                                .vector(simulation.status(unit)?.destination?),
                        )
                    });
                    destination.unwrap_or_default()
                })
            }

            /// The corners of his path that he has yet to pass.
            #[func(gd_self)]
            fn get_path_ahead(this: Gd<Self>) -> VarArray {
                threads::call(&this, "get_path_ahead", |rank| {
                    let corners = ask(&rank.link, |world, simulation, unit| {
                        let corners = simulation.path_ahead(unit).into_iter();
                        Some(
                            corners
                                .map(|corner| world.coordinates().vector(corner))
                                .collect(),
                        )
                    });
                    corners.unwrap_or_default()
                })
            }

            /// The velocity that he wants, along his path and clear of allies. It is in the level's
            /// units, so a CharacterBody can take it as it is. Null if he has no body.
            #[func(gd_self)]
            fn get_desired_velocity(this: Gd<Self>) -> Variant {
                threads::call(&this, "get_desired_velocity", |rank| {
                    intent(&rank.link, |motion, coordinates| {
                        coordinates.vector(motion.velocity)
                    })
                })
            }

            /// The unit vector that he wants to face along. Null if he has no body.
            #[func(gd_self)]
            fn get_look_direction(this: Gd<Self>) -> Variant {
                threads::call(&this, "get_look_direction", |rank| {
                    intent(&rank.link, |motion, coordinates| {
                        coordinates.direction(motion.facing)
                    })
                })
            }
        }
    };
}
pub(super) use define;
