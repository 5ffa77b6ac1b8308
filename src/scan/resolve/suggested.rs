//! The calls that only names, or the words of their message, suggest to be errors: `errors.add("…")`,
//! `reportError("…")`, a failure that is logged before the function ends.

use super::levels;
use super::raisers::Demand::{self, Failure, Sentence, Statement};
use super::raisers::{Raised, Raising, takes_no_message};
use super::symbols::{FileId, FunctionId, Symbols};
use crate::scan::languages::Role;
use crate::scan::names::{self, Level, Meaning, Sense};
use crate::scan::outline::{Argument, Call, CallKind, Expr, Function, Qualifier, Reference};

#[cfg_attr(not(test), expect(dead_code, reason = "the test below reads the name and the example"))]
struct Rule {
    name: &'static str,
    /// A file's extension, and code in which this rule is the first that fits.
    example: (&'static str, &'static str),
    raising: fn(&Clues) -> Option<Raising<'static>>,
}

/// The rules for what is reported below the level of an error. They go before the others.
static QUIET_RULES: [Rule; 2] = [
    Rule {
        name: "warning",
        example: ("js", "log.warn('the pool is nearly full');"),
        raising: |it| {
            // `@Deprecated("…")` and its kin in C only speak to the compiler.
            let is_attribute = names::words(&it.call.name).any(names::is_deprecation)
                && !it.name.has(Sense::Logger)
                && !names::is_warning_type(&it.call.name)
                && (names::is_capitalized(&it.call.name) || it.logs_errors());
            let raising = it.prints(Statement, levels::is_warning(it.call, false) && !is_attribute)?;
            Some(Raising { class: levels::warning_class(it.call), ..raising })
        },
    },
    Rule {
        name: "noted in a handler or before a retry",
        example: ("js", "try { open(); } catch (e) { log.info('cannot open the pool'); }"),
        raising: |it| {
            let by_constant = levels::by_constant(it.call).is_some();
            // In C, any branch that gives up counts as a handler, and what it tells is often for debugging.
            let is_shown = by_constant || it.logs && !it.logs_errors();
            let is_noted = it.level == Some(Level::Info) && is_shown;
            it.prints(Failure, is_noted && (it.call.is_in_handler || announces_retry(it.call)))
        },
    },
];

