//! An executor on emulated time, which stands for the core that the parts' tasks run on.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use super::{Clock, Shared};

#[derive(Clone, Default)]
pub struct Timers {
    pub clock: Clock,
    waiting: Shared<Vec<(u64, Waker)>>,
}

impl Timers {
    pub async fn sleep_us(&self, us: u64) {
        use framegate_boards::cores3::Clock;
        self.sleep_until_us(self.now_us() + us).await;
    }
}

impl framegate_boards::cores3::Clock for Timers {
    fn now_us(&self) -> u64 {
        self.clock.ns() / 1000
    }

    fn sleep_until_us(&self, time_us: u64) -> impl Future<Output = ()> {
        poll_fn(move |context| {
            if self.now_us() >= time_us {
                return Poll::Ready(());
            }
            self.waiting.borrow_mut().push((time_us * 1000, context.waker().clone()));
            Poll::Pending
        })
    }
}

struct IsWoken(AtomicBool);

impl Wake for IsWoken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

type Task = Pin<Box<dyn Future<Output = ()>>>;

#[derive(Default)]
pub struct Executor {
    pub timers: Timers,
    tasks: Vec<(Arc<IsWoken>, Task)>,
    pub polls: usize,
}

impl Executor {
    pub fn spawn<T>(&mut self, task: impl Future<Output = T> + 'static) {
        self.tasks.push((Arc::new(IsWoken(true.into())), Box::pin(async { _ = task.await })));
    }

    pub fn run_until_ns(&mut self, end_ns: u64) {
        loop {
            self.run_until_idle();
            let (clock, mut waiting) = (&self.timers.clock, self.timers.waiting.borrow_mut());
            let next_ns = waiting.iter().map(|(ns, _)| *ns).min().unwrap_or(u64::MAX);
            clock.advance(next_ns.min(end_ns).saturating_sub(clock.ns()));
            if next_ns > end_ns {
                return;
            }
            waiting.extract_if(.., |(ns, _)| *ns <= next_ns).for_each(|(_, waker)| waker.wake());
        }
    }

    fn run_until_idle(&mut self) {
        for _ in 0..100 {
            let woken = self.tasks.iter_mut().find(|(is_woken, _)| is_woken.0.swap(false, Ordering::Relaxed));
            let Some((is_woken, task)) = woken else { return };
            self.polls += 1;
            assert!(task.as_mut().poll(&mut Context::from_waker(&is_woken.clone().into())).is_pending());
        }
        panic!("the tasks spin, which on one core would stop the frames");
    }
}
