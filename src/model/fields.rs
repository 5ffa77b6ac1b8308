//! The one table of a record's fields. `record.rs` makes the struct, its JSON, its schema and its merge
//! from it, and `records/read/items/record.rs` the reader.
//!
//! ```text
//! /// The description in the schema.
//! "key" name: Type = reader(SHAPE), rule;
//! ```
//!
//! `reader` is a method of `items::Fields`, and `SHAPE` is from `items::values` or from `objects` below. A row
//! without them depends on other fields, and is read by hand. `rule` is a method of `merge::Rules`.

/// Hands the table to the macro `$make`.
macro_rules! with_fields {
    ($make:ident) => { $make! {
        // What the first release read. A value of another shape has always been an error here, and clients of the
        // JSON rely on these types.
        original {
            /// What links name the error by. By default a hash of `repo`, the code or else the message, and `filePath`.
            "id" id: ErrorId, first;
            /// The library, as `owner/name`.
            "repo" repo: Repo, first;
            /// The last part of the page's address. By default made from the code, or else the message.
            "slug" slug: Option<Slug> = optional(SLUG), ranked;
            /// The code that the library gives the error, such as `ENOENT`.
            "errorCode" error_code: Option<String> = optional(NAME), first;
            /// The message as it stands in the source, with its placeholders.
            #[schemars(length(min = 1))]
            "errorMessage" error_message: String, first;
            /// A regular expression for the message, with `(.+?)` for each placeholder.
            "messagePattern" message_pattern: Option<String> = optional(TEXT), ranked;
            /// How the error reaches the caller.
            #[schemars(extend("enum" = ERROR_TYPES))]
            "errorType" error_type: Option<String> = choice(&ERROR_TYPES), ranked;
            /// The class or type that is thrown.
            "errorClass" error_class: Option<String> = optional(NAME), ranked;
            /// The HTTP status that comes with the error.
            #[schemars(range(min = 100, max = 599))]
            "httpStatus" http_status: Option<u16> = optional(STATUS), ranked;
            /// How grave the error is; `error` by default.
            #[schemars(extend("enum" = SEVERITIES))]
            "severity" severity: Option<String> = choice(&SEVERITIES), ranked;
            /// The file that throws the error, from the root of the repository.
            "filePath" file_path: Option<String> = optional(NAME), place;
            /// The line that throws the error.
            #[schemars(range(min = 1))]
            "lineNumber" line_number: Option<u32> = optional(LINE), place;
            /// An excerpt of the file around that line.
            "sourceCode" source_code: Option<String> = optional(TEXT), place;
            /// The number of the excerpt's first line.
            #[schemars(range(min = 1))]
            "sourceCodeStart" source_code_start: Option<u32> = optional(LINE), place;
            /// The number of the excerpt's last line.
            #[schemars(range(min = 1))]
            "sourceCodeEnd" source_code_end: Option<u32> = optional(LINE), place;
            /// A link to the excerpt. By default made from the commit and the path.
            "githubUrl" github_url: Option<String> = optional(NAME), place;
            /// What the error means.
            "documentation" documentation: Option<String> = optional(TEXT), prose;
            /// What triggers the error.
            "triggerScenarios" trigger_scenarios: Option<String> = optional(TEXT), prose;
            /// Where people usually meet the error.
            "commonSituations" common_situations: Option<String> = optional(TEXT), prose;
            /// Ways to fix the error, the best first.
            "solutions" solutions: Vec<String> = list(TEXT), prose;
            /// Code that shows a fix.
            "exampleFix" example_fix: Option<String> = optional(TEXT), both;
            /// How a caller should deal with the error.
            #[schemars(extend("enum" = HANDLING_STRATEGIES))]
            "handlingStrategy" handling_strategy: Option<String> = choice(&HANDLING_STRATEGIES), ranked;
            /// Code that checks for the cause beforehand.
            "validationCode" validation_code: Option<String> = optional(TEXT), both;
            /// Code that narrows a type so that the error cannot occur.
            "typeGuard" type_guard: Option<String> = optional(TEXT), both;
            /// Code that catches the error.
            "tryCatchPattern" try_catch_pattern: Option<String> = optional(TEXT), both;
            /// Ways to avoid the error.
            "preventionTips" prevention_tips: Vec<String> = list(TEXT), prose;
            /// Topics.
            "tags" tags: Vec<Tag> = names(TAG), both;
            /// The one family of errors, across libraries, to which this belongs.
            "backgroundTag" background_tag: Option<Tag> = optional(TAG), ranked;
            /// The commit that the record describes.
            #[schemars(regex(pattern = "^([0-9a-fA-F]{7,64})?$"))]
            "analyzedSha" analyzed_sha: Option<String> = optional(COMMIT), place;
            /// When the record was made.
            // The dataset has `""` for an unknown date.
            #[schemars(extend("pattern" = "^([0-9]{4}-[0-9]{2}-[0-9]{2}|$)"))]
            "analyzedAt" analyzed_at: Option<Date> = optional(DATE), ranked;
            /// When the record last changed.
            "contentChangedAt" content_changed_at: Option<Date> = optional(DATE), ranked;
            /// The version of this format.
            #[schemars(extend("enum" = [SCHEMA_VERSION]))]
            "schemaVersion" schema_version: u32, first;
            /// The language in which to highlight the code, where the path does not tell it.
            #[serde(skip_serializing_if = "is_default")]
            "language" language: Option<String> = optional(NAME), ranked;
            /// Former ids and slugs, whose links are to keep working.
            #[serde(default, skip_serializing_if = "is_default")]
            "aliases" aliases: Vec<Slug> = names(SLUG), both;
            /// Leaves the record out, unless the site is built with `--drafts`.
            #[serde(skip_serializing_if = "is_not_true")]
            "draft" draft: Option<bool> = optional(FLAG), ranked;
            /// Whether a model helped to write the record. True by default in JSON that states `schemaVersion` 2.
            "aiAssisted" ai_assisted: bool, both;
            /// How the prose is marked up; `text` by default in JSON.
            #[serde(default, skip_serializing_if = "is_default")]
            "proseFormat" prose_format: ProseFormat, first;
            /// Further sections of the page.
            #[serde(default, skip_serializing_if = "is_default")]
            "sections" sections: Vec<Section> = list_with(section), prose;
        }
        // Unknown fields have always been kept, so a stored record may use one of the names from here on for
        // something else. A value of another shape therefore stays an unknown field, with a warning.
        added {
            /// A heading of the author's own.
            "title" title: Option<String> = optional(NAME), ranked;
            /// Errors that the author chose, by id, code or file. They are listed first.
            "related" related: Vec<String> = names(NAME), both;
            /// For a field such as `solutions`, further ids by which links may name its heading.
            "anchors" anchors: BTreeMap<String, Vec<String>> = map(NAMES), both;
            /// For a field of code such as `exampleFix`, the Markdown that the page shows in its place: its fences, with
            /// their languages, and the prose around them.
            "codeSections" code_sections: BTreeMap<String, String> = map(TEXT), prose;
            /// For a field such as `solutions`, how many of `sections` the page shows above it.
            "sectionsAbove" sections_above: BTreeMap<String, u64> = map(COUNT), first;
            /// The file of the project's own docs from which a build took the prose.
            "docsSource" docs_source: Option<DocsSource> = optional(DOCS_SOURCE), ranked;
            /// What is already written about the error, in the project's docs, tracker, comments and tests.
            "mentions" mentions: Vec<Mention> = list(MENTION), both;
            /// How many issues report the error, where `mentions` does not list them all.
            "issueCount" issue_count: Option<u64> = optional(COUNT), ranked;
            /// The commit for which the explanation was written or last confirmed.
            "explainedSha" explained_sha: Option<String> = optional(COMMIT), ranked;
            /// Equal to `explainedSha` once a sync has found that the code changed after that commit.
            "outdatedSha" outdated_sha: Option<String> = optional(COMMIT), ranked;
            /// `true` once a person has checked a model's draft.
            "reviewed" reviewed: Option<bool> = optional(FLAG), ranked;
            /// A hash of the prose as `explain` wrote it, by which it tells that nobody has edited the draft.
            "draftDigest" draft_digest: Option<String> = optional(NAME), ranked;
            /// `false` means the same as `draft = true`.
            #[schemars(with = "serde_json::Value")]
            "published" published: Option<bool> = optional(FLAG), ranked;
            /// `true` keeps the page out of lists, search and the sitemap.
            #[schemars(with = "serde_json::Value")]
            "unlisted" unlisted: Option<bool> = optional(FLAG), ranked;
        }
        // Added fields that `scan` and `sync` also handle without a record.
        groups {
            /// What the code says about a throw site.
            facts: CodeFacts {
                /// The function that raises the error, with its class or module.
                "function" function: Option<String> = optional(TEXT), place;
                /// That function's declaration, as it is written.
                "signature" signature: Option<String> = optional(TEXT), place;
                /// The last line of the throw statement.
                "lineEnd" line_end: Option<u32> = optional(LINE), place;
                /// The source text of the test that leads to the error.
                "condition" condition: Option<String> = optional(TEXT), place;
                /// The first paragraph of the function's doc comment, as plain text.
                "functionDoc" function_doc: Option<String> = optional(TEXT), place;
                /// A test that expects the error.
                "provokedBy" provoked_by: Option<ProvokingTest> = optional(PROVOKING_TEST), ranked;
                /// Further places that raise the error, and where its text is declared.
                "locations" locations: Vec<OtherLocation> = list(OTHER_LOCATION), both;
            }
            /// The releases that raise an error.
            history: History {
                /// The first release that raises the error, such as `0.21.0`.
                "since" since: Option<String> = optional(RELEASE), ranked;
                /// The first release that no longer raises it.
                "removedIn" removed_in: Option<String> = optional(RELEASE), ranked;
                /// In place of `since`, where an earlier release may raise it too.
                "atLeastSince" at_least_since: Option<String> = optional(RELEASE), ranked;
                /// In place of `removedIn`: the last release known to raise it, where a later one may do so too.
                "atLeastUntil" at_least_until: Option<String> = optional(RELEASE), ranked;
                /// The message or the code of the error that has likely taken its place.
                "successor" successor: Option<String> = optional(TEXT), ranked;
                /// Earlier wordings of the message.
                "formerMessages" former_messages: Vec<FormerMessage> = list(FORMER_MESSAGE), both;
            }
        }
        // Shapes with fields of their own. The text follows the word "expected" in a diagnostic.
        objects {
            DOCS_SOURCE: DocsSource, "an object with `name`, and at most `url`" {
                "name" name: String = needed(TEXT);
                "url" url: Option<String> = optional(TEXT);
            }
            MENTION: Mention,
            "an object with a known `kind`, and at most `title`, `url`, `excerpt`, `number`, `state` and `hidden`" {
                #[schemars(extend("enum" = Mention::KINDS))]
                "kind" kind: String = needed(MENTION_KIND);
                /// The heading of the passage, the title of the issue, or the name of the class or test.
                "title" title: Option<String> = optional(TEXT);
                /// A web address, or a path in the repository with a heading's id or a line: `docs/faq.md#locks`.
                "url" url: Option<String> = optional(TEXT);
                /// Plain text, but for code spans and fences. A test's is code, and an issue has none.
                "excerpt" excerpt: Option<String> = optional(TEXT);
                /// The number of the issue.
                "number" number: Option<u64> = optional(COUNT);
                /// Whether the issue is `open` or `closed`.
                "state" state: Option<String> = optional(TEXT);
                /// `true` keeps it out of the site, also after a sync.
                "hidden" hidden: Option<bool> = optional(FLAG);
            }
            PROVOKING_TEST: ProvokingTest, "an object with `filePath`, and at most `lineNumber` and `name`" {
                "filePath" file_path: String = needed(TEXT);
                /// The line that expects the error.
                "lineNumber" line_number: Option<u32> = optional(LINE);
                /// The name of the test.
                "name" name: Option<String> = optional(TEXT);
            }
            OTHER_LOCATION: OtherLocation,
            "an object with `filePath`, and at most `lineNumber`, `function` and `condition`" {
                "filePath" file_path: String = needed(TEXT);
                /// The line that raises the error or declares its text.
                "lineNumber" line_number: Option<u32> = optional(LINE);
                /// The function that holds that line.
                "function" function: Option<String> = optional(TEXT);
                /// The source text of the test that leads there.
                "condition" condition: Option<String> = optional(TEXT);
            }
            FORMER_MESSAGE: FormerMessage, "an object with `errorMessage`, and at most `until` as text" {
                "errorMessage" error_message: String = needed(TEXT);
                /// The last release that had this wording.
                "until" until: Option<String> = optional(RELEASE);
            }
        }
    }};
}
pub(crate) use with_fields;
