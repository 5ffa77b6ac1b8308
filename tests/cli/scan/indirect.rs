//! Messages that are not at a plain throw: those of helpers, of error types and of constants.

use super::idioms::finds;

#[test]
fn a_rust_error_type_is_known_by_its_trait_or_its_name() {
    let code = r#"
impl Display for InvalidPort { fn fmt(&self, f: &mut Formatter) -> Result { f.write_str("invalid port") } }
impl std::error::Error for InvalidPort {}
impl<T> Error for Full<T> {}
impl<T> Display for Full<T> { fn fmt(&self, f: &mut Formatter) -> Result { "the pool is full".fmt(f) } }
impl Display for ErrorCode { fn fmt(&self, f: &mut Formatter) -> Result { f.pad("expected a colon") } }
impl Debug for InvalidPort { fn fmt(&self, f: &mut Formatter) -> Result { f.write_str("only for debugging") } }
impl Display for Port { fn fmt(&self, f: &mut Formatter) -> Result { f.write_str("not an error") } }
impl From<Error> for Port {}
"#;
    finds(
        "a.rs",
        code,
        &["InvalidPort: invalid port", "Full: the pool is full", "ErrorCode: expected a colon"],
    );
}

#[test]
fn each_arm_of_a_match_is_an_error() {
    let code = r#"
impl Display for ParseError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Tab => "found a tab",
            #[cfg(unix)]
            Self::End => { "unexpected end" }
            Self::Other(text) => text,
        })
    }
}
impl Display for SizeError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let text = match self {
            Self::Small => "too small",
            Self::Large => "too large",
        };
        write!(f, "{}", text)
    }
}
impl UriError {
    fn text(&self) -> &str { match self.0 { Kind::Long => "uri too long" } }
}
impl Color {
    fn text(&self) -> &str { match self { Self::Red => "dark red" } }
}
"#;
    let expected = [
        "ParseError: found a tab",
        "ParseError: unexpected end",
        "SizeError: too small",
        "SizeError: too large",
        "UriError: uri too long",
    ];
    finds("a.rs", code, &expected);
}

#[test]
fn a_long_match_is_read_to_its_end() {
    let arms: String = (0..200).map(|n| format!("{n} => \"fault number {n}\",\n")).collect();
    let expected: Vec<_> = (0..200).map(|n| format!("fault number {n}")).collect();
    let expected: Vec<_> = expected.iter().map(String::as_str).collect();
    finds("a.rs", &format!("fn f() {{ Err(match code {{\n{arms}}}) }}"), &expected);
}

#[test]
fn raising_helpers_are_read_and_loggers_are_not() {
    let go = r#"package a
func parse() {
    err = f.failf("unknown flag: --%s", name)
    p.panicf("key %s is defined twice", key)
    s.errorf("expected an integer")
    s.logger.errorf("only logged")
    t.Fatalf("only a test's helper")
}"#;
    finds("a.go", go, &["unknown flag: --%s", "key %s is defined twice", "expected an integer"]);
    finds("a.go", "package a\nfunc (s *S) infof() {}\nfunc f() { s.errorf(\"only logged\") }", &[]);

    let java = r#"class A { void parse() {
        _reportError("Invalid start byte " + b);
        context.reportInputMismatch(type, "Cannot read %s", name);
        throwParseFailure("no closing quote");
        _reportInvalidEOF(" in a comment");
        reportError("err.invalid.options", "-a or -b");
        reportProgress("half is done");
        LOG.reportError("only logged");
        log.error("only logged");
    } }"#;
    finds("A.java", java, &["Invalid start byte {b}", "Cannot read %s", "no closing quote"]);

    let python = r#"
class Reader(ArgumentParser):
    def read(self):
        tokens.raise_syntax_error("Expected a comma")
        parser.error("a file is required")
        self.error("too few arguments")
        self.logger.error("only logged")
        raise_warning("only a warning")
class Output:
    def info(self, text): pass
    def flush(self): self.error("only logged")
class Audit(logging.Logger):
    def flush(self): self.error("only logged")
"#;
    finds("a.py", python, &["Expected a comma", "a file is required", "too few arguments"]);

    let javascript = r#"
class Command {
  unknown(flag) {
    const message = `unknown option ${flag}`;
    this.error(message, { code: "command.unknownOption" });
    this.raise(this.start, "Unterminated string");
    console.error("only logged");
    this.logger.error("only logged");
  }
}
class FileLogger { flush() { this.error("only logged"); } }
class Output { info() {} flush() { this.error("only logged"); } }
"#;
    for file in ["a.js", "a.ts"] {
        finds(file, javascript, &["unknown option ${flag}", "Unterminated string"]);
    }
}

