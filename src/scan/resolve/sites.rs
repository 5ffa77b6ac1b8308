//! Turns calls and declarations into throw sites, from the surest to the least sure.
//! A literal that a surer site has used gives no further one.

mod declarations;
mod groups;
mod reports;

use foldhash::HashSet;
use rayon::prelude::*;

use super::declared::{self, Handle, HandleKind, Line};
use super::evaluate::Evaluator;
use super::raisers::{Demand, Raisers, Raising};
use super::symbols::{FileId, FunctionId, Symbols};
use super::value::{Evaluated, Origin, Spot};
use super::{levels, message, prominence, suggested};
use crate::model::{CodeFacts, OtherLocation};
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Expr, Variant};
use crate::scan::throw_site::ThrowSite;
use crate::scan::{message_text, text_kind};

/// No one reads a longer message, and a record has a limit of its own.
const MAX_MESSAGE_LENGTH: usize = 8 * 1024;

struct Found<'a> {
    spot: Spot<'a>,
    value: Evaluated<'a>,
    class: Option<String>,
    kind: &'static str,
    is_warning: bool,
    /// What other code calls it, if this place only declares it.
    handles: Vec<Handle>,
}

pub struct Sites {
    /// For each file, in the order of its lines.
    pub by_file: Vec<Vec<ThrowSite>>,
    pub used: HashSet<Origin>,
    handles: Vec<(Handle, Line)>,
}

pub fn find<'a>(symbols: &Symbols<'a>, raisers: &Raisers<'a>) -> Sites {
    let by_file = vec![Vec::new(); symbols.files.len()];
    let mut sites = Sites { by_file, used: HashSet::default(), handles: Vec::new() };
    let at_calls = |raising_of: &(dyn Fn(FileId, &'a Call) -> Option<Raising<'a>> + Sync)| -> Vec<Found<'a>> {
        let in_file = |file| {
            let calls = symbols.outline(file).calls.iter();
            calls
                .filter_map(move |call| Some(at_call(symbols, raisers, file, call, &raising_of(file, call)?)))
                .flatten()
        };
        (0..symbols.files.len()).into_par_iter().flat_map_iter(in_file).collect()
    };
    sites.add(symbols, at_calls(&|file, call| raisers.certain(symbols, file, call)));
    for is_call in [true, false] {
        let suggested = |file, call: &'a Call| {
            let is_due = matches!(call.kind, CallKind::Function | CallKind::New) == is_call;
            let mut raising = is_due.then(|| suggested::raising(symbols, file, call)).flatten()?;
            match raisers.certain(symbols, file, call) {
                // The function is known to raise one argument, and may well report another.
                Some(Raising { arguments: Some(_), .. }) => raising.demand = Demand::Failure,
                Some(_) => return None,
                None if raisers.is_silent(symbols, file, call) => return None,
                None => {}
            }
            Some(raising)
        };
        sites.add(symbols, at_calls(&suggested));
    }
    let reported = |file, call| {
        reports::raising(symbols, file, call).filter(|_| !raisers.is_silent(symbols, file, call))
    };
    sites.add(symbols, at_calls(&reported));
    sites.add(symbols, declarations::in_constants(symbols, raisers, &sites.used));
    sites.add(symbols, declarations::in_bundles(symbols, &sites.used));
    sites.add(symbols, declarations::bare_codes(symbols, raisers, &sites.by_file));
    for sites in &mut sites.by_file {
        sites.sort_by_key(|site| site.line);
        let mut seen = HashSet::default();
        // A macro around a factory gives the same words twice, once with the factory's placeholders.
        sites.retain(|ThrowSite { line, message, .. }| {
            seen.insert((*line, message_text::fragments(message), message_text::operators(message)))
        });
        drop_further_lines(sites);
    }
    declared::link(symbols, raisers, &sites.handles, &mut sites.by_file);
    for site in sites.by_file.iter_mut().flatten() {
        site.prominence = prominence::of_site(symbols, site);
    }
    sites
}

