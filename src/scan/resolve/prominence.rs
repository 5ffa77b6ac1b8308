//! Which of an error's throw sites tells a reader most, and so leads its page.

use super::symbols::Symbols;
use crate::model::CodeFacts;
use crate::scan::names;
use crate::scan::throw_site::{Prominence, ThrowSite};

pub fn of_site(symbols: &Symbols, site: &ThrowSite) -> Prominence {
    let is_raised = site.error_type.as_deref() != Some("console");
    Prominence { is_raised, is_error: !site.is_warning, ..of_place(symbols, &site.facts) }
}

pub fn of_place(symbols: &Symbols, facts: &CodeFacts) -> Prominence {
    let Some(function) = &facts.function else { return Prominence::default() };
    let segments = function.rsplit(['.', ':', '#']).filter(|segment| !segment.is_empty());
    let usage = segments.clone().next().map_or(0, |name| symbols.usage(name));
    Prominence {
        has_function: true,
        is_outside_error_type: !segments.take(2).any(names::is_error_type),
        has_condition: facts.condition.is_some(),
        usage,
        ..Prominence::default()
    }
}
