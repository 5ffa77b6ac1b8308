//! Reads a tracker's export: that of `gh issue list --json`, of GitHub's or GitLab's API, or of `glab`.

use std::io::Read;

use serde_json::Value;

use crate::markdown;

pub struct Issue {
    pub number: Option<u64>,
    pub url: Option<String>,
    /// Its title, body and comments, without what a reader of the tracker does not see.
    pub text: String,
    /// The public comments of the project's maintainers.
    #[cfg(feature = "scan-core")]
    pub replies: Vec<String>,
    #[cfg(feature = "scan-core")]
    pub thread: Thread,
}

/// What a site may draw on.
#[cfg(feature = "scan-core")]
pub struct Thread {
    pub title: Option<String>,
    pub is_closed: Option<bool>,
    /// The title with the body, and each comment but for internal ones. A confidential issue has none, nor has a pull
    /// request, which quotes code rather than logs.
    pub public_posts: Vec<String>,
    /// Where this is only a comment, the number of its issue. The APIs list comments apart from issues.
    pub comment_on: Option<u64>,
}

/// The keys under which a page of results holds its issues, or an issue its comments.
const LISTS: [&str; 3] = ["items", "issues", "nodes"];
const COMMENTS: [&str; 4] = ["comments", "notes", "Notes", "discussions"];
const URLS: [&str; 3] = ["html_url", "web_url", "url"];
const BODIES: [&str; 3] = ["body", "description", "note"];

/// Whether a file that starts with `head` is an export. A log may start with `[INFO]` or be JSON lines, but it does not
/// start with `[{"`, and its lines have no title and number.
pub fn is_export(head: &str) -> bool {
    // An export below a fence or a comment is a broken one. Read as a log, it would count wrongly without a word.
    let is_remark = |line: &str| ["```", "//", "# "].iter().any(|sign| line.starts_with(sign));
    let below = head.split_once('\n').filter(|(first, rest)| is_remark(first) && rest.contains("\"title\""));
    let start: String = below.map_or(head, |(_, rest)| rest).chars().filter(|c| !c.is_whitespace()).collect();
    let has = |key: &str| start.contains(&format!("\"{key}\":"));
    let is_issue = has("title") && ["body", "iid", "number"].into_iter().any(has) || has("repository_url");
    match start.trim_start_matches('[') {
        rest if rest.len() < start.len() => rest.starts_with("{\"") || rest == "]" || rest.starts_with("]["),
        rest => rest.starts_with("{\"") && is_issue,
    }
}

/// Paged output is several documents in a row, or a list of lists.
pub fn read(export: impl Read) -> serde_json::Result<Vec<Issue>> {
    let mut issues = Vec::new();
    for page in serde_json::Deserializer::from_reader(export).into_iter::<Value>() {
        issues.extend(items(&page?).into_iter().map(Issue::of));
    }
    Ok(issues)
}

fn items(value: &Value) -> Vec<&Value> {
    match (value, LISTS.iter().find_map(|key| value.get(key))) {
        (Value::Array(list), _) | (_, Some(Value::Array(list))) => list.iter().flat_map(items).collect(),
        (Value::Object(_), _) => vec![value],
        _ => Vec::new(),
    }
}

fn text_of<'a>(item: &'a Value, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|key| item[key].as_str())
}

/// An export that went through a sheet may have `"#12"` or `12.0`.
fn number(value: &Value) -> Option<u64> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    text.trim().trim_start_matches('#').trim_end_matches(".0").parse().ok()
}

/// GitLab groups comments in discussions.
fn comments(item: &Value) -> Vec<&Value> {
    let direct = COMMENTS.iter().flat_map(|key| items(&item[key]));
    direct.flat_map(|comment| [vec![comment], comments(comment)].concat()).collect()
}

/// Only GitHub says who is a maintainer.
#[cfg(feature = "scan-core")]
fn replies(item: &Value) -> Vec<String> {
    let is_by_maintainer = |comment: &&Value| {
        let role = text_of(comment, &["authorAssociation", "author_association"]);
        matches!(role, Some("OWNER" | "MEMBER" | "COLLABORATOR"))
    };
    comments(item)
        .into_iter()
        .filter(is_by_maintainer)
        .filter_map(|it| text_of(it, &BODIES))
        .map(visible)
        .collect()
}

impl Issue {
    /// An item with neither a title nor a body is taken for a line of a structured log.
    fn of(item: &Value) -> Self {
        let bodies = [item].into_iter().chain(comments(item)).filter_map(|post| text_of(post, &BODIES));
        let parts: Vec<String> = item["title"].as_str().into_iter().chain(bodies).map(visible).collect();
        Self {
            number: number(&item["number"]).or_else(|| number(&item["iid"])),
            #[cfg(feature = "scan-core")]
            replies: replies(item),
            url: text_of(item, &URLS).map(|url| url.trim().to_owned()),
            text: if parts.is_empty() { item.to_string() } else { parts.join("\n\n") },
            #[cfg(feature = "scan-core")]
            thread: Thread::of(item),
        }
    }
}

#[cfg(feature = "scan-core")]
impl Thread {
    fn of(item: &Value) -> Self {
        let is_private =
            |post: &&Value| ["confidential", "internal", "isMinimized"].iter().any(|key| post[key] == true);
        let title = item["title"].as_str();
        let first = title.into_iter().chain(text_of(item, &BODIES)).collect::<Vec<_>>().join("\n\n");
        let comments = comments(item).into_iter().filter(|post| !is_private(post));
        let posts = [&*first].into_iter().chain(comments.filter_map(|post| text_of(post, &BODIES)));
        let url = text_of(item, &URLS).unwrap_or_default();
        let is_request = !item["pull_request"].is_null()
            || item["noteable_type"] == "MergeRequest"
            || matches!(url.rsplit('/').nth(1), Some("pull" | "merge_requests"));
        let is_public = !is_private(&item) && !is_request;
        let issue_url = item["issue_url"].as_str().and_then(|url| url.rsplit('/').next()?.parse().ok());
        Self {
            title: title.map(str::to_owned),
            is_closed: match &*item["state"].as_str().unwrap_or_default().trim().to_lowercase() {
                "closed" => Some(true),
                "open" | "opened" | "reopened" => Some(false),
                _ => None,
            },
            comment_on: issue_url.or_else(|| number(&item["noteable_iid"])).filter(|_| title.is_none()),
            public_posts: posts.filter(|_| is_public).map(visible).collect(),
        }
    }
}

/// The Markdown of an issue without its comments, in which templates give examples of errors, and with its
/// blocks of code not indented.
pub fn visible(markdown: &str) -> String {
    let is_hidden = |line: &&str| ["[//]: ", "[comment]: "].iter().any(|start| line.starts_with(start));
    let shown: String =
        markdown::without_comments(markdown).split_inclusive('\n').filter(|line| !is_hidden(line)).collect();
    markdown::margins::without_code_margins(&shown)
}
