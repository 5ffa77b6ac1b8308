//! Which calls are likely enough to be throw sites that their facts are taken from the tree. That takes time and
//! memory, and must be decided before the other files are known.

use super::reader::Reader;
use crate::scan::names::{self, Level, Meaning, Sense};
use crate::scan::outline::{Argument, Call, CallKind, Expr, Qualifier};
use crate::scan::text_kind;

impl Reader<'_> {
    pub fn needs_facts(&self, call: &Call) -> bool {
        may_raise(call) || self.may_make_error(call) || self.may_return_error(call)
    }

    /// Whether `call` may make a declared error, and so needs no text to be a throw site: `Error::Full(size)`.
    pub fn may_make_error(&self, call: &Call) -> bool {
        let constructs = call.kind == CallKind::New
            || call.kind == CallKind::Function && self.syntax.language.calls_construct;
        let owner =
            if call.qualifier == Qualifier::Own { call.within.as_deref() } else { call.qualifier.last() };
        constructs
            && names::is_capitalized(&call.name)
            && call.builtin.is_none()
            && (owner.into_iter().chain([&*call.name]).any(|name| Meaning::of(name).has(Sense::Error))
                || call.name.ends_with("Snafu")
                || text_kind::is_evident_code(&call.name))
    }

    /// Whether `call` returns a constant that may be an error: `return ErrClosed`, or in C `rc = POOL_FULL`.
    fn may_return_error(&self, call: &Call) -> bool {
        let (true, Some(Argument { value: Expr::Reference(constant), .. })) =
            (call.gives_result(), call.arguments.first())
        else {
            return false;
        };
        let is_status = self.syntax.language.logs_errors
            && text_kind::is_code(&constant.name)
            && !text_kind::names_success(&constant.name);
        let mut path = constant.qualifier.last().into_iter().chain([&*constant.name]);
        is_status || path.any(|name| Meaning::of(name).has(Sense::Error))
    }
}

/// Whether `call` is thrown, or may be given a message.
fn may_raise(call: &Call) -> bool {
    let meaning = Meaning::of(&call.name);
    let is_named = meaning.is_about_errors() || meaning.has(Sense::Check);
    let is_suggested =
        is_named || call.qualifier.last().is_some_and(|last| Meaning::of(last).is_about_errors());
    let has_message = call.contents.text || call.contents.constant;
    let warns = || Level::of(&call.name) == Some(Level::Warning);
    let is_loud = || !meaning.has(Sense::Quiet) || call.is_in_handler || warns();
    call.is_thrown
        || call.contents.sentence && call.kind != CallKind::Record && is_loud()
        || has_message && call.kind == CallKind::Function && meaning.has(Sense::Quiet) && warns()
        || has_message && (is_suggested || call.builtin.is_some() || call.kind == CallKind::Throw)
}
