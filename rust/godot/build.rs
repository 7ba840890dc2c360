//! Link settings for Apple's systems.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        // The library would otherwise be named by its path on the machine that built it.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libsquad_ai.dylib");
        // Room for the signature that an export adds.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-headerpad_max_install_names");
    }
}
