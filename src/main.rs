fn main() -> std::process::ExitCode {
    grapnel::run()
}
