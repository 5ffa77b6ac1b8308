//! Whether a call logs, and at which level: by its name, as `log.warn` does, or by a constant, as in
//! `log(LOG_WARNING, …)`.

use super::symbols::{FileId, Symbols};
use crate::scan::names::{self, Level, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Expr, Qualifier, Reference};

pub fn is_logging(symbols: &Symbols, file: FileId, call: &Call) -> bool {
    let is_level = names::is_one_of(
        &call.name,
        &["error", "errorf", "errorln", "error!", "exception", "severe", "err", "critical"],
    );
    let has_levels = || {
        symbols.outline(file).functions.iter().any(|function| matches!(&*function.name, "infof" | "debugf"))
    };
    let is_in_logger =
        || call.within.as_deref().map_or_else(has_levels, |class| symbols.is_logger_class(class));
    Meaning::of(&call.name).has(Sense::Logger)
        || match &call.qualifier {
            Qualifier::Path(path) => {
                let last = names::last_segment(path);
                Meaning::of(path).has(Sense::Logger)
                    || is_level && (symbols.is_logger(last) || is_in_logger() && last.len() <= 2)
            }
            Qualifier::Own => is_level && is_in_logger(),
            Qualifier::None => &*call.name == "error!" || is_level && is_in_logger(),
            // As in `log.WithField(…).Error(…)`.
            Qualifier::Other => is_level,
        }
}

/// Whether `call` is made on a log for debugging: `pool.Debug.Printf(…)`.
pub fn is_for_debugging(call: &Call) -> bool {
    call.qualifier.last().and_then(Level::of) == Some(Level::Debug)
}

/// Whether `call` prints only for whoever debugs the library, by its own name or by a constant that it is given.
pub fn is_debug_output(call: &Call) -> bool {
    call.kind == CallKind::Function
        && !call.is_thrown
        // `debug_assert` and `throwWithTrace` still raise.
        && ![Sense::Check, Sense::Failing].iter().any(|sense| Meaning::of(&call.name).has(*sense))
        && of(call) == Some(Level::Debug)
}

pub fn of(call: &Call) -> Option<Level> {
    by_constant(call).or_else(|| Level::of(&call.name))
}

pub fn by_constant(call: &Call) -> Option<Level> {
    let level = |constant: &Reference| {
        let level = names::words(&constant.name).last().and_then(Level::of)?;
        let around = constant.qualifier.last().unwrap_or("");
        let says_level = |word: &str| {
            names::is_one_of(word, &["level", "severity"]) || Meaning::of(word).has(Sense::Logger)
        };
        // In `show(Icon.WARNING, "…")` it is no level.
        let is_level = names::words(&constant.name).chain(names::words(around)).any(says_level)
            || [Sense::Logger, Sense::Error, Sense::Print].iter().any(|it| Meaning::of(&call.name).has(*it));
        is_level.then_some(level)
    };
    let is_logger = || Meaning::of(&call.callee()).has(Sense::Logger) && call.arguments.len() > 1;
    call.arguments.iter().take(3).enumerate().find_map(|(index, argument)| match &argument.value {
        // The level may be a word, as in `log("debug", "…")`.
        Expr::Text(word)
            if index == 0 && word.text.bytes().all(|byte| byte.is_ascii_alphabetic()) && is_logger() =>
        {
            Level::of(&word.text)
        }
        Expr::Reference(constant) if names::is_capitalized(&constant.name) => level(constant),
        Expr::Reference(constant) if constant.qualifier.last().is_some_and(|it| it.ends_with("level")) => {
            Level::of(&constant.name)
        }
        // A macro may paste it: `POOL_LOG(debug, "…")`.
        Expr::Reference(word) if index == 0 && names::is_upper_case(&call.name) && is_logger() => {
            (&*word.name == "debug").then_some(Level::Debug)
        }
        _ => None,
    })
}

/// Whether what `call` reports lets the work go on. `is_printed` tells a line of a log from a function such as
/// `checkInfo`.
pub fn is_warning(call: &Call, is_printed: bool) -> bool {
    let is_error = call.is_thrown || names::is_capitalized(&call.name) && names::is_error_type(&call.name);
    let level = of(call).filter(|_| !is_error);
    matches!(call.kind, CallKind::Function | CallKind::New)
        && (collects_warning(call)
            || level == Some(Level::Warning) && !Meaning::of(&call.name).has(Sense::Failing)
            || level == Some(Level::Info) && is_printed)
}

/// Whether `call` is such as `warnings.push("…")`.
fn collects_warning(call: &Call) -> bool {
    let last_word = call.qualifier.last().and_then(|last| names::words(last).last());
    last_word.is_some_and(|word| word.eq_ignore_ascii_case("warnings"))
        && Meaning::of(&call.name).has(Sense::Collect)
}

/// The class in `warn("…", DeprecationWarning)` and `warn(SlowWarning("…"))`.
pub fn warning_class(call: &Call) -> Option<String> {
    let given = call.arguments.iter().filter_map(|argument| match argument.value.unnamed() {
        Expr::Reference(class) => Some(&class.name),
        Expr::Call(made) => Some(&made.name),
        _ => None,
    });
    let own = Some(&call.name).filter(|_| call.kind == CallKind::New || call.qualifier.path().is_none());
    own.into_iter().chain(given).find(|name| names::is_warning_type(name)).map(|name| name.to_string())
}
