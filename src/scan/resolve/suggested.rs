//! The calls that only names, or the words of their message, suggest to be errors: `errors.add("…")`,
//! `reportError("…")`, a failure that is logged before the function ends.

mod clues;

use self::clues::{Clues, announces_retry, has_error_constant, is_cause, is_error_kind, is_fatal};
use super::levels::{self, is_logging};
use super::raisers::Demand::{Failure, Sentence, Statement};
use super::raisers::{Raising, returns_failures, takes_no_message};
use super::symbols::{FileId, FunctionId, Symbols};
use crate::scan::languages::Role;
use crate::scan::names::{self, Level, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Function, Qualifier};
use crate::text::is_among;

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
                    || names::words(&function.name).any(|word| is_among(word, "message msg reason"))
                    // A `description` is that of any value, unless most are failures.
                    || names::words(&function.name).any(names::is_message_keyword) && returns_failures(function)
            };
            let is_fallback =
                it.function.is_some_and(|function| it.describing_methods().contains(&&*function.name));
            let is_result = it.call.is_on_failure && !is_fallback || it.function.is_some_and(checks);
            it.demands(Failure, it.returns() && is_result)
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
                // Where there are exceptions, a variable's text that none has taken whole is likely a part of one.
                let is_variable = it.call.qualifier == Qualifier::None && !it.logs_errors();
                it.demands(
                    if is_variable { Failure } else { Sentence },
                    it.name.has(Sense::Error) && !is_among(last, "type kind name title prefix suffix"),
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
            // Outside any function, a `description` says what its class is for.
            let is_message = it.name.has(Sense::Message)
                && (it.function.is_some()
                    || !names::words(&it.call.name).any(|word| is_among(word, "description desc")));
            it.demands(Failure, it.assigns() && is_message && it.call.qualifier != Qualifier::None)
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
    let function = call.function.map(|index| symbols.function(FunctionId { file, index }));
    let returns_part =
        call.kind == CallKind::Return && function.is_some_and(|it| names::is_beside_message(&it.name));
    if is_ignored || name.has(Sense::Query) || returns_part {
        return None;
    }
    let receiver = call.qualifier.last().map(Meaning::of).unwrap_or_default();
    let logs = call.kind == CallKind::Function
        && (is_logging(symbols, file, call) || name.has(Sense::Print) && !receiver.has(Sense::Error));
    let level = (call.kind == CallKind::Function).then(|| levels::of(call)).flatten();
    let clues = Clues { symbols, file, call, function, name, receiver, logs, level };
    let is_quiet = name.has(Sense::Quiet)
        || levels::is_debug_output(call)
        || logs && level.is_none() && levels::is_for_debugging(call);
    QUIET_RULES
        .iter()
        .chain(RULES.iter().filter(|_| !is_quiet))
        .find_map(|rule| Some((rule, (rule.raising)(&clues)?)))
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
