//! A pool keeps order and bounded memory, and does not hang after a panic.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;

use outflank_engine::{Evaluator, Options, Stop};
use outflank_jobs::{Error, Feed, Pool};

#[test]
fn a_slow_item_holds_back_the_others_after_a_while() {
    const ITEMS: usize = 20_000;
    let mut options = Options::with_evaluator(Evaluator::classic());
    options.threads = 3;
    let (started, mut delivered) = (AtomicUsize::new(0), 0);
    let is_first_done = AtomicBool::new(false);
    let work = |_: &mut _, item| {
        started.fetch_add(1, SeqCst);
        while item == 0 && started.load(SeqCst) < Pool::MAX_WAITING {
            thread::yield_now();
        }
        is_first_done.fetch_or(item == 0, SeqCst);
        assert!(item < Pool::MAX_WAITING || is_first_done.load(SeqCst), "{item} began too soon");
        item
    };
    let deliver = |item| {
        assert_eq!(item, delivered);
        delivered += 1;
        Ok::<_, Error>(())
    };
    Pool::new(options).run(Feed::new(0..ITEMS, &Stop::default()), work, deliver).unwrap();
    assert_eq!(delivered, ITEMS);
}

#[test]
fn a_panic_in_one_item_ends_an_endless_run() {
    let mut options = Options::with_evaluator(Evaluator::classic());
    options.threads = 3;
    let work = |_: &mut _, item: u64| assert_ne!(item, 10);
    let feed = Feed::new(0.., &Stop::default());
    let run = thread::spawn(move || Pool::new(options).run(feed, work, |()| Ok::<_, Error>(())));
    assert!(run.join().is_err());
}
