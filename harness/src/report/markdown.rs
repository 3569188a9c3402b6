//! `summary.md`, for a pull request's comment or a job's summary.

use std::fmt::Write;

use super::words::{self, figure, plain, plain_lines, shortened};
use crate::run::outcome::{CaseResult, Outcome, Status, Verdict};

/// A GitHub comment holds 65,536 characters. Each part has its own share, so that none crowds out the rest.
const TROUBLE_BYTES: usize = 15_000;
const WARNING_BYTES: usize = 4_000;
const FAILURE_BYTES: usize = 30_000;
const CHANGE_BYTES: usize = 5_000;
const SUITE_BYTES: usize = 8_000;
const MOST_ROWS: usize = 50;
const LONGEST_CELL: usize = 300;

pub(super) fn summary(outcome: &Outcome) -> String {
    let mark = match outcome.status() {
        Status::Passed => "✅",
        Status::Differs => "❌",
        Status::Trouble => "⚠️",
    };
    let mut text = format!("## {mark} framegate: {}\n", words::tally(outcome));
    let troubles = outcome.troubles.iter().map(|trouble| block(&trouble.describe()));
    section(&mut text, "", troubles.collect(), TROUBLE_BYTES);
    let warnings =
        words::warnings(outcome).into_iter().map(|it| format!("- **Warning:** {}\n", escaped(&it)));
    section(&mut text, "", warnings.collect(), WARNING_BYTES);

    let worst_first = outcome.worst_first();
    let failures = worst_first.iter().filter(|result| result.verdict != Verdict::Pass).map(|result| {
        let why: Vec<String> = words::reasons(result).iter().take(4).map(|reason| escaped(reason)).collect();
        format!("| {} | {} | {} |\n", result.verdict.word(), figures(result), why.join("<br>"))
    });
    let heading = "| Verdict | Case | Field p99 | Edge mean | Edge max | Why |\n|---|---|--:|--:|--:|---|\n";
    section(&mut text, heading, failures.collect(), FAILURE_BYTES);
    if worst_first.iter().any(|result| result.candidate.is_some()) {
        text.push_str(
            "\nIf the new art is right, accept it with `framegate update`, \
             or download the report and run `framegate update --from FOLDER`.\n",
        );
    }

    let changes =
        worst_first.iter().filter(|result| result.changed).map(|result| format!("| {} |\n", figures(result)));
    let heading =
        "| Passes, but its pixels changed | Field p99 | Edge mean | Edge max |\n|---|--:|--:|--:|\n";
    section(&mut text, heading, changes.collect(), CHANGE_BYTES);

    let heading = "| Suite | Passed | Of | Worst field p99 |\n|---|--:|--:|--:|\n";
    let suites =
        outcome.results.chunk_by(|a, b| a.suite == b.suite).filter(|results| !results[0].suite.is_empty());
    section(&mut text, heading, suites.map(suite_row).collect(), SUITE_BYTES);
    text
}

/// As many of `rows` as fit, and a count of the rest.
fn section(text: &mut String, heading: &str, rows: Vec<String>, budget: usize) {
    if rows.is_empty() {
        return;
    }
    write!(text, "\n{heading}").ok();
    let (end, count) = (text.len() + budget, rows.len());
    for (shown, row) in rows.into_iter().enumerate() {
        if shown == MOST_ROWS || text.len() + row.len() > end {
            writeln!(text, "\n{} more are left out here; `index.html` has them all.", count - shown).ok();
            return;
        }
        text.push_str(&row);
    }
}

fn figures(result: &CaseResult) -> String {
    let (field, edge) = (result.comparison.field, result.comparison.edge);
    let figures =
        [field.and_then(|field| field.p99), edge.and_then(|edge| edge.mean), edge.and_then(|edge| edge.max)];
    format!("{} | {}", escaped(&result.title()), figures.map(figure).join(" | "))
}

fn suite_row(results: &[CaseResult]) -> String {
    let passed = results.iter().filter(|result| result.verdict == Verdict::Pass).count();
    let worst = results.iter().filter_map(|result| result.comparison.field?.p99).reduce(f64::max);
    format!("| {} | {passed} | {} | {} |\n", escaped(&results[0].suite), results.len(), figure(worst))
}

/// Text for a table cell that makes no markup, link, mention or emoji.
fn escaped(text: &str) -> String {
    const WORD_JOINER: &str = "&#8288;";
    let text = shortened(&plain(text), LONGEST_CELL);
    let mut cell = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next_is_word = chars.peek().is_some_and(|next| !next.is_whitespace());
        match c {
            '<' => cell.push_str("&lt;"),
            '>' => cell.push_str("&gt;"),
            '&' => cell.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' => cell.extend(['\\', c]),
            // GitHub finds these after it has undone escapes, so only an unseen character stops it.
            '@' | '#' | ':' if next_is_word => cell.extend([&c.to_string(), WORD_JOINER]),
            '.' if cell.to_lowercase().ends_with("www") => cell.extend([WORD_JOINER, "."]),
            _ => cell.push(c),
        }
    }
    cell
}

/// An indented code block, which has no fence for the text to close.
fn block(text: &str) -> String {
    let lines = plain_lines(text).into_iter().map(|line| format!("    {}\n", shortened(&line, LONGEST_CELL)));
    lines.chain(["\n".to_owned()]).collect()
}
