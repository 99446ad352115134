#![no_main]

outflank_fuzz::fuzz!(EDAX_BOOK);
