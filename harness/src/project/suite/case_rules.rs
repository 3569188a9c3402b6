//! The `[cases.NAME]` tables of a suite, found for a case in time that does not follow their number.

use std::collections::{BTreeSet, HashMap};

use wildmatch::WildMatch;

use super::matrix::inner_name;
use super::reading::CaseReading;
use super::tuning::Tuning;

#[derive(Default)]
pub(super) struct CaseRule {
    pub pattern: String,
    /// Where it stands in the suite's text, in bytes.
    pub offset: usize,
    pub tuning: Tuning,
    pub reading: CaseReading,
}

pub(super) struct CaseRules {
    /// In the file's order. The maps hold places in this.
    rules: Vec<CaseRule>,
    by_name: HashMap<String, usize>,
    /// Each pattern, under the rarest of its literal parts: a case that it matches must contain that.
    by_part: HashMap<Vec<u8>, Vec<(usize, WildMatch)>>,
    part_lengths: BTreeSet<usize>,
    /// A table applies to a case by its name with so many folders of the matrix, or without them.
    matrix_keys: usize,
}

impl CaseRules {
    pub(super) fn new(rules: Vec<CaseRule>, matrix_keys: usize) -> Self {
        const WILDCARDS: [char; 2] = ['*', '?'];
        let patterns =
            || rules.iter().map(|rule| &rule.pattern).enumerate().filter(|(_, it)| it.contains(WILDCARDS));
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for part in patterns().flat_map(|(_, pattern)| pattern.split(WILDCARDS)) {
            *uses.entry(part).or_default() += 1;
        }
        let mut by_part: HashMap<Vec<u8>, Vec<_>> = HashMap::new();
        for (place, pattern) in patterns() {
            let rarest = pattern.split(WILDCARDS).min_by_key(|part| (part.is_empty(), uses[part]));
            by_part
                .entry(rarest.unwrap_or_default().into())
                .or_default()
                .push((place, WildMatch::new(pattern)));
        }
        Self {
            by_name: rules.iter().enumerate().map(|(place, rule)| (rule.pattern.clone(), place)).collect(),
            part_lengths: by_part.keys().map(Vec::len).collect(),
            by_part,
            rules,
            matrix_keys,
        }
    }

    /// Patterns apply in the file's order, and a case's own table has the last word.
    pub(super) fn of(&self, case: &str) -> impl Iterator<Item = &CaseRule> {
        self.places(case).into_iter().map(|place| &self.rules[place])
    }

    /// The tables that name `case` itself.
    pub(super) fn own(&self, case: &str) -> impl Iterator<Item = &CaseRule> {
        self.own_places(case).into_iter().map(|place| &self.rules[place])
    }

    /// The first table that applies to none of `cases`.
    pub(super) fn idle(&self, cases: &[&str]) -> Option<&CaseRule> {
        let used: BTreeSet<usize> = cases.iter().flat_map(|case| self.places(case)).collect();
        self.rules.iter().enumerate().find(|(place, _)| !used.contains(place)).map(|(_, rule)| rule)
    }

    fn own_places(&self, case: &str) -> Vec<usize> {
        let inner = Some(inner_name(case, self.matrix_keys)).filter(|inner| *inner != case);
        inner.into_iter().chain([case]).filter_map(|name| self.by_name.get(name).copied()).collect()
    }

    fn places(&self, case: &str) -> Vec<usize> {
        let parts = self.part_lengths.range(..=case.len()).flat_map(|&length| {
            (0..=case.len() - length).map(move |start| &case.as_bytes()[start..][..length])
        });
        let parts: BTreeSet<&[u8]> = parts.collect();
        let (own, inner) = (self.own_places(case), inner_name(case, self.matrix_keys));
        let patterns = parts.into_iter().filter_map(|part| self.by_part.get(part)).flatten();
        let matching = patterns.filter(|(place, pattern)| {
            !own.contains(place) && (pattern.matches(case) || pattern.matches(inner))
        });
        let mut places: Vec<usize> = matching.map(|(place, _)| *place).collect();
        places.sort_unstable();
        places.extend(own);
        places
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_index_finds_what_trying_every_table_would(
            patterns in prop::collection::btree_set("[aé/*?]{1,4}", 0..12),
            case in "[aé/*]{1,5}",
        ) {
            let rule = |pattern: &String| CaseRule { pattern: pattern.clone(), ..CaseRule::default() };
            let patterns: Vec<String> = patterns.into_iter().collect();
            let mut wanted: Vec<usize> =
                (0..patterns.len()).filter(|&at| WildMatch::new(&patterns[at]).matches(&case)).collect();
            wanted.sort_by_key(|&at| patterns[at] == case);
            prop_assert_eq!(CaseRules::new(patterns.iter().map(rule).collect(), 0).places(&case), wanted);
        }
    }
}
