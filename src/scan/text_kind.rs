//! What a string is, by its look: prose, the report of a failure, an error's code, or a piece of a program.

use super::message_text;
use super::names::{self, Meaning, Sense};
use crate::model::http_status;
use crate::model::message::literals;
use crate::text::{is_among, single_spaced};

const FAILURE_WORDS: &str = "cannot unable fail failed fails failure error exception fatal invalid illegal unexpected \
    unexpectedly unknown unsupported unrecognized unrecognised unavailable unreachable unterminated undefined missing must not \
    denied refused rejected forbidden expected expecting exceeded exceeds expired timeout timed already too wrong \
    bad malformed required requires mismatch corrupt corrupted duplicate incompatible incorrect insufficient \
    conflict conflicting ambiguous aborted lost overflow";
const FAILURE_PHRASES: [&str; 7] = ["n't ", "失败", "错误", "异常", "不能", "无法", "不存在"];
const SQL_STARTS: &str = "SELECT INSERT UPDATE DELETE CREATE ALTER DROP SHOW SET PRAGMA BEGIN COMMIT ROLLBACK SAVEPOINT \
    RELEASE TRUNCATE";
/// A statement of SQL has none of these, and a sentence about one nearly always has.
const PROSE_WORDS: &str = "is are was were be been must cannot can't could can fail failed fails requires needs does \
    did only unsupported invalid expected the isn't doesn't";
const LEVEL_WORDS: [&str; 7] = ["error", "err", "fatal", "warning", "warn", "exception", "panic"];
const PROGRAM_STARTS: [&str; 9] = ["<?xml", "<!", "<html", "<head", "//", "#!", "#include", "() =>", "(?"];

fn words(message: &str) -> impl Iterator<Item = &str> {
    let words = literals(message).flat_map(str::split_whitespace);
    let words = words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    words.filter(|word| word.contains(char::is_alphabetic))
}

/// How many words `message` has. Where a script puts no space between words, two letters count as one.
pub fn word_count(message: &str) -> usize {
    words(message).map(|word| (word.chars().filter(|&c| c >= '\u{e00}').count() / 2).max(1)).sum()
}

/// Whether `message` is a sentence for people, unlike `read(byte[], int)`, a statement of SQL or a script.
pub fn is_prose(message: &str) -> bool {
    let text = message.trim();
    let is_signature = text.ends_with(')')
        && text.split_once('(').is_some_and(|(name, _)| !name.is_empty() && !name.contains([' ', ':']));
    let is_in_capitals = text.is_ascii() && !literals(text).any(|text| text.contains(char::is_lowercase));
    let starts_as_sql =
        text.split_once(' ').is_some_and(|(first, _)| SQL_STARTS.split(' ').any(|start| start == first));
    let is_statement = is_in_capitals || starts_as_sql;
    let is_program = PROGRAM_STARTS.iter().any(|start| text.starts_with(start))
        || is_command(text)
        || is_object(text)
        || text.starts_with('^') && text.ends_with('$')
        || text.contains(" HTTP/1.1\r\n")
        || text.ends_with('>')
            && (text.starts_with('<') && text.contains("=\"") || text.ends_with("</script>"))
        || text.contains(';') && (text.contains("){") || text.contains(" = new "));
    message_text::is_sentence(message)
        && !is_signature
        && !is_program
        && !is_sql(text)
        && (!is_statement || reports_failure(message))
}

/// Whether `text` is a line for the shell, with an option and a quoted variable: `echo -n "$line"`.
fn is_command(text: &str) -> bool {
    text.split(' ').nth(1).is_some_and(|second| second.starts_with('-'))
        && text.contains("\"$")
        && !reports_failure(text)
}

/// Whether `text` is the code of an object: `{limit: ${size}}`.
fn is_object(text: &str) -> bool {
    let inner = text.strip_prefix('{').and_then(|rest| rest.strip_suffix("}}"));
    inner
        .and_then(|it| it.split_once(": "))
        .is_some_and(|(key, _)| key.chars().all(names::is_identifier_part))
}

