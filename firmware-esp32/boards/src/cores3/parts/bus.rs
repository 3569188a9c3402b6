//! One I2C bus among many tasks.

use core::fmt;

use embassy_sync::blocking_mutex::raw::NoopRawMutex;
use embassy_sync::mutex::Mutex;
use embassy_sync::semaphore::{FairSemaphore, Semaphore};
use embedded_hal_async::i2c::{self, ErrorKind, ErrorType, I2c, Operation};

use super::{Clock, Tasks};

/// The longest transaction, a piece of the accelerometer's configuration, takes 3 ms.
const TIMEOUT_US: u64 = 10_000;
/// More than there are tasks.
const WAITERS: usize = 12;

pub(super) struct SharedBus<I> {
    /// Tasks that wait on a mutex wake each other without pause, and in no order. This queues them.
    turns: FairSemaphore<NoopRawMutex, WAITERS>,
    i2c: Mutex<NoopRawMutex, I>,
}

impl<I> SharedBus<I> {
    pub const fn new(i2c: I) -> Self {
        Self { turns: FairSemaphore::new(1), i2c: Mutex::new(i2c) }
    }
}

/// A task's way onto the bus. A chip that holds the bus is cut off, so the others get their turns.
pub(super) struct Turns<'a, I, C>(&'a Tasks<'a, I, C>);

impl<I, C> Tasks<'_, I, C> {
    pub(super) const fn i2c(&self) -> Turns<'_, I, C> {
        Turns(self)
    }
}

pub(super) enum Error<E> {
    Bus(E),
    Timeout,
}

impl<E: fmt::Debug> fmt::Debug for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bus(error) => error.fmt(f),
            Self::Timeout => f.write_str("Timeout"),
        }
    }
}

impl<E: i2c::Error> i2c::Error for Error<E> {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Bus(error) => error.kind(),
            Self::Timeout => ErrorKind::Other,
        }
    }
}

impl<I: I2c, C> ErrorType for Turns<'_, I, C> {
    type Error = Error<I::Error>;
}

impl<I: I2c, C: Clock> I2c for Turns<'_, I, C> {
    async fn transaction(
        &mut self,
        address: u8,
        operations: &mut [Operation<'_>],
    ) -> Result<(), Self::Error> {
        let _turn = self.0.bus.turns.acquire(1).await.map_err(|_| Error::Timeout)?;
        let mut i2c = self.0.bus.i2c.lock().await;
        let result = self.0.within_us(TIMEOUT_US, i2c.transaction(address, operations)).await;
        result.ok_or(Error::Timeout)?.map_err(Error::Bus)
    }
}
