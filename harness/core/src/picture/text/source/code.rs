//! C, C++, Rust or Python source, with its comments and strings set apart.

use super::literal::Literal;

const DIRECTIVES: [&str; 9] =
    ["if", "ifdef", "ifndef", "elif", "else", "endif", "define", "include", "error"];
/// What stands in the code for a string.
pub(super) const STRING_MARK: char = '"';

pub(super) struct Code<'a> {
    /// Every line at its number, with no comments, and a [`STRING_MARK`] for each string.
    pub text: String,
    pub strings: Vec<Literal<'a>>,
}

impl<'a> Code<'a> {
    pub(super) fn scan(mut rest: &'a str) -> Self {
        let mut code = Self { text: String::with_capacity(rest.len()), strings: Vec::new() };
        while let Some(at) = rest.find(['/', '#', '"', '\'']) {
            code.text.push_str(&rest[..at]);
            rest = &rest[at..];
            let taken = match rest.as_bytes() {
                [b'/', b'*', ..] => code.blank(rest, rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
                [b'/', b'/', ..] => code.blank(rest, line_end(rest)),
                [b'#', next, ..] if *next != b'[' => code.directive_or_comment(rest),
                [b'"' | b'\'', ..] => code.string(rest),
                _ => code.keep(rest, 1),
            };
            rest = &rest[taken..];
        }
        code.text.push_str(rest);
        code
    }

    pub(super) fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// The number in `#define ...NAME_END 12` or `#define ...NAME_END (12)`.
    pub(super) fn define(&self, name_end: &str) -> Option<u32> {
        self.text.split("#define").skip(1).find_map(|rest| {
            let mut words = rest.split_whitespace();
            let value = words.next().filter(|name| name.ends_with(name_end)).and(words.next())?;
            value.trim_matches(['(', ')']).parse().ok()
        })
    }

    /// What follows the first `NAME =`, up to its comma or semicolon.
    pub(super) fn assigned(&self, name: &str) -> Option<&str> {
        let mut values =
            self.text.match_indices(name).map(|(at, _)| self.text[at + name.len()..].trim_start());
        let value = values.find_map(|rest| rest.strip_prefix('='))?;
        value.split([',', ';', '}']).next().map(str::trim)
    }

    /// Each of these takes the start of `rest`, and returns how much it took.
    fn keep(&mut self, rest: &str, length: usize) -> usize {
        self.text.push_str(&rest[..length]);
        length
    }

    fn blank(&mut self, rest: &str, length: usize) -> usize {
        self.text.push(' ');
        self.text.extend(rest[..length].matches('\n'));
        length
    }

    fn directive_or_comment(&mut self, rest: &str) -> usize {
        let line = &rest[..line_end(rest)];
        let word =
            line[1..].trim_start().split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let before = self.text.trim_end_matches([' ', '\t']);
        // Python's `# if ...` is prose, where C's has a macro's name.
        let is_prose = line.starts_with("# ") && word != "endif" && word != "else" && !line.contains('_');
        if is_prose || !DIRECTIVES.contains(&word) || !(before.is_empty() || before.ends_with('\n')) {
            return self.blank(rest, line.len());
        }
        let comment = ["/*", "//"].iter().filter_map(|start| line.find(start)).min();
        self.keep(rest, comment.unwrap_or(line.len()))
    }

    fn string(&mut self, rest: &'a str) -> usize {
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        let stem = self.text.strip_suffix(['b', 'B']).filter(|stem| !stem.ends_with(is_name));
        let is_bytes = stem.is_some();
        // An apostrophe, or one of Rust's lifetimes.
        if rest.starts_with('\'') && !is_bytes && self.text.ends_with(|c| is_name(c) || c == '&' || c == '<')
        {
            return self.keep(rest, 1);
        }
        self.text.truncate(self.text.len() - usize::from(is_bytes));
        let (literal, length) = Literal::at(rest, self.text.len(), is_bytes);
        self.strings.push(literal);
        self.text.push(STRING_MARK);
        self.text.extend(rest[..length].matches('\n'));
        length
    }
}

fn line_end(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}
