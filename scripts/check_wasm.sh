#!/usr/bin/env bash
# Checks that the library builds for WebAssembly, with no warning, once its features are left out.
set -euo pipefail
cd "$(dirname "$0")/.."
target=wasm32-unknown-unknown

# Where rustup cannot add the target, micromamba installs a toolchain that has it.
if ! [[ -d $(rustc --print target-libdir --target $target) ]] && ! rustup target add $target 2>/dev/null; then
    toolchain=${WASM_TOOLCHAIN:-$PWD/target/wasm-toolchain}
    [[ -x $toolchain/bin/cargo ]] ||
        micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge rust=1.94.0 rust-std-$target=1.94.0
    PATH=$toolchain/bin:$PATH
fi
cargo clippy --locked --lib --no-default-features --target $target --target-dir target/wasm -- --deny warnings
