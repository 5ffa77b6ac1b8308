//! Moves an error that is declared in one place to the places that raise it. Its declaration becomes a location.
//!
//! | Declared as | Raised by |
//! |---|---|
//! | A constant that a call makes: `ErrClosed = errors.New("…")` | `return ErrClosed`, `new ERR_FULL(size)` |
//! | A function with one result | `throw full()` |
//! | A variant, with an attribute or an arm that gives its text | `Err(Error::Full { size })` |
//! | A code, with a row or a case that gives its text | `return POOL_FULL`, `result = POOL_FULL` |
//! | A class with one text | `raise Paused()` |

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::prominence;
use super::raisers::Raisers;
use super::symbols::{FileId, FunctionId, Symbols};
use crate::model::OtherLocation;
use crate::scan::languages::Role;
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{Call, CallKind, Expr, Name, Qualifier, Reference};
use crate::scan::throw_site::ThrowSite;
use crate::scan::{message_text, text_kind};

/// More would tell a reader nothing.
const MAX_PLACES: usize = 50;

pub type Line = (FileId, u32);

/// What other code calls the error that a line declares. Constants and functions are found through `Symbols`.
#[derive(Clone)]
pub struct Handle {
    pub name: Name,
    pub kind: HandleKind,
}

#[derive(Clone)]
pub enum HandleKind {
    /// With the name of its enum.
    Variant(Name),
    Code,
    /// With the function that holds the text.
    Class(Option<FunctionId>),
}

struct Linker<'l, 'a> {
    symbols: &'l Symbols<'a>,
    raisers: &'l Raisers<'a>,
    sites: &'l [Vec<ThrowSite>],
    handles: HashMap<&'l str, Vec<(&'l HandleKind, Line)>>,
}

/// The sites of each file are in the order of its lines, before and after.
pub fn link<'a>(
    symbols: &Symbols<'a>,
    raisers: &Raisers<'a>,
    handles: &[(Handle, Line)],
    sites: &mut [Vec<ThrowSite>],
) {
    let mut linker = Linker { symbols, raisers, sites, handles: HashMap::default() };
    for (handle, line) in handles {
        linker.handles.entry(&handle.name).or_default().push((&handle.kind, *line));
    }
    let uses: Vec<_> = (0..sites.len()).into_par_iter().flat_map_iter(|file| linker.uses_in(file)).collect();
    let mut by_declaration: BTreeMap<Line, Vec<_>> = BTreeMap::new();
    // A place that fills a template with a text of its own is another error. It stands in only where no other does.
    let (filling, mut plain): (Vec<_>, Vec<_>) =
        uses.into_iter().partition(|&(_, file, call)| linker.has_message(file, call));
    let (naming, filling): (Vec<_>, Vec<_>) = filling
        .into_iter()
        .partition(|&(declaration, file, call)| linker.only_names(declaration, file, call));
    for (_, file, call) in &naming {
        sites[*file].retain(|site| !(call.place.line..=call.place.last_line).contains(&site.line));
    }
    plain.extend(naming);
    let raised: HashSet<_> = plain.iter().map(|(declaration, ..)| *declaration).collect();
    let filling = filling.into_iter().filter(|(declaration, ..)| !raised.contains(declaration));
    for (declaration, file, call) in plain.into_iter().chain(filling) {
        by_declaration.entry(declaration).or_default().push((file, call));
    }
    let mut moved = Vec::new();
    for ((file, line), mut uses) in by_declaration {
        uses.dedup_by_key(|(file, call)| (*file, call.place.line));
        uses.sort_by_cached_key(|(_, call)| {
            Reverse(call.place.facts.as_deref().map(|facts| prominence::of_place(symbols, facts)))
        });
        uses.truncate(MAX_PLACES);
        for declared in sites[file].extract_if(.., |site| site.line == line) {
            let path = symbols.path(file);
            moved.extend(uses.iter().map(|&(file, call)| (file, raised_at(call, &declared, path))));
        }
    }
    for (file, site) in moved {
        let at = sites[file].partition_point(|other| other.line <= site.line);
        sites[file].insert(at, site);
    }
}

fn raised_at(call: &Call, declared: &ThrowSite, declared_in: &str) -> ThrowSite {
    let mut facts = call.place.facts.as_deref().cloned().unwrap_or_default();
    facts.line_end = facts.line_end.or(Some(call.place.last_line));
    facts.locations.clone_from(&declared.facts.locations);
    facts.locations.push(OtherLocation {
        file_path: declared_in.to_owned(),
        line_number: Some(declared.line),
        function: None,
        condition: None,
    });
    ThrowSite { line: call.place.line, last_line: call.place.last_line, facts, ..declared.clone() }
}

