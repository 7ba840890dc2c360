//! What every node that only holds settings needs from Godot.

/// Implements `INode` for a class with `link` and `base` fields, given the defaults of the rest.
macro_rules! simple_member {
    ($class:ident, |$edits:ident| { $($field:ident: $default:expr,)* }) => {
        #[godot_api]
        impl INode for $class {
            fn init(base: Base<Node>) -> Self {
                let link = WorldLink::new(&base);
                let $edits = link.revision();
                Self { $($field: $default,)* link, base }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                crate::checks::warnings_for(self.link.node())
            }

            #[func(gd_self)]
            fn on_get(this: Gd<Self>, property: StringName) -> Option<Variant> {
                crate::threads::read_property(this, &property)
            }

            fn on_notification(&mut self, what: godot::classes::notify::NodeNotification) {
                self.link.notify(what);
            }
        }
    };
}

pub(super) use simple_member;
