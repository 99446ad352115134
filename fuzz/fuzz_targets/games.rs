#![no_main]

outflank_fuzz::fuzz!(GAMES);
