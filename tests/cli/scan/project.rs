//! What a scan reads across the files of a project: constants, bundles, codes and the library's own raisers.

use crate::harness::Project;

pub fn scanned(files: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (path, text) in files {
        project.write(&format!("lib/{path}"), text);
    }
    assert_eq!(project.run(&["scan", "lib", "--repo", "acme/lib"]).exits(0).stderr, "");
    project
}

/// Asserts that `files` give just the records `expected`, each as `file: [code] message` or `file: message`.
#[track_caller]
pub fn finds(files: &[(&str, &str)], expected: &[&str]) {
    let line = |record: serde_json::Value| {
        let code = record["errorCode"].as_str().map(|code| format!("[{code}] ")).unwrap_or_default();
        let [file, message] = ["filePath", "errorMessage"].map(|key| record[key].as_str().unwrap());
        format!("{file}: {code}{message}")
    };
    assert_eq!(scanned(files).front_matters().into_iter().map(line).collect::<Vec<_>>(), expected);
}

#[test]
fn constants_and_tables_of_other_files_are_followed() {
    finds(
        &[
            ("a/Texts.java", r#"class Texts { static final String FULL = "No room in pool "; }"#),
            ("b/Other.java", r#"class Other { static final String FULL = "Quite another text"; }"#),
            (
                "b/Pool.java",
                "import static a.Texts.FULL;\nclass Pool { void take(String name) { throw new Failure(FULL + name); } }",
            ),
            ("texts.py", "LATE = 'the slot %s came late'\nGREETING = 'good morning to you'"),
            ("use.py", "from .texts import LATE as late\ndef f(n):\n    raise ValueError(late % n)"),
            ("why.ts", "export const why = {\n  gone: 'the slot is gone',\n  held: 'the slot is held',\n};"),
            ("x.ts", "import { why } from './why';\nfunction f(kind) { throw new Error(why[kind]); }"),
        ],
        &[
            "b/Pool.java: No room in pool {name}",
            "use.py: the slot %s came late",
            "why.ts: the slot is gone",
            "why.ts: the slot is held",
        ],
    );
}

#[test]
fn bundles_are_reached_through_a_key_and_translations_are_not() {
    let code = r#"class Pool { static final String BUSY = "pool.busy"; void take() {
        throw new Failure(Texts.get("pool.full", size));
        throw new Failure(bundle.getString(BUSY));
    } }"#;
    let bundle = "# Texts\npool.full = Can''t hold \\\n   {0} slots\npool.busy: Try \\u00e0 bit later\ntitle=My fine pool\n";
    finds(
        &[
            ("Pool.java", code),
            ("words.properties", bundle),
            ("words_de.properties", "pool.full=Das Becken ist voll"),
            ("a.js", "throw new Error(t('slot.gone'));"),
            ("locales/en.json", r#"{"slot": {"gone": "The slot is gone", "name": "Name of slot"}}"#),
            ("locales/fr.json", r#"{"slot": {"gone": "La place est partie"}}"#),
        ],
        &["Pool.java: Can't hold {0} slots", "Pool.java: Try à bit later", "a.js: The slot is gone"],
    );
}

#[test]
fn functions_that_throw_return_or_record_their_argument_are_learned() {
    let python = r#"
def boom(s): raise PoolError(s)
def twice(s): boom(s)
def prefixed(reason): raise PoolError("Bad pool: " + reason)
def say(s): print(s)
def run(sql): raise PoolError("Cannot run " + sql)
class Checker:
    def jot(self, s): self.errors.append(s)
    def go(self): self.jot("the size is odd")
"#;
    let uses = "from raising import *\ntwice('the shelf is heavy')\nprefixed('it leaks')\nsay('all is well now')\nrun('drop all the slots')";
    finds(
        &[("raising.py", python), ("use.py", uses)],
        &[
            "raising.py: Bad pool: {reason}",
            "raising.py: Cannot run {sql}",
            "raising.py: the size is odd",
            "use.py: the shelf is heavy",
            "use.py: Bad pool: it leaks",
        ],
    );
    let go = "package a\nfunc oops(f string, a ...any) error { return fmt.Errorf(f, a...) }\nfunc f() error { return oops(\"slot %d is taken\", n) }";
    let rust = r#"macro_rules! nope { ($($arg:tt)*) => { return Err(Error::Other(format!($($arg)*))) }; }
        fn f() { nope!("slot {} is held", n); }"#;
    finds(&[("a.go", go), ("b.rs", rust)], &["a.go: slot %d is taken", "b.rs: slot {n} is held"]);
}

#[test]
fn literals_are_filled_in_and_an_argument_that_is_no_message_gets_no_record() {
    let code = r#"class A {
        static Exception missing(String method) { return new SQLException("Method " + method + " is not there yet"); }
        static String tr(String text, Object... values) { return MessageFormat.format(lookUp(text), values); }
        void f(String state) {
            throw missing("read(byte[], int)");
            throw missing("Oracle Database");
            throw new Failure(tr("Bad value for {0}: {1}", "size", size));
            throw new Failure(String.format("%s is %5s in %s", "depth", "low", state));
            String step = "start";
            while (more()) { check(() -> new Failure("Stopped at " + step)); step = next(); }
        } }"#;
    finds(
        &[("A.java", code)],
        &[
            "A.java: Method {method} is not there yet",
            "A.java: Bad value for size: {1}",
            "A.java: depth is %5s in %s",
            "A.java: Stopped at {step}",
        ],
    );
}

#[test]
fn a_code_is_one_record_and_a_place_with_a_sentence_of_its_own_is_another() {
    let codes = "enum PoolCode implements ErrorCode {\nFULL(\"POOL-01\", \"The pool is full\"),\nLOST(\"Pool-02\", \"A slot was lost\");\n}";
    let code = r#"class Use { void f() {
        throw new PoolException(PoolCode.FULL);
        throw new PoolException(PoolCode.FULL, cause);
        throw new PoolException(PoolCode.FULL, "no room for " + name);
    } }"#;
    let colours = "enum Colour { RED(\"C-01\", \"Dark red\") }";
    let files = [("Colour.java", colours), ("PoolCode.java", codes), ("Use.java", code)];
    finds(
        &files,
        &[
            "PoolCode.java: [Pool-02] A slot was lost",
            "Use.java: [POOL-01] The pool is full",
            "Use.java: [POOL-01] no room for {name}",
        ],
    );
    let locations = scanned(&files).front_matters()[1]["locations"].clone();
    let files: Vec<_> = locations.as_array().unwrap().iter().map(|place| &place["filePath"]).collect();
    assert_eq!(files, ["PoolCode.java", "Use.java"]);
}

