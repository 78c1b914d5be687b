fn main() -> std::process::ExitCode {
    splinetune::cli::main()
}
