//! The further places of an error that is made once and raised elsewhere: those that throw what a factory gives,
//! and those that throw or return a constant such as Go's `ErrClosed`.

use foldhash::HashMap;
use rayon::prelude::*;

use super::symbols::{FileId, FunctionId, Symbols};
use crate::model::OtherLocation;
use crate::scan::outline::{Call, CallKind, Expr};
use crate::scan::throw_site::ThrowSite;

/// More would tell a reader nothing.
const MAX_CALLERS: usize = 50;

pub fn add(symbols: &Symbols, sites: &mut [Vec<ThrowSite>]) {
    let in_file = |file| {
        symbols
            .outline(file)
            .calls
            .iter()
            .filter_map(move |call| Some((source_of(symbols, file, call)?, file, call)))
    };
    let uses: Vec<_> = (0..symbols.files.len()).into_par_iter().flat_map_iter(in_file).collect();
    let mut by_source: HashMap<_, Vec<_>> = HashMap::default();
    for (source, file, call) in uses {
        // A place that gives the factory a message is a throw site itself.
        if sites[file].binary_search_by_key(&call.place.line, |site| site.line).is_err() {
            let facts = call.place.facts.as_deref();
            by_source.entry(source).or_default().push(OtherLocation {
                file_path: symbols.path(file).to_owned(),
                line_number: Some(call.place.line),
                function: facts.and_then(|facts| facts.function.clone()),
                condition: facts.and_then(|facts| facts.condition.clone()),
            });
        }
    }
    for ((file, line), callers) in by_source {
        let start = sites[file].partition_point(|site| site.line < line);
        for site in sites[file][start..].iter_mut().take_while(|site| site.line == line) {
            site.facts.locations.extend(callers.iter().take(MAX_CALLERS).cloned());
        }
    }
}

/// The line that makes the error which `call` throws or returns.
fn source_of(symbols: &Symbols, file: FileId, call: &Call) -> Option<(FileId, u32)> {
    let made = |file, value: &Expr| match value.unnamed() {
        Expr::Call(made) if made.kind != CallKind::Record => Some((file, made.place.line)),
        _ => None,
    };
    let is_passed_on = matches!(call.kind, CallKind::Throw | CallKind::Return) || call.builtin.is_some();
    if let Some(Expr::Reference(reference)) =
        call.arguments.first().map(|first| &first.value).filter(|_| is_passed_on)
    {
        let constant = symbols.constant(file, reference)?;
        return made(constant.file, constant.value);
    }
    let is_factory_call = call.is_thrown && call.kind == CallKind::Function;
    let (callees, true) = is_factory_call.then(|| symbols.callees(file, call))? else { return None };
    let [callee @ FunctionId { file, .. }] = callees[..] else { return None };
    let [only] = &symbols.function(callee).returns[..] else { return None };
    made(file, &only.arguments[0].value)
}
