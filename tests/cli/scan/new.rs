//! `errbook new`.

use crate::harness::Project;

const POOL: &str =
    "def take(n):\n    raise ValueError(\n        f'no slot {n}')\n    log.error('cannot reach %s', host)\n";

#[test]
fn a_record_has_all_but_the_prose() {
    let project = Project::with_library(&[("src/pool.py", POOL)]);
    project.run(&["new", "lib/src/pool.py:3:9"]).exits(0).prints("no-slot-n.md");
    let (id, sha, date) =
        (&project.field("id")[0], project.git(&["rev-parse", "HEAD"]), &project.field("analyzedAt")[0]);
    let expected = format!(
        "+++\nid = \"{id}\"\nrepo = \"acme/lib\"\nslug = \"no-slot-n\"\nerrorMessage = \"no slot {{n}}\"\n\
         errorClass = \"ValueError\"\nerrorType = \"exception\"\ntags = [\"pool\"]\nfilePath = \"src/pool.py\"\nlineNumber = 2\n\
         lineEnd = 3\nfunction = \"pool.take\"\nsignature = \"def take(n)\"\nsourceCodeStart = 1\nsourceCodeEnd = 4\nanalyzedSha = \"{sha}\"\nanalyzedAt = \"{date}\"\n+++\n\n\
         ## What it means\n\n## Solutions\n\n## Source\n\n```py\n{POOL}```\n"
    );
    assert_eq!(project.read("records/acme/lib/no-slot-n.md"), expected);
}

#[test]
fn other_idioms_and_languages_are_read_as_plain_strings() {
    let ruby = "raise ArgumentError,\n  \"no slot #{n} in \" + pool.name + ' at ' \\\n  'all'\n";
    let project = Project::with_library(&[("pool.py", POOL), ("pool.rb", ruby)]);
    project.run(&["new", "lib/pool.py:4"]).exits(0);
    project.run(&["new", "lib/pool.rb:1"]).exits(0);
    assert_eq!(project.field("errorMessage"), ["cannot reach %s", "no slot #{n} in {pool.name} at all"]);
    assert_eq!(project.field("errorClass"), ["null", "ArgumentError"]);
}

#[test]
fn an_error_gets_no_second_record() {
    let project = Project::with_library(&[("pool.py", POOL)]);
    project.scan();
    let records = project.files("records/acme");
    project.run(&["new", "lib/pool.py:2"]).exits(1).reports("EB707").reports("no-slot-n.md");
    assert_eq!(project.files("records/acme"), records);
}

#[test]
fn a_place_without_an_error_is_explained() {
    let project = Project::with_library(&[("pool.py", POOL)]);
    project.run(&["new", "lib/pool.py:1"]).exits(1).reports("EB706");
    project.run(&["new", "lib/pool.py:4294967295"]).exits(1).reports("ends at line 4");
    project.run(&["new", "lib/none.py:1"]).exits(2).reports("EB701");
    project.run(&["new", "lib/pool.py"]).exits(2).reports("a file and a line");
    assert!(!project.has("records"));
}

#[test]
fn a_records_folder_that_cannot_be_made_is_an_environment_fault() {
    let project = Project::with_library(&[("pool.py", POOL)]);
    project.write("records/acme", "").run(&["new", "lib/pool.py:2"]).exits(2).reports("EB710");
}

#[test]
fn a_plain_string_is_not_a_code_and_a_function_is_not_a_class() {
    let files = [
        ("a.cs", "ReportError(\"bad start byte\");\n"),
        ("b.cpp", "throw std::runtime_error(\"no such slot\");\n"),
        ("c.py", "return f'the \"{claim}\" claim ' f'is missing'  # it's \"not this text\"\n"),
        ("d.py", "show_error('Forbidden', code='x')\n"),
        ("e.js", "this.stop(message, { code: \"pool.closed\" });\n"),
    ];
    let project = Project::with_library(&files);
    for (file, _) in &files[..4] {
        project.run(&["new", &format!("lib/{file}:1")]).exits(0);
    }
    project.run(&["new", "lib/e.js:1"]).exits(1).reports("EB706");
    assert_eq!(
        project.field("errorMessage"),
        ["bad start byte", "no such slot", "the \"{claim}\" claim is missing", "Forbidden"]
    );
    assert_eq!(project.field("errorClass"), ["null", "runtime_error", "null", "null"]);
}

#[test]
fn of_two_messages_the_one_on_the_line_is_taken_or_else_the_one_without_a_record() {
    let code = "raise Refusal('in a key of a map', mark,\n    'found a tab')\nraise Refusal('in a list', mark, 'found no comma')\n";
    let project = Project::with_library(&[("a.py", code)]);
    project.run(&["new", "lib/a.py:2"]).exits(0).prints("found-a-tab.md");
    project.run(&["new", "lib/a.py:3"]).exits(0).prints("in-a-list.md");
    project.run(&["new", "lib/a.py:3"]).exits(0).prints("found-no-comma.md");
    project.run(&["new", "lib/a.py:3"]).exits(1).reports("EB707");
}