impl<'a> Linker<'_, 'a> {
    /// The calls in `file` that raise a declared error, each with the line of that declaration.
    fn uses_in(&self, file: FileId) -> Vec<(Line, FileId, &'a Call)> {
        let calls = &self.symbols.outline(file).calls;
        // `matches!(result, Err(Error::Full))` only tests for the error.
        let tests = calls.iter().filter(|call| matches!(call.builtin, Some(Role::Ignores)));
        let tested: HashSet<_> = tests.flat_map(|call| call.place.line..=call.place.last_line).collect();
        let mut uses = Vec::new();
        for call in calls {
            let is_run = call.is_thrown
                || call
                    .place
                    .facts
                    .as_ref()
                    .map_or(call.function.is_some(), |facts| facts.function.is_some());
            if !is_run || call.is_pattern || tested.contains(&call.place.line) {
                continue;
            }
            let mut lines = match self.has_message(file, call) {
                true => self.filled_by(file, call),
                false => [self.made_by(file, call), self.passed_on_by(file, call)].concat(),
            };
            lines.retain(|&(file, line)| !self.sites_in(file, line, line).is_empty());
            uses.extend(lines.into_iter().map(|line| (line, file, &**call)));
        }
        uses
    }

    fn has_message(&self, file: FileId, call: &Call) -> bool {
        !self.sites_in(file, call.place.line, call.place.last_line).is_empty()
    }

    /// Whether the text in `call` is only a few words for the sentence at `declaration`: `Error::Ended("record length")`.
    fn only_names(&self, (declared_in, line): Line, file: FileId, call: &Call) -> bool {
        let is_piece = |site: &ThrowSite| {
            (file, site.line) != (declared_in, line) && text_kind::is_fragment(&site.message)
        };
        self.sites_in(declared_in, line, line).iter().all(|site| text_kind::embeds_values(&site.message))
            && self.sites_in(file, call.place.line, call.place.last_line).iter().all(is_piece)
    }

    /// The templates of the variant that `call` makes and gives a text: `Error::Name { reason: "…" }`.
    fn filled_by(&self, file: FileId, call: &Call) -> Vec<Line> {
        let mut lines = self.of_handle(file, &call.callee_as_reference(), None);
        lines.retain(|&line| self.has_values(line));
        lines
    }

    fn has_values(&self, (file, line): Line) -> bool {
        let mut sites = self.sites_in(file, line, line).iter();
        sites.any(|site| message_text::placeholders(&site.message).next().is_some())
    }

    fn sites_in(&self, file: FileId, first: u32, last: u32) -> &[ThrowSite] {
        let sites = &self.sites[file];
        let from = &sites[sites.partition_point(|site| site.line < first)..];
        &from[..from.partition_point(|site| site.line <= last)]
    }

    /// The declarations of the error that `call` constructs, or gets from a factory and throws.
    fn made_by(&self, file: FileId, call: &Call) -> Vec<Line> {
        if !matches!(call.kind, CallKind::Function | CallKind::New) {
            return Vec::new();
        }
        let mut lines = Vec::new();
        if names::is_capitalized(&call.name) {
            let callee = call.callee_as_reference();
            lines = self.of_constant(file, &callee);
            lines.extend(self.of_handle(file, &callee, Some(call)));
        } else if call.is_thrown {
            lines = self.of_handle(file, &call.callee_as_reference(), None);
        }
        if lines.is_empty() && call.is_thrown && call.kind == CallKind::Function {
            lines.extend(self.of_factory(file, call));
        }
        lines
    }

    /// The declarations of the errors that `call` is given by name, and throws, returns or wraps.
    fn passed_on_by(&self, file: FileId, call: &Call) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, argument) in call.arguments.iter().enumerate() {
            let Expr::Reference(name) = &argument.value else { continue };
            let mut found = self.of_constant(file, name);
            // `raise Paused` makes an object of the class. `raise Paused, text` gives it another text.
            let makes = index + 1 == call.arguments.len()
                && (call.kind == CallKind::Throw || matches!(call.builtin, Some(Role::Raises(_))));
            found.extend(self.of_handle(file, name, makes.then_some(call).filter(|_| index == 0)));
            let raises = || {
                call.kind == CallKind::Throw
                    || call.gives_result()
                    || self.raisers.is_certain(self.symbols, file, call)
            };
            if !found.is_empty() && raises() {
                lines.append(&mut found);
            }
        }
        lines
    }

    fn of_constant(&self, file: FileId, reference: &Reference) -> Vec<Line> {
        let constant = names::may_hold_message(reference).then(|| self.symbols.constant(file, reference));
        let made = constant.flatten().and_then(|constant| made_at(constant.file, constant.value));
        made.into_iter().collect()
    }

    fn of_factory(&self, file: FileId, call: &Call) -> Option<Line> {
        let (callees, true) = self.symbols.callees(file, call) else { return None };
        let [callee] = callees[..] else { return None };
        let [only] = &self.symbols.function(callee).returns[..] else { return None };
        made_at(callee.file, &only.arguments[0].value)
    }

    /// `maker` is the call that makes an object, if `reference` is a class. Only then is a class raised.
    fn of_handle(&self, file: FileId, reference: &Reference, maker: Option<&Call>) -> Vec<Line> {
        // snafu makes the variant `Full` with `FullSnafu`, which stands outside the enum.
        let selected = reference.name.strip_suffix("Snafu");
        let Some(all) = self.handles.get(selected.unwrap_or(&reference.name)) else { return Vec::new() };
        let fits = |(kind, line): &&(&HandleKind, Line)| match kind {
            HandleKind::Variant(owner) => selected.is_some() || self.is_variant(reference, owner, line.0),
            HandleKind::Code => true,
            HandleKind::Class(_) => maker.is_some() && reference.qualifier != Qualifier::Own,
        };
        let nearest = self.symbols.nearest(file, all.iter().filter(fits).map(|found| (found.1.0, *found)));
        match nearest[..] {
            [(HandleKind::Class(function), line)] => {
                let shows_it = maker.is_some_and(|call| self.shows_text(file, call, *function, line));
                Vec::from_iter(shows_it.then_some(line))
            }
            [(HandleKind::Variant(_) | HandleKind::Code, (first, _)), ..]
                if nearest.iter().all(|(_, (file, _))| *file == first) =>
            {
                nearest.iter().map(|(_, line)| *line).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether `reference` is a variant of the enum `owner`, which `declared_in` has.
    fn is_variant(&self, reference: &Reference, owner: &str, declared_in: FileId) -> bool {
        let path = match &reference.qualifier {
            Qualifier::Own => return reference.within.as_deref() == Some(owner),
            Qualifier::None => return reference.module.as_deref() == Some(owner),
            Qualifier::Path(path) => path,
            Qualifier::Other => return false,
        };
        let mut segments = path.rsplit([':', '.']).filter(|segment| !segment.is_empty());
        // Another library's `Error` may have a variant of the same name.
        let is_own_module = |module: &str| {
            let mut parts = self.symbols.path(declared_in).split(['/', '.']);
            matches!(module, "crate" | "$crate" | "super" | "self")
                || parts.any(|part| part.replace('-', "_") == module)
        };
        // Ready-made values are often kept under a longer name: `ErrorTypeDefaults::Missing`.
        let is_owner =
            |last: &str| last == owner || last.starts_with(owner) && names::words(owner).count() > 1;
        segments.next().is_some_and(is_owner) && segments.next().is_none_or(is_own_module)
    }

    /// Whether the object that `call` makes has the text that `function` holds on `line`.
    /// It may run another constructor, or give a text in place of the class's own.
    fn shows_text(&self, file: FileId, call: &Call, function: Option<FunctionId>, line: Line) -> bool {
        if !names::is_capitalized(&call.name) {
            return true;
        }
        let (constructors, _) = self.symbols.callees(file, call);
        let is_in_constructor = function.is_some_and(|id| self.symbols.function(id).name == call.name);
        let takes_message = |id: &FunctionId| {
            self.symbols.function(*id).parameters.iter().any(|name| Meaning::of(name).has(Sense::Message))
        };
        let may_replace = !call.arguments.is_empty()
            && !self.has_values(line)
            && (constructors.is_empty() || constructors.iter().any(takes_message));
        !may_replace && (!is_in_constructor || constructors.iter().copied().eq(function))
    }
}

fn made_at(file: FileId, value: &Expr) -> Option<Line> {
    match value.unnamed() {
        Expr::Call(made) if made.kind != CallKind::Record => Some((file, made.place.line)),
        _ => None,
    }
}
