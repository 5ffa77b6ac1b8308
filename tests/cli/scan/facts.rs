//! What a scan says of each throw site besides its message. The inputs are in `tests/fixtures/facts/`.
//!
//! There, a comment `=> FUNCTION | CONDITION` ends the line of each throw site; `-` is a fact that is left out.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::harness::Project;

#[track_caller]
fn check_fixture(name: &str) -> Vec<Value> {
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/facts").join(name));
    let text = text.unwrap();
    let project = Project::with_library(&[(name, &text)]);
    project.scan();
    let records = project.front_matters();
    let noted = |line: &str| Some(line.split_once("// => ").or(line.split_once("# => "))?.1.to_owned());
    let expected: Vec<_> =
        (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, noted(line)?))).collect();
    let facts = |record: &Value| {
        let fact = |name| record[name].as_str().unwrap_or("-");
        (record["lineNumber"].as_u64().unwrap(), format!("{} | {}", fact("function"), fact("condition")))
    };
    let found: Vec<_> = records.iter().map(facts).collect();
    let missing: Vec<_> = expected.iter().filter(|it| !found.contains(it)).collect();
    let other: Vec<_> = found.iter().filter(|it| !expected.contains(it)).collect();
    assert!(missing.is_empty() && other.is_empty(), "expected {missing:#?}\nfound {other:#?}");
    records
}

/// The first function of each fixture has a doc comment, and its first throw statement takes two lines.
#[track_caller]
fn check(name: &str, signature: &str) {
    let first = &check_fixture(name)[0];
    assert_eq!(first["signature"], signature);
    assert_eq!(first["functionDoc"], "Merges rows into a Table by their key.");
    assert_eq!(first["lineEnd"], first["lineNumber"].as_u64().unwrap() + 1);
}

#[test]
fn java() {
    check("Table.java", "public void merge(List<Row> rows, String key) throws IOException");
}

#[test]
fn python() {
    check("table.py", "def merge(self, rows, on: str = None) -> int");
}

#[test]
fn go() {
    check("table.go", "func (t *Table[K]) Merge(rows []Row) error");
}

#[test]
fn rust() {
    check("table.rs", "pub fn merge(&self, rows: &[Row]) -> Result<()>");
}

#[test]
fn typescript() {
    check("table.ts", "async merge(rows: Row[]): Promise<void>");
}

#[test]
fn javascript() {
    check("table.js", "Table.prototype.merge = function (rows)");
}

#[test]
fn c() {
    check("table.c", "static struct table *table_merge(struct table *table, int rows)");
}

#[test]
fn cpp() {
    check("table.cpp", "template <class K> void Table<K>::merge(const Rows& rows) const");
}

#[test]
fn csharp() {
    check("Table.cs", "public void Merge(IList<Row> rows)");
}

#[test]
fn kotlin() {
    check("Table.kt", "fun merge(rows: List<Row>): Int");
}

#[test]
fn ruby() {
    check("table.rb", "def merge(rows, on: nil)");
}

#[test]
fn php() {
    check("Table.php", "public function merge(array $rows): int");
}

const RAISING: &str = r#"
def merge(on, how):
    if not on:
        raise ValueError("A merge needs a key column")
    if how not in HOWS:
        raise ValueError(f"Cannot merge by {how} in this table")
    if on == "a":
        raise ValueError("The key column is of the wrong type")
    if on == "b":
        raise ValueError("The key column is of the wrong size")
"#;

#[test]
fn a_test_that_expects_one_message_is_named() {
    let tests = r#"
def test_mocked():
    client.side_effect = ValueError("The key column is of the wrong size")

def test_either():
    with pytest.raises(ValueError, match="key column is of the wrong"):
        merge("a")

def test_no_key():
    def helper():
        pass
    with pytest.raises(
        ValueError, match=r"^A merge needs a key.*"
    ):
        merge(None)
"#;
    let spec = "it('refuses a method', () => {\n  expect(run).toThrow('Cannot merge by ' +\n    'chance in this table');\n});";
    let files = [("table.py", RAISING), ("tests/test_table.py", tests), ("web/merge.test.js", spec)];
    let project = Project::with_library(&files);
    project.scan();
    let found: Vec<_> = project.front_matters().iter().map(|record| record["provokedBy"].clone()).collect();
    let expected = [
        json!({"filePath": "tests/test_table.py", "lineNumber": 13, "name": "test_no_key"}),
        json!({"filePath": "web/merge.test.js", "lineNumber": 2, "name": "refuses a method"}),
        Value::Null,
        Value::Null,
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_test_in_the_same_rust_file_is_found() {
    let code = r#"pub fn open(size: u32) {
    assert!(size > 0, "a pool needs a connection");
}

#[cfg(test)]
mod tests {
    #[test]
    #[should_panic(expected = "needs a connection")]
    fn empty_pool() {
        super::open(0);
    }
}
"#;
    let project = Project::with_library(&[("src/pool.rs", code)]);
    project.scan();
    let expected = json!({"filePath": "src/pool.rs", "lineNumber": 8, "name": "empty_pool"});
    assert_eq!(project.front_matters()[0]["provokedBy"], expected);
}

#[test]
fn an_early_return_does_not_hide_what_was_caught() {
    let code = "def check(path, must_exist):\n    try:\n        stat(path)\n    except OSError:\n        \
                if not must_exist:\n            return\n        raise ValueError('the path is missing')\n";
    let project = Project::with_library(&[("a.py", code)]);
    project.scan();
    assert_eq!(project.field("condition"), ["except OSError"]);
}

#[test]
fn swift_scala_dart_elixir_and_shell() {
    for name in ["Table.swift", "Table.scala", "table.dart", "table.ex", "table.sh"] {
        check_fixture(name);
    }
}

#[test]
fn elixir_s_doc_attribute_describes_its_function() {
    let code = "defmodule Pool do\n  @doc \"\"\"\n  Takes a slot.\n\n  More.\n  \"\"\"\n  @doc since: \"1.0\"\n  @spec take() :: any\n  \
        def take() do\n    raise \"no slot is free\"\n  end\n\n  @doc false\n  def drop() do\n    raise \"the slot is held\"\n  end\nend\n";
    let project = Project::with_library(&[("pool.ex", code)]);
    project.scan();
    assert_eq!(project.field("functionDoc"), ["Takes a slot.", "null"]);
}

#[test]
fn a_role_goes_on_with_the_doc_and_a_false_assertion_tests_nothing() {
    let code = "def take(pool):\n    \"\"\"Takes a slot from a\n    :class:`.Pool` at once.\n    :param pool: any\n    \"\"\"\n    \
        if pool.shut:\n        assert False, 'the pool is shut'\n";
    let project = Project::with_library(&[("pool.py", code)]);
    project.scan();
    assert_eq!(
        [project.field("functionDoc"), project.field("condition")],
        [["Takes a slot from a Pool at once."], ["pool.shut"]]
    );
}
