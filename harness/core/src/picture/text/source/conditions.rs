//! The `#if` blocks by which LVGL 8 holds one picture at several depths.

/// The two settings of `lv_conf.h` that choose a block.
#[derive(Clone, Copy)]
pub(super) struct Build {
    pub depth: u32,
    pub is_swapped: bool,
}

/// An `#if` that has not met its `#endif`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    /// It is about something else, and stays in the code.
    Undecided,
    Taken,
    Waiting,
    Passed,
}

impl Build {
    /// `code` with spaces for what this build leaves out, so that everything keeps its place; and whether a
    /// block with numbers in it was kept.
    pub(super) fn select(self, code: &str) -> (String, bool) {
        let (mut kept, mut has_block) = (String::with_capacity(code.len()), false);
        let mut open: Vec<Branch> = Vec::new();
        // How many of `open` leave their lines out, and how many were taken.
        let (mut closed, mut taken) = (0_usize, 0_usize);
        for line in code.split_inclusive('\n') {
            let directive = line.trim_start().strip_prefix('#').map(|rest| {
                let rest = rest.trim_start();
                rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()))
            });
            let decide = |condition| match self.holds(condition) {
                Some(true) => Branch::Taken,
                Some(false) => Branch::Waiting,
                None => Branch::Undecided,
            };
            let ended = directive
                .filter(|(word, _)| ["elif", "else", "endif"].contains(word))
                .and_then(|_| open.pop());
            let begun = match (directive, ended) {
                (Some(("if", condition)), _) | (Some(("elif", condition)), Some(Branch::Waiting)) => {
                    Some(decide(condition))
                }
                (Some(("ifdef" | "ifndef", _)), _)
                | (Some(("elif" | "else", _)), Some(Branch::Undecided)) => Some(Branch::Undecided),
                (Some(("else", _)), Some(Branch::Waiting)) => Some(Branch::Taken),
                (Some(("elif" | "else", _)), Some(_)) => Some(Branch::Passed),
                _ => None,
            };
            let closes = |branch| usize::from(matches!(branch, Some(Branch::Waiting | Branch::Passed)));
            closed = closed + closes(begun) - closes(ended);
            taken =
                taken + usize::from(begun == Some(Branch::Taken)) - usize::from(ended == Some(Branch::Taken));
            open.extend(begun);
            if closed > 0 || begun.or(ended).is_some_and(|branch| branch != Branch::Undecided) {
                kept.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
            } else {
                has_block |= taken > 0 && directive.is_none() && !line.trim().is_empty();
                kept.push_str(line);
            }
        }
        (kept, has_block)
    }

    /// The value of comparisons joined by `&&` and `||`, if they name nothing but the two settings.
    fn holds(self, condition: &str) -> Option<bool> {
        let all = |terms: &str| terms.split("&&").try_fold(true, |all, term| Some(self.term(term)? && all));
        let condition = condition.trim();
        let grouped = condition.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let condition = grouped.filter(|inside| !inside.contains(['(', ')'])).unwrap_or(condition);
        condition.split("||").try_fold(false, |any, terms| Some(all(terms)? || any))
    }

    fn term(self, term: &str) -> Option<bool> {
        let term = term.trim();
        let term = term.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(term);
        let value = |word: &str| match word.trim() {
            "LV_COLOR_DEPTH" => Some(self.depth),
            "LV_COLOR_16_SWAP" => Some(self.is_swapped.into()),
            number => number.parse().ok(),
        };
        Some(if let Some((a, b)) = term.split_once("==") {
            value(a)? == value(b)?
        } else if let Some((a, b)) = term.split_once("!=") {
            value(a)? != value(b)?
        } else if let Some(negated) = term.strip_prefix('!') {
            value(negated)? == 0
        } else {
            value(term)? != 0
        })
    }
}
