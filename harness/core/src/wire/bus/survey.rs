//! A first look at a clocked bus, for what no capture states: the SPI mode, and where the first byte starts.

use super::pinout::{CLOCK, CS, DC, Pinout, RST};
use super::{Step, steps};
use crate::wire::capture::Logic;
use crate::wire::event::Halt;

/// Changes of the data that are enough to go by.
const ENOUGH_CHANGES: u64 = 4096;
/// Edges of the clock after which no more is learnt, even from data that hardly changes.
const ENOUGH_EDGES: u64 = 1 << 20;

/// Pairs are for the rising and the falling edge.
pub(super) struct Survey {
    /// Changes of the data that suit sampling on each edge.
    changes: [u64; 2],
    edges: [u64; 2],
    /// By the count of edges modulo 8: how often a byte was seen to end there.
    byte_ends: [[u32; 8]; 2],
    /// The chip select has shown where bytes start.
    is_framed: bool,
    /// The end of the last reset, from which the edges are counted.
    start_tick: u64,
    last_rise: Option<u64>,
    pub shortest_period: u64,
}

impl Survey {
    pub(super) fn of(logic: &mut dyn Logic, pinout: &Pinout) -> Result<Self, Halt> {
        let mut survey = Self {
            changes: [0; 2],
            edges: [0; 2],
            byte_ends: [[0; 8]; 2],
            is_framed: false,
            start_tick: 0,
            last_rise: None,
            shortest_period: u64::MAX,
        };
        Halt::settle(steps(logic, pinout, |step| survey.step(step)))?;
        Ok(survey)
    }

    fn step(&mut self, step: Step) -> Result<(), Halt> {
        self.is_framed |= step.before & CS != 0;
        if step.rose(RST) {
            (self.start_tick, self.edges, self.byte_ends) = (step.tick, [0; 2], [[0; 8]; 2]);
        }
        if !step.is_selected() {
            return Ok(());
        }
        for (edge, on_falling) in [false, true].into_iter().enumerate() {
            self.edges[edge] += u64::from(step.is_clocked(on_falling));
            if !self.is_framed && self.edges[edge] >= 8 && (step.changed(DC) || step.rose(CS)) {
                self.byte_ends[edge][(self.edges[edge] % 8) as usize] += 1;
            }
        }
        if step.rose(CLOCK) {
            let period = self.last_rise.replace(step.tick).map_or(u64::MAX, |last| step.tick - last);
            self.shortest_period = self.shortest_period.min(period);
        }
        // Data is set up in the half of the clock that comes before the edge that samples it.
        if step.changed(1) && !step.changed(CS) {
            self.changes[usize::from(step.after & CLOCK != 0)] += 1;
        }
        let is_enough = self.changes[0] + self.changes[1] >= ENOUGH_CHANGES || self.edges[0] >= ENOUGH_EDGES;
        if is_enough { Err(Halt::Enough) } else { Ok(()) }
    }

    pub(super) fn is_on_falling(&self) -> bool {
        self.changes[1] > self.changes[0]
    }

    pub(super) fn strays(&self, on_falling: bool) -> Strays {
        let ends = self.byte_ends[usize::from(on_falling)];
        let count = (0..8).rev().max_by_key(|&bits| ends[usize::from(bits)]).unwrap_or_default();
        Strays { after_tick: self.start_tick, count }
    }
}

/// Edges before the first whole byte: the clock going to its rest, or the end of an earlier byte.
pub(super) struct Strays {
    pub after_tick: u64,
    pub count: u8,
}
