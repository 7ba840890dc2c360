//! Soldiers' talk, as the game sees it.

mod net_state;

use godot::classes::AudioStream;
use godot::prelude::*;

use super::bark_set::SquadAIBarkSet;
use super::link::WorldLink;
use super::simple_member::simple_member;
use crate::calls::{Call, Place};
use crate::member::{Member, MemberState};
use crate::property::{NodeRef, Watched};
use crate::settings::{BarksConfig, Config};
use crate::threads;
use crate::world::{self, BarkSnapshot};

/// Decides what the soldiers of a level say, and when. It never changes what they do.
///
/// One man in a squad speaks at a time, and one on a side's radio. The kit's `barks.tscn` has one
/// of these with English lines, voices and subtitles.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct SquadAIBarks {
    /// The lines.
    #[export]
    bark_set: Watched<Option<Gd<SquadAIBarkSet>>>,
    /// The side that it speaks for. If empty, every side.
    #[export]
    faction: Watched<StringName>,
    /// The word that fills `{enemy}`. It is translated.
    #[export]
    enemy_name: Watched<GString>,
    /// A line of this priority or more cuts off one of less than this.
    #[export(range = (0.0, 100.0, 1.0))]
    urgent_priority: Watched<i32>,
    /// How long a line waits for its turn before it is dropped. One for the radio waits twice that.
    #[export(range = (0.0, 60.0, 0.1, suffix = "s"))]
    max_delay: Watched<f32>,
    /// Equal seeds choose equal lines. It is read when the node joins the level.
    #[export]
    random_seed: Watched<i64>,
    /// The lines that are being said, for a MultiplayerSynchronizer to replicate. On a peer that is
    /// not its authority, setting it drives the signals, in that peer's language.
    #[var(get, set)]
    net_state: PhantomVar<VarArray>,

    link: WorldLink,
    base: Base<Node>,
}

simple_member!(SquadAIBarks, |edits| {
    bark_set: edits.property(None),
    faction: edits.property(StringName::default()),
    enemy_name: edits.property("enemy".into()),
    urgent_priority: edits.property(50),
    max_delay: edits.property(2.5),
    random_seed: edits.property(0),
    net_state: PhantomVar::default(),
});

#[godot_api]
impl SquadAIBarks {
    /// A man has begun a line.
    #[signal]
    fn bark_started(bark: Gd<SquadAIBark>);
    /// The rank `speaker` has finished his line, or `was_cut` off by an urgent one, a fall or a
    /// load. He is null if he has been freed.
    #[signal]
    fn bark_ended(speaker: Option<Gd<Node>>, was_cut: bool);

    /// Gives a rank something to say, by the same rules as his own cues. `{place}` is where he is.
    #[func(gd_self)]
    fn say(this: Gd<Self>, speaker: NodeRef, cue: StringName) {
        threads::call(&this, "say", |barks| {
            barks.link.send(Call::Say {
                speaker: speaker.0,
                cue: cue.to_string(),
            })
        });
    }

    /// The translated name of the SquadAIPlace at a position or a node, or an empty string.
    #[func(gd_self)]
    fn get_place_name(this: Gd<Self>, position_or_node: Variant) -> GString {
        threads::call(&this, "get_place_name", |barks| {
            let place = Place::from_argument(&position_or_node);
            let name = barks.link.ask(|world, id| {
                let position = world.coordinates().position(place, "get_place_name");
                world.place_name(position.map_err(|it| world.warnings().warn(id, it)).ok()?)
            });
            name.unwrap_or_default()
        })
    }

    #[func]
    fn get_net_state(&self) -> VarArray {
        let node = self.link.node().filter(|it| it.is_inside_tree());
        let packed = node
            .filter(|it| threads::allows(it, "net_state"))
            .and_then(|node| {
                let speeches = self.link.ask(|world, id| Some(world.speeches(id)))?;
                Some(net_state::pack(&speeches, &node))
            });
        packed.unwrap_or_default()
    }

    #[func]
    fn set_net_state(&mut self, net_state: VarArray) {
        let is_client =
            |it: &Gd<Node>| threads::allows(it, "net_state") && world::is_puppet(it) == Some(true);
        if let Some(node) = self.link.node().filter(is_client) {
            self.link
                .send(Call::ShowSpeeches(net_state::unpack(&net_state, &node)));
        }
    }
}

#[godot_dyn]
impl Member for SquadAIBarks {
    fn state(&self) -> &MemberState {
        self.link.state()
    }

    fn config(&self) -> Config {
        Config::Barks(BarksConfig {
            lines: self.bark_set.as_ref().map(|set| set.bind().voiced()),
            faction: self.faction.clone(),
            enemy_name: self.enemy_name.clone(),
            urgent_priority: *self.urgent_priority,
            max_delay: *self.max_delay,
            seed: self.random_seed.cast_unsigned(),
        })
    }
}

/// A line that a man is saying.
///
/// It is a read-only snapshot. A node that has since been freed reads as null.
#[derive(GodotClass)]
#[class(no_init)]
pub struct SquadAIBark {
    /// The occasion.
    #[var(no_set)]
    cue: StringName,
    /// The words, translated and filled in. It is plain text, so do not show it as BBCode.
    #[var(no_set)]
    text: GString,
    /// The line's recording, or null.
    #[var(no_set)]
    sound: Option<Gd<AudioStream>>,
    /// The rank who speaks.
    #[var(no_set)]
    speaker: NodeRef,
    /// The rank whom he speaks to, or null.
    #[var(no_set)]
    listener: NodeRef,
    /// The place that it is about, as he believes it, or null.
    #[var(no_set)]
    position: Variant,
    /// Whether he says it into his radio.
    #[var(no_set)]
    is_radio: bool,
    /// The line's priority.
    #[var(no_set)]
    priority: i32,
    /// Seconds that it takes to say.
    #[var(no_set)]
    duration: f32,
}

impl SquadAIBark {
    pub fn of(snapshot: BarkSnapshot) -> Gd<Self> {
        let BarkSnapshot {
            cue,
            text,
            sound,
            speaker,
            listener,
            position,
            is_radio,
            priority,
            duration,
        } = snapshot;
        Gd::from_object(Self {
            cue,
            text,
            sound,
            speaker,
            listener,
            position,
            is_radio,
            priority,
            duration,
        })
    }
}
