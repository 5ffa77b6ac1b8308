//! The doc comment of what declares one error alone: its variant, its constant, or a class with no other message.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::code_comments::{self, Comment};
use super::{Source, Subject, has_stem, quote};
use crate::matching::{CodeErrors, ErrorKey};
use crate::model::{Language, Mention};
use crate::scan::Scan;
use crate::scan::source::SourceFile;
use crate::text;

const MIN_NEW_WORDS: usize = 2;
/// How many lines of attributes, or of a statement's start, may stand between a comment and a declared text.
const REACH: u32 = 4;
const CLASS_KEYWORDS: [&str; 4] = ["class", "struct", "type", "object"];
const MODIFIERS: &str = "pub crate const static var val let final public private protected internal export readonly \
    string String str char define case constexpr struct";

pub struct Classes {
    by_error: HashMap<ErrorKey, Mention>,
}

impl Classes {
    pub fn read(scan: &Scan, errors: &CodeErrors) -> Self {
        let mut users: HashMap<&str, HashSet<&ErrorKey>> = HashMap::default();
        let mut declared: HashMap<&str, Vec<(u32, &ErrorKey)>> = HashMap::default();
        for error in errors.all() {
            for (file, site) in error.sites() {
                let class = site.class.as_deref().and_then(|class| class.rsplit(['.', ':', '\\']).next());
                class.into_iter().for_each(|class| _ = users.entry(class).or_default().insert(&error.key));
                let own = site.facts.function.is_none().then_some((&*file.path, site.line));
                let others = site.facts.locations.iter().filter(|place| place.function.is_none());
                let others = others.filter_map(|place| Some((&*place.file_path, place.line_number?)));
                for (path, line) in own.into_iter().chain(others) {
                    declared.entry(path).or_default().push((line, &error.key));
                }
            }
        }
        let only_user = |(class, users): (_, HashSet<_>)| {
            (users.len() == 1).then(|| (class, *users.iter().next().unwrap()))
        };
        let classes: HashMap<&str, &ErrorKey> = users.into_iter().filter_map(only_user).collect();

        let loaded: HashMap<&str, &SourceFile> =
            scan.sources.iter().map(|file| (&*file.path, &**file)).collect();
        let in_file = |path: &String| {
            let stem = path.rsplit('/').next()?.split('.').next()?;
            let may_have_class = Language::from_path(path).is_some()
                && (classes.contains_key(stem) || has_stem(stem, "err exc") || loaded.contains_key(&**path));
            let lines = declared.get(&**path).map_or(&[][..], Vec::as_slice);
            let read;
            let file = match loaded.get(&**path) {
                Some(file) => *file,
                None if lines.is_empty() && !may_have_class => return None,
                None => {
                    read = scan.checkout.read(path).ok()?;
                    &read
                }
            };
            let is_alone =
                |&&(line, key): &&(u32, &ErrorKey)| lines.iter().all(|it| it.0 != line || it.1 == key);
            let of_texts = lines
                .iter()
                .filter(is_alone)
                .filter_map(|&(line, key)| Some((key, 0, Some(of_text(file, line)?))));
            let of_classes = class_lines(file)
                .filter_map(|(line, name)| Some((*classes.get(name)?, 1, of_class(file, line, name))));
            Some(of_texts.chain(of_classes).collect::<Vec<_>>())
        };
        let mut found: Vec<_> = scan.paths.par_iter().filter_map(in_file).flatten().collect();
        found.sort_by_key(|&(key, rank, _)| (key, rank));
        // Two classes of one name, or two constants with one text, need not mean the same.
        let agreed = found.chunk_by(|a, b| a.0 == b.0).filter_map(|all| {
            let (key, rank, first) = &all[0];
            let first = first.as_ref()?;
            let agrees =
                |other: &Option<Mention>| other.as_ref().is_some_and(|it| it.excerpt == first.excerpt);
            all.iter()
                .all(|other| other.1 != *rank || agrees(&other.2))
                .then(|| ((*key).clone(), first.clone()))
        });
        Self { by_error: agreed.collect() }
    }
}

