//! The methods of every rank.

macro_rules! define {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Sends him and everyone under him to `position`, to stay there until other orders.
            #[func]
            fn order_goto(&self, position: Variant) {
                self.link.send(Call::GoTo(Place::from_argument(&position)));
            }

            /// Makes him and everyone under him stay where they are. They are not sent to help.
            #[func]
            fn order_hold(&self) {
                self.link.send(Call::Hold);
            }

            /// Makes him and everyone under him keep near `node` as it moves.
            #[func]
            fn order_follow(&self, node: NodeRef) {
                self.link.send(Call::Follow(node.0));
            }

            /// Makes him and everyone under him fight their way to a position, or to where a node
            /// is now, and then sweep the level until `clear_orders`.
            #[func]
            fn order_attack(&self, position_or_node: Variant) {
                let place = Place::from_argument(&position_or_node);
                self.link.send(Call::Attack(place));
            }

            /// Returns him and everyone under him to their patrols, posts or objectives.
            #[func]
            fn clear_orders(&self) {
                self.link.send(Call::ClearOrders);
            }

            /// Says that he has fired. Enemies may hear it, and allies come to the fight.
            #[func]
            fn report_shot(&self) {
                self.link.send(Call::Shot);
            }

            /// Says that he was hit by `attacker`: a body, or null if there is none. An attacker
            /// whom he cannot see gives him only a direction.
            #[func]
            fn report_hit(&self, attacker: Variant) {
                // A Variant, because a shooter may be freed while his bullet flies.
                let attacker = attacker.try_to::<Gd<Node>>().ok();
                let body = attacker.and_then(scene::embodiment);
                self.link.send(Call::Hit {
                    from: body.as_ref().and_then(Place::of_node),
                    attacker: body.map(|body| body.instance_id()),
                });
            }

            /// Says that he has died. The others learn of it only by seeing it, finding the body
            /// or missing him. Nothing is freed.
            #[func]
            fn report_death(&self) {
                self.link.change_life(Life::Dead);
            }

            /// Leaves him mute and still until `revive`. To the others he is a body.
            #[func]
            fn knock_out(&self) {
                self.link.change_life(Life::KnockedOut);
            }

            /// Brings him round, or back from the dead. If he has been replaced as leader, he is
            /// now a private.
            #[func]
            fn revive(&self) {
                self.link.change_life(Life::Alive);
            }

            /// Makes him a newcomer, for a soldier from a pool: alive, of his starting rank, with
            /// no memory or orders, and posted where his body is in the next physics frame.
            #[func]
            fn reset(&self) {
                self.link.reset();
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
            #[func]
            fn finish_action(&self, #[opt(default = true)] succeeded: bool) {
                self.link.send(Call::FinishAction { succeeded });
            }

            /// With MOVEMENT_EXTERNAL, says that the game has brought him to his destination.
            #[func]
            fn report_arrival(&self) {
                self.link.send(Call::FinishMove { arrived: true });
            }

            /// With MOVEMENT_EXTERNAL, says that the game cannot bring him to his destination.
            #[func]
            fn report_move_failed(&self) {
                self.link.send(Call::FinishMove { arrived: false });
            }

            /// What he is doing, why, and how he knows, in a plain sentence or two.
            #[func]
            fn explain(&self) -> GString {
                let text = self.link.ask(|world, id| world.explain(id));
                GString::from(text.as_deref().unwrap_or("He has not joined a level yet."))
            }

            /// What he is doing: one of the STATE constants.
            #[func]
            fn get_state(&self) -> i32 {
                self.outlook().state
            }

            /// His present rank: one of the RANK constants. Promotion changes it, but not the node.
            #[func]
            fn get_rank(&self) -> i32 {
                self.outlook().rank
            }

            /// The body that he drives, whether assigned or found, or null.
            #[func]
            fn get_driven_body(&self) -> Option<Gd<Node>> {
                let known = self
                    .link
                    .ask(|world, id| world.driven_body(id, self.body.assignment()));
                known.or_else(|| scene::body_of_rank(&self.link.node()?, &self.soldier_config()))
            }

            /// The profile that he uses, whether his own or inherited. For a `difficulty` or the
            /// defaults it is a new copy each time, which he does not read.
            #[func]
            fn get_effective_profile(&self) -> Gd<SquadAIProfile> {
                Heritage::of(&self.link, self.soldier_config()).into_profile()
            }

            /// The side that he is on, whether his own or inherited.
            #[func]
            fn get_effective_faction(&self) -> StringName {
                Heritage::of(&self.link, self.soldier_config()).faction_or_default()
            }

            /// The nearest living officer above him, or null.
            #[func]
            fn get_acting_superior(&self) -> Option<Gd<Node>> {
                one_rank(&self.link, |s| s.acting_superior)
            }

            /// His direct, living subordinates.
            #[func]
            fn get_subordinates(&self) -> Array<Gd<Node>> {
                many_ranks(&self.link, Simulation::subordinates)
            }

            /// Who leads his squad, which may be himself, or null.
            #[func]
            fn get_squad_leader(&self) -> Option<Gd<Node>> {
                one_rank(&self.link, |s| s.squad_leader)
            }

            /// The other living members of his squad, its leader included.
            #[func]
            fn get_squadmates(&self) -> Array<Gd<Node>> {
                many_ranks(&self.link, Simulation::squadmates)
            }

            /// Whether his radio is on and not jammed.
            #[func]
            fn is_radio_working(&self) -> bool {
                status(&self.link).map_or(*self.radio_enabled, |s| s.radio_working)
            }

            /// What he believes about enemies and suspicious places, the most trusted first.
            #[func]
            fn get_contacts(&self) -> Array<Gd<SquadAIContact>> {
                let contacts = ask(&self.link, |world, simulation, unit| {
                    let views = simulation.contacts(unit).into_iter();
                    Some((views.map(|view| SquadAIContact::snapshot(&view, world))).collect())
                });
                contacts.unwrap_or_default()
            }

            /// How alert he is, from 0 to 1. It speeds detection and lengthens searches.
            #[func]
            fn get_awareness(&self) -> f32 {
                self.outlook().awareness
            }

            /// His fullest sight meter, from 0 to 1. At 1 he has a clear sighting.
            #[func]
            fn get_detection(&self) -> f32 {
                self.outlook().detection
            }

            /// His sight meter for one body, from 0 to 1.
            #[func]
            fn get_detection_of(&self, target_body: NodeRef) -> f32 {
                let detection = ask(&self.link, |world, simulation, unit| {
                    let target = world.body_for(target_body.0?)?;
                    Some(simulation.detection_by(unit, target))
                });
                detection.unwrap_or(0.0)
            }

            /// How sure he is that an enemy is about: one of the SUSPICION constants.
            #[func]
            fn get_suspicion(&self) -> i32 {
                self.outlook().suspicion
            }

            /// His boldness after the losses and odds that he knows of, from 0 to 1.
            #[func]
            fn get_aggression(&self) -> f32 {
                status(&self.link).map_or(0.0, |s| s.aggression)
            }

            /// His urge to take cover, from 0 to 1. It rises as his aggression falls.
            #[func]
            fn get_hiding(&self) -> f32 {
                status(&self.link).map_or(0.0, |s| s.hiding)
            }

            /// His care not to be noticed, from 0 to 1. It rises as his aggression falls.
            #[func]
            fn get_stealth(&self) -> f32 {
                status(&self.link).map_or(0.0, |s| s.stealth)
            }

            /// Whether he is in panic at the death of his leader.
            #[func]
            fn is_panicked(&self) -> bool {
                self.outlook().panicked
            }

            /// False while he has left his objective, order or patrol for something that he met.
            #[func]
            fn is_following_orders(&self) -> bool {
                status(&self.link).is_none_or(|s| s.following_orders)
            }

            /// Whether he is crouching.
            #[func]
            fn is_crouching(&self) -> bool {
                self.outlook().crouching
            }

            /// Whether he has reached the cover that he chose.
            #[func]
            fn is_in_cover(&self) -> bool {
                self.outlook().in_cover
            }

            /// The body of the enemy that he has chosen, or null.
            #[func]
            fn get_attack_target(&self) -> Option<Gd<Node>> {
                let target = status(&self.link)?.attack_target?;
                self.link.ask(|world, _| world.body_node(target).get())
            }

            /// His squad's goal: one of the GOAL constants.
            #[func]
            fn get_squad_goal(&self) -> i32 {
                self.outlook().goal
            }

            /// The plan that he is following: one of the PLAN constants.
            #[func]
            fn get_plan(&self) -> i32 {
                self.outlook().plan
            }

            /// His part in the plan: one of the PLAN_ROLE constants.
            #[func]
            fn get_plan_role(&self) -> i32 {
                self.outlook().plan_role
            }

            /// His way of fighting: one of the METASTATE constants.
            #[func]
            fn get_metastate(&self) -> i32 {
                self.outlook().metastate
            }

            /// His slot at an ObjectivesTrigger: 0 for the primary, or -1 if he holds none.
            #[func]
            fn get_slot(&self) -> i32 {
                let slot = status(&self.link).and_then(|s| s.slot);
                slot.and_then(|slot| slot.try_into().ok()).unwrap_or(-1)
            }

            /// The position that he is going to, or null.
            #[func]
            fn get_destination(&self) -> Variant {
                let destination = ask(&self.link, |world, simulation, unit| {
                    Some(world.units().vector(simulation.status(unit)?.destination?))
                });
                destination.unwrap_or_default()
            }

            /// The corners of his path that he has yet to pass.
            #[func]
            fn get_path_ahead(&self) -> VarArray {
                let corners = ask(&self.link, |world, simulation, unit| {
                    let corners = simulation.path_ahead(unit).into_iter();
                    Some(corners.map(|corner| world.units().vector(corner)).collect())
                });
                corners.unwrap_or_default()
            }

            /// The velocity that he wants, along his path and clear of allies. It is in the level's
            /// units, so a CharacterBody can take it as it is. Null if he has no body.
            #[func]
            fn get_desired_velocity(&self) -> Variant {
                intent(&self.link, |motion, units| units.vector(motion.velocity))
            }

            /// The unit vector that he wants to face along. Null if he has no body.
            #[func]
            fn get_look_direction(&self) -> Variant {
                intent(&self.link, |motion, units| units.direction(motion.facing))
            }
        }
    };
}
pub(super) use define;
