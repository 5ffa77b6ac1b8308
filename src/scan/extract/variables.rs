//! Which assignments can have given a local variable its value at a place.

use foldhash::HashMap;
use tree_sitter::Node;

use super::shapes::Shapes;
use super::structure::Structure;
use crate::scan::languages::Mark;

/// How many assignments to one variable are looked at, from the last one back.
const MAX_ASSIGNMENTS: usize = 40;

#[derive(Clone, Copy)]
pub enum Assigned<'a> {
    Value(Node<'a>),
    Appended(Node<'a>),
    /// By its function's place among the scopes, and its own among that function's parameters.
    Parameter {
        scope: usize,
        index: u8,
        default: Option<Node<'a>>,
    },
    /// It is declared as an empty text or buffer.
    Empty,
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub variable: Node<'a>,
    /// The byte from which it holds.
    pub from: usize,
    pub assigned: Assigned<'a>,
}

/// An assignment that may have been made before a place.
pub struct Reaching<'a> {
    pub assigned: Assigned<'a>,
    /// It is in one branch of an earlier statement.
    pub is_conditional: bool,
}

/// Assignments by the scope that they are in, which is nothing at the top of a file, and the variable's name.
#[derive(Default)]
pub struct Variables<'a>(HashMap<(Option<usize>, &'a str), Vec<Assignment<'a>>>);

impl<'a> Variables<'a> {
    pub fn add(&mut self, scope: Option<usize>, name: &'a str, assignment: Assignment<'a>) {
        self.0.entry((scope, name)).or_default().push(assignment);
    }

    pub fn sort(&mut self) {
        self.0.values_mut().for_each(|list| list.sort_by_key(|assignment| assignment.from));
    }

    /// What can have been assigned to `name` before `used`, in order, from the last assignment that is certain.
    /// With them comes whether it is assigned more than once. Nothing if `name` is no local variable there.
    pub fn reaching(
        &self,
        name: &'a str,
        used: Node<'a>,
        root: Node<'a>,
        structure: &Structure<'a>,
        shapes: &Shapes<'a>,
    ) -> Option<(Vec<Reaching<'a>>, bool)> {
        let at = used.start_byte();
        let scopes = structure.scopes.around(at).map(|(index, scope)| (Some(index), scope.node));
        // Seen from a function, a variable at the top of the file is a declaration.
        let top = (!structure.scopes.holds(at)).then_some((None, root));
        scopes.chain(top).find_map(|(scope, node)| {
            let all = self.0.get(&(scope, name))?;
            // A closure may run after an assignment that stands below it.
            let is_captured = all.len() == 1
                && structure.scopes.around(at).next().map(|(index, _)| index) != scope
                && at < all[0].variable.start_byte();
            let (earlier, later) = all.split_at(all.partition_point(|assignment| assignment.from <= at));
            // In `sprintf(buffer, "…")` the buffer is not read, though it is an argument.
            if later
                .first()
                .is_some_and(|next| next.variable == used && matches!(next.assigned, Assigned::Value(_)))
            {
                return Some((vec![Reaching { assigned: Assigned::Unknown, is_conditional: false }], false));
            }
            let earlier = if is_captured { all } else { earlier };
            let mut reaching = Vec::new();
            for &Assignment { variable, assigned, .. } in earlier.iter().rev().take(MAX_ASSIGNMENTS) {
                let is_only = earlier.len() == 1 || matches!(assigned, Assigned::Parameter { .. });
                let reach =
                    if is_only { Some(false) } else { is_conditional(node, variable, at, structure, shapes) };
                let Some(is_conditional) = reach else { continue };
                reaching.push(Reaching { assigned, is_conditional });
                if !is_conditional && !matches!(assigned, Assigned::Appended(_)) {
                    break;
                }
            }
            reaching.reverse();
            Some((reaching, all.len() > 1)).filter(|_| !earlier.is_empty())
        })
    }
}

/// Whether the assignment to `variable` is in a branch that the byte `at` comes after.
/// Nothing if it never reaches `at`: that is in another branch of the same statement, or the branch returns.
fn is_conditional<'a>(
    scope: Node<'a>,
    variable: Node<'a>,
    at: usize,
    structure: &Structure<'a>,
    shapes: &Shapes<'a>,
) -> Option<bool> {
    let inwards = |node: &Node<'a>| node.child_with_descendant(variable).filter(|child| *child != variable);
    let path: Vec<_> = std::iter::successors(Some(scope), inwards).collect();
    let (shared, own) = path.split_at(path.partition_point(|node| node.byte_range().contains(&at)));
    let returns = |block: &Node<'a>| {
        let last = block.named_children(&mut block.walk()).last();
        // In a `try`, the `return` may throw, and the work goes on after the handler.
        let is_handled = !structure.handlers.holds(block.start_byte())
            && block
                .next_named_sibling()
                .is_some_and(|next| structure.handlers.holds(next.end_byte().saturating_sub(1)));
        shapes.is(*block, Mark::Block)
            && !is_handled
            && last.is_some_and(|last| structure.returns.contains(&last.start_byte()))
    };
    match own.iter().any(|node| shapes.is(*node, Mark::Block) || shapes.is(*node, Mark::Branch)) {
        true if own.iter().any(returns) => None,
        true => shapes.is(*shared.last()?, Mark::Block).then_some(true),
        false => Some(false),
    }
}