impl Source for Classes {
    fn mentions(&self, subject: Subject) -> Vec<Mention> {
        let adds = |found: &&Mention| {
            let known = [&*subject.site.message, found.title.as_deref().unwrap_or_default()];
            text::new_words(found.excerpt.as_deref().unwrap_or_default(), &known) >= MIN_NEW_WORDS
        };
        Vec::from_iter(self.by_error.get(&ErrorKey::of(subject.site)).filter(adds).cloned())
    }
}

fn names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// Each line that declares a type, with its name.
fn class_lines(file: &SourceFile) -> impl Iterator<Item = (u32, &str)> {
    let candidates =
        (1..).zip(file.text.lines()).filter(|(_, line)| CLASS_KEYWORDS.iter().any(|it| line.contains(it)));
    candidates.filter_map(|(number, line)| {
        let mut words = line
            .split_whitespace()
            .skip_while(|word| !CLASS_KEYWORDS.contains(word) && names(word).eq([*word]));
        words.next().filter(|keyword| CLASS_KEYWORDS.contains(keyword))?;
        Some((number, names(words.next()?).next()?))
    })
}

fn is_attribute(code: &str) -> bool {
    code.trim_start().starts_with(['@', '[']) || code.trim_start().starts_with("#[")
}

/// The comment above `line` and its attributes.
fn doc_above(file: &SourceFile, line: u32) -> Option<Comment> {
    let attributes = (1..line).rev().take_while(|&number| is_attribute(file.code_line(number)));
    code_comments::above(file, attributes.last().unwrap_or(line))
}

fn of_class(file: &SourceFile, line: u32, name: &str) -> Option<Mention> {
    let comment = code_comments::docstring(file, line + 1).or_else(|| doc_above(file, line))?;
    let is_specific = !["Error", "Exception"].contains(&name)
        && !has_stem(&comment.text, "base superclass generic general root parent wrapper license");
    // A plain comment may as well head a part of the file: "Internal utilities".
    let is_its_own = comment.is_doc || comment.text.contains(name) || has_stem(&comment.text, "when");
    let is_error = is_its_own && has_stem(file.line(line), "err exception warning")
        || has_stem(&comment.text, "err exception raise throw");
    // Some libraries print the docstring as the message.
    let is_message = comment.text.contains("{}");
    (is_specific && is_error && !is_message)
        .then(|| quote(Mention::CLASS, Some(name), file, comment.line, comment.text))
}

/// The documentation of the constant or variant whose text is on `line`.
fn of_text(file: &SourceFile, line: u32) -> Option<Mention> {
    let is_open = |&number: &u32| {
        let code = file.code_line(number).trim();
        code.ends_with(['(', '=']) && !["var (", "const ("].contains(&code)
    };
    let start = (line.saturating_sub(REACH).max(1)..line).rev().take_while(is_open).last().unwrap_or(line);
    let comment = doc_above(file, start)?;
    let mut statement = (start..=line + REACH).map(|number| file.code_line(number).trim());
    let declaration = match is_attribute(file.code_line(start)) {
        true => statement
            .skip_while(|code| !code.ends_with(']'))
            .skip(1)
            .find(|code| !code.is_empty() && !is_attribute(code))?,
        false => statement.next()?,
    };
    let head = declaration.split(['"', '\'', '`']).next()?;
    let name = names(head).find(|name| !MODIFIERS.split(' ').any(|word| word == *name))?;
    // A plain comment may as well be the heading of a group of constants.
    let is_heading = comment.text.to_lowercase().trim_end_matches('.').ends_with("errors");
    let is_its_own = comment.is_doc && !is_heading || names(&comment.text).any(|word| word == name);
    let is_function = ["fn", "func", "def", "function", "impl", "class", "assert", "if"].contains(&name)
        || ["Initializes", "Creates", "Constructs"].iter().any(|verb| comment.text.starts_with(verb));
    (is_its_own && !is_function).then(|| quote(Mention::CLASS, Some(name), file, comment.line, comment.text))
}
