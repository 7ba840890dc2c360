//! The occasions for a bark.

macro_rules! cues {
    ($($(#[doc = $help:literal])* $variant:ident = $name:literal,)*) => {
        /// Something that a soldier may put into words.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum BarkCue {
            $($(#[doc = $help])* $variant,)*
            /// One of the game's own.
            Custom(String),
        }

        impl BarkCue {
            /// The names of all but the game's own.
            pub const NAMES: &[&str] = &[$($name),*];

            /// Any name that is not built in is a cue of the game's own.
            pub fn named(name: &str) -> Self {
                match name.trim() {
                    $($name => Self::$variant,)*
                    other => Self::Custom(other.to_owned()),
                }
            }

            /// What a game calls it.
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Custom(name) => name,
                }
            }
        }
    };
}

cues! {
    /// He has heard a noise.
    Noise = "noise",
    /// He has glimpsed something.
    Suspicion = "suspicion",
    /// He has seen something amiss.
    Evidence = "evidence",
    /// He has seen through a trick.
    Trick = "trick",
    /// He sees an enemy.
    Contact = "contact",
    /// He has lost sight of him.
    LostHim = "lost_him",
    /// He asks the men near him where the enemy is.
    WhereIsHe = "where_is_he",
    /// The answer of a man who knows.
    HeIsThere = "he_is_there",
    /// The answer of a man who does not.
    NoIdea = "no_idea",
    /// He is going round the enemy's side.
    Flanking = "flanking",
    /// He is moving up under covering fire.
    Advancing = "advancing",
    /// He is giving ground.
    FallingBack = "falling_back",
    /// He is reloading.
    Reloading = "reloading",
    /// He covers a man who reloads.
    Covering = "covering",
    /// He is about to throw a grenade.
    Grenade = "grenade",
    /// He has noticed a grenade, a fire or the like.
    Danger = "danger",
    /// Someone unseen is shooting at him.
    UnderFire = "under_fire",
    /// He will not go through a door or other choke.
    HoldBack = "hold_back",
    /// They are all going through it.
    Rush = "rush",
    /// He knows that an ally is dead.
    ManDown = "man_down",
    /// He knows that his leader is.
    LeaderDown = "leader_down",
    /// He knows that his commander is.
    CommanderDown = "commander_down",
    /// He has seen an enemy dead.
    EnemyDown = "enemy_down",
    /// He panics.
    Panic = "panic",
    /// He gives himself up.
    Surrender = "surrender",
    /// He is running to an alarm.
    Alarm = "alarm",
    /// He has brought an ally round.
    Woken = "woken",
    /// A door will not open for him.
    Locked = "locked",
    /// He takes his men to an enemy.
    FollowMe = "follow_me",
    /// He takes his men to look at something.
    CheckIt = "check_it",
    /// He takes his men on a hunt.
    Hunt = "hunt",
    /// He has searched all of his sector.
    SectorClear = "sector_clear",
    /// He has found nothing, and goes back to his job.
    GivingUp = "giving_up",
    /// A commander calls the roll.
    RollCall = "roll_call",
    /// The answer to that.
    RollAnswer = "roll_answer",
    /// An officer reports an enemy.
    ReportContact = "report_contact",
    /// An officer reports something uncertain.
    ReportSuspicion = "report_suspicion",
    /// A man has missed a roll call.
    ReportMissing = "report_missing",
    /// An officer reports that he has found nothing.
    ReportClear = "report_clear",
    /// An officer sends a squad to an enemy.
    OrderAttack = "order_attack",
    /// The same, on the word of a camera or an alarm.
    OrderCamera = "order_camera",
    /// An officer sends a squad to look.
    OrderCheck = "order_check",
    /// An officer sends a squad on a hunt.
    OrderHunt = "order_hunt",
    /// An officer warns a squad of a place where men have fallen.
    OrderAvoid = "order_avoid",
    /// An officer sends a squad back to its job.
    StandDown = "stand_down",
    /// An officer gives a man a squad.
    Promotion = "promotion",
    /// An officer asks for more men.
    Reinforcements = "reinforcements",
    /// An officer has seen through a stolen radio.
    Impostor = "impostor",
    /// He speaks into a radio that is jammed.
    Jammed = "jammed",
}

impl BarkCue {
    /// The built-in name that this cue of the game's own looks like a slip for.
    pub fn likely_meant(&self) -> Option<&'static str> {
        let Self::Custom(name) = self else {
            return None;
        };
        let name = name.to_lowercase().replace([' ', '-'], "_");
        Self::NAMES
            .iter()
            .copied()
            .find(|known| strsim::osa_distance(known, &name) <= 1)
    }
}
