//! The Squad AI tab of the editor's Debugger panel.

mod history;
mod map;
mod radio;
mod rows;
mod style;
mod tab;
mod table;
mod timeline;
mod unit_pane;
mod wiring;

use std::collections::HashMap;

use godot::classes::{
    Control, EditorDebuggerPlugin, EditorInterface, EditorPlugin, IEditorDebuggerPlugin,
    IEditorPlugin,
};
use godot::prelude::*;

use super::frame::{CHANNEL, PACKET_MESSAGE, Packet};
use crate::tree;
use wiring::SharedTab;

/// Brings the first game's tab into view. It comes last of a dozen, where few would find it.
pub fn reveal_tab(plugin: Gd<EditorPlugin>) {
    let find = || {
        let editor = EditorInterface::singleton().get_base_control()?;
        let tab = editor.find_child_ex(tab::TITLE).owned(false).done()?;
        let panel = tree::ancestors(&tab).find(|it| it.is_class("EditorDebuggerNode"))?;
        (tab.try_cast::<Control>().ok()).zip(panel.try_cast::<Control>().ok())
    };
    let Some((mut tab, mut panel)) = find() else {
        return;
    };
    // The panel is an EditorDock from Godot 4.6 on.
    if panel.has_method("make_visible") {
        panel.call("make_visible", &[]);
    } else {
        plugin.clone().make_bottom_panel_item_visible(&panel);
    }
    tab.show();
}

/// Adds the Squad AI tab to the Debugger panel.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SquadAIDebuggerPlugin {
    debugger: Option<Gd<SquadAIDebugger>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SquadAIDebuggerPlugin {
    fn enter_tree(&mut self) {
        let debugger = SquadAIDebugger::new_gd();
        self.base_mut().add_debugger_plugin(&debugger);
        self.debugger = Some(debugger);
    }

    fn exit_tree(&mut self) {
        if let Some(debugger) = self.debugger.take() {
            self.base_mut().remove_debugger_plugin(&debugger);
        }
    }
}

/// Gives each running game a tab, and passes its packets to it.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorDebuggerPlugin)]
struct SquadAIDebugger {
    tabs: HashMap<i32, SharedTab>,
    base: Base<EditorDebuggerPlugin>,
}

#[godot_api]
impl IEditorDebuggerPlugin for SquadAIDebugger {
    fn setup_session(&mut self, session_id: i32) {
        let session = self.base().get_session(session_id);
        if let Some(session) = session {
            self.tabs.insert(session_id, SharedTab::open(session));
        }
    }

    fn has_capture(&self, capture: GString) -> bool {
        capture == CHANNEL
    }

    fn capture(&mut self, message: GString, data: VarArray, session_id: i32) -> bool {
        let tab = self.tabs.get(&session_id);
        let tab = tab.filter(|_| message == PACKET_MESSAGE);
        tab.map(|tab| tab.change(|tab| tab.receive(Packet::from_message(&data))))
            .is_some()
    }
}
