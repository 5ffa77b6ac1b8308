//! Messages that are put together from several arguments, lines or values, and the parts that are no message.

use super::project::scanned;

#[track_caller]
fn messages(name: &str, code: &str, expected: &[&str]) {
    assert_eq!(scanned(&[(name, code)]).field("errorMessage"), expected);
}

#[test]
fn arguments_that_are_printed_in_a_row_are_one_message() {
    let code = "function add(slot) {
            Checks.assert(slot.free, 'Slot', slot.name, 'already taken');
            console.error('cannot open the pool:', slot.cause);
            logger.error('the slot is not there', slot);
            console.error('cannot open %s:', slot.name);
        }";
    let expected = [
        "Slot {slot.name} already taken",
        "cannot open the pool: {slot.cause}",
        "the slot is not there",
        "cannot open %s:",
    ];
    messages("a.js", code, &expected);
    let code = "package a\nfunc f() { fmt.Fprintln(os.Stderr, \"cannot close the pool:\", err) }";
    messages("a.go", code, &["cannot close the pool: {err}"]);
}

#[test]
fn a_value_that_follows_a_message_has_a_placeholder() {
    let code = r#"void f() { perror("close the pipe"); perror("open"); }
        void g() { throw_on_error(save(), "cannot save the pool: "); }"#;
    messages("a.c", code, &["close the pipe: %s", "cannot save the pool: {}"]);
}

#[test]
fn a_number_sign_does_not_shift_the_values() {
    let code = r#"void f() { throw failure(std::format("slot #{} is lost: {}", id, why)); }"#;
    messages("a.cpp", code, &["slot #{} is lost: {why}"]);
}

#[test]
fn a_script_s_colours_and_further_lines_are_left_out() {
    let script = r#"die() { echo "${RED}pool:${RESET} $*" >&2; exit 1; }
_err() { echo "$@" >&2; }
take() {
  if [ -z "$slot" ]; then
    _err "Cannot find a slot."
    _err "We need one to go on."
    return 1
  fi
  die "the pool is full"
}
"#;
    messages("pool.sh", script, &["Cannot find a slot.", "pool: the pool is full"]);
    messages("a.py", "raise ValueError(f'{red} is no share of {blue}')", &["{red} is no share of {blue}"]);
}

#[test]
fn a_default_that_users_can_set_stays_a_placeholder() {
    let code = r#"class Pool {
            public int Size { get; set; } = 8;
            public int Limit { get; } = 64;
            void Check() { throw new PoolException($"The size {Size} is over {Limit}."); }
        }"#;
    messages("Pool.cs", code, &["The size {Size} is over 64."]);
    let code = "package a\nvar Root = \"/\"\nfunc f() error { return fmt.Errorf(\"bad root %s\", Root) }";
    messages("a.go", code, &["bad root %s"]);
}

#[test]
fn what_a_helper_s_error_only_names_is_no_message() {
    let code = "function save(data, description) { throw new Error(`Cannot save ${description}`); }
        function run(command) { throw new RunError(command); }
        function all() { save(themes, 'theme set'); run('copy all the slots'); }";
    messages("a.js", code, &["Cannot save ${description}"]);
    let code =
        "@deprecated_args(reason='Use the size of the pool instead')\ndef take(): raise IOError('no slot')";
    messages("a.py", code, &["no slot"]);
}

#[test]
fn titles_statuses_markup_and_frames_are_no_errors() {
    let code = r#"const PARSE_ERROR_TITLE = 'Pool parsing error';
        function errorPage(id) { return `<p id="${id}">Please come back later</p>`; }
        function reasonOf(status) { return status === 405 ? 'Method Not Allowed' : '400 Bad Request'; }
        function wrap(message, id) { throw new Error(`${message} (slot id ${id})`); }
        function show() { showError(PARSE_ERROR_TITLE, 'the pool cannot be read'); }
        function find() { throw new HttpError(404, 'Not Found'); }"#;
    messages("a.js", code, &["the pool cannot be read", "Not Found"]);
}

#[test]
fn what_only_debugging_or_a_build_for_tests_prints_is_no_error() {
    let code = r#"void g() { fprintf(stderr, "[DEBUG] the ping failed\n"); }
        #if defined(POOL_TEST_MAIN)
        void h() { fprintf(stderr, "the test failed\n"); }
        #else
        void h() { fprintf(stderr, "the pool failed\n"); }
        #endif
        #ifndef POOL_TEST_MAIN
        void i() { fprintf(stderr, "the slot failed\n"); }
        #endif"#;
    messages("a.c", code, &["the pool failed\n", "the slot failed\n"]);
}

