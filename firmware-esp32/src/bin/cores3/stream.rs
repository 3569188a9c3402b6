//! A DMA stream, which stops for good if it runs dry or overflows.

/// A peripheral and its buffer, or the transfer that has taken them.
pub struct Stream<Idle, Transfer> {
    /// Only `None` while a method has it out.
    state: Option<State<Idle, Transfer>>,
    /// Whether the last use came to its end. One that did not has stalled.
    is_sound: bool,
}

enum State<Idle, Transfer> {
    Idle(Idle),
    Running(Transfer),
}

impl<Idle, Transfer> Stream<Idle, Transfer> {
    pub const fn new(idle: Idle) -> Self {
        Self { state: Some(State::Idle(idle)), is_sound: false }
    }

    /// Gives the transfer, which is started afresh unless its last use called [`end`](Self::end).
    pub fn begin<E>(
        &mut self,
        stop: impl FnOnce(Transfer) -> Idle,
        start: impl FnOnce(Idle) -> Result<Transfer, (E, Idle)>,
    ) -> Result<&mut Transfer, E> {
        let is_sound = core::mem::take(&mut self.is_sound);
        let started = match self.state.take().expect("every method puts the state back") {
            State::Running(transfer) if is_sound => Ok(transfer),
            State::Running(transfer) => start(stop(transfer)),
            State::Idle(idle) => start(idle),
        };
        match started {
            Ok(transfer) => match self.state.insert(State::Running(transfer)) {
                State::Running(transfer) => Ok(transfer),
                State::Idle(_) => unreachable!("it was just set running"),
            },
            Err((error, idle)) => {
                self.state = Some(State::Idle(idle));
                Err(error)
            }
        }
    }

    /// Notes that the stream is flowing, so that the next use carries on with it.
    pub const fn end(&mut self) {
        self.is_sound = true;
    }
}
