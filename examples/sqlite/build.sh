#!/bin/sh
# build.sh SQLITE3.C [BUILD OPTIONS]: writes query.wasm in the current folder.
# SQLITE3.C is SQLite's amalgamation; the crate libsqlite3-sys bundles one.
# The defaults are where Debian's packages wasi-libc and libclang-rt-*-dev-wasm32 put their files.
set -eu
include=${WASI_INCLUDE:-/usr/include/wasm32-wasi}
libraries=${WASI_LIBRARIES:-/usr/lib/wasm32-wasi}
builtins=${WASI_BUILTINS:-$(ls /usr/lib/llvm-*/lib/clang/*/lib/wasi/libclang_rt.builtins-wasm32.a | tail -n 1)}
source=$1
shift

[ sqlite3.o -nt "$source" ] || clang --target=wasm32-wasip1 -isystem "$include" -O1 -c "$source" -o sqlite3.o \
    -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_OMIT_WAL
cilica build "$(dirname "$0")/query.cs" --link sqlite3.o --link "$libraries/libc.a" --link "$builtins" "$@"
