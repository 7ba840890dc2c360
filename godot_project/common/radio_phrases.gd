class_name RadioPhrases
extends RefCounted
## Puts a SquadAIMessage into a soldier's words. A game would pick a voice line the same way.


## [param enemy] is what the other side is called, and [param place] is like "the gate".
static func words_for(message: SquadAIMessage, enemy: String, place: String) -> String:
	var subject: String = "someone" if message.subject == null else message.subject.callsign
	var phrase: String = _phrase_for(message)
	var words: String = phrase.format({"enemy": enemy, "place": place, "men": message.strength})
	# Callsigns go in last, so that braces in one stay as they are.
	words = words.replace("{to}", message.receiver.callsign).replace("{subject}", subject)
	return words.left(1).to_upper() + words.substr(1)


static func is_routine(message: SquadAIMessage) -> bool:
	return (
		message.kind
		in [
			SquadAIMessage.KIND_STATUS_REQUEST, SquadAIMessage.KIND_OK, SquadAIMessage.KIND_SEARCHED
		]
	)


## Whether it tells of a loss or a promotion, or is the commander sending a squad to a fight.
static func is_major(message: SquadAIMessage) -> bool:
	if message.kind in [SquadAIMessage.KIND_ENEMY_SIGHTED, SquadAIMessage.KIND_HUNT]:
		return _is_from_the_top(message)
	return (
		message.kind
		in [
			SquadAIMessage.KIND_MEMBER_DEAD,
			SquadAIMessage.KIND_LEADER_DEAD,
			SquadAIMessage.KIND_PROMOTION
		]
	)


static func color_of(message: SquadAIMessage) -> Color:
	match message.kind:
		SquadAIMessage.KIND_STATUS_REQUEST, SquadAIMessage.KIND_OK, SquadAIMessage.KIND_SEARCHED:
			return Palette.QUIET
		SquadAIMessage.KIND_HUNT:
			return Palette.CAUTION
		SquadAIMessage.KIND_POSSIBLE_SIGHTING, SquadAIMessage.KIND_MEMBER_MISSING:
			return Palette.CAUTION
		SquadAIMessage.KIND_ENEMY_SIGHTED, SquadAIMessage.KIND_LEADER_DEAD:
			return Palette.DANGER
		SquadAIMessage.KIND_MEMBER_DEAD:
			return Palette.DANGER
	return Palette.PAPER


static func _phrase_for(message: SquadAIMessage) -> String:
	if message.kind == SquadAIMessage.KIND_ENEMY_SIGHTED:
		return _sighting(message)
	if message.kind == SquadAIMessage.KIND_POSSIBLE_SIGHTING:
		return _hunch(message)
	var to_heir: bool = message.subject == message.receiver
	var is_officer: bool = message.sender.get_rank() != Private.RANK_PRIVATE
	var phrases: Dictionary[int, String] = {
		SquadAIMessage.KIND_STATUS_REQUEST: "{to}, report.",
		SquadAIMessage.KIND_OK: "Here, {men} of us." if message.strength > 1 else "Still here.",
		SquadAIMessage.KIND_ENEMY_DEAD: "{enemy} down.",
		SquadAIMessage.KIND_MEMBER_MISSING: "{subject} isn't answering.",
		SquadAIMessage.KIND_MEMBER_DEAD: "Man down! It's {subject}.",
		SquadAIMessage.KIND_LEADER_DEAD: "{subject} is gone. Who's in charge?",
		SquadAIMessage.KIND_DANGER: "{to}, we're losing men there. Find another way in.",
		SquadAIMessage.KIND_PROMOTION:
		"{to}, take the squad." if to_heir else "{subject} leads now.",
		SquadAIMessage.KIND_ALL_CLEAR:
		"All clear. Heading back." if is_officer else "Nothing here.",
		SquadAIMessage.KIND_RESUME: "Stand down. As you were.",
		SquadAIMessage.KIND_HUNT:
		"{to}, sweep out from {place}." if _is_from_the_top(message) else "Pair up and find him.",
		SquadAIMessage.KIND_SEARCHED: "Nothing so far.",
		SquadAIMessage.KIND_SECTOR_CLEAR: "Sector clear.",
	}
	return phrases[message.kind]


static func _sighting(message: SquadAIMessage) -> String:
	if message.is_order and _is_from_the_top(message):
		if message.contact.source == SquadAIContact.SOURCE_INJECTED:
			return "{to}, {enemy} on camera at {place}. Go!"
		return "{to}, {enemy} at {place}. Go!"
	if message.is_order:
		return "{enemy} at {place}. With me!"
	if message.contact.witness == message.sender:
		return "Contact, {enemy} at {place}!"
	return "We have contact at {place}."


static func _hunch(message: SquadAIMessage) -> String:
	var source: int = message.contact.source
	if message.is_order:
		if not _is_from_the_top(message):
			return "We're checking {place}. Eyes open."
		if source == SquadAIContact.SOURCE_SILENCE:
			return "{to}, no answer from {place}. Go and look."
		return "{to}, take a look at {place}."
	var reports: Dictionary[int, String] = {
		SquadAIContact.SOURCE_NOISE: "Heard something at {place}.",
		SquadAIContact.SOURCE_HIT: "Taking fire from {place}!",
		SquadAIContact.SOURCE_BODY: "There's a body at {place}!",
		SquadAIContact.SOURCE_SILENCE: "Lost touch with a man at {place}.",
		SquadAIContact.SOURCE_EVIDENCE: "Something's wrong at {place}.",
		SquadAIContact.SOURCE_TRICK: "Someone's playing games. Try {place}.",
	}
	return reports.get(source, "Something moved at {place}.")


static func _is_from_the_top(message: SquadAIMessage) -> bool:
	return message.sender.get_rank() == Private.RANK_COMMANDER
