//! One outcome from the shards of a run.

use anyhow::{Context, Result, bail};

use super::Folder;
use crate::golden;
use crate::name;
use crate::outcome::{Outcome, Trouble};

/// Joins the shards and copies their candidates to `merged`. A shard that is absent, repeated or of
/// other cases is trouble, and what the others found is still reported.
pub(crate) fn shards(folders: &[Folder], merged: &Folder) -> Outcome {
    let mut troubles = Vec::new();
    let mut parts: Vec<Outcome> = Vec::new();
    for folder in folders {
        match admit(folder, &parts, merged) {
            Ok(part) => parts.push(part),
            Err(error) => troubles.push(Trouble::of_run(&error)),
        }
    }
    parts.sort_by_key(|part| part.shard.as_ref().map(|of| of.shard.index));
    let present: Vec<_> = parts.iter().filter_map(|part| Some(part.shard.as_ref()?.shard)).collect();
    if let Some(count) = present.first().map(|shard| shard.count).filter(|count| *count > present.len()) {
        let absent = (1..=count).filter(|index| present.iter().all(|shard| shard.index != *index));
        let absent: Vec<String> = absent.take(20).map(|index| format!("{index}/{count}")).collect();
        troubles
            .push(Trouble::of_run(&anyhow::anyhow!("the report of shard {} is missing", absent.join(", "))));
    }
    let filters = parts.first().map(|part| part.filters.clone()).unwrap_or_default();
    let mut results = Vec::new();
    for part in parts {
        results.extend(part.results);
        // Every shard meets the same broken suite.
        let unseen: Vec<Trouble> =
            part.troubles.into_iter().filter(|trouble| !troubles.contains(trouble)).collect();
        troubles.extend(unseen);
    }
    if results.is_empty() && troubles.is_empty() {
        troubles.push(Trouble::of_run(&anyhow::anyhow!("the shards compared nothing")));
    }
    results.sort_by(|a, b| (&a.suite, &a.case).cmp(&(&b.suite, &b.case)));
    Outcome { filters, ..Outcome::new(results, troubles) }
}

fn admit(folder: &Folder, admitted: &[Outcome], merged: &Folder) -> Result<Outcome> {
    let part = folder.read_with_pictures()?;
    let label = folder.path().display();
    let Some(own) = &part.shard else {
        let why = part.troubles.first().map_or("it was made without --shard".to_owned(), Trouble::describe);
        bail!("{label} is not the report of a shard: {why}");
    };
    if !(1..=own.shard.count).contains(&own.shard.index) {
        bail!("{label}: there is no shard {}", own.shard);
    }
    for other in admitted.iter().filter_map(|other| other.shard.as_ref()) {
        if other.shard.count != own.shard.count {
            bail!("{label} is shard {}, which does not go with shard {}", own.shard, other.shard);
        } else if other.shard == own.shard {
            bail!("{label} is shard {} again", own.shard);
        } else if other.plan != own.plan && part.troubles.is_empty() {
            bail!("{label}: shard {} shared out other cases than shard {} did", own.shard, other.shard);
        }
    }
    for result in &part.results {
        let Some(offer) = &result.candidate else { continue };
        name::check(&result.suite)
            .and_then(|()| name::check(&result.case))
            .with_context(|| label.to_string())?;
        let path = folder.candidate_path(&result.suite, &result.case);
        let bytes = std::fs::read(&path).with_context(|| path.display().to_string())?;
        if golden::digest(&bytes) != offer.sha256 {
            bail!("{}: it is not the file that the report describes", path.display());
        }
        merged.keep_candidate(&result.suite, &result.case, &bytes)?;
    }
    Ok(part)
}
