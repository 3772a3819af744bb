//! What `--help` ends with.

pub const GENERAL: &str = "Examples:
  cilica run hello.cs                   Compile one C# file and run it
  cilica build MyApp -Os -o app.wasm    Build a project's folder, for size
  cilica size app.wasm                  See what takes the room
  cilica help build                     List a command's options";

pub const BUILD: &str = "Examples:
  cilica build app.cs                                   Write app.wasm, a WASI command
  cilica build bin/Release/net10.0/app.dll -Os --strip  The smallest module
  cilica build app.cs --target js -o www/app.wasm       For a browser, with its loader
  cilica build app.cs --target js -g -O0                For a debugger
  cilica build app.cs --target component                A WASI 0.2 component
  cilica build MyApp --link libsqlite3.a --link libc.a  With C libraries";

pub const RUN: &str = "Examples:
  cilica run app.cs -- first second         Pass arguments to the program
  cilica run MyApp --dir . --env LEVEL=3    Give it a folder and a variable
  cilica run app.cs -g                      Put files and lines in stack traces
  cilica run app.wasm                       Run a module or a component";

pub const COMPLETIONS: &str = "Examples:
  cilica completions bash > ~/.local/share/bash-completion/completions/cilica
  cilica completions zsh > ~/.zfunc/_cilica
  cilica completions fish > ~/.config/fish/completions/cilica.fish
  cilica completions powershell | Out-String | Invoke-Expression";
