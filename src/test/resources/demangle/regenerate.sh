#!/bin/sh
# Rewrites the tables of mangled names and LLVM's spelling of them. Needs clang, LLVM 22 and rustc.
set -eu
cd "$(dirname "$0")"
object=$(mktemp)
trap 'rm -f "$object"' EXIT

cxxfilt_table() {
  llvm-nm-22 -j "$object" | grep '^_[ZR]' | while read -r name; do
    spelling=$(llvm-cxxfilt-22 "$name")
    [ "$spelling" = "$name" ] || printf '%s\t%s\n' "$name" "$spelling"
  done
}

clang++-22 -std=c++20 -w -c names.cpp -o "$object" -target x86_64-linux-gnu
cxxfilt_table >itanium.tsv

for mangling in v0 legacy; do
  RUSTC_BOOTSTRAP=1 rustc -Zunstable-options -Csymbol-mangling-version=$mangling --emit=obj names.rs -o "$object"
  cxxfilt_table
done >rust.tsv

for cpu in x86_64 i686; do
  clang++-22 -std=c++20 -w -c names.cpp -o "$object" -target $cpu-windows-msvc
  llvm-nm-22 -j "$object" | grep '^?' | while read -r name; do
    spelling=$(llvm-undname-22 "$name" 2>/dev/null | sed -n 2p)
    [ -z "$spelling" ] || printf '%s\t%s\n' "$name" "$spelling"
  done
done | LC_ALL=C sort -u >msvc.tsv