/// Whether `text` has the clauses of a statement, in any letter case, and no verb of a sentence.
/// Words such as `error` and `not` prove nothing there: `select error from jobs where not done`.
fn is_sql(text: &str) -> bool {
    const SHAPES: [(&str, &[&str]); 8] = [
        ("select", &[" from ", "("]),
        ("insert", &["insert into "]),
        ("merge", &["merge into "]),
        ("update", &[" set "]),
        ("delete", &["delete from "]),
        ("create", &[" if not exists ", " as select ", " primary key", " not null"]),
        ("alter", &[" add ", " drop ", " rename ", " set ", " modify "]),
        ("drop", &[" if exists "]),
    ];
    let first = text.split_whitespace().next().unwrap_or("");
    let Some((_, clauses)) = SHAPES.iter().find(|(start, _)| start.eq_ignore_ascii_case(first)) else {
        return false;
    };
    let text = single_spaced(text).replace(" is not null", "").replace(" is null", "");
    let is_prose_word =
        |word: &str| PROSE_WORDS.split(' ').any(|known| known == word.trim_end_matches([':', '.']));
    // `Select a file from disk` starts as a sentence does, and `select(): timeout` is about a function.
    let is_one_case = !first.contains(char::is_lowercase) || !first.contains(char::is_uppercase);
    is_one_case
        && clauses.iter().any(|clause| text.to_lowercase().contains(clause))
        && !text.split(' ').any(is_prose_word)
        && !text.contains(": ")
}

/// Whether `message` is only what a logger puts before every line: `tool: error: `, `[ERROR] %s`.
pub fn is_bare_prefix(message: &str) -> bool {
    let is_level =
        |word: &str| names::is_one_of(word.trim_matches(|c: char| !c.is_alphanumeric()), &LEVEL_WORDS);
    let all = literals(message).flat_map(str::split_whitespace).filter(|it| it.contains(char::is_alphabetic));
    let all: Vec<_> = all.take(4).collect();
    // The program's name may come first.
    let named = all.first().is_some_and(|first| first.ends_with([':', ']']) && !is_level(first));
    let levels = &all[usize::from(named)..];
    (1..=2).contains(&levels.len())
        && levels.iter().all(|word| is_level(word))
        && (!named || levels.last().is_some_and(|last| last.ends_with([':', ']'])))
}

/// Whether `message` has no statement of its own. It only joins or labels its values, as `{0} caused by: {1}`,
/// `PoolError: {text}` and `code=%r, text=%r` do, or adds a few words to another message: `{message} (slot {id})`.
pub fn is_frame(message: &str) -> bool {
    let joins = |word: &str| {
        is_among(word, "at of in caused by file line column path see")
            || names::is_error_type(word)
                && message.starts_with(&format!("{word}: "))
                && word_count(message) == 1
    };
    let mut tokens =
        literals(message).flat_map(str::split_whitespace).filter(|it| it.contains(char::is_alphabetic));
    let is_message = |value| names::words(value).last().is_some_and(|last| is_among(last, "message msg"));
    // As in `[pool] {message}` and `ERROR POOL {format}`.
    let is_prefix = |value: &str| {
        let prefix = message.trim_end().strip_suffix(value).unwrap_or_default().trim_end().replace("][", " ");
        let is_tag = prefix.starts_with(['[', '(']) && prefix.find([']', ')']) == Some(prefix.len() - 1)
            || prefix.ends_with(':') && !prefix.contains(' ') && !reports_failure(&prefix);
        Meaning::of(value).has(Sense::Message)
            && (is_tag || prefix.starts_with("ERROR ") && word_count(&prefix) == 2)
    };
    let wraps = || {
        let starts_as_frame = |value: &str| {
            message.starts_with(value)
                || message
                    .split([':', '('])
                    .next()
                    .is_some_and(|it| !it.contains(' ') && names::is_error_type(it))
        };
        message_text::placeholders(message).any(|value| is_message(value) && starts_as_frame(value))
            && words(message).filter(|word| !joins(word)).count() <= 3
            && message.is_ascii()
            && !reports_failure(message)
    };
    message_text::placeholders(message).last().is_some_and(|last| {
        words(message).all(joins)
            || tokens.all(|token| token.contains('='))
            || wraps()
            || is_prefix(last) && message.is_ascii()
    })
}