#[test]
fn members_of_classes_objects_and_enums_are_followed() {
    let python = r#"
class Pool:
    CLOSED = "the pool is closed"
    FULL = "the pool is full"
    why = "only a default"
    def take(self, why):
        self.why = why
        raise ValueError(self.CLOSED)
        raise ValueError(self.why)
class Slot:
    CLOSED = "the slot is closed"
    def take(self):
        raise KeyError(self.CLOSED)
        raise KeyError(self.FULL)
raise OSError(Pool.FULL)
"#;
    finds(
        "a.py",
        python,
        &["ValueError: the pool is closed", "KeyError: the slot is closed", "OSError: the pool is full"],
    );

    let typescript = r#"
const Texts = { closed: "the pool is closed", unused: "never thrown" };
const Frozen = Object.freeze({ full: "the pool is full" });
const Fixed = { busy: "the pool is busy" } as const;
enum Reason { Late = "too late" }
throw new Error(Texts.closed);
throw new Error(Frozen.full);
throw new Error(Fixed.busy);
throw new Error(Reason.Late);
throw new Error(other.unused);
function greet() { const reply = { text: "good morning" }; }
function fail() { throw new Error(reply.text); }
"#;
    let expected = [
        "Error: the pool is closed",
        "Error: the pool is full",
        "Error: the pool is busy",
        "Error: too late",
    ];
    finds("a.ts", typescript, &expected);

    let java = r#"class Texts { static final String FULL = "the pool is full"; }
        class A { void f() { throw new Failure(Texts.FULL); } }"#;
    finds("A.java", java, &["Failure: the pool is full"]);
}

#[test]
fn java_s_builders_and_message_formats_give_what_they_print() {
    let code = r#"class A { void f() {
        throw new Failure(new StringBuilder("no slot ").append(n).append(" in pool").toString());
        throw new Failure(new StringBuilder(64).append("bad size ").append(size).toString());
        throw new Failure(MessageFormat.format("can''t open ''{0}''", file));
        throw new Failure(java.text.MessageFormat.format(BRACE, line) + " isn't closed");
        throw new Failure(String.format("the name '' is empty in %s", file));
        throw new Failure(text.append(" and more").toString());
        throw new Failure(MessageFormat.format(BRACE, line));
    }
    static final String BRACE = "a '{' on line {0}"; }"#;
    let expected = [
        "Failure: no slot {n} in pool",
        "Failure: bad size {size}",
        "Failure: can't open '{0}'",
        "Failure: a { on line {0} isn't closed",
        "Failure: the name '' is empty in %s",
        "Failure: a { on line {0}",
    ];
    finds("A.java", code, &expected);
}

#[test]
fn a_class_that_builds_its_message_is_the_error_and_its_values_are_not() {
    let code = r#"
class MissingClaimError(TokenError):
    def __str__(self):
        return f'Token is missing the "{self.claim}" claim'
    def hint(self):
        return "not the message"
class SlotError(KeyError):
    @overload
    def __init__(self, name):
        super().__init__(f"no slot {name}")
class Token:
    def __str__(self):
        return "not an error"
raise MissingClaimError("aud")
raise SlotError("first")
raise TokenError("Expired")
"#;
    let expected = [
        r#"MissingClaimError: Token is missing the "{self.claim}" claim"#,
        "SlotError: no slot {name}",
        "TokenError: Expired",
    ];
    finds("a.py", code, &expected);
}

#[test]
fn a_second_message_is_an_error_too_unless_it_fills_the_first() {
    let code = r#"
raise ScannerError("while scanning a %s" % name, mark,
    "found character %r" % ch, mark)
raise ScannerError("while scanning a %s" % name, mark,
    "could not find expected ':'", mark)
raise SizeError("expected %s", "a positive number")
raise SizeError("the size is wrong", hint="try a smaller one")
raise SizeError("the size ", size, " is too large")
"#;
    let expected = [
        "ScannerError: found character %r",
        "ScannerError: could not find expected ':'",
        "SizeError: expected a positive number",
        "SizeError: the size is wrong",
        "SizeError: the size ",
    ];
    finds("a.py", code, &expected);
}

#[test]
fn a_type_in_quotes_is_no_part_of_a_message() {
    let code = r#"
def load(path):
    path = typing.cast("str | os.PathLike[str]", path)
    raise OSError(f"cannot open {path} for reading")
"#;
    finds("a.py", code, &["OSError: cannot open {path} for reading"]);
}
