//! Finds what a name stands for anywhere in the project.
//!
//! There are no types and no imports to go by. A name is looked for from the nearest scope outwards, and where
//! several things have it, the one whose path is most like the user's wins.

use foldhash::{HashMap, HashSet};

use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{
    Argument, BundleEntry, Call, CallKind, Expr, Function, Outline, Qualifier, Reference,
};
use crate::scan::text_kind;

/// A name that more things have says nothing about which of them is meant.
const MAX_NAMESAKES: usize = 40;

const MAX_NESTING: usize = 4;

/// The place of a file in the project's list.
pub type FileId = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionId {
    pub file: FileId,
    pub index: u32,
}

/// A declaration, or a member of one that is an object or a table.
#[derive(Clone, Copy)]
pub struct Constant<'a> {
    pub file: FileId,
    pub owner: Option<&'a str>,
    pub name: &'a str,
    pub value: &'a Expr,
    pub line: u32,
    /// The declared name, which for a member is that of the outermost object.
    pub root: &'a str,
}

/// A thing with its file and its class.
type Owned<'a, T> = (FileId, Option<&'a str>, T);

/// Things by their names, and by where they are.
struct Index<'a, T> {
    by_name: HashMap<&'a str, Vec<Owned<'a, T>>>,
    by_owner: HashMap<(&'a str, &'a str), Vec<(FileId, T)>>,
}

impl<'a, T: Copy> Index<'a, T> {
    fn new() -> Self {
        Self { by_name: HashMap::default(), by_owner: HashMap::default() }
    }

    /// Files must come in order.
    fn add(&mut self, file: FileId, owner: Option<&'a str>, name: &'a str, item: T) {
        self.by_name.entry(name).or_default().push((file, owner, item));
        if let Some(owner) = owner {
            self.by_owner.entry((owner, name)).or_default().push((file, item));
        }
    }
}

pub struct Symbols<'a> {
    pub files: &'a [(&'a str, &'a Outline)],
    pub constants: Vec<Constant<'a>>,
    constant_index: Index<'a, usize>,
    function_index: Index<'a, FunctionId>,
    bases: HashMap<&'a str, Vec<&'a str>>,
    /// Types that are errors by a method of theirs.
    marked_errors: HashSet<&'a str>,
    /// Under each key, and under each of its endings after a dot, since code often adds a prefix.
    bundles: HashMap<&'a str, Vec<(FileId, &'a BundleEntry)>>,
    loggers: HashSet<&'a str>,
    /// How many files call each name, by its fingerprint.
    calling_files: HashMap<u64, usize>,
}

impl<'a> Symbols<'a> {
    pub fn new(files: &'a [(&'a str, &'a Outline)]) -> Self {
        let mut symbols = Self {
            files,
            constants: Vec::new(),
            constant_index: Index::new(),
            function_index: Index::new(),
            bases: HashMap::default(),
            marked_errors: HashSet::default(),
            bundles: HashMap::default(),
            loggers: HashSet::default(),
            calling_files: HashMap::default(),
        };
        for (file, (_, outline)) in files.iter().enumerate() {
            for declared in &outline.declarations {
                let (owner, name) = (declared.owner.as_deref(), &*declared.name);
                symbols.add_constant(
                    Constant { file, owner, name, value: &declared.value, line: declared.line, root: name },
                    0,
                );
            }
            let error_method = outline.language.and_then(|language| language.error_method);
            for (index, function) in
                (0..).zip(&outline.functions).filter(|(_, function)| !function.name.is_empty())
            {
                let owner = function.owner.as_deref();
                symbols.function_index.add(file, owner, &function.name, FunctionId { file, index });
                if error_method == Some(&*function.name) && function.parameters.is_empty() {
                    symbols.marked_errors.extend(owner);
                }
            }
            for class in &outline.classes {
                let bases = symbols.bases.entry(&class.name).or_default();
                let new: Vec<_> =
                    class.bases.iter().map(|base| &**base).filter(|base| !bases.contains(base)).collect();
                bases.extend(new);
            }
            for entry in &outline.entries {
                let endings = entry.key.match_indices('.').map(|(at, _)| &entry.key[at + 1..]);
                for key in
                    std::iter::once(&*entry.key).chain(endings.filter(|end| end.contains(['.', '_', '-'])))
                {
                    symbols.bundles.entry(key).or_default().push((file, entry));
                }
            }
            symbols.loggers.extend(outline.loggers.iter().map(|name| &**name));
            outline.called.iter().for_each(|name| *symbols.calling_files.entry(*name).or_default() += 1);
        }
        symbols
    }

