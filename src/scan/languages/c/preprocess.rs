//! Rewrites what the preprocessor would, in a way that keeps every message and every line.
//!
//! 1. The branches of an `#if` are all kept where they can stand one after another. Otherwise the first is.
//! 2. A `#define` becomes a constant, a table or a function, so that it is followed as those are.
//! 3. `declarations` takes out the macros that stand where the grammar expects none.

use std::ops::Range;

use super::declarations;
use super::tokens::{self, Token};
use crate::text::is_among;

/// An `#if` that is not yet closed.
struct Conditional {
    /// Where its current branch starts.
    start: usize,
    /// The current branch is left out.
    is_dropped: bool,
    /// An earlier branch ended in the middle of something, which a second one would begin again.
    is_settled: bool,
}

pub fn preprocess(text: &str) -> String {
    let mut tokens = tokens::split(text);
    join_wrapped_strings(&mut tokens);
    let mut open = Vec::new();
    let mut definitions = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        if !(tokens[at].is("#") && (at == 0 || tokens[at].starts_line())) {
            if open.last().is_some_and(|inner: &Conditional| inner.is_dropped) {
                tokens[at].remove();
            }
            at += 1;
            continue;
        }
        let end = (at + 1..tokens.len()).find(|&next| tokens[next].starts_line()).unwrap_or(tokens.len());
        follow_conditional(&tokens, at..end, &mut open);
        let is_definition = end - at > 3 && tokens[at + 1].is("define");
        if is_definition && !open.last().is_some_and(|inner| inner.is_dropped) && can_declare(&tokens[..at]) {
            definitions.extend(definition(tokens[at..end].to_vec()).map(|rewritten| (at, rewritten)));
        }
        tokens[at..end].iter_mut().for_each(Token::remove);
        at = end;
    }
    declarations::without_macros(&mut tokens);
    for (start, rewritten) in definitions {
        tokens[start..start + rewritten.len()].clone_from_slice(&rewritten);
    }
    tokens::join(&tokens)
}

/// Makes `T("no " "slot")` of the argument `T("no ") T("slot")`, where a macro only gives each string its width.
fn join_wrapped_strings(tokens: &mut [Token]) {
    for start in 1..tokens.len() {
        if !(tokens[start - 1].is("(") || tokens[start - 1].is(",")) {
            continue;
        }
        let mut at = start + 2;
        while let Some([text, end, name, opening, next]) = tokens.get(at..at + 5)
            && text.is_string()
            && end.is(")")
            && name.text == tokens[start].text
            && opening.is("(")
            && next.is_string()
        {
            tokens[at + 1..at + 4].iter_mut().for_each(Token::remove);
            at += 4;
        }
    }
}

fn follow_conditional(tokens: &[Token], directive: Range<usize>, open: &mut Vec<Conditional>) {
    let [_, name, condition @ ..] = &tokens[directive.clone()] else { return };
    if name.is_among("if ifdef ifndef") {
        let is_settled = open.last().is_some_and(|outer| outer.is_dropped);
        let is_dropped = is_settled || is_off_in_releases(name, condition);
        open.push(Conditional { start: directive.end, is_dropped, is_settled });
    } else if name.is("endif") {
        open.pop();
    } else if let Some(inner) = open.last_mut().filter(|_| name.is_among("else elif elifdef elifndef")) {
        let branch = &tokens[inner.start..directive.start];
        let is_whole = last_of(branch).is_none_or(|last| last.is_among("; } , :"));
        inner.is_settled |= !is_whole || tokens::balance(branch) != 0;
        (inner.start, inner.is_dropped) = (directive.end, inner.is_settled);
    }
}

/// Whether the directive is `#if 0`, or demands a switch for tests or for debugging: `#if defined(POOL_TEST_MAIN)`,
/// `#if POOL_DEBUG && HAVE_STDIO`.
fn is_off_in_releases(directive: &Token, condition: &[Token]) -> bool {
    let operands = condition.iter().filter(|token| !token.is_among("defined ( )") && !token.text.is_empty());
    let condition: String = operands.map(|token| &*token.text).collect();
    let is_switch = |name: &str| {
        let has = |list| name.split('_').any(|word| is_among(word, list));
        // `HAVE_DEBUG_INFO` and `GL_DEBUG_OUTPUT` are features.
        let is_for_debugging = name == "DEBUG" || name.ends_with("_DEBUG") || name.starts_with("DEBUG_");
        name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && (is_for_debugging || has("test tests testing unittest unittests fuzz fuzzing"))
            && !has("no not without disable have has")
    };
    !directive.is("ifndef")
        && !condition.contains(['|', '!'])
        && condition.split("&&").any(|part| part == "0" || is_switch(part))
}