/// The first rule that fits a call decides.
static RULES: [Rule; 17] = [
    Rule {
        name: "in the case of an error code",
        example: ("c", "char *text(int n) { switch (n) { case ERR_FULL: return \"pool full\"; } }"),
        raising: |it| {
            it.demands(
                Sentence,
                (it.returns() || it.assigns()) && it.argument(|name| name == "code").is_some(),
            )
        },
    },
    Rule {
        name: "returned as an error",
        example: ("js", "function errorText() { return 'the pool is full'; }"),
        raising: |it| {
            let gives_error = |function: &Function| {
                let name = Meaning::of(&function.name);
                function.returns_error || name.has(Sense::Error) && !name.has(Sense::Quiet)
            };
            it.demands(Statement, it.returns() && it.function.is_some_and(gives_error))
        },
    },
    Rule {
        name: "returned by a check",
        example: ("js", "function validate(size) { return 'the size is invalid'; }"),
        raising: |it| {
            let checks = |function: &Function| {
                Meaning::of(&function.name).has(Sense::Check)
                    || names::words(&function.name).any(names::is_message_keyword)
            };
            it.demands(Failure, it.returns() && (it.call.is_on_failure || it.function.is_some_and(checks)))
        },
    },
    Rule {
        name: "logged as fatal",
        example: ("go", "package a\nfunc f() { logger.Fatal(\"the pool is full\") }"),
        raising: |it| it.prints(Sentence, it.logs && is_fatal(&it.call.name)),
    },
    Rule {
        name: "logged as an error, in a language without exceptions",
        example: ("c", "void f() { log_line(pool, LOG_ERROR, \"the pool is full\"); }"),
        raising: |it| {
            let is_named = it.name.is_about_errors() && !it.name.has(Sense::Print);
            it.prints(Sentence, it.logs && it.logs_errors() && (is_named || has_error_constant(it.call)))
        },
    },
    Rule {
        name: "logged as an error",
        example: ("js", "log.error('the pool is full');"),
        raising: |it| {
            // Programs write their usage and their progress to the console's error stream too.
            let demand = if it.call.qualifier.last() == Some("console") { Failure } else { Statement };
            it.prints(demand, it.logs && it.level == Some(Level::Error) && !it.name.has(Sense::Print))
        },
    },
    Rule {
        name: "logged where the work fails",
        example: ("js", "try { open(); } catch (e) { log('cannot open the pool'); }"),
        raising: |it| {
            let is_error = || {
                it.name.is_about_errors()
                    || it.name.has(Sense::Print)
                    || has_error_constant(it.call)
                    || it.level.is_none()
                        && it.call.is_in_handler
                        && names::is_one_of(&it.call.name, &["log", "logf"])
            };
            let has_cause = || it.call.arguments.iter().any(|argument| is_cause(&argument.value));
            it.prints(Failure, it.logs && is_error() && (it.call.is_on_failure || has_cause()))
        },
    },
    Rule {
        name: "printed to the error stream",
        example: ("js", "process.stderr.write('cannot open the pool');"),
        raising: |it| {
            let is_streamed = &*it.call.name == "<<" && it.call.qualifier.last() == Some("cerr");
            it.prints(Failure, it.calls() && (it.name.has(Sense::Print) || is_streamed))
        },
    },
    Rule {
        name: "named for errors",
        example: ("js", "reportError('the pool is full');"),
        raising: |it| match it.call.kind {
            CallKind::Assignment => {
                // `error_type` only fills a message.
                let last = names::words(&it.call.name).last().unwrap_or("");
                it.demands(
                    Sentence,
                    it.name.has(Sense::Error) && !names::is_one_of(last, &["type", "kind", "name", "title"]),
                )
            }
            CallKind::New => it.demands(Statement, it.name.is_about_errors()),
            _ if !it.calls() || !it.name.is_about_errors() => None,
            _ => it.demands(
                if takes_no_message(it.symbols, it.file, it.call) || it.names_one_fault() {
                    Failure
                } else {
                    Sentence
                },
                true,
            ),
        },
    },
    Rule {
        name: "given to an error or a list of them",
        example: ("js", "errors.push('the pool is full');"),
        raising: |it| {
            let takes_message = it.name.has(if it.assigns() { Sense::Message } else { Sense::Collect });
            let demand = if takes_message { Sentence } else { Statement };
            it.demands(demand, (it.assigns() || it.calls()) && it.receiver.has(Sense::Error))
        },
    },
    Rule {
        name: "assigned to a message field",
        example: ("js", "result.message = 'cannot open the pool';"),
        raising: |it| {
            it.demands(
                Failure,
                it.assigns() && it.name.has(Sense::Message) && it.call.qualifier != Qualifier::None,
            )
        },
    },
    Rule {
        name: "given to something that fails",
        example: ("js", "reject.with('cannot open the pool');"),
        raising: |it| it.demands(Failure, it.calls() && it.receiver.has(Sense::Failing)),
    },
    Rule {
        name: "after an error or its kind",
        example: ("go", "package a\nfunc f() { return append(errs, \"the pool is full\") }"),
        raising: |it| {
            let first = it.call.arguments.first()?;
            let is_added = it.calls() && it.name.has(Sense::Collect) && is_cause(&first.value);
            it.demands(Statement, is_added || it.call.kind == CallKind::Record && is_error_kind(first))
        },
    },
    Rule {
        name: "check",
        example: ("js", "ensure(size > 0, 'the size is invalid');"),
        raising: |it| {
            // The message of a macro often states the rule, and not its breach.
            let demand = if names::is_upper_case(&it.call.name) { Sentence } else { Failure };
            it.demands(demand, it.calls() && it.name.has(Sense::Check))
        },
    },
    Rule {
        name: "after a constant that is named for errors",
        example: ("js", "reply(ERR_FULL, 'the pool is full');"),
        raising: |it| it.demands(Statement, it.calls() && has_error_constant(it.call)),
    },
    Rule {
        name: "argument named for errors",
        example: ("py", "reply(error_message='the pool is full')"),
        raising: |it| {
            // In `{ error: 'Bad Request', message: '…' }` the first is only a heading.
            let message = it.argument(|name| name == "message").map(|index| &it.call.arguments[index].value);
            let raising = it.takes(Sentence, |name| {
                Meaning::of(name).has(Sense::Error)
                    && names::words(name).all(|word| Meaning::of(word).is_about_messages())
            });
            raising.filter(|_| message.is_none_or(|message| !message.contents().sentence))
        },
    },
    Rule {
        name: "argument named for messages",
        example: ("py", "reply(reason='cannot open the pool')"),
        raising: |it| {
            // What has answers is a question to the user.
            let asks = it.argument(|name| matches!(name, "default" | "choices" | "initial")).is_some();
            it.takes(Failure, |name| {
                matches!(name, "message" | "Message" | "msg" | "Msg" | "reason" | "Reason")
            })
            .filter(|_| !asks)
        },
    },
];