#[test]
fn a_factory_s_argument_or_a_field_gives_the_code() {
    let code = r#"
export const TooHeavy = createError("SHELF_ERR_HEAVY", "Cannot hold %s kg", 400);
class Gone extends Error { code = "E_GONE"; constructor(message = "The shelf is gone") { super(message); } }
function f() {
  const error = new Error("The shelf is bent");
  error.code = "EBENT";
  throw error;
  throw new HttpError(404, "No such shelf");
}"#;
    finds(
        &[("a.js", code)],
        &[
            "a.js: [SHELF_ERR_HEAVY] Cannot hold %s kg",
            "a.js: [E_GONE] The shelf is gone",
            "a.js: [EBENT] The shelf is bent",
            "a.js: No such shelf",
        ],
    );
}

#[test]
fn rust_s_derives_and_bare_assertions_give_what_they_print() {
    let code = r#"
#[derive(Debug, Snafu)]
enum Error {
    #[snafu(display("Slot '{name}' is taken"), visibility(pub))]
    Taken { name: String },
    /// The pool is shut
    Shut,
}
#[derive(displaydoc::Display, Error)]
enum Trouble {
    /// slot {0} is bent
    ///
    /// More for the reader.
    Bent(u8),
    #[error("no slot is left")]
    #[diagnostic(code(pool::empty), help("try again later"))]
    Empty,
}
#[derive(Debug)]
enum Colour {
    /// Not an error at all
    Red,
}
fn f() -> Result<(), Failure> {
    assert!(size  >
        0);
    Err((ErrorKind::Io, "the pipe broke").into())
}"#;
    finds(
        &[("a.rs", code)],
        &[
            "a.rs: Slot '{name}' is taken",
            "a.rs: The pool is shut",
            "a.rs: slot {0} is bent",
            "a.rs: [pool::empty] no slot is left",
            "a.rs: assertion failed: size > 0",
            "a.rs: the pipe broke",
        ],
    );
}

