//! What a constant's neighbours, and the code that reads it, tell about its text.
//! A group is the members of one class or table, or the constants at the top of one file.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use crate::scan::outline::Expr;
use crate::scan::resolve::raisers::Demand;
use crate::scan::resolve::symbols::{Constant, FileId, Symbols};
use crate::scan::resolve::value::{Evaluated, Origin};
use crate::scan::{names, text_kind};

#[derive(Default)]
struct Group<'a> {
    names: Vec<&'a str>,
    has_raised: bool,
    failures: usize,
    statements: usize,
    /// How many of `names` the code reads.
    read: OnceCell<usize>,
}

pub struct Groups<'s, 'a> {
    symbols: &'s Symbols<'a>,
    all: HashMap<(FileId, Option<&'a str>), Group<'a>>,
    read: OnceCell<HashSet<&'a str>>,
}

impl<'s, 'a> Groups<'s, 'a> {
    /// Each of `constants` has at least one text. Only those may be asked about.
    pub fn new(
        symbols: &'s Symbols<'a>,
        constants: &[(&Constant<'a>, Vec<Evaluated>)],
        used: &HashSet<Origin>,
    ) -> Self {
        let mut all: HashMap<_, Group> = HashMap::default();
        for (constant, values) in constants {
            let (group, text) = (all.entry((constant.file, constant.owner)).or_default(), values[0].text());
            group.names.push(constant.name);
            group.has_raised |= values.iter().flat_map(|value| &value.origins).any(|it| used.contains(it));
            group.failures += usize::from(text_kind::reports_failure(&text));
            group.statements += usize::from(Demand::Statement.is_met_by(&text));
        }
        Self { symbols, all, read: OnceCell::new() }
    }

    fn of(&self, constant: &Constant<'a>) -> &Group<'a> {
        &self.all[&(constant.file, constant.owner)]
    }

    /// An error may also quote a row of any other table, whose texts then hardly ever speak of a failure.
    pub fn is_beside_raised(&self, constant: &Constant<'a>) -> bool {
        let group = self.of(constant);
        constant.owner.is_some() && group.has_raised && group.names.len() < 5 * (group.failures + 1)
    }

    /// Whether the shorter texts of its group clearly outnumber the statements.
    pub fn is_among_names(&self, constant: &Constant<'a>) -> bool {
        let group = self.of(constant);
        group.names.len() > 2 * group.statements + 2
    }

    /// Whether no code shows its text. It is left over, or for an annotation and so for the compiler.
    /// A row of a table may be looked up, unless over a third of the rows are read by name.
    pub fn is_unread(&self, constant: &Constant<'a>) -> bool {
        let (read, group) = (self.read.get_or_init(|| names_read(self.symbols)), self.of(constant));
        let rows_read =
            || group.read.get_or_init(|| group.names.iter().filter(|it| read.contains(*it)).count());
        // A sentinel such as `ErrClosed` is also there for users to return.
        names::words(constant.name).next() != Some("Err")
            && ![constant.name, constant.root].iter().any(|name| read.contains(name))
            && (constant.name == constant.root || 3 * rows_read() > group.names.len() + 3)
    }
}

/// The names that the code calls or hands on in some way, and its texts that may be such names.
pub fn names_read<'a>(symbols: &Symbols<'a>) -> HashSet<&'a str> {
    let calls = || symbols.files.iter().flat_map(|(_, outline)| &outline.calls);
    let values = calls().flat_map(|call| call.arguments.iter().map(|it| &it.value).chain(&call.receiver));
    let leaves = values.chain(symbols.constants.iter().map(|constant| constant.value)).flat_map(Expr::leaves);
    let names = leaves.filter_map(|leaf| match leaf {
        Expr::Reference(name) => Some(&*name.name),
        Expr::Call(call) => Some(&*call.name),
        Expr::Text(text) => Some(&*text.text).filter(|text| !text.contains(' ')),
        _ => None,
    });
    names.chain(calls().map(|call| &*call.name)).collect()
}
