//! The Squad AI GDExtension.

use godot::prelude::*;

struct SquadAIExtension;

#[gdextension(entry_symbol = squad_ai_init)]
unsafe impl ExtensionLibrary for SquadAIExtension {}
