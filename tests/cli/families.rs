//! An article's `match` rules.

use serde_json::{Value, json};

use crate::harness::{Project, record};

fn article(slug: &str, rules: Value) -> Value {
    json!({"slug": slug, "title": slug, "summary": "About it.", "match": rules})
}

/// The `backgroundTag` in the JSON of each record, in the order given; `-` for none.
#[track_caller]
fn families_of(articles: &[Value], records: &[(&str, Value)]) -> Vec<String> {
    let id = |index: usize| format!("{index:016x}");
    let project = Project::with(records.iter().enumerate().map(|(index, (message, fields))| {
        let mut record = record(message, fields.clone());
        record["id"] = id(index).into();
        record
    }));
    for (index, article) in articles.iter().enumerate() {
        project.write(&format!("records/info/{index}.json"), article.to_string());
    }
    project.build();
    let json = |index| project.json(&format!("site/api/errors/{}/index.json", id(index)));
    (0..records.len())
        .map(|index| json(index)["record"]["backgroundTag"].as_str().unwrap_or("-").into())
        .collect()
}

#[test]
fn errors_that_state_no_family_join_by_class_code_or_phrase() {
    let rules =
        json!({"classes": ["*TimeoutError", "Expired"], "codes": ["E_SLOW", 408], "phrases": ["timed out"]});
    let records = [
        ("a", json!({"errorClass": "ReadTimeoutError"})),
        ("b", json!({"errorClass": "org.acme.Expired"})),
        ("c", json!({"errorCode": "E_SLOW"})),
        ("d", json!({"errorCode": "408"})),
        ("The request Timed  Out.", json!({})),
        ("The request timed out twice", json!({"backgroundTag": "own"})),
        ("e", json!({"errorClass": "NotExpired", "errorCode": "E_SLOWER"})),
    ];
    let expected = ["timeout", "timeout", "timeout", "timeout", "timeout", "own", "-"];
    assert_eq!(families_of(&[article("timeout", rules)], &records), expected);
}

#[test]
fn a_phrase_is_whole_words_of_the_wording() {
    let phrases = ["lock", "(cannot|can't) pars*", "no ... found", "超时"];
    let cases = [
        ("Lock is held", "f"),
        ("Bad block", "-"),
        ("Bad {lock} or lock_file", "-"),
        ("Can't parse it", "f"),
        ("cannot\nparse", "f"),
        ("No table {name} found", "f"),
        ("No one has said that it could ever be found", "-"),
        ("连接超时了", "f"),
    ];
    let records = cases.map(|(message, _)| (message, json!({})));
    assert_eq!(families_of(&[article("f", json!({"phrases": phrases}))], &records), cases.map(|case| case.1));
}

#[test]
fn the_strongest_rule_decides_and_a_tie_gives_no_family() {
    let articles = [
        article("a", json!({"classes": ["ValueError"], "codes": ["A1"], "phrases": ["shared words"]})),
        article("b", json!({"phrases": ["bad", "unsupported", "shared words"]})),
    ];
    let records = [
        ("bad type", json!({"errorClass": "ValueError"})),
        ("unsupported type", json!({"errorClass": "ValueError"})),
        ("unsupported type", json!({"errorCode": "A1"})),
        ("shared words", json!({})),
    ];
    assert_eq!(families_of(&articles, &records), ["a", "b", "a", "-"]);
}

#[test]
fn an_exported_article_gathers_into_the_family_that_it_is_about() {
    let mut exported = article("why-slow", json!({"phrases": ["timed out"]}));
    exported["clusterKey"] = "tag:slow".into();
    let records = [("a", json!({"backgroundTag": "slow"})), ("It timed out", json!({}))];
    assert_eq!(families_of(&[exported], &records), ["slow", "slow"]);
}

#[test]
fn rules_in_markdown_fill_the_family_page_and_stay_in_the_json() {
    let project = Project::with([record("It timed out", json!({})), record("Other", json!({}))]);
    project.write("records/info/slow.md", "---\ntitle: Slow\nmatch:\n  phrases: [timed out]\n---\nText.\n");
    project.build();
    let article = project.json("site/data/info/slow.json");
    assert_eq!((&article["errorCount"], &article["match"]), (&json!(1), &json!({"phrases": ["timed out"]})));
    assert!(project.page("/info/slow/").text("main").contains("It timed out"));
}

#[test]
fn a_match_of_another_shape_stays_an_unknown_field() {
    for stored in
        [json!("timed out"), json!({"phrases": "timed out"}), json!({"phrases": ["timed out"], "by": 1})]
    {
        let project = Project::with([record("It timed out", json!({}))]);
        project.write("records/info/slow.json", article("slow", stored.clone()).to_string());
        project.run(&["check"]).exits(0).reports("this value of `match` has no effect");
        let article = project.build().json("site/data/info/slow.json");
        assert_eq!((&article["errorCount"], &article["match"]), (&json!(0), &stored));
    }
}
