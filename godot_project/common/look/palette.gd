class_name Palette
extends RefCounted
## What each colour of the interface means, in every sample.

const INK: Color = Color("0d1320")
const PAPER: Color = Color("eef1f6")
const QUIET: Color = Color("93a1b8")
const FRIENDLY: Color = Color("6ff0dc")
const CAUTION: Color = Color("ffc65c")
const DANGER: Color = Color("ff6a5c")
const JAMMED: Color = Color("c79bff")
