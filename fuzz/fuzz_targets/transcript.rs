#![no_main]

outflank_fuzz::fuzz!(TRANSCRIPT);