#[test]
fn a_translator_s_method_gives_the_text_of_its_key() {
    let texts = "export default { pool_0_is_full: 'The pool {0} is full', a: 'one slot', b: 'two slots',
        c: 'three slots', d: 'four slots' } as const;";
    let code = "function take(name: string) { logger.error(i18n.pool_0_is_full(name)); }";
    let project = scanned(&[("locales/en.ts", texts), ("pool.ts", code)]);
    assert_eq!(project.field("errorMessage"), ["The pool {0} is full"]);
}

#[test]
fn a_module_that_is_declared_only_for_tests_gives_no_errors() {
    let project = scanned(&[
        ("src/lib.rs", "#[cfg(test)]\n#[macro_use]\npub mod rig;\nmod rigging;\n"),
        ("src/rig.rs", "fn f() { panic!(\"the rig is lost\"); }"),
        ("src/rigging.rs", "fn f() { panic!(\"the rope is lost\"); }"),
    ]);
    assert_eq!(project.field("errorMessage"), ["the rope is lost"]);
}

#[test]
fn the_pieces_that_a_helper_is_given_are_one_message() {
    let code = r#"def f(name)
          raise PoolError, compose("The slot ", bold_face(name), " is lost")
        end"#;
    messages("a.rb", code, &["The slot {bold_face(name)} is lost"]);
    let code = r#"void f() { throw failure(path, ":", line, ": the slot is lost"); }
        void g() { throw failure("'", name, "' is no slot"); }"#;
    messages("a.cpp", code, &["{path}:{line}: the slot is lost", "'{name}' is no slot"]);
    let code = r#"void f() { report_error(T("invalid size") T(" (at most") T(" nine)")); }
        void g() { fprintf(stderr, "cannot write to "); }
        void h() { fprintf(stderr, "invalid header ("); }"#;
    messages("a.c", code, &["invalid size (at most nine)", "cannot write to {}"]);
}

#[test]
fn a_few_words_for_a_variant_s_sentence_are_no_message() {
    let code = r#"enum PoolError {
            #[error("the stream ends in '{0}'")]
            Ended(&'static str),
            #[error("parse error: {0}")]
            Parse(&'static str),
        }
        fn f() -> Result<()> { Err(PoolError::Ended("record length")) }
        fn g() -> Result<()> { Err(PoolError::Parse("empty input")) }"#;
    messages("a.rs", code, &["the stream ends in '{0}'", "empty input", "parse error: {0}"]);
}

#[test]
fn code_and_patterns_are_no_messages() {
    let code = r#"function f() {
            reportError(`{limit: ${size}, slot: ${slot}}`);
            reportError('() => window.pool != undefined');
            reportError('(?:error: )?slot \\w+ does not exist');
            reportError('the pool is full');
        }"#;
    messages("a.js", code, &["the pool is full"]);
}

#[test]
fn a_table_of_codes_is_read_inside_the_call_that_defines_it() {
    let code = "export const diagnostics = define({ quiet: false, codes: {
        POOL_R01: { why: (p: Slot) => `Slot ${p.name} is taken`, fix: 'Take another slot instead.' },
        POOL_R02: { why: 'The pool is closed', fix: 'Do not close it so early.' },
    } });";
    let project = scanned(&[("a.ts", code)]);
    assert_eq!(project.field("errorMessage"), ["Slot ${p.name} is taken", "The pool is closed"]);
    assert_eq!(project.field("errorCode"), ["POOL_R01", "POOL_R02"]);
}

#[test]
fn a_constructor_s_sentence_is_kept_around_its_message() {
    let code =
        "class StepError extends Error { constructor(id, message) { super(`Failed while ${message}.`); } }
        class PoolError extends Error { constructor(message) { super(`Pool error: ${message}`); } }
        function f() { throw new StepError(1, 'freeing the slot'); }
        function g() { throw new PoolError('the pool is full'); }";
    let project = scanned(&[("a.js", code)]);
    let found = project.field("errorMessage");
    assert_eq!(found[found.len() - 2..], ["Failed while freeing the slot.", "the pool is full"]);
    assert_eq!(project.field("errorClass")[found.len() - 2..], ["StepError", "PoolError"]);

    let code = r#"std::string pool_error::word_error(std::string const& msg) { return "Error " + msg + ": " + state; }
        pool_error::pool_error(int id, std::string const& msg) : base_error(word_error(msg)) {}
        void f() { throw pool_error(1, "freeing the slot"); }"#;
    let found = scanned(&[("a.cpp", code)]).field("errorMessage");
    assert_eq!(found.last().unwrap(), "Error freeing the slot: {state}");
}

