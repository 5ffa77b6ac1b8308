//! The list of the wordings that an error had in earlier releases.

use crate::model::FormerMessage;
use crate::scan::message_text;

/// Adds `more` to `list`, in which each wording stands once and the `present` one does not.
/// Wordings that differ only in their placeholders print alike, and so are one.
pub fn add_former_messages(
    list: &mut Vec<FormerMessage>,
    more: impl IntoIterator<Item = FormerMessage>,
    present: &str,
) {
    let is_alike = |one: &str, other: &str| message_text::normalized(one) == message_text::normalized(other);
    for former in more {
        if !list.iter().any(|known| is_alike(&known.error_message, &former.error_message)) {
            list.push(former);
        }
    }
    list.retain(|former| !is_alike(&former.error_message, present));
}
