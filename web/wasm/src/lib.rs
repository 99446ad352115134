//! The study board's engine as a WebAssembly module. `web/site/module.js` is its other half.
//!
//! The host writes bytes where [`inbox`] says, and then calls the function that should read them.
//! The module holds no weights, book or model of people. Without the feature `full` it only plays
//! and analyses, cannot load those, and is small enough to start the board while they arrive.
#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "exports and imports are unsafe by their nature")]

use std::{cell::RefCell, time::Duration};

use outflank_engine::{Engine, Evaluator, Options, Stop};
use outflank_player::{Player, Settings};
use outflank_protocol::board::{Action, Job, Session};

/// Small enough for a phone. `web/checks/native-scores.js` gives the native engine the same.
#[cfg(feature = "full")]
const HASH_MB: usize = 64;

// SAFETY: `module.js` defines each with this type, and `send` only reads the module's memory.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The milliseconds since any fixed moment.
    safe fn now() -> f64;
    /// Hands a reply in UTF-8 to the page.
    safe fn send(text: *const u8, length: usize);
    /// Whether the job should pause, because a message is waiting.
    safe fn must_pause() -> bool;
}

struct State {
    player: Player,
    session: Session,
    job: Option<Job>,
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static STATE: RefCell<State> = {
        let player = Player::new(engine(Evaluator::classic(), 1), Settings::default());
        RefCell::new(State { session: Session::new(player.settings(), []), player, job: None })
    };
}

fn engine(evaluator: Evaluator, hash_mb: usize) -> Engine {
    let mut options = Options::with_evaluator(evaluator);
    options.hash_mb = hash_mb;
    options.clock = || Duration::from_secs_f64(now() / 1000.0);
    Engine::new(options).expect("a browser has room for the table")
}

fn reply(text: String) {
    send(text.as_ptr(), text.len());
}

// SAFETY, for each `no_mangle` below: the module links nothing else that exports these names.

/// Makes room for the bytes of the next call.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

/// Takes the inbox as a weights file, and `seed` for the player's random choices. Returns whether
/// the file is sound.
#[cfg(feature = "full")]
#[unsafe(no_mangle)]
pub extern "C" fn load_weights(seed: u32) -> bool {
    let Ok(evaluator) = Evaluator::from_bytes(&INBOX.take()) else { return false };
    STATE.with_borrow_mut(|State { player, .. }| {
        let mut settings = std::mem::take(player.settings_mut());
        settings.seed = Some(seed.into());
        *player = Player::new(engine(evaluator, HASH_MB), settings);
    });
    true
}

/// Takes the inbox as a book file. Returns whether it is sound.
#[cfg(feature = "full")]
#[unsafe(no_mangle)]
pub extern "C" fn load_book() -> bool {
    let Ok(book) = outflank_book::Book::from_bytes(&INBOX.take()) else { return false };
    STATE.with_borrow_mut(|State { player, session, .. }| {
        player.settings_mut().fixed_book = Some(book);
        *session = Session::new(player.settings(), []);
    });
    true
}

/// Takes the inbox as a model of people. Returns whether it is sound.
#[cfg(feature = "full")]
#[unsafe(no_mangle)]
pub extern "C" fn load_people() -> bool {
    let Ok(people) = outflank_player::People::from_bytes(&INBOX.take()) else { return false };
    STATE.with_borrow_mut(|state| state.player.settings_mut().people = people);
    true
}

/// Takes the inbox as a message from the page.
#[unsafe(no_mangle)]
pub extern "C" fn receive() {
    STATE.with_borrow_mut(|state| match state.session.receive(&INBOX.take()) {
        Action::Reply(text) => reply(text),
        Action::Start(job) => state.job = Some(job),
        Action::Stop => state.job = None,
    });
}

/// Works on the job in hand, if there is one, until it must pause. Returns whether it is done.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> bool {
    STATE.with_borrow_mut(|State { player, job, .. }| {
        job.take_if(|job| job.run(player, &Stop::when(|| must_pause()), &mut reply));
        job.is_none()
    })
}