#[test]
fn a_terminal_s_escape_sequences_are_left_out() {
    messages("a.js", r"throw new Error('\x1b[1;31mthe pool\x1b[0m is full');", &["the pool is full"]);
}

#[test]
fn a_note_on_when_it_failed_is_no_message() {
    let code = "void f() { reportError(ErrorDetails(
        exception: Exception('the pool is full'), context: ErrorNote('while taking a slot'))); }";
    messages("a.dart", code, &["the pool is full"]);
}

#[test]
fn a_sum_is_one_value() {
    let code =
        "def skip(self, count):\n    end = self.start + count\n    raise ValueError(f'No slot at {end}')";
    messages("a.py", code, &["No slot at {end}"]);
    let code = r#"class A { void f(int at) { int next = at + 1; throw new Failure("No lid at " + next); } }"#;
    messages("A.java", code, &["No lid at {next}"]);
}

#[test]
fn what_a_parameter_s_name_shows_to_be_a_value_is_no_message() {
    let code = r#"class JarException(message: String) : Exception(message)
        fun JarException(expected: String, at: Int) = JarException("Wanted $expected at $at")
        fun open() { throw JarException("a lid without dents", 3) }"#;
    messages("a.kt", code, &["Wanted $expected at $at"]);
    let code = r#"static void keep_system_error(const char *operation) { keep(operation); }
        void f() { keep_system_error("turn the lid"); keep_system_error("cannot turn the lid"); }"#;
    messages("a.c", code, &["cannot turn the lid"]);
}

#[test]
fn a_text_that_is_cut_from_a_sentence_is_no_message() {
    let code = r#"impl Display for JarError { fn fmt(&self, f: &mut Formatter) -> fmt::Result { match self {
            Self::Taken(name) => { f.write_str("the shelf 'top' cannot hold '")?; show(f, name); f.write_str("'") }
            Self::Lost(name) => { f.write_str("'")?; show(f, name); f.write_str("' is not on shelf 'top'") }
            Self::Blank => f.write_str("a label cannot be ' '"),
        } } }"#;
    messages("a.rs", code, &["a label cannot be ' '"]);
    let code = r#"raise JarError("while opening a %s" % kind, at, "the lid is stuck", "but it was new")"#;
    messages("a.py", code, &["the lid is stuck"]);
    let code =
        "function f() { let friendlyError = ''; if (old) { friendlyError = 'You may ask for a new jar.'; }
        throw new Error('The jar is locked. ' + friendlyError); }";
    messages("a.js", code, &["The jar is locked. {friendlyError}"]);
}

#[test]
fn a_class_s_sentence_goes_before_the_reason_that_it_is_given() {
    let code = r#"class LabelError < StandardError
          def initialize(jar, message)
            @jar, @why = jar, message
            super "cannot read the label of #{jar}: #{message}"
          end
        end
        def read(jar) = raise(LabelError.new(jar, "has faded away"))"#;
    let found = scanned(&[("a.rb", code)]).field("errorMessage");
    assert!(found.iter().any(|it| it == "cannot read the label of #{jar}: has faded away"), "{found:?}");
}

#[test]
fn a_rule_s_title_is_not_its_message() {
    let code = r#"class Rules {
        static readonly Descriptor Loose = new("JAR001", "Lids should fit", "The lid of {0} is not tight", "Jars");
        static readonly Descriptor Bare = new(id: "JAR002", title: "Jars must have lids", messageFormat: "The lid is missing");
        void Check() { ReportDiagnostic(Loose); ReportDiagnostic(Bare); } }"#;
    messages("a.cs", code, &["The lid of {0} is not tight", "The lid is missing"]);
}

