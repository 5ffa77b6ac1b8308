//! Catalogues in sheets, as people save them.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::catalogues::{CODE_AND_MESSAGE, build, listed};
use crate::harness::Project;

const SHEET: &str = "Support codes;;\n;;\nERROR CODE;Description;Resolution\nStorage;;\n\
    0042;Disk is full, “really”;\"1. Delete logs\n2. Add a disk\"\n\n;;\nNetwork;;\n08006;Connexion refusée;Retry\n2E000;;\n";

#[test]
fn every_delimiter_and_encoding_gives_the_same_errors() {
    let utf16 =
        |text: &str| [0xff, 0xfe].into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect();
    let files: [Vec<u8>; 5] = [
        SHEET.into(),
        format!("\u{feff}sep=;\r\n{}", SHEET.replace('\n', "\r\n")).into(),
        utf16(&SHEET.replace(';', "\t")),
        encoding_rs::WINDOWS_1252.encode(SHEET).0.into(),
        SHEET.replace("Disk is full, “really”", "\"Disk is full, “really”\"").replace(';', ",").into(),
    ];
    for file in files {
        let project = Project::new();
        build(project.write("codes.txt", file), "codes.txt").exits(0).reports("the code in `ERROR CODE`");
        let expected = [
            r#"0042 | Disk is full, “really” | ["Delete logs","Add a disk"] | ["storage"]"#,
            r#"08006 | Connexion refusée | ["Retry"] | ["network"]"#,
            r#"2E000 | 2E000 | [] | ["network"]"#,
        ];
        assert_eq!(listed(&project, &["errorCode", "errorMessage", "solutions", "tags"]), expected);
    }
}

#[test]
fn plain_columns_need_no_header_and_ambiguous_ones_get_the_config_that_settles_them() {
    let project = Project::new();
    for text in ["disk is full,E1\npool is closed,E2\n", "Texto,Clave\ndisk is full,E1\npool is closed,E2\n"]
    {
        build(project.write("a.csv", text), "a.csv").exits(0);
        assert_eq!(listed(&project, CODE_AND_MESSAGE), ["E1 | disk is full", "E2 | pool is closed"]);
    }
    let run = build(project.write("a.csv", "E1,disk is full,free some room\n"), "a.csv")
        .exits(1)
        .reports("B: disk is full");
    let config: Vec<&str> =
        run.stderr.lines().filter_map(|line| line.split_once("help:   ")).map(|(_, line)| line).collect();
    build(project.write("errbook.toml", config.join("\n")), "a.csv").exits(0);
    assert_eq!(listed(&project, &["errorMessage", "documentation"]), ["disk is full | free some room"]);
}

