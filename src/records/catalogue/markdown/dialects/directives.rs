//! Directives: blocks between two fences, with a name and options. MyST writes ```` ```{note} ```` or `:::{note}`, MDC
//! `::note{title="A"}`, PyMdown `/// note | A`, and DocFX `:::image source="a.png":::`.
//!
//! A callout becomes `:::note`, which pages know. Of any other, the title and the text stay.

use super::mdx::shown_property;
use crate::markdown::CodeRanges;
use crate::text::is_among;

const INCLUDES: &str = "include literalinclude toctree contents";
const CODE: &str = "code code-block code-cell sourcecode";
const CALLOUTS: &str =
    "note info hint tip important warning attention caution danger error deprecated details";
const NOTES: &str = "admonition callout alert seealso";
/// Between backticks, any other name is a language, as in ```` ```{r} ````.
const WRAPPERS: &str =
    "dropdown card grid grid-item-card tab-set tab-item topic sidebar margin versionadded versionchanged";
/// A directive between backticks hides those inside it until the next round.
const MAX_ROUNDS: usize = 3;

struct Opening<'a> {
    fence: &'a str,
    name: &'a str,
    /// All after the name.
    rest: &'a str,
    /// Whether it is such as `:::tip A title`, which pages read as it is.
    is_usual: bool,
}

/// On the same lines. The files that would be brought in are added to `included`.
pub fn as_markdown(mut text: String, included: &mut Vec<String>) -> String {
    for _ in 0..MAX_ROUNDS {
        match round(&text, included) {
            Some(rewritten) => text = rewritten,
            None => break,
        }
    }
    text
}

/// `None` where there is nothing to rewrite.
fn round(text: &str, included: &mut Vec<String>) -> Option<String> {
    text.lines().find_map(|line| Opening::of(line.trim()))?;
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut shown: Vec<Option<String>> = vec![None; lines.len()];
    for (first, opening, last) in find(text, &lines) {
        let Opening { fence, name, rest, is_usual } = opening;
        let indent = &lines[first][..lines[first].len() - lines[first].trim_start().len()];
        // Quarto keeps such a block off the page.
        if is_among(name, "content-hidden hidden") || rest.contains(".content-hidden") {
            shown[first..=last.unwrap_or(lines.len() - 1)].fill(Some("\n".into()));
            continue;
        }
        if is_usual && (last.is_some() || is_among(name, CALLOUTS)) {
            continue;
        }
        let body = &lines[first + 1..last.unwrap_or(first + 1)];
        let mut hidden = options(body, fence);
        let (start, end) = match last {
            // `::before` may be a word of the text.
            None if !fence.starts_with(":::") && !rest.starts_with(['{', '[']) => continue,
            None => {
                included.extend(opening.file());
                (opening.bold_title(), String::new())
            }
            Some(_) if is_among(name, INCLUDES) => {
                included.extend((!rest.is_empty()).then(|| rest.trim().to_owned()));
                hidden = body.len();
                Default::default()
            }
            Some(_) if is_among(name, CODE) => {
                let fence = if fence.starts_with('`') { fence } else { "```" };
                (format!("{fence}{}", rest.trim()), fence.to_owned())
            }
            Some(_) => match opening.style() {
                Some(style) => (format!(":::{style} {}", opening.title()), ":::".to_owned()),
                None => (opening.bold_title(), String::new()),
            },
        };
        shown[first + 1..][..hidden].fill(Some("\n".into()));
        let line =
            |text: String| Some(if text.is_empty() { "\n".into() } else { format!("{indent}{text}\n") });
        shown[first] = line(start);
        if let Some(last) = last {
            shown[last] = line(end);
        }
    }
    shown
        .iter()
        .any(Option::is_some)
        .then(|| shown.iter().zip(lines).map(|(shown, typed)| shown.as_deref().unwrap_or(typed)).collect())
}

/// The directives, each with the index of its opening line and, if it has one, of its closing line. A slot of MDC, such
/// as `#title`, is given as a directive without a closing line, so that its marker goes too.
fn find<'a>(text: &str, lines: &[&'a str]) -> Vec<(usize, Opening<'a>, Option<usize>)> {
    let (code, mut start) = (CodeRanges::of(text), 0_usize);
    let (mut found, mut open) = (Vec::new(), Vec::<(usize, Opening)>::new());
    for (index, line) in lines.iter().enumerate() {
        let (content, at) = (line.trim(), start);
        start += line.len();
        let is_text = !code.contains(start - line.trim_start().len());
        let closes = |(_, it): &mut (usize, Opening)| {
            content.starts_with(it.fence) && content.trim_start_matches(&it.fence[..1]).is_empty()
        };
        let slot = content
            .strip_prefix('#')
            .filter(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_lowercase()));
        if let Some((first, opening)) = open.pop_if(|it| closes(it) && (is_text || content.starts_with('`')))
        {
            found.push((first, opening, Some(index)));
        } else if let Some(name) = slot.filter(|_| is_text && open.last().is_some_and(|(_, it)| !it.is_usual))
        {
            found.push((index, Opening { fence: ":::", name, rest: "", is_usual: false }, None));
        } else if let Some(opening) = Opening::of(content) {
            match opening.fence.starts_with('`') {
                // Within another fence, it is an example.
                true if at > 0 && code.contains(at - 1) => {}
                false if !is_text => {}
                false if opening.rest.ends_with(":::") => found.push((index, opening, None)),
                _ => open.push((index, opening)),
            }
        }
    }
    found.extend(open.into_iter().map(|(first, opening)| (first, opening, None)));
    found
}

