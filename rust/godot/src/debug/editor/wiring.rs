//! Connects a tab's controls to what they do.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{EditorDebuggerSession, Timer};
use godot::prelude::*;

use super::tab::Tab;
use super::table::Table;

/// Seconds from a change to the refresh, which serves every change made meanwhile.
const REFRESH_DELAY: f64 = 0.03;

pub struct SharedTab(Rc<Shared>);

struct Shared {
    tab: RefCell<Tab>,
    timer: Gd<Timer>,
}

impl Shared {
    /// Signals that the tab itself causes, as by moving the slider, are ignored.
    fn with_tab(&self, act: impl FnOnce(&mut Tab)) {
        if let Ok(mut tab) = self.tab.try_borrow_mut()
            && tab.root.is_instance_valid()
        {
            act(&mut tab);
        }
    }

    fn change(&self, act: impl FnOnce(&mut Tab)) {
        self.with_tab(|tab| {
            act(tab);
            if tab.root.is_visible_in_tree() && self.timer.is_stopped() {
                self.timer.clone().start();
            }
        });
    }
}

impl SharedTab {
    pub fn open(mut session: Gd<EditorDebuggerSession>) -> Self {
        let mut tab = Tab::new(session.clone());
        let mut timer = Timer::new_alloc();
        timer.set_one_shot(true);
        timer.set_wait_time(REFRESH_DELAY);
        tab.root.add_child(&timer);
        let root = tab.root.clone();
        let tab = RefCell::new(tab);
        let shared = Self(Rc::new(Shared { tab, timer }));
        shared.connect_all(&session);
        session.add_session_tab(&root);
        shared
    }

    /// Acts on the tab, and has it refreshed if it is in view.
    pub fn change(&self, act: impl FnOnce(&mut Tab)) {
        self.0.change(act);
    }

    fn connect_all(&self, session: &Gd<EditorDebuggerSession>) {
        let tab = self.0.tab.borrow();
        let (timeline, radio) = (&tab.timeline, &tab.radio);
        self.on(session, "started", Tab::begin_run);
        self.on(&tab.root, "visibility_changed", Tab::note_visibility);
        self.on(&tab.root, "theme_changed", |tab| tab.timeline.set_icons());
        self.on(&timeline.watch, "toggled", Tab::tell_game);
        self.on(&timeline.live, "toggled", Tab::toggle_live);
        self.on(&timeline.slider, "value_changed", Tab::scrub);
        self.on(&timeline.previous, "pressed", Tab::go_to_previous_change);
        self.on(&timeline.next, "pressed", Tab::go_to_next_change);
        self.on(&timeline.worlds, "item_selected", |tab| {
            tab.view_world(tab.timeline.chosen_world().unwrap_or_default());
        });
        self.on(&tab.command.tree, "item_selected", |tab| {
            tab.follow(tab.command.chosen());
        });
        self.follow_clicks(&tab.unit.beliefs, |tab| &mut tab.unit.beliefs);
        self.follow_clicks(&tab.incidents, |tab| &mut tab.incidents);
        self.follow_clicks(&radio.log, |tab| &mut tab.radio.log);

        // A refresh reads these for itself.
        self.on(session, "stopped", |_| {});
        self.on(&tab.root, "resized", |_| {});
        self.on(&tab.pages, "tab_changed", |_| {});
        self.on(&radio.search, "text_changed", |_| {});
        self.on(&radio.topics, "item_selected", |_| {});
        self.on(&radio.only_selected, "toggled", |_| {});

        self.connect(&tab.map.canvas, "gui_input", |shared, event| {
            if let Ok(click) = event.try_to() {
                shared.change(|tab| tab.click_map(&click));
            }
        });
        self.show_on(&self.0.timer, "timeout", Tab::refresh);
        self.show_on(&tab.map.canvas, "draw", Tab::draw_map);
        self.show_on(&timeline.slider, "draw", Tab::draw_timeline);
    }

    /// A click or Enter follows a row's lead. The arrow keys do not, for it changes the rows.
    fn follow_clicks(&self, table: &Table, find: fn(&mut Tab) -> &mut Table) {
        for signal in ["item_mouse_selected", "item_activated"] {
            self.on(&table.tree, signal, move |tab| {
                let lead = find(tab).chosen();
                find(tab).tree.call_deferred("deselect_all", &[]);
                tab.follow(lead);
            });
        }
    }

    fn on<T: Inherits<Object>>(
        &self,
        source: &Gd<T>,
        signal: &str,
        act: impl Fn(&mut Tab) + 'static,
    ) {
        self.connect(source, signal, move |shared, _| shared.change(&act));
    }

    fn show_on<T: Inherits<Object>>(&self, source: &Gd<T>, signal: &str, show: fn(&mut Tab)) {
        self.connect(source, signal, move |shared, _| shared.with_tab(show));
    }

    fn connect<T: Inherits<Object>>(
        &self,
        source: &Gd<T>,
        signal: &str,
        handle: impl Fn(&Shared, Variant) + 'static,
    ) {
        let shared = Rc::downgrade(&self.0);
        let relay = Gd::from_object(SquadAIRelay {
            handle: Box::new(move |argument| {
                if let Some(shared) = shared.upgrade() {
                    handle(&shared, argument);
                }
            }),
        });
        self.0.timer.clone().add_child(&relay);
        SquadAIRelay::listen(&relay, source.clone().upcast(), signal);
    }
}

/// Passes a signal to a closure. A closure that is connected directly makes godot-rust print a
/// warning each time the editor closes.
#[derive(GodotClass)]
#[class(tool, no_init, internal, base = Node)]
struct SquadAIRelay {
    handle: Box<dyn Fn(Variant)>,
}

#[godot_api]
impl SquadAIRelay {
    /// Takes the signal's first argument, or null.
    #[func]
    fn relay(&self, argument: Variant) {
        (self.handle)(argument);
    }

    fn listen(this: &Gd<Self>, mut source: Gd<Object>, signal: &str) {
        let signals = source.get_signal_list();
        let info =
            (signals.iter_shared()).find(|info| info.get_or_nil("name").to_string() == signal);
        let arguments = info.and_then(|info| info.get_or_nil("args").try_to::<AnyArray>().ok());
        let method = this.callable("relay");
        let handler = match arguments.map_or(0, |arguments| arguments.len()) {
            0 => method.bind(&[Variant::nil()]),
            1 => method,
            count => method.unbind(count - 1),
        };
        source.connect(signal, &handler);
    }
}