    fn add_constant(&mut self, constant: Constant<'a>, depth: usize) {
        self.constant_index.add(constant.file, constant.owner, constant.name, self.constants.len());
        self.constants.push(constant);
        if depth < MAX_NESTING {
            for member in members(constant) {
                self.add_constant(member, depth + 1);
            }
        }
    }

    pub fn path(&self, file: FileId) -> &'a str {
        self.files[file].0
    }

    pub fn outline(&self, file: FileId) -> &'a Outline {
        self.files[file].1
    }

    pub fn function(&self, id: FunctionId) -> &'a Function {
        &self.outline(id.file).functions[id.index as usize]
    }

    /// How many files call a function of this name, for every hundred functions that have it.
    pub fn usage(&self, name: &str) -> usize {
        let functions = self.function_index.by_name.get(name).map_or(1, Vec::len);
        self.calling_files.get(&names::fingerprint(name)).map_or(0, |files| files * 100 / functions)
    }

    /// `class`, and then its bases and theirs.
    pub fn lineage<'s>(&'s self, class: &'s str) -> Vec<&'s str> {
        let mut lineage = vec![class];
        let mut next = 0;
        while let Some(class) = lineage.get(next).filter(|_| lineage.len() < MAX_NAMESAKES) {
            let bases = self.bases.get(class).into_iter().flatten().copied();
            let new: Vec<_> = bases.filter(|base| !lineage.contains(base)).collect();
            lineage.extend(new);
            next += 1;
        }
        lineage
    }

    pub fn is_error_class(&self, class: &str) -> bool {
        names::is_error_type(class)
            || self.marked_errors.contains(class)
            || self.bases.contains_key(class) && self.lineage(class).into_iter().any(names::is_error_type)
    }

    /// Whether the project calls `info` or `debug` on an object of this name, or its name says that it logs.
    pub fn is_logger(&self, name: &str) -> bool {
        Meaning::of(name).has(Sense::Logger) || self.loggers.contains(name)
    }

    /// Whether `class` is named as a logger or has a logger's methods.
    pub fn is_logger_class(&self, class: &str) -> bool {
        let has = |class, method| self.function_index.by_owner.contains_key(&(class, method));
        let logs = |class| {
            Meaning::of(class).has(Sense::Logger)
                || ["info", "debug", "infof", "debugf"].iter().any(|level| has(class, *level))
        };
        self.lineage(class).into_iter().any(logs)
    }

    /// The one constant that `reference` in `file` stands for.
    pub fn constant(&self, file: FileId, reference: &Reference) -> Option<Constant<'a>> {
        let Reference { qualifier, name, within, module } = reference;
        let imported = module.clone().map(Qualifier::Path);
        let mut found = self.find(
            &self.constant_index,
            file,
            imported.as_ref().unwrap_or(qualifier),
            name,
            within.as_deref(),
        );
        // A module may only pass a name on, but a class has its own.
        if found.is_empty()
            && *qualifier != Qualifier::Own
            && !module.as_deref().is_some_and(names::is_capitalized)
        {
            // An import may bring in any name, and may rename a module. A short name is likelier something else.
            let is_telling = names::words(name).nth(1).is_some();
            let may_be_imported = qualifier.last().is_none_or(|last| !self.bases.contains_key(last));
            let is_candidate = |owner: Option<&str>| {
                owner.is_none() || names::is_upper_case(name) && *qualifier == Qualifier::None
            };
            let all = self.namesakes(&self.constant_index, file, name);
            let is_wanted = may_be_imported
                && (is_telling || names::is_upper_case(name) && *qualifier == Qualifier::None);
            found = self.nearest(
                file,
                all.filter(|(_, owner, _)| is_wanted && is_candidate(*owner)).map(|(at, _, item)| (at, item)),
            );
        }
        // After `module.exports = codes`, each member of `codes` is there twice.
        found.dedup_by_key(|index| std::ptr::from_ref(self.constants[*index].value));
        if let [only] = found[..] { Some(self.constants[only]) } else { None }
    }

    /// A field that `class` or a base of it declares.
    pub fn field(&self, file: FileId, class: &str, name: &str) -> Option<Constant<'a>> {
        let found = self.in_class(&self.constant_index, file, class, name);
        if let [only] = found[..] { Some(self.constants[only]) } else { None }
    }

    /// The functions that `call` may mean, and whether its qualifier or its place shows that it means one of them.
    pub fn callees(&self, file: FileId, call: &Call) -> (Vec<FunctionId>, bool) {
        let index = &self.function_index;
        let is_class = call.kind == CallKind::New || self.bases.contains_key(&*call.name);
        let mut found = match is_class {
            true => self.constructors(file, &call.name),
            false => self.find(index, file, &call.qualifier, &call.name, call.within.as_deref()),
        };
        // A function may have a class's name, and stand in for a further constructor.
        if is_class {
            let free = self.namesakes(index, file, &call.name).filter(|(_, owner, _)| owner.is_none());
            found.extend(free.map(|(.., function)| function));
        }
        let is_sure = !found.is_empty();
        let is_foreign_class = call
            .qualifier
            .last()
            .is_some_and(|last| names::is_capitalized(last) && !names::is_upper_case(last));
        if found.is_empty() && !is_foreign_class {
            let is_method = call.qualifier != Qualifier::None;
            let all: Vec<_> = self.namesakes(index, file, &call.name).collect();
            let is_here = all.iter().any(|(at, ..)| *at == file);
            let has_function = all.iter().any(|(_, owner, _)| owner.is_none());
            let fits = |(at, owner, _): &(FileId, Option<&str>, _)| {
                (!is_here || *at == file) && (is_method || owner.is_none() || !has_function)
            };
            found = all.into_iter().filter(fits).map(|(.., function)| function).collect();
        }
        let takes_as_many = |id: &FunctionId| self.function(*id).parameters.len() == call.arguments.len();
        if found.iter().any(takes_as_many) {
            found.retain(takes_as_many);
        }
        (found, is_sure || call.qualifier == Qualifier::None)
    }

    /// Those of `class`, or else of its nearest base that has any.
    pub fn constructors(&self, file: FileId, class: &str) -> Vec<FunctionId> {
        let own = |class| self.owned(&self.function_index, file, class, class);
        self.lineage(class).into_iter().map(own).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The message that a bundle has under `key`.
    pub fn bundle_entry(&self, file: FileId, key: &str) -> Option<(FileId, &'a BundleEntry)> {
        let all = self.bundles.get(key)?.iter().copied();
        all.rev()
            .max_by_key(|(at, entry)| (*entry.key == *key, shared_folders(self.path(file), self.path(*at))))
    }

    fn find<T: Copy>(
        &self,
        index: &Index<'a, T>,
        file: FileId,
        qualifier: &Qualifier,
        name: &str,
        within: Option<&str>,
    ) -> Vec<T> {
        let Some(all) = index.by_name.get(name) else { return Vec::new() };
        let in_own_class = || within.map(|class| self.in_class(index, file, class, name)).unwrap_or_default();
        let free_in = |is_meant: &dyn Fn(&str) -> bool| {
            let free = all.iter().filter(|(at, owner, _)| owner.is_none() && is_meant(self.path(*at)));
            self.nearest(file, free.map(|(at, _, item)| (*at, *item)))
        };
        let or = |found: Vec<T>, next: &dyn Fn() -> Vec<T>| if found.is_empty() { next() } else { found };
        match qualifier {
            Qualifier::Own => in_own_class(),
            Qualifier::None => {
                let here = &all
                    [all.partition_point(|(at, ..)| *at < file)..all.partition_point(|(at, ..)| *at <= file)];
                let is_free = here.iter().any(|(_, owner, _)| owner.is_none());
                // Where a method needs `self.`, a bare name is not one.
                let needs_own = self.outline(file).language.is_some_and(|language| language.calls_construct);
                let in_file = || {
                    here.iter()
                        .filter(|(_, owner, _)| owner.is_none() || !is_free && !needs_own)
                        .map(|(.., item)| *item)
                        .collect()
                };
                let found = or(if needs_own { Vec::new() } else { in_own_class() }, &in_file);
                or(found, &|| free_in(&|path| folder(path) == folder(self.path(file))))
            }
            Qualifier::Path(path) => {
                let last = names::last_segment(path);
                or(self.in_class(index, file, last, name), &|| free_in(&|path| is_module(path, last)))
            }
            Qualifier::Other => Vec::new(),
        }
    }

    fn in_class<T: Copy>(&self, index: &Index<'a, T>, file: FileId, class: &str, name: &str) -> Vec<T> {
        let mut found = self.lineage(class).into_iter().map(|class| self.owned(index, file, class, name));
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn owned<T: Copy>(&self, index: &Index<'a, T>, file: FileId, owner: &str, name: &str) -> Vec<T> {
        self.nearest(file, index.by_owner.get(&(owner, name)).into_iter().flatten().copied())
    }

    fn namesakes<'s, T: Copy>(
        &'s self,
        index: &'s Index<'a, T>,
        file: FileId,
        name: &str,
    ) -> impl Iterator<Item = (FileId, Option<&'a str>, T)> {
        let all = index.by_name.get(name).filter(|all| all.len() <= MAX_NAMESAKES).into_iter().flatten();
        all.copied().filter(move |(at, ..)| self.are_related(file, *at))
    }

    /// Those of `items` whose files are nearest to `file`.
    pub fn nearest<T>(&self, file: FileId, items: impl Iterator<Item = (FileId, T)>) -> Vec<T> {
        let nearness = |at: FileId| (at == file, shared_folders(self.path(file), self.path(at)));
        let items: Vec<_> = items
            .filter(|(at, _)| self.are_related(file, *at))
            .map(|(at, item)| (nearness(at), item))
            .collect();
        let best = items.iter().map(|(nearness, _)| *nearness).max();
        items.into_iter().filter(|(nearness, _)| Some(*nearness) == best).map(|(_, item)| item).collect()
    }

    fn are_related(&self, one: FileId, other: FileId) -> bool {
        let family = |file| self.outline(file).language.map(|language| language.row.family);
        family(one) == family(other)
    }
}