#[test]
fn escapes_follow_the_rules_of_each_language() {
    finds(
        &[
            ("a.go", r#"package a; var e = errors.New("costs \xe2\x82\xac5")"#),
            ("a.js", r#"throw new Error("no \a\s in \u{1F600}");"#),
            (
                "a.py",
                r#"raise ValueError("\N{DEGREE SIGN} \N{greek small letter pi} \N{LATIN CAPITAL LETTER E WITH ACUTE} \N{OX} no \s")"#,
            ),
        ],
        &["a.go: costs €5", "a.js: no as in 😀", r"a.py: ° π É {} no \s"],
    );
}

#[test]
fn valid_typescript_draws_no_warning() {
    let code = "let a: import(\"x\").Data<T>;\nconst b = c as import('./y').Rows<T>[];\nexport type * from 'z';\nthrow new Error('no slot');";
    finds(&[("a.ts", code)], &["a.ts: no slot"]);
}

#[test]
fn new_knows_the_whole_project() {
    let project = Project::with_library(&[
        ("texts.py", "FULL = 'no room in '"),
        ("use.py", "from texts import FULL\nraise ValueError(FULL + name)"),
    ]);
    project.run(&["new", "lib/use.py:2"]).exits(0);
    assert_eq!(project.field("errorMessage"), ["no room in {name}"]);
    project.run(&["new", "lib/texts.py:1"]).exits(1).reports("EB707");
}

#[test]
fn a_text_that_fills_a_template_without_words_is_read_with_it() {
    let code = "package a\nfunc f() error { return fmt.Errorf(\"%w: %s\", ErrKey, \"the key is empty\") }";
    finds(&[("a.go", code)], &["a.go: %w: the key is empty"]);
}

#[test]
fn a_helper_s_words_count_only_if_it_always_adds_them() {
    let code = "function fail(message, long) { throw new Error(long ? `Bad frame: ${message}` : message) }
        fail('it has too many parts', false)";
    finds(&[("a.js", code)], &["a.js: Bad frame: ${message}", "a.js: it has too many parts"]);
}

#[test]
fn a_script_s_wrapper_adds_its_prefix_and_one_that_goes_on_may_tell_of_progress() {
    let code = r#"die() { echo "pump: $*" >&2; exit 1; }
pump_err() { echo "$1" >&2; }
[ -d "$TANK" ] || die "give a tank in place of $TANK"
pump_err "Filling the tank with water"
pump_err "Cannot read the gauge $1"
"#;
    finds(
        &[("pump.sh", code)],
        &["pump.sh: pump: give a tank in place of ${TANK}", "pump.sh: Cannot read the gauge ${1}"],
    );
}

#[test]
fn a_pasted_name_is_not_the_parameter_in_it() {
    let code = "#define LIMIT(part, n) int MAX_##part = n; const char *ERR_##part = \"The \" #part \" is too long\"\n";
    finds(&[("a.c", code)], &["a.c: The {part} is too long"]);
}

#[test]
fn a_key_has_the_text_of_its_context() {
    let code = "def f():\n    raise E(pgettext('tank', 'err.full'))\ndef g():\n    raise E(pgettext('log', 'err.full'))\n";
    let po = "msgctxt \"tank\"\nmsgid \"err.full\"\nmsgstr \"The tank overflows\"\n\n\
        msgctxt \"log\"\nmsgid \"err.full\"\nmsgstr \"The log has no pages left\"\n";
    finds(
        &[("a.py", code), ("po/en.po", po)],
        &["a.py: The tank overflows", "a.py: The log has no pages left"],
    );
}

#[test]
fn an_object_of_options_gives_the_code_and_a_macro_a_directive() {
    let js = "throw new PoolError('the pool is shut', { code: 'POOL_SHUT', cause })";
    let c = "void f() { log_error(\"cannot read %\" FORMAT_OF_SIZE \" bytes\", n); }";
    finds(&[("a.js", js), ("b.c", c)], &["a.js: [POOL_SHUT] the pool is shut", "b.c: cannot read %d bytes"]);
}

#[test]
fn a_table_s_texts_keep_their_codes_where_they_are_printed_and_success_is_none() {
    let code = "const char *pool_strerror(int code) {\n  switch (code) {\n  case POOL_SUCCESS: return \"All went well\";\n  \
        case POOL_DRY: return \"The pool is dry\";\n  }\n}\nvoid f() { log_error(\"%s: %s\", name, pool_strerror(status)); }\n";
    finds(&[("a.c", code)], &["a.c: [POOL_DRY] The pool is dry"]);
    assert_eq!(scanned(&[("a.c", code)]).field("function"), ["null"]);
}