#[test]
fn a_fallback_does_not_stand_for_the_value_that_it_replaces() {
    let code = r#"fn read(file: File) -> Result<Jar, String> {
        let path = file.path().unwrap_or("(the path is missing)");
        parse(file).map_err(|cause| format!("{} holds no jar: {}", path, cause)) }"#;
    messages("a.rs", code, &["{path} holds no jar: {cause}"]);
    let code = r#"class Shelf {
        String labelOf(int id) { if (!labels.has(id)) { return "A jar without label"; } return labels.get(id); }
        void take(int id) { throw new Failure("Jar '" + labelOf(id) + "' is stuck"); } }"#;
    messages("Shelf.java", code, &["Jar '{labelOf(id)}' is stuck"]);
}

#[test]
fn a_text_is_read_through_the_macros_and_helpers_of_c() {
    let code = r#"#define __FUNCTION__ "unknown"
        void f() { log_error(JAR_TEXT("cannot open ") + name + JAR_TEXT(" now")); }
        void g() { log_error("%s: cannot seal the jar", __FUNCTION__); jar_perror("turn the lid"); }"#;
    messages("a.cpp", code, &["cannot open {name} now", "%s: cannot seal the jar", "turn the lid: %s"]);
}

#[test]
fn a_predicate_gets_its_subject_unless_it_is_in_a_list_of_errors() {
    let code =
        "def check(jar)\n  report_error(:lid, 'is too loose')\n  errors.add(:label, 'is too long')\nend";
    messages("a.rb", code, &["{} is too loose", "is too long"]);
}

#[test]
fn a_helper_s_words_are_kept_through_another_helper() {
    let code = r#"class Parser {
          def die(at: Int, msg: String): Nothing = die(at, msg, 6)
          def die(at: Int, msg: String, width: Int): Nothing = throw ParseException(s"$msg near ${show(at)}")
          def lid() = die(3, "expected a lid")
        }"#;
    let found = scanned(&[("a.scala", code)]).field("errorMessage");
    assert!(found.iter().any(|it| it == "expected a lid near ${show(at)}"), "{found:?}");
}

#[test]
fn a_file_s_own_function_hides_the_language_s() {
    let code = r#"class Jar {
          private fun error(type: String): Nothing { throw JarException("The jar holds no $type") }
          fun jam() = content ?: error("Jam")
        }
        fun lid() = error("Stuck")"#;
    messages("a.kt", code, &["The jar holds no $type", "Stuck"]);
}

#[test]
fn a_heredoc_that_ends_in_an_empty_line_loses_its_indentation() {
    let code = "defmodule Jar do\n  def open do\n    raise \"\"\"\n    cannot open the jar\n\n    \"\"\"\n  end\nend";
    messages("a.ex", code, &["cannot open the jar\n"]);
}

#[test]
fn the_words_of_a_side_path_do_not_go_before_a_reason() {
    let code = r#"void fatal(const char *format, ...) { log_error(format); exit(1); }
        void close_jar(Jar *jar, const char *reason) { if (!jar->lid) fatal("bad state: %d, %s", jar->state, reason); }
        void f(Jar *jar) { close_jar(jar, "cannot read the label"); }"#;
    let found = scanned(&[("a.c", code)]).field("errorMessage");
    assert!(found.iter().any(|it| it == "cannot read the label"), "{found:?}");
}

#[test]
fn a_file_s_own_macro_hides_the_language_s() {
    let code = r#"macro_rules! assert { ($test:expr) => { if !$test { return None; } }; }
        fn open(jar: Jar) -> Option<Lid> { assert!(jar.size > 0); panic!("the lid is stuck") }"#;
    messages("a.rs", code, &["the lid is stuck"]);
}

#[test]
fn the_words_of_one_of_a_helper_s_branches_do_not_go_before_its_message() {
    let code = r#"void jar_error(Jar *jar, const char *text) {
            const char *form = jar->is_open ? "in line %d: '%s'" : "in the lid %d: '%s'";
            if (jar->line) report_error(form, jar->line, text);
            else report_error("at the end of the jar: %s", text);
        }
        void f(Jar *jar) { jar_error(jar, "invalid label"); }"#;
    let found = scanned(&[("a.c", code)]).field("errorMessage");
    assert!(found.iter().any(|it| it == "invalid label"), "{found:?}");
}

#[test]
fn filling_a_template_in_place_adds_nothing_to_it() {
    let code = "def f(jar):\n    text = 'No lid on %r'\n    if jar:\n        text %= jar\n    raise ValueError(text)";
    messages("a.py", code, &["No lid on %r"]);
}
