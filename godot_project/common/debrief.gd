class_name Debrief
extends RefCounted
## Puts the chain of events behind a detection into words.

const MOST_EVENTS: int = 4
const DEEDS: Dictionary[int, String] = {
	SquadAIContact.SOURCE_SIGHT: "saw you",
	SquadAIContact.SOURCE_GLIMPSE: "glimpsed you",
	SquadAIContact.SOURCE_NOISE: "heard a noise",
	SquadAIContact.SOURCE_BODY: "found a body",
	SquadAIContact.SOURCE_SILENCE: "missed a man at roll call",
	SquadAIContact.SOURCE_INJECTED: "showed you",
	SquadAIContact.SOURCE_EVIDENCE: "saw that something was amiss",
	SquadAIContact.SOURCE_TRICK: "worked out that someone was about",
}
const CIRCUMSTANCES: Dictionary[int, String] = {
	SquadAIDirector.CIRCUMSTANCE_SEARCHING: " as he searched",
	SquadAIDirector.CIRCUMSTANCE_HUNTING: " during the hunt",
	SquadAIDirector.CIRCUMSTANCE_OPENING: " in your hiding place",
}


## With [param barks], it names the places too.
static func words_for(chain: Array[Dictionary], barks: SquadAIBarks = null) -> String:
	var lines := PackedStringArray()
	for event: Dictionary in chain.slice(-MOST_EVENTS):
		var contact: SquadAIContact = event["contact"]
		var who: String = "A camera" if contact.witness == null else contact.witness.callsign
		var deed: String = DEEDS.get(contact.source, "came under fire")
		var place: String = "" if barks == null else barks.get_place_name(contact.position)
		deed += "" if place.is_empty() else " at " + place
		var line: String = "%s %s%s." % [who, deed, CIRCUMSTANCES.get(event["circumstance"], "")]
		if contact.is_forged:
			line = "You sent a false report as %s." % who
		if not lines.has(line):
			lines.append(line)
	return "\n".join(lines)
