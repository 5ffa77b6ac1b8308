//! What `errbook update` prints: first what needs a person, then the messages that changed, then the totals.

use crate::console::Console;
use crate::diagnostic::Failure;
use crate::model::Repo;
use crate::new_records::NewRecord;
use crate::sync::{Change, Plan, RecordChange, report};

/// Of each kind of entry. The diff has the rest.
const MAX_LISTED: usize = 10;

type Task = (fn(&RecordChange) -> bool, &'static str);

/// The records that need a person, and what that person is to do.
const TASKS: [Task; 5] = [
    (
        |entry| entry.possible_rewording.is_some(),
        "Is this one error in new words? If so, put the new text in the record's `errorMessage` and the old in \
         `formerMessages`. If not, run `errbook scan`. Then update again.",
    ),
    (
        |entry| entry.change == Change::Disputed,
        "You and the code have both changed this message. Put the code's new wording in the record's \
         `errorMessage` and its old one in `formerMessages`.",
    ),
    (
        |entry| {
            entry.change == Change::Gone && !entry.is_undecided() && entry.stored.record.file_path.is_some()
        },
        "This error was not found, and its file cannot be read.",
    ),
    (
        |entry| entry.change == Change::Reworded && entry.stored.record.is_explained(),
        "Check that the explanation still holds.",
    ),
    (|entry| !entry.conflicts().is_empty(), "Check that your edit still holds."),
];

pub struct Summary {
    tasks: Vec<String>,
    changes: Vec<String>,
    /// Such as `acme/lib: 2 unchanged, 1 new`.
    totals: String,
    has_changes: bool,
    pub changes_a_message: bool,
    remarks: Vec<String>,
}

impl Summary {
    pub fn of(repo: &Repo, plan: &Plan, new: &[NewRecord], remarks: Vec<String>) -> Self {
        let mut left: Vec<&RecordChange> = plan.entries.iter().collect();
        let mut tasks = Vec::new();
        for (is_task, advice) in TASKS {
            let entries: Vec<_> = left.extract_if(.., |entry| is_task(entry)).map(lines).collect();
            if !entries.is_empty() {
                tasks.push(format!("{advice}\n{}", listed(entries)));
            }
        }
        let of_kind = |change| {
            left.iter().filter(|entry| entry.change == change).map(|entry| lines(entry)).collect::<Vec<_>>()
        };
        let kinds = [Change::Reworded, Change::Restored, Change::Retired];
        let mut changes: Vec<Vec<String>> = kinds.map(of_kind).into();
        // A first run would list the whole library.
        if !plan.entries.is_empty() {
            changes.push(new.iter().map(|record| report::new_site(&record.path, &record.site)).collect());
        }
        let changes_a_message = |entry: &RecordChange| kinds.contains(&entry.change) || entry.is_undecided();
        Self {
            tasks,
            changes: changes.into_iter().filter(|entries| !entries.is_empty()).map(listed).collect(),
            totals: format!("{repo}: {}", report::totals(plan, new.len())),
            has_changes: !new.is_empty() || plan.updates().next().is_some(),
            changes_a_message: !new.is_empty() || plan.entries.iter().any(changes_a_message),
            remarks,
        }
    }

    pub fn print(&self, is_check: bool, console: Console) -> Result<(), Failure> {
        for task in &self.tasks {
            console.result(format!("Needs a person: {task}\n"))?;
        }
        for lines in &self.changes {
            if is_check { console.result(lines) } else { console.summary(lines) }?;
        }
        let verb = if self.has_changes && !is_check { "Updated" } else { "Checked" };
        console.summary(format!("{verb} {}", self.totals))?;
        self.remarks.iter().try_for_each(|remark| console.summary(remark))
    }
}

fn lines(entry: &RecordChange) -> String {
    let mut lines = vec![report::change(entry)];
    lines.extend(entry.possible_rewording.and_then(report::possible_rewording));
    lines.extend(report::conflicts(entry));
    lines.join("\n")
}

fn listed(mut entries: Vec<String>) -> String {
    if entries.len() > MAX_LISTED + 1 {
        let rest = entries.split_off(MAX_LISTED).len();
        entries.push(format!("{:<9} and {rest} more", ""));
    }
    entries.join("\n")
}
