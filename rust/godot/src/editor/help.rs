//! Hands out the class help, for Godot gives a script no way to read it back.

use godot::prelude::*;

/// The source of the manual's reference.
#[derive(GodotClass)]
#[class(no_init, internal, base = Object)]
struct SquadAIHelp;

#[godot_api]
impl SquadAIHelp {
    /// The XML document that the editor is given for each class.
    #[func]
    fn get_pages() -> PackedStringArray {
        let pages = godot::docs::__gather_xml_docs();
        pages.map(|page| GString::from(&page)).collect()
    }
}
