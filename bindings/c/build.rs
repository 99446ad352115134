//! Gives the shared library the name that `install.sh` installs it under.

fn main() {
    let system = std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    let argument = match system.as_str() {
        "linux" | "android" | "freebsd" => "-soname,liboutflank.so",
        "macos" | "ios" => "-install_name,@rpath/liboutflank.dylib",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{argument}");
}
