//! Files that are not in UTF-8: read right, with a note where that took a guess, or refused with the cause.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use serde_json::json;

use crate::catalogues::listed;
use crate::diagnostics::assert_outcome;
use crate::harness::{Project, Run, record};

fn sheet(encoding: &'static Encoding, message: &str) -> Project {
    let project = Project::new();
    project.write("codes.csv", encoding.encode(&format!("Code,Message\r\nE1,{message}\r\n")).0);
    project.write("errbook.toml", "repo = 'acme/lib'\n[[catalogs]]\npath = 'codes.csv'\n");
    project
}

fn state(project: &Project, encoding: &str) -> Run {
    let config = format!("repo = 'acme/lib'\n[[catalogs]]\npath = 'codes.csv'\nencoding = '{encoding}'\n");
    project.write("errbook.toml", config).run(&["build"])
}

#[test]
fn a_short_sheet_is_read_by_a_guess_that_a_note_names() {
    let western = ["It costs £5", "A naïve date", "Fenêtre", "Contraseña no válida", "5 µs", "Can’t"];
    let others =
        [(WINDOWS_1251, "Диск заполнен"), (SHIFT_JIS, "ディスクがいっぱいです"), (GBK, "无法连接到服务器")];
    for (encoding, message) in western.map(|message| (WINDOWS_1252, message)).into_iter().chain(others) {
        let project = sheet(encoding, message);
        project.run(&["build", "--strict"]).exits(0).reports("note[EB122]").reports(encoding.name());
        assert_eq!(listed(&project, &["errorMessage"]), [message]);
    }
}

#[test]
fn the_config_states_an_encoding_in_place_of_the_guess() {
    let project = sheet(WINDOWS_1250, "Błąd");
    assert!(!state(&project, "Windows-1250").exits(0).stderr.contains("EB122"));
    assert_eq!(listed(&project, &["errorMessage"]), ["Błąd"]);
    state(&project, "utf-8").exits(1).reports("not valid UTF-8").reports("codes.csv:2:5");
    state(&project, "ansi").exits(1).reports("errbook.toml:4").reports("such as `windows-1250`");
}

#[test]
fn a_file_in_two_encodings_is_refused_at_the_line_that_is_not_utf_8() {
    let project = sheet(WINDOWS_1252, "");
    project.write("codes.csv", ["Code,Message\nE1,trop tôt\n".as_bytes(), b"E2,d\xe9j\xe0 fait\n"].concat());
    project.run(&["build"]).exits(1).reports("EB103").reports("codes.csv:3:5");
}

#[test]
fn utf_16_without_its_mark_is_an_error_unless_it_is_stated() {
    let json = record("m", json!({})).to_string();
    let project = sheet(WINDOWS_1252, "");
    for unit in [u16::to_be_bytes, u16::to_le_bytes] {
        let utf16 = |text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        assert_outcome("a.json", utf16(&json), &["EB123 null:null"], 0);
        assert_outcome(
            "a.md",
            utf16("+++\nrepo = 'a/b'\nerrorMessage = 'm'\n+++\n"),
            &["EB123 null:null"],
            0,
        );
        project
            .write("codes.csv", utf16("Code,Message\nE1,trop tôt\n"))
            .run(&["build"])
            .exits(1)
            .reports("EB123");
    }
    state(&project, "utf-16le").exits(0);
    assert_eq!(listed(&project, &["errorMessage"]), ["trop tôt"]);
}

#[test]
fn a_markdown_record_and_a_log_are_guessed_too() {
    let encoded = |text: &'static str| WINDOWS_1251.encode(text).0;
    let project = Project::new();
    project.write(
        "records/a.md",
        encoded("+++\nrepo = 'acme/lib'\nerrorMessage = 'Не удалось открыть файл %s'\n+++\n"),
    );
    project.run(&["build", "--strict"]).exits(0).reports("note[EB122]").reports("windows-1251");
    assert_eq!(listed(&project, &["errorMessage"]), ["Не удалось открыть файл %s"]);
    let log = ["Démarrage\n".as_bytes(), &encoded("Error: Не удалось открыть файл a.txt\n")].concat();
    for args in [&["lookup"][..], &["todo", "--logs", "-"]] {
        Run::of(&mut project.command(args), &log).exits(0).prints("Не удалось").reports("windows-1251");
    }
}