/// The members of a constant that is an object, a list or a table. Those of a list have no name.
pub fn members<'a>(constant: Constant<'a>) -> impl Iterator<Item = Constant<'a>> {
    let record = match constant.value.unnamed() {
        Expr::Call(call)
            if call.kind == CallKind::Record
                || call.arguments.iter().any(|field| field.keyword.is_some()) =>
        {
            Some(&**call)
        }
        Expr::Call(call) => coded_table(call),
        _ => None,
    };
    record.into_iter().flat_map(move |record| {
        record.arguments.iter().map(move |field| Constant {
            owner: Some(constant.name),
            name: field.keyword.as_deref().unwrap_or(""),
            value: &field.value,
            line: match &field.value {
                Expr::Text(literal) => literal.line,
                Expr::Call(call) => call.place.line,
                _ => record.place.line,
            },
            ..constant
        })
    })
}

/// The table with codes for keys that `call` is given, by itself or as an option: `define({ codes: { E1001: … } })`.
fn coded_table(call: &Call) -> Option<&Call> {
    fn record(argument: &Argument) -> Option<&Call> {
        if let Expr::Call(call) = &argument.value {
            Some(&**call).filter(|it| it.kind == CallKind::Record)
        } else {
            None
        }
    }
    let is_coded = |table: &&Call| {
        table.arguments.len() > 1
            && table
                .arguments
                .iter()
                .all(|row| row.keyword.as_deref().is_some_and(text_kind::is_evident_code))
    };
    let given = call.arguments.iter().filter_map(record);
    given.flat_map(|it| std::iter::once(it).chain(it.arguments.iter().filter_map(record))).find(is_coded)
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn shared_folders(one: &str, other: &str) -> usize {
    folder(one).split('/').zip(folder(other).split('/')).take_while(|(one, other)| one == other).count()
}

/// Whether code would call the file at `path`, or its package, `name`.
fn is_module(path: &str, name: &str) -> bool {
    let mut parts = path.rsplit('/');
    let stem = parts.next().and_then(|file| file.split('.').next());
    stem.into_iter().chain(parts.next()).any(|part| part.eq_ignore_ascii_case(name))
}