/// How `call` raises, if only names or the words of its message suggest that it does.
pub fn raising(symbols: &Symbols, file: FileId, call: &Call) -> Option<Raising<'static>> {
    first_rule(symbols, file, call).map(|(_, raising)| raising)
}

fn first_rule(symbols: &Symbols, file: FileId, call: &Call) -> Option<(&'static Rule, Raising<'static>)> {
    let name = Meaning::of(&call.name);
    let is_ignored = matches!(call.builtin, Some(Role::Ignores));
    if is_ignored || name.has(Sense::Query) {
        return None;
    }
    let function = call.function.map(|index| symbols.function(FunctionId { file, index }));
    let receiver = call.qualifier.last().map(Meaning::of).unwrap_or_default();
    let logs = call.kind == CallKind::Function
        && (is_logging(symbols, file, call) || name.has(Sense::Print) && !receiver.has(Sense::Error));
    let level = (call.kind == CallKind::Function).then(|| levels::of(call)).flatten();
    let clues = Clues { symbols, file, call, function, name, receiver, logs, level };
    let is_quiet = name.has(Sense::Quiet) || level == Some(Level::Debug) && logs;
    QUIET_RULES
        .iter()
        .chain(RULES.iter().filter(|_| !is_quiet))
        .find_map(|rule| Some((rule, (rule.raising)(&clues)?)))
}

/// What the rules look at.
struct Clues<'a, 'b> {
    symbols: &'b Symbols<'a>,
    file: FileId,
    call: &'b Call,
    /// The one that the call is in.
    function: Option<&'b Function>,
    name: Meaning,
    receiver: Meaning,
    /// Whether it writes to a log or to the ordinary output.
    logs: bool,
    level: Option<Level>,
}

impl Clues<'_, '_> {
    fn logs_errors(&self) -> bool {
        self.symbols.outline(self.file).language.is_some_and(|language| language.logs_errors)
    }

    /// Whether it calls an unknown function whose name spells out the fault, and which so is given only values:
    /// `rune_invalid_arguments(node, "one argument")`, unlike `failWithText("…")`.
    fn names_one_fault(&self) -> bool {
        let words = || names::words(&self.call.name);
        !self.name.is_about_messages()
            && !self.logs_errors()
            && words().count() >= 3
            && words().skip(1).any(|word| {
                names::is_one_of(word, &["invalid", "illegal", "unexpected", "unsupported", "mismatch"])
            })
            && !words()
                .take(1)
                .any(|first| Meaning::of(first).is_about_errors() || Meaning::of(first).has(Sense::Check))
            && self.symbols.callees(self.file, self.call).0.is_empty()
    }

    fn returns(&self) -> bool {
        self.call.kind == CallKind::Return
    }

    fn assigns(&self) -> bool {
        self.call.kind == CallKind::Assignment
    }

    /// Logging does not count, since most of what is logged is no error.
    fn calls(&self) -> bool {
        self.call.kind == CallKind::Function && !self.logs
    }

    fn argument(&self, is_meant: fn(&str) -> bool) -> Option<usize> {
        self.call.arguments.iter().position(|argument| argument.keyword.as_deref().is_some_and(is_meant))
    }

