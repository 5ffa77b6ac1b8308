//! A language with its query compiled and its builtins indexed.

use std::sync::OnceLock;

use foldhash::HashMap;
use tree_sitter::{CaptureQuantifier, Node, Query};

use super::marks::Marks;
use super::{LANGUAGES, Language, Role, index_of};

/// A pattern with one of these captures is looked for in the whole file.
const WHOLE_FILE_CAPTURES: &[&str] = &[
    "call",
    "case",
    "class",
    "exit",
    "function",
    "handler",
    "import",
    "parameter",
    "returned",
    "skip",
    "test_module",
    "special",
    "thrown",
    "variable",
];

pub struct Syntax {
    pub language: &'static Language,
    pub grammar: tree_sitter::Language,
    /// Run once on each file.
    pub whole_file: Query,
    /// Run on single nodes, to tell what part they have in a message.
    pub forms: Query,
    /// Run on single nodes, to tell what they are to the flow of the code.
    pub shapes: Query,
    /// By the id of the kind.
    kinds: Vec<Kind>,
    /// By the last name in their pattern, with what comes before it.
    builtins: HashMap<&'static str, Vec<(Option<&'static str>, &'static Role)>>,
}

/// What the query says of every node of one kind.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub marks: Marks,
    /// A pattern of [`Syntax::shapes`] may say more about some of them.
    pub varies: bool,
}

impl Syntax {
    /// A language is compiled when it is first met, since that takes longer than to scan a small library.
    pub fn of(path: &str) -> Option<&'static Self> {
        static COMPILED: [OnceLock<Syntax>; LANGUAGES.len()] = [const { OnceLock::new() }; LANGUAGES.len()];
        index_of(path).map(|index| COMPILED[index].get_or_init(|| Self::compile(LANGUAGES[index])))
    }

    fn compile(language: &'static Language) -> Self {
        let grammar = (language.grammar)();
        let mut whole_file = Query::new(&grammar, language.query).expect("a built-in query is valid");
        let (mut forms, mut shapes) = (whole_file.deep_clone(), whole_file.deep_clone());
        let mut kinds = vec![Kind::default(); grammar.node_kind_count()];
        for pattern in 0..forms.pattern_count() {
            let all = forms.capture_names().iter().zip(forms.capture_quantifiers(pattern));
            let captures: Vec<_> =
                all.filter(|(_, count)| **count != CaptureQuantifier::Zero).map(|(name, _)| *name).collect();
            let is_whole_file = captures.iter().any(|name| WHOLE_FILE_CAPTURES.contains(name));
            let is_marking = Marks::default().with(captures.iter().copied()) != Marks::default();
            let is_shape = !is_whole_file && (is_marking || captures.contains(&"titled"));
            let is_form = !is_whole_file && (!is_shape || captures.contains(&"inner"));
            let source =
                &language.query[forms.start_byte_for_pattern(pattern)..forms.end_byte_for_pattern(pattern)];
            let (names, is_list) = kinds_in(source);
            for name in names.into_iter().filter(|_| is_shape) {
                let kind = &mut kinds[usize::from(grammar.id_for_node_kind(name, true))];
                match is_list {
                    true => kind.marks = kind.marks.with(captures.iter().copied()),
                    false => kind.varies = true,
                }
            }
            for (query, is_run) in
                [(&mut whole_file, is_whole_file), (&mut forms, is_form), (&mut shapes, is_shape && !is_list)]
            {
                if !is_run {
                    query.disable_pattern(pattern);
                }
            }
        }
        let mut builtins: HashMap<_, Vec<_>> = HashMap::default();
        for (patterns, role) in language.builtins {
            for pattern in patterns.split_whitespace() {
                let (before, name) = pattern.split_once('.').map_or((None, pattern), |(a, b)| (Some(a), b));
                builtins.entry(name).or_default().push((before, role));
            }
        }
        Self { language, grammar, whole_file, forms, shapes, kinds, builtins }
    }

    pub fn kind(&self, node: Node) -> Kind {
        self.kinds.get(usize::from(node.kind_id())).copied().unwrap_or_default()
    }

    /// `receiver` is the last name before the function's, which is empty for an expression.
    pub fn builtin(&self, receiver: Option<&str>, name: &str) -> Option<&'static Role> {
        let fitting = |name, before: Option<&str>| {
            self.builtins.get(name)?.iter().find(|(wanted, _)| *wanted == before).map(|(_, role)| *role)
        };
        fitting(name, receiver)
            .or_else(|| fitting("*", Some(receiver?)))
            .or_else(|| receiver.and_then(|_| fitting(name, Some(""))))
            .or_else(|| fitting(name, Some("*")))
    }
}

/// The kinds of node that a pattern names, and whether it is only a list of them, as `[(if) (unless)] @if` is.
/// Most marks are such lists, and a table answers for them without running a query.
fn kinds_in(pattern: &str) -> (Vec<&str>, bool) {
    let lines = pattern.lines().filter(|line| !line.trim_start().starts_with(';'));
    let (mut names, mut is_list, mut has_capture) = (Vec::new(), true, false);
    for piece in lines.flat_map(|line| line.split('(').skip(1)) {
        let (name, rest) =
            piece.split_at(piece.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(piece.len()));
        names.push(name);
        is_list &= rest.starts_with(')') && !has_capture;
        has_capture |= rest.contains('@');
    }
    (names, is_list)
}
