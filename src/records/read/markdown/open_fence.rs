//! Finds a code fence that its author forgot to close.

use super::blocks::Block;
use super::layout::Layout;

/// The first fence that takes in the rest of the file, or that only the end of a later block closes.
/// The latter shows by what it holds: a heading, and below that a line that was meant to open a block.
pub fn find<'a>(text: &str, layout: &'a Layout) -> Option<&'a Block> {
    let mut blocks = layout.sections.iter().flat_map(|section| &section.blocks);
    blocks.find(|block| {
        let Some(code) = block.code() else { return false };
        let mut lines = text[code.lines.clone()].lines().skip_while(|line| !is_heading(line));
        !code.is_closed || lines.any(|line| opens_like(text, block, line))
    })
}

/// Whether `block` holds a line that was meant to open a block, with or without a heading above it.
#[cfg(feature = "scan-core")]
pub fn holds_an_opening(text: &str, block: &Block) -> bool {
    block
        .code()
        .is_some_and(|code| text[code.lines.clone()].lines().any(|line| opens_like(text, block, line)))
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

/// Whether `line` would have closed `block`, had it not named a language.
fn opens_like(text: &str, block: &Block, line: &str) -> bool {
    let opening = text[block.span.clone()].trim_start();
    let fence = &opening[..opening.len() - opening.trim_start_matches(['`', '~']).len()];
    let is_fenced = block.code().is_some_and(|code| code.lines.start > block.span.start);
    is_fenced && line.trim_start().starts_with(fence)
}