    /// If the rule `fits`, any argument that meets `demand` is the message of an error.
    fn demands(&self, demand: Demand, fits: bool) -> Option<Raising<'static>> {
        let is_class = |name: &&str| names::is_capitalized(name) && !names::is_upper_case(name);
        let class = || self.call.class.as_deref().filter(is_class).map(str::to_owned);
        fits.then(|| Raising { class: class(), ..Raising::new(demand) })
    }

    /// The same, for an error that is printed.
    fn prints(&self, demand: Demand, fits: bool) -> Option<Raising<'static>> {
        fits.then(|| Raising { kind: "console", ..Raising::new(demand) })
    }

    /// Only the argument whose keyword `is_meant` can be the message.
    fn takes(&self, demand: Demand, is_meant: fn(&str) -> bool) -> Option<Raising<'static>> {
        let takes_arguments = self.calls() || matches!(self.call.kind, CallKind::New | CallKind::Record);
        let index = self.argument(is_meant).filter(|_| takes_arguments)?;
        let raised =
            Raised { parameter: 0, demand, template: None, class: None, kind: "exception", code: None };
        Some(Raising { arguments: Some(vec![(index, raised)]), ..Raising::new(demand) })
    }
}

/// Whether `item` is such as `ErrorKind::Io`.
fn is_error_kind(item: &Argument) -> bool {
    let is_kind = |kind: &Reference| kind.qualifier.last().is_some_and(names::is_error_type);
    item.keyword.is_none() && matches!(&item.value, Expr::Reference(kind) if is_kind(kind))
}

/// Whether the message comes after a code or a level that is named for an error: `log(pool, LOG_ERROR, "…")`.
fn has_error_constant(call: &Call) -> bool {
    let before = call.arguments.iter().take_while(|argument| !argument.value.contents().sentence);
    before.take(3).any(|argument| match &argument.value {
        Expr::Reference(constant) if names::is_upper_case(&constant.name) => {
            Meaning::of(&constant.name).has(Sense::Error) || is_fatal(&constant.name)
        }
        _ => false,
    })
}

fn announces_retry(call: &Call) -> bool {
    fn says_so(value: &Expr) -> bool {
        match value {
            Expr::Text(literal) => names::words(&literal.text)
                .any(|word| names::is_one_of(word, &["retry", "retrying", "reconnecting", "again"])),
            Expr::Compound(text) => {
                text.parts.iter().any(|it| matches!(it.value, Expr::Text(_)) && says_so(&it.value))
            }
            _ => false,
        }
    }
    call.arguments.iter().any(|argument| says_so(&argument.value))
}

fn is_fatal(name: &str) -> bool {
    names::words(name).any(|word| names::is_one_of(word, &["fatal", "fatalf", "fatalln", "panic", "panicf"]))
}

/// Whether `value` is named as an error is: `e`, `err`, `cause`.
fn is_cause(value: &Expr) -> bool {
    let name = match value {
        Expr::Unknown(Some(name)) => name,
        Expr::Reference(reference) => &reference.name,
        Expr::Call(call) => &call.name,
        _ => return false,
    };
    matches!(&**name, "e" | "ex" | "cause" | "throwable") || Meaning::of(name).has(Sense::Error)
}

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scan::{extract, resolve};

    #[test]
    fn each_example_fires_its_rule_and_gives_one_error() {
        let misfit = |Rule { name, example: (extension, code), .. }: &Rule| {
            let path = format!("example.{extension}");
            let outline = extract::extract(&path, code);
            let files = [(&*path, &outline)];
            let symbols = Symbols::new(&files);
            let fired: Vec<_> =
                outline.calls.iter().filter_map(|call| Some(first_rule(&symbols, 0, call)?.0.name)).collect();
            let errors = resolve::resolve(&files, &[], false).0[0].len();
            (fired != [*name] || errors != 1).then(|| format!("{name}: fired {fired:?}, {errors} errors"))
        };
        let misfits: Vec<_> = QUIET_RULES.iter().chain(&RULES).filter_map(misfit).collect();
        assert!(misfits.is_empty(), "{misfits:#?}");
    }
}