/// A failure that is printed line by line is one error. What follows its first line is advice: `Run it again.`
fn drop_further_lines(sites: &mut Vec<ThrowSite>) {
    let mut last_line = 0;
    sites.dedup_by(|next, first| {
        let end = last_line.max(first.last_line);
        let (opens, is_advice) =
            (text_kind::opens_with_failure(&first.message), !text_kind::reports_failure(&next.message));
        // Under one test, an empty line may be printed between them.
        let is_near =
            next.line == end + 1 && (opens || is_advice) || next.line == end + 2 && opens && is_advice;
        let goes_on = is_near
            && next.facts.condition.is_some()
            && [&*first, &*next].iter().all(|site| site.error_type.as_deref() == Some("console"))
            && (&next.facts.function, &next.facts.condition, next.is_warning)
                == (&first.facts.function, &first.facts.condition, first.is_warning);
        last_line = if goes_on { next.last_line } else { 0 };
        goes_on
    });
}

impl Sites {
    fn add(&mut self, symbols: &Symbols, mut found: Vec<Found>) {
        found.retain(|found| found.value.origins.iter().any(|origin| !self.used.contains(origin)));
        for Found { spot, value, class, kind, is_warning, handles } in found {
            let message = message_text::without_enclosing_style(message_text::without_escapes(value.text()));
            let message = message_text::without_colours(message);
            let is_empty_talk = match &value.code {
                _ if message.trim().is_empty() || text_kind::breaks_off(&message) => true,
                _ if kind == "console" && text_kind::opens_as_chatter(&message) => true,
                _ if kind == "console" && spot.facts.is_some_and(is_for_debugging) => {
                    !text_kind::reports_failure(&message)
                }
                _ if text_kind::is_usage(&message) => true,
                // A failure may well be reported with the code for success.
                Some(code) => text_kind::names_success(code) && !text_kind::reports_failure(&message),
                None => text_kind::is_bare_prefix(&message) || text_kind::is_frame(&message),
            };
            if message.len() > MAX_MESSAGE_LENGTH || text_kind::reports_success(&message) || is_empty_talk {
                continue;
            }
            self.used.extend(&value.origins);
            self.handles.extend(handles.into_iter().map(|handle| (handle, (spot.file, spot.line))));
            let mut facts = spot.facts.cloned().unwrap_or_default();
            facts.line_end = facts.line_end.or(Some(spot.last_line));
            let is_elsewhere = |&(file, line): &(FileId, u32)| {
                file != spot.file || !(spot.line..=spot.last_line).contains(&line)
            };
            facts.locations.extend(value.declared.filter(is_elsewhere).map(|(file, line)| OtherLocation {
                file_path: symbols.path(file).to_owned(),
                line_number: Some(line),
                function: None,
                condition: None,
            }));
            let is_warning = is_warning
                || class.as_deref().is_some_and(names::is_warning_type)
                || kind == "console" && text_kind::opens_as_warning(&message);
            let (line, last_line, error_type) = (spot.line, spot.last_line, Some(kind.to_owned()));
            self.by_file[spot.file].push(ThrowSite {
                line,
                last_line,
                message,
                code: value.code,
                facts,
                is_warning,
                class,
                error_type,
                http_status: value.http_status,
                prominence: Default::default(),
            });
        }
    }
}

fn at_call<'a>(
    symbols: &Symbols<'a>,
    raisers: &Raisers<'a>,
    file: FileId,
    call: &'a Call,
    raising: &Raising<'a>,
) -> Vec<Found<'a>> {
    if is_superseded(symbols, file, call) {
        return Vec::new();
    }
    let reading = message::read(&Evaluator::new(symbols, raisers), file, call, raising);
    let (class, kind) =
        reading.raised.map_or((raising.class.clone(), raising.kind), |raised| (raised.class, raised.kind));
    let kind = if !reading.messages.is_empty() && reports::only_prints(symbols, file, call) {
        "console"
    } else {
        kind
    };
    let is_warning = !reading.messages.is_empty() && levels::is_warning(call, kind == "console");
    let class = is_warning.then(|| levels::warning_class(call)).flatten().or(class);
    let found = |mut value: Evaluated<'a>| {
        let mut spot = value.spot.unwrap_or(Spot::of(file, &call.place));
        let (mut handles, mut class) = (Vec::new(), class.clone());
        // It is a case or a row of its own, with its own code, which `call` only prints.
        let is_looked_up = value.spot.is_some()
            && value.declared == Some((spot.file, spot.line))
            && value.code != reading.code;
        if raising.describes || call.is_attribute() {
            let function = call.function.map(|index| FunctionId { file, index });
            handles = handles_in_type(&spot, class.as_deref(), function);
            // The function that holds the texts of the variants does not raise them.
            spot.facts = spot.facts.filter(|_| spot.variants.is_none());
            if let Some([only]) = spot.variants {
                value.code = value.code.take().or_else(|| only.code.clone());
                // Users see the code of such a variant, and never the name of a list such as `ErrorKind`.
                class.take_if(|class| {
                    only.code.is_some() && ["Type", "Kind", "Code"].iter().any(|end| class.ends_with(end))
                });
            }
        } else if is_text_of_code(call) || is_looked_up {
            handles.extend(value.code.as_deref().map(code_handle));
            // Nor does a function such as `strerror` raise the codes whose texts it holds.
            spot.facts = spot.facts.filter(|_| call.kind != CallKind::Return && !is_looked_up);
        }
        let describes_errors = |index| symbols.function(FunctionId { file, index }).describes_errors;
        spot.facts.take_if(|_| call.function.is_some_and(describes_errors));
        // The text of a code is an error's, wherever it is printed.
        let is_warning = is_warning && !(is_looked_up && value.code.is_some());
        Found { spot, value, class, kind, is_warning, handles }
    };
    // `pool: {self.text}` stands before all messages of a class, while `io: {cause}` is that of one variant.
    let is_frame = |found: &Found| {
        raising.describes
            && found.spot.variants.is_none()
            && found.value.code.is_none()
            && text_kind::only_labels(&found.value.text())
    };
    let messages = reading.messages.into_iter().filter(|message| !fills_code(call, message));
    messages.map(found).filter(|found| !is_frame(found)).collect()
}

