//! The one list of tunables. The core's struct and the engine's resource are both built from it.

/// Calls `$build!` with every profile field: its group (on the first of each; the ten that
/// matter most come first, in none), help, name, type, default and, for numbers, range and unit.
#[macro_export]
macro_rules! with_profile_fields {
    ($build:ident) => {
        $build! {
            /// Distance at which he requests attacks. Up to 3 m he charges; above, he shoots.
            attack_range: f32 = 1.2, range(0.0, 500.0, "m");
            /// Time between attack requests.
            attack_interval: f32 = 1.0, range(0.02, 60.0, "s");
            /// Time from a target coming into his sights to his first attack.
            reaction_time: f32 = 0.4, range(0.0, 10.0, "s");
            /// How far he sees a fully visible target ahead of him.
            sight_range: f32 = 20.0, range(0.0, 500.0, "m");
            /// Time a calm man needs to be sure of a target in the open at half his range.
            detection_time: f32 = 1.0, range(0.01, 60.0, "s");
            /// Multiplies the radius of every noise. At 0 he is deaf.
            hearing: f32 = 1.0, range(0.0, 10.0, "");
            /// Speed on patrol and while investigating.
            walk_speed: f32 = 1.8, range(0.0, 50.0, "m/s");
            /// Speed when engaging or under orders.
            run_speed: f32 = 4.5, range(0.0, 50.0, "m/s");
            /// His boldness before losses and odds.
            aggression: f32 = 0.6, range(0.0, 1.0, "");
            /// Length of a search at middling awareness. A hunch gets half of it.
            search_time: f32 = 14.0, range(0.0, 600.0, "s");

            ["Movement"]
            /// How fast he turns to face something.
            turn_speed_degrees: f32 = 300.0, range(1.0, 3600.0, "deg/s");
            /// The room he keeps round himself. Make it a little more than the body's radius.
            personal_radius: f32 = 0.4, range(0.05, 5.0, "m");
            /// Standing height, which enemies look for and cover must hide.
            height: f32 = 1.8, range(0.1, 20.0, "m");
            /// Gap between men in formation.
            formation_spacing: f32 = 1.6, range(0.5, 20.0, "m");
            /// Time without progress before he tries another way. He gives up after three tries.
            stuck_time: f32 = 2.0, range(0.5, 60.0, "s");
            /// Speed at a sneaking pace.
            sneak_speed: f32 = 1.1, range(0.0, 50.0, "m/s");
            /// How fast he gains speed. He also brakes for corners and for the end of his path. At 0 he starts and stops at once.
            acceleration: f32 = 0.0, range(0.0, 200.0, "m/s²");
            /// Share of his running speed at which he can move sideways.
            strafe_speed_share: f32 = 1.0, range(0.2, 1.0, "");
            /// Share of his running speed at which he can move backward.
            back_speed_share: f32 = 1.0, range(0.2, 1.0, "");
            /// Whether he can climb a ladder and do chores, such as sounding an alarm or opening a locker. A dog cannot.
            has_hands: bool = true;

            ["Sight"]
            /// Full width of the cone in which he sees best.
            focus_angle_degrees: f32 = 70.0, range(0.0, 360.0, "deg");
            /// Full width of all that he sees.
            peripheral_angle_degrees: f32 = 150.0, range(0.0, 360.0, "deg");
            /// Full height of all that he sees, about the way his eye points. With reason to, he also looks up and down.
            vertical_angle_degrees: f32 = 90.0, range(0.0, 180.0, "deg");
            /// Share of his range and speed of detection left outside the focused cone.
            peripheral_acuity: f32 = 0.5, range(0.0, 1.0, "");
            /// Height of his eyes above his feet when he stands.
            eye_height: f32 = 1.6, range(0.0, 20.0, "m");
            /// Level of the sight meter that counts as a glimpse. A full meter is a clear sighting.
            glimpse_threshold: f32 = 0.35, range(0.05, 0.9, "");
            /// Time a full sight meter takes to empty.
            meter_drain_time: f32 = 4.0, range(0.1, 120.0, "s");
            /// Within this distance even a mostly hidden target is seen clearly.
            close_range: f32 = 3.0, range(0.0, 50.0, "m");
            /// Within this distance he notices anyone, whichever way he faces.
            proximity_range: f32 = 0.9, range(0.0, 50.0, "m");
            /// Time between looks. Each costs up to three rays for every enemy in view.
            look_interval: f32 = 0.15, range(0.02, 0.3, "s");
            /// How long he watches a glimpse, to be sure, before he reports it as doubtful.
            second_look_time: f32 = 0.8, range(0.0, 30.0, "s");
            /// For this long after news of an enemy, any part of him is enough, and is spotted three times as fast.
            expected_enemy_time: f32 = 8.0, range(0.0, 600.0, "s");
            /// Share of his sight range within which he notices a corpse.
            corpse_range_share: f32 = 0.6, range(0.0, 1.0, "");

            ["Hearing"]
            /// Share of a noise's radius left behind a wall.
            wall_muffling: f32 = 0.5, range(0.0, 1.0, "");
            /// How far his warning shout carries. At 0 he never shouts.
            shout_range: f32 = 15.0, range(0.0, 200.0, "m");
            /// How far his shots are heard.
            shot_noise_radius: f32 = 30.0, range(0.0, 500.0, "m");
            /// How far enemies hear him run.
            footstep_radius: f32 = 5.0, range(0.0, 100.0, "m");
            /// Whether he takes alarm from the sight of an alerted ally.
            notices_allies: bool = true;
            /// How long a shout takes. A man who is silenced sooner warns nobody.
            shout_time: f32 = 0.5, range(0.0, 10.0, "s");
            /// Least time between his shouts.
            shout_interval: f32 = 5.0, range(0.0, 600.0, "s");
            /// Whether a noise that a wall would stop still reaches him by a way short enough to walk, and seems to come from the doorway.
            hears_around_corners: bool = false;

            ["Awareness"]
            /// Awareness lost each second.
            awareness_decay: f32 = 0.025, range(0.0, 1.0, "/s");
            /// Awareness he keeps while wary after contact or losses.
            wary_awareness: f32 = 0.3, range(0.0, 1.0, "");
            /// How long he stays wary.
            wary_time: f32 = 180.0, range(0.0, 3600.0, "s");
            /// How much faster he detects at full awareness. At 1 it is twice as fast.
            awareness_detection_boost: f32 = 1.0, range(0.0, 10.0, "");
            /// What a report keeps of its worth at each hop.
            hearsay_per_hop: f32 = 0.8, range(0.0, 1.0, "");
            /// Distance at which a report is worth half. At 0 distance does not matter.
            hearsay_half_distance: f32 = 120.0, range(0.0, 10000.0, "m");
            /// Age at which a report is worth half. At 0 age does not matter.
            hearsay_half_life: f32 = 20.0, range(0.0, 3600.0, "s");
            /// How long he remembers a contact without fresh news.
            memory_time: f32 = 60.0, range(5.0, 3600.0, "s");

            ["Search"]
            /// How long a target may be out of sight before it counts as lost.
            lost_grace: f32 = 2.0, range(0.0, 60.0, "s");
            /// How far a search spreads at middling awareness.
            search_radius: f32 = 12.0, range(1.0, 200.0, "m");
            /// Pause at each searched spot, at middling awareness.
            look_around_time: f32 = 1.5, range(0.0, 30.0, "s");
            /// How long he stops and stares at a noise or a glimpse before he walks over.
            listening_time: f32 = 0.7, range(0.0, 30.0, "s");
            /// How long he keeps looking toward something that he does not go to.
            glance_time: f32 = 1.5, range(0.0, 30.0, "s");
            /// Least distance between two searchers' spots, or one man's in turn.
            search_spot_spacing: f32 = 3.5, range(0.5, 50.0, "m");
            /// Longest that he lingers once he is told to stand down.
            stand_down_time: f32 = 1.5, range(0.0, 60.0, "s");

            ["Hunt"]
            /// How long a commander hunts an enemy who was lost, as a multiple of `search_time`. At 0 there is no hunt, and men search spots near by.
            hunt_time_factor: f32 = 5.0, range(0.0, 100.0, "");
            /// How far a hunt spreads, on foot.
            hunt_range: f32 = 60.0, range(5.0, 200.0, "m");
            /// Least time from the last news of an enemy to a hunt for him.
            hunt_delay: f32 = 6.0, range(1.0, 600.0, "s");
            /// How long noises and evidence add up. Two bring the squad, and three a look for whoever is behind them. At 0 they never do.
            misgiving_time: f32 = 900.0, range(0.0, 86400.0, "s");

            ["Garrison"]
            /// How long he tends a fallen ally, which wakes one who is knocked out. At 0 he never does.
            wake_time: f32 = 0.0, range(0.0, 60.0, "s");
            /// How far to either side of his post's facing he looks about, keeping his eyes off walls. At 0 he stares ahead.
            idle_look_degrees: f32 = 0.0, range(0.0, 180.0, "deg");
            /// About how long he stays on duty between pastimes. At 0 he takes none.
            pastime_interval: f32 = 45.0, range(0.0, 3600.0, "s");
            /// How many men a top officer may ask the game for, in all.
            reinforcements: u32 = 0, range(0.0, 10000.0, "");
            /// How many he asks for at a time.
            reinforcement_size: u32 = 4, range(1.0, 1000.0, "");
            /// Least time between two such requests.
            reinforcement_interval: f32 = 30.0, range(1.0, 3600.0, "s");

            ["Radio"]
            /// Time a message takes over one link of the chain.
            radio_delay: f32 = 0.5, range(0.0, 30.0, "s");
            /// Reach of his transmitter. At 0 it is unlimited.
            radio_range: f32 = 0.0, range(0.0, 10000.0, "m");
            /// Time between an officer's roll calls. At 0 he makes none.
            roll_call_interval: f32 = 10.0, range(0.0, 600.0, "s");
            /// How long he waits for an answer, beyond the time it spends in the air.
            reply_timeout: f32 = 1.0, range(0.2, 60.0, "s");
            /// Least time between two reports from a squad on the same target.
            report_interval: f32 = 1.0, range(0.1, 60.0, "s");
            /// How many false reports from a stolen radio he takes to shut it out. Four answers to the roll count as one.
            false_report_limit: f32 = 2.0, range(0.0, 100.0, "");

            ["Command"]
            /// Whether a leader takes the whole squad to any glimpse, even a private's first.
            squad_checks_every_glimpse: bool = false;
            /// A second glimpse within this time brings out the squad.
            second_glimpse_window: f32 = 20.0, range(0.0, 600.0, "s");
            /// Most squads sent to help with one incident.
            max_helpers: u32 = 2, range(0.0, 100.0, "");
            /// Whether a commander with no squad available goes himself.
            goes_himself: bool = true;
            /// Whether a commander's own clear sighting calls every available squad.
            own_sighting_calls_all: bool = true;
            /// Time from learning that a leader is gone to promoting a survivor.
            promotion_delay: f32 = 6.0, range(0.0, 600.0, "s");
            /// Whether he takes over a leaderless squad when no officer answers.
            field_promotion: bool = false;

            ["Morale"]
            /// How soon and how long he takes cover, before losses and odds.
            hiding: f32 = 0.25, range(0.0, 1.0, "");
            /// How much quieter, harder to see and slower he is, before losses and odds.
            stealth: f32 = 0.0, range(0.0, 1.0, "");
            /// Aggression lost for each squadmate he knows to be dead.
            aggression_per_loss: f32 = 0.1, range(0.0, 1.0, "");
            /// Most aggression gained or lost from the local odds.
            odds_weight: f32 = 0.4, range(0.0, 1.0, "");
            /// How long panic lasts when nobody is promoted. At 0 he never panics.
            panic_time: f32 = 20.0, range(0.0, 600.0, "s");
            /// How long a rifleman cowers where he is, holding his fire, when panic begins.
            shock_time: f32 = 2.5, range(0.0, 60.0, "s");
            /// Hiding that he gains while in panic.
            panic_hiding: f32 = 0.6, range(0.0, 1.0, "");
            /// With more hiding than this he lies in wait, and must be stalked.
            timid_threshold: f32 = 0.7, range(0.0, 1.0, "");

            ["Cohesion"]
            /// Time between check-ins with squadmates.
            check_in_interval: f32 = 1.0, range(0.1, 60.0, "s");
            /// Time between check-ins while in panic.
            panic_check_in_interval: f32 = 3.0, range(0.1, 60.0, "s");
            /// How far a check-in, or the sound of an ally's fight, carries.
            earshot: f32 = 40.0, range(0.0, 500.0, "m");
            /// Mean distance from the squad's centre above which members close in.
            spread_limit: f32 = 8.0, range(1.0, 500.0, "m");
            /// How many men the leader counts for in the squad's centre.
            leader_weight: f32 = 2.0, range(1.0, 100.0, "");
            /// An ally who fired or was hit this recently draws him to the fight. At 0 none does.
            join_fight_window: f32 = 3.0, range(0.0, 60.0, "s");

            ["Combat"]
            /// Share of his attack range that he closes to before he stands and shoots.
            preferred_range_share: f32 = 0.7, range(0.1, 1.0, "");
            /// How long he keeps a stance, active or passive, on an objective.
            stance_hold_time: f32 = 3.0, range(0.0, 60.0, "s");
            /// Whether he reports turrets and obstacles to men they do not affect.
            shares_obstacles: bool = false;
            /// Full width of the cone in which a target must be for him to attack it.
            aim_cone_degrees: f32 = 50.0, range(1.0, 360.0, "deg");
            /// After this long without firing or being hit, he advances whatever the plan.
            stalemate_time: f32 = 25.0, range(1.0, 3600.0, "s");
            /// How long he watches an enemy whom he cannot reach before he shifts his ground.
            stake_out_time: f32 = 4.0, range(0.1, 600.0, "s");

            ["Targets"]
            /// He attacks the nearest enemy in view, but his present target counts as this share of the distance.
            present_target_distance_share: f32 = 0.5, range(0.01, 1.0, "");
            /// An enemy who has just hit him counts as this share of the distance.
            attacker_distance_share: f32 = 0.75, range(0.01, 1.0, "");
            /// How long an enemy counts as having just hit him.
            attacker_memory_time: f32 = 3.0, range(0.0, 600.0, "s");
            /// An enemy with no cover counts as this share of the distance.
            exposed_target_distance_share: f32 = 0.55, range(0.01, 1.0, "");
            /// The enemy whom his leader calls out counts as this share of the distance.
            called_target_distance_share: f32 = 0.62, range(0.01, 1.0, "");

            ["Cover"]
            /// Whether a man who shoots takes cover.
            uses_cover: bool = true;
            /// How far he looks for cover.
            cover_search_radius: f32 = 10.0, range(1.0, 100.0, "m");
            /// Metres he will run for each metre that cover gains on the enemy. At 0 he takes the nearest.
            cover_bias: f32 = 0.5, range(0.0, 5.0, "");
            /// Longest stay in one piece of cover.
            max_cover_time: f32 = 15.0, range(1.0, 600.0, "s");
            /// Least distance between two men's cover.
            cover_spacing: f32 = 1.5, range(0.1, 50.0, "m");
            /// How long he stays up to fire from cover, with no urge to hide.
            bold_peek_time: f32 = 9.0, range(0.1, 120.0, "s");
            /// How long he stays up to fire from cover, with the greatest urge to hide.
            timid_peek_time: f32 = 1.5, range(0.1, 120.0, "s");
            /// How long he stays down in cover, with no urge to hide.
            bold_duck_time: f32 = 0.3, range(0.0, 120.0, "s");
            /// How long he stays down in cover, with the greatest urge to hide.
            timid_duck_time: f32 = 4.5, range(0.0, 120.0, "s");
            /// Chance that he ducks when hit in cover. His hiding is added to it.
            flinch_chance: f32 = 0.5, range(0.0, 1.0, "");
            /// With an enemy this near he springs up from cover, however timid.
            ambush_range: f32 = 7.0, range(0.0, 100.0, "m");
            /// How long, beyond the lost grace, a man in cover waits for an enemy who has ducked. Hiding adds more.
            hidden_enemy_patience: f32 = 4.0, range(0.0, 600.0, "s");

            ["Plans"]
            /// Whether a leader picks plans. Without them his squad charges straight in.
            uses_plans: bool = true;
            /// Least time for which an assault or a fall-back stands.
            min_plan_time: f32 = 5.0, range(0.0, 600.0, "s");
            /// How long a squad holds before its leader thinks again.
            hold_time: f32 = 10.0, range(0.0, 600.0, "s");
            /// How long each half of a bounding squad moves before they swap.
            bound_time: f32 = 4.0, range(0.5, 600.0, "s");
            /// How long a flank gets, besides the time to run there.
            flank_time: f32 = 14.0, range(0.0, 600.0, "s");
            /// How far round the enemy the flankers go.
            flank_angle_degrees: f32 = 68.75, range(0.0, 180.0, "deg");
            /// Share of their attack range at which flankers pass the enemy.
            flank_range_share: f32 = 0.55, range(0.1, 1.0, "");
            /// Fewest men, the leader included, with which he tries a flank.
            min_flank_squad_size: u32 = 3, range(2.0, 100.0, "");
            /// With less aggression than this, an outnumbered leader falls back.
            fall_back_aggression: f32 = 0.3, range(0.0, 1.0, "");
            /// With less aggression than this, a leader only holds.
            hold_aggression: f32 = 0.5, range(0.0, 1.0, "");
            /// With this much aggression, a leader with overwhelming odds assaults without flanking first.
            assault_aggression: f32 = 0.95, range(0.0, 1.0, "");
            /// The odds that allow an assault, or a flank from out of range: 0 is even, and 0.5 is three to one.
            overwhelming_odds: f32 = 0.5, range(0.0, 1.0, "");
            /// Share of his attack range that he closes to in an assault.
            assault_range_share: f32 = 0.3, range(0.05, 1.0, "");
            /// He bounds no nearer to the enemy than this.
            close_quarters_range: f32 = 10.0, range(0.0, 500.0, "m");
            /// He falls back until the enemy is this share of his sight range away.
            fall_back_range_share: f32 = 0.6, range(0.0, 1.0, "");

            ["Danger"]
            /// How long he avoids a place where allies fell. At 0 he never does.
            danger_memory_time: f32 = 90.0, range(0.0, 3600.0, "s");
            /// How long he keeps to cover after a shot from someone unseen. At 0 he walks over to look.
            under_fire_time: f32 = 8.0, range(0.0, 600.0, "s");
            /// How long he waits out an enemy whom he cannot get at, after the last news of him.
            siege_time: f32 = 45.0, range(0.0, 3600.0, "s");
            /// How long after the last loss at a choke a leader rushes it, if he has the men.
            rush_delay: f32 = 15.0, range(0.0, 3600.0, "s");
            /// Aggression lost on learning of his commander's death.
            aggression_per_commander_loss: f32 = 0.35, range(0.0, 1.0, "");
            /// How long he takes to get over that. At 0 it does not shake him.
            shaken_time: f32 = 40.0, range(0.0, 3600.0, "s");
            /// Alone, bereaved and with less aggression than this, he runs or surrenders. At 0 he never does.
            breaking_aggression: f32 = 0.0, range(0.0, 1.0, "");
            /// A broken man surrenders to an enemy in view this near. At 0 he only runs.
            surrender_range: f32 = 8.0, range(0.0, 500.0, "m");

            ["Fair Fire"]
            /// Attack tokens: the most men of his side who attack one target at once. At 0 there is no limit.
            max_attackers: u32 = 0, range(0.0, 100.0, "");
            /// How long he keeps his turn to attack while others wait.
            attack_turn_time: f32 = 2.5, range(0.1, 60.0, "s");
            /// Most time added at random to each reaction, so that men do not fire on one beat.
            reaction_spread: f32 = 0.0, range(0.0, 10.0, "s");
            /// Least time from `attack_imminent` to his first attack on a target. At 0 he gives no warning.
            attack_warning_time: f32 = 0.0, range(0.0, 10.0, "s");
            /// Attacks in a burst. At 0 he never pauses.
            burst_size: u32 = 0, range(0.0, 100.0, "");
            /// The pause after a burst, give or take a quarter.
            burst_pause: f32 = 1.0, range(0.0, 60.0, "s");
            /// How wide he aims at a target who has just come into view. See a rank's `get_aim_error`.
            initial_aim_error_degrees: f32 = 0.0, range(0.0, 45.0, "deg");
            /// How long a target must stay in view for that to fall to nothing.
            aim_settle_time: f32 = 2.5, range(0.01, 60.0, "s");
            /// Attacks between reloads. At 0 he never reloads.
            magazine_size: u32 = 0, range(0.0, 1000.0, "");
            /// How long a reload takes.
            reload_time: f32 = 2.0, range(0.0, 60.0, "s");

            ["Suppression"]
            /// How long he fires at the cover of an enemy who has ducked, while others move. At 0 he never does.
            suppressive_fire_time: f32 = 0.0, range(0.0, 600.0, "s");
            /// What each hit or near miss adds to his suppression. Over 0.5 he is pinned down.
            suppression_per_shot: f32 = 0.0, range(0.0, 1.0, "");
            /// How long full suppression takes to wear off.
            suppression_recovery_time: f32 = 3.0, range(0.1, 60.0, "s");
            /// How wide he aims at full suppression.
            suppressed_aim_error_degrees: f32 = 3.0, range(0.0, 45.0, "deg");

            ["Grenades"]
            /// How many he carries.
            grenades: u32 = 0, range(0.0, 1000.0, "");
            /// How far he throws.
            grenade_range: f32 = 22.0, range(1.0, 200.0, "m");
            /// How far the blast reaches. He throws none with a friend that near the spot.
            grenade_radius: f32 = 5.0, range(0.5, 50.0, "m");
            /// How long an enemy must sit in cover to be thrown at.
            grenade_delay: f32 = 3.0, range(0.0, 600.0, "s");
            /// Time from his warning shout to the throw.
            grenade_warning_time: f32 = 0.8, range(0.0, 10.0, "s");
            /// Least time between two grenades from his squad.
            grenade_cooldown: f32 = 10.0, range(0.0, 3600.0, "s");

            ["Engagement"]
            /// Whether he fights at all. If not he flees, unless his rules of engagement are to hold fire.
            fights: bool = true;
            /// If not, and he has no rules of engagement, he returns fire; and the sight of an alerted enemy provokes him too.
            starts_fights: bool = true;
            /// How long a man who only returns fire stays provoked, once he has lost sight of his enemy.
            provoked_time: f32 = 30.0, range(1.0, 3600.0, "s");
            /// How long a man who flees stays in hiding after his last news of the danger.
            flee_time: f32 = 20.0, range(1.0, 3600.0, "s");
            /// How far a man who flees runs to tell an ally. At 0 he only hides.
            help_range: f32 = 60.0, range(0.0, 1000.0, "m");

            ["Following"]
            /// How far a fight may take him from the one whom he follows. At 0 there is no limit.
            escort_range: f32 = 0.0, range(0.0, 500.0, "m");
            /// He sneaks while the one whom he follows is lower than this. At 0 he never does.
            sneaks_below_height: f32 = 0.0, range(0.0, 20.0, "m");
            /// Whether he keeps behind the one whom he follows, and out of his line of fire.
            keeps_out_of_the_way: bool = false;
        }
    };
}
