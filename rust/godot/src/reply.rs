//! An answer that a script can await.

use godot::prelude::*;

const SIGNAL: &str = "answered";

/// It answers when it is dropped, so that no `await` hangs, whatever becomes of the question.
pub struct Reply {
    source: Gd<RefCounted>,
    answer: VarArray,
}

impl Reply {
    pub fn new() -> Self {
        let mut source = RefCounted::new_gd();
        source.add_user_signal(SIGNAL);
        Self {
            source,
            answer: VarArray::new(),
        }
    }

    pub fn signal(&self) -> Signal {
        Signal::from_object_signal(&self.source, SIGNAL)
    }

    /// No other reply in this run has it.
    pub fn number(&self) -> u64 {
        self.source.instance_id().to_i64().cast_unsigned()
    }

    pub fn send(mut self, answer: VarArray) {
        self.answer = answer;
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        // Deferred, so that nothing is borrowed. The spare argument keeps the source alive until then.
        let emit = self.source.callable("emit_signal").unbind(1);
        emit.call_deferred(vslice![SIGNAL, self.answer, self.source]);
    }
}