/// Whether the place is reached only where a switch such as `options.debug` is on.
fn is_for_debugging(facts: &CodeFacts) -> bool {
    let switch = facts.condition.as_deref().filter(|condition| names::is_path(condition));
    switch.is_some_and(|switch| names::words(switch).any(|word| word.eq_ignore_ascii_case("debug")))
}

/// Whether `call` gives a type's text in an older method that the newer one does not print, as Rust's `description`
/// beside `fmt`.
fn is_superseded(symbols: &Symbols, file: FileId, call: &Call) -> bool {
    let outline = symbols.outline(file);
    let name_of = |call: &Call| call.function.map(|index| &*outline.functions[index as usize].name);
    let methods = outline.language.and_then(|language| language.superseded_method);
    let Some((old, new)) = methods.filter(|(old, _)| name_of(call) == Some(old)) else { return false };
    let in_new = || outline.calls.iter().filter(|it| it.within == call.within && name_of(it) == Some(new));
    let is_old = |value: &Expr| match value {
        Expr::Call(inner) => &*inner.name == old,
        Expr::Unknown(label) => label.as_ref().is_some_and(|label| label.contains(old)),
        _ => false,
    };
    let prints_old =
        |it: &Call| it.qualifier.last() == Some(old) || it.arguments.iter().any(|it| is_old(&it.value));
    in_new().any(|it| it.contents.sentence) && !in_new().any(|it| prints_old(it))
}

/// Whether `call` is `case POOL_FULL: return "…"`, whose second argument is that label, or a row outside any function.
fn is_text_of_code(call: &Call) -> bool {
    match call.kind {
        CallKind::Return => call.arguments.len() > 1,
        _ => {
            call.function.is_none() && call.place.facts.as_ref().is_none_or(|facts| facts.function.is_none())
        }
    }
}

/// The names for a text that an error type gives itself: those of its variants, or else that of the class.
fn handles_in_type(spot: &Spot, class: Option<&str>, function: Option<FunctionId>) -> Vec<Handle> {
    let of_variant =
        |it: &Variant| Handle { name: it.name.clone(), kind: HandleKind::Variant(it.owner.clone()) };
    match spot.variants {
        Some(variants) => variants.iter().map(of_variant).collect(),
        None => {
            Vec::from_iter(class.map(|name| Handle { name: name.into(), kind: HandleKind::Class(function) }))
        }
    }
}

fn code_handle(code: &str) -> Handle {
    Handle { name: code.into(), kind: HandleKind::Code }
}

/// Whether `message` is one word that fills the text of a code, as in `Error(ErrorCode::NotAnImage, "GIF")`.
fn fills_code(call: &Call, message: &Evaluated) -> bool {
    let is_of_codes = |name: &str| Meaning::of(name).has(Sense::Code) && Meaning::of(name).has(Sense::Error);
    let first = call.arguments.first().map(|argument| &argument.value);
    matches!(first, Some(Expr::Reference(code)) if code.qualifier.last().is_some_and(is_of_codes))
        && !message.text().trim().contains(|c: char| c.is_whitespace() || !c.is_ascii())
}
