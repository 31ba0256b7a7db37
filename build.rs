//! Gives the program its icon and version on Windows.

fn main() {
    let icon = "packaging/icons/chipwright.ico";
    println!("cargo::rerun-if-changed={icon}");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resources = winresource::WindowsResource::new();
        resources
            .set_icon(icon)
            .set("OriginalFilename", "chipwright.exe");
        if let Err(error) = resources.compile() {
            println!("cargo::warning=the program will have no icon or version: {error}");
        }
    }
}