/// Whether `message` only says whose error its value is: `pool: {text}`, `Pool Client Error: {message}`.
pub fn only_labels(message: &str) -> bool {
    let Some((label, value)) = message.split_once(": ").filter(|_| message.is_ascii()) else { return false };
    let is_of_message =
        word_count(value) == 0 && names::words(value).all(|word| is_among(word, "self this message msg"));
    word_count(message) == 1 && !reports_failure(message)
        || is_of_message && word_count(label) <= 3 && names::is_error_type(label)
}

/// Whether `message` is the name or the line of an HTTP status: `Method Not Allowed`, `411 Length Required`.
pub fn is_status_name(message: &str) -> bool {
    let name = message.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
    name.rsplit_once(' ').is_some_and(|(_, last)| last.starts_with(char::is_uppercase))
        && name.ends_with(char::is_alphabetic)
        && http_status::of_phrase(name).is_some()
}

/// Whether `message` states a level below that of a warning: `[DEBUG] the ping failed`, `INFO: no cache`.
pub fn opens_as_chatter(message: &str) -> bool {
    let label = message.split_once([']', ':']).map(|(label, _)| label.trim_start_matches('['));
    label.is_some_and(|label| is_among(label, "debug dbg trace info"))
}

/// Whether `message` shows how a program is called, and does not open with what was wrong.
pub fn is_usage(message: &str) -> bool {
    let is_synopsis = |line: &str| {
        line.split_once(':').is_some_and(|(label, _)| is_among(label.trim_start(), "usage"))
            || line.trim_start().starts_with('-') && line.trim().contains("   ")
    };
    let mut lines = message.lines().filter(|line| !line.is_empty());
    lines.next().is_some_and(|first| is_synopsis(first) || !reports_failure(first) && lines.any(is_synopsis))
}

/// Whether `message` is plainly cut from a longer one. It ends where a value in quotes or brackets would start, as
/// `Option '` and `Bad size (` do, or starts after one, or is a clause such as `but found a tab`.
pub fn breaks_off(message: &str) -> bool {
    let is_cut_at = |quote: char| {
        let is_inside = message.ends_with(&format!(" {quote}"))
            || message.starts_with(&format!("{quote} "))
            || quote == '`' && message.ends_with('(');
        is_inside && message.matches(quote).count() % 2 == 1
    };
    let is_clause = ["but ", "if ", " which ", " that "].iter().any(|start| message.starts_with(start))
        && !message.contains([',', ':'])
        && !message.contains(" must ");
    // In `expected (` the bracket is what the message is about.
    let opens_bracket = || {
        let before = message.strip_suffix(" (").map(|before| before.to_lowercase());
        before.is_some_and(|it| {
            !["expect", "missing", "match", "closed", "balanced"].iter().any(|word| it.contains(word))
        })
    };
    ['\'', '"', '`'].into_iter().any(is_cut_at) || opens_bracket() || is_clause
}

/// Whether `text` ends in a word that needs another after it, and a space: `cannot write to `.
pub fn awaits_value(text: &str) -> bool {
    let last = text.strip_suffix(' ').and_then(|rest| rest.rsplit(' ').next());
    last.is_some_and(|last| is_among(last, "in into of for with to from at by the an and or"))
}

/// Whether `text` only names a thing, as `record length` does.
pub fn is_fragment(text: &str) -> bool {
    word_count(text) <= 4
        && text.is_ascii()
        && !reports_failure(text)
        && !words(text).skip(1).any(|word| is_among(word, "is are was were has") && !text.ends_with(word))
}

