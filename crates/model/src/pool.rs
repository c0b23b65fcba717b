//! The one pool of threads. Parsers and interpreters recurse, so its stacks are big.
//!
//! A command starts with two threads, and gets more only when there is work for them.
//! WebAssembly has no threads: there, all work is done by the caller.

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, LazyLock, Mutex, PoisonError};
use std::{io, thread};

/// Each thread reserves this much address space. Only the part in use takes memory.
pub const STACK_BYTES: usize = 256 << 20;

/// For the few short jobs of [`share_out`], more threads cost more to start than they save.
const MAX_SHARERS: usize = 4;

const HAS_THREADS: bool = !cfg!(target_family = "wasm");

static MAX_THREADS: AtomicUsize = AtomicUsize::new(16);
static STARTED: AtomicUsize = AtomicUsize::new(0);
static UNSTARTED: Mutex<Vec<ThreadBuilder>> = Mutex::new(Vec::new());

/// How many calls of [`in_parallel`] are in progress.
static BATCHES: AtomicUsize = AtomicUsize::new(0);

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    let mut unstarted = UNSTARTED.lock().unwrap_or_else(PoisonError::into_inner);
    let pool = ThreadPoolBuilder::new().spawn_handler(|thread| {
        unstarted.push(thread);
        Ok(())
    });
    pool.build().expect("no thread is started yet")
});

/// Keeps the pool to `count` threads, as when address space is short.
pub fn limit_threads(count: usize) {
    MAX_THREADS.fetch_min(count.max(1), SeqCst);
}

/// Starts `work` on the pool, and does not wait for it. It must not panic.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // Linux often puts a new thread on its maker's core, where the two would take turns. But it
    // wakes a sleeping thread on an idle core, so whichever is ready first waits for the other.
    let ready = Arc::new(Barrier::new(2));
    let also_ready = Arc::clone(&ready);
    POOL.spawn(move || {
        also_ready.wait();
        work();
    });
    start_threads(1)?;
    ready.wait();
    Ok(())
}

/// Starts the second thread. Call it before sleeping, so that the thread can have this core.
pub fn hand_over_core() {
    let _ = start_threads(2);
}

/// Does `work` on a big stack. Parsing and running a program do this by themselves.
pub fn on_engine_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if !HAS_THREADS || POOL.current_thread_index().is_some() {
        return work();
    }
    // The threads that there are may be busy with other callers' work.
    start_threads(STARTED.load(SeqCst) + 1).expect("the system lets us start a thread");
    POOL.install(work)
}

/// Does `work` where rayon's parallel iterators use the whole pool.
pub fn in_parallel<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    on_threads(usize::MAX, work)
}

/// Does `work` on each item: on a few threads, or on this one during a batch. A thread that
/// waits for others takes on more of the batch, which could need a lock that it holds.
pub fn share_out<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let worth_starting = (items.len() / 2).clamp(2, MAX_SHARERS);
    match worth_starting.max(STARTED.load(SeqCst)).min(items.len()) {
        threads @ 2.. if BATCHES.load(SeqCst) == 0 => on_threads(threads, || {
            items.par_iter().with_max_len(1).map(&work).collect()
        }),
        _ => items.iter().map(work).collect(),
    }
}

/// Does both: side by side, or on this thread during a batch. `second` must not use the pool.
pub fn side_by_side<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if !HAS_THREADS || BATCHES.load(SeqCst) > 0 {
        return on_engine_thread(|| (first(), second()));
    }
    let _ = start_threads(2);
    on_engine_thread(|| rayon::join(first, second))
}

/// Does `here` on this thread, and meanwhile `there` on another. With one thread, `there` is first.
pub fn meanwhile<A, B: Send>(here: impl FnOnce() -> A, there: impl FnOnce() -> B + Send) -> (A, B) {
    if !HAS_THREADS || STARTED.load(SeqCst) < 2 {
        let second = there();
        return (here(), second);
    }
    let mut second = None;
    let first = POOL.in_place_scope(|scope| {
        scope.spawn(|_| second = Some(there()));
        here()
    });
    (first, second.expect("a scope waits for its work"))
}

/// Has other threads do `work` when they are idle, unless a batch keeps them all busy. It is
/// for filling their caches, so it must not matter whether it is ever done. It must not panic.
pub fn warm_up(work: impl Fn() + Send + Sync + 'static) {
    if HAS_THREADS && BATCHES.load(SeqCst) == 0 && start_threads(2).is_ok() {
        // The caller would take it up while waiting for another thread, and then keep that waiting.
        let caller = POOL.current_thread_index();
        POOL.spawn_broadcast(move |thread| {
            if Some(thread.index()) != caller {
                work();
            }
        });
    }
}

fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    if HAS_THREADS {
        let _ = start_threads(count);
    }
    BATCHES.fetch_add(1, SeqCst);
    let result = on_engine_thread(work);
    BATCHES.fetch_sub(1, SeqCst);
    result
}

/// Fails only if there is no thread at all, since the others can do a missing one's share.
fn start_threads(count: usize) -> io::Result<()> {
    LazyLock::force(&POOL);
    let mut unstarted = UNSTARTED.lock().unwrap_or_else(PoisonError::into_inner);
    while STARTED.load(SeqCst) < count.min(MAX_THREADS.load(SeqCst))
        && let Some(member) = unstarted.pop()
    {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        match builder.spawn(|| member.run()) {
            Ok(_) => STARTED.fetch_add(1, SeqCst),
            Err(error) if STARTED.load(SeqCst) == 0 => return Err(error),
            Err(_) => break,
        };
    }
    Ok(())
}
