//! A belief, as the game sees it.

use godot::prelude::*;
use squad_ai_core::Source;

use crate::compatibility;
use crate::property::NodeRef;
use crate::world::ContactSnapshot;

/// What a unit believes about an enemy or a place, and how he came to believe it.
///
/// It is a read-only snapshot, and does not change as he learns more. A node that has since
/// been freed reads as null.
#[derive(GodotClass)]
#[class(no_init)]
pub struct SquadAIContact {
    /// The body that it is about, or null if only a place is known.
    #[var(no_set)]
    target_body: NodeRef,
    /// Where it was perceived, which need not be where it is now.
    #[var(no_set)]
    position: Variant,
    /// How it was moving, in the level's units a second.
    #[var(no_set)]
    velocity: Variant,
    /// How the witness came by it: one of the SOURCE constants.
    #[var(no_set)]
    source: i32,
    /// For SOURCE_SENSE, the name that `report_perception` gave. Otherwise empty.
    #[var(no_set)]
    sense: StringName,
    /// The rank who perceived it, or null for a camera or a script.
    #[var(no_set)]
    witness: NodeRef,
    /// The ranks who passed it on, in order, between the witness and the believer.
    #[var(get, no_set)]
    relays: PhantomVar<Array<Option<Gd<Node>>>>,
    /// Seconds since it was perceived.
    #[var(no_set)]
    age: f32,
    /// What it is worth, from 0 to 1. Each relay, distance and age lower it.
    #[var(no_set)]
    confidence: f32,
    /// Whether it is known to be an enemy.
    #[var(no_set)]
    is_confirmed: bool,
    /// Whether the believer had it in sight.
    #[var(no_set)]
    is_visible: bool,
    /// Whether the believer is the witness.
    #[var(no_set)]
    is_first_hand: bool,
    /// Whether it was made up by the thief of the witness's radio. The believer does not know this.
    #[var(no_set)]
    is_forged: bool,

    relay_nodes: Vec<NodeRef>,
}

#[godot_api]
impl SquadAIContact {
    /// Seen clearly.
    #[constant]
    const SOURCE_SIGHT: i32 = 0;
    /// Half seen.
    #[constant]
    const SOURCE_GLIMPSE: i32 = 1;
    /// Heard.
    #[constant]
    const SOURCE_NOISE: i32 = 2;
    /// Guessed from the direction of a hit.
    #[constant]
    const SOURCE_HIT: i32 = 3;
    /// A corpse was found there.
    #[constant]
    const SOURCE_BODY: i32 = 4;
    /// Someone who was last heard there stopped answering.
    #[constant]
    const SOURCE_SILENCE: i32 = 5;
    /// A camera or a script reported it.
    #[constant]
    const SOURCE_INJECTED: i32 = 6;
    /// A sense of the game's own found it.
    #[constant]
    const SOURCE_SENSE: i32 = 7;
    /// Guessed from a near miss, or from how an ally fell. It reads as SOURCE_HIT unless the
    /// project setting `extended_constants` is on.
    #[constant]
    const SOURCE_FIRE: i32 = 8;
    /// A SquadAIEvidence was seen there.
    #[constant]
    const SOURCE_EVIDENCE: i32 = 9;
    /// Worked out from too many noises or signs: whoever is behind them should be near there.
    /// It reads as SOURCE_NOISE unless the project setting `extended_constants` is on.
    #[constant]
    const SOURCE_TRICK: i32 = 10;

    #[func]
    fn get_relays(&self) -> Array<Option<Gd<Node>>> {
        self.relay_nodes.iter().map(|relay| relay.get()).collect()
    }
}

impl SquadAIContact {
    pub fn of(snapshot: ContactSnapshot) -> Gd<Self> {
        Gd::from_object(Self {
            target_body: snapshot.target_body,
            position: snapshot.position,
            velocity: snapshot.velocity,
            source: match compatibility::source(snapshot.source) {
                Source::Sight => Self::SOURCE_SIGHT,
                Source::Glimpse => Self::SOURCE_GLIMPSE,
                Source::Noise => Self::SOURCE_NOISE,
                Source::Hit => Self::SOURCE_HIT,
                Source::Body => Self::SOURCE_BODY,
                Source::Silence => Self::SOURCE_SILENCE,
                Source::Injected => Self::SOURCE_INJECTED,
                Source::Sense => Self::SOURCE_SENSE,
                Source::Fire => Self::SOURCE_FIRE,
                Source::Evidence => Self::SOURCE_EVIDENCE,
                Source::Trick => Self::SOURCE_TRICK,
            },
            sense: snapshot.sense,
            relays: PhantomVar::default(),
            relay_nodes: snapshot.relays,
            witness: snapshot.witness,
            age: snapshot.age,
            confidence: snapshot.confidence,
            is_confirmed: snapshot.is_confirmed,
            is_visible: snapshot.is_visible,
            is_first_hand: snapshot.is_first_hand,
            is_forged: snapshot.is_forged,
        })
    }
}