/// Whether the values of `template` are parts of its sentence, as in `The stream ends in '{part}'`.
/// In `Parse error: {why}` the value may be a message of its own.
pub fn embeds_values(template: &str) -> bool {
    message_text::placeholders(template).all(|value| {
        template.split_once(value).is_some_and(|(before, _)| {
            before
                .trim_end_matches(['\'', '"', '`', ' '])
                .ends_with(|c: char| c.is_alphanumeric() || c == '}')
        })
    })
}

/// Whether `message` only says what to do about a failure that another line has reported.
pub fn is_advice(message: &str) -> bool {
    let starts = |all: &[&str]| all.iter().any(|start| message.starts_with(start));
    starts(&["Try ", "Read more", "For more ", "Hint: ", "Did you mean "]) && !reports_failure(message)
        // These words point back at that line, whatever follows them.
        || starts(&["Otherwise", "Alternatively", "If so", "This could be ", "This may be ", "or ", "but "])
}

/// Whether `message` calls itself a warning: `WARNING: the pool is nearly full`.
pub fn opens_as_warning(message: &str) -> bool {
    message.split_once(':').is_some_and(|(label, _)| label.eq_ignore_ascii_case("warning"))
}

/// Whether `message` is a whole sentence after a line break.
pub fn starts_on_next_line(message: &str) -> bool {
    message.starts_with('\n') && message.trim_start().starts_with(char::is_uppercase)
}

/// Whether `text` is such as `2.14.1`, `v3.0` or `1.0.0-beta`.
pub fn is_version(text: &str) -> bool {
    let is_number = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    let parts = text.trim_start_matches('v').split_once('.');
    parts.is_some_and(|(major, rest)| is_number(major) && is_number(rest)) && !text.contains(' ')
}

/// Whether `message` says that something went wrong.
pub fn reports_failure(message: &str) -> bool {
    // In capitals these are keywords, as in `IS NOT NULL`.
    let is_failure =
        |word: &str| !matches!(word, "NOT" | "DUPLICATE" | "CONFLICT") && is_among(word, FAILURE_WORDS);
    let mut words = words(message).peekable();
    // `Not hashing the option` tells of a decision.
    if message
        .strip_prefix("Not ")
        .and_then(|rest| rest.split(' ').next())
        .is_some_and(|it| it.ends_with("ing"))
    {
        words.next();
    }
    words.peek().is_some_and(|first| first.eq_ignore_ascii_case("no"))
        || words.any(is_failure)
        // Not in a count, such as `{used} out of {total}`.
        || literals(message).flat_map(|text| text.split("out of ").skip(1)).any(|rest| rest.starts_with(char::is_alphabetic))
        || FAILURE_PHRASES.iter().any(|phrase| message.contains(phrase))
}

/// Whether `message` is about a failure from its start. A help text only mentions one further down, and
/// `Error Class` and `ERROR: open_pool` are labels.
pub fn opens_with_failure(message: &str) -> bool {
    let paragraphs = || message.split("\n\n").filter(|paragraph| word_count(paragraph) > 0);
    let is_label = message.split_once(' ').is_some_and(|(first, second)| {
        first == "Error" && second.starts_with(char::is_uppercase) && second.chars().all(char::is_alphabetic)
            || first.eq_ignore_ascii_case("error:") && is_identifier(second)
    });
    let is_relief =
        message.trim_end().trim_end_matches('.').ends_with(" needed") && message.starts_with("No ");
    word_count(message) >= 2 && !is_label && !is_relief && paragraphs().next().is_some_and(reports_failure)
}

/// Whether `text` only says that nothing is known, as what stands in for a missing reason does: `Unknown error`.
pub fn is_stand_in(text: &str) -> bool {
    let mut words = words(text);
    words.next().is_some_and(|first| is_among(first, "unknown"))
        && words.all(|word| is_among(word, "error reason cause"))
        && message_text::placeholders(text).next().is_none()
}

