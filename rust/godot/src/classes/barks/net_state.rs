//! Packs the lines that are being said into the `net_state` of a SquadAIBarks.

use godot::prelude::*;

use crate::precision::{to_core, to_engine};
use crate::property::NodeRef;
use crate::scene;
use crate::settings::Speech;

/// An array for each. Ranks go as their paths from `barks`, which are the same on every peer.
pub fn pack(speeches: &[Speech], barks: &Gd<Node>) -> VarArray {
    let path = |rank: NodeRef| {
        let rank = rank.get().filter(|rank| rank.is_inside_tree());
        rank.map(|rank| barks.get_path_to(&rank))
            .unwrap_or_default()
    };
    let fields = |speech: &Speech| {
        let callsigns = PackedStringArray::from_iter(speech.callsigns.iter().map(GString::from));
        let place = speech.place.map(|place| to_engine(place).to_variant());
        let fields = [
            speech.serial.to_variant(),
            (speech.line as i64).to_variant(),
            path(speech.speaker).to_variant(),
            path(speech.listener).to_variant(),
            callsigns.to_variant(),
            place.unwrap_or_default(),
            speech.is_radio.to_variant(),
        ];
        VarArray::from(&fields).to_variant()
    };
    speeches.iter().map(fields).collect()
}

/// It leaves out whatever is not as `pack` makes it, and the lines of ranks that this peer lacks.
pub fn unpack(packed: &VarArray, barks: &Gd<Node>) -> Vec<Speech> {
    let rank = |path: Variant| {
        let path = path.try_to::<NodePath>().ok().filter(|it| !it.is_empty())?;
        let rank = barks.get_node_or_null(&path).filter(scene::is_rank)?;
        Some(NodeRef(Some(rank.instance_id())))
    };
    let speech = |fields: Variant| {
        let fields = Vec::from_iter(fields.try_to::<VarArray>().ok()?.iter_shared());
        let [serial, line, speaker, listener, callsigns, place, is_radio] =
            fields.try_into().ok()?;
        let callsigns: PackedStringArray = Variant::try_to(&callsigns).ok()?;
        Some(Speech {
            serial: serial.try_to().ok()?,
            line: line.try_to::<i64>().ok()?.try_into().ok()?,
            speaker: rank(speaker)?,
            listener: rank(listener).unwrap_or_default(),
            callsigns: [0, 1, 2].map(|index| callsigns.get(index).unwrap_or_default().to_string()),
            place: place.try_to().ok().map(to_core),
            is_radio: is_radio.booleanize(),
        })
    };
    packed.iter_shared().filter_map(speech).collect()
}