/// How many lines at the start of `body` are options: `:class: wide`, YAML between rules, or indented under `///`.
fn options(body: &[&str], fence: &str) -> usize {
    let is_rule = |line: &&str| line.trim() == "---";
    let is_option = |line: &&&str| match line.trim().strip_prefix(':') {
        Some(option) => {
            option.starts_with(char::is_alphabetic)
                && option.split(' ').next().is_some_and(|it| it.ends_with(':'))
        }
        None => fence.starts_with('/') && line.starts_with("    ") && line.contains(": "),
    };
    match body {
        [first, rest @ ..] if is_rule(first) => rest.iter().position(is_rule).map_or(0, |end| end + 2),
        _ => body.iter().take_while(is_option).count(),
    }
}

/// Whether the `rest` after a name is such as `{.wide}` or `source="a.png"`, and no title.
fn has_properties(rest: &str) -> bool {
    rest.split_whitespace().next().is_some_and(|word| word.starts_with('{') || word.contains("=\""))
}

impl<'a> Opening<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let mark = line.chars().next().filter(|mark| ":/`".contains(*mark))?;
        let (fence, after) = line.split_at(line.len() - line.trim_start_matches(mark).len());
        let braced = after.trim_start().strip_prefix('{');
        // Pandoc and Quarto have a class for a name: `::: {.callout-note}`.
        let named =
            braced.map_or(after.trim_start(), |it| it.trim_start_matches('.').trim_start_matches("callout-"));
        let (name, rest) = named
            .split_at(named.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(named.len()));
        let rest = rest.strip_prefix('}').unwrap_or(rest);
        let is_directive = match (mark, fence.len()) {
            (':', 2) => {
                after.starts_with(char::is_lowercase) && (rest.is_empty() || rest.starts_with(['{', '[']))
            }
            // `:::no-loc text="a":::` is a part of a sentence, which `spans` rewrites.
            (':', 3..) => name != "no-loc",
            ('/', 3..) => rest.is_empty() || rest.starts_with(" |"),
            ('`', 3..) => {
                braced.is_some()
                    && [INCLUDES, CODE, CALLOUTS, NOTES, WRAPPERS].iter().any(|all| is_among(name, all))
            }
            _ => false,
        };

        let is_usual =
            fence.starts_with(":::") && braced.is_none() && !has_properties(rest) && !rest.ends_with(":::");
        (is_directive && name.starts_with(char::is_alphabetic)).then_some(Self {
            fence,
            name,
            rest,
            is_usual,
        })
    }

    fn property(&self, name: &str) -> Option<&'a str> {
        self.rest.split_once(&format!("{name}=\""))?.1.split('"').next()
    }

    fn style(&self) -> Option<&'a str> {
        let stated = self.property("type").filter(|style| is_among(style, CALLOUTS));
        match is_among(self.name, NOTES) {
            true => stated.or(Some("note")),
            false => Some(self.name).filter(|name| is_among(name, CALLOUTS)),
        }
    }

    fn title(&self) -> String {
        let rest = self.rest.trim_start_matches([' ', '|']).trim_end_matches(":::").trim_end();
        let bracketed = rest.strip_prefix('[').and_then(|it| Some(it.rsplit_once(']')?.0));
        match (self.name, bracketed) {
            (_, Some(title)) => title.to_owned(),
            ("seealso", _) if rest.is_empty() => "See also".into(),
            ("versionadded", _) => format!("Added in version {rest}"),
            ("versionchanged", _) => format!("Changed in version {rest}"),
            _ if has_properties(rest)
                || rest.starts_with(['.', '_'])
                || !rest.contains(char::is_alphabetic) =>
            {
                shown_property(&format!(" {}", rest.replace('{', " "))).unwrap_or_default().to_owned()
            }
            _ => rest.to_owned(),
        }
    }

    fn bold_title(&self) -> String {
        Some(self.title()).filter(|it| !it.is_empty()).map(|it| format!("**{it}**")).unwrap_or_default()
    }

    /// What it would show: a file, or for mkdocstrings the docs of `::: jars.errors`.
    fn file(&self) -> Option<String> {
        let module = self.rest.starts_with(['.', '_']).then(|| format!("{}{}", self.name, self.rest));
        self.property("source").map(str::to_owned).or(module)
    }
}