/// Whether `text` lacks its subject, as `is missing` does.
pub fn is_predicate(text: &str) -> bool {
    ["is ", "are ", "was ", "had ", "does "].iter().any(|verb| text.starts_with(verb))
}

/// Whether `text` is many words with none of the signs and small words that join those of a sentence.
pub fn is_word_list(text: &str) -> bool {
    let joins =
        |word: &str| names::is_one_of(word, &["the", "a", "an", "to", "of", "is", "are", "be", "for"]);
    let is_item = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase()) && !joins(word);
    text.split_whitespace().count() >= 12 && text.split_whitespace().all(is_item)
}

/// Whether `text` is such as `while reading a key`.
pub fn only_says_when(text: &str) -> bool {
    text.starts_with("while ") && !reports_failure(text)
}

/// Whether `text` is the name of something in the code, as `readHeader` is and `NotFound` is not.
pub fn is_identifier(text: &str) -> bool {
    let words: Vec<_> = names::words(text).collect();
    names::is_path(text)
        && text.contains(char::is_lowercase)
        && words.len() > 1
        && (text.contains('.') || !reports_failure(&words.join(" ")))
}

/// Whether each word starts with a capital, as in the name `Method Not Allowed`.
pub fn is_title(message: &str) -> bool {
    words(message).all(|word| word.starts_with(char::is_uppercase))
}

/// Whether `message` is the row that a table of errors has for success.
pub fn reports_success(message: &str) -> bool {
    let text = message.trim_end_matches(['.', '!', '\n']);
    let is_none_counted = text.trim_start_matches('(').starts_with("0 errors");
    let is = |known: &&str| known.eq_ignore_ascii_case(text);
    ["no error", "no errors", "not an error", "no error detected"].iter().any(is)
        || is_none_counted
        || text.starts_with("no error: ")
        || text.ends_with(", no error")
        || text.split_once(" (").is_some_and(|(start, _)| is_among(start, "success"))
        || names_success(text)
        || (text.starts_with("Successfully ") || text.ends_with(" successfully"))
            && !text.contains(" but ")
            && !reports_failure(text)
        || text.replace('-', " ").ends_with("already up to date")
}

/// Whether `name` is such as `POOL_OK` or `ERROR_SUCCESS`.
pub fn names_success(name: &str) -> bool {
    !name.contains(' ') && names::words(name).last().is_some_and(|last| matches!(last, "OK" | "SUCCESS"))
}

/// Whether `text` is spelled as codes are: `COMMON-17`, `Pool-01`, `E1234`, `ERR_TOO_HEAVY`, `23505`.
pub fn is_code(text: &str) -> bool {
    let is_part = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || matches!(c, '_' | '-');
    let is_named = text.starts_with(char::is_uppercase)
        && text.rsplit_once('-').is_some_and(|(name, number)| {
            name.chars().all(char::is_alphanumeric) && number.len() >= 2 && number.parse::<u32>().is_ok()
        });
    let is_encoding = ["UTF-", "ISO-", "SHA", "MD5"].iter().any(|start| text.starts_with(start));
    (3..=80).contains(&text.len())
        && text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && (is_named || text.chars().all(is_part))
        && text.contains(|c: char| !c.is_ascii_uppercase())
        && !is_encoding
}

/// Whether `text` is a code by its look alone, as `COMMON-17` and `ERR_FULL` are and `MAX_SIZE` is not.
pub fn is_evident_code(text: &str) -> bool {
    let digits = text.bytes().rev().take_while(u8::is_ascii_digit).count();
    let is_numbered = digits >= 2 && digits < text.len() && text.starts_with(char::is_alphabetic);
    let is_marked = text.starts_with("E_") || text.starts_with("ERR_") || text.contains("_ERR_");
    is_code(text) && (is_numbered || is_marked)
}
