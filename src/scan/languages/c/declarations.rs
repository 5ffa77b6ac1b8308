//! Takes out the macros that stand for attributes or for nothing, such as `API` in `API int open(void)`.
//! Their definitions depend on the compiler, so they are told by their capitals and their place.

use super::tokens::{self, Token};

const QUALIFIERS: &str = "static extern inline const constexpr volatile virtual explicit friend typedef struct enum \
    union unsigned signed long short typename return throw new else case goto operator";

/// What only a declaration of its own can start with.
const STARTS: &str =
    "class struct template namespace typedef using public private protected static extern enum }";

pub fn without_macros(all: &mut [Token]) {
    let places: Vec<_> = (0..all.len()).filter(|&at| !all[at].is_removed()).collect();
    let mut code: Vec<_> = places.iter().map(|&at| all[at].clone()).collect();
    for at in 0..code.len() {
        // `"%" PRIu64` is one directive of `printf`, and so is `"%" FORMAT_OF_SIZE`.
        let is_open = at > 0 && code[at - 1].text.ends_with("%\"") && !code[at - 1].text.ends_with("%%\"");
        let conversion = code[at]
            .text
            .strip_prefix("PRI")
            .filter(|rest| rest.starts_with(['d', 'i', 'u', 'x']))
            .or((is_open && code[at].is_in_capitals()).then_some("d"));
        if let Some(conversion) = conversion {
            code[at].text = format!("\"{}\"", &conversion[..1]).into();
        } else if code[at].is_in_capitals() {
            rewrite(&mut code, at);
        }
    }
    for (at, token) in places.into_iter().zip(code) {
        all[at] = token;
    }
}

fn rewrite(code: &mut [Token], at: usize) {
    let is_called = code.get(at + 1).is_some_and(|next| next.is("("));
    let Some(end) = (if is_called { tokens::closing(code, at + 1) } else { Some(at) }) else { return };
    let Some(next) = code.get(end + 1) else { return };
    let previous = code[..at].iter().rev().take(50).find(|token| !token.is_removed());
    let follows = |texts| previous.is_some_and(|previous| previous.is_among(texts));
    let starts_statement = previous.is_none_or(|last| last.text.ends_with([';', '{', '}']) || last.is(":"));
    let is_own_statement = starts_statement && is_called && next.before.contains('\n') && next.is_name();
    let is_attribute =
        follows("class struct") && next.is_name() && !next.is("final") && is_class_head(&code[end + 2..])
            || follows(") const noexcept override")
                && next.is_among("{ override const")
                && !follows_condition(code, at)
            || starts_statement && next.is_among(STARTS) && (!is_called || !next.is("}"))
            || !is_called && is_one_name_too_many(code, at);
    // The grammar takes a name between strings, but no call: `"at most " STRINGIFY(LIMIT) " slots"`.
    let is_in_string = is_called
        && end == at + 3
        && previous.is_some_and(|it| it.is_string() && !it.is("\"C\""))
        && (next.is_string() || next.is_among(") , ;"));
    if is_in_string {
        code[at + 2].before = " ";
        [at, at + 1, end].into_iter().for_each(|at| code[at].remove());
    } else if is_own_statement && code[at..end].iter().any(Token::is_string) {
        code[end].append(";");
    } else if is_attribute {
        code[at..=end].iter_mut().for_each(Token::remove);
    }
}

fn is_class_head(after_name: &[Token]) -> bool {
    after_name.first().is_some_and(|token| token.is_among("{ : final"))
}

/// Whether the macro at `at` may be a loop after `if (…)`, and no attribute after a function's parameters.
fn follows_condition(code: &[Token], at: usize) -> bool {
    code[at + 1].is("(") && code[at - 1].is(")") && code[at].before.contains('\n')
}

/// Whether the declaration around `at` has a type and a name without it: `int CALL open(`, but not `BOOL open(`.
fn is_one_name_too_many(code: &[Token], at: usize) -> bool {
    const MAX_TOKENS: usize = 12;
    let is_part = |token: &&Token| token.is_name() || token.is_among("* & ::") || token.is_removed();
    let count = |tokens: &[&Token]| {
        let names = tokens.iter().filter(|token| token.is_name() && !token.is_among(QUALIFIERS)).count();
        names.saturating_sub(tokens.iter().filter(|token| token.is("::")).count())
    };
    let before: Vec<_> = code[..at].iter().rev().take(MAX_TOKENS).take_while(is_part).collect();
    let after: Vec<_> = code[at + 1..].iter().take(MAX_TOKENS).take_while(is_part).collect();
    let is_joined = code.get(at + 1 + after.len()).is_some_and(Token::is_string);
    code[at + 1].is_name() && !is_joined && count(&after) > 0 && count(&before) + count(&after) > 1
}
