//! A name that comes more than once in a serial log: copies of a still, or the frames of an animation.

use std::time::Duration;

use anyhow::Result;
use framegate_core::gate::comparison::are_identical;

use crate::project::origin::Origin;

/// A device that restarts sends its frames again. They must agree, as neither has the better claim.
pub(super) fn still(name: &str, earlier: Origin, later: Origin) -> Result<Origin> {
    Ok(match (&earlier, &later) {
        (Origin::Broken(_), _) => earlier,
        (_, Origin::Broken(_)) => later,
        _ if !agree(&earlier, &later)? => disagreement(name, &earlier, &later),
        (Origin::Checksum { .. }, _) => later,
        _ => earlier,
    })
}

/// The frames of one name, by the boot that sent them.
pub(super) struct Animation {
    delay: Duration,
    /// With the line at which each boot starts. None is empty.
    boots: Vec<(usize, Vec<Origin>)>,
}

impl Animation {
    pub(super) fn new(delay: Duration) -> Self {
        Self { delay, boots: Vec::new() }
    }

    pub(super) fn push(&mut self, boot_line: usize, frame: Origin) {
        match self.boots.last_mut() {
            Some((line, frames)) if *line == boot_line => frames.push(frame),
            _ => self.boots.push((boot_line, vec![frame])),
        }
    }

    /// What the last boot sent. An earlier one may have been cut short by a reset, or joined late by the monitor,
    /// so it must agree with the start of that or with its end.
    pub(super) fn finish(mut self, name: &str) -> Result<Origin> {
        let mut all = self.boots.iter().flat_map(|(_, frames)| frames);
        if let Some(broken) = all.find(|frame| matches!(frame, Origin::Broken(_))) {
            return Ok(broken.clone());
        }
        let (_, mut last) = self.boots.pop().expect("an animation is made for its first frame");
        if let Some(odd) = last.iter().find(|frame| frame.is_checksum() != last[0].is_checksum()) {
            let why = "send all the frames of an animation whole, or all as checksums";
            return Ok(Origin::Broken(format!("{}: {why}", odd.label())));
        }
        for (_, earlier) in &self.boots {
            let Some(spare) = last.len().checked_sub(earlier.len()) else {
                let (label, sent, before) = (last[0].label(), last.len(), earlier.len());
                let why = format!(
                    "the last boot stops after {sent} of the {before} frames that an earlier one sent"
                );
                return Ok(Origin::Broken(format!("{label}: `{name}`: {why}")));
            };
            if let Some(at) = first_unlike(earlier, &last)?
                && first_unlike(earlier, &last[spare..])?.is_some()
            {
                return Ok(disagreement(name, &earlier[at], &last[at]));
            }
        }
        Ok(if last.len() == 1 { last.remove(0) } else { Origin::sequence(last, self.delay) })
    }
}

fn first_unlike(earlier: &[Origin], later: &[Origin]) -> Result<Option<usize>> {
    for (at, (earlier, later)) in earlier.iter().zip(later).enumerate() {
        if !agree(earlier, later)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

fn agree(earlier: &Origin, later: &Origin) -> Result<bool> {
    Ok(match (earlier, later) {
        (Origin::Checksum { checksum: first, .. }, Origin::Checksum { checksum: second, .. }) => {
            first == second
        }
        (Origin::Checksum { checksum, .. }, whole) | (whole, Origin::Checksum { checksum, .. }) => {
            checksum.matches(whole.load()?.first())
        }
        _ => are_identical(&earlier.load()?, &later.load()?)?,
    })
}

fn disagreement(name: &str, earlier: &Origin, later: &Origin) -> Origin {
    let [earlier, later] = [earlier, later].map(Origin::label);
    Origin::Broken(format!(
        "{later}: `{name}` differs from its copy at {earlier}; the frames of one boot are an animation only with \
         `frame_ms`"
    ))
}