fn last_of<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    // A header may be thousands of directives in a row, each of which asks.
    const MAX_TOKENS: usize = 2000;
    tokens.iter().rev().take(MAX_TOKENS).find(|token| !token.is_removed())
}

/// Whether a declaration can follow `earlier`. It cannot inside a list, such as that of an enum.
fn can_declare(earlier: &[Token]) -> bool {
    last_of(earlier).is_none_or(|last| !last.is_among(", = ( else") && !last.is_string())
}

/// The tokens of a `#define` as a declaration, if it can have to do with a message.
fn definition(mut all: Vec<Token>) -> Option<Vec<Token>> {
    let has_parameters = all[3].is("(") && all[3].before.is_empty();
    let start = if has_parameters { tokens::closing(&all, 3)? + 1 } else { 3 };
    let (head, body) = all.split_at_mut(start);
    let has_text = body.iter().any(Token::is_string);
    let does_nothing = has_parameters && body.iter().all(|token| token.is_among("do { } while ( ) void 0 ;"));
    let is_wanted = has_text || does_nothing || has_parameters && body.iter().any(|token| token.is("("));
    if !is_wanted || tokens::balance(body) != 0 {
        return None;
    }
    head[0].remove();
    head[1].text = "any".into();
    without_operators(body);
    let (opening, closing) = if !does_nothing && as_rows(head, body) {
        head[3..].iter_mut().for_each(Token::remove);
        ("[] = {", "};")
    } else if body.iter().any(|token| token.is_among("; do if throw return {")) {
        (if has_parameters { " {" } else { "() {" }, ";}")
    } else if has_parameters {
        (" { return ", ";}")
    } else {
        (" =", ";")
    };
    for at in 4..head.len() {
        // GNU C gives the further arguments a name, as in `rest...`.
        match &*head[at].text {
            "..." if head[at - 1].is_among("( ,") => head[at].text = "any args".into(),
            "..." => head[at].remove(),
            name if head[at].is_name() => head[at].text = format!("any {name}").into(),
            _ => {}
        }
    }
    if does_nothing {
        body.iter_mut().for_each(Token::remove);
        head.last_mut()?.append(" {}");
        return Some(all);
    }
    declarations::without_macros(body);
    head.last_mut()?.append(opening);
    body.last_mut()?.append(closing);
    Some(all)
}

/// Takes out `#`, makes one name of `MAX_##part`, and gives the further arguments a plain name.
fn without_operators(body: &mut [Token]) {
    for at in 0..body.len() {
        if body[at].is("__VA_ARGS__") {
            body[at].text = "args".into();
        } else if body[at].is_among("# ##") {
            let (before, rest) = body.split_at_mut(at);
            if let ([sign, next, ..], Some(name)) = (rest, before.iter_mut().rfind(|it| !it.is_removed()))
                && sign.is("##")
                && name.is_name()
                && next.text.chars().all(|c| c.is_alphanumeric() || c == '_')
            {
                name.append(&next.text);
                next.remove();
            }
            body[at].remove();
        }
    }
}

/// Makes `X(FULL, "…") X(LOST, "…")` the rows of a table, if that is all there is to `body`.
fn as_rows(head: &[Token], body: &mut [Token]) -> bool {
    let (mut rows, mut at) = (Vec::new(), 0);
    while at + 1 < body.len() && body[at].is_name() && body[at].text == body[0].text && body[at + 1].is("(") {
        let Some(end) = tokens::closing(body, at + 1) else { break };
        rows.push((at, end));
        at = end + 1;
    }
    let is_table =
        at == body.len() && (rows.len() > 1 || head[3..].iter().any(|name| name.text == body[0].text));
    for (start, end) in rows.into_iter().filter(|_| is_table) {
        body[start].remove();
        (body[start + 1].text, body[end].text) = ("{".into(), "},".into());
    }
    is_table
}
