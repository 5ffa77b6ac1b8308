//! Which of an error's throw sites tells a reader most, and so leads its page.

use super::symbols::Symbols;
use crate::model::CodeFacts;
use crate::scan::names;
use crate::scan::throw_site::Prominence;

pub fn of(symbols: &Symbols, facts: &CodeFacts) -> Prominence {
    let Some(function) = &facts.function else { return Prominence::default() };
    let segments = function.rsplit(['.', ':', '#']).filter(|segment| !segment.is_empty());
    let usage = segments.clone().next().map_or(0, |name| symbols.usage(name));
    Prominence {
        has_function: true,
        is_outside_error_type: !segments.take(2).any(names::is_error_type),
        has_condition: facts.condition.is_some(),
        usage,
    }
}
