//! A scan and `--catalog` read one bundle the same way.

use crate::catalogues::{build, listed};
use crate::harness::Project;

/// Asserts that both give `expected`, for the keys `E101`, `E102` and so on.
#[track_caller]
fn both_read(name: &str, bundle: impl AsRef<[u8]>, expected: &[&str]) {
    let throws: String = (1..=expected.len())
        .map(|n| format!("void f{n}() {{ throw new Fault(Texts.get(\"E10{n}\")); }}\n"))
        .collect();
    let project = Project::with_library(&[("A.java", &format!("class A {{\n{throws}}}\n"))]);
    project.write(&format!("lib/{name}"), bundle).commit(&[]);
    build(&project, &format!("lib/{name}")).exits(0);
    assert_eq!(listed(&project, &["errorMessage"]), expected, "as a catalogue");
    project.scan();
    assert_eq!(project.field("errorMessage"), expected, "in a scan");
}

#[test]
fn properties_are_what_java_prints() {
    let bundle = "E101 = The valve isn''t open\nE\\u0031\\02: No '}' after ''{0}'' was found\n! Note \\\n\
        E103 Write '{size}' and \\\n   not {0} here\nE104=Can't reach the host {0}\nE105=The field '{name}' is empty\n";
    let printed = [
        "The valve isn't open",
        "No } after '{0}' was found",
        "Write {size} and not {0} here",
        "Can't reach the host {0}",
        "The field '{name}' is empty",
    ];
    both_read("errors.properties", bundle, &printed);
    both_read("errors.properties", b"E101=The caf\xe9 is not open\r\n", &["The café is not open"]);
}

#[test]
fn resx_json_and_yaml_agree() {
    let printed = ["The <pipe> is & stays shut", "No tank {0} was found"];
    let resx = r#"<root><data name="E101"><value>The <![CDATA[<pipe>]]> is &amp; stays shut</value></data>
        <data name="E102" type="System.String"><value>No tank {0} was found</value></data></root>"#;
    both_read("Errors.resx", resx, &printed);
    let json = r#"{"E101": "The <pipe> is \u0026 stays shut", "E102": {"message": "No tank {0} was found"}}"#;
    both_read("errors.json", json, &printed);
    let yaml = "E101: >\n  The <pipe> is\n  & stays shut\nE102:\n  message: No tank {0} was found\n";
    both_read("errors.en.yml", yaml, &printed);
}

#[test]
fn a_scan_reads_past_aliases_and_names_a_bundle_that_is_broken() {
    let yaml = "en:\n  base: &base\n    a: b\n  errors:\n    <<: *base\n    dry: The tank is not filled\n";
    let project = Project::with_library(&[
        ("a.rb", "raise Fault, I18n.t('errors.dry')\n"),
        ("locales/en.yml", yaml),
        ("Errors.resx", "<root>\n<data name=\"A\"><value>The pipe is"),
    ]);
    project.scan().reports("EB704").reports("Errors.resx:2");
    assert_eq!(project.field("errorMessage"), ["The tank is not filled"]);
}

#[test]
fn a_source_file_is_read_by_a_guess_and_a_record_is_never_written_by_one() {
    let encoded = |text: &str| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    let project = Project::with_library(&[]);
    project.write("lib/a.py", encoded("raise ValueError('Не удалось открыть файл')\n")).commit(&[]);
    project.scan().reports("note[EB122]").reports("windows-1251");
    assert_eq!(project.field("errorMessage"), ["Не удалось открыть файл"]);

    let name =
        format!("records/{}", project.files("records").keys().find(|name| name.starts_with("acme")).unwrap());
    let saved = encoded(&project.read(&name));
    project.write(&name, &saved).commit(&[("a.py", "\n\nraise ValueError('Не удалось открыть файл')\n")]);
    project.run(&["sync", "lib"]).reports("EB711").reports("save it as UTF-8");
    assert_eq!(std::fs::read(project.path(&name)).unwrap(), saved);
}

#[test]
fn a_json_file_that_doubles_its_apostrophes_is_unquoted() {
    let json = r#"{"E101": "The valve isn''t open", "E102": "No '}' was found here"}"#;
    both_read("errors.json", json, &["The valve isn't open", "No } was found here"]);
}