#[test]
fn rows_that_repeat_or_continue_a_code_add_to_it_and_a_stray_row_is_named() {
    let project = Project::new();
    project.write("a.csv", "Code,Message,Fix,Owner\nE1,disk is full,Delete logs,\n,,Add a disk,\nE1,disk is full,Buy one,\n\n,,,someone\n");
    build(&project, "a.csv").exits(0).reports("EB907").reports("a.csv:6");
    assert_eq!(listed(&project, &["solutions"]), [r#"["Delete logs","Add a disk","Buy one"]"#]);
    project.write("a.csv", "Code,Message\nE1,\"disk is full\nE2,pool is closed\n");
    build(&project, "a.csv").exits(1).reports("a quote on line 2 is never closed");
}

/// A workbook with the one sheet `Codes`. The cell style 1 has the number format `0000`.
fn workbook(rows: &str) -> Vec<u8> {
    workbook_of(&format!("<sheetData>{rows}</sheetData>"))
}

/// The cell style 2 is a date, and the sheet's relation `r1` a link.
fn workbook_of(sheet: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind, target| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    let parts = [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            format!(
                r#"<workbook xmlns:r="{RELATIONS}"><sheets><sheet name="Codes" sheetId="1" r:id="r1"/></sheets></workbook>"#
            ),
        ),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        ("xl/styles.xml", styles.to_owned()),
        ("xl/worksheets/sheet1.xml", format!(r#"<worksheet xmlns:r="{RELATIONS}">{sheet}</worksheet>"#)),
        ("xl/worksheets/_rels/sheet1.xml.rels", relation("hyperlink", "https://example.com/fix")),
    ];
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_keeps_the_spelling_of_its_codes_names_its_cells_and_has_a_limit() {
    let text = |cell: &str, text: &str| format!(r#"<c r="{cell}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = [
        text("B2", "Code") + &text("C2", "Message") + &text("D2", "Owner"),
        r#"<c r="B3" s="1"><v>42</v></c>"#.to_owned() + &text("C3", "disk is full"),
        r#"<c r="B4"><v>23505</v></c>"#.to_owned() + &text("C4", "key is taken"),
        text("D900000", "someone"),
    ];
    let project = Project::new();
    project.write("codes", workbook(&rows.map(|row| format!("<row>{row}</row>")).concat()));
    build(&project, "codes").exits(0).reports("Codes!D900000");
    assert_eq!(listed(&project, CODE_AND_MESSAGE), ["0042 | disk is full", "23505 | key is taken"]);
    build(project.write("codes", workbook(&" ".repeat(33 << 20))), "codes").exits(1).reports("EB903");
}

#[test]
fn a_workbook_gives_what_it_shows_and_nothing_that_it_hides() {
    let row = |number: u32, more: &str, cells: &[&str]| {
        let cell = |(column, text): (char, &&str)| match *text {
            "DATE" => format!(r#"<c r="{column}{number}" s="2"><v>45355</v></c>"#),
            "SUM" => format!(r#"<c r="{column}{number}"><f>1+1</f><v/></c>"#),
            _ => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        format!(r#"<row r="{number}" {more}>{}</row>"#, ('A'..).zip(cells).map(cell).collect::<String>())
    };
    let rows = [
        row(1, "", &["Code", "Message", "Fix", "Cause", "Notes"]),
        row(2, "", &["E1", "a b", "Wait", "DATE", "hunter2"]),
        row(3, "", &["E2", "c d", "", "SUM"]),
        row(4, "", &["E3", "e f", "Read this"]),
        row(5, r#"hidden="1""#, &["E4", "g h"]),
        row(6, "", &["", "", "Only for E4"]),
    ];
    let sheet = format!(
        r#"<cols><col min="5" max="9" hidden="true"/></cols><sheetData>{}</sheetData>
        <mergeCells><mergeCell ref="C2:C3"/></mergeCells><hyperlinks><hyperlink ref="C4" r:id="r1"/></hyperlinks>"#,
        rows.concat()
    );
    let project = Project::new();
    let run = build(project.write("a.xlsx", workbook_of(&sheet)), "a.xlsx").exits(0);
    run.reports("1 hidden row, 1 hidden column").reports("empty cells: Codes!D3");
    let expected = [
        r#"E1 | ["Wait"] | 2024-03-04 | null"#,
        r#"E2 | ["Wait"] | null | null"#,
        r#"E3 | ["Read this (https://example.com/fix)"] | null | null"#,
    ];
    assert_eq!(listed(&project, &["errorCode", "solutions", "triggerScenarios", "documentation"]), expected);
}

#[test]
fn stray_quotes_and_delimiters_lose_no_text_unnoticed() {
    let project = Project::new();
    project.write("a.tsv", "Code\tMessage\nE1\t\"x\" is unknown\nE2\t\"open\nE3\ta 5\" disk\n");
    build(&project, "a.tsv").exits(0);
    assert_eq!(listed(&project, &["errorMessage"]), ["\"x\" is unknown", "\"open", "a 5\" disk"]);
    project.write("a.csv", "Code,Message\n=\"0042\",\"x, y\" is unknown\nE2,full, again\n");
    build(&project, "a.csv").exits(0).reports("more cells than the header").reports("a.csv:3");
    assert_eq!(listed(&project, CODE_AND_MESSAGE)[0], "0042 | \"x, y\" is unknown");
    project.write("a.csv", "Code,Message\nE1,\"open\nE2,a 5\" disk\n");
    build(&project, "a.csv").exits(1).reports("a quote on line 2 is never closed");
}

#[test]
fn several_columns_give_causes_and_solutions_and_a_lone_name_is_a_code() {
    let project = Project::new();
    let text = "Code,Message,Cause 1,Cause 2,Troubleshooting steps,Workaround\nStorage\nDiskFull,a b,c,d,e,f\nDiskGone\n";
    build(project.write("a.csv", text), "a.csv").exits(0).reports("2 errors");
    let fields = ["errorCode", "triggerScenarios", "solutions", "tags"];
    assert_eq!(listed(&project, &fields)[0], "DiskFull | c\n\nd | [\"e\",\"f\"] | [\"storage\"]");
}
