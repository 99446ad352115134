//! A pool keeps order and bounded memory, and a log reads back what was saved out of order.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::{thread, time::Duration};

use outflank_engine::{Evaluator, Options, Stop};
use outflank_jobs::internal::{Log, Mark, Merged};
use outflank_jobs::{Error, Feed, Pool, Shard};

#[test]
fn a_slow_item_holds_back_the_others_after_a_while() {
    const ITEMS: usize = 20_000;
    let mut options = Options::with_evaluator(Evaluator::classic());
    options.threads = 3;
    let (started, mut delivered) = (AtomicUsize::new(0), 0);
    let work = |_: &mut _, item| {
        started.fetch_add(1, SeqCst);
        if item == 0 {
            thread::sleep(Duration::from_millis(300));
            assert!(started.load(SeqCst) < ITEMS / 2);
        }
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
fn results_saved_in_any_order_and_with_gaps_come_back_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let marks = std::iter::successors(Some(Mark::default()), |mark| Some(mark.after("item")));
    let marks: Vec<_> = marks.skip(1).take(100).collect();
    let open = || Log::<u64>::open(folder.path(), Shard::default(), ());

    let log = open().unwrap();
    assert!(open().is_err(), "two processes must not share a shard");
    for &mark in marks.iter().rev().filter(|mark| mark.count() != 40) {
        log.save(mark, &mark.count()).unwrap();
    }
    drop(log);

    let log = open().unwrap();
    for &mark in &marks {
        assert_eq!(log.recall(mark).unwrap(), Some(mark.count()).filter(|&count| count != 40));
    }
    let (mut merged, mut read) = (Merged::<(), u64>::open(folder.path()).unwrap(), Vec::new());
    let collect = |_, count| {
        read.push(count);
        Ok::<_, Error>(())
    };
    merged.read(collect).unwrap();
    assert_eq!(read, Vec::from_iter((1..=100).filter(|&count| count != 40)));
    assert_eq!(merged.unfinished(), [Shard::default()]);
}
